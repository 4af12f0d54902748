// Package samples generates the large pages that benchmarks and tests share. The same arguments give the same page.
package samples

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
)

// Sample is a kind of page that can be made at any size, in any number of versions.
type Sample struct {
	Name, File string
	// Full is the count at which the page is as large as Lavish is meant to handle with ease.
	Full  int
	write func(page *writer, count int)
}

// Make returns one version of the page, with that many items, rows, shapes, images or lines.
func (s Sample) Make(count, version int) []byte {
	page := &writer{
		version: version,
		kept:    rand.New(rand.NewPCG(1, 0)),
		redrawn: rand.New(rand.NewPCG(2, uint64(version))),
	}
	s.write(page, count)
	return page.Bytes()
}

type writer struct {
	bytes.Buffer
	version int
	// kept gives the same numbers in each version, and redrawn gives others.
	kept, redrawn *rand.Rand
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.Buffer, format+"\n", args...) }

// Words returns random words, of which some are common and most are rare, as in prose.
func Words(random *rand.Rand, count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = fmt.Sprintf("w%x", random.IntN(1+random.IntN(5000)))
	}
	return strings.Join(words, " ")
}

// screenshot returns about 500 KB of base64.
func screenshot(random *rand.Rand) string {
	data := make([]byte, 375_000)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	return base64.StdEncoding.EncodeToString(data)
}

// Each of these differs from one version to the next.
var (
	// List has other words in every item.
	List = Sample{"list", "page.html", 40_000, func(w *writer, count int) {
		w.line("<h1>Items</h1><ul>")
		for range count {
			w.line("<li>%s</li>", Words(w.redrawn, 12))
		}
		w.line("</ul>")
	}}

	// RewordedList has a third of the words changed in every item, and all its items share most of the rest.
	RewordedList = Sample{"reworded list", "page.html", 40_000, func(w *writer, count int) {
		w.line("<h1>Items</h1><ul>")
		for i := range count {
			w.line("<li>Item %d of the plan is due on %s</li>", i, Words(w.redrawn, 4))
		}
		w.line("</ul>")
	}}

	// Table keeps its rows' names and changes their values. At full size it has 1.8 MB.
	Table = Sample{"table", "page.html", 20_000, func(w *writer, count int) {
		w.line("<h1>Services</h1><table>")
		for i := range count {
			w.line("<tr><td>service-%d</td><td>%d ms</td><td>%d</td><td>%s</td></tr>",
				i, w.redrawn.IntN(900), w.redrawn.IntN(1e6), Words(w.redrawn, 4))
		}
		w.line("</table>")
	}}

	// Drawing is an SVG whose paths are all drawn again.
	Drawing = Sample{"drawing", "page.html", 50_000, func(w *writer, count int) {
		w.line(`<h1>Map</h1><svg viewBox="0 0 1000 1000">`)
		at := func() int { return w.redrawn.IntN(1000) }
		for range count {
			w.line(`<path d="M %d %d L %d %d L %d %d Z" fill="teal"/>`, at(), at(), at(), at(), at(), at())
		}
		w.line("</svg>")
	}}

	// Report has inlined screenshots, which are all taken again. At full size it has 20 MB.
	Report = Sample{"report", "page.html", 40, func(w *writer, count int) { writeReport(w, count, w.redrawn) }}

	// Gallery is the report with the same screenshots, and one word changed.
	Gallery = Sample{"gallery", "page.html", 40, func(w *writer, count int) { writeReport(w, count, w.kept) }}

	// Log is one pre element in which every 50th line changes. At full size it has 1.2 MB.
	Log = Sample{"log", "page.html", 20_000, func(w *writer, count int) {
		w.WriteString("<h1>Log</h1><pre>")
		for i := range count {
			took := w.kept.IntN(900)
			if i%50 == 0 {
				took += w.version
			}
			w.line("%s: %s took %d ms", LogEntry(i), Words(w.kept, 7), took)
		}
		w.line("</pre>")
	}}
)

// LogEntry returns words that only one line of a Log has.
func LogEntry(line int) string { return fmt.Sprintf("job %05d", line) }

func writeReport(w *writer, count int, pictures *rand.Rand) {
	w.line("<h1>Report</h1><p>This is draft %d of the report.</p>", w.version)
	for i := range count {
		w.line("<h2>Screen %d</h2><p>%s</p>", i, Words(w.kept, 30))
		w.line(`<img alt="Screen %d" src="data:image/png;base64,%s">`, i, screenshot(pictures))
	}
}

// Markdown lists the kinds of Markdown file that are costly to render.
var Markdown = []Sample{MarkdownTable, Footnotes, LinkDefinitions, EscapedPipes}

// Each of these is the same in every version.
var (
	// MarkdownTable has 20 MB at full size.
	MarkdownTable = Sample{"Markdown table", "page.md", 300_000, func(w *writer, count int) {
		w.line("| Service | Time | Calls | Owner | Note |\n|---|--:|--:|---|---|")
		for i := range count {
			w.line("| service-%d | %d ms | %d | %s | %s |",
				i, w.kept.IntN(900), w.kept.IntN(1e6), Words(w.kept, 1), Words(w.kept, 5))
		}
	}}

	// Footnotes refers to its footnotes in another order than it defines them.
	Footnotes = Sample{"footnotes", "page.md", 20_000, func(w *writer, count int) {
		for _, note := range w.kept.Perm(count) {
			w.line("%s[^%d]\n", Words(w.kept, 8), note)
		}
		for i := range count {
			w.line("[^%d]: %s", i, Words(w.kept, 8))
		}
	}}

	// LinkDefinitions has them all in one run of lines.
	LinkDefinitions = Sample{"link definitions", "page.md", 40_000, func(w *writer, count int) {
		for i := range count {
			w.line("%s [a link][%d]\n", Words(w.kept, 8), i)
		}
		for i := range count {
			w.line("[%d]: pages/%d.html", i, i)
		}
	}}

	// EscapedPipes has one in the code of each row.
	EscapedPipes = Sample{"escaped pipes", "page.md", 40_000, func(w *writer, count int) {
		w.line("| Command | Use |\n|---|---|")
		for i := range count {
			w.line("| `job %d \\| sort` | %s |", i, Words(w.kept, 4))
		}
	}}
)
