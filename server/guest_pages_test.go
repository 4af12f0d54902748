package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// put writes a file of the review's folder, as one that was saved a while ago.
func (o *opened) put(name, content string) {
	path := filepath.Join(o.dir, name)
	must(o.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(o.t, os.WriteFile(path, []byte(content), 0o600))
	must(o.t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Minute)))
}

func TestAGuestLearnsNothingOfAPageThatHasLeftTheReview(t *testing.T) {
	const entry = `<p>Plan</p><a href="kept.html">More</a>`
	ways := map[string]func(*opened){
		"deleted":  func(o *opened) { must(o.t, os.Remove(filepath.Join(o.dir, "salaries.html"))) },
		"unlinked": func(o *opened) { o.put("kept.html", "<p>Nothing more</p>") },
	}
	for way, leave := range ways {
		for _, isInvitedFirst := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, invited first: %t", way, isInvitedFirst), func(t *testing.T) {
				o := newWorld(t).open("plan.html", entry)
				o.put("kept.html", `<a href="salaries.html">Pay</a>`)
				o.put("salaries.html", "<p>Ninety</p><pre class=mermaid>graph LR\nNinety --> b</pre>")
				o.fetch("kept.html")
				// Once in a frame of the page's, and once by itself.
				o.call("GET /artifact/"+o.artifactToken+"/salaries.html", "", nil,
					"Sec-Fetch-Dest", "iframe", "Sec-Fetch-Mode", "navigate", "Sec-Fetch-Site", "cross-site")
				o.fetch("salaries.html")
				_, owners := o.tab()
				revision := owners.Revisions["salaries.html"]
				if isInvitedFirst {
					o.invite("Design")
				}
				leave(o)
				// The owner's tab may still be on it, and be reloaded.
				o.fetch("salaries.html")
				guest := o.invite("Design")

				_, update := guest.tab()
				told, err := json.Marshal(update)
				must(t, err)
				if strings.Contains(string(told), "salaries") || update.Revisions["kept.html"] == 0 {
					t.Errorf("the guest is told %s", told)
				}
				load := protocol.Load{Page: "salaries.html", Revision: revision}
				for route, got := range map[string]answer{
					"page":     guest.fetch("salaries.html"),
					"revision": guest.fetch(fmt.Sprintf("salaries.html?%s=%d", protocol.RevisionParameter, revision)),
					"round":    guest.fetch(protocol.EarlierFolder + "0/salaries.html"),
					"diagrams": o.call(o.route("diagrams"), guest.token, load),
					"sources": o.call(o.route("sources"), guest.token,
						protocol.SourcesRequest{Before: revision, After: revision}),
				} {
					if strings.Contains(got.body, "Ninety") {
						t.Errorf("%s gives the guest the page", route)
					}
				}
				if _, again := o.tab(); again.Revisions["salaries.html"] != revision {
					t.Errorf("the owner is told %v", again.Revisions)
				}
			})
		}
	}
}

func TestAGuestGetsAPageThatAScriptLeadsToOnceTheOwnerHasSeenIt(t *testing.T) {
	o := newWorld(t).open("plan.html",
		"<script>const next = 'next.html', show = (n) => location.assign(`step-${n}.html`)</script>")
	guest := o.invite("Design")
	for _, name := range []string{"next.html", "step-2.html"} {
		o.put(name, "<p>A step</p>")
		before := guest.fetch(name).status
		o.fetch(name)
		if after := guest.fetch(name).status; before != http.StatusNotFound || after != http.StatusOK {
			t.Errorf("%s: %d, and then %d", name, before, after)
		}
	}
}

func TestAGuestsNoteOnAWithdrawnPageIsNotCalledUnchanged(t *testing.T) {
	o := newWorld(t).open("plan.html", `<a href="more.html">More</a>`)
	o.put("more.html", "<p>Ninety</p>")
	guest := o.invite("Design")
	guest.fetch("more.html")
	_, shown := guest.tab()
	anchor := protocol.Anchor{Page: "more.html", Revision: shown.Revisions["more.html"]}
	anchor.Kind, anchor.Tag, anchor.Selector = "element", "p", "p"
	put := protocol.Put{PromptID: "drop", State: review.NoteQueued, Prompt: "Drop this page", Anchor: &anchor}
	guest.write(protocol.Write{Writer: "g", Seq: 1, Put: &put},
		protocol.Write{Writer: "g", Seq: 2, Send: &protocol.Send{PromptIDs: []string{"drop"}}})
	o.control("ack", protocol.AckRequest{Through: o.check().LastID()})
	o.put("plan.html", `<p>Plan</p>`)
	o.put("more.html", "<p>Eighty</p>")
	o.reply("Dropped")
	if evidence := guest.shown().Notes[0].Evidence; evidence.Fate != review.FateUnknown || evidence.NothingChanged {
		t.Errorf("the evidence is %+v", evidence)
	}
}
