package protocol

import (
	"bytes"
	"encoding/json"
)

// Encode is json.Marshal that leaves <, > and & as they are, since JSON is also shown as text.
func Encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// Object encodes names and plain values, given in turn, as a JSON object that keeps their order.
func Object(pairs ...any) json.RawMessage {
	object := []byte{'{'}
	for i, each := range pairs {
		if i > 0 {
			object = append(object, ",:"[i%2])
		}
		encoded, _ := Encode(each) // plain values always encode
		object = append(object, encoded...)
	}
	return append(object, '}')
}

// Pairs is the reverse of Object, with each value still JSON. It returns nil for what is no object.
func Pairs(object json.RawMessage) (pairs []any) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		var value json.RawMessage
		name, _ := decoder.Token()
		if decoder.Decode(&value) != nil {
			return nil
		}
		pairs = append(pairs, name, value)
	}
	return pairs
}
