package compare

import (
	"strings"
	"unicode"
)

// leastAlike is the likeness below which two blocks' words say nothing about whether they are the same block.
const leastAlike = 0.3

// scale measures how alike the words of two blocks are. It is quickest when one old block meets many fresh ones.
type scale struct {
	old, fresh *side
	budget     *budget
	// oldBags and freshBags are indexed by block, and filled as they are needed.
	oldBags, freshBags []*bag
	// vocabulary numbers the words. The slices after it are indexed by those numbers.
	vocabulary map[string]int32
	spellings  []string
	// tally is all zeros between uses, and loadedWeights has the weights of the loaded bag.
	tally, loadedWeights []int32
	loaded               *bag
	// stems maps the number of a word to that of its stem, and is filled as it is needed.
	stems map[int32]int32
	// oldStemBags and freshStemBags keep the stems of single blocks.
	oldStemBags, freshStemBags map[int]*bag
}

// bag holds a block's words, each once, in the order in which they first appear.
// Each weighs as much as its letters, so that long words count for more.
type bag struct {
	words []weightedWord
	total int
}

type weightedWord struct{ word, weight int32 }

func newScale(old, fresh *side, budget *budget) *scale {
	return &scale{
		old: old, fresh: fresh, budget: budget, vocabulary: map[string]int32{}, loaded: &bag{},
		stems: map[int32]int32{}, oldStemBags: map[int]*bag{}, freshStemBags: map[int]*bag{},
		oldBags: make([]*bag, len(old.blocks)), freshBags: make([]*bag, len(fresh.blocks)),
	}
}

func (s *scale) oldBag(i int) *bag {
	if s.oldBags[i] == nil {
		s.oldBags[i] = s.weigh(s.old, i)
	}
	return s.oldBags[i]
}

func (s *scale) freshBag(j int) *bag {
	if s.freshBags[j] == nil {
		s.freshBags[j] = s.weigh(s.fresh, j)
	}
	return s.freshBags[j]
}

func (s *scale) weigh(of *side, block int) *bag {
	const typicalWord, mostAtFirst = 4, 256
	text := of.blocks[block].BlockText
	s.budget.spend(toWeighByte * len(text.Text))
	b := &bag{words: make([]weightedWord, 0, min(len(text.Text)/typicalWord+1, mostAtFirst))}
	for word := range of.WordsOf(text) {
		if !strings.ContainsFunc(word.Text, isLetterOrDigit) {
			continue
		}
		s.add(b, weightedWord{s.numberOf(strings.ToLower(word.Text)), int32(min(len(word.Text), 6) + 2)})
	}
	return s.seal(b)
}

// add counts a word towards the bag that is being filled.
func (s *scale) add(b *bag, each weightedWord) {
	if s.tally[each.word] == 0 {
		b.words = append(b.words, each)
	}
	s.tally[each.word] += each.weight
}

// seal moves the tally into the bag that has been filled.
func (s *scale) seal(b *bag) *bag {
	for n := range b.words {
		each := &b.words[n]
		each.weight, s.tally[each.word] = s.tally[each.word], 0
		b.total += int(each.weight)
	}
	return b
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (s *scale) numberOf(word string) int32 {
	number, known := s.vocabulary[word]
	if !known {
		number = int32(len(s.vocabulary))
		s.vocabulary[word] = number
		s.tally, s.loadedWeights = append(s.tally, 0), append(s.loadedWeights, 0)
		s.spellings = append(s.spellings, word)
	}
	return number
}

// likeness is the share of two blocks' words that they have in common. It may give 0 for a share below leastAlike.
func (s *scale) likeness(i, j int) float64 {
	if s.old.blocks[i].text == s.fresh.blocks[j].text {
		return 1
	}
	was, is := s.oldBag(i), s.freshBag(j)
	if 2*float64(min(was.total, is.total)) < leastAlike*float64(was.total+is.total) {
		return 0
	}
	return s.share(was, is)
}

// share is the part of two bags' weight that they have in common.
func (s *scale) share(was, is *bag) float64 {
	s.load(was)
	s.budget.spend(toCompareWord * len(is.words))
	shared := 0
	for _, each := range is.words {
		shared += int(min(each.weight, s.loadedWeights[each.word]))
	}
	return 2 * float64(shared) / float64(max(was.total+is.total, 1))
}

func (s *scale) load(b *bag) {
	if s.loaded == b {
		return
	}
	for _, each := range s.loaded.words {
		s.loadedWeights[each.word] = 0
	}
	for _, each := range b.words {
		s.loadedWeights[each.word] = each.weight
	}
	s.loaded = b
}
