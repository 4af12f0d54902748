package document

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// IsOneRun reports whether Text[start:end] stands in the file with no markup inside it.
func (d *Document) IsOneRun(start, end int) bool {
	for range d.runsOf(start, end) {
		return true
	}
	return false
}

// runsOf yields the bounds of each place in the file, on the right line, that reads as Text[start:end].
func (d *Document) runsOf(start, end int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		if start >= end || end > len(d.Text) {
			return
		}
		text := d.Text[start:end]
		from, to := d.searchRange(d.textLineAt(start))
		// On a line that repeats itself, every place nearly matches.
		// Giving up only means that the words cannot be retyped.
		const maxRuns, readingsPerByte = 64, 8
		runs, allowance := 0, 1<<16+readingsPerByte*(to-from+len(text))
		for at := from; at < to && runs < maxRuns && allowance > 0; at++ {
			if first := d.file[at]; first != text[0] && first != '&' && first != '\\' {
				continue
			}
			length, matches := d.readAs(d.file[at:], text)
			allowance -= length
			if !matches {
				continue
			}
			if !yield(at, at+length) {
				return
			}
			runs++
		}
	}
}

// searchRange returns the part of the file in which a text line was written. Of Markdown, only the line is known.
func (d *Document) searchRange(line textLine) (from, to int) {
	if !d.rendered {
		return int(line.start), int(line.end)
	}
	starts := d.fileLineStarts()
	from = int(starts[min(int(line.line), len(starts))-1])
	written, _ := cutLine(d.file[from:])
	return from, from + len(written)
}

// readAs reports whether the start of raw reads as the squeezed text, and how many bytes it read to find that out.
func (d *Document) readAs(raw, text string) (length int, matches bool) {
	for text != "" && length < len(raw) {
		reads, size := d.readCharacter(raw[length:], text)
		rest, found := strings.CutPrefix(text, Squeeze(reads))
		startsWithSpace := length == 0 && len(rest) == len(text)
		if !found || startsWithSpace {
			return length, false
		}
		text, length = rest, length+size
	}
	return length, text == ""
}

// readCharacter returns what the first character, reference or escape of raw reads as, and its size. A reference or an
// escape is taken literally if the expected text has it so, as it does in code.
func (d *Document) readCharacter(raw, expected string) (reads string, size int) {
	const longestReference = 34
	switch {
	case raw[0] == '&':
		reference := raw[:strings.IndexByte(raw[:min(longestReference, len(raw))], ';')+1]
		meaning := html.UnescapeString(reference)
		if len(reference) > 2 && utf8.RuneCountInString(meaning) <= 2 && !strings.HasPrefix(expected, reference) {
			return meaning, len(reference)
		}
	case raw[0] == '\\' && d.rendered && len(raw) > 1:
		if isPunctuation(rune(raw[1])) && !strings.HasPrefix(expected, raw[:2]) {
			return raw[1:2], 2
		}
	}
	_, size = utf8.DecodeRuneInString(raw)
	return raw[:size], size
}

func isPunctuation(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsPunct(r) || unicode.IsSymbol(r))
}
