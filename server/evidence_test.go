package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// post sends notes, and has an agent take them.
func (o *opened) post(prompts ...protocol.PostedPrompt) {
	o.t.Helper()
	succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, protocol.PromptsRequest{Prompts: prompts})
	o.control("ack", protocol.AckRequest{Through: o.check().LastID()})
}

func (o *opened) reply(text string, outcomes ...review.NoteOutcome) protocol.ReplyResult {
	o.t.Helper()
	request := protocol.ReplyRequest{Text: text, Answers: outcomes}
	return succeed[protocol.ReplyResult](o.world, o.route("agent-reply"), controlToken, request)
}

// shown returns the review as a tab that opens now is told it.
func (o *opened) shown() protocol.Update {
	socket, update := o.tab()
	_ = socket.CloseNow()
	return update
}

// expectNotes describes each note as "status/group".
func (o *opened) expectNotes(want string) {
	o.t.Helper()
	var got []string
	for _, note := range o.shown().Notes {
		got = append(got, fmt.Sprintf("%s/%s", note.Status, note.Group))
	}
	if strings.Join(got, " ") != want {
		o.t.Errorf("got %q, want %q", got, want)
	}
}

const checkedPage = `<link rel=stylesheet href=site.css><style>:root { --ink: black } .price:hover { color: var(--ink) }
section { padding: 1em } body { line-height: 1.5 } * { margin: 0 }
:root { --base: 3px; --gap: var(--base) } section { & h2 { top: var(--gap); left: 7px } }
@keyframes pulse { to { opacity: .4 } }</style>
<h1>Plan</h1>
<section class=card>
<h2>Option A</h2>
<p>Retry for 24 hours, then park it.</p>
<p class=price>Ten a month</p>
<ul id=steps><li>Build</li><li>Ship</li></ul>
</section>
<p>Unrelated closing words</p>
<img id=logo src=logo.png>
<pre>for each:
  send()
  log()</pre>
<svg><defs><linearGradient><stop offset=".2"/></linearGradient></defs><rect id=box /><text>Queue</text></svg>
<p id=total></p><script>total.textContent = "Total 100"</script>`

