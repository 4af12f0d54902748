//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var releaseBinary = flag.String("record-release", "", "make the fixture of a release's state with this `binary`")

// recordedPlan is plan.html. Each revision puts more paragraphs above the rest, so that the notes' lines move.
const recordedPlan = `<!doctype html>
%s<h1 id="title">Rollout plan</h1>
<p id="first">We start with the canary.</p>
<p id="second">Retries last 24 hours.</p>
<pre class="mermaid">flowchart LR
  a[Client] --> b[Server]</pre>
`

const recordedAgent = `prompt=$(cat)
case $prompt in
*Europe*) printf '%s\n' "$prompt" >resumed && echo 'Thanks' ;;
*'Name the region'*) echo 'I need to ask' >&2 && lavish ask "$LAVISH_AXI_TASK_FILE" 'Which region?' >/dev/null ;;
*) echo 'Fixed the title' ;;
esac
`

// TestRecordARelease makes releaseFixture, through a release's own commands and routes:
//
//	go test ./cmd/lavish -run RecordARelease -record-release /path/to/that/lavish
func TestRecordARelease(t *testing.T) {
	if *releaseBinary == "" {
		t.Skip("this runs only with -record-release")
	}
	if _, err := os.Stat(releaseFixture); err == nil {
		t.Fatalf("%s exists already", releaseFixture)
	}
	must(t, os.Mkdir(recordedDir, 0o700))
	t.Cleanup(func() { _ = os.RemoveAll(recordedDir) })
	m := releaseMachine(t, recordedDir, recordedPort)
	m.binary = *releaseBinary
	m.env = append(m.env, "LAVISH_AXI_TASK_ANSWER_TIMEOUT_MS=3153600000000") // A hundred years.

	recorded := recordPlan(m)
	recorded.TaskOwner = recordTasks(m)
	m.run("stop")
	for _, name := range []string{"bundles", "server.log", "server.lock", "start.lock"} {
		must(t, os.RemoveAll(m.path("home/.lavish-axi/"+name)))
	}
	copyFiles(t, m.dir, releaseFixture, strings.NewReplacer())

	recorded.Answers = m.answers(recorded)
	encoded, err := json.MarshalIndent(recorded, "", "  ")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(releaseFixture, "answers.json"), append(encoded, '\n'), 0o600))
}

// recordedTab writes as the review page does. It spells the JSON out, since today's types may not be the release's.
type recordedTab struct {
	*machine
	link, name string
	seq        int
}

func (tab *recordedTab) write(kind, value string) {
	tab.t.Helper()
	tab.seq++
	body := fmt.Sprintf(`{"writes":[{"writer":%q,"seq":%d,%q:%s}]}`, tab.name, tab.seq, kind, value)
	tab.holds(string(tab.call(tab.link, "writes", body)), "!refused")
}

// put stores a note. Its other fields, if any, each start with a comma.
func (tab *recordedTab) put(state, prompt, fields string) (id string) {
	id = strings.ReplaceAll(prompt, " ", "-")
	tab.write("put", fmt.Sprintf(`{"prompt_id":%q,"state":%q,"prompt":%q%s}`, id, state, prompt, fields))
	return id
}

func (tab *recordedTab) say(prompt, fields string) {
	tab.write("send", fmt.Sprintf(`{"prompt_ids":[%q]}`, tab.put("queued", prompt, fields)))
}

// attach uploads an image, and returns its id and the field of a note that has it.
func (tab *recordedTab) attach(name string, width int) (id, field string) {
	var picture bytes.Buffer
	must(tab.t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, 2))))
	var stored struct{ Attachment struct{ ID string } }
	must(tab.t, json.Unmarshal(tab.call(tab.link, "attachments?upload="+name, picture.String()), &stored))
	return stored.Attachment.ID, fmt.Sprintf(`,"attachments":[{"upload":%q,"name":"%[1]s.png"}]`, name)
}

func recordPlan(m *machine) (recorded recording) {
	const (
		inFirstRevision = `"page":"plan.html","revision":1`
		onTitle         = `,"anchor":{"kind":"element","tag":"h1","element":1,"selector":"#title",` +
			`"label":"Heading","quote":"Rollout plan",` + inFirstRevision + `}`
		onWords = `,"anchor":{"kind":"text","tag":"text","element":3,"selector":"#second","label":"Text",` +
			`"quote":"24 hours","offset":11,"length":7,"prefix":"Retries last ","suffix":".",` + inFirstRevision + `}`
	)
	save := func(above string) string {
		must(m.t, os.WriteFile(m.path("plan.html"), fmt.Appendf(nil, recordedPlan, above), 0o644))
		return m.run("plan.html").Session.URL
	}
	recorded.Owner = save("")
	owner := &recordedTab{machine: m, link: recorded.Owner, name: "owner-tab"}
	owner.say("Done", onTitle)
	owner.say("Declined", onWords)
	owner.say("Questioned", onTitle+`,"width":390`)
	id, withImage := owner.attach("sketch", 3)
	recorded.Image = id
	owner.say("Seen", onWords+withImage)
	m.run("poll", "plan.html")
	save("<p>Second round.</p>\n")
	m.run("reply", "plan.html", "--done", "1=Renamed **it**", "--declined", "2=Out of scope", "--question", "3=How?")
	owner.say("Leased", onTitle+`,"reply_to":1`)
	m.run("poll", "plan.html", "--no-ack")
	save("<p>Second round.</p>\n<p>Third round.</p>\n")
	owner.say("Unseen", onWords)
	owner.put("draft", "A draft", onTitle)
	_, withImage = owner.attach("mockup", 5)
	owner.put("queued", "In the queue", onWords+withImage)
	owner.put("queued", "72 hours", onWords+`,"old":"24 hours"`)
	owner.write("draw", `{"id":"r3e6","revision":3,"element":6,"scene":"{\"type\":\"excalidraw\",\"elements\":[]}",`+
		`"baseline":"[]","source":"flowchart LR\n  a[Client] --> b[Server]","source_hash":"an-earlier-hash",`+
		`"edits":["Added a cache"],"stats":{"added":1}}`)
	m.call(owner.link, "layout", `{"page":"plan.html","edition":{"revision":3},"complete":true,"width":390,`+
		`"findings":[{"rule":"clipped-text","detail":"It is cut off","axis":"x","overflow_px":12,`+
		`"target":{"kind":"element","tag":"p","element":4,"selector":"#first","quote":"We start with the canary."}}]}`)

	recorded.Guest = m.run("invite", "plan.html", "--name", "Design", "--expires", "36500d").Invite.URL
	guest := &recordedTab{machine: m, link: recorded.Guest, name: "guest-tab"}
	guest.say("From the guest", "")
	guest.put("draft", "A draft of the guest", "")
	m.run("ask", "plan.html", "Who signs off?", "--option", "Legal", "--option", "Security", "--multiple")
	return recorded
}

// recordTasks leaves one task completed and one that awaits an answer, and returns the link to their review.
func recordTasks(m *machine) string {
	p := &project{machine: m, folder: m.dir, file: m.path("task.html")}
	p.write("task.html", "<h1>Task</h1>\n")
	p.write("agent.sh", recordedAgent)
	m.run("setup", "agent", "--", "/bin/sh", m.path("agent.sh"))
	p.open("--wake")
	m.send(p.link, "title", "Fix the title")
	p.await("completed")
	m.send(p.link, "region", "Name the region")
	p.await("awaiting_user")
	return p.link
}
