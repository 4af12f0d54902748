package compare

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/lavish-editor/lavish/internal/text"
)

// This file pairs the titles that were renumbered. A title such as "2", "Option B" or "Step 3" is no identity, because
// it changes with every insertion and deletion above it. Its row, card or section is known by its other words.

// serial matches a number or a letter, and captures the word before it, which names the series.
var serial = text.Regexp(`^(?:(\pL+) )?#?(?:\d{1,5}(?:\.\d{1,2})?|[A-Z]|[IVX]{2,4})[.:)]?$`)

// mostUnderTitle is how many blocks after a title are read to know what it names.
const mostUnderTitle = 6

// numbered is a title that is only a serial, and the end of the blocks that it names.
type numbered struct{ title, end int }

// series is what two titles must share for one to be the other renumbered.
type series struct{ tag, word string }

// seriesOf reports whether a block is only a serial.
func (s *side) seriesOf(i int) (in series, isSerial bool) {
	b := &s.blocks[i]
	if b.Wordless || len(b.Text) >= distinctive {
		return in, false
	}
	// Most blocks are ruled out by how they end, which is much quicker than the pattern.
	if last := b.Text[len(b.Text)-1]; 'a' <= last && last <= 'z' {
		return in, false
	}
	found := serial().FindStringSubmatch(s.prose(i))
	if found == nil {
		return in, false
	}
	return series{s.tagOf(i), found[1]}, true
}

// numberedTitles lists the titles that are only a serial, by their series.
func (s *side) numberedTitles() map[series][]numbered {
	all := map[series][]numbered{}
	for i := range s.blocks {
		if item, isTitle := s.asTitle(i); isTitle {
			if in, isSerial := s.seriesOf(i); isSerial {
				all[in] = append(all[in], item)
			}
		}
	}
	return all
}

// asTitle reports whether a short block names some after it, as a heading does, or the first in a card or a row.
func (s *side) asTitle(i int) (item numbered, isTitle bool) {
	if len(s.blocks[i].Text) >= distinctive || s.tagOf(i) == "li" {
		return item, false
	}
	first, end := s.groupOf(i, mostUnderTitle)
	return numbered{i, end}, (first == i || s.isTitle(i)) && end > i+1
}

// mayHaveRenumbered reports whether some old serial stands over words of its own that may have left it. Most saves
// have none, and are spared the listing of every title.
func (m *matcher) mayHaveRenumbered() bool {
	isUnique := func(b block) bool { return m.oldTexts[b.text].count == 1 }
	for i := range m.old.blocks {
		item, isTitle := m.old.asTitle(i)
		if !isTitle {
			continue
		}
		under := m.old.blocks[i+1 : item.end]
		if m.keptItsTitle(under[0].text) || !slices.ContainsFunc(under, isUnique) {
			continue
		}
		if _, isSerial := m.old.seriesOf(i); isSerial {
			return true
		}
	}
	return false
}

// keptItsTitle reports whether each side has a text just once, and after the same words.
func (m *matcher) keptItsTitle(name int32) bool {
	before, after := m.oldTexts[name], m.freshTexts[name]
	return before.count == 1 && after.count == 1 && m.readSame(int(before.block)-1, int(after.block)-1)
}

// pairRenumbered pairs each serial title with the other one that now stands over its words.
func (m *matcher) pairRenumbered() {
	if !m.mayHaveRenumbered() {
		return
	}
	before, after := m.old.numberedTitles(), m.fresh.numberedTitles()
	// The series share a budget, so their order must be the same each time.
	byFirstTitle := func(a, b series) int { return before[a][0].title - before[b][0].title }
	for _, in := range slices.SortedFunc(maps.Keys(before), byFirstTitle) {
		was, is := m.withoutUnmoved(before[in], after[in])
		same, oldLeft, freshLeft := m.matchSameWords(was, is)
		for _, pair := range append(same, m.matchLikeWords(oldLeft, freshLeft)...) {
			m.renumber(pair[0], pair[1], len(was) != len(is))
		}
	}
}

// withoutUnmoved leaves out the titles that stand over the same unique name as before, whatever else has changed there.
func (m *matcher) withoutUnmoved(was, is []numbered) (old, fresh []numbered) {
	old = slices.DeleteFunc(was, func(item numbered) bool { return m.keptItsTitle(m.old.blocks[item.title+1].text) })
	fresh = slices.DeleteFunc(is, func(item numbered) bool { return m.keptItsTitle(m.fresh.blocks[item.title+1].text) })
	return old, fresh
}

