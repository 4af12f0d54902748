package setup

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// settings is a JSON file, perhaps with comments, that is edited in place so that its formatting is kept.
type settings struct {
	root *hujson.Object
	// newline and indent are the file's own. A file on one line has neither.
	newline, indent string
}

const byteOrderMark = "\uFEFF"

// editSettings returns a change, for update, that runs edit on a settings file.
func editSettings(edit func(*settings) error) func([]byte) ([]byte, error) {
	return func(before []byte) ([]byte, error) {
		text, hasMark := bytes.CutPrefix(before, []byte(byteOrderMark))
		value, err := parseSettings(text)
		if err != nil {
			return nil, err
		}
		root, isObject := value.Value.(*hujson.Object)
		if !isObject {
			return nil, manualError{"it is not a JSON object"}
		}
		untouched := value.Pack()
		if err := edit(newSettings(root, text)); err != nil {
			return nil, err
		}
		after := value.Pack()
		switch {
		case bytes.Equal(after, untouched):
			return before, nil
		case hasMark:
			return append([]byte(byteOrderMark), after...), nil
		}
		return after, nil
	}
}

// parseSettings takes a file that is empty, or has only comments, as one that holds no settings yet.
func parseSettings(text []byte) (hujson.Value, error) {
	value, err := hujson.Parse(bytes.Clone(text))
	if err == nil {
		return value, nil
	}
	value, retryErr := hujson.Parse(slices.Concat(text, []byte("\n{}\n")))
	if retryErr != nil {
		return value, manualError{"it cannot be parsed (" + strings.TrimPrefix(err.Error(), "hujson: ") + ")"}
	}
	value.BeforeExtra = bytes.TrimLeft(value.BeforeExtra, "\r\n")
	return value, nil
}

func newSettings(root *hujson.Object, text []byte) *settings {
	s := &settings{root: root, newline: "\n", indent: "  "}
	if bytes.Contains(text, []byte("\r\n")) {
		s.newline = "\r\n"
	}
	if len(root.Members) > 0 {
		lead := string(root.Members[0].Name.BeforeExtra)
		line := lead[strings.LastIndex(lead, "\n")+1:]
		s.indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if !strings.Contains(lead, "\n") {
			s.newline, s.indent = "", ""
		}
	}
	return s
}

func nameOf(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }

// member returns the value of that name, or nil. If the name occurs twice, the last one counts.
func member(object *hujson.Object, name string) *hujson.Value {
	for i := len(object.Members) - 1; i >= 0; i-- {
		if nameOf(object.Members[i]) == name {
			return &object.Members[i].Value
		}
	}
	return nil
}

// textOf returns a member's string, or "" for anything else.
func textOf(object *hujson.Object, name string) string {
	if value := member(object, name); value != nil && value.Value.Kind() == '"' {
		return value.Value.(hujson.Literal).String()
	}
	return ""
}

// inner returns the object or array that a member holds, and adds an empty one if the member is missing.
// The depth is that of the outer object.
func inner[T hujson.Object | hujson.Array](s *settings, object *hujson.Object, depth int, name string) (*T, error) {
	value := member(object, name)
	if value == nil {
		value = s.set(object, depth, name, nil)
	}
	if value.Value.Kind() == 'n' {
		value.Value = any(new(T)).(hujson.ValueTrimmed)
	}
	if found, fits := any(value.Value).(*T); fits {
		return found, nil
	}
	return nil, manualError{"its " + name + " has a shape that Lavish does not know"}
}

func (s *settings) format(value any, depth int) hujson.Value {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat(s.indent, depth), s.indent)
	// Only plain values of our own come here, which encode and parse.
	_ = encoder.Encode(value)
	parsed, _ := hujson.Parse(bytes.ReplaceAll(bytes.TrimSpace(encoded.Bytes()), []byte("\n"), []byte(s.newline)))
	return parsed
}

// makeRoom returns the white space and comments to put before a new last entry. Comments that stood at the end of
// the container stay ahead of it.
func (s *settings) makeRoom(closing *hujson.Extra, depth int) hujson.Extra {
	comments := bytes.TrimRight(*closing, " \t\r\n")
	lead := slices.Concat(comments, []byte(s.newline+strings.Repeat(s.indent, depth+1)))
	if s.newline == "" && bytes.Contains(comments, []byte("//")) {
		lead = append(lead, '\n')
	}
	*closing = hujson.Extra(s.newline + strings.Repeat(s.indent, depth))
	return lead
}

