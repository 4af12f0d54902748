//go:build unix

package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// releaseFixture holds a state folder that release 95ec1ea wrote, the pages under review, and in answers.json what
// that release said about them. TestRecordARelease made it. Never edit it or record it again: it stands for the
// folders that people already have.
const releaseFixture = "testdata/release-95ec1ea"

// recordedDir and recordedPort are where the release ran. The name is long so that any temporary folder can be padded
// to the same length.
var recordedDir = "/tmp/lavish-release-" + strings.Repeat("x", 160)

const recordedPort = "14999"

// recording is answers.json.
type recording struct {
	// Owner and Guest are the links to plan.html, and TaskOwner is the link to task.html.
	Owner, Guest, TaskOwner string
	// Image is the id of an image that is attached to a note.
	Image   string
	Answers map[string]any
}

func TestTheStateOfAReleaseGivesTheSameAnswers(t *testing.T) {
	m, recorded := restoreRelease(t)
	answers := m.answers(recorded)
	if len(answers) != len(recorded.Answers) {
		t.Errorf("got %d answers, and %d were recorded", len(answers), len(recorded.Answers))
	}
	for question, want := range recorded.Answers {
		for _, difference := range differences(question, answers[question], want) {
			t.Error(difference)
		}
	}
}

func TestALeaseOfAReleaseCanBeAcknowledged(t *testing.T) {
	m, _ := restoreRelease(t)
	if err := m.command("ack", "plan.html", "--through", "6").Run(); err == nil {
		t.Error("a note that was never delivered could be acknowledged")
	}
	if cursor := m.run("ack", "plan.html", "--through", "5").Ack.Cursor; cursor != 5 {
		t.Errorf("the cursor is %d", cursor)
	}
	var got []string
	for _, note := range m.run("poll", "plan.html", "--timeout-ms", "0").Prompts {
		got = append(got, fmt.Sprint(note.ID, " ", note.Prompt, " ", note.Redelivered))
	}
	m.expect(strings.Join(got, ", "), "6 Unseen false, 7 From the guest false")
}

func TestATaskOfAReleaseResumesWithItsAnswer(t *testing.T) {
	m, recorded := restoreRelease(t)
	p := &project{machine: m, folder: m.dir, file: m.path("task.html"), link: recorded.TaskOwner}
	waiting := p.await("awaiting_user")
	// The recorded agent edits nothing, and output alone closes no note.
	p.write("task.html", p.read("task.html")+"<p>In Europe</p>")
	p.say("Europe")
	if resumed := p.await("completed"); resumed.ID != waiting.ID {
		t.Errorf("task %d went on as %d", waiting.ID, resumed.ID)
	}
	p.holds(p.read("resumed"), "null,agent,ask,Which region?", `3,message,null,"",Europe`)
	p.expect(p.conversation(), "done:Fix the title | sent:Fixed the title | "+
		"done:Name the region | sent:Which region? | done:Europe | sent:Thanks")
}

// restoreRelease copies the fixture into a scratch folder.
//
// A review's key is the hash of its file's path, so the paths, the keys and the port are replaced in every file,
// the database included. That needs no knowledge of the schema, and it leaves the database sound, since each
// replacement has the length of the original and the keys keep their order in the indexes.
func restoreRelease(t *testing.T) (*machine, recording) {
	t.Parallel()
	m := releaseMachine(t, folderLikeTheRecorded(t), freePort())
	pairs := []string{recordedDir, m.dir, "127.0.0.1:" + recordedPort, "127.0.0.1:" + m.port}
	for _, page := range []string{"/plan.html", "/task.html"} {
		pairs = append(pairs, review.Key(recordedDir+page), review.Key(m.dir+page))
	}
	copyFiles(t, releaseFixture, m.dir, strings.NewReplacer(pairs...))
	content, err := os.ReadFile(m.path("answers.json"))
	must(t, err)
	var recorded recording
	must(t, json.Unmarshal(content, &recorded))
	return m, recorded
}

func releaseMachine(t *testing.T, dir, port string) *machine {
	m := machineAt(t, dir, port)
	m.env = append(m.env, "PATH=/usr/bin:/bin", "TZ=UTC", "LAVISH_AXI_ATTACHMENT_TTL_MS=off")
	return m
}

// folderLikeTheRecorded returns a path as long as recordedDir, in which the two pages' keys sort as they do there.
func folderLikeTheRecorded(t *testing.T) string {
	parent, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	digits := len(recordedDir) - len(parent+"/")
	if digits < 3 {
		t.Fatalf("the path of the temporary folder is too long: %s", parent)
	}
	planIsFirst := func(dir string) bool { return review.Key(dir+"/plan.html") < review.Key(dir+"/task.html") }
	for attempt := 0; ; attempt++ {
		if dir := fmt.Sprintf("%s/%0*d", parent, digits, attempt); planIsFirst(dir) == planIsFirst(recordedDir) {
			return dir
		}
	}
}

