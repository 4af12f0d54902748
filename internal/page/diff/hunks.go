// Package diff finds what two sequences have in common, in time that grows about as they do.
package diff

import (
	"hash/maphash"
	"time"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// ExactWords is the most words, old and new together, that get the exact comparison. Its cost grows with their square.
const ExactWords = 800

// Hunk is a stretch of old words and the new words in its place.
type Hunk struct {
	Same       bool
	Old, Fresh []document.Word
}

// Words returns hunks that alternate between kept and changed. A long text is first cut at its landmarks.
func Words(old, fresh []document.Word) []Hunk {
	d := wordDiff{old: old, fresh: fresh}
	if len(old)+len(fresh) <= ExactWords {
		d.compareExactly(old, fresh)
		return d.hunks
	}
	head, tail := sharedEnds(old, fresh)
	d.take(true, head, head)
	old, fresh = old[head:len(old)-tail], fresh[head:len(fresh)-tail]
	partners := landmarks(old, fresh)
	i, j := 0, 0
	for _, at := range KeptInOrder(partners) {
		d.compareStretch(old[i:at], fresh[j:partners[at]])
		d.take(true, 1, 1)
		i, j = at+1, partners[at]+1
	}
	d.compareStretch(old[i:], fresh[j:])
	d.take(true, tail, tail)
	return d.hunks
}

// sharedEnds counts the words that two texts have in common at their starts, and then at their ends.
func sharedEnds(old, fresh []document.Word) (head, tail int) {
	shorter := min(len(old), len(fresh))
	for head < shorter && sameWord(old[head], fresh[head]) {
		head++
	}
	for head+tail < shorter && sameWord(old[len(old)-1-tail], fresh[len(fresh)-1-tail]) {
		tail++
	}
	return head, tail
}

// landmarks pairs each old word that starts a phrase which both texts have just once. The others are unpaired.
func landmarks(old, fresh []document.Word) (partners []int) {
	if len(old)+len(fresh) <= ExactWords {
		return nil
	}
	type sightings struct{ inOld, inFresh, freshAt int32 }
	before := hashPhrases(old)
	seen := make(map[uint64]sightings, len(before))
	for _, phrase := range before {
		seen[phrase] = sightings{inOld: seen[phrase].inOld + 1}
	}
	for j, phrase := range hashPhrases(fresh) {
		if s := seen[phrase]; s.inOld == 1 {
			seen[phrase] = sightings{inOld: 1, inFresh: s.inFresh + 1, freshAt: int32(j)}
		}
	}
	partners = make([]int, len(before))
	for i, phrase := range before {
		partners[i] = Unpaired
		if s := seen[phrase]; s.inFresh == 1 && sameWord(old[i], fresh[s.freshAt]) {
			partners[i] = int(s.freshAt)
		}
	}
	return partners
}

var phraseSeed = maphash.MakeSeed()

// hashPhrases returns a hash for the phrase that starts at each word, as far as there are whole phrases.
func hashPhrases(words []document.Word) []uint64 {
	const phraseLength, multiplier = 6, 1099511628211
	if len(words) < phraseLength {
		return nil
	}
	hashes := make([]uint64, len(words))
	for i, word := range words {
		hashes[i] = maphash.String(phraseSeed, word.Text)
	}
	phrases := hashes[:len(words)-phraseLength+1]
	for i := range phrases {
		for _, next := range hashes[i+1 : i+phraseLength] {
			phrases[i] = phrases[i]*multiplier + next
		}
	}
	return phrases
}

// wordDiff collects hunks from the start of two texts to their end.
type wordDiff struct {
	hunks []Hunk
	// old and fresh are the words that no hunk has yet.
	old, fresh []document.Word
}

// take moves the next words of each text into a hunk.
func (d *wordDiff) take(same bool, old, fresh int) {
	if old+fresh == 0 {
		return
	}
	if len(d.hunks) == 0 || d.hunks[len(d.hunks)-1].Same != same {
		d.hunks = append(d.hunks, Hunk{Same: same, Old: d.old[:0], Fresh: d.fresh[:0]})
	}
	last := &d.hunks[len(d.hunks)-1]
	last.Old, d.old = last.Old[:len(last.Old)+old], d.old[old:]
	last.Fresh, d.fresh = last.Fresh[:len(last.Fresh)+fresh], d.fresh[fresh:]
}

// compareStretch compares the words between two landmarks.
func (d *wordDiff) compareStretch(old, fresh []document.Word) {
	head, tail := sharedEnds(old, fresh)
	d.take(true, head, head)
	old, fresh = old[head:len(old)-tail], fresh[head:len(fresh)-tail]
	switch {
	case len(old) == 0 || len(fresh) == 0:
		d.take(false, len(old), len(fresh))
	case len(old)+len(fresh) <= ExactWords:
		d.compareExactly(old, fresh)
	default:
		d.compareRoughly(old, fresh)
	}
	d.take(true, tail, tail)
}

// compareExactly writes each word as one letter, since the library compares letters.
func (d *wordDiff) compareExactly(old, fresh []document.Word) {
	const firstLetter = 0x10000
	codes := map[string]rune{}
	encode := func(words []document.Word) []rune {
		letters := make([]rune, len(words))
		for i, word := range words {
			if codes[word.Text] == 0 {
				codes[word.Text] = firstLetter + rune(len(codes))
			}
			letters[i] = codes[word.Text]
		}
		return letters
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = time.Hour // The size bounds the work, and a busy machine must not change the answer.
	for _, part := range differ.DiffMainRunes(encode(old), encode(fresh), false) {
		switch count := utf8.RuneCountInString(part.Text); part.Type {
		case diffmatchpatch.DiffEqual:
			d.take(true, count, count)
		case diffmatchpatch.DiffDelete:
			d.take(false, count, 0)
		case diffmatchpatch.DiffInsert:
			d.take(false, 0, count)
		}
	}
}

// compareRoughly is for a long stretch with no landmark, which either repeats itself or was rewritten. This library
// looks for about a hundred edits, and takes what is left between them as replaced.
func (d *wordDiff) compareRoughly(old, fresh []document.Word) {
	done := 0
	for _, edit := range lcs.DiffLines(textsOf(old), textsOf(fresh)) {
		d.take(true, edit.Start-done, edit.Start-done)
		d.take(false, edit.End-edit.Start, edit.ReplEnd-edit.ReplStart)
		done = edit.End
	}
	d.take(true, len(old)-done, len(old)-done)
}

func textsOf(words []document.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}

func sameWord(a, b document.Word) bool { return a.Text == b.Text }
