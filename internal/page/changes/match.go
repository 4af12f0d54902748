package changes

import (
	"slices"
	"strconv"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/diff"
)

// This file pairs every element that it can. It starts from the blocks of text, which the alignment has paired, goes up
// to the elements that hold those, and then down to what is left in each. Unlike the alignment it may guess, since no
// note moves on its word.

// matching is two versions of a page, with their elements paired.
type matching struct {
	old, fresh *tree
	// untouched marks the fresh elements whose content is written just as their partner's is.
	untouched []bool
	// rearranged marks the fresh rows whose cells are paired by columns that have come, gone or moved.
	rearranged map[int]bool
}

func match(old, fresh *tree, blocks [][2]int) *matching {
	m := &matching{old: old, fresh: fresh, untouched: make([]bool, len(fresh.Elements)), rearranged: map[int]bool{}}
	m.pair(0, 0)
	for _, pair := range blocks {
		was, is := old.boxOf(pair[0]), fresh.boxOf(pair[1])
		if !old.isPaired(was) && !fresh.isPaired(is) {
			m.pair(was, is)
		}
	}
	m.count()
	m.pairHolders(m.isSameTag, m.hasSameAttributes)
	m.pairHolders(m.isSameTag)
	m.pairHolders()
	m.count()
	for element := 0; element < len(fresh.Elements); element++ {
		if fresh.isPaired(element) && m.pairChildren(fresh.partners[element], element) {
			element = fresh.Elements[element].Last
		}
	}
	m.count()
	return m
}

func (m *matching) count() {
	m.old.count()
	m.fresh.count()
}

// pair takes each of two elements from any partner that it had.
func (m *matching) pair(was, is int) {
	if other := m.old.partners[was]; other != unpaired {
		m.fresh.partners[other] = unpaired
	}
	if other := m.fresh.partners[is]; other != unpaired {
		m.old.partners[other] = unpaired
	}
	m.old.partners[was], m.fresh.partners[is] = is, was
}

func (m *matching) isSameTag(was, is int) bool { return m.old.tagOf(was) == m.fresh.tagOf(is) }

func (m *matching) hasSameAttributes(was, is int) bool {
	return m.old.AttributesOf(was) == m.fresh.AttributesOf(is) || m.old.signature(was) == m.fresh.signature(is)
}

// pairHolders pairs each element with the one that passes some tests and holds most of what it held.
func (m *matching) pairHolders(tests ...func(was, is int) bool) {
	// leads has, for each old element, a fresh one that it is, or that it is most likely to be around.
	leads := slices.Clone(m.old.partners)
	for was := len(m.old.Elements) - 1; was > 0; was-- {
		if m.old.isPaired(was) || m.old.roles[was] != box || m.old.pairedInside[was] == 0 {
			continue
		}
		votes := map[int]int32{}
		best, heaviest := unpaired, int32(0)
		for _, child := range m.old.children(was) {
			weight := m.old.pairedInside[child]
			if weight == 0 {
				continue
			}
			if weight > heaviest {
				leads[was], heaviest = leads[child], weight
			}
			if holder := m.holderAround(leads[child], was, tests); holder != unpaired {
				votes[holder] += weight
				if votes[holder] > votes[best] {
					best = holder
				}
			}
		}
		if best != unpaired && 2*votes[best] > max(m.old.pairedInside[was], m.fresh.pairedInside[best]) {
			m.pair(was, best)
			leads[was] = best
		}
	}
}

// holderAround returns the nearest unpaired element around a fresh one that could be an old one's partner.
func (m *matching) holderAround(inner, was int, tests []func(was, is int) bool) int {
	const mostWrappers = 4
	at := m.fresh.parents[inner]
	for range mostWrappers {
		if m.fresh.isPaired(at) {
			break
		}
		if !slices.ContainsFunc(tests, func(passes func(was, is int) bool) bool { return !passes(was, at) }) {
			return at
		}
		at = m.fresh.parents[at]
	}
	return unpaired
}

// pairChildren pairs what is left in two partners. It reports whether that settles all that is inside them.
func (m *matching) pairChildren(was, is int) bool {
	if m.rearranged[is] {
		return false
	}
	before, _ := m.old.Inner(was)
	after, _ := m.fresh.Inner(is)
	inside := m.fresh.Elements[is].Last - is
	if before == after && m.isSameTag(was, is) && inside == m.old.Elements[was].Last-was {
		for n := 1; n <= inside; n++ {
			if m.fresh.takesPart(is + n) {
				m.pair(was+n, is+n)
			}
		}
		m.untouched[is] = true
		return true
	}
	if m.fresh.tagOf(is) == "table" && m.isSameTag(was, is) {
		m.pairTable(was, is)
	}
	old, fresh := m.old.children(was), m.fresh.children(is)
	m.pairSiblings(old, fresh)
	// What is left may have been put into a new wrapper, or taken out of one.
	unwrappedOld, unwrappedFresh := m.old.unwrapped(old), m.fresh.unwrapped(fresh)
	if !slices.Equal(old, unwrappedOld) || !slices.Equal(fresh, unwrappedFresh) {
		m.pairSiblings(unwrappedOld, unwrappedFresh)
	}
	return false
}

// unwrapped puts in place of each unpaired phrase the phrases in it, and of each unpaired holder the boxes in it.
func (t *tree) unwrapped(elements []int) []int {
	var all []int
	for _, element := range elements {
		switch {
		case t.isPaired(element):
			all = append(all, element)
		case t.roles[element] == phrase:
			all = append(append(all, element), t.unwrapped(t.children(element))...)
		case t.pairedInside[element] > 0:
			boxes := slices.DeleteFunc(t.children(element), func(child int) bool { return t.roles[child] != box })
			all = append(all, t.unwrapped(boxes)...)
		default:
			all = append(all, element)
		}
	}
	return all
}

