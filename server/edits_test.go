package server

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// suggestion serves the page, and returns the writes that retype its heading and apply that.
func (o *opened) suggestion(name, old, retyped string) []protocol.Write {
	o.call("GET /artifact/"+o.artifactToken+"/plan.html", "", nil)
	_, shown := o.tab()
	anchor := protocol.Anchor{
		Target:   review.Target{Kind: review.AnchorElement, Tag: "h1", Element: 1, Quote: old},
		Page:     "plan.html",
		Revision: shown.Revisions["plan.html"],
	}
	note := protocol.Put{PromptID: name, State: review.NoteQueued, Old: old, Prompt: retyped, Anchor: &anchor}
	return []protocol.Write{
		{Writer: name, Seq: 1, Put: &note},
		{Writer: name, Seq: 2, Apply: &protocol.Apply{PromptID: name}},
	}
}

func (o *opened) content() string {
	content, err := os.ReadFile(o.file)
	must(o.t, err)
	return string(content)
}

func TestAnAppliedEditKeepsTheModeGoesWithAnySendAndCanBeUndone(t *testing.T) {
	const source = "<h1>Old &#38; title</h1>\n<p>Body</p>"
	o := newWorld(t).open("plan.html", source)
	must(t, os.Chmod(o.file, 0o640))
	o.write(o.suggestion("first", "Old & title", "New")...)
	if info, _ := os.Stat(o.file); o.content() != "<h1>New</h1>\n<p>Body</p>" || info.Mode().Perm() != 0o640 {
		t.Errorf("the file is %q, mode %v", o.content(), info.Mode())
	}
	o.write(protocol.Write{Writer: "first", Seq: 3, Apply: &protocol.Apply{PromptID: "first", Undo: true}})
	if o.content() != source {
		t.Errorf("undo left %q", o.content())
	}

	o.write(o.suggestion("second", "Old & title", "Newer title")...)
	must(t, os.WriteFile(o.file, []byte("<p>Added by the agent</p>\n"+o.content()), 0o600))
	o.write(protocol.Write{Writer: "second", Seq: 3, Apply: &protocol.Apply{PromptID: "second", Undo: true}})
	if want := "<p>Added by the agent</p>\n<h1>Old &amp; title</h1>\n<p>Body</p>"; o.content() != want {
		t.Errorf("undo after a save left %q", o.content())
	}

	must(t, os.WriteFile(o.file, []byte(source), 0o600))
	o.write(o.suggestion("third", "Old & title", "Final")...)
	o.send("message")
	got := o.check().Prompts
	if len(got) != 2 {
		t.Fatalf("the agent got %+v", got)
	}
	if edit := got[0]; edit.Tag != "edit" || edit.Text != "Old & title" || edit.Prompt != "Final" || *edit.Line != 1 {
		t.Errorf("the agent got the edit as %+v", edit)
	}
}

func TestASaveThatRacesWithApplyLosesNeitherSidesWords(t *testing.T) {
	if testing.Short() {
		t.Skip("this test is slow: it repeats a race many times")
	}
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere there is a moment between the check and the rename")
	}
	o := newWorld(t).open("plan.html", "")
	for round := range 40 {
		name, agents := fmt.Sprint("edit-", round), fmt.Sprintf("<h1>Title</h1><p>The agent's words %d</p>", round)
		must(t, os.WriteFile(o.file, []byte("<h1>Title</h1><p>Before</p>"), 0o600))
		writes := o.suggestion(name, "Title", name)
		o.write(writes[0])

		var racing sync.WaitGroup
		racing.Go(func() { o.write(writes[1]) })
		for range round % 20 {
			o.call("GET /health", "", nil) // staggers the save across the steps of the apply
		}
		must(t, os.WriteFile(o.file+".new", []byte(agents), 0o600))
		must(t, os.Rename(o.file+".new", o.file))
		racing.Wait()

		o.write(protocol.Write{Writer: name, Seq: 3, Send: &protocol.Send{PromptIDs: []string{name}}})
		note := o.check().Prompts[0]
		o.control("ack", protocol.AckRequest{Through: note.ID})
		told := note.Tag == "suggestion" || strings.Contains(note.Context, "changed since")
		if o.content() != agents || note.Prompt != name || !told {
			t.Fatalf("round %d: the file is %q, and the agent got %+v", round, o.content(), note)
		}
	}
}
