package compat

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Session is one review in state.json.
type Session struct {
	Key       string          `json:"key"`
	File      string          `json:"file"`
	URL       string          `json:"url"`
	Status    protocol.Status `json:"status"`
	Pending   int             `json:"pending_prompts"`
	Prompts   []Prompt        `json:"prompts"`
	Chat      []Entry         `json:"chat"`
	UpdatedAt Time            `json:"updated_at"`
	EndedBy   protocol.Party  `json:"ended_by,omitempty"`
}

// Entry is one bubble of the conversation. Only later versions of lavish-axi have its receipts.
type Entry struct {
	Role, Kind, Text string
	At               Time
	PromptID         string `json:"prompt_id"`
	Anchor           *struct{ Kind, Label, Excerpt, Selector string }
	Attachments      []Attachment
	DeliveredAt      Time `json:"delivered_at"`
	WorkingAt        Time `json:"working_at"`
	DoneAt           Time `json:"done_at"`
}

// Time is written as JavaScript does. What cannot be read is the zero time.
type Time struct{ time.Time }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) {
	return []byte(t.UTC().Format(`"2006-01-02T15:04:05.000Z"`)), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Time) UnmarshalJSON(text []byte) error {
	var milliseconds int64
	if t.Time.UnmarshalJSON(text) != nil && json.Unmarshal(text, &milliseconds) == nil && milliseconds > 0 {
		t.Time = time.UnixMilli(milliseconds)
	}
	return nil
}

// EntryOf returns what outside readers are told of a review. Its notes and conversation stay in the database.
func EntryOf(summary protocol.Summary, base string) []byte {
	encoded, _ := json.Marshal(Session{ // plain values always encode
		Key: summary.Key, File: summary.File, URL: protocol.Link(base, summary.Key, summary.Token), Status: summary.Status(),
		Pending: summary.Pending, Prompts: []Prompt{}, Chat: []Entry{}, UpdatedAt: Time{summary.UpdatedAt}, EndedBy: summary.EndedBy,
	})
	return encoded
}

// Derive returns a state.json of these entries, by key. It ends with a digest of itself, which no other writer keeps true.
func Derive(entries map[string][]byte) []byte {
	content := []byte("{\n  \"sessions\": {")
	for i, key := range slices.Sorted(maps.Keys(entries)) {
		if i > 0 {
			content = append(content, ',')
		}
		content = append(append(content, "\n    \""+key+"\": "...), entries[key]...)
	}
	content = append(content, "\n  },\n"...)
	return append(content, seal(content)...)
}

func seal(content []byte) string {
	return fmt.Sprintf("  \"derived_by_lavish\": \"%x\"\n}\n", sha256.Sum256(content))
}

// ReadForeign returns a state.json that Lavish did not write, and nil if there is none.
func ReadForeign(dir config.StateDir) ([]byte, error) {
	content, err := os.ReadFile(dir.StateFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if body := len(content) - len(seal(nil)); err != nil || body > 0 && string(content[body:]) == seal(content[:body]) {
		return nil, err
	}
	return append([]byte{}, content...), nil
}

// Parse returns every session that can be read, in the file's order, and what is wrong with the rest.
func Parse(content []byte) (sessions []Session, damage error) {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	read := func(decoder *json.Decoder, key string) error {
		var session Session
		err := decoder.Decode(&session)
		if _, misfit := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !misfit {
			return fmt.Errorf("session %.40q: %w", key, err)
		} else if !filepath.IsAbs(session.File) {
			err = errors.New("it names no file")
		} else {
			session.Prompts = slices.DeleteFunc(session.Prompts, func(prompt Prompt) bool { return reflect.ValueOf(prompt).IsZero() })
			sessions = append(sessions, session)
		}
		if err != nil && damage == nil {
			damage = fmt.Errorf("session %.40q: %w", key, err)
		}
		return nil
	}
	decoder, found := json.NewDecoder(bytes.NewReader(content)), false
	err := eachKey(decoder, func(name string) error {
		if name != "sessions" {
			return decoder.Decode(new(json.RawMessage))
		}
		found = true
		return eachKey(decoder, func(key string) error { return read(decoder, key) })
	})
	if err == nil && !found {
		return nil, errors.New("it has no sessions")
	} else if err != nil {
		// Past a slip of syntax, each session is found by its key, and read as far as the next.
		rest := content[decoder.InputOffset():]
		starts := append(regexp.MustCompile(`"[0-9a-f]{16}"\s*:\s*\{`).FindAllIndex(rest, -1), []int{len(rest)})
		for i, at := range starts[:len(starts)-1] {
			_ = read(json.NewDecoder(bytes.NewReader(rest[at[1]-1:starts[i+1][0]])), "") // the first fault is the one to report
		}
	}
	return sessions, cmp.Or(err, damage)
}

// eachKey reads an object, and has read take each value.
func eachKey(decoder *json.Decoder, read func(name string) error) error {
	if first, err := decoder.Token(); first != json.Delim('{') {
		return cmp.Or(err, errors.New("an object was expected"))
	}
	for decoder.More() {
		name, err := decoder.Token()
		if err == nil {
			err = read(fmt.Sprint(name))
		}
		if err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// BackUp keeps a state.json beside it, never over an earlier one, and returns the path.
func BackUp(dir config.StateDir, content []byte) (string, error) {
	for n, path := 2, dir.StateFile()+".bak"; ; n, path = n+1, fmt.Sprintf("%s.bak%d", dir.StateFile(), n) {
		if kept, err := os.ReadFile(path); err == nil && bytes.Equal(kept, content) {
			return path, nil
		} else if errors.Is(err, fs.ErrNotExist) {
			return path, config.KeepPrivate(path, content)
		} else if err != nil {
			return path, err
		}
	}
}
