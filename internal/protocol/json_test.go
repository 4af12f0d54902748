package protocol

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

func FuzzJSONHelpersAgreeWithTheLibrary(f *testing.F) {
	f.Add([]byte(`{"b":[1,{"a":"\"[<"}], "a":null}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		levels, _ := review.Measure(text)
		if pairs := Pairs(text); !json.Valid(text) {
			return
		} else if rebuilt := Object(pairs...); !json.Valid(rebuilt) || len(Pairs(rebuilt)) != len(pairs) {
			t.Errorf("came back as %s", rebuilt)
		}
		depth, deepest := 0, 0
		tokens := json.NewDecoder(bytes.NewReader(text))
		tokens.UseNumber()
		for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
			if delimiter, ok := token.(json.Delim); ok {
				depth += map[json.Delim]int{'{': 1, '[': 1, '}': -1, ']': -1}[delimiter]
				deepest = max(deepest, depth)
			}
		}
		if levels != deepest {
			t.Errorf("%d levels, want %d", levels, deepest)
		}
	})
}
