package review_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lavish-editor/lavish/internal/review"
)

func TestMergeNeverErasesWordsThatTheWriterHasNotSeen(t *testing.T) {
	note := func(writer string, state review.NoteState, prompt string) review.Note {
		return review.Note{PromptID: "n", Writer: writer, State: state, Prompt: prompt, Version: 5}
	}
	const draft, queued, sent = review.NoteDraft, review.NoteQueued, review.NoteSent
	for name, c := range map[string]struct {
		stored, incoming review.Note
		base             int
		want             []string
	}{
		"own later keystroke":   {note("a", draft, "helo"), note("a", draft, "hel"), 0, []string{"draft hel"}},
		"edit of what was seen": {note("a", queued, "old"), note("b", queued, "new"), 5, []string{"queued new"}},
		"edit of what was not": {
			note("a", queued, "theirs"), note("b", queued, "mine"), 4, []string{"queued mine", "aside draft theirs"},
		},
		"unseen, but kept whole": {note("a", draft, "hel"), note("b", draft, "hello"), 4, []string{"draft hello"}},
		"late copy of sent note": {note("a", sent, "hello"), note("b", queued, "hello"), 4, nil},
		"edit of a sent note": {
			note("a", sent, "hello"), note("b", queued, "hello again"), 4, []string{"aside draft hello again"},
		},
	} {
		var got []string
		for _, kept := range review.Merge(c.stored, c.incoming, c.base) {
			line := string(kept.State) + " " + kept.Prompt
			if kept.PromptID != "n" {
				line = "aside " + line
			}
			got = append(got, line)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestPresenceExpires(t *testing.T) {
	took := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		listener *review.Listener
		busyAt   time.Time
		after    time.Duration
		want     review.Presence
	}{
		{nil, time.Time{}, 0, review.Presence{State: review.AgentWaiting}},
		{nil, took, review.WorkingFor - time.Second, review.Presence{State: review.AgentWorking, ExpiresInMS: 1000}},
		{nil, took, review.WorkingFor, review.Presence{State: review.AgentWaiting}},
		{
			&review.Listener{Owner: "supervisor"}, took, 0,
			review.Presence{State: review.AgentListening, Owner: "supervisor"},
		},
	} {
		if got := (review.Activity{SeenAt: c.busyAt}).Presence(c.listener, took.Add(c.after)); got != c.want {
			t.Errorf("after %v: got %+v, want %+v", c.after, got, c.want)
		}
	}
}

func TestClipCountsCharacters(t *testing.T) {
	for text, want := range map[string]string{"": "", "日本語": "日本語", "日本語で": "日本…"} {
		if got := review.Clip(text, 3); got != want {
			t.Errorf("Clip(%q) = %q, want %q", text, got, want)
		}
	}
}
