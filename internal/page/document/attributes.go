package document

import (
	"hash/maphash"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// Attribute has its value decoded. Start and End bound its name and value in Source.
type Attribute struct {
	Name, Value string
	Start, End  int
}

// AttributesOf returns an element's attributes as they were written.
func (d *Document) AttributesOf(element int) string {
	e := &d.Elements[element]
	return d.Source[e.nameEnd:e.tagEnd]
}

// rawAttributes yields an element's attributes with their character references still in them. The tokenizer does not
// say where attributes are, and it copies every value, so its rules for them are repeated here.
func (d *Document) rawAttributes(e *Element) iter.Seq[Attribute] {
	source := d.Source[:e.tagEnd]
	return func(yield func(Attribute) bool) {
		at := skipAny(source, int(e.nameEnd), htmlSpace+"/")
		for at < len(source)-1 {
			attribute := readAttribute(source, at)
			if !yield(attribute) {
				return
			}
			at = skipAny(source, attribute.End, htmlSpace+"/")
		}
	}
}

// readAttribute reads the attribute at start. The source ends with the bracket that closes the tag.
func readAttribute(source string, start int) Attribute {
	nameEnd := skipUntil(source, start+1, htmlSpace+"/=>")
	attribute := Attribute{Name: strings.ToLower(source[start:nameEnd]), Start: start, End: nameEnd}
	equals := skipAny(source, nameEnd, htmlSpace)
	if equals == len(source) || source[equals] != '=' {
		return attribute
	}
	from := skipAny(source, equals+1, htmlSpace)
	if quote := source[from : from+1]; quote == `"` || quote == "'" {
		to := skipUntil(source, from+1, quote)
		attribute.Value, attribute.End = source[from+1:to], to+1
	} else {
		to := skipUntil(source, from, htmlSpace+">")
		attribute.Value, attribute.End = source[from:to], to
	}
	return attribute
}

func skipAny(source string, at int, characters string) int {
	for at < len(source) && strings.IndexByte(characters, source[at]) >= 0 {
		at++
	}
	return at
}

func skipUntil(source string, at int, characters string) int {
	return at + max(strings.IndexAny(source[at:], characters), 0)
}

// decodedValue resolves the character references in a raw attribute. They follow other rules than those in text, and
// only the tokenizer knows these.
func (d *Document) decodedValue(raw Attribute) string {
	if !strings.Contains(raw.Value, "&") {
		return raw.Value
	}
	tokens := html.NewTokenizer(strings.NewReader("<a " + d.Source[raw.Start:raw.End] + ">"))
	tokens.Next()
	_, value, _ := tokens.TagAttr()
	return string(value)
}

// Attributes returns an element's attributes in one form however they were written: those that only style it, and the
// others. An inlined file is replaced by its hashes, so the result is only for comparing within this process.
func (d *Document) Attributes(element int) (meaning, styling string) {
	attributes := slices.Collect(d.rawAttributes(&d.Elements[element]))
	// A browser keeps the first of the attributes that share a name.
	slices.SortStableFunc(attributes, func(a, b Attribute) int { return strings.Compare(a.Name, b.Name) })
	attributes = slices.CompactFunc(attributes, func(a, b Attribute) bool { return a.Name == b.Name })

	var meanings, styles []string
	for _, attribute := range attributes {
		value := d.decodedValue(attribute)
		switch attribute.Name {
		case "class", "style", "fill", "stroke", "stroke-width":
			styles = append(styles, attribute.Name+"="+hashInlinedFile(Squeeze(value)))
		default:
			meanings = append(meanings, attribute.Name+"="+hashInlinedFile(collapseSpace(value)))
		}
	}
	return strings.Join(meanings, " "), strings.Join(styles, " ")
}

func collapseSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

var hashSeed = maphash.MakeSeed()

// hashInlinedFile shortens a long value that holds base64 data, and any very long one. There is a hash for each of
// many parts, so that the data still outweighs the few words of an alt text when two images are compared by words.
func hashInlinedFile(value string) string {
	const longestData, longestValue, parts = 2 << 10, 64 << 10, 64
	isFile := len(value) > longestValue || len(value) > longestData && strings.Contains(value, ";base64,")
	if !isFile {
		return value
	}
	var hashes []byte
	for part := range parts {
		data := value[part*len(value)/parts : (part+1)*len(value)/parts]
		hashes = strconv.AppendUint(hashes, maphash.String(hashSeed, data), 36)
		hashes = append(hashes, '.')
	}
	return string(hashes)
}