// set gives a member its value, and adds it at the end if need be. The object's own depth is 0 for the root.
func (s *settings) set(object *hujson.Object, depth int, name string, value any) *hujson.Value {
	formatted := s.format(value, depth+1)
	if existing := member(object, name); existing != nil {
		if !bytes.Equal(hujson.Value{Value: existing.Value}.Pack(), formatted.Pack()) {
			existing.Value = formatted.Value
		}
		return existing
	}
	key := s.format(name, 0)
	key.BeforeExtra, formatted.BeforeExtra = s.makeRoom(&object.AfterExtra, depth), hujson.Extra(" ")
	if last := len(object.Members) - 1; last >= 0 && object.Members[last].Value.AfterExtra != nil {
		formatted.AfterExtra = hujson.Extra{} // The file uses trailing commas.
	}
	object.Members = append(object.Members, hujson.ObjectMember{Name: key, Value: formatted})
	return &object.Members[len(object.Members)-1].Value
}

func (s *settings) push(array *hujson.Array, depth int, value any) {
	formatted := s.format(value, depth+1)
	formatted.BeforeExtra = s.makeRoom(&array.AfterExtra, depth)
	if last := len(array.Elements) - 1; last >= 0 && array.Elements[last].AfterExtra != nil {
		formatted.AfterExtra = hujson.Extra{}
	}
	array.Elements = append(array.Elements, formatted)
}

// drop removes the entries that are unwanted, and moves their comments to what follows them. The function ends
// returns the white space and comments before and after an entry.
func drop[Entry any](
	entries *[]Entry, closing *hujson.Extra, ends func(*Entry) (lead, trail *hujson.Extra), unwanted func(Entry) bool,
) (dropped bool) {
	for i := len(*entries) - 1; i >= 0; i-- {
		if !unwanted((*entries)[i]) {
			continue
		}
		lead, trail := ends(&(*entries)[i])
		next := closing
		if i+1 < len(*entries) {
			next, _ = ends(&(*entries)[i+1])
		} else if i > 0 {
			// hujson writes a trailing comma if the last entry's trail is not nil. The new last entry
			// keeps that choice.
			if _, before := ends(&(*entries)[i-1]); *trail == nil {
				*lead, *before = slices.Concat(*before, *lead), nil
			} else if *before == nil {
				*before = hujson.Extra{}
			}
		}
		comments := bytes.TrimRight(*lead, " \t\r\n")
		if bytes.Contains(comments, []byte("//")) && !bytes.HasPrefix(bytes.TrimLeft(*next, " \t\r"), []byte("\n")) {
			comments = append(bytes.Clone(comments), '\n')
		}
		*next = slices.Concat(comments, *next)
		*entries = slices.Delete(*entries, i, i+1)
		dropped = true
	}
	if dropped && len(*entries) == 0 && len(bytes.TrimSpace(*closing)) == 0 {
		*closing = nil
	}
	return dropped
}

func dropMembers(object *hujson.Object, unwanted func(hujson.ObjectMember) bool) bool {
	ends := func(m *hujson.ObjectMember) (lead, trail *hujson.Extra) {
		return &m.Name.BeforeExtra, &m.Value.AfterExtra
	}
	return drop(&object.Members, &object.AfterExtra, ends, unwanted)
}

func dropElements(array *hujson.Array, unwanted func(hujson.Value) bool) bool {
	ends := func(v *hujson.Value) (lead, trail *hujson.Extra) { return &v.BeforeExtra, &v.AfterExtra }
	return drop(&array.Elements, &array.AfterExtra, ends, unwanted)
}

// dropIfEmpty removes a member that holds nothing, not even a comment.
func dropIfEmpty(object *hujson.Object, name string) {
	dropMembers(object, func(m hujson.ObjectMember) bool {
		packed := string(hujson.Value{Value: m.Value.Value}.Pack())
		return nameOf(m) == name && (packed == "{}" || packed == "[]")
	})
}
