package compare

import "strings"

// This file reduces words to their stems, because a rewrite often keeps a word in another form.

// noStem stands for a word that says nothing about which block is which.
const noStem = -1

// stemOf returns what "rehearse" and "rehearsals" have in common. It returns nothing for a short word such as "the",
// which any two sentences may share, or for a small number, which passes from one step or phase to the next.
func stemOf(word string) string {
	const shortest, longest = 4, 5
	isShortWord := len(word) < shortest && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == ""
	isSmallNumber := len(word) <= 2 && strings.Trim(word, "0123456789") == ""
	if isShortWord || isSmallNumber {
		return ""
	}
	if strings.ContainsAny(word, "0123456789") {
		return word
	}
	for _, ending := range []string{"s", "ing", "ed", "e"} {
		if rest := strings.TrimSuffix(word, ending); len(rest) >= shortest {
			word = rest
		}
	}
	letters := []rune(word)
	return string(letters[:min(len(letters), longest)])
}

// stemNumber returns the number of a word's stem, or noStem.
func (s *scale) stemNumber(word int32) int32 {
	number, known := s.stems[word]
	if !known {
		number = noStem
		if stem := stemOf(s.spellings[word]); stem != "" {
			number = s.numberOf(stem)
		}
		s.stems[word] = number
	}
	return number
}

func (s *scale) oldStems(blocks ...int) *bag { return s.merge(blocks, s.old, s.oldBag) }

func (s *scale) freshStems(blocks ...int) *bag { return s.merge(blocks, s.fresh, s.freshBag) }

// stemLikeness is the share of two blocks' stems that they have in common.
func (s *scale) stemLikeness(i, j int) float64 {
	if s.oldStemBags[i] == nil {
		s.oldStemBags[i] = s.oldStems(i)
	}
	if s.freshStemBags[j] == nil {
		s.freshStemBags[j] = s.freshStems(j)
	}
	return s.share(s.oldStemBags[i], s.freshStemBags[j])
}

// merge returns one bag with the stems of several blocks. It leaves out the attributes of shapes and fields.
func (s *scale) merge(blocks []int, of *side, bagOf func(int) *bag) *bag {
	var all []weightedWord
	for _, block := range blocks {
		if !of.blocks[block].Wordless {
			all = append(all, bagOf(block).words...)
		}
	}
	s.budget.spend(toIndexWord * len(all))
	merged := &bag{}
	for _, each := range all {
		if stem := s.stemNumber(each.word); stem != noStem {
			s.add(merged, weightedWord{stem, each.weight})
		}
	}
	return s.seal(merged)
}

func (b *bag) wordSet() map[int32]bool {
	set := make(map[int32]bool, len(b.words))
	for _, each := range b.words {
		set[each.word] = true
	}
	return set
}
