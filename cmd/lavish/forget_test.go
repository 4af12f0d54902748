//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/state"
)

func (m *machine) stateFile(name string) string { return m.path("home/.lavish-axi/" + name) }

// plant writes a file into the state folder, as if that had happened some time ago.
func (m *machine) plant(name, content string, age time.Duration) {
	m.t.Helper()
	path, then := m.stateFile(name), time.Now().Add(-age)
	must(m.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(m.t, os.WriteFile(path, []byte(content), 0o600))
	must(m.t, os.Chtimes(path, then, then))
}

// filesHolding names the files of the state folder that have some words in them.
func (m *machine) filesHolding(words string) string {
	m.t.Helper()
	var names []string
	folder := os.DirFS(m.stateFile(""))
	must(m.t, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if content, _ := fs.ReadFile(folder, name); bytes.Contains(content, []byte(words)) {
			names = append(names, name)
		}
		return err
	}))
	return strings.Join(names, " ")
}

// oldSession is an entry of lavish-axi's state.json, for a review that ended some days ago.
func (m *machine) oldSession(name string, days int, fields string) (key, entry string) {
	dir, err := filepath.EvalSymlinks(m.dir)
	must(m.t, err)
	file := filepath.Join(dir, name)
	ended := time.Now().AddDate(0, 0, -days).UTC().Format(time.RFC3339)
	key = review.Key(file)
	return key, fmt.Sprintf(`%q: {"file": %q, "status": "ended", "updated_at": %q, %s}`, key, file, ended, fields)
}

func chatOf(words string) string {
	return fmt.Sprintf(`"chat": [{"role": "agent", "text": %q}]`, words)
}

func TestAForgottenReviewsWordsAreInNoFile(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "LAVISH_AXI_DEBUG=1")
	key, forgotten := m.oldSession("plan.html", 1, chatOf("An imported zebra"))
	_, other := m.oldSession("other.html", 1, chatOf("A giraffe"))
	m.plant("state.json", `{"sessions": {`+forgotten+`, `+other+`}}`, time.Hour)
	m.plant("state.json.bak", `{"sessions": {"damaged, `+forgotten+`, `+other, time.Hour)
	m.plant("whiteboards/"+key+"/notes.txt", "A drawn zebra", time.Hour)
	m.plant("tasks/"+key+"/1.log", "A printed zebra", 0)

	m.send(m.run("plan.html").Session.URL, "long", strings.Repeat("A zebra. ", 25_000))
	m.run("poll", "plan.html", "--timeout-ms", "0")
	m.run("reply", "plan.html", "--agent-reply", "No zebra")
	m.run("stop")
	before, err := os.Stat(m.stateFile("lavish.db"))
	must(t, err)
	m.run("reply", "plan.html", "--agent-reply", "A zebra in the log")
	m.run("end", "plan.html")
	m.holds(string(m.runJSON("forget", "plan.html")), `"forgotten"`, "!warning")

	m.expect(m.filesHolding("zebra"), "")
	m.expect(m.filesHolding("A giraffe"), "lavish.db state.json.bak state.json.bak2")
	after, err := os.Stat(m.stateFile("lavish.db"))
	must(t, err)
	if freed := before.Size() - after.Size(); freed < 200_000 {
		t.Errorf("only %d bytes were given back", freed)
	}
}

func TestForgetNamesTheDamagedDatabaseThatItCannotClear(t *testing.T) {
	m := newMachine(t)
	m.send(m.run("plan.html").Session.URL, "note", "A zebra")
	m.run("end", "plan.html")
	m.run("stop")
	m.plant("lavish.db.suspect", "", 0)
	m.plant("lavish.db.damaged-20200101T000000.000", "Other reviews alone", 0)

	printed := string(m.runJSON("forget", "plan.html"))
	m.holds(printed, m.stateFile(m.filesHolding("zebra")), "may still hold", "!20200101", `"unread":1`)
}

