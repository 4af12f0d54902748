package main

import (
	"github.com/lavish-editor/lavish/bench/samples"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// placingNotes shows whether finding notes in a new revision costs more as they add up.
func placingNotes(o options) {
	heading("The server's CPU (ms) to place notes", "A tenth", "All", "Ratio")
	one, ten := cpuForSelections(o, 1), cpuForSelections(o, 10)
	row("Ten selections in one 1.2 MB block", one, ten, ten/one)
	early, late := cpuAfterRounds(o, 4), cpuAfterRounds(o, 40)
	row("A 1 MB page, with open notes from 40 rounds", early, late, late/early)
}

// cpuForSelections measures a save, after which a tab and a poll place selections in one long block.
func cpuForSelections(o options, count int) float64 {
	log := samples.Log
	return median(repeat(o.rounds, func(int) float64 {
		t := newTool(o.binary)
		defer t.close()
		content := log.Make(log.Full, 1)
		page := t.review(log.File, content)
		doc := document.Parse(log.File, content)
		for n := range count {
			page.annotate(samples.Selection(doc, samples.LogEntry(n*log.Full/count)))
		}
		next := log.Make(log.Full, 2)
		return t.cpuFor(func() {
			page.save(next)
			page.load()
			page.placeNotes()
			page.poll()
		})
	}))
}

// cpuAfterRounds measures a save with a tab open, after each earlier round has left one note open. Every
// save rewords the paragraph of every note, and the tab places them after each.
func cpuAfterRounds(o options, earlier int) float64 {
	t := newTool(o.binary)
	defer t.close()
	texts := paragraphs(1_000_000)
	page := t.review("plan.html", reworded(texts, 1))
	saveNext := func() {
		page.save(reworded(texts, page.revision+1))
		page.load()
	}
	for round := range earlier {
		page.annotate(review.Target{Kind: review.AnchorElement, Element: 1 + 50*round, Tag: "p"})
		saveNext()
		page.placeNotes()
	}
	tab := page.openTab()
	defer func() { _ = tab.CloseNow() }()
	go keepReading(tab)
	return median(repeat(o.rounds, func(int) float64 {
		return t.cpuFor(func() {
			saveNext()
			page.placeNotes()
		})
	}))
}
