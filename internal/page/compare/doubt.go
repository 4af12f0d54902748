package compare

import "slices"

// This file keeps a place from outweighing words. A block that stands where another stood may have moved there, or
// moved up when the other was deleted, and a note must never land on a block that was there before.

// lookalike is the likeness from which a block may well be another one reworded.
const lookalike = 0.5

// findDoubted marks the old blocks whose proposed pair has a side that looks more like some other block.
func (p *proposals) findDoubted() (doubted []bool, complete bool) {
	if !slices.ContainsFunc(p.forOld, func(j int) bool { return j != unpaired }) {
		return nil, false
	}
	open, complete := p.listOpenBlocks()
	if !complete {
		return nil, false
	}
	proposed := make([]float64, len(p.forOld))
	for i, j := range p.forOld {
		if j != unpaired {
			proposed[i] = p.scale.likeness(i, j)
		}
	}
	doubted = make([]bool, len(p.forOld))
	var candidates []int
	for i := range p.old.blocks {
		if p.old.isPaired(i) {
			continue
		}
		keptItsSection := p.forOld[i] != unpaired && p.formerHeading(p.forOld[i]) == i
		candidates = p.appendCandidates(candidates[:0], i, open.withWord)
		for _, j := range candidates {
			p.budget.spend(toScorePair)
			if p.budget.isSpent() {
				return nil, false
			}
			best, claimant := proposed[i], p.forNew[j]
			if claimant != unpaired {
				best = max(best, proposed[claimant])
			} else if p.forOld[i] == unpaired {
				continue
			}
			// A block that has a place of its own needs a clear lead to cast doubt. One that has none needs any.
			if p.forOld[i] != unpaired {
				best += margin
			}
			if !p.mayBeOne(i, j, best) {
				continue
			}
			// A heading that stays over its section is not doubted because a new one has taken its number.
			if keptItsSection && claimant == unpaired && p.scale.stemLikeness(i, j) < lookalike {
				continue
			}
			doubted[i] = true
			if claimant != unpaired {
				doubted[claimant] = true
			}
		}
	}
	return doubted, true
}

// mayBeOne reports whether two blocks that were not proposed for each other may be the same block all the same.
// They must be more alike than the proposed pairs are.
func (p *proposals) mayBeOne(i, j int, proposed float64) bool {
	was, is := &p.old.blocks[i], &p.fresh.blocks[j]
	alike := p.scale.likeness(i, j)
	if was.Wordless != is.Wordless || alike < lookalike || alike <= proposed {
		return false
	}
	if p.changedHands(i, j) || p.shareOnlyALabel(i, j) {
		return false
	}
	if was.Wordless {
		return p.readSame(i, j)
	}
	if len(was.Text) >= distinctive || p.sharedNeighbours(i, j) == 2 && !p.old.isCell(i) {
		return true
	}
	// Labels such as "HIGH" recur, so one elsewhere counts only if it has left its place on its own, as an item does.
	return p.forOld[i] == unpaired && p.old.holdsOneBlock(p.old.scopeOf(i).part)
}
