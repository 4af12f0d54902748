//go:build unix

package main

import (
	"os"
	"testing"
)

func TestAsLavishAxiAScriptsNoteHasOnlyTheTargetThatItGave(t *testing.T) {
	m := newMachine(t)
	const inCell = `,"anchor":{"kind":"cell","tag":"button","element":1,"row":"Cache","page":"plan.html","revision":1}`
	tab := &recordedTab{machine: m, link: m.run("plan.html").Session.URL, name: "owner-tab"}
	must(t, os.Symlink(binary, m.path("lavish-axi")))
	m.binary = m.path("lavish-axi")
	poll := func() string {
		printed, err := m.command("poll", "plan.html").Output()
		must(t, err)
		return string(printed)
	}

	tab.say("Keep", inCell+`,"input":{"tag":"choice"}`)
	m.holds(poll(), "\nprompts[1]{uid,prompt,selector,tag,text}:\n")
	tab.say("Drop", inCell+`,"input":{"tag":"choice","target":"{\"type\":\"row\"}"}`)
	m.holds(poll(), "\nprompts[1]:\n", "    target:\n      type: row\n")
	tab.say("Clicked", inCell)
	m.holds(poll(), "\nprompts[1]:\n", "      type: table-cell\n")
}
