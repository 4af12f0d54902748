package compat

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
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
	EndedBy   review.Party    `json:"ended_by,omitempty"`
}

// Ender returns who ended the review, or "" if it is open. Early versions of lavish-axi did not record who.
func (s Session) Ender() review.Party {
	switch {
	case s.EndedBy == review.PartyUser:
		return review.PartyUser
	case s.EndedBy != "" || s.Status == protocol.StatusEnded:
		return review.PartyAgent
	}
	return ""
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
func EntryOf(summary review.Summary, base string) []byte {
	// Plain values always encode.
	encoded, _ := json.Marshal(Session{
		Key: summary.Key, File: summary.File, URL: protocol.Link(base, summary.Key, summary.Token),
		Status: protocol.StatusOf(summary), EndedBy: summary.EndedBy, UpdatedAt: Time{summary.UpdatedAt},
		Pending: summary.Pending, Prompts: []Prompt{}, Chat: []Entry{},
	})
	return encoded
}

// Derive returns a state.json of these entries, by key. It ends with a digest of itself, which no other writer keeps
// true.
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
	if err != nil || isSealed(content) {
		return nil, err
	}
	// An empty file is foreign too, so the result must not be nil.
	return append([]byte{}, content...), nil
}

func isSealed(content []byte) bool {
	body := len(content) - len(seal(nil))
	return body > 0 && string(content[body:]) == seal(content[:body])
}

// ListsOurReviews reports whether Lavish has written a state.json with a review in it.
func ListsOurReviews(dir config.StateDir) bool {
	content, _ := os.ReadFile(dir.StateFile()) // A file that cannot be read lists nothing.
	return isSealed(content) && !bytes.Equal(content, Derive(nil))
}
