package compare

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/diff"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// listedChanges bounds the list; the total is still counted.
const listedChanges = 300

// Changes lists the blocks that differ, in reading order. Reformatting is no change.
// The list is made once and shared, so callers must not modify its slices.
func (a *Alignment) Changes() protocol.Changes { return a.changes() }

func (a *Alignment) listChanges() protocol.Changes {
	changes := protocol.Changes{Blocks: []protocol.BlockChange{}}
	if a.from == a.to {
		return changes
	}
	list := changeList{Changes: changes, alignment: a, pairing: a.pairs().withGuesses()}
	list.addAll()
	changes = list.Changes
	changes.Rewritten = list.unfinished
	changes.Styles, changes.Scripts = a.from.Styles != a.to.Styles, a.from.Scripts != a.to.Scripts
	if changes.Total == 0 && !changes.Rewritten {
		was, is := markupOf(a.from), markupOf(a.to)
		changes.Styles = changes.Styles || !slices.Equal(was.styles, is.styles)
		changes.Scripts = changes.Scripts || !slices.Equal(was.scripts, is.scripts)
		changes.Markup = !slices.Equal(was.others, is.others)
	}
	return changes
}

// changeList builds the list of changed blocks.
type changeList struct {
	protocol.Changes
	*pairing
	alignment *Alignment
}

func (l *changeList) addAll() {
	stayed := make([]bool, len(l.fresh.blocks))
	for _, j := range diff.KeptInOrder(l.fresh.partners) {
		stayed[j] = true
	}
	l.addRemoved(0, 0)
	for j, i := range l.fresh.partners {
		if i == unpaired {
			l.addUnpaired(review.Added, l.fresh, j, l.fresh.blocks[j].Element)
			continue
		}
		l.addPaired(i, j, stayed[j])
		l.addRemoved(i+1, l.fresh.blocks[j].Element)
	}
}

func (l *changeList) addPaired(i, j int, stayed bool) {
	reworded := l.old.blocks[i].text != l.fresh.blocks[j].text
	reformatted := !reworded && l.old.inlineMarkup(i) != l.fresh.inlineMarkup(j)
	kind := review.Changed
	if !reworded && !reformatted {
		if stayed {
			return
		}
		kind = review.Moved
	}
	change := l.add(kind, l.fresh, j, l.fresh.blocks[j].Element)
	if change == nil {
		return
	}
	change.Markup = reformatted
	switch {
	case l.fresh.blocks[j].Wordless:
	case reworded:
		change.Words = diff.Show(l.alignment.compareBlocks(i, j))
	default:
		words := l.fresh.words(j)
		change.Words = diff.Show([]diff.Hunk{{Same: true, Old: words, Fresh: words}})
	}
}

// addRemoved lists the old blocks from first to the next paired one. They are shown after a fresh element.
func (l *changeList) addRemoved(first, after int) {
	for i := first; i < len(l.old.blocks) && !l.old.isPaired(i); i++ {
		l.addUnpaired(review.Removed, l.old, i, l.fresh.inFlow(after))
	}
}

func (l *changeList) addUnpaired(kind review.ChangeKind, s *side, block, element int) {
	if l.doubtful[s.blocks[block].text] {
		return
	}
	change := l.add(kind, s, block, element)
	switch {
	case change == nil || s.blocks[block].Wordless:
	case kind == review.Removed:
		change.Words = diff.Show([]diff.Hunk{{Old: s.words(block)}})
	default:
		change.Words = diff.Show([]diff.Hunk{{Fresh: s.words(block)}})
	}
}

// add counts a change. It returns the entry for the caller to complete, or nil if the list is full.
func (l *changeList) add(kind review.ChangeKind, s *side, block, element int) *protocol.BlockChange {
	l.Total++
	if l.Total > listedChanges {
		return nil
	}
	l.Blocks = append(l.Blocks, protocol.BlockChange{
		Kind: kind, Tag: s.tagOf(block), Element: element, Section: s.sectionOf(block), Words: []review.Words{},
	})
	return &l.Blocks[len(l.Blocks)-1]
}

// sectionOf names the heading that a block stands under, and for a cell its row.
func (s *side) sectionOf(i int) (section string) {
	const mostWords = 150
	heading := s.blocks[i].heading
	if heading != unpaired && s.tagOf(heading) != "h1" && !strings.HasPrefix(s.tagOf(i), "h") {
		section = diff.Shorten(s.words(heading), mostWords, 0)
	}
	if !s.isCell(i) {
		return section
	}
	if name, named := s.asBlock(s.firstInRow(i)); named && name != i {
		section = strings.TrimPrefix(section+", row "+diff.Shorten(s.words(name), mostWords, 0), ", ")
	}
	return section
}

// inFlow returns the drawing that an element is part of, or else the element.
func (s *side) inFlow(element int) int {
	for at := element; at > 0; at = s.Elements[at].Parent {
		if s.Elements[at].Tag == "svg" {
			element = at
		}
	}
	return element
}
