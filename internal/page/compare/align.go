// Package compare relates two revisions of a page: which block became which, where
// a note's target went, and what changed.
package compare

import (
	"slices"
	"sync"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// distinctive is the length past which the same words are taken for the same passage wherever they stand.
const distinctive = 32

// Alignment pairs the blocks of two revisions. It only makes pairs that it is
// sure of: "gone" is a good answer, and a wrong element never is.
// It is safe for concurrent use.
type Alignment struct {
	from, to *document.Document

	changesOnce sync.Once
	changes     protocol.Changes

	// mu guards the fields below.
	mu sync.Mutex
	// old and fresh are nil until they are needed, which for one revision is never.
	old, fresh *side
	// contested holds the old blocks that had a match, but no clear one.
	contested map[int]bool
	// byID maps the elements that kept their ids.
	byID map[int]int
}

// Align relates an earlier revision to a later one.
func Align(from, to *document.Document) *Alignment {
	if from.SameFile(to) {
		from = to
	}
	return &Alignment{from: from, to: to, contested: map[int]bool{}}
}

// Size estimates the bytes that the alignment holds once it has been used, without its two documents.
// It never changes, and does not wait for a comparison that is running.
func (a *Alignment) Size() int {
	const fixed, perElement, perTextByte = 1 << 10, 300, 12
	if a.from == a.to {
		return fixed
	}
	elements := len(a.from.Elements) + len(a.to.Elements)
	return fixed + perElement*elements + perTextByte*(len(a.from.Text)+len(a.to.Text))
}

// pairBlocks goes from the surest evidence to the weakest. Each pair then tells where its neighbours went.
func (a *Alignment) pairBlocks() {
	if a.old != nil {
		return
	}
	a.old, a.fresh = newSide(a.from), newSide(a.to)
	a.pairByID()
	a.pairByUniqueWords()
	const rounds = 12
	for range rounds {
		a.old.survey()
		a.fresh.survey()
		if !a.pairUnchangedGaps() && !a.pairByScore() {
			break
		}
	}
	a.unpairStrayLabels()
	a.old.survey()
	a.fresh.survey()
}

// unpairStrayLabels undoes the few labels that a table or a drawing shares with another that has replaced it.
func (a *Alignment) unpairStrayLabels() {
	was, is := a.old.inUnrecognisedFigure(), a.fresh.inUnrecognisedFigure()
	for i, b := range a.old.blocks {
		if b.partner != unpaired && was[i] && is[b.partner] && len(b.text) < distinctive {
			a.old.blocks[i].partner, a.fresh.blocks[b.partner].partner = unpaired, unpaired
		}
	}
}

func (a *Alignment) pair(i, j int) { a.old.blocks[i].partner, a.fresh.blocks[j].partner = j, i }

func uniqueIDs(doc *document.Document) map[string]int {
	ids := map[string]int{}
	for i, e := range doc.Elements {
		if _, repeated := ids[e.ID]; repeated {
			ids[e.ID] = 0
		} else if e.ID != "" {
			ids[e.ID] = i
		}
	}
	return ids
}

// sameID maps each element to the one that has its id in the later revision.
// Ids such as step-2 are handed on when a step is added or removed; an id whose
// words now stand under another id, or came from one, has been.
func (a *Alignment) sameID() map[int]int {
	before, after := uniqueIDs(a.from), uniqueIDs(a.to)
	labelled := func(doc *document.Document, ids map[string]int) map[string]bool {
		texts := map[string]bool{}
		for _, element := range ids {
			texts[doc.Elements[element].Tag+doc.TextOf(element)] = element > 0 && doc.TextOf(element) != ""
		}
		return texts
	}
	textsBefore, textsAfter := labelled(a.from, before), labelled(a.to, after)
	same := map[int]int{}
	for id, was := range before {
		is := after[id]
		if was == 0 || is == 0 {
			continue
		}
		oldText, newText := a.from.Elements[was].Tag+a.from.TextOf(was), a.to.Elements[is].Tag+a.to.TextOf(is)
		if oldText == newText || !textsAfter[oldText] && !textsBefore[newText] {
			same[was] = is
		}
	}
	return same
}

func (a *Alignment) pairByID() {
	a.byID = a.sameID()
	for was, is := range a.byID {
		i, isBlock := a.old.byElement[was]
		if j, stillIs := a.fresh.byElement[is]; isBlock && stillIs {
			a.pair(i, j)
		}
	}
}

func (a *Alignment) pairByUniqueWords() {
	for i, b := range a.old.blocks {
		j := a.fresh.byKey[b.key]
		unique := a.old.count[b.key] == 1 && a.fresh.count[b.key] == 1
		if unique && b.partner == unpaired && a.fresh.blocks[j].partner == unpaired && !a.isCopy(i, j) && (len(b.key) >= distinctive || a.sameSetting(i, j)) {
			a.pair(i, j)
		}
	}
}

// isCopy reports whether a match lies outside the element with an id that held a block, while one like it is still inside.
func (a *Alignment) isCopy(i, j int) bool {
	home := a.old.blocks[i].Element
	for home > 0 && a.byID[home] == 0 {
		home = a.from.Elements[home].Parent
	}
	if home == 0 {
		return false
	}
	first, end := a.fresh.within(a.byID[home])
	if first <= j && j < end {
		return false
	}
	oldFirst, _ := a.old.within(home)
	expected := first + i - oldFirst
	for k := max(expected-reach, first); k < min(expected+reach, end); k++ {
		key := a.fresh.blocks[k].key
		if alike, _ := a.likeness(i, k); alike >= 0.6 && (key == a.old.blocks[i].key || a.old.count[key] == 0) {
			return true
		}
	}
	return false
}

// sameSetting keeps a few common words, such as "None yet", from carrying a note to
// another section just because they were written there in the same save.
func (a *Alignment) sameSetting(i, j int) bool {
	textAt := func(s *side, at int) string {
		if at < 0 || at >= len(s.blocks) {
			return ""
		}
		return s.blocks[at].text
	}
	if a.lostItsSection(i, j) {
		return false
	}
	for _, step := range []int{-1, 1} {
		if text := textAt(a.old, i+step); text != "" && text == textAt(a.fresh, j+step) {
			return true
		}
	}
	heading := a.old.blocks[i].heading
	isHeading := i+1 < len(a.old.blocks) && a.old.blocks[i+1].heading == i
	return heading == unpaired || isHeading || textAt(a.old, heading) == textAt(a.fresh, a.fresh.blocks[j].heading) ||
		a.fresh.count[a.old.blocks[heading].key] == 0
}

// lostItsSection reports whether what a heading introduced now opens another section, as when phases are renumbered.
func (a *Alignment) lostItsSection(i, j int) bool {
	if i+1 == len(a.old.blocks) || a.old.blocks[i+1].heading != i {
		return false
	}
	opener := a.old.blocks[i+1].key
	at := a.fresh.byKey[opener]
	if a.old.count[opener] != 1 || a.fresh.count[opener] != 1 || at == 0 || at-1 == j || a.fresh.blocks[at].heading != at-1 {
		return false
	}
	// A heading that is new has been put between the two. One that is not was handed on.
	return a.old.count[a.fresh.blocks[at-1].key] > 0 && a.old.tagOf(i) == a.fresh.tagOf(at-1)
}

// pairUnchangedGaps pairs twins where everything between two paired blocks is as it was.
func (a *Alignment) pairUnchangedGaps() (paired bool) {
	for i := 0; i < len(a.old.blocks); i++ {
		b := a.old.blocks[i]
		if b.partner != unpaired {
			continue
		}
		first, end := a.old.across(b.previous, a.fresh)+1, a.old.across(b.next, a.fresh)
		same := func(x, y block) bool { return x.key == y.key && y.partner == unpaired }
		if first < end && slices.EqualFunc(a.old.blocks[i:b.next], a.fresh.blocks[first:end], same) {
			for offset := range end - first {
				a.pair(i+offset, first+offset)
			}
			paired = true
		}
		i = b.next
	}
	return paired
}
