// Package toon encodes values as TOON 4.4, with the default indent and delimiter.
package toon

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Marshal encodes what encoding/json would, in the same key order. The result
// has no final newline.
func Marshal(value any) ([]byte, error) { return marshal(value, &encoder{}) }

// MarshalFlat is Marshal for readers of an earlier TOON, whose tables have no nested columns and no keys.
func MarshalFlat(value any) ([]byte, error) { return marshal(value, &encoder{isFlat: true}) }

func marshal(value any, e *encoder) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	root, err := decode(decoder)
	if err != nil {
		return nil, err
	}
	e.root(root)
	return e.out.Bytes(), nil
}

type encoder struct {
	out    bytes.Buffer
	isFlat bool
}

// A place is where a value's first line goes. In a list item, that line takes
// the hyphen and stands one level left of where it otherwise would.
type place struct {
	depth  int
	hyphen bool
}

func (p place) below() place { return place{depth: p.depth + 1} }

func (e *encoder) line(at place, text string) {
	if e.out.Len() > 0 {
		e.out.WriteByte('\n')
	}
	if at.hyphen {
		at.depth--
		text = strings.TrimSuffix("- "+text, " ")
	}
	e.out.WriteString(strings.Repeat("  ", at.depth))
	e.out.WriteString(text)
}

func (e *encoder) root(value any) {
	switch value := value.(type) {
	case object:
		if !e.keyedTable(place{}, "", value) {
			e.fields(place{}, value)
		}
	case []any:
		if len(value) == 0 {
			e.line(place{}, "[]")
		} else {
			e.array(place{}, "", value)
		}
	default:
		if text, ok := value.(string); ok && strings.HasPrefix(text, "\uFEFF") {
			e.line(place{}, quote(text))
		} else {
			e.line(place{}, primitive(value))
		}
	}
}

func (e *encoder) fields(at place, fields object) {
	for _, f := range fields {
		e.field(at, key(f.key), f.value)
		at.hyphen = false
	}
}

func (e *encoder) field(at place, name string, value any) {
	switch value := value.(type) {
	case object:
		if !e.keyedTable(at, name, value) {
			e.line(at, name+":")
			e.fields(at.below(), value)
		}
	case []any:
		if len(value) == 0 {
			e.line(at, name+": []")
		} else {
			e.array(at, name, value)
		}
	default:
		e.line(at, name+": "+primitive(value))
	}
}

func (e *encoder) keyedTable(at place, name string, fields object) bool {
	columns := keyedColumnsOf(fields)
	if columns == nil || e.isFlat {
		return false
	}
	e.line(at, fmt.Sprintf("%s[%d:]%s:", name, len(fields), header(columns)))
	for _, f := range fields {
		e.line(at.below(), key(f.key)+": "+cells(f.value, columns))
	}
	return true
}

func (e *encoder) array(at place, name string, items []any) {
	columns := columnsOf(items)
	if columns == nil || e.isFlat && slices.ContainsFunc(columns, column.isNested) {
		e.list(at, name, items, at.below())
		return
	}
	e.line(at, fmt.Sprintf("%s[%d]%s:", name, len(items), header(columns)))
	for _, row := range items {
		e.line(at.below(), cells(row, columns))
	}
}

// list writes primitives on one line, and anything else as items at itemsAt.
func (e *encoder) list(at place, name string, items []any, itemsAt place) {
	head := fmt.Sprintf("%s[%d]:", name, len(items))
	if len(items) > 0 && allPrimitive(items) {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = primitive(item)
		}
		e.line(at, head+" "+strings.Join(texts, ","))
		return
	}
	e.line(at, head)
	for _, item := range items {
		e.item(place{depth: itemsAt.depth + 1, hyphen: true}, item)
	}
}

func (e *encoder) item(at place, value any) {
	switch value := value.(type) {
	case object:
		if len(value) == 0 {
			e.line(at, "")
		}
		e.fields(at, value)
	case []any:
		e.list(at, "", value, place{depth: at.depth})
	default:
		e.line(at, primitive(value))
	}
}
