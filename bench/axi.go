package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

func besideAxi(o options) {
	if o.axiFolder == "" {
		fmt.Println("\nThe axi table needs -axi.")
		return
	}
	page := must(os.ReadFile(o.page))
	folder := must(filepath.Abs(o.axiFolder))
	ours := newTool(o.binary)
	defer ours.close()
	theirs := newTool(filepath.Join(folder, "lavish-axi"), "PATH="+folder+":"+os.Getenv("PATH"))
	defer theirs.close()
	ours.write("plan.html", page)
	theirs.write("plan.html", page)

	heading(fmt.Sprintf("A page of %d KB", len(page)/1000), "Lavish", "lavish-axi", "Ratio")
	both := func(name string, times int, measure func(*tool) float64) float64 {
		var our, their []float64
		// They take turns, so that both meet the same load on the machine.
		for range times {
			our = append(our, measure(ours))
			their = append(their, measure(theirs))
		}
		row(name, median(our), median(their), median(their)/median(our))
		return median(our)
	}
	both("Open, server cold (ms)", runs, func(t *tool) float64 {
		t.run("stop")
		return timeToOpen(t)
	})
	time.Sleep(time.Second) // Each server goes on working for a moment after it has answered.
	both("Server memory, one review (MB)", 1, (*tool).memory)
	both("Open, server warm (ms)", runs, timeToOpen)
	withOne := both("Send to the poll's exit (ms)", runs, sendToExit)
	both("Server memory, after those rounds (MB)", 1, (*tool).memory)

	for _, t := range []*tool{ours, theirs} {
		t.run("stop")
		t.write(".lavish-axi/state.json", manyReviews(t))
		t.run("plan.html")
	}
	withMany := both("Send to exit, with 1,000 reviews (ms)", runs, sendToExit)
	row("  as a multiple of our time with one", withMany/withOne)
	both("Open, server warm, with 1,000 reviews (ms)", runs, timeToOpen)
}

func timeToOpen(t *tool) float64 { return timed(func() { t.run("plan.html") }) }

func sendToExit(t *tool) float64 {
	review := t.open("plan.html")
	var printed bytes.Buffer
	poll := t.command("poll", "plan.html", "--agent-reply", "Done")
	poll.Stdout = &printed
	stderr := must(poll.StderrPipe())
	check(poll.Start())
	must(bufio.NewReader(stderr).ReadString('\n'))
	// lavish-axi prints its banner before it has connected, and nothing says when it has.
	time.Sleep(time.Second)
	took := timed(func() {
		review.send(map[string]string{"prompt": "Shorter", "tag": "h1", "selector": "h1", "text": "The title"})
		check(poll.Wait())
	})
	if !strings.Contains(printed.String(), "Shorter") {
		panic("the poll printed " + printed.String())
	}
	return took
}

// manyReviews returns a state.json of 1,000 reviews with 20 delivered notes each, which Lavish imports.
func manyReviews(t *tool) []byte {
	var chat []map[string]string
	for n := range 20 {
		text := fmt.Sprint("Note ", n, " on a paragraph of this page")
		chat = append(chat, map[string]string{
			"role": "user", "kind": "message", "text": text, "at": "2026-01-02T10:00:00.000Z",
		})
	}
	sessions := map[string]any{}
	for i := range 1000 {
		file := t.path(fmt.Sprint("earlier-", i, ".html"))
		key := review.Key(file)
		sessions[key] = map[string]any{"key": key, "file": file, "status": "open", "prompts": []any{}, "chat": chat}
	}
	return must(json.Marshal(map[string]any{"sessions": sessions}))
}
