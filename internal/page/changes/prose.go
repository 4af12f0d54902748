package changes

import (
	"cmp"
	"slices"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file compares the text of two boxes: its words, the spaces between them, and what the phrases in it cover.

// mostEdits bounds the places of one entry, and removedWords what each says stood there.
const mostEdits, removedWords = 60, 40

// proseDiff is the texts of two partners.
type proseDiff struct {
	*matching
	before, after *flow
	hunks         []diff.Hunk
	// keptBefore and keptAfter count, for each word and for the end, the bytes before it that both texts have.
	keptBefore, keptAfter []int
}

func (m *matching) diffProse(before, after *flow) *proseDiff {
	d := &proseDiff{matching: m, before: before, after: after, keptBefore: []int{0}, keptAfter: []int{0}}
	d.hunks = []diff.Hunk{{Same: true, Old: before.words, Fresh: after.words}}
	if !sameWords(before.words, after.words) {
		d.hunks = withWholeNumbers(diff.Words(before.words, after.words))
	}
	count := func(kept []int, words []document.Word, isKept bool) []int {
		for _, word := range words {
			kept = append(kept, kept[len(kept)-1])
			if isKept {
				kept[len(kept)-1] += len(word.Text)
			}
		}
		return kept
	}
	for i := range d.hunks {
		hunk := &d.hunks[i]
		// A tag in the middle of a word splits it without changing it.
		hunk.Same = hunk.Same || document.Prose(hunk.Old) == document.Prose(hunk.Fresh)
		d.keptBefore, d.keptAfter = count(d.keptBefore, hunk.Old, hunk.Same), count(d.keptAfter, hunk.Fresh, hunk.Same)
	}
	return d
}

func sameWords(a, b []document.Word) bool {
	return slices.EqualFunc(a, b, func(a, b document.Word) bool { return a.Text == b.Text })
}

func (d *proseDiff) isReworded() bool {
	return slices.ContainsFunc(d.hunks, func(hunk diff.Hunk) bool { return !hunk.Same })
}

// edits returns the places of the words that differ.
func (d *proseDiff) edits() []protocol.Edit {
	var edits []protocol.Edit
	end := 0
	if len(d.after.words) > 0 {
		end = d.after.words[0].Offset
	}
	for _, hunk := range d.hunks {
		start := end
		if len(hunk.Fresh) > 0 {
			start, end = hunk.Fresh[0].Offset, hunk.Fresh[len(hunk.Fresh)-1].End()
		}
		if !hunk.Same && len(edits) < mostEdits {
			edits = append(edits, protocol.Edit{
				Offset: start, Length: end - start, Removed: diff.Shorten(hunk.Old, removedWords, 0),
			})
		}
	}
	return edits
}

// spacingDetails says where a space has come or gone between words that stay, and gives the offset of the first.
func (d *proseDiff) spacingDetails() (details []review.Detail, offset int) {
	i, j := 0, 0
	for _, hunk := range d.hunks {
		for n := 1; hunk.Same && len(hunk.Old) == len(hunk.Fresh) && n < len(hunk.Old); n++ {
			if !d.before.gaps[i+n].readsAs(d.after.gaps[j+n]) {
				details = append(details, detail("spacing", d.before.around(i+n), d.after.around(j+n)))
				offset = cmp.Or(offset, d.after.words[j+n].Offset)
			}
		}
		i, j = i+len(hunk.Old), j+len(hunk.Fresh)
	}
	return details, offset
}

// cover is the part of the words that stay which an element holds.
type cover struct{ start, end int }

func coverOf(s span, kept []int) cover { return cover{kept[s.first], kept[s.end]} }

// isRewordedInside reports whether some of a fresh phrase's words are new.
func (d *proseDiff) isRewordedInside(s span) bool {
	length := 0
	for _, word := range d.after.words[s.first:s.end] {
		length += len(word.Text)
	}
	return d.keptAfter[s.end]-d.keptAfter[s.first] < length
}

// phraseDetails says which words have gained or lost a link or an emphasis, and what has moved within the text.
// It also returns the phrases whose own markup differs while their words do not, which are changes by themselves.
func (d *proseDiff) phraseDetails() (details []review.Detail, restyled []int) {
	earlier := make(map[int]span, len(d.before.spans))
	for _, s := range d.before.spans {
		earlier[s.element] = s
	}
	for _, is := range d.after.spans {
		was, wasHere := earlier[d.fresh.partners[is.element]]
		delete(earlier, d.fresh.partners[is.element])
		if !wasHere {
			details = append(details, d.fresh.loneDetails(d.after, is, d.keptAfter, false)...)
			continue
		}
		if coverOf(was, d.keptBefore) != coverOf(is, d.keptAfter) {
			details = append(details, d.shiftDetail(was, is))
		}
		if d.fresh.roles[is.element] != phrase {
			continue
		}
		markup := d.markupDetails(was.element, is.element)
		if len(markup) > 0 && !d.isRewordedInside(is) && d.fresh.tagOf(d.fresh.parents[is.element]) != "pre" {
			restyled = append(restyled, is.element)
		} else {
			details = append(details, markup...)
		}
	}
	for _, was := range d.before.spans {
		if _, isLeft := earlier[was.element]; isLeft {
			details = append(details, d.old.loneDetails(d.before, was, d.keptBefore, true)...)
		}
	}
	return details, restyled
}

// loneDetails describes a phrase that only one version has. One that only styles words which came or went with it needs
// no mention, but where a link leads is always news.
func (t *tree) loneDetails(in *flow, s span, kept []int, isGone bool) []review.Detail {
	if t.roles[s.element] != phrase {
		return nil
	}
	covered, tag := coverOf(s, kept), t.StartTag(s.element)
	value := quoted(in.textOf(s))
	switch {
	case tag.Find("href") != nil:
		value += " (" + tag.Get("href") + ")"
	case s.first == s.end:
		value = in.placeOf(s)
	case covered.start == covered.end:
		return nil
	case len(tag.Attributes) > 0:
		value += " (" + collapsed(t.Source[tag.Attributes[0].Start:tag.Attributes[len(tag.Attributes)-1].End]) + ")"
	}
	if isGone {
		return []review.Detail{detail(t.nounOf(s.element), value, "")}
	}
	return []review.Detail{detail(t.nounOf(s.element), "", value)}
}

func (d *proseDiff) shiftDetail(was, is span) review.Detail {
	before, after := d.before.textOf(was), d.after.textOf(is)
	if before == after {
		return detail(d.fresh.nounOf(is.element), d.before.placeOf(was), d.after.placeOf(is))
	}
	return detail(d.fresh.nounOf(is.element), quoted(cmp.Or(before, " ")), quoted(cmp.Or(after, " ")))
}

// placeOf says where in the text something stands.
func (f *flow) placeOf(s span) string {
	const mostWords = 3
	if s.first == 0 {
		return "at the start"
	}
	return "after " + quoted(document.Prose(f.words[max(s.first-mostWords, 0):s.first]))
}