func TestWhatBecameOfATarget(t *testing.T) {
	words := protocol.PostedPrompt{Tag: "text", Text: "24 hours"}
	price := protocol.PostedPrompt{Tag: "p", Text: "Ten a month"}
	heading := protocol.PostedPrompt{Tag: "h2", Text: "Option A"}
	steps, logo := protocol.PostedPrompt{Selector: "#steps"}, protocol.PostedPrompt{Selector: "#logo"}
	total, box := protocol.PostedPrompt{Selector: "#total"}, protocol.PostedPrompt{Selector: "#box"}
	code := protocol.PostedPrompt{Tag: "text", Text: "log()"}
	for _, test := range []struct {
		note           protocol.PostedPrompt
		file, old, new string
		want           review.Fate
	}{
		{words, "plan.html", "24", "72", "changed"},
		{words, "plan.html", "24 hours", "24 hours at most", "changed"},
		{words, "plan.html", "24 hours", "<b>24 hours</b>", "changed"},
		{words, "plan.html", "park", "drop", "unchanged"},
		{words, "plan.html", "park", "<b>park</b>", "unchanged"},
		{words, "plan.html", "Retry for", "Retry\n   for", "unchanged"},
		{price, "plan.html", "class=price", "class='price big'", "changed"},
		{price, "plan.html", "<p class=price>Ten a month</p>", "", "changed"},
		{price, "plan.html", "black", "navy", "changed"},
		{price, "site.css", "12px", "20px", "changed"},
		{price, "plan.html", "class=card", "class=card hidden", "changed"},
		{price, "plan.html", "1em", "2em", "unchanged"},
		{price, "site.css", "red", "blue", "unchanged"},
		{price, "plan.html", "<ul", "<p>New neighbour</p><ul", "unchanged"},
		{heading, "plan.html", "<h2>Option A</h2>", "<h3>Option A</h3>", "changed"},
		{heading, "plan.html", "<p>Retry for 24 hours, then park it.</p>", "", "unchanged"},
		{steps, "plan.html", "<li>Ship</li>", "", "changed"},
		{steps, "plan.html", "<li>Ship", "<li>Test<li>Ship", "changed"},
		{steps, "plan.html", "<p class=price>Ten a month</p>", "", "unchanged"},
		{logo, "logo.png", "one", "two", "changed"},
		{logo, "plan.html", "Unrelated", "Other", "unchanged"},
		{code, "plan.html", "  log()", "log()", "changed"},
		{code, "plan.html", "each", "every", "unchanged"},
		{price, "plan.html", "1.5", "1.6", "page_wide"},
		{price, "plan.html", "margin: 0", "margin: 1px", "page_wide"},
		{heading, "plan.html", "3px", "4px", "changed"},
		{heading, "plan.html", "7px", "8px", "changed"},
		{price, "plan.html", "7px", "8px", "unchanged"},
		{price, "plan.html", ".4", ".9", "unknown"},
		{price, "plan.html", "<style>", "<link rel=stylesheet href=more.css><style>", "unknown"},
		{total, "plan.html", "100", "999", "unknown"},
		{price, "plan.html", "100", "999", "unchanged"},
		{box, "plan.html", "Queue", "Kafka", "changed"},
		{box, "plan.html", `".2"`, `".8"`, "unknown"},
		{protocol.PostedPrompt{}, "site.css", "red", "blue", "changed"},
		{protocol.PostedPrompt{}, "site.css", " {", "{", "unchanged"},
	} {
		t.Run(fmt.Sprint(test.note.Text, test.note.Selector, ": ", test.old, " to ", test.new), func(t *testing.T) {
			w := newWorld(t)
			files := map[string]string{
				"plan.html": checkedPage, "site.css": "h1 { color: red } .card { font-size: 12px }", "logo.png": "one",
			}
			w.saveFiles(files)
			o := w.open("plan.html", checkedPage)
			test.note.Prompt = "Change it"
			o.post(test.note)
			w.saveFiles(map[string]string{test.file: strings.Replace(files[test.file], test.old, test.new, 1)})

			closed, evidence := o.reply("Done"), o.shown().Notes[0].Evidence
			if evidence.Fate != test.want || (len(closed.Unchanged) == 1) != (test.want == "unchanged") {
				t.Errorf("got %+v and %+v", *evidence, closed)
			}
			if len(evidence.Differences) == 0 && !evidence.NothingChanged {
				t.Errorf("it points at nothing: %+v", *evidence)
			}
		})
	}
}

func TestOneReplyDoesNotTurnUntouchedNotesGreen(t *testing.T) {
	o := newWorld(t).open("plan.html", checkedPage)
	o.post(
		protocol.PostedPrompt{Prompt: "Longer", Tag: "text", Text: "24 hours"},
		protocol.PostedPrompt{Intent: review.IntentDelete, Tag: "p", Text: "Ten a month", Blocking: true},
		protocol.PostedPrompt{Prompt: "Why?", Intent: review.IntentQuestion},
		protocol.PostedPrompt{Intent: review.IntentPraise})
	o.expectNotes("seen/agent seen/agent seen/agent noted/resolved")

	closed := o.reply("Handled the rest", review.NoteOutcome{ID: 2, Outcome: review.OutcomeDeclined, Text: "No"})
	if !slices.Equal(closed.Closed.Closed, []int{1, 2, 3, 4}) || !slices.Equal(closed.Unchanged, []int{1}) {
		t.Errorf("got %+v", closed)
	}
	o.write(protocol.Write{Writer: "o", Seq: 1, Read: &protocol.Read{NoteIDs: []int{1, 2, 3}, NewestReply: 99}})
	o.send("next")
	o.expectNotes("unchanged/needs_you declined/needs_you unchecked/needs_you noted/resolved sent/agent")
	if tally := o.shown().Status.Tally; tally.Answers != 3 || tally.Blocking != 1 {
		t.Errorf("got %+v", tally)
	}
}

