package compat

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

func FuzzNoNoteOfAStateFileIsDropped(f *testing.F) {
	f.Add([]byte(`{"sessions":{"k":{"file":"/a.html","updated_at":5,
		"prompts":[{"prompt":"a","tag":"td","selector":"td","target":{"rowLabel":"r"},
			"attachments":[{"id":"../x.png"}]}],
		"chat":[{"role":"user","text":"a","at":"2026-01-02T10:00:00.000Z","prompt_id":"p","anchor":{"kind":"cell"}},
			{"role":"agent","text":"b"},{"text":"a","prompt_id":"p"}]}}}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		sessions, _ := Parse(content)
		for _, session := range sessions {
			var names []string
			said, waiting := session.Conversation(time.UnixMilli(1)), 0
			for _, each := range said {
				if each.Note == nil {
					continue
				} else if !each.Note.Seen() {
					waiting++
				}
				if name := each.Note.PromptID; review.CheckName("", name) != nil || slices.Contains(names, name) {
					t.Errorf("the name %q is no good, or is taken", name)
				}
				names = append(names, each.Note.PromptID)
				for _, image := range each.Note.Attachments {
					if filepath.Base(image.ID) != image.ID || !filepath.IsLocal(image.ID) {
						t.Errorf("%q leads out of its folder", image.ID)
					}
				}
			}
			if waiting != len(session.Prompts) || len(said) < len(session.Chat) {
				t.Errorf("%d of %d wait, in %d entries for %d",
					waiting, len(session.Prompts), len(said), len(session.Chat))
			}
		}
	})
}

func FuzzAWhiteboardBecomesAScene(f *testing.F) {
	f.Add([]byte(`{"source_hash":"a","scene":{"elements":[{"id":"a"}],"files":{}},"baseline":{"elements":[]}}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		var saved Drawing
		if json.Unmarshal(content, &saved) != nil {
			return
		}
		looksOf(saved.Scene.Elements)
		if board := saved.board(); !json.Valid([]byte(board.Scene)) || !json.Valid([]byte(board.Baseline)) {
			t.Errorf("got %+v", board)
		}
	})
}
