package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/bench/samples"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

type largePage struct {
	name string
	samples.Sample
}

var (
	rewrittenList = largePage{"A list of 40,000 items, rewritten", samples.List}
	rewordedList  = largePage{"A list of 40,000 items, all reworded", samples.RewordedList}
	changedTable  = largePage{"A 1.8 MB table, all rows changed", samples.Table}
	redrawnMap    = largePage{"An SVG of 50,000 paths, redrawn", samples.Drawing}
	newReport     = largePage{"A 20 MB report, new screenshots", samples.Report}
	editedReport  = largePage{"A 20 MB report, one word changed", samples.Gallery}
)

// sendsDuringComparisons shows whether one review's slow work holds up another review.
func sendsDuringComparisons(o options) {
	heading("Sends (ms) while another review compares", "Slowest", "Median", "Sends")
	for _, page := range []largePage{rewrittenList, newReport, changedTable} {
		times := sendsDuring(o, page.Sample)
		row(page.name, slices.Max(times), median(times), float64(len(times)))
	}
}

func sendsDuring(o options, sample samples.Sample) (times []float64) {
	t := newTool(o.binary)
	defer t.close()
	small := t.review("small.html", []byte("<p>Plan"))
	forEachRound(t, o.rounds, sample, sample.Full, func(round func()) {
		finished := make(chan any, 1)
		go func() {
			// A panic is passed on, so that the server is still stopped.
			defer func() { finished <- recover() }()
			round()
		}()
		for len(finished) == 0 {
			times = append(times, timed(func() { small.send(map[string]string{"prompt": "Shorter"}) }))
			time.Sleep(20 * time.Millisecond)
		}
		if failure := <-finished; failure != nil {
			panic(failure)
		}
		small.poll()
	})
	return times
}

func comparisons(o options) {
	heading("The server's CPU (ms) for a save, Changes and a poll", "A tenth", "All", "Ratio")
	for _, page := range []largePage{rewrittenList, rewordedList, changedTable, redrawnMap, newReport, editedReport} {
		tenth := cpuToCompare(o, page.Sample, page.Full/10)
		all := cpuToCompare(o, page.Sample, page.Full)
		row(page.name, tenth, all, all/tenth)
	}
}

func cpuToCompare(o options, sample samples.Sample, count int) float64 {
	t := newTool(o.binary)
	defer t.close()
	var figures []float64
	forEachRound(t, o.rounds, sample, count, func(round func()) { figures = append(figures, t.cpuFor(round)) })
	return median(figures)
}

// forEachRound opens a page with a tab. For each round it sends a note, and gives measure the rest of the round to run:
// the agent saves a new version, the tab loads it and lists its changes, and the agent polls for the note.
func forEachRound(t *tool, rounds int, sample samples.Sample, count int, measure func(round func())) {
	content := sample.Make(count, 1)
	page := t.review(sample.File, content)
	tab := page.openTab()
	defer func() { _ = tab.CloseNow() }()
	go keepReading(tab)
	page.load()
	// Every version has the same elements, so one target serves in all of them.
	target := middleElement(document.Parse(sample.File, content))
	for range rounds {
		page.annotate(target)
		next := sample.Make(count, page.revision+1)
		measure(func() {
			page.save(next)
			page.load()
			page.listChanges()
			page.poll()
		})
	}
}

func middleElement(doc *document.Document) review.Target {
	element := len(doc.Elements) / 2
	return review.Target{Kind: review.AnchorElement, Element: element, Tag: doc.Elements[element].Tag}
}

func largeMarkdown(o options) {
	heading("Opening Markdown: the server's CPU (ms) and memory", "A tenth", "All", "Ratio", "File (MB)", "Peak (MB)")
	for _, sample := range samples.Markdown {
		file := sample.Make(sample.Full, 1)
		tenth, _ := costToOpen(o, sample.File, sample.Make(sample.Full/10, 1))
		all, peak := costToOpen(o, sample.File, file)
		row(fmt.Sprintf("%s (%d)", sample.Name, sample.Full), tenth, all, all/tenth, float64(len(file))/1e6, peak/1e6)
	}
}

// costToOpen returns the median CPU time, and the highest peak of memory, of a fresh server for each round.
func costToOpen(o options, name string, content []byte) (cpu, peak float64) {
	figures := repeat(o.rounds, func(int) float64 {
		t := newTool(o.binary)
		defer t.close()
		// The first review pays for starting the server and for compiling the review page.
		t.review("small.md", []byte("Plan")).load()
		used := t.cpuFor(func() { t.review(name, content).load() })
		peak = max(peak, t.peakMemory())
		return used
	})
	return median(figures), peak
}
