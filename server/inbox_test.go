package server

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func (w *world) findNotes(query string) protocol.NoteMatches {
	return succeed[protocol.NoteMatches](w, "POST /api/inbox/notes", inboxToken, protocol.NoteSearch{Query: query})
}

// say sends notes whose words could not serve as their ids.
func (o *opened) say(prompts ...string) {
	var notes []map[string]string
	for _, prompt := range prompts {
		notes = append(notes, map[string]string{"prompt": prompt})
	}
	succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, map[string]any{"prompts": notes})
}

func (o *opened) store(seq int, state review.NoteState, prompt string) {
	put := protocol.Put{PromptID: strings.ReplaceAll(prompt, " ", "-"), State: state, Prompt: prompt}
	if refused := o.write(protocol.Write{Writer: "tab", Seq: seq, Put: &put}).Refused; len(refused) > 0 {
		o.t.Fatalf("%s was refused: %v", prompt, refused)
	}
}

func TestTheInboxFindsOnlyTheNotesThatTheOwnerCanSee(t *testing.T) {
	w := newWorld(t)
	plan, other := w.open("plan.html", "<p>a"), w.open("other.html", "<p>b")
	guest := plan.invite("Design")
	plan.say("The RETRY limit is\ntoo low", "Another matter")
	guest.say("limit of a guest's retry")
	guest.store(1, review.NoteQueued, "retry limit that a guest has queued")
	other.store(1, review.NoteDraft, "retry limit in a draft")
	other.store(2, review.NoteQueued, "queued retry limit")

	want := []protocol.NoteMatch{
		{Key: other.key, Excerpt: "queued retry limit"},
		{Key: plan.key, ID: 3, Excerpt: "limit of a guest's retry"},
		{Key: plan.key, ID: 1, Excerpt: "The RETRY limit is too low"},
	}
	if got := w.findNotes(" Limit retry "); !slices.Equal(got.Notes, want) || got.HasMore {
		t.Errorf("got %+v", got)
	}
	for _, query := range []string{"", " ", "%", "retry absent"} {
		if got := w.findNotes(query); len(got.Notes) > 0 {
			t.Errorf("%q found %+v", query, got.Notes)
		}
	}
}

func TestASearchOfNotesIsBounded(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	long := strings.Repeat("İ", 500) + " ÉCLAIR " + strings.Repeat("z", 500)
	o.say(slices.Repeat([]string{long}, maxNoteMatches+1)...)

	got := o.findNotes("éclair")
	if len(got.Notes) != maxNoteMatches || !got.HasMore || got.Notes[0].ID != maxNoteMatches+1 {
		t.Fatalf("got %d notes, has_more %v", len(got.Notes), got.HasMore)
	}
	want := "…" + strings.Repeat("İ", 39) + " ÉCLAIR " + strings.Repeat("z", 113) + "…"
	if got.Notes[0].Excerpt != want {
		t.Errorf("the excerpt is %s", got.Notes[0].Excerpt)
	}
	tooLong := protocol.NoteSearch{Query: strings.Repeat("z", protocol.MaxSearchLength+1)}
	refused := o.call("POST /api/inbox/notes", inboxToken, tooLong)
	if refused.status != http.StatusBadRequest || !strings.Contains(refused.body, "200 characters") {
		t.Errorf("a long search: %d %s", refused.status, refused.body)
	}
}

func TestTheRootSaysHowToGetInAndNothingElse(t *testing.T) {
	w := newWorld(t)
	empty := w.call("GET /", "", nil)
	if empty.status != http.StatusOK || !strings.Contains(empty.body, "<code>lavish inbox</code>") {
		t.Fatalf("got %d %s", empty.status, empty.body)
	}
	o := w.open("plan.html", "<p>a")
	for _, secret := range []string{inboxToken, controlToken} {
		if strings.Contains(empty.body, secret) {
			t.Errorf("it holds %s", secret)
		}
	}
	if got := w.call("GET /", o.token, nil); got.body != empty.body {
		t.Errorf("with a review open it is %s", got.body)
	}
}