// pairSiblings pairs the elements that are left between those which have stayed in order.
func (m *matching) pairSiblings(old, fresh []int) {
	if !slices.ContainsFunc(old, func(was int) bool { return !m.old.isPaired(was) }) {
		return
	}
	places := make([]int, len(fresh))
	for n, is := range fresh {
		at, isSibling := slices.BinarySearch(old, m.fresh.partners[is])
		places[n] = unpaired
		if isSibling {
			places[n] = at
		}
	}
	from, at := 0, 0
	for _, n := range diff.KeptInOrder(places) {
		m.pairGap(old[from:places[n]], fresh[at:n], 0)
		from, at = places[n]+1, n+1
	}
	m.pairGap(old[from:], fresh[at:], 0)
	m.pairReordered(old, fresh)
}

// keys say, from the surest to the weakest, what makes two elements of a gap the same. "" matches nothing.
var keys = []func(t *tree, element int) string{
	func(t *tree, element int) string { return strconv.FormatUint(t.fingerprint(element), 36) },
	func(t *tree, element int) string { return t.Elements[element].ID },
	func(t *tree, element int) string { return t.TextOf(element) },
	(*tree).bodyOf,
	func(t *tree, element int) string { return t.ifNotProse(element, t.signature) },
	func(t *tree, element int) string { return t.ifNotProse(element, t.tagOf) },
}

// bodyOf returns the text of the longest box in an element, by which a card is known when its heading has changed.
func (t *tree) bodyOf(element int) string {
	// A shorter text may be a value that many share.
	const shortest = 12
	body := ""
	for _, child := range t.children(element) {
		if text := t.TextOf(child); t.roles[child] == box && len(text) >= shortest && len(text) > len(body) {
			body = text
		}
	}
	return body
}

// ifNotProse gives no key to a box with words, since among several of those the markup does not say which is which.
func (t *tree) ifNotProse(element int, keyOf func(int) string) string {
	if t.roles[element] == box && t.TextOf(element) != "" && t.pairedInside[element] == 0 {
		return ""
	}
	return keyOf(element)
}

// pairGap pairs two runs of siblings by one of the keys, and what that leaves by the next.
func (m *matching) pairGap(old, fresh []int, key int) {
	old, fresh = m.old.withoutPaired(old), m.fresh.withoutPaired(fresh)
	if len(old) == 0 || len(fresh) == 0 {
		return
	}
	const lastSureKey = 3
	isLone := len(old) == 1 && len(fresh) == 1
	areBars := key == 0 && compare.AreBars(m.old.Document, old, m.fresh.Document, fresh)
	if (isLone || areBars || key > lastSureKey) && slices.EqualFunc(old, fresh, m.couldReplace) {
		for n := range old {
			m.pair(old[n], fresh[n])
		}
		return
	}
	if key == len(keys) {
		return
	}
	from, at := 0, 0
	end := stretch{len(old), len(old), len(fresh), len(fresh)}
	differing := differingStretches(m.old.keysOf(old, key, "old"), m.fresh.keysOf(fresh, key, "fresh"))
	for _, s := range append(differing, end) {
		for n := range s.from - from {
			m.pair(old[from+n], fresh[at+n])
		}
		m.pairGap(old[s.from:s.to], fresh[s.at:s.end], key+1)
		from, at = s.to, s.end
	}
}

func (t *tree) withoutPaired(elements []int) []int {
	return slices.DeleteFunc(slices.Clone(elements), t.isPaired)
}

// keysOf gives the elements that have no key one that only their own side has.
func (t *tree) keysOf(elements []int, key int, side string) []string {
	all := make([]string, len(elements))
	for n, element := range elements {
		all[n] = side
		if found := keys[key](t, element); found != "" {
			all[n] = strconv.Itoa(int(t.roles[element])) + t.familyOf(element) + " " + found
		}
	}
	return all
}

// couldReplace reports whether two elements are of a kind, so that one may be called the other changed.
func (m *matching) couldReplace(was, is int) bool {
	return m.old.roles[was] == m.fresh.roles[is] && m.old.familyOf(was) == m.fresh.familyOf(is)
}

func (t *tree) familyOf(element int) string {
	switch tag := t.tagOf(element); tag {
	case "rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "use":
		return "shape"
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return "heading"
	case "b", "strong", "i", "em", "u", "s", "del", "ins", "mark", "code":
		return "emphasis"
	case "ul", "ol":
		return "list"
	case "td", "th":
		return "cell"
	default:
		return tag
	}
}

// pairReordered pairs the boxes that are left and are wholly the same, though they stand elsewhere now.
func (m *matching) pairReordered(old, fresh []int) {
	old, fresh = m.old.withoutPaired(old), m.fresh.withoutPaired(fresh)
	if len(old) == 0 || len(fresh) == 0 {
		return
	}
	waiting := map[uint64][]int{}
	for _, was := range old {
		if m.old.roles[was] == box {
			waiting[m.old.fingerprint(was)] = append(waiting[m.old.fingerprint(was)], was)
		}
	}
	for _, is := range fresh {
		fingerprint := m.fresh.fingerprint(is)
		if twins := waiting[fingerprint]; len(twins) > 0 && m.couldReplace(twins[0], is) {
			m.pair(twins[0], is)
			waiting[fingerprint] = twins[1:]
		}
	}
}
