package compare

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// A pair's score is its likeness, from 0 to 1, plus these for its surroundings.
// It is made only if it beats every rival on both sides by the margin.
const (
	forNeighbour = 0.2
	forScope     = 0.3
	margin       = 0.12
	copyMargin   = 0.4
)

// reach bounds the candidates taken from each source, which keeps the work linear.
const reach = 24

// rating is how good a pair would be.
type rating struct {
	// alike is the likeness of its words alone.
	score, alike float64
	// enough says that the pair would be made if it had no rival.
	enough bool
}

// bid is a block's best pair so far.
type bid struct {
	rating
	other    int
	runnerUp float64
	// mostAlike is the greatest likeness of any pair that it was offered.
	mostAlike float64
}

func (b *bid) offer(other int, rated rating) {
	b.mostAlike = max(b.mostAlike, rated.alike)
	if rated.score > b.score {
		b.rating, b.other, b.runnerUp = rated, other, b.score
	} else {
		b.runnerUp = max(b.runnerUp, rated.score)
	}
}

func (b *bid) isClear() bool { return b.score-b.runnerUp >= margin }

// wonByPlace reports whether the best pair is of lookalikes, and another is more alike still. That is how it looks when
// a block is deleted, and one like it is edited and takes its place.
func (b *bid) wonByPlace() bool { return b.alike >= lookalike && b.mostAlike > b.alike }

// pairByScore pairs twins and reworded blocks, and reports whether it paired any.
func (m *matcher) pairByScore() (paired bool) {
	oldBids, freshBids, complete := m.collectBids()
	if !complete {
		// A rival may be among the blocks that were not reached, so no bid can be trusted.
		m.unfinished = true
		return false
	}
	copied := m.findCopied(oldBids, freshBids)
	for i, mine := range oldBids {
		if !mine.enough {
			continue
		}
		theirs := freshBids[mine.other]
		mutual := theirs.other == i && mine.isClear() && theirs.isClear()
		if mutual && !copied[i] && !theirs.wonByPlace() {
			m.pair(i, mine.other)
			paired = true
		} else {
			m.contested[i] = theirs.score-mine.score < margin
		}
	}
	return paired
}

// collectBids rates each unpaired block with its candidates, unless the budget runs out.
func (m *matcher) collectBids() (oldBids, freshBids []bid, complete bool) {
	if !m.hasOpenBlocks() {
		return nil, nil, true
	}
	open, complete := m.listOpenBlocks()
	if !complete {
		return nil, nil, false
	}
	oldBids, freshBids = make([]bid, len(m.old.blocks)), make([]bid, len(m.fresh.blocks))
	var candidates []int
	for i := range m.old.blocks {
		if m.old.isPaired(i) {
			continue
		}
		was := m.old.scopeOf(i)
		candidates = m.appendCandidates(candidates[:0], i, open.withWord)
		for _, j := range candidates {
			m.budget.spend(toScorePair)
			if m.budget.isSpent() {
				return nil, nil, false
			}
			// A pair that is not good enough to make can still be good enough to cast doubt.
			if rated := m.rate(&was, open.scopes[j]); rated.score > 0 {
				oldBids[i].offer(j, rated)
				freshBids[j].offer(i, rated)
			}
		}
	}
	return oldBids, freshBids, true
}

func (p *pairing) hasOpenBlocks() bool {
	return slices.Contains(p.old.partners, unpaired) && slices.Contains(p.fresh.partners, unpaired)
}

// openBlocks describes the fresh blocks that have no partner yet.
type openBlocks struct {
	// scopes is indexed by block.
	scopes []*scope
	// withWord is indexed by a word's number. It lists the blocks that have the word, until there are too many.
	withWord [][]int
}

// rareWord is the most blocks that may share a word for it to suggest them.
const rareWord = reach / 3

func (m *matcher) listOpenBlocks() (open openBlocks, complete bool) {
	open.scopes = make([]*scope, len(m.fresh.blocks))
	for j := range m.fresh.blocks {
		if m.fresh.isPaired(j) {
			continue
		}
		if m.budget.isSpent() {
			return open, false
		}
		open.scopes[j] = new(m.fresh.scopeOf(j))
		words := m.scale.freshBag(j).words
		open.withWord = append(open.withWord, make([][]int, len(m.scale.vocabulary)-len(open.withWord))...)
		for _, each := range words {
			if len(open.withWord[each.word]) <= rareWord {
				open.withWord[each.word] = append(open.withWord[each.word], j)
			}
		}
		m.budget.spend(toIndexWord * len(words))
	}
	return open, true
}