func TestASaveAfterTheReplyCounts(t *testing.T) {
	o := newWorld(t).open("plan.html", checkedPage)
	o.post(protocol.PostedPrompt{Prompt: "Longer", Tag: "text", Text: "24 hours"})
	o.reply("Will do")
	o.write(protocol.Write{Writer: "o", Seq: 1, Read: &protocol.Read{NoteIDs: []int{1}, NewestReply: 99}})
	o.save(strings.Replace(checkedPage, "24", "72", 1))
	o.changes()
	o.expectNotes("changed/needs_you")
}

func TestANoteThatFoldedComesBackIfItsChangeIsUndone(t *testing.T) {
	o := newWorld(t).open("plan.html", checkedPage)
	o.post(protocol.PostedPrompt{Prompt: "Longer", Tag: "text", Text: "24 hours"})
	o.save(strings.Replace(checkedPage, "24", "72", 1))
	o.reply("Done")
	o.do(protocol.Write{Read: &protocol.Read{NoteIDs: []int{1}, NewestReply: 99}})
	o.expectNotes("changed/resolved")
	o.save(checkedPage)
	o.changes()
	o.expectNotes("unchanged/needs_you")

	o.send("another")
	o.save(strings.Replace(checkedPage, "24", "96", 1))
	o.changes()
	o.expectNotes("changed/needs_you sent/agent")
}

func TestADeletionIsBorneOutOnlyByATargetThatIsGone(t *testing.T) {
	o := newWorld(t).open("plan.html", checkedPage)
	o.post(protocol.PostedPrompt{Intent: review.IntentDelete, Tag: "p", Text: "Ten a month"},
		protocol.PostedPrompt{Intent: review.IntentDelete, Tag: "li", Text: "Ship"})
	o.save(strings.NewReplacer("Ten a", "Nine a", "<li>Ship</li>", "").Replace(checkedPage))
	if closed := o.reply("Done"); !slices.Equal(closed.Doubtful, []int{1}) || len(closed.Unchanged) > 0 {
		t.Errorf("got %+v", closed)
	}
	o.expectNotes("unchecked/needs_you changed/needs_you")
}

func TestAReopenedNoteNeedsEvidenceOfItsOwn(t *testing.T) {
	o := newWorld(t).open("plan.html", checkedPage)
	o.post(protocol.PostedPrompt{Prompt: "Longer", Tag: "text", Text: "24 hours"})
	o.save(strings.Replace(checkedPage, "24", "48", 1))
	o.reply("Done")

	anchor := o.shown().Notes[0].Anchor
	again := protocol.Put{PromptID: "again", State: "queued", Prompt: "More", ReplyTo: 1, Anchor: anchor}
	o.write(protocol.Write{Writer: "o", Seq: 1, Put: &again},
		protocol.Write{Writer: "o", Seq: 2, Send: &protocol.Send{PromptIDs: []string{"again"}}})
	o.control("ack", protocol.AckRequest{Through: o.check().LastID()})
	o.save(strings.NewReplacer("24", "48", "Unrelated", "Other").Replace(checkedPage))
	o.reply("Done again")
	o.expectNotes("changed/resolved unchanged/needs_you")
}

func TestAGuestGetsNoQuotesFromAnothersEvidence(t *testing.T) {
	o := newWorld(t).open("plan.html", "<h1>Keys</h1><p>The password is hunter2</p>")
	o.post(protocol.PostedPrompt{Prompt: "No secrets"})
	o.save("<h1>Keys</h1><p>The password is in the vault</p>")
	o.reply("Done")
	if evidence := o.invite("Design").shown().Notes[0].Evidence; len(evidence.Differences) > 0 {
		t.Errorf("got %+v", evidence)
	}
}
