package compare

import (
	"slices"
	"strings"
	"unicode"
)

// This file pairs the short values that passed from one label to another. A value such as "6" or "HIGH" belongs to its
// label and not to its own words, so the block in its place beside that label is the value rewritten.

// nearLabel is how many blocks a value may stand from its label.
const nearLabel = 4

// labelledValue is a value that changed beside a label that did not. Each is given as an old block and a fresh one.
type labelledValue struct{ label, value [2]int }

// pairValues pairs the values whose words would lead to another label, before anything is paired by those words.
// The rules that follow find the others.
func (m *matcher) pairValues() {
	var changed []labelledValue
	for i := range m.old.blocks {
		if j, unique := m.onlyMatch(i); unique && m.differNear(i, j) && m.mayBeLabel(i, j) {
			changed = m.appendValuesInGroup(changed, i, j)
			changed = m.appendFigureBeside(changed, i, j, -1)
			changed = m.appendFigureBeside(changed, i, j, 1)
		}
	}
	left, came := map[int32]bool{}, map[int32]bool{}
	for _, each := range changed {
		left[m.old.blocks[each.value[0]].text], came[m.fresh.blocks[each.value[1]].text] = true, true
	}
	for _, each := range changed {
		i, j := each.value[0], each.value[1]
		was, is := m.old.blocks[i].text, m.fresh.blocks[j].text
		// Words that no other label took or gave up may have moved with a title that was renamed. A figure has not,
		// unless that title is a serial.
		recurs := m.freshTexts[was].count > 0 || m.oldTexts[is].count > 0
		_, isSerial := m.old.seriesOf(each.label[0])
		hasPassed := came[was] || left[is] || recurs && !isSerial && m.old.isFigure(i) && m.fresh.isFigure(j)
		if hasPassed && m.mayPair(each.label[0], each.label[1]) && m.mayPair(i, j) {
			m.pair(each.label[0], each.label[1])
			m.pair(i, j)
			m.settled[i] = true
		}
	}
}

// differNear reports whether a short block near a label changed, to or from words that the other side has too.
// It spares most blocks all further work.
func (m *matcher) differNear(i, j int) bool {
	first, end := -min(nearLabel, i, j), min(nearLabel+1, len(m.old.blocks)-i, len(m.fresh.blocks)-j)
	for offset := first; offset < end; offset++ {
		was, is := &m.old.blocks[i+offset], &m.fresh.blocks[j+offset]
		recurs := was.text != is.text && (m.freshTexts[was.text].count > 0 || m.oldTexts[is.text].count > 0)
		if recurs && len(was.Text) < distinctive && len(is.Text) < distinctive {
			return true
		}
	}
	return false
}

// mayPair reports whether neither of two blocks has some other partner.
func (p *pairing) mayPair(i, j int) bool {
	return p.old.partners[i] == j || !p.old.isPaired(i) && !p.fresh.isPaired(j)
}

// mayBeLabel rules out what is itself a value, and a serial unless there is no other name to go by, as with the bars
// "Week 1" and "Week 2". Tables have rules of their own.
func (m *matcher) mayBeLabel(i, j int) bool {
	if m.old.blocks[i].Wordless || m.old.isCell(i) || m.old.tagOf(i) != m.fresh.tagOf(j) || !m.mayPair(i, j) {
		return false
	}
	if in, isSerial := m.old.seriesOf(i); isSerial {
		return in.tag == "text" && !m.old.isFigure(i) || m.old.titlesOnlyValues(i) && m.fresh.titlesOnlyValues(j)
	}
	return m.old.isTitle(i) || !m.old.isFigure(i)
}

// titlesOnlyValues reports whether a block is a title with nothing under it but values such as "Owner: Ann".
func (s *side) titlesOnlyValues(i int) bool {
	_, end := s.groupOf(i, nearLabel)
	for under := i + 1; under < end; under++ {
		if !s.isValue(under) || s.nameOf(under) == "" {
			return false
		}
	}
	return s.isTitle(i)
}

// isValue reports whether a block is a few words that could stand under any label. A list's item is known by its own
// words, unless it has a name before them.
func (s *side) isValue(i int) bool {
	b := &s.blocks[i]
	if b.Wordless || len(b.Text) >= distinctive || s.isTitle(i) || s.isCell(i) {
		return false
	}
	text := s.prose(i)
	if isNamed := s.nameOf(i) != ""; isNamed || s.tagOf(i) == "li" {
		return isNamed
	}
	return s.tagOf(i) == "dd" || strings.Count(text, " ") < 2 || hasNumber(text)
}

// nameOf returns the words before a colon, as in "Owner: Ann", or nothing.
func (s *side) nameOf(i int) string {
	if name, _, found := strings.Cut(s.prose(i), ": "); found {
		return name
	}
	return ""
}

// isFigure reports whether a block is a value with a number, such as "$20 a month". In a drawing, a word before the
// number makes it a name.
func (s *side) isFigure(i int) bool {
	if !strings.ContainsAny(s.blocks[i].Text, "0123456789") || !s.isValue(i) {
		return false
	}
	text := s.prose(i)
	return hasNumber(text) && (s.tagOf(i) != "text" || strings.IndexFunc(text, unicode.IsLetter) != 0)
}

// hasNumber reports whether a text's first digit is no part of a name such as "Q1".
func hasNumber(text string) bool {
	at := strings.IndexAny(text, "0123456789")
	return at == 0 || at > 0 && strings.TrimRightFunc(text[:at], unicode.IsLetter) == text[:at]
}