// copyFiles copies the regular files of a folder, and applies the replacer to their names and their content.
func copyFiles(t *testing.T, from, to string, replacer *strings.Replacer) {
	source := os.DirFS(from)
	must(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		path := filepath.Join(to, replacer.Replace(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		return os.WriteFile(path, []byte(replacer.Replace(string(content))), 0o600)
	}))
}

// answers asks about everything in the fixture. The release was asked by this same function. The questions that
// change the state come last.
func (m *machine) answers(of recording) map[string]any {
	answers := map[string]any{}
	keep := func(question string, answer []byte) {
		var decoded any
		must(m.t, json.Unmarshal(answer, &decoded))
		answers[question] = decoded
	}
	ask := func(lines ...string) {
		for _, line := range lines {
			keep("lavish "+line, m.runJSON(strings.Fields(line)...))
		}
	}
	ask("tasks", "tasks 1", "tasks 2", "setup agent")
	ask("history task.html", "history plan.html", "invite plan.html --list")
	var home struct{ Sessions json.RawMessage }
	must(m.t, json.Unmarshal(m.runJSON(), &home))
	keep("the list of reviews", home.Sessions)
	keep("the owner's tab", m.firstUpdate(of.Owner))
	keep("the guest's tab", m.firstUpdate(of.Guest))
	keep("the tab of the tasks", m.firstUpdate(of.TaskOwner))
	keep("the owner's diagrams", m.call(of.Owner, "diagrams", `{"page":"plan.html","revision":3}`))
	keep("the guest's diagrams", m.call(of.Guest, "diagrams", `{"page":"plan.html","revision":3}`))
	keep("the changes", m.changesSinceOpening(of.Owner))
	answers["the image's hash"] = fmt.Sprintf("%x", sha256.Sum256(m.image(of.Owner, of.Image)))
	ask("poll plan.html --timeout-ms 0", "poll plan.html --replay", "open plan.html", "open task.html")
	return answers
}

// changesSinceOpening puts the list in the shape that the release's review page was given.
func (m *machine) changesSinceOpening(link string) []byte {
	var list protocol.ChangeList
	must(m.t, json.Unmarshal(m.call(link, "changes", `{"revision":3,"round":0}`), &list))
	tags := map[string]string{"Paragraph": "p"}
	var blocks []map[string]any
	for _, change := range list.Changes {
		blocks = append(blocks, map[string]any{
			"kind": change.Kind, "element": change.Elements[0], "tag": tags[change.Name], "section": change.Section,
			"words": change.Words,
		})
	}
	encoded, err := json.Marshal(map[string]any{"total": list.Total, "blocks": blocks})
	must(m.t, err)
	return encoded
}

// call posts to one of a link's routes, and expects success.
func (m *machine) call(link, route, body string) []byte {
	m.t.Helper()
	status, answer, err := callLink(link, route, strings.NewReader(body))
	if err != nil || status != http.StatusOK {
		m.t.Fatalf("%s: %d %s %v", route, status, answer, err)
	}
	return []byte(answer)
}

func (m *machine) firstUpdate(link string) []byte {
	socket, err := openTab(m.t.Context(), link)
	must(m.t, err)
	defer func() { _ = socket.CloseNow() }()
	var first struct{ Update json.RawMessage }
	must(m.t, wsjson.Read(m.t.Context(), socket, &first))
	return first.Update
}

func (m *machine) image(link, id string) []byte {
	address, token := routeOf(link, "attachments/"+id)
	request, err := http.NewRequest(http.MethodGet, address+"?t="+token, nil)
	must(m.t, err)
	status, content, err := exchange(request)
	if err != nil || status != http.StatusOK {
		m.t.Fatalf("the image: %d %s %v", status, content, err)
	}
	return []byte(content)
}

// notStored names the fields that do not come from the state folder: advice, what depends on the clock or on whether
// the binary has the whiteboard, and the revision that the request for changes had named.
var notStored = []string{"next_step", "self_paint_warning", "presence", "editable", "base"}

// differences lists what a JSON value lacks of another. An object may have more fields than are wanted.
func differences(path string, got, want any) (found []string) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for name := range want {
				if !slices.Contains(notStored, name) {
					found = append(found, differences(path+"."+name, got[name], want[name])...)
				}
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprintf("%s[%d]", path, i), got[i], want[i])...)
			}
			return found
		}
	}
	if reflect.DeepEqual(got, want) {
		return nil
	}
	return []string{fmt.Sprintf("%s: got %v, want %v", path, got, want)}
}