// textsUnder returns the numbers of the texts that a title names.
func (s *side) textsUnder(item numbered) (texts [mostUnderTitle]int32) {
	for n, b := range s.blocks[item.title+1 : item.end] {
		texts[n] = b.text + 1
	}
	return texts
}

// matchSameWords returns the pairs of titles whose words are unchanged and unique, and the titles whose words are not
// on the other side at all.
func (m *matcher) matchSameWords(was, is []numbered) (pairs [][2]numbered, oldLeft, freshLeft []numbered) {
	type uses struct {
		old, fresh int
		last       numbered
	}
	byTexts := make(map[[mostUnderTitle]int32]uses, len(is))
	for _, item := range is {
		texts := m.fresh.textsUnder(item)
		byTexts[texts] = uses{fresh: byTexts[texts].fresh + 1, last: item}
	}
	for _, item := range was {
		texts := m.old.textsUnder(item)
		found := byTexts[texts]
		found.old++
		byTexts[texts] = found
	}
	for _, item := range was {
		switch found := byTexts[m.old.textsUnder(item)]; {
		case found.fresh == 0:
			oldLeft = append(oldLeft, item)
		case found.old == 1 && found.fresh == 1:
			pairs = append(pairs, [2]numbered{item, found.last})
		}
	}
	for _, item := range is {
		if byTexts[m.fresh.textsUnder(item)].old == 0 {
			freshLeft = append(freshLeft, item)
		}
	}
	return pairs, oldLeft, freshLeft
}

// matchLikeWords returns the pairs of titles whose words were reworded, and are still far more alike than any rival's.
func (m *matcher) matchLikeWords(was, is []numbered) (pairs [][2]numbered) {
	if len(was) == 0 || len(is) == 0 || len(was)*len(is) > mostPairs || m.budget.isSpent() {
		return nil
	}
	freshBags := make([]*bag, len(is))
	for at, item := range is {
		freshBags[at] = m.scale.freshStems(item.blocks()...)
	}
	alike := make([][]float64, len(was))
	for n, item := range was {
		words := m.scale.oldStems(item.blocks()...)
		for _, other := range freshBags {
			alike[n] = append(alike[n], m.scale.share(words, other))
		}
	}
	for n, at := range clearlyAlike(alike) {
		if at == unpaired || alike[n][at] < lookalike {
			continue
		}
		// A row's later cells are values, and a long one that passed to another row could outweigh its name.
		i, j := was[n].title+1, is[at].title+1
		if !m.old.isCell(i) || m.readSame(i, j) || m.scale.stemLikeness(i, j) >= leastAlike {
			pairs = append(pairs, [2]numbered{was[n], is[at]})
		}
	}
	return pairs
}

// blocks lists the blocks that a title names.
func (item numbered) blocks() (all []int) {
	for i := item.title + 1; i < item.end; i++ {
		all = append(all, i)
	}
	return all
}

// renumber pairs two titles that differ, unless they name only a value, which may have passed from one to the other.
func (m *matcher) renumber(was, is numbered, hasOtherLength bool) {
	i, j := was.title, is.title
	if m.readSame(i, j) || m.old.isPaired(i) || m.fresh.isPaired(j) {
		return
	}
	words := 0
	for _, under := range was.blocks() {
		if words < 2 && !m.old.blocks[under].Wordless && (!m.old.isValue(under) || m.old.nameOf(under) == "") {
			words += len(strings.FieldsFunc(m.old.prose(under), func(r rune) bool { return !unicode.IsLetter(r) }))
		}
	}
	// One word may be a value, as in a rota. It is enough only after a bare number, in a series that grew or shrank.
	isBare := !strings.ContainsFunc(m.old.blocks[i].Text, unicode.IsLetter)
	if words > 1 || words == 1 && isBare && hasOtherLength {
		m.pair(i, j)
		m.settled[i] = true
	}
}

// areInOtherRows reports whether two blocks are cells of rows whose serials are known not to be each other's.
func (p *pairing) areInOtherRows(i, j int) bool {
	if !p.old.isCell(i) || !p.fresh.isCell(j) {
		return false
	}
	was, is := p.old.startOfRow(i), p.fresh.startOfRow(j)
	if p.old.partners[was] == is || !p.old.isPaired(was) && !p.fresh.isPaired(is) {
		return false
	}
	_, isSerial := p.old.seriesOf(was)
	return isSerial
}