// appendCandidates adds, in order, the unpaired blocks where this one's neighbours went and those with its rarer words.
func (m *matcher) appendCandidates(found []int, i int, withWord [][]int) []int {
	b := &m.old.blocks[i]
	byPrevious := m.old.across(b.previous, m.fresh) + i - b.previous
	byNext := m.old.across(b.next, m.fresh) + i - b.next
	j := 0
	for _, expected := range [2]int{min(byPrevious, byNext), max(byPrevious, byNext)} {
		for j = max(j, expected-reach); j < min(expected+reach, len(m.fresh.blocks)); j++ {
			if !m.fresh.isPaired(j) {
				found = append(found, j)
			}
		}
	}
	nearby := len(found)
	words := m.scale.oldBag(i).words
	for _, each := range words {
		if int(each.word) < len(withWord) && len(withWord[each.word]) <= rareWord {
			found = append(found, withWord[each.word]...)
		}
	}
	m.budget.spend(toIndexWord * (len(words) + len(found) - nearby))
	if len(found) > nearby {
		slices.Sort(found)
	}
	return slices.Compact(found)
}

// findCopied marks the old blocks that two fresh ones are like. When a block is copied and both are reworded,
// where they stand says nothing about which is which.
func (m *matcher) findCopied(oldBids, freshBids []bid) []bool {
	copied := make([]bool, len(oldBids))
	for j, theirs := range freshBids {
		if theirs.alike < 0.5 {
			continue
		}
		mine := oldBids[theirs.other]
		isRival := mine.other != j && theirs.alike > mine.alike-copyMargin
		if isRival && !m.readSame(theirs.other, mine.other) {
			copied[theirs.other] = true
		}
	}
	return copied
}

// rate rates the pair of two scopes' blocks. The cheapest reasons against it come first.
func (m *matcher) rate(was, is *scope) rating {
	i, j := was.block, is.block
	inSameScope := sameScope(was, is)
	if (was.isRow || is.isRow) && !inSameScope {
		return rating{}
	}
	wordless, sameTag := m.old.blocks[i].Wordless, m.old.tagOf(i) == m.fresh.tagOf(j)
	if wordless != m.fresh.blocks[j].Wordless || wordless && !sameTag {
		return rating{}
	}
	alike, sameRole := m.scale.likeness(i, j), sameTag && m.sameRole(was, is)
	if alike < leastAlike && !sameRole {
		return rating{}
	}
	if m.changedHands(i, j) || m.isCopy(i, j) {
		return rating{}
	}

	m.budget.spend(toJudgePair)
	rated := rating{score: alike, alike: alike}
	if sameRole {
		rated.score = max(alike, 0.8)
	}
	neighbours := m.sharedNeighbours(i, j)
	rated.score += forNeighbour * float64(neighbours)
	if inSameScope {
		rated.score += forScope
	}
	rated.enough = sameRole || m.isEnough(was, is, alike, neighbours)
	return rated
}

// sharedNeighbours counts the directions in which two blocks' nearest paired blocks are each other's partners.
func (m *matcher) sharedNeighbours(i, j int) (count int) {
	was, is := &m.old.blocks[i], &m.fresh.blocks[j]
	if m.old.across(was.previous, m.fresh) == is.previous {
		count++
	}
	if m.old.across(was.next, m.fresh) == is.next {
		count++
	}
	return count
}

// isEnough decides whether a pair would be made with no rival. The less its place says, the more its words must.
func (m *matcher) isEnough(was, is *scope, alike float64, neighbours int) bool {
	i, j := was.block, is.block
	long, inSameScope := len(m.old.blocks[i].Text) >= distinctive, sameScope(was, is)
	switch {
	case (!long || alike < 0.66) && !m.standsAlone(was, is):
		// A label or a value says nothing until its card or row is recognised by something else.
		return false
	case m.readSame(i, j):
		return neighbours == 2 || inSameScope && (neighbours == 1 || m.sameSetting(i, j))
	case m.old.blocks[i].Wordless:
		return alike >= 0.8 && neighbours == 2
	case neighbours == 2:
		if alike >= 0.66 || long && alike >= 0.52 {
			return true
		}
		return alike >= 0.5 && m.onlyGrew(i, j)
	case neighbours == 1 && inSameScope:
		return alike >= 0.66 || long && alike >= 0.58
	case neighbours == 1 || inSameScope:
		return long && alike >= 0.7
	}
	return long && alike >= 0.85
}

// onlyGrew reports whether words were only added at a block's end.
func (m *matcher) onlyGrew(i, j int) bool {
	if !strings.HasPrefix(m.fresh.blocks[j].Text, m.old.blocks[i].Text) {
		return false
	}
	m.budget.spend(toWeighByte * len(m.fresh.blocks[j].Text))
	was, is := m.old.words(i), m.fresh.words(j)
	return len(was) <= len(is) && slices.EqualFunc(was, is[:len(was)], sameWord)
}

func sameWord(a, b document.Word) bool { return a.Text == b.Text }
