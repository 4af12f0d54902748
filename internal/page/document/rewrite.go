package document

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/text"
)

// Rewrite returns the file with the text at Text[start:end], which reads old,
// retyped. Only the words that differ are touched. The result is parsed again,
// and is accepted only if it is the same page but for those words.
func (d *Document) Rewrite(name string, content []byte, start, end int, old, retyped string) ([]byte, error) {
	if Squeeze(old) != d.Text[start:end] || !d.IsOneRun(start, end) {
		return nil, notOneRun()
	}
	was, is := strings.FieldsFunc(old, isSpace), strings.FieldsFunc(retyped, isSpace)
	i, j, found := keptBetweenChanges(was, is)
	if !found || strings.Contains(retyped, "\n") {
		return d.rewriteOnce(name, content, start, end, old, retyped)
	}
	// Two changes are made one after the other, the later first, so that what lies between them keeps its bytes.
	join := func(words []string) string { return strings.Join(words, " ") }
	middle := start + len(strings.Join(was[:i], ""))
	half, err := d.Rewrite(name, content, middle, end, join(was[i:]), join(is[j:]))
	if err != nil {
		return nil, err
	}
	return Parse(name, half).Rewrite(name, half, start, middle+len(was[i]), join(was[:i+1]), join(is[:j+1]))
}

// rewriteOnce replaces everything from the first word that differs to the last.
func (d *Document) rewriteOnce(name string, content []byte, start, end int, old, retyped string) ([]byte, error) {
	before, after, middle := differingWords(old, retyped)
	start, end = start+before, end-after
	want := d.Text[:start] + Squeeze(middle) + d.Text[end:]
	for from, to := range d.runsOf(start, end) {
		if middle == "" {
			from, to = d.withSpareSpace(from, to)
		}
		for _, escaped := range d.escapings(middle) {
			rewritten := d.replace(content, from, to, escaped)
			if rewritten == nil {
				continue
			}
			// A deletion may take a whole Markdown element with it.
			if next := Parse(name, rewritten); next.Text == want && (middle == "" || d.hasSameTags(next)) {
				return rewritten, nil
			}
		}
	}
	return nil, notOneRun()
}

// withSpareSpace widens a deletion of file[from:to] by the space that would be left over: one of two between words, one
// at an end of the line or before a full stop, or a line with nothing else on it. Indentation is kept.
func (d *Document) withSpareSpace(from, to int) (start, end int) {
	const blanks = " \t"
	head, tail := strings.TrimRight(d.file[:from], blanks), strings.TrimLeft(d.file[to:], blanks)
	start, end = len(head), len(d.file)-len(tail)
	startsLine := head == "" || strings.HasSuffix(head, "\n")
	endsLine := tail == "" || tail[0] == '\n' || tail[0] == '\r'
	switch {
	case startsLine && endsLine:
		return start, len(d.file) - len(strings.TrimPrefix(strings.TrimPrefix(tail, "\r"), "\n"))
	case startsLine:
		return from, end
	case endsLine || end == to && closesClause(tail):
		return start, to
	case start < from:
		return from, end
	}
	return from, to
}

// closesClause reports whether text starts with a mark that follows a word directly. The dot of ".env" is not one.
func closesClause(text string) bool {
	rest := strings.TrimLeft(text, ".,;:!?)")
	next, _ := utf8.DecodeRuneInString(rest)
	return rest != text && !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

func notOneRun() error {
	return review.Failf(review.CodeConflict, "those words are not one plain run of text in the file")
}

// keptBetweenChanges finds two words that stay, at was[i] and is[j], with a change on each side of them.
func keptBetweenChanges(was, is []string) (i, j int, found bool) {
	const longest = 400
	if len(was) > longest || len(is) > longest {
		return 0, 0, false
	}
	for i = 1; i < len(was)-1; i++ {
		for j = 1; j < len(is)-1; j++ {
			kept := was[i] == is[j] && was[i+1] == is[j+1]
			if kept && !slices.Equal(was[:i], is[:j]) && !slices.Equal(was[i:], is[j:]) {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}

func (d *Document) hasSameTags(other *Document) bool {
	return slices.EqualFunc(d.Elements, other.Elements, func(a, b Element) bool { return a.Tag == b.Tag })
}

// differingWords trims the words that two texts share at each end, leaving at
// least one of each. It returns how much of old was trimmed, squeezed.
func differingWords(old, retyped string) (before, after int, middle string) {
	was, is := strings.FieldsFunc(old, isSpace), strings.FieldsFunc(retyped, isSpace)
	middle = strings.TrimFunc(retyped, isSpace)
	for len(was) > 1 && len(is) > 1 && was[0] == is[0] {
		before, middle = before+len(was[0]), strings.TrimLeftFunc(middle[len(is[0]):], isSpace)
		was, is = was[1:], is[1:]
	}
	for len(was) > 1 && len(is) > 1 && was[len(was)-1] == is[len(is)-1] {
		shared := len(was[len(was)-1])
		after, middle = after+shared, strings.TrimRightFunc(middle[:len(middle)-shared], isSpace)
		was, is = was[:len(was)-1], is[:len(is)-1]
	}
	return before, after, middle
}

// escapings returns ways to write text into the file, the plainest first.
func (d *Document) escapings(text string) []string {
	lineEnd := "\n"
	if strings.Contains(d.file, "\r\n") {
		lineEnd = "\r\n"
	}
	asHTML := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", lineEnd).Replace(text)
	if !d.rendered {
		return []string{asHTML}
	}
	// A line break could start a block, and outside code it reads as a space anyway.
	oneLine := strings.Join(strings.FieldsFunc(text, isSpace), " ")
	backslashed := func(needs func(rune) bool) string {
		var out strings.Builder
		for _, r := range oneLine {
			if needs(r) {
				out.WriteByte('\\')
			}
			out.WriteRune(r)
		}
		return out.String()
	}
	usual := func(r rune) bool { return strings.ContainsRune("\\`*_[]<>&|~", r) }
	asTyped := strings.ReplaceAll(text, "\n", lineEnd)
	return []string{asTyped, oneLine, backslashed(usual), backslashed(isPunctuation), asHTML}
}

// replace puts markup in place of file[from:to], in the bytes that the file was
// read from. It returns nil if those are not exactly what the text encodes to.
func (d *Document) replace(content []byte, from, to int, markup string) []byte {
	encode := func(part string) []byte { return text.Encode(part, d.fileCharset) }
	old, tail := encode(d.file[from:to]), encode(d.file[to:])
	head, found := bytes.CutSuffix(content, slices.Concat(old, tail))
	if !found {
		return nil
	}
	return slices.Concat(head, encode(markup), tail)
}
