package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func grow(binary string) {
	heading("Milliseconds, by the page's size", "100 KB", "1 MB", "10 MB")
	var columns [][]float64
	for _, size := range []int{100_000, 1_000_000, 10_000_000} {
		columns = append(columns, throughPage(binary, size))
	}
	for i, name := range []string{"Serve a new version", "List its changes", "Place 20 notes in it and poll", "Export"} {
		fmt.Printf("%-44s %12.1f %12.1f %12.1f\n", name, columns[0][i], columns[1][i], columns[2][i])
	}
	heading("Milliseconds, by the number", "1", "a tenth", "all")
	fmt.Printf("%-44s %12.1f %12.1f %12.1f\n", "A send reaches every one of 50 tabs", withTabs(binary, 1), withTabs(binary, 5), withTabs(binary, 50))
	fmt.Printf("%-44s %12.1f %12.1f %12.1f\n", "A send reaches one of 200 waiting polls", withPolls(binary, 1), withPolls(binary, 20), withPolls(binary, 200))
}

// paragraphs are of random words, so that they differ as real ones do.
func paragraphs(size int) (all []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for length := 0; length < size; length += len(all[len(all)-1]) + len("<p></p>\n") {
		words := make([]string, 10+random.IntN(40))
		for i := range words {
			words[i] = fmt.Sprintf("w%x", random.IntN(1+random.IntN(5000)))
		}
		all = append(all, strings.Join(words, " "))
	}
	return all
}

// throughPage times each step of a round in which one paragraph in 50 is reworded.
func throughPage(binary string, size int) (medians []float64) {
	t := newTool(binary)
	defer t.close()
	texts := paragraphs(size)
	save := func(round int) {
		var page bytes.Buffer
		for i, text := range texts {
			fmt.Fprintf(&page, "<p>%s%s</p>\n", text, map[bool]string{true: fmt.Sprint(" in round ", round)}[i%50 == 0])
		}
		t.write("plan.html", page.Bytes())
		// A file that has only just been written may be taken for half-written.
		check(os.Chtimes(t.path("plan.html"), time.Time{}, time.Now().Add(-time.Minute+time.Duration(round)*time.Second)))
	}
	save(0)
	review := t.open("plan.html")
	address := regexp.MustCompile(`/artifact/\w+/plan.html`).FindString(review.call(http.MethodGet, "/session/"+review.key+"?t="+review.token, nil))
	var rounds [5][4]float64
	for round := range rounds {
		var notes []map[string]string
		for i := range 20 {
			text := texts[i*(len(texts)/20)]
			notes = append(notes, map[string]string{"prompt": "Reword", "tag": "text", "text": text[:min(len(text), 60)]})
		}
		review.send(notes...)
		save(round + 1)
		rounds[round] = [4]float64{
			timed(func() { review.call(http.MethodGet, address, nil) }),
			timed(func() { review.post("changes", protocol.ChangesRequest{Revision: round + 2, Since: round + 1}) }),
			timed(func() { t.run("poll", "plan.html", "--agent-reply", fmt.Sprint("Round ", round)) }),
			timed(func() { t.run("export", "plan.html") }),
		}
	}
	for step := range rounds[0] {
		medians = append(medians, median(len(rounds), func(round int) float64 { return rounds[round][step] }))
	}
	return medians
}

func withTabs(binary string, count int) float64 {
	t := newTool(binary)
	defer t.close()
	t.write("plan.html", []byte("<p>Plan"))
	review := t.open("plan.html")
	var tabs []*websocket.Conn
	readAll := func(wanted string) {
		for _, tab := range tabs {
			for message := []byte(nil); !bytes.Contains(message, []byte(wanted)); {
				_, read, err := tab.Read(context.Background())
				message = must(read, err)
			}
		}
	}
	for range count {
		tab, _, err := websocket.Dial(context.Background(), review.origin+"/api/"+review.key+"/events", //nolint:bodyclose // the socket owns it
			&websocket.DialOptions{Subprotocols: []string{protocol.SocketProtocol, protocol.SocketTokenPrefix + review.token}})
		tabs = append(tabs, must(tab, err))
		defer func() { _ = tab.CloseNow() }()
	}
	readAll(`"full"`)
	return median(runs, func(run int) float64 {
		return timed(func() {
			review.send(map[string]string{"prompt": fmt.Sprint("Note ", run)})
			readAll(fmt.Sprint("Note ", run))
		})
	})
}

func withPolls(binary string, count int) float64 {
	t := newTool(binary)
	defer t.close()
	var reviews []link
	for i := range count {
		t.write(fmt.Sprint(i, ".html"), []byte("<p>Plan"))
		reviews = append(reviews, t.open(fmt.Sprint(i, ".html")))
	}
	var polls []*bufio.Reader
	for _, review := range reviews {
		review.token = string(must(os.ReadFile(t.path(".lavish-axi/control-token"))))
		response := review.request(http.MethodPost, "/api/"+review.key+"/poll", protocol.PollRequest{Stay: true})
		defer func() { _ = response.Body.Close() }()
		polls = append(polls, bufio.NewReader(response.Body))
		must(polls[len(polls)-1].ReadString('\n'))
	}
	return median(runs, func(run int) float64 {
		return timed(func() {
			reviews[run%count].send(map[string]string{"prompt": "Shorter"})
			must(polls[run%count].ReadString('\n'))
		})
	})
}