func TestOldEndedReviewsAreForgottenTogether(t *testing.T) {
	m := newMachine(t)
	_, old := m.oldSession("old.html", 40, chatOf("A zebra"))
	_, recent := m.oldSession("recent.html", 20, chatOf("A giraffe"))
	_, unread := m.oldSession("unread.html", 40, `"prompts": [{"prompt": "An okapi"}]`)
	_, open := m.oldSession("open.html", 40, chatOf("A lion"))
	open = strings.Replace(open, `"ended"`, `"open"`, 1)
	m.plant("state.json", `{"sessions": {`+strings.Join([]string{old, recent, unread, open}, ",")+`}}`, time.Hour)
	forget := func(flags ...string) string {
		printed, err := m.command(append([]string{"forget", "--ended-before", "30d"}, flags...)...).Output()
		must(t, err)
		return string(printed)
	}

	m.holds(forget("--dry-run"),
		"would_forget[1]", "old.html", "kept[1]", "unread.html", "1 undelivered", "!recent.html", "!open.html")
	m.holds(m.filesHolding("zebra"), "lavish.db")
	m.holds(forget(), "forgotten[1]", "old.html", "kept[1]", "--with-unread")
	m.expect(m.filesHolding("zebra"), "")
	m.holds(m.filesHolding("okapi"), "lavish.db")
	m.holds(forget("--with-unread"), "forgotten[1]", "unread.html", "!kept")
	m.expect(m.filesHolding("okapi"), "")
	m.holds(forget(), "No review ended that long ago")

	m.holds(string(m.runJSON("forget", "recent.html", "--dry-run")), "would-forget")
	for _, name := range []string{"recent.html", "open.html"} {
		if m.run("history", name).Total != 1 {
			t.Errorf("%s has lost its reply", name)
		}
	}
}

func TestForgetRefusesWhatItCouldMisread(t *testing.T) {
	m := newMachine(t)
	for wrong, advice := range map[string]string{
		"":                                 "--ended-before",
		"--ended-before 30":                "30d",
		"--ended-before=-1d":               "30d",
		"--ended-before 3m":                "90d or 3min",
		"--ended-before 6M":                "180d or 6min",
		"--ended-before 1.5m":              "30d",
		"--ended-before 3ms":               "30d",
		"--ended-before 1y":                "30d",
		"--ended-before 30501w":            "too long",
		"--ended-before 1d plan.html":      "only one",
		"--key 0123456789abcdef plan.html": "only one",
		"--key ../../shutdown":             "16 characters",
	} {
		command := m.command(append([]string{"forget"}, strings.Fields(wrong)...)...)
		printed, _ := command.Output()
		if command.ProcessState.ExitCode() != 2 || !bytes.Contains(printed, []byte(advice)) {
			t.Errorf("forget %s: %v\n%s", wrong, command.ProcessState, printed)
		}
	}
}

func TestForgetPrintsTheCutoffOfAnAge(t *testing.T) {
	m := newMachine(t)
	const day = 24 * time.Hour
	for text, age := range map[string]time.Duration{
		"5s": 5 * time.Second, "90min": 90 * time.Minute, "12h": 12 * time.Hour, "30d": 30 * day, "2w": 14 * day,
	} {
		var result struct {
			EndedBefore time.Time `json:"ended_before"`
		}
		earliest := time.Now().Add(-age).Truncate(time.Second)
		must(t, json.Unmarshal(m.runJSON("forget", "--ended-before", text, "--dry-run"), &result))
		if result.EndedBefore.Before(earliest) || result.EndedBefore.After(time.Now().Add(-age)) {
			t.Errorf("the cutoff of %s is %v", text, result.EndedBefore)
		}
	}
}

func TestAReviewThatIsKeptForADraftIsNotToBePolled(t *testing.T) {
	m := newMachine(t)
	tab := recordedTab{machine: m, link: m.run("plan.html").Session.URL, name: "tab"}
	tab.put("draft", "A zebra", "")
	m.run("end", "plan.html")
	m.holds(string(m.runJSON("forget", "--ended-before", "0s")), "1 unsent", "--reopen", "--with-unread", "!poll")
}

