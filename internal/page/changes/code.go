package changes

import (
	"strings"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file compares text line by line.

const (
	contextLines = 2
	// mostLines bounds the removed lines of one stretch, and its added ones. mostPassages bounds one entry.
	mostLines, mostPassages = 40, 20
	widestLine              = 240
)

// code is some text, and the line of its file on which it starts.
type code struct {
	text string
	line int
}

func (c code) lines() []string {
	if c.text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(document.WithPlainLineEnds(c.text), "\n"), "\n")
}

// lineDiff is two texts, and the stretches in which they differ.
type lineDiff struct {
	old, fresh []string
	firstLine  int
	stretches  []stretch
}

// stretch says that old[from:to] became fresh[at:end].
type stretch struct{ from, to, at, end int }

// diffLines compares two texts. keysOf says what counts of each line.
func diffLines(was, is code, keysOf func([]string) []string) lineDiff {
	d := lineDiff{old: was.lines(), fresh: is.lines(), firstLine: is.line}
	d.stretches = differingStretches(keysOf(d.old), keysOf(d.fresh))
	return d
}

func asWritten(lines []string) []string { return lines }

// differingStretches returns where two sequences differ.
func differingStretches(old, fresh []string) []stretch {
	asWords := func(keys []string) []document.Word {
		words := make([]document.Word, len(keys))
		for i, key := range keys {
			words[i].Text = key
		}
		return words
	}
	var stretches []stretch
	var last stretch
	for _, hunk := range diff.Words(asWords(old), asWords(fresh)) {
		last = stretch{from: last.to, to: last.to + len(hunk.Old), at: last.end, end: last.end + len(hunk.Fresh)}
		if !hunk.Same {
			stretches = append(stretches, last)
		}
	}
	return stretches
}

// passages groups the stretches that are near enough to share their context.
func (d lineDiff) passages() [][]stretch {
	var passages [][]stretch
	for i, each := range d.stretches {
		if i == 0 || each.at-d.stretches[i-1].end > 2*contextLines {
			passages = append(passages, nil)
		}
		passages[len(passages)-1] = append(passages[len(passages)-1], each)
	}
	return passages
}

// lineOf returns the line of the file on which a stretch starts, or would.
func (d lineDiff) lineOf(s stretch) int { return d.firstLine + max(min(s.at, len(d.fresh)-1), 0) }

// showAll returns the lines of every passage.
func (d lineDiff) showAll() []protocol.CodeLine {
	var lines []protocol.CodeLine
	for i, passage := range d.passages() {
		if i > 0 {
			lines = append(lines, protocol.CodeLine{Kind: review.Skipped})
		}
		if i == mostPassages || len(lines) > 4*mostLines {
			break
		}
		lines = append(lines, d.show(passage)...)
	}
	return lines
}

// show returns the lines of one passage.
func (d lineDiff) show(passage []stretch) []protocol.CodeLine {
	var lines []protocol.CodeLine
	keep := func(from, to int) {
		for n := max(from, 0); n < min(to, len(d.fresh)); n++ {
			kept := protocol.CodeLine{Kind: review.Kept, Number: d.firstLine + n, Text: narrow(d.fresh[n], "")}
			lines = append(lines, kept)
		}
	}
	done := passage[0].at - contextLines
	for _, s := range passage {
		if len(lines) > 4*mostLines {
			return append(lines, protocol.CodeLine{Kind: review.Skipped})
		}
		keep(done, s.at)
		old, fresh := d.old[s.from:s.to], d.fresh[s.at:s.end]
		lines = append(lines, changedLines(review.Removed, old, fresh, 0)...)
		lines = append(lines, changedLines(review.Added, fresh, old, d.firstLine+s.at)...)
		done = s.end
	}
	keep(done, done+contextLines)
	return lines
}

// changedLines returns one side of a stretch. firstLine is 0 for lines that have no number.
func changedLines(kind review.ChangeKind, texts, others []string, firstLine int) []protocol.CodeLine {
	var lines []protocol.CodeLine
	for n, text := range texts {
		if n == mostLines {
			return append(lines, protocol.CodeLine{Kind: review.Skipped})
		}
		line := protocol.CodeLine{Kind: kind, Text: narrow(text, "")}
		if n < len(others) {
			line.Text = narrow(text, others[n])
		}
		if firstLine > 0 {
			line.Number = firstLine + n
		}
		lines = append(lines, line)
	}
	return lines
}

// narrow cuts a long text down to the part where it begins to differ from another.
func narrow(text, other string) string {
	if max(len(text), len(other)) <= widestLine {
		return text
	}
	shared := 0
	for shared < min(len(text), len(other)) && text[shared] == other[shared] {
		shared++
	}
	start := max(shared-widestLine/4, 0)
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	if start > 0 {
		return "…" + review.Clip(text[start:], widestLine)
	}
	return review.Clip(text, widestLine)
}
