package changes

import (
	"fmt"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file finds a paragraph that was split into several, or joined from several, with no word changed.

// split is the same words in both versions. One version has them in one box, and the other in several.
type split struct{ old, fresh []int }

// findSplits pairs the first boxes of each, and returns them by the fresh one.
func (l *lister) findSplits() map[int]split {
	splits := map[int]split{}
	take := func(s split) {
		if !l.readsTheSame(s) {
			return
		}
		for _, was := range s.old {
			l.old.release(was, l.fresh)
			l.old.inSplit[was] = true
		}
		for _, is := range s.fresh {
			l.fresh.release(is, l.old)
			l.fresh.inSplit[is] = true
		}
		l.pair(s.old[0], s.fresh[0])
		splits[s.fresh[0]] = s
	}
	old, fresh := l.old.differingProse(l.fresh), l.fresh.differingProse(l.old)
	l.fresh.findPieces(fresh, l.old, old, func(whole, pieces []int) { take(split{whole, pieces}) })
	l.old.findPieces(old, l.fresh, fresh, func(whole, pieces []int) { take(split{pieces, whole}) })
	if len(splits) > 0 {
		l.count()
	}
	return splits
}

// differingProse returns the paragraphs and list items that hold no box, and have no partner with the same words.
func (t *tree) differingProse(other *tree) []int {
	var found []int
	isBox := func(child int) bool { return t.roles[child] == box }
	for element := range t.Elements {
		if tag := t.tagOf(element); tag != "p" && tag != "li" || !isBox(element) || t.TextOf(element) == "" {
			continue
		}
		isKept := t.isPaired(element) && other.TextOf(t.partners[element]) == t.TextOf(element)
		if !isKept && !slices.ContainsFunc(t.children(element), isBox) {
			found = append(found, element)
		}
	}
	return found
}

// findPieces reports each run of siblings among some boxes that has the text of one box of the other version.
func (t *tree) findPieces(boxes []int, other *tree, wholes []int, found func(whole, pieces []int)) {
	const mostPieces = 8
	byText := make(map[string]int, len(wholes))
	for _, whole := range wholes {
		byText[other.TextOf(whole)] = whole
	}
	for n, first := range boxes {
		for end := n + 1; end < min(len(boxes), n+mostPieces); end++ {
			previous, last := &t.Elements[boxes[end-1]], &t.Elements[boxes[end]]
			isNext := previous.Last+1 == boxes[end] && previous.Parent == last.Parent
			if !isNext || previous.TextEnd != last.TextStart || t.inSplit[first] || t.inSplit[boxes[end]] {
				break
			}
			whole, isThere := byText[t.Text[t.Elements[first].TextStart:last.TextEnd]]
			if isThere && !other.inSplit[whole] {
				found([]int{whole}, boxes[n:end+1])
			}
		}
	}
}

// readsTheSame reports whether the words, the spaces and the phrases are all alike, so that one entry hides nothing.
func (l *lister) readsTheSame(s split) bool {
	before, after := l.old.flowOfAll(s.old), l.fresh.flowOfAll(s.fresh)
	isSamePhrase := func(was, is span) bool {
		isSamePlace := was.first == is.first && was.end == is.end && l.fresh.roles[is.element] == phrase
		return isSamePlace && len(l.markupDetails(was.element, is.element)) == 0
	}
	isVerbatim := func(is int) bool { return l.showsWhiteSpace(is, l.fresh.flowOf(is)) }
	return sameWords(before.words, after.words) && slices.EqualFunc(before.gaps[1:], after.gaps[1:], gap.readsAs) &&
		slices.EqualFunc(before.spans, after.spans, isSamePhrase) && !slices.ContainsFunc(s.fresh, isVerbatim)
}

func (t *tree) flowOfAll(boxes []int) *flow {
	f := &flow{}
	for _, element := range boxes {
		f.pending = optional
		f.read(t, element)
	}
	return f
}

func (l *lister) describeSplit(s split) protocol.Change {
	how := "split"
	if len(s.old) > 1 {
		how = "joined"
	}
	details := []review.Detail{detail(how, l.old.counted(s.old), l.fresh.counted(s.fresh))}
	for _, was := range s.old {
		for _, is := range s.fresh {
			details = append(details, l.markupDetails(was, is)...)
		}
	}
	if l.moved[s.fresh[0]] {
		details = append(details, l.moveDetail(s.old[0], s.fresh[0]))
	}
	change := l.fresh.changeAt(review.Changed, s.fresh[0])
	change.Elements, change.Details = slices.Clone(s.fresh), bounded(slices.Compact(details))
	return change
}

func (t *tree) counted(boxes []int) string {
	if len(boxes) == 1 {
		return "1 " + t.nounOf(boxes[0])
	}
	return fmt.Sprintf("%d %ss", len(boxes), t.nounOf(boxes[0]))
}
