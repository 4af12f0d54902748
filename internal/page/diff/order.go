package diff

import (
	"slices"
	"sort"
)

// Unpaired stands in a list of partners for an item that has none.
const Unpaired = -1

// KeptInOrder returns the indexes of the longest run of partners that rise, passing over those that are unpaired.
func KeptInOrder(partners []int) []int {
	// tails[n] ends the best run of length n+1 so far, and before links each index to the one before it in its run.
	var tails []int
	before := make([]int, len(partners))
	for at, partner := range partners {
		if partner == Unpaired {
			continue
		}
		length := len(tails)
		if length > 0 && partners[tails[length-1]] > partner {
			length = sort.Search(length, func(n int) bool { return partners[tails[n]] > partner })
		}
		before[at] = -1
		if length > 0 {
			before[at] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, at)
		}
		tails[length] = at
	}
	if len(tails) == 0 {
		return nil
	}
	kept := make([]int, 0, len(tails))
	for at := tails[len(tails)-1]; at >= 0; at = before[at] {
		kept = append(kept, at)
	}
	slices.Reverse(kept)
	return kept
}
