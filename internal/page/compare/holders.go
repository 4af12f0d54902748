package compare

import "slices"

// unpairStrayHolders undoes the pairs of cards that have only a label in common.
func (m *matcher) unpairStrayHolders() {
	for i, j := range m.old.partners {
		if j != unpaired && m.shareOnlyALabel(i, j) {
			m.unpair(i, j)
		}
	}
}

// shareOnlyALabel reports whether a fresh card holds another card's blocks. A card with a label of its own, such as a
// slide's number, is a block too, but it is known by what is inside it. A list's item is known by its own words.
func (m *matcher) shareOnlyALabel(i, j int) bool {
	was, is := m.old.blocks[i].Element, m.fresh.blocks[j].Element
	_, oldEnd := m.old.within(was)
	_, freshEnd := m.fresh.within(is)
	areCards := oldEnd > i+1 && freshEnd > j+1 && m.old.tagOf(i) != "li"
	if !areCards || len(m.old.blocks[i].Text) >= distinctive || m.sameIDs[was] == is {
		return false
	}
	inside := m.fresh.partners[j+1 : freshEnd]
	m.budget.spend(toCompareWord * len(inside))
	cameFromIt := func(partner int) bool { return i < partner && partner < oldEnd }
	isPaired := func(partner int) bool { return partner != unpaired }
	return !slices.ContainsFunc(inside, cameFromIt) && slices.ContainsFunc(inside, isPaired)
}
