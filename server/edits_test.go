package server

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/document"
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

// selection returns the writes that retype some words of the first paragraph and apply that.
func (o *opened) selection(name, old, retyped string) []protocol.Write {
	writes := o.suggestion(name, old, retyped)
	doc := document.Parse("plan.html", []byte(o.content()))
	writes[0].Put.Anchor.Target = review.Target{
		Kind: review.AnchorText, Tag: "text", Element: 1, Quote: old,
		Offset: strings.Index(doc.Text, document.Squeeze(old)), Length: len(document.Squeeze(old)),
	}
	return writes
}

func undo(name string) protocol.Write {
	return protocol.Write{Writer: name, Seq: 3, Apply: &protocol.Apply{PromptID: name, Undo: true}}
}

func TestAnEditIsAppliedAfterASaveOnlyIfItsWordsAreUnchanged(t *testing.T) {
	for name, c := range map[string]struct{ saved, want string }{
		"a block added above": {"<p>New</p>\n<p>Retry for 24 hours.</p>", "<p>New</p>\n<p>Retry for 3 days.</p>"},
		"the same words added": {
			"<p>Wait 24 hours</p><p>Retry for 24 hours.</p>", "<p>Wait 24 hours</p><p>Retry for 3 days.</p>",
		},
		"its sentence reworded": {"<p>Retry jobs for 24 hours.</p>", "<p>Retry jobs for 3 days.</p>"},
		"its words changed":     {saved: "<p>Retry for 48 hours.</p>"},
		"its block rewritten":   {saved: "<p>Give up at once.</p>"},
		"its block deleted":     {saved: "<h1>Nothing</h1>"},
	} {
		t.Run(name, func(t *testing.T) {
			o := newWorld(t).open("plan.html", "<p>Retry for 24 hours.</p>")
			writes := o.selection("edit", "24 hours", "3 days")
			o.write(writes[0])
			must(t, os.WriteFile(o.file, []byte(c.saved), 0o600))
			refused := o.write(writes[1]).Refused
			if c.want == "" {
				const why = "those words have changed in the file meanwhile, so your edit stays a suggestion"
				if o.content() != c.saved || len(refused) != 1 || refused[0].Message != why {
					t.Errorf("the file is %q, and the refusals are %+v", o.content(), refused)
				}
				return
			}
			if o.content() != c.want || len(refused) > 0 {
				t.Errorf("the file is %q, and the refusals are %+v", o.content(), refused)
			}
			if o.write(undo("edit")); o.content() != c.saved {
				t.Errorf("undo left %q, and not the agent's save", o.content())
			}
		})
	}
}

func TestTwoEditsInOneParagraphBothStand(t *testing.T) {
	const source, first = "<p>Retry for 24 hours, then page the owner.</p>", "Retry for 72 hours, then page the owner."
	applyBoth := func() *opened {
		o := newWorld(t).open("plan.html", source)
		o.write(o.suggestion("first", "Retry for 24 hours, then page the owner.", first)...)
		o.write(o.suggestion("second", first, "Retry for 72 hours, then page the team.")...)
		return o
	}
	o := applyBoth()
	o.send("message")
	for _, edit := range o.check().Prompts[:2] {
		if edit.Tag != "edit" || edit.Context != "already in the file: read it again before you write" {
			t.Errorf("the agent got %+v", edit)
		}
	}

	o = applyBoth()
	if o.write(undo("first")); o.content() != "<p>Retry for 24 hours, then page the team.</p>" {
		t.Errorf("undoing the first left %q", o.content())
	}
	if o.write(undo("second")); o.content() != source {
		t.Errorf("undoing both left %q", o.content())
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
		// The edit may have gone in after the save. Otherwise the agent must be told that it is not in the file.
		want := agents
		if note.Tag == "edit" && !strings.Contains(note.Context, "changed since") {
			want = strings.Replace(agents, "Title", name, 1)
		}
		if o.content() != want || note.Prompt != name {
			t.Fatalf("round %d: the file is %q, and the agent got %+v", round, o.content(), note)
		}
	}
}
