package server

import (
	"os"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func TestAPostedNoteFollowsItsTargetAsAClickedOneDoes(t *testing.T) {
	const before = "<h1>Plan</h1><h2>Milestones</h2>\n<p id=when>In July</p>\n" +
		"<p>We retry for 24 hours at most.</p>\n<ul><li>Option A\n<li>Option B</ul>\n<p>Later</p><p>Later</p>"
	const after = "<p>Draft</p>\n<h1>Plan</h1><h2>Phases</h2>\n<p>By autumn</p>\n" +
		"<p>We retry for 72 hours at most.</p>\n<ul><li>Option B</ul>\n<p>Later</p><p>Later</p>"
	cases := []struct {
		posted  protocol.PostedPrompt
		line    int
		context string
	}{
		{protocol.PostedPrompt{Tag: "h2", Text: "Milestones"}, 2, "reworded since: was “Milestones”, now “Phases”"},
		{protocol.PostedPrompt{Selector: "#when"}, 3, "reworded since: was “In July”, now “By autumn”"},
		{protocol.PostedPrompt{Text: "24 hours"}, 4, "reworded since: was “24 hours”, now “72 hours”"},
		{protocol.PostedPrompt{Tag: "li", Text: "Option A"}, 0, "changed or removed since"},
		{protocol.PostedPrompt{Tag: "p", Text: "Later"}, 0, ""},
	}
	o := newWorld(t).open("plan.html", before)
	var request protocol.PromptsRequest
	for _, c := range cases {
		c.posted.Prompt = "Look at this"
		request.Prompts = append(request.Prompts, c.posted)
	}
	succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, request)
	must(t, os.WriteFile(o.file, []byte(after), 0o600))

	notes := o.check().Prompts
	if len(notes) != len(cases) {
		t.Fatalf("the agent got %+v", notes)
	}
	for i, c := range cases {
		line := 0
		if notes[i].Line != nil {
			line = *notes[i].Line
		}
		if line != c.line || notes[i].Context != c.context {
			t.Errorf("%+v: got line %d and %q, want %d and %q", c.posted, line, notes[i].Context, c.line, c.context)
		}
	}
}
