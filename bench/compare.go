package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

const runs = 15

func compare(binary, axiFolder string, page []byte) {
	axiFolder = must(filepath.Abs(axiFolder))
	ours, theirs := newTool(binary), newTool(filepath.Join(axiFolder, "lavish-axi"), "PATH="+axiFolder+":"+os.Getenv("PATH"))
	defer ours.close()
	defer theirs.close()
	for _, t := range []*tool{ours, theirs} {
		t.write("plan.html", page)
	}
	heading(fmt.Sprintf("A page of %d KB", len(page)/1000), "Lavish", "lavish-axi", "Ratio")
	row := func(name, unit string, runs int, measure func(*tool) float64) float64 {
		var figures [2][]float64
		// In turn, so that both meet the same machine.
		for range runs {
			figures[0], figures[1] = append(figures[0], measure(ours)), append(figures[1], measure(theirs))
		}
		our, their := median(runs, func(i int) float64 { return figures[0][i] }), median(runs, func(i int) float64 { return figures[1][i] })
		fmt.Printf("%-44s %9.1f %s %9.1f %s %12.1f\n", name, our, unit, their, unit, their/our)
		return our
	}
	open := func(t *tool) float64 { return timed(func() { t.run("plan.html") }) }
	row("Open, server cold", "ms", runs, func(t *tool) float64 {
		t.run("stop")
		return open(t)
	})
	time.Sleep(time.Second) // for what each does after it has answered
	row("Server memory, one review", "MB", 1, (*tool).memory)
	row("Open, server warm", "ms", runs, open)
	withOne := row("Send to the poll's exit", "ms", runs, sendToExit)
	row("Server memory, after those rounds", "MB", 1, (*tool).memory)

	for _, t := range []*tool{ours, theirs} {
		t.run("stop")
		t.write(".lavish-axi/state.json", manyReviews(t))
		t.run("plan.html")
	}
	withMany := row("Send to exit, with 1,000 reviews", "ms", runs, sendToExit)
	fmt.Printf("%-44s %12.2f\n", "  as a multiple of our time with one", withMany/withOne)
	row("Open, server warm, with 1,000 reviews", "ms", runs, open)
}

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

// manyReviews is a state.json of 1,000 reviews with 20 delivered notes each, which Lavish imports.
func manyReviews(t *tool) []byte {
	var sessions []any
	for i := range 1000 {
		var chat []any
		for n := range 20 {
			chat = append(chat, map[string]string{"role": "user", "kind": "message", "text": fmt.Sprint("Note ", n, " on a paragraph of this page"), "at": "2026-01-02T10:00:00.000Z"})
		}
		file := t.path(fmt.Sprint("earlier-", i, ".html"))
		sessions = append(sessions, protocol.Key(file), map[string]any{"key": protocol.Key(file), "file": file, "status": "open", "prompts": []any{}, "chat": chat})
	}
	return protocol.Object("sessions", protocol.Object(sessions...))
}
