//go:build unix

package main

import (
	"os"
	"testing"
)

func TestTheRecordNamesImagesOptionsCellsAndPages(t *testing.T) {
	m := newMachine(t)
	const plan = "<table><tr><th>Stage<th>Days\n<tr><td>Canary; full<td></table><a href=costs.html>Costs</a>"
	const onEmptyCell = `,"anchor":{"kind":"cell","tag":"td","element":7,"row":"Canary; full","column":"Days",` +
		`"page":"plan.html","revision":1}`
	must(t, os.WriteFile(m.path("plan.html"), []byte(plan), 0o644))
	must(t, os.WriteFile(m.path("costs.html"), []byte("<h1>Costs</h1>"), 0o644))
	owner := &recordedTab{machine: m, link: m.run("plan.html").Session.URL, name: "owner-tab"}
	invite := m.run("invite", "plan.html", "--name", "Sales").Invite
	guest := &recordedTab{machine: m, link: invite.URL, name: "guest-tab"}

	guest.say("Fill it in", onEmptyCell)
	_, withImage := owner.attach("sketch_1", 3)
	owner.say("Like this", withImage)
	m.run("poll", "plan.html")
	m.run("reply", "plan.html", "--question", "2=Which <div>?")
	_, withImage = owner.attach("part", 4)
	owner.say("This one", `,"reply_to":2`+withImage)
	m.run("ask", "plan.html", "Which region?", "--option", "EU; *west*", "--option", "US")
	owner.say("Too high", `,"anchor":{"kind":"element","tag":"h1","element":1,"quote":"Costs","page":"costs.html"}`)

	printed, err := m.command("history", "plan.html", "--markdown").Output()
	must(t, err)
	m.holds(string(printed),
		"(note 1 from Sales, line 2 in row Canary; full / column Days): Fill it in\n",
		"(note 2): Like this (attached: sketch\\_1.png)\n",
		"  - Agent (question): Which \\<div>?\n",
		"  - Reviewer: This one (attached: part.png)\n",
		"> Which region?\n>\n> Options:\n> - “EU; \\*west\\*”\n> - “US”\n",
		"(note 4, costs.html",
		"!"+m.dir,
	)
}