func TestRepeatingAForgetDeletesNoOtherReview(t *testing.T) {
	m := newMachine(t)
	keys := map[string]string{}
	for _, name := range []string{"old/plan.html", "new/plan.html"} {
		m.writePage(name, "<h1>Plan</h1>")
		link := m.run(name).Session.URL
		keys[name] = keyOfLink(t, link)
		m.send(link, "note", "About "+name)
		m.run("end", name)
	}
	must(t, os.RemoveAll(m.path("old")))
	must(t, os.Symlink("new", m.path("old")))

	for name := range keys {
		m.fails(m.command("forget", name), "CONFLICT", "--key "+keys["old/plan.html"], "--key "+keys["new/plan.html"])
	}
	m.holds(string(m.runJSON("forget", "--key", keys["old/plan.html"], "--dry-run")), "/old/plan.html", "would-forget")
	m.holds(string(m.runJSON("forget", "--key", keys["old/plan.html"])), "/old/plan.html", `"forgotten"`)
	m.fails(m.command("forget", "--key", keys["old/plan.html"]), "NOT_FOUND")
	m.holds(m.polled("new/plan.html"), "About new/plan.html")

	// The one that is left is found through the link, and called by its own name.
	m.holds(string(m.runJSON("forget", "old/plan.html")), "/new/plan.html")
}

func TestForgettingAMovedReviewSparesTheOneInItsPlace(t *testing.T) {
	m := newMachine(t)
	m.writePage("a/plan.html", "<h1>Plan</h1>")
	key := keyOfLink(t, m.run("a/plan.html").Session.URL)
	m.moveAndLink("a", "b")
	m.run("end", "b/plan.html")
	m.holds(string(m.runJSON("forget", "b/plan.html", "--dry-run")), "/a/plan.html")
	m.run("b/plan.html")
	must(t, os.Remove(m.path("a")))
	m.writePage("a/plan.html", "<h1>Another</h1>")
	m.run("a/plan.html")
	m.run("end", "a/plan.html")
	m.run("end", "b/plan.html")

	m.holds(string(m.runJSON("forget", "--key", key)), "/b/plan.html")
	m.fails(m.command("forget", "--key", key), "NOT_FOUND")
	m.run("history", "a/plan.html")
}

func keyOfLink(t *testing.T, link string) string {
	parsed, err := url.Parse(link)
	must(t, err)
	return filepath.Base(parsed.Path)
}

func TestRepeatingAForgetFinishesIt(t *testing.T) {
	m := newMachine(t)
	m.send(m.run("plan.html").Session.URL, "note", "A zebra")
	m.run("end", "plan.html")
	db, err := state.OpenReadOnly(m.stateFile("lavish.db"))
	must(t, err)
	must(t, db.Read(func(reader review.Reader) error {
		_, err := reader.Names()
		m.holds(string(m.runJSON("forget", "plan.html")), "may still hold", "same command again")
		return err
	}))
	must(t, db.Close())
	// A server that is killed just after it has deleted the rows leaves this too.
	_, entry := m.oldSession("plan.html", 1, chatOf("An imported zebra"))
	m.plant("state.json.bak", `{"sessions": {`+entry+`}}`, time.Hour)

	printed, _ := m.command("forget", "plan.html").Output()
	m.holds(string(printed), "there is no review of", "NOT_FOUND", "!to open it")
	m.expect(m.filesHolding("zebra"), "")
}

func TestKillingTheFirstStartIsNoDamage(t *testing.T) {
	m := newMachine(t)
	m.plant("lavish.db", "", 0)
	printed, err := m.command("plan.html").CombinedOutput()
	must(t, err)
	m.holds(string(printed), "status: opened", "!damaged")
	if aside, _ := filepath.Glob(m.stateFile("lavish.db.*")); len(aside) > 0 {
		t.Errorf("%v was left", aside)
	}
}
