package compare

import (
	"maps"
	"slices"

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

type bid struct {
	other           int
	score, runnerUp float64
	// alike is the likeness of the best pair's words alone.
	alike float64
}

func (b *bid) offer(other int, score, alike float64) {
	if score > b.score {
		b.other, b.score, b.runnerUp, b.alike = other, score, b.score, alike
	} else {
		b.runnerUp = max(b.runnerUp, score)
	}
}

func (b *bid) isClear() bool { return b.score-b.runnerUp >= margin }

// pairByScore pairs twins and reworded blocks, and reports whether it paired any.
func (a *Alignment) pairByScore() (paired bool) {
	withWord := map[string][]int{}
	for j, b := range a.fresh.blocks {
		if b.partner == unpaired {
			for word := range a.fresh.weightsOf(j) {
				withWord[word] = append(withWord[word], j)
			}
		}
	}
	oldBids, freshBids := make([]bid, len(a.old.blocks)), make([]bid, len(a.fresh.blocks))
	allowed := map[[2]int]bool{}
	for i, b := range a.old.blocks {
		if b.partner != unpaired {
			continue
		}
		for _, j := range a.candidates(i, withWord) {
			// A pair that is not good enough to make can still be good enough to cast doubt.
			if score, enough := a.score(i, j); score > 0 {
				alike, _ := a.likeness(i, j)
				oldBids[i].offer(j, score, alike)
				freshBids[j].offer(i, score, alike)
				allowed[[2]int{i, j}] = enough
			}
		}
	}
	// When a block is copied and both are reworded, where they stand says nothing about which is which.
	copied := map[int]bool{}
	for j, theirs := range freshBids {
		if mine := oldBids[theirs.other]; theirs.score > 0 && mine.other != j && theirs.alike >= 0.5 && theirs.alike > mine.alike-copyMargin {
			copied[theirs.other] = copied[theirs.other] || a.old.blocks[theirs.other].text != a.fresh.blocks[mine.other].text
		}
	}
	for i, mine := range oldBids {
		if !allowed[[2]int{i, mine.other}] {
			continue
		}
		theirs := freshBids[mine.other]
		if theirs.other == i && mine.isClear() && theirs.isClear() && !copied[i] {
			a.pair(i, mine.other)
			paired = true
		} else {
			a.contested[i] = theirs.score-mine.score < margin
		}
	}
	return paired || a.pairTwinsInOrder()
}

// candidates are the unpaired blocks where this one's neighbours went, and those with its rarer words.
func (a *Alignment) candidates(i int, withWord map[string][]int) []int {
	found := map[int]bool{}
	b := a.old.blocks[i]
	for _, neighbour := range []int{b.previous, b.next} {
		expected := a.old.across(neighbour, a.fresh) + i - neighbour
		for j := max(expected-reach, 0); j < min(expected+reach, len(a.fresh.blocks)); j++ {
			if a.fresh.blocks[j].partner == unpaired {
				found[j] = true
			}
		}
	}
	for word := range a.old.weightsOf(i) {
		if holders := withWord[word]; len(holders) <= reach/3 {
			for _, j := range holders {
				found[j] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// likeness compares two blocks' words. grew says that words were only added at the end.
func (a *Alignment) likeness(i, j int) (alike float64, grew bool) {
	was, is := a.old.blocks[i], a.fresh.blocks[j]
	if was.text == is.text {
		return 1, false
	}
	sameWord := func(x, y document.Word) bool { return x.Text == y.Text }
	grew = slices.EqualFunc(was.Words, is.Words[:min(len(was.Words), len(is.Words))], sameWord)
	return sharedWords(a.old.weightsOf(i), a.fresh.weightsOf(j)), grew
}

// score rates a pair, and says whether it would be good enough with no rival.
func (a *Alignment) score(i, j int) (score float64, enough bool) {
	was, is := &a.old.blocks[i], &a.fresh.blocks[j]
	alike, grew := a.likeness(i, j)
	sameTag := a.old.tagOf(i) == a.fresh.tagOf(j)
	if was.Wordless != is.Wordless || was.Wordless && !sameTag || alike < 0.3 && !sameTag {
		return 0, false
	}
	neighbours := 0
	for _, agrees := range []bool{a.old.across(was.previous, a.fresh) == is.previous, a.old.across(was.next, a.fresh) == is.next} {
		if agrees {
			neighbours++
		}
	}
	oldScope, freshScope := a.old.scopeOf(i), a.fresh.scopeOf(j)
	sameScope := a.sameScope(i, oldScope, j, freshScope)
	inKnownRow := a.from.Elements[oldScope.element].Tag == "tr" || a.to.Elements[freshScope.element].Tag == "tr"
	if inKnownRow && !sameScope || a.lostItsSection(i, j) || a.isCopy(i, j) {
		return 0, false
	}
	sameRole := sameTag && a.sameRole(i, oldScope, j, freshScope, sameScope)
	if sameRole {
		alike = max(alike, 0.8)
	} else if alike < 0.3 {
		return 0, false
	}
	if score = alike + forNeighbour*float64(neighbours); sameScope {
		score += forScope
	}

	long := len(was.text) >= distinctive
	switch {
	case sameRole:
		return score, true
	case (!long || alike < 0.66) && !a.standsAlone(oldScope, freshScope):
		// A label or a value says nothing until its card or row is recognised by something else.
		return score, false
	case was.Wordless && was.text != is.text:
		return score, alike >= 0.8 && neighbours == 2
	case was.text == is.text:
		return score, neighbours == 2 || sameScope && (neighbours == 1 || a.sameSetting(i, j))
	case neighbours == 2 || neighbours == 1 && sameScope:
		return score, alike >= 0.66 || long && alike >= 0.58 || neighbours == 2 && (grew && alike >= 0.5 || long && alike >= 0.52)
	}
	return score, long && (alike >= 0.7 && (sameScope || neighbours == 1) || alike >= 0.85)
}

// sameScope reports whether two blocks stand in the same card, row or list.
func (a *Alignment) sameScope(i int, was scope, j int, is scope) bool {
	leadsInto := func(s *side, at int, own, other scope) bool {
		return slices.ContainsFunc([]int{s.blocks[at].previous, s.blocks[at].next}, func(n int) bool {
			return own.first <= n && n < own.end && other.first <= s.blocks[n].partner && s.blocks[n].partner < other.end
		})
	}
	if was.paired == 0 && is.paired == 0 {
		return true
	}
	return 2*was.paired <= 3*is.paired && 2*is.paired <= 3*was.paired && leadsInto(a.old, i, was, is) && leadsInto(a.fresh, j, is, was)
}

// sameRole recognises what is known by its place, whatever it says: the title,
// a term's value, and a cell of a row that was recognised by its name.
func (a *Alignment) sameRole(i int, was scope, j int, is scope, sameScope bool) bool {
	switch a.old.tagOf(i) {
	case "h1":
		return a.old.isOnly(i) && a.fresh.isOnly(j)
	case "dd":
		return i > 0 && j > 0 && a.old.tagOf(i-1) == "dt" && a.old.blocks[i-1].partner == j-1
	case "td", "th":
		inRows := a.from.Elements[was.element].Tag == "tr" && a.to.Elements[is.element].Tag == "tr"
		mostlyKnown := 2*was.paired > was.end-was.first
		return inRows && sameScope && was.end-was.first == is.end-is.first && i-was.first == j-is.first &&
			(mostlyKnown || a.old.blocks[was.first].partner == is.first)
	}
	return false
}

func (s *side) isOnly(i int) bool {
	return !slices.ContainsFunc(s.blocks, func(b block) bool { return b.Element != s.blocks[i].Element && s.Elements[b.Element].Tag == s.tagOf(i) })
}

// standsAlone reports whether neither block is part of something unrecognised, unless those read the same.
func (a *Alignment) standsAlone(was, is scope) bool {
	alone := func(s *side, home int) bool {
		first, end := s.within(home)
		return end-first == 1
	}
	return was.paired == 0 || alone(a.old, was.home) && alone(a.fresh, is.home) || a.from.TextOf(was.home) == a.to.TextOf(is.home)
}

// pairTwinsInOrder pairs twins that share a gap and a scope, where there are as many of them as before.
func (a *Alignment) pairTwinsInOrder() (paired bool) {
	type place struct {
		key            string
		previous, next int
	}
	before, after := map[place][]int{}, map[place][]int{}
	for i, b := range a.old.blocks {
		if b.partner == unpaired {
			at := place{b.key, a.old.across(b.previous, a.fresh), a.old.across(b.next, a.fresh)}
			before[at] = append(before[at], i)
		}
	}
	for j, b := range a.fresh.blocks {
		if at := (place{b.key, b.previous, b.next}); b.partner == unpaired {
			after[at] = append(after[at], j)
		}
	}
	for at, twins := range before {
		for n := 0; len(twins) > 1 && len(twins) == len(after[at]) && n < len(twins); n++ {
			i, j := twins[n], after[at][n]
			if was, is := a.old.scopeOf(i), a.fresh.scopeOf(j); a.sameScope(i, was, j, is) && a.standsAlone(was, is) {
				a.pair(i, j)
				paired = true
			}
		}
	}
	return paired
}
