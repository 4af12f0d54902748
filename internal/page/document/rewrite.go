package document

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// maxTries bounds the places tried for words that repeat on one line.
const maxTries = 64

// IsOneRun reports whether Text[start:end] stands in the file with no markup inside it.
func (d *Document) IsOneRun(start, end int) bool { return len(d.runsOf(start, end)) > 0 }

// Rewrite returns the file with the text at Text[start:end], which reads old,
// retyped. Only the words that differ are touched. The result is parsed again,
// and is accepted only if it is the same page but for those words.
func (d *Document) Rewrite(name string, content []byte, start, end int, old, retyped string) ([]byte, error) {
	if Squeeze(old) == d.Text[start:end] && d.IsOneRun(start, end) {
		// Two changes are made one after the other, the later first, so that what lies between them keeps its bytes.
		if was, is, i, j := pivot(old, retyped); i > 0 {
			join := func(words []string) string { return strings.Join(words, " ") }
			at := start + len(strings.Join(was[:i], ""))
			half, err := d.Rewrite(name, content, at, end, join(was[i:]), join(is[j:]))
			if err != nil {
				return nil, err
			}
			return Parse(name, half).Rewrite(name, half, start, at+len(was[i]), join(was[:i+1]), join(is[:j+1]))
		}
		before, after, middle := differingWords(old, retyped)
		start, end = start+before, end-after
		want := d.Text[:start] + Squeeze(middle) + d.Text[end:]
		for _, run := range d.runsOf(start, end) {
			for _, escaped := range d.escapings(middle) {
				rewritten := d.replace(content, run[0], run[1], escaped)
				if next := Parse(name, rewritten); rewritten != nil && next.Text == want && (middle == "" || d.hasSameTags(next)) {
					return rewritten, nil
				}
			}
		}
	}
	return nil, protocol.Failf(protocol.CodeConflict, "those words are not one plain run of text in the file")
}

// pivot finds a word that stays, with a change on each side of it. It returns 0 for i if there is none.
func pivot(old, retyped string) (was, is []string, i, j int) {
	const longest = 400
	was, is = strings.FieldsFunc(old, isSpace), strings.FieldsFunc(retyped, isSpace)
	if len(was) > longest || len(is) > longest || strings.Contains(retyped, "\n") {
		return was, is, 0, 0
	}
	for i = 1; i < len(was)-1; i++ {
		for j = 1; j < len(is)-1; j++ {
			if was[i] == is[j] && was[i+1] == is[j+1] && !slices.Equal(was[:i], is[:j]) && !slices.Equal(was[i:], is[j:]) {
				return was, is, i, j
			}
		}
	}
	return was, is, 0, 0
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

// runsOf returns the places in the file, on the right line, that read as Text[start:end].
func (d *Document) runsOf(start, end int) (runs [][2]int) {
	if start >= end || end > len(d.Text) {
		return nil
	}
	piece := d.textLines[sort.Search(len(d.textLines), func(i int) bool { return d.textLines[i].offset > start })-1]
	from, to := piece.start, piece.end
	if d.rendered {
		rest := d.file
		for range piece.line - 1 {
			_, rest = cutLine(rest)
		}
		line, _ := cutLine(rest)
		from = len(d.file) - len(rest)
		to = from + len(line)
	}
	for at := from; at < to && len(runs) < maxTries; at++ {
		if length := d.readAs(d.file[at:], d.Text[start:end]); length > 0 {
			runs = append(runs, [2]int{at, at + length})
		}
	}
	return runs
}

// readAs returns how many bytes at the start of raw read as the squeezed text, or 0.
func (d *Document) readAs(raw, text string) int {
	at := 0
	for text != "" && at < len(raw) {
		_, size := utf8.DecodeRuneInString(raw[at:])
		reads := raw[at : at+size]
		if name := strings.IndexByte(raw[at:min(at+34, len(raw))], ';'); reads == "&" && name > 1 {
			entity := raw[at : at+name+1]
			if meaning := html.UnescapeString(entity); utf8.RuneCountInString(meaning) <= 2 && !strings.HasPrefix(text, entity) {
				reads, size = meaning, len(entity)
			}
		} else if d.rendered && reads == `\` && at+1 < len(raw) && isPunctuation(rune(raw[at+1])) && !strings.HasPrefix(text, raw[at:at+2]) {
			reads, size = raw[at+1:at+2], 2
		}
		rest, matches := strings.CutPrefix(text, Squeeze(reads))
		if !matches || at == 0 && rest == text {
			return 0
		}
		text, at = rest, at+size
	}
	if text != "" {
		return 0
	}
	return at
}

func isPunctuation(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsPunct(r) || unicode.IsSymbol(r))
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
	return []string{strings.ReplaceAll(text, "\n", lineEnd), oneLine, backslashed(usual), backslashed(isPunctuation), asHTML}
}

// replace puts text in place of file[from:to], in the bytes that the file was
// read from. It returns nil if those are not exactly what the text encodes to.
func (d *Document) replace(content []byte, from, to int, text string) []byte {
	// This encoder writes what the charset lacks as character references.
	encoding, _ := charset.Lookup(d.fileCharset)
	encode := func(text string) []byte {
		encoded, _ := encoding.NewEncoder().Bytes([]byte(text))
		return encoded
	}
	old, tail := encode(d.file[from:to]), encode(d.file[to:])
	head, found := bytes.CutSuffix(content, slices.Concat(old, tail))
	if !found {
		return nil
	}
	return slices.Concat(head, encode(text), tail)
}