// appendValuesInGroup adds the values that changed in a label's card or section.
func (m *matcher) appendValuesInGroup(changed []labelledValue, i, j int) []labelledValue {
	oldFirst, oldEnd := m.old.groupOf(i, nearLabel)
	freshFirst, freshEnd := m.fresh.groupOf(j, nearLabel)
	was, is := m.old.blocks[oldFirst:oldEnd], m.fresh.blocks[freshFirst:freshEnd]
	if slices.EqualFunc(was, is, func(a, b block) bool { return a.text == b.text }) {
		return changed
	}
	if !m.old.isTitle(i) && (!m.old.isInCard(i) || !m.fresh.isInCard(j)) {
		return changed
	}
	gaveWords := m.old.lostWordsTo(oldFirst, oldEnd, is, m.freshTexts)
	if gaveWords || m.fresh.lostWordsTo(freshFirst, freshEnd, was, m.oldTexts) {
		return changed
	}
	first, end := max(oldFirst-i, freshFirst-j), min(oldEnd-i, freshEnd-j)
	for _, step := range [2]int{-1, 1} {
		for offset := step; first <= offset && offset < end; offset += step {
			old, fresh := i+offset, j+offset
			if m.old.tagOf(old) != m.fresh.tagOf(fresh) || m.old.isTitle(old) {
				break
			}
			if m.readSame(old, fresh) {
				continue
			}
			// Words that are still in the group have only shifted, and places say nothing from there on.
			if hasText(is, m.old.blocks[old].text) || hasText(was, m.fresh.blocks[fresh].text) {
				break
			}
			if !m.old.isValueOf(old, i) || !m.fresh.isValueOf(fresh, j) {
				continue
			}
			if m.old.tagOf(old) == "li" && m.old.nameOf(old) != m.fresh.nameOf(fresh) {
				break
			}
			// Of two plain texts, either may be the label. It is the one whose card has kept its place.
			isPlainlyValue := m.old.isTitle(i) || m.old.isFigure(old) || len(m.old.blocks[i].Text) >= distinctive
			if isPlainlyValue || m.old.placeOfCard(i) == m.fresh.placeOfCard(j) {
				changed = append(changed, labelledValue{[2]int{i, j}, [2]int{old, fresh}})
			}
		}
	}
	return changed
}

// isValueOf reports whether a block is a value, and is not in a smaller card that has a label of its own.
func (s *side) isValueOf(i, label int) bool {
	if !s.isValue(i) {
		return false
	}
	holder := s.holderOf(i)
	if holder == s.holderOf(label) {
		return true
	}
	first, end := s.within(holder)
	for other := first; other < end; other++ {
		if other > first+nearLabel || s.tagOf(other) != "li" && !s.isFigure(other) {
			return false
		}
	}
	return true
}

func hasText(blocks []block, text int32) bool {
	return slices.ContainsFunc(blocks, func(b block) bool { return b.text == text })
}

// lostWordsTo reports whether a range of blocks has words, other than a value, that the other side has just once and
// outside a group. The label may then have been handed on.
func (s *side) lostWordsTo(first, end int, group []block, otherUses []keyUse) bool {
	for i := first; i < end; i++ {
		b := &s.blocks[i]
		if !b.Wordless && otherUses[b.text].count == 1 && !hasText(group, b.text) && !s.isValue(i) {
			return true
		}
	}
	return false
}

// isInCard reports whether a block's holder is small enough for any of its blocks to speak for the others.
func (s *side) isInCard(i int) bool {
	holder := s.holderOf(i)
	first, end := s.within(holder)
	return holder > 0 && end-first <= nearLabel+1
}

// placeOfCard counts the blocks before a block's card in the element around that.
func (s *side) placeOfCard(i int) int {
	card := s.holderOf(i)
	return int(s.blocksBefore[card] - s.blocksBefore[s.Elements[card].Parent])
}

// appendFigureBeside adds a figure that changed next to a label, where labels and figures alternate with no card around
// them. Either neighbour may be its label, so the other one must be as it was too.
func (m *matcher) appendFigureBeside(changed []labelledValue, i, j, step int) []labelledValue {
	old, fresh := m.old.wordedBeside(i, step), m.fresh.wordedBeside(j, step)
	if old == unpaired || fresh == unpaired || m.readSame(old, fresh) || m.old.isTitle(i) {
		return changed
	}
	if m.old.tagOf(old) != m.fresh.tagOf(fresh) || !m.old.isFigure(old) || !m.fresh.isFigure(fresh) {
		return changed
	}
	before, after := m.old.wordedBeside(old, step), m.fresh.wordedBeside(fresh, step)
	isLast := before == unpaired && after == unpaired
	if isLast || m.readSame(before, after) && !m.old.isFigure(before) {
		return append(changed, labelledValue{[2]int{i, j}, [2]int{old, fresh}})
	}
	return changed
}

// wordedBeside returns the nearest block with words in one direction, if it has the same holder, or else unpaired.
func (s *side) wordedBeside(i, step int) int {
	for at := i + step; 0 <= at && at < len(s.blocks); at += step {
		if s.blocks[at].Wordless {
			continue
		}
		if s.holderOf(at) == s.holderOf(i) {
			return at
		}
		break
	}
	return unpaired
}
