package compare_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file scores placement against labels that were made without it.

// fate is what a label says became of a target.
type fate string

const (
	rewritten fate = "rewritten"
	untouched fate = "untouched"
	deleted   fate = "deleted"
	// reshaped is for a target that was split, or both moved and reworded.
	reshaped fate = "reshaped"
	// unknown is for a target of which the labelling rule cannot say. It must still not land on another old block.
	unknown fate = "unknown"
)

// label gives a target's fate, and the element that it became if there is one.
type label struct {
	target review.Target
	fate   fate
	became int
}

type labelledSave struct {
	name     string
	from, to *document.Document
	labels   []label
}

func onElement(element int) review.Target {
	return review.Target{Kind: review.AnchorElement, Element: element}
}

// score counts targets by fate. A note that went astray is on an old block, which was there before, or on a new one.
type score struct {
	targets, followed      map[fate]int
	onOldBlock, onNewBlock int
}

func (s score) percent(of fate) float64 {
	return 100 * float64(s.followed[of]) / float64(s.targets[of])
}

func (s score) String() string {
	return fmt.Sprintf("followed %d of %d rewritten (%.1f%%), %d of %d untouched (%.2f%%) and %d of %d reshaped; "+
		"%d deleted; %d on a block that was there before, %d on a wrong new block",
		s.followed[rewritten], s.targets[rewritten], s.percent(rewritten),
		s.followed[untouched], s.targets[untouched], s.percent(untouched),
		s.followed[reshaped], s.targets[reshaped], s.targets[deleted], s.onOldBlock, s.onNewBlock)
}

func (s *score) add(t *testing.T, save labelledSave) {
	alignment := compare.Align(save.from, save.to)
	// earlier maps each block of the later revision to the one that it was.
	earlier := map[int]int{}
	for _, each := range save.labels {
		if each.became > 0 {
			earlier[save.to.BlockOf(each.became)] = save.from.BlockOf(each.target.Element)
		}
	}
	for _, each := range save.labels {
		s.targets[each.fate]++
		got := alignment.Place(each.target)
		isRight := got.Element == each.became
		if each.target.Kind == review.AnchorText {
			isRight = save.to.BlockOf(got.Element) == save.to.BlockOf(each.became)
		}
		was, wasThere := earlier[save.to.BlockOf(got.Element)]
		verdict := "was lost"
		switch {
		case got.Line == 0 && each.became == 0:
			continue
		case got.Line == 0:
		case isRight:
			s.followed[each.fate]++
			continue
		case wasThere && was != save.from.BlockOf(each.target.Element):
			s.onOldBlock++
			verdict = fmt.Sprintf("went to the old block %.60q", save.to.TextOf(got.Element))
		case each.fate == unknown:
			continue
		default:
			s.onNewBlock++
			verdict = fmt.Sprintf("went to %.60q", save.to.TextOf(got.Element))
		}
		t.Logf("%s:%d: %s %.60q %s", save.name, save.from.Elements[each.target.Element].Line, each.fate,
			save.from.TextOf(each.target.Element), verdict)
	}
}

// floor is the least that a set of saves must score.
type floor struct {
	rewritten, untouched   float64
	onOldBlock, onNewBlock int
}

var goal = floor{rewritten: 95, untouched: 99.9}

func requireScore(t *testing.T, saves []labelledSave, least floor) {
	total := score{targets: map[fate]int{}, followed: map[fate]int{}}
	for _, save := range saves {
		total.add(t, save)
	}
	t.Logf("%d saves: %s", len(saves), total)
	if total.targets[rewritten] == 0 || total.targets[untouched] == 0 {
		t.Fatal("the saves must both rewrite targets and leave some untouched")
	}
	if total.percent(rewritten) < least.rewritten || total.percent(untouched) < least.untouched {
		t.Errorf("want %v%% of rewritten targets followed, and %v%% of untouched", least.rewritten, least.untouched)
	}
	if total.onOldBlock > least.onOldBlock || total.onNewBlock > least.onNewBlock {
		t.Errorf("want at most %d on an old block, and %d on a wrong new one", least.onOldBlock, least.onNewBlock)
	}
}

// holdBack sets about a third of the saves aside by the hashes of their names. No rule was tuned on those.
func holdBack(saves []labelledSave) (tuning, held []labelledSave) {
	for _, save := range saves {
		if sha256.Sum256([]byte(save.name))[0]%3 == 0 {
			held = append(held, save)
		} else {
			tuning = append(tuning, save)
		}
	}
	return tuning, held
}

// labelByLines labels every block from a map of lines, which gives 0 for a line with no counterpart. A block became the
// one in its position on the line that its own first line became, if as many blocks start there, with the same tags.
func labelByLines(from, to *document.Document, lineAfter func(int) int) (labels []label) {
	before, after := blocksByLine(from), blocksByLine(to)
	for line, blocks := range before {
		others := after[lineAfter(line)]
		for n, block := range blocks {
			each := label{target: onElement(block.Element), fate: unknown}
			if len(others) == len(blocks) && from.Elements[block.Element].Tag == to.Elements[others[n].Element].Tag {
				each.fate, each.became = rewritten, others[n].Element
				if block.Text == others[n].Text {
					each.fate = untouched
				}
			}
			labels = append(labels, each)
		}
	}
	return labels
}

func blocksByLine(doc *document.Document) map[int][]document.BlockText {
	blocks := map[int][]document.BlockText{}
	for _, block := range doc.BlockTexts() {
		line := doc.Elements[block.Element].Line
		blocks[line] = append(blocks[line], block)
	}
	return blocks
}
