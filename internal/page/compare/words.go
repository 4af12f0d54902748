package compare

import (
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// hunk is a stretch of old words and the new words in its place.
type hunk struct {
	same       bool
	old, fresh []document.Word
}

// compareWords returns hunks that alternate between kept and changed.
func compareWords(old, fresh []document.Word) (hunks []hunk) {
	codes := map[string]rune{}
	encode := func(words []document.Word) []rune {
		letters := make([]rune, len(words))
		for i, word := range words {
			if codes[word.Text] == 0 {
				codes[word.Text] = 0x10000 + rune(len(codes))%0xf0000
			}
			letters[i] = codes[word.Text]
		}
		return letters
	}
	for _, part := range diffmatchpatch.New().DiffMainRunes(encode(old), encode(fresh), false) {
		same, count := part.Type == diffmatchpatch.DiffEqual, len([]rune(part.Text))
		if len(hunks) == 0 || hunks[len(hunks)-1].same != same {
			hunks = append(hunks, hunk{same: same, old: old[:0], fresh: fresh[:0]})
		}
		last := &hunks[len(hunks)-1]
		if part.Type != diffmatchpatch.DiffInsert {
			last.old, old = last.old[:len(last.old)+count], old[count:]
		}
		if part.Type != diffmatchpatch.DiffDelete {
			last.fresh, fresh = last.fresh[:len(last.fresh)+count], fresh[count:]
		}
	}
	return hunks
}

// showWords returns a difference for people to read, with long stretches cut short.
func showWords(old, fresh []document.Word) (shown []protocol.Words) {
	const contextWords, changedWords, mostHunks = 8, 150, 60
	add := func(kind protocol.ChangeKind, words []document.Word, head, tail int) {
		if len(words) == 0 {
			return
		}
		text := document.Prose(words)
		if len(words) > head+tail+2 {
			text = strings.TrimSpace(document.Prose(words[:head]) + " … " + document.Prose(words[len(words)-tail:]))
		}
		if words[0].Spaced && len(shown) > 0 {
			text = " " + text
		}
		shown = append(shown, protocol.Words{Kind: kind, Text: text})
	}
	hunks := compareWords(old, fresh)
	for i, h := range hunks[:min(len(hunks), mostHunks)] {
		switch {
		case !h.same:
			add(protocol.Removed, h.old, changedWords, 0)
			add(protocol.Added, h.fresh, changedWords, 0)
		case i == 0 && len(hunks) > 1:
			add(protocol.Kept, h.fresh, 0, contextWords)
		case i == len(hunks)-1:
			add(protocol.Kept, h.fresh, contextWords, 0)
		default:
			add(protocol.Kept, h.fresh, contextWords, contextWords)
		}
	}
	return shown
}

// wordsIn returns the words that overlap a span, in reading order.
func (s *side) wordsIn(text span) (words []document.Word) {
	if text.start >= text.end {
		return nil
	}
	first, end := s.within(s.BlockOf(s.Enclosing(text.start, text.end)))
	for _, b := range s.blocks[first:end] {
		for _, word := range b.Words {
			if !b.Wordless && word.Offset < text.end && text.start < word.End() {
				words = append(words, word)
			}
		}
	}
	slices.SortFunc(words, func(a, b document.Word) int { return a.Offset - b.Offset })
	return words
}
