package compare_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file measures placement on pages that a model wrote, revised in answer to notes, and labelled.

func TestPlacementAccuracyOnAModelsRewrites(t *testing.T) {
	// Two split items go to the piece that has their words, where the labels name the other. The rest of these faults
	// are in the labels that addUntouched makes, which cross two cards that swapped (translation-options.3) and two
	// boxes of a drawing (video-pipeline.2). The notes stay in their own card and box.
	tuned := floor{rewritten: 95, untouched: 99.8, onOldBlock: 2, onNewBlock: 3}
	t.Run("tuning", func(t *testing.T) { requireScore(t, readRewrites(t, "tuning"), tuned) })
	// This part is held to its first result. No rule may be tuned on it.
	reached := floor{rewritten: 95.2, untouched: 100, onNewBlock: 2}
	t.Run("held", func(t *testing.T) { requireScore(t, readRewrites(t, "held"), reached) })
}

// modelsFates reads the model's labels. A block that it replaced with another in the same place counts as rewritten.
var modelsFates = map[string]fate{
	"rewritten": rewritten, "replaced": rewritten, "moved": untouched, "split": reshaped, "deleted": deleted,
}

type modelsLabels struct {
	Before, After string
	Targets       []struct {
		Was, Fate, Became string
		Line              int
		AfterLine         int `json:"after_line"`
	}
}

func readRewrites(t *testing.T, part string) (saves []labelledSave) {
	folder := filepath.Join("testdata", "rewrites", part)
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.json"))
	for _, file := range files {
		var written modelsLabels
		if err := json.Unmarshal(read(filepath.Base(file)), &written); err != nil {
			t.Fatal(err)
		}
		save := labelledSave{
			name: filepath.Base(file),
			from: document.Parse(written.Before, read(written.Before)),
			to:   document.Parse(written.After, read(written.After)),
		}
		save.addWritten(t, written)
		save.addUntouched()
		saves = append(saves, save)
	}
	return saves
}

func (s *labelledSave) addWritten(t *testing.T, written modelsLabels) {
	for _, target := range written.Targets {
		each := label{target: targetAt(t, s.from, target.Line, target.Was), fate: modelsFates[target.Fate]}
		if each.fate == "" {
			t.Fatalf("%s: no such fate as %q", s.name, target.Fate)
		}
		if target.AfterLine > 0 {
			words := cmp.Or(target.Became, target.Was)
			if each.fate == untouched && words != target.Was {
				each.fate = reshaped
			}
			each.became = targetAt(t, s.to, target.AfterLine, words).Element
		}
		s.labels = append(s.labels, each)
	}
}

// targetAt picks the innermost element that reads as some words on a line, or else selects them.
func targetAt(t *testing.T, doc *document.Document, line int, words string) review.Target {
	quote := document.Squeeze(words)
	for element, e := range slices.Backward(doc.Elements) {
		if e.Line <= line && line <= e.EndLine && doc.TextOf(element) == quote {
			return onElement(element)
		}
	}
	for start := range len(doc.Text) {
		if doc.LineAt(start) == line && strings.HasPrefix(doc.Text[start:], quote) {
			element := doc.Enclosing(start, start+len(quote))
			offset := start - doc.Elements[element].TextStart
			return review.Target{
				Kind: review.AnchorText, Element: element, Quote: words, Offset: offset, Length: len(quote),
			}
		}
	}
	t.Fatalf("line %d does not have %q", line, words)
	return review.Target{}
}

// addUntouched labels the blocks that the model did not, by the longest run of equal blocks that both pages have.
func (s *labelledSave) addUntouched() {
	before, after := s.from.BlockTexts(), s.to.BlockTexts()
	for _, each := range s.labels {
		before, after = withoutLabelled(before, s.from, each.target.Element), withoutLabelled(after, s.to, each.became)
	}
	// common[i][j] is the length of that run in before[i:] and after[j:].
	common := make([][]int, len(before)+1)
	for i := range common {
		common[i] = make([]int, len(after)+1)
	}
	for i := range slices.Backward(before) {
		for j := range slices.Backward(after) {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if before[i].Text == after[j].Text {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(before); {
		target := onElement(before[i].Element)
		switch {
		case j < len(after) && before[i].Text == after[j].Text:
			s.labels = append(s.labels, label{target, untouched, after[j].Element})
			i, j = i+1, j+1
		case j < len(after) && common[i][j+1] > common[i+1][j]:
			j++
		default:
			s.labels = append(s.labels, label{target: target, fate: unknown})
			i++
		}
	}
}

// withoutLabelled leaves out the block of a labelled element, and the checkbox that goes with a task.
func withoutLabelled(blocks []document.BlockText, doc *document.Document, element int) []document.BlockText {
	labelled := doc.BlockOf(element)
	return slices.DeleteFunc(blocks, func(block document.BlockText) bool {
		isItsField := block.Wordless && element > 0 && doc.Elements[block.Element].Parent == labelled
		return block.Element == labelled || isItsField
	})
}
