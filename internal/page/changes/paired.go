package changes

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file lists how a box differs from its partner.

// textChange is how the text of a box differs.
type textChange struct {
	prose *proseDiff
	// lines has the difference of a text whose white space is shown.
	lines    *lineDiff
	details  []review.Detail
	restyled []int
	// respacedAt is the offset of the first word before which a space has come or gone, or 0.
	respacedAt int
}

func (c textChange) hasNewText() bool {
	return c.lines != nil || c.prose != nil && c.prose.isReworded()
}

func (l *lister) addPaired(was, is int) {
	if l.moved[is] {
		l.addMovedTogether(is)
	}
	if s, isSplit := l.splits[is]; isSplit {
		l.add(func() protocol.Change { return l.describeSplit(s) })
		return
	}
	var details []review.Detail
	if is > 0 && !l.fresh.inColumn[is] {
		details = l.markupDetails(was, is)
	}
	if len(details) > 0 && l.addRestyledColumn(is, details) {
		details = nil
	}
	text, isSkipped := l.compareText(was, is)
	if isSkipped {
		l.Total++
		return
	}
	details = append(details, text.details...)
	if text.hasNewText() || len(details) > 0 || l.moved[is] {
		l.add(func() protocol.Change { return l.describePaired(was, is, text, details) })
	}
	for _, phrase := range text.restyled {
		l.add(func() protocol.Change {
			change := l.fresh.changeAt(review.Changed, phrase)
			change.Details = bounded(l.markupDetails(l.fresh.partners[phrase], phrase))
			return change
		})
	}
}

// compareText skips the work for a text that has other words, once there is no room to show them.
func (l *lister) compareText(was, is int) (text textChange, isSkipped bool) {
	// Scripts and styles are compared by their own rules.
	if tag := l.fresh.tagOf(is); l.untouched[is] || tag == "script" || tag == "style" {
		return text, false
	}
	if l.isFull() && l.areLeavesWithOtherText(was, is) {
		return text, true
	}
	before, after := l.old.flowOf(was), l.fresh.flowOf(is)
	if l.isFull() && !sameWords(before.words, after.words) {
		return text, true
	}
	text.prose = l.diffProse(before, after)
	text.details, text.restyled = text.prose.phraseDetails()
	if before.written.String() == after.written.String() {
		return text, false
	}
	if !l.showsWhiteSpace(is, after) {
		var spacing []review.Detail
		spacing, text.respacedAt = text.prose.spacingDetails()
		text.details = append(text.details, spacing...)
		return text, false
	}
	if lines := diffLines(l.old.codeOf(was, before), l.fresh.codeOf(is, after), asWritten); len(lines.stretches) > 0 {
		text.lines = &lines
	}
	return text, false
}

func (m *matching) areLeavesWithOtherText(was, is int) bool {
	areLeaves := m.old.Elements[was].Last == was && m.fresh.Elements[is].Last == is
	return areLeaves && m.old.TextOf(was) != m.fresh.TextOf(is)
}

// showsWhiteSpace reports whether a box is code, or holds nothing but a phrase that is.
func (l *lister) showsWhiteSpace(element int, text *flow) bool {
	if l.fresh.isDiagram(element) || l.fresh.isVerbatim(element, l.verbatim) {
		return true
	}
	for _, s := range text.spans {
		isWholeText := s.first == 0 && s.end == len(text.words) && s.end > 0
		if isWholeText && l.fresh.isVerbatim(s.element, l.verbatim) {
			return true
		}
	}
	return false
}

// codeOf returns the text of a box as it is shown, with the line on which that starts.
func (t *tree) codeOf(element int, text *flow) code {
	written := text.written.String()
	if tag := t.tagOf(element); tag == "pre" || tag == "textarea" {
		// A browser drops a line break that comes right after one of these tags.
		if inner, _ := t.Inner(element); strings.HasPrefix(inner, "\n") || strings.HasPrefix(inner, "\r") {
			written = strings.TrimPrefix(written, "\n")
		}
	}
	shown := code{written, t.Elements[element].Line}
	if len(text.words) > 0 {
		leading, _, _ := strings.Cut(written, text.words[0].Text)
		blankLines := strings.Count(leading, "\n")
		shown.line = t.lineOfText(element, text.words[0].Offset) - blankLines
	}
	if t.isDiagram(element) {
		return unindented(shown)
	}
	return shown
}

// lineOfText returns the line of an offset in an element's text, or the element's own if that text is not shown.
func (t *tree) lineOfText(element, offset int) int {
	e := &t.Elements[element]
	if e.TextStart == e.TextEnd {
		return e.Line
	}
	return t.LineAt(min(e.TextStart+offset, e.TextEnd-1))
}

// changeAt starts the entry of an element.
func (t *tree) changeAt(kind review.ChangeKind, element int) protocol.Change {
	change := protocol.Change{
		Kind: kind, Name: t.nameOf(element), Section: t.sectionOf(element), Line: t.Elements[element].Line,
	}
	if element > 0 {
		change.Elements = []int{element}
	}
	return change
}

func (l *lister) describePaired(was, is int, text textChange, details []review.Detail) protocol.Change {
	change := l.fresh.changeAt(review.Changed, is)
	if l.moved[is] {
		if !text.hasNewText() && len(details) == 0 {
			change.Kind = review.Moved
		}
		details = append(details, l.moveDetail(was, is))
	}
	change.Details = bounded(details)
	if !text.hasNewText() {
		if text.respacedAt > 0 {
			change.Line = l.fresh.lineOfText(is, text.respacedAt)
		}
		return change
	}

	// The words say which one it is.
	change.Name = capitalised(l.fresh.nounOf(is))
	edits := text.prose.edits()
	if is > 0 && l.fresh.TextOf(is) != "" {
		change.Edits, change.TextLength = edits, len(l.fresh.TextOf(is))
	}
	if text.lines != nil {
		change.Lines, change.Line = text.lines.showAll(), text.lines.lineOf(text.lines.stretches[0])
	} else {
		change.Name = capitalised(l.fresh.nounOf(l.fresh.labelAround(is, edits)))
		change.Words, change.Line = diff.Show(text.prose.hunks), l.fresh.lineOfText(is, edits[0].Offset)
	}
	return change
}

// labelAround returns the span of a box that holds all of some edits, such as a badge, or else the box.
func (t *tree) labelAround(element int, edits []protocol.Edit) int {
	e, last := &t.Elements[element], edits[len(edits)-1]
	start, end := e.TextStart+edits[0].Offset, e.TextStart+last.Offset+last.Length
	if start < end && end <= e.TextEnd {
		if inner := t.Enclosing(start, end); inner > element && t.tagOf(inner) == "span" {
			return inner
		}
	}
	return element
}
