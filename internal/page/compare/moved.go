package compare

// This file pairs the blocks that left their place. They are accounted for before places are read, since one that is
// taken for lost spoils the count of what was rewritten around it.

// stemsOfSentence is the number of stems from which a text is known by its words. With fewer it is a label or a value.
const stemsOfSentence = 3

// alikeIfMoved is the share of its stems that a sentence must keep to be known in another place.
const alikeIfMoved = 0.6

// pairMovedItems pairs the items whose words each side has just once, where one went from a list to another. Both lists
// must be on both sides, or the same few words may just have been written in a new one.
func (m *matcher) pairMovedItems() {
	for i := range m.old.blocks {
		j, unique := m.onlyMatch(i)
		if !unique || m.old.isPaired(i) || m.fresh.isPaired(j) || !m.old.isInKeptList(i) || !m.fresh.isInKeptList(j) {
			continue
		}
		// An item with no other beside it on either side may be a stock phrase, such as "None yet".
		isAlone := m.old.isOnlyItem(i) && m.fresh.isOnlyItem(j)
		if !isAlone && m.old.nameOf(i) == "" && !m.isCopy(i, j) {
			m.pair(i, j)
		}
	}
	m.survey()
}

// isInKeptList reports whether a block is an item in a list that has a paired block, or follows a paired heading.
func (s *side) isInKeptList(i int) bool {
	if s.tagOf(i) != "li" {
		return false
	}
	list, heading := s.Elements[s.blocks[i].Element].Parent, s.blocks[i].heading
	first, _ := s.within(list)
	return s.pairedWithin(list) > 0 || heading != unpaired && heading == first-1 && s.isPaired(heading)
}

func (s *side) isOnlyItem(i int) bool { return s.holdsOneBlock(s.Elements[s.blocks[i].Element].Parent) }

// pairMoved pairs the sentences that have one clear counterpart among the blocks that are left, wherever that stands.
func (m *matcher) pairMoved() {
	// With more than this left, the page was written anew, and the search would add half again to the work.
	const mostOpen = 1000
	if m.unfinished || !m.hasOpenBlocks() || len(m.old.blocks)-m.old.pairedWithin(0) > mostOpen {
		return
	}
	open, complete := m.listOpenBlocks()
	if !complete {
		return
	}
	oldBids, freshBids := make([]bid, len(m.old.blocks)), make([]bid, len(m.fresh.blocks))
	var candidates []int
	for i := range m.old.blocks {
		if m.old.isPaired(i) {
			continue
		}
		candidates = m.appendCandidates(candidates[:0], i, open.withWord)
		for _, j := range candidates {
			m.budget.spend(toScorePair)
			if m.budget.isSpent() {
				return
			}
			rated := rating{score: m.scale.stemLikeness(i, j)}
			oldBids[i].offer(j, rated)
			freshBids[j].offer(i, rated)
		}
	}
	for i, mine := range oldBids {
		j, theirs := mine.other, freshBids[mine.other]
		isClear := mine.score >= alikeIfMoved && theirs.other == i && max(mine.runnerUp, theirs.runnerUp) < lookalike
		if isClear && !m.contested[i] && m.mayHaveMoved(i, j, open.scopes[j]) {
			m.pair(i, j)
		}
	}
}

// mayHaveMoved rules out labels and values, which recur, and blocks that are known to be elsewhere.
func (m *matcher) mayHaveMoved(i, j int, is *scope) bool {
	was := m.old.scopeOf(i)
	isSentence := len(m.scale.oldStems(i).words) >= stemsOfSentence && !m.old.isCell(i) && !m.fresh.isCell(j)
	isAlone := m.old.isOnlyTextIn(was.part) && m.fresh.isOnlyTextIn(is.part)
	return isSentence && isAlone && m.sharedNeighbours(i, j) < 2 && !m.changedHands(i, j) && !m.isCopy(i, j)
}

// isOnlyTextIn reports whether an element has one block, or one and the checkbox of a task.
func (s *side) isOnlyTextIn(element int) bool {
	first, end := s.within(element)
	return end-first == 1 || end-first == 2 && s.blocks[first+1].Wordless
}
