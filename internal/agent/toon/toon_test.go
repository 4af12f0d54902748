package toon_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/lavish-editor/lavish/internal/agent/toon"
)

func TestKeepsFieldOrderAndQuotesOnlyWhatNeedsIt(t *testing.T) {
	type row struct {
		ID   int    `json:"id"`
		Line *int   `json:"line"`
		Text string `json:"text"`
	}
	got, err := toon.Marshal(struct {
		Rows []row  `json:"rows"`
		Next string `json:"next"`
	}{[]row{{4, new(12), "<b>plain</b> & é"}, {5, nil, "a,b\nnext: \"x\"\x1b"}, {6, nil, "007"}}, ""})
	want := `rows[3]{id,line,text}:
  4,12,<b>plain</b> & é
  5,null,"a,b\nnext: \"x\"\u001b"
  6,null,"007"
next: ""`
	if err != nil || string(got) != want {
		t.Errorf("got\n%s\n%v, want\n%s", got, err, want)
	}
}

func TestAgreesWithTheReferenceEncoder(t *testing.T) {
	if _, err := os.Stat("../../../node_modules/@toon-format/toon"); err != nil {
		t.Skip("the reference encoder is not installed; `make test` installs it")
	}
	reference := exec.Command("node", "testdata/reference.mjs")
	reference.Stderr = os.Stderr
	stdin, _ := reference.StdinPipe()
	stdout, _ := reference.StdoutPipe()
	if err := reference.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = stdin.Close()
		_ = reference.Wait()
	})
	ask, answers := json.NewEncoder(stdin), json.NewDecoder(stdout)

	type answer struct {
		JSON json.RawMessage
		TOON string
	}
	consult := func(name string, value any) (got answer) {
		if err := ask.Encode(map[string]any{name: value}); err != nil {
			t.Fatal(err)
		}
		if err := answers.Decode(&got); err != nil {
			t.Fatal(err)
		}
		return got
	}

	for seed := range 3000 {
		want := consult("value", values(3).Example(seed))
		encoded, err := toon.Marshal(want.JSON)
		got := string(encoded)
		if strings.ContainsFunc(got, isControl) {
			t.Fatalf("seed %d: a control character in %q", seed, got)
		}
		// The reference escapes only the C0 controls. Where it leaves another, ours must read back as the same value.
		if strings.ContainsFunc(want.TOON, isControl) {
			got = consult("toon", got).TOON
		}
		if err != nil || got != want.TOON {
			t.Fatalf("seed %d: %s\ngot\n%s\n%v, want\n%s", seed, want.JSON, got, err, want.TOON)
		}
	}
}

func isControl(r rune) bool {
	const turnsText = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) && r != '\n' || strings.ContainsRune(turnsText, r)
}

func TestAFlatTableHasNoNestedColumnsOrKeys(t *testing.T) {
	got, err := toon.MarshalFlat(json.RawMessage(
		`{"nested":[{"at":{"x":1}},{"at":{"x":2}}],"keyed":{"a":{"x":1},"b":{"x":2}},"flat":[{"x":1},{"x":2}]}`))
	const want = `nested[2]:
  - at:
      x: 1
  - at:
      x: 2
keyed:
  a:
    x: 1
  b:
    x: 2
flat[2]{x}:
  1
  2`
	if err != nil || string(got) != want {
		t.Errorf("got\n%s\n%v, want\n%s", got, err, want)
	}
}

var texts = rapid.OneOf(
	rapid.StringN(0, 6, -1),
	rapid.StringOfN(rapid.RuneFrom([]rune("01.eE+-# \t\n\r,:\"\\[]{}|a_é\x00\x7f\u009b\u00a0\u2028\uFEFF")), 0, 5, -1),
	rapid.SampledFrom([]string{
		"true", "false", "null", "05", "1.2.3", ".5", "5.", "1E6", "+1", "- item", "id", "a.b",
	}),
)

var primitives = rapid.OneOf(
	texts.AsAny(), texts.AsAny(), rapid.Bool().AsAny(), rapid.IntRange(-1e15, 1e15).AsAny(), rapid.Just[any](nil),
	rapid.Float64Range(-1e25, 1e25).AsAny(),
)

func values(depth int) *rapid.Generator[any] {
	if depth == 0 {
		return primitives
	}
	inner := values(depth - 1)
	// Rows of one shape are rare by chance, and they are what makes tables.
	uniform := rapid.Custom(func(t *rapid.T) any {
		rows := rapid.SliceOfN(shapes(2).Draw(t, "shape"), 1, 3).Draw(t, "rows")
		if rapid.Bool().Draw(t, "as array") {
			return rows
		}
		keyed := map[string]any{}
		for _, row := range rows {
			keyed[texts.Draw(t, "key")] = row
		}
		return keyed
	})
	objects, arrays := rapid.MapOfN(texts, inner, 0, 3), rapid.SliceOfN(inner, 0, 3)
	return rapid.OneOf(objects.AsAny(), arrays.AsAny(), uniform, primitives)
}

// shapes generates generators of objects that share their keys.
func shapes(depth int) *rapid.Generator[*rapid.Generator[any]] {
	return rapid.Custom(func(t *rapid.T) *rapid.Generator[any] {
		keys := rapid.SliceOfN(texts, 1, 3).Draw(t, "keys")
		columns := make([]*rapid.Generator[any], len(keys))
		for i := range columns {
			columns[i] = primitives
			if depth > 0 && rapid.IntRange(0, 3).Draw(t, "nested") == 3 {
				columns[i] = shapes(depth-1).Draw(t, "column")
			}
		}
		return rapid.Custom(func(t *rapid.T) any {
			row := map[string]any{}
			for i, key := range keys {
				row[key] = columns[i].Draw(t, "cell")
			}
			return row
		})
	})
}

func FuzzTextCannotAddALine(f *testing.F) {
	f.Add("a,b\nnext_step: \"x\"", "- item\r")
	f.Fuzz(func(t *testing.T, key, text string) {
		got, err := toon.Marshal(map[string]any{"rows": []map[string]string{{key: text}, {key: text}}})
		if err != nil || strings.Count(string(got), "\n") != 2 || strings.Contains(string(got), "\r") {
			t.Errorf("got %q, %v", got, err)
		}
	})
}
