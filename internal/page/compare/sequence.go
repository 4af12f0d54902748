package compare

import "slices"

// This file aligns two runs in order. It knows nothing of pages, only what each step would be worth.

// step takes the old item n to the fresh item at, or to that and the next if it was split.
type step struct {
	n, at, pieces int
	worth         float64
}

// surePairs returns, for each of the old items, the fresh one that it starts at in the best alignment. It gives
// unpaired where an alignment that does without that pair comes within the lead. The steps are ordered by old item.
func surePairs(steps []step, olds, news int, lead float64) []int {
	// before[n][at] is the worth of the best alignment up to those items, and after[n][at] that from them on.
	before := bestPrefixes(steps, olds, news)
	mirrored := make([]step, 0, len(steps))
	for _, s := range slices.Backward(steps) {
		mirrored = append(mirrored, step{olds - 1 - s.n, news - s.at - s.pieces, s.pieces, s.worth})
	}
	fromEnd := bestPrefixes(mirrored, olds, news)
	after := func(n, at int) float64 { return fromEnd[olds-n][news-at] }

	partners := slices.Repeat([]int{unpaired}, olds)
	for n := range olds {
		// startingAt has the best alignment for each place where the item might start, and last for its deletion.
		startingAt := make([]float64, news+1)
		for at := range news + 1 {
			startingAt[news] = max(startingAt[news], before[n][at]+after(n+1, at))
		}
		for ; len(steps) > 0 && steps[0].n == n; steps = steps[1:] {
			s := steps[0]
			startingAt[s.at] = max(startingAt[s.at], before[n][s.at]+s.worth+after(n+1, s.at+s.pieces))
		}
		var best bid
		for at, worth := range startingAt {
			best.offer(at, rating{score: worth})
		}
		if best.other < news && best.score-best.runnerUp >= lead {
			partners[n] = best.other
		}
	}
	return partners
}

func bestPrefixes(steps []step, olds, news int) [][]float64 {
	best := [][]float64{make([]float64, news+1)}
	for n := range olds {
		row := slices.Clone(best[n])
		for ; len(steps) > 0 && steps[0].n == n; steps = steps[1:] {
			s := steps[0]
			row[s.at+s.pieces] = max(row[s.at+s.pieces], best[n][s.at]+s.worth)
		}
		for at := range news {
			row[at+1] = max(row[at+1], row[at])
		}
		best = append(best, row)
	}
	return best
}
