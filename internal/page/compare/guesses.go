package compare

import "slices"

// withGuesses returns a copy with more pairs: within each gap, twins in order, and a lone block with the one that took
// its place. A note may not be moved on a guess, but a list of changes reads better with one.
func (p *pairing) withGuesses() *pairing {
	old, fresh := *p.old, *p.fresh
	old.partners, fresh.partners = slices.Clone(old.partners), slices.Clone(fresh.partners)
	guessed := &pairing{old: &old, fresh: &fresh, unfinished: p.unfinished, doubtful: p.doubtful}

	type twin struct {
		key      int32
		previous int
	}
	waiting := map[twin][]int{}
	for j, b := range fresh.blocks {
		if !fresh.isPaired(j) {
			waiting[twin{b.key, b.previous}] = append(waiting[twin{b.key, b.previous}], j)
		}
	}
	for i, b := range old.blocks {
		if old.isPaired(i) {
			continue
		}
		if j := guessed.successorOf(i); j != unpaired {
			guessed.pair(i, j)
			continue
		}
		wanted := twin{b.key, old.across(b.previous, &fresh)}
		expected := wanted.previous + 1 + i - b.previous
		if twins := waiting[wanted]; len(twins) > 0 && twins[0] < expected+reach {
			guessed.pair(i, twins[0])
			waiting[wanted] = twins[1:]
		}
	}
	return guessed
}

// successorOf returns the one block that stands where a lost one alone did, or unpaired.
func (p *pairing) successorOf(i int) int {
	b := &p.old.blocks[i]
	j := p.old.across(b.previous, p.fresh) + 1
	lone := b.next-b.previous == 2 && p.old.across(b.next, p.fresh) == j+1
	if !lone || p.fresh.isPaired(j) || p.old.tagOf(i) != p.fresh.tagOf(j) {
		return unpaired
	}
	return j
}
