package toon

import (
	"encoding/json"
	"slices"
)

// A value is an object, a []any, or a primitive: nil, bool, json.Number or string.
type object []field

type field struct {
	key   string
	value any
}

func (o object) get(key string) (any, bool) {
	at := slices.IndexFunc(o, func(f field) bool { return f.key == key })
	if at < 0 {
		return nil, false
	}
	return o[at].value, true
}

func isPrimitive(value any) bool {
	switch value.(type) {
	case object, []any:
		return false
	}
	return true
}

func allPrimitive(values []any) bool {
	return !slices.ContainsFunc(values, func(value any) bool { return !isPrimitive(value) })
}

// decode reads one JSON value and keeps the order of its keys.
func decode(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	delimiter, nested := token.(json.Delim)
	if err != nil || !nested {
		return token, err
	}
	items := []any{}
	for decoder.More() {
		item, err := decode(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := decoder.Token(); err != nil || delimiter == '[' {
		return items, err
	}
	fields := object{}
	for pair := range slices.Chunk(items, 2) {
		fields = append(fields, field{pair[0].(string), pair[1]})
	}
	return fields, nil
}
