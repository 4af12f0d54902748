//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"
)

func (m *machine) writePage(name, source string) {
	must(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	must(m.t, os.WriteFile(m.path(name), []byte(source), 0o644))
}

func (m *machine) moveAndLink(from, to string) {
	must(m.t, os.MkdirAll(filepath.Dir(m.path(to)), 0o755))
	must(m.t, os.Rename(m.path(from), m.path(to)))
	must(m.t, os.Symlink(m.path(to), m.path(from)))
}

func (m *machine) polled(name string) string {
	m.t.Helper()
	return string(m.runJSON("poll", name, "--timeout-ms", "0"))
}

func TestWhatIsMovedAndLinkedToIsTheSameReview(t *testing.T) {
	for name, move := range map[string]struct{ from, to, page string }{
		"the folder":  {"work/site", "disk/www", "disk/www/plan.html"},
		"an ancestor": {"work", "disk", "disk/site/plan.html"},
		"the file":    {"work/site/plan.html", "disk/final.html", "disk/final.html"},
	} {
		t.Run(name, func(t *testing.T) {
			const listed = "work/site/plan.html"
			m := newMachine(t)
			m.writePage(listed, "<h1>Plan</h1>")
			link := m.run(listed).Session.URL
			must(t, post(link, `{"prompts":[{"prompt":"First","text":"Plan"}]}`))
			m.moveAndLink(move.from, move.to)
			m.holds(m.polled(listed), "First")
			m.send(link, "second", "Second")
			m.holds(m.polled(move.page), "Second")

			m.expect(m.run(move.page).Session.URL, link)
			m.expect(m.run(listed).Session.URL, link)
			m.writePage(move.page, "<p>New\n<h1>Plan</h1>")
			m.holds(string(m.runJSON("poll", listed, "--replay")), `"line":2`, "!not served")

			// The review no longer needs the link, and a new file in its place gets a review of its own.
			must(t, os.Remove(m.path(move.from)))
			m.writePage(listed, "<h1>Another</h1>")
			m.fails(m.command("history", listed), "there is no review")
			another := m.run(listed).Session.URL
			m.send(another, "third", "Third")
			m.send(link, "fourth", "Fourth")
			m.holds(m.polled(listed), "Third", "!Fourth")
			m.holds(m.polled(move.page), "Fourth", "!Third")
		})
	}
}

func TestTwoReviewsThatNowShareAFileKeepTheirNames(t *testing.T) {
	m := newMachine(t)
	links := map[string]string{}
	for _, name := range []string{"old/plan.html", "new/plan.html"} {
		m.writePage(name, "<h1>Plan</h1>")
		links[name] = m.run(name).Session.URL
	}
	must(t, os.RemoveAll(m.path("old")))
	must(t, os.Symlink("new", m.path("old")))
	for name, link := range links {
		m.expect(m.run(name).Session.URL, link)
		m.send(link, "note", "About "+name)
		m.holds(m.polled(name), "About "+name, "/"+name+`","status"`)
		m.holds(string(m.runJSON("history", name)), "About "+name, "/"+name+`","status"`)
	}
}

func TestAFolderStillNamesItsReviewWhenThePageIsGone(t *testing.T) {
	m := newMachine(t)
	for _, gone := range []string{"site", "site/index.html"} {
		m.writePage("site/index.html", "<h1>Plan</h1>")
		m.send(m.run("site").Session.URL, "note", "A zebra")
		must(t, os.RemoveAll(m.path(gone)))

		m.holds(m.polled("site"), "A zebra", "/site/index.html")
		m.run("end", "site/")
		m.run("forget", "site")
		printed, _ := m.command("history", "site").Output()
		m.holds(string(printed), "there is no review", "!to open it")
	}
}

func TestANameThatIsNotUTF8IsRefusedAsSuch(t *testing.T) {
	m := newMachine(t)
	if os.Mkdir(m.path("caf\xe9"), 0o755) != nil {
		t.Skip("this file system takes no such name")
	}
	for _, name := range []string{"caf\xe9.html", "caf\xe9/plan.html"} {
		m.writePage(name, "<h1>Plan</h1>")
		printed, _ := m.command(name).Output()
		m.holds(string(printed), "VALIDATION_ERROR", "UTF-8", `xe9`, "!does not exist")
	}
	wake := m.command(m.path("plan.html"), "--wake")
	wake.Dir = m.path("caf\xe9")
	printed, _ := wake.Output()
	m.holds(string(printed), "VALIDATION_ERROR", "UTF-8")
}
