package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"

	"github.com/coder/websocket"

	"github.com/lavish-editor/lavish/bench/samples"
	"github.com/lavish-editor/lavish/internal/protocol"
)

var roundSteps = [...]string{"Serve a new version", "List its changes", "Place 20 notes in it and poll", "Export"}

func growthWithSize(o options) {
	heading("Milliseconds, by the page's size", "100 KB", "1 MB", "10 MB")
	small := timeRounds(o.binary, 100_000)
	medium := timeRounds(o.binary, 1_000_000)
	large := timeRounds(o.binary, 10_000_000)
	for step, name := range roundSteps {
		row(name, median(small[step]), median(medium[step]), median(large[step]))
	}
}

func growthWithListeners(o options) {
	heading("Milliseconds, by the number of listeners", "One", "A tenth", "All")
	row("A send reaches every one of 50 tabs", withTabs(o.binary, 1), withTabs(o.binary, 5), withTabs(o.binary, 50))
	row("A send reaches one of 200 waiting polls",
		withPolls(o.binary, 1), withPolls(o.binary, 20), withPolls(o.binary, 200))
}

// paragraphs returns the texts of a page of that size. Their words are random, so that they differ as real ones do.
func paragraphs(size int) (texts []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for size > 0 {
		text := samples.Words(random, 10+random.IntN(40))
		texts = append(texts, text)
		size -= len(text) + len("<p></p>\n")
	}
	return texts
}

// reworded returns a page in which one paragraph in 50 differs from round to round.
func reworded(texts []string, round int) []byte {
	var page bytes.Buffer
	for i, text := range texts {
		if i%50 == 0 {
			text += fmt.Sprint(" in round ", round)
		}
		fmt.Fprintf(&page, "<p>%s</p>\n", text)
	}
	return page.Bytes()
}

// timeRounds returns, for each of roundSteps, its time in each of five rounds.
func timeRounds(binary string, size int) (times [len(roundSteps)][]float64) {
	t := newTool(binary)
	defer t.close()
	texts := paragraphs(size)
	var notes []map[string]string
	for i := range 20 {
		text := texts[i*(len(texts)/20)]
		notes = append(notes, map[string]string{"prompt": "Reword", "tag": "text", "text": text[:min(len(text), 60)]})
	}
	page := t.review("plan.html", reworded(texts, 0))
	for round := range 5 {
		page.send(notes...)
		page.save(reworded(texts, round+1))
		for step, work := range [len(roundSteps)]func(){
			page.load,
			page.listChanges,
			func() { t.run("poll", "plan.html", "--agent-reply", fmt.Sprint("Round ", round)) },
			func() { t.run("export", "plan.html") },
		} {
			times[step] = append(times[step], timed(work))
		}
	}
	return times
}

func withTabs(binary string, count int) float64 {
	t := newTool(binary)
	defer t.close()
	t.write("plan.html", []byte("<p>Plan"))
	review := t.open("plan.html")
	var tabs []*websocket.Conn
	for range count {
		tab := review.openTab()
		defer func() { _ = tab.CloseNow() }()
		tabs = append(tabs, tab)
	}
	return median(repeat(runs, func(run int) float64 {
		note := fmt.Sprint("Note ", run)
		return timed(func() {
			review.send(map[string]string{"prompt": note})
			for _, tab := range tabs {
				readUntil(tab, note)
			}
		})
	}))
}

func withPolls(binary string, count int) float64 {
	t := newTool(binary)
	defer t.close()
	var reviews []link
	for i := range count {
		name := fmt.Sprint(i, ".html")
		t.write(name, []byte("<p>Plan"))
		reviews = append(reviews, t.open(name))
	}
	controlToken := string(must(os.ReadFile(t.path(".lavish-axi/control-token"))))
	var polls []*bufio.Reader
	for _, review := range reviews {
		review.token = controlToken
		response := review.request(http.MethodPost, "/api/"+review.key+"/poll", protocol.PollRequest{Stay: true})
		defer func() { _ = response.Body.Close() }()
		poll := bufio.NewReader(response.Body)
		must(poll.ReadString('\n'))
		polls = append(polls, poll)
	}
	return median(repeat(runs, func(run int) float64 {
		return timed(func() {
			reviews[run%count].send(map[string]string{"prompt": "Shorter"})
			must(polls[run%count].ReadString('\n'))
		})
	}))
}
