//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const soakReviews, soakReviewers = 4, 3

// soak has reviewers and agents exchange notes while servers, polls and sockets are killed. The seed decides what each
// does; how their steps interleave is up to the machine.
type soak struct {
	*machine
	ctx                                   context.Context
	seed                                  uint64
	each                                  int
	accepted                              atomic.Int64
	serverKills, pollKills, cuts, repeats atomic.Int64
}

func TestSoak(t *testing.T) {
	skipIfShort(t, "it is a soak test")
	setting := func(name string, fallback int) int {
		value, _ := strconv.Atoi(os.Getenv(name))
		return cmp.Or(value, fallback)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	const writers = soakReviews * soakReviewers
	s := &soak{
		machine: newMachine(t),
		ctx:     ctx,
		seed:    uint64(setting("SOAK_SEED", 1)),
		each:    (setting("SOAK_NOTES", 480) + writers - 1) / writers,
	}
	var everyone sync.WaitGroup
	for r := range soakReviews {
		file := fmt.Sprint("plan", r, ".html")
		s.rewrite(file, s.random(r))
		link := s.run(file).Session.URL
		for reviewer := range soakReviewers {
			everyone.Go(func() { s.review(link, reviewer, s.random(100+r*soakReviewers+reviewer)) })
		}
		everyone.Go(func() { s.answer(file, s.random(200+r)) })
		everyone.Go(func() { s.watchInTab(link, s.random(300+r)) })
	}
	s.killServers(int64(s.each*writers), s.random(400))
	everyone.Wait()
	t.Logf("seed %d: %d notes, %d servers and %d polls killed, %d sockets cut, %d marked repeats",
		s.seed, s.accepted.Load(), s.serverKills.Load(), s.pollKills.Load(), s.cuts.Load(), s.repeats.Load())
	if ctx.Err() != nil || s.serverKills.Load() == 0 || s.pollKills.Load() == 0 || s.cuts.Load() == 0 {
		t.Error("the run did not finish, or met no fault")
	}
}

func (s *soak) random(actor int) *rand.Rand { return rand.New(rand.NewPCG(s.seed, uint64(actor))) }

// killServers kills the server each time that some more notes have been accepted, until nearly all of them have.
func (s *soak) killServers(notes int64, random *rand.Rand) {
	for next := int64(60); next < notes && s.ctx.Err() == nil; <-time.After(5 * time.Millisecond) {
		if s.accepted.Load() >= next && s.tryKillServer() == nil {
			next = s.accepted.Load() + 20 + random.Int64N(160)
			s.serverKills.Add(1)
		}
	}
}

// rewrite moves the page's paragraphs, in place as some editors do.
func (s *soak) rewrite(file string, random *rand.Rand) {
	var page bytes.Buffer
	for _, i := range random.Perm(20) {
		fmt.Fprintf(&page, "<p id=p%d>Paragraph number %[1]d</p>\n", i)
	}
	if err := os.WriteFile(s.path(file), page.Bytes(), 0o644); err != nil {
		s.t.Error(err)
	}
}

// review writes as the review page does: it repeats each batch of writes until that is confirmed.
func (s *soak) review(link string, reviewer int, random *rand.Rand) {
	writer, seq := fmt.Sprint("reviewer", reviewer), 0
	for sent := 0; sent < s.each && s.ctx.Err() == nil; {
		var request protocol.WriteRequest
		var names []string
		for range min(1+random.IntN(5), s.each-sent) {
			name := fmt.Sprint(writer, "-", sent)
			names = append(names, name)
			sent++
			seq++
			target := review.Target{Tag: "p", Selector: fmt.Sprint("#p", random.IntN(20))}
			anchor := &protocol.Anchor{Target: target, Revision: 1}
			put := &protocol.Put{PromptID: name, State: review.NoteQueued, Prompt: name, Anchor: anchor}
			request.Writes = append(request.Writes, protocol.Write{Writer: writer, Seq: seq, Put: put})
		}
		seq++
		send := &protocol.Send{PromptIDs: names}
		request.Writes = append(request.Writes, protocol.Write{Writer: writer, Seq: seq, Send: send})
		body, _ := json.Marshal(request)
		// Now and then a confirmation is taken for lost.
		for confirmed := false; !confirmed && s.ctx.Err() == nil; {
			status, _, err := callLink(link, "writes", bytes.NewReader(body))
			confirmed = err == nil && status == http.StatusOK && random.IntN(10) > 0
			<-time.After(time.Duration(random.IntN(60)) * time.Millisecond)
		}
		s.accepted.Add(int64(len(names)))
	}
}

// answer polls until it has every note, and checks their order. Its polls start the server again.
func (s *soak) answer(file string, random *rand.Rand) {
	var got []string
	nextOf := map[string]int{}
	for round := 0; len(got) < s.each*soakReviewers && s.ctx.Err() == nil; round++ {
		reply := fmt.Sprint("Round ", round)
		poll := s.command("poll", file, "--json", "--takeover", "--timeout-ms", "300", "--agent-reply", reply)
		var printed bytes.Buffer
		poll.Stdout = &printed
		if poll.Start() != nil {
			continue
		}
		if random.IntN(3) == 0 {
			kill := time.AfterFunc(time.Duration(random.IntN(60_000))*time.Microsecond, func() {
				if poll.Process.Kill() == nil {
					s.pollKills.Add(1)
				}
			})
			defer kill.Stop()
		}
		var result output
		_ = poll.Wait()
		if json.Unmarshal(printed.Bytes(), &result) != nil {
			continue
		}
		for _, note := range result.Prompts {
			writer := note.Prompt[:len("reviewer0")]
			switch {
			case note.ID <= len(got) && note.Redelivered && note.Prompt == got[note.ID-1]:
				s.repeats.Add(1)
			case note.ID != len(got)+1 || note.Prompt != fmt.Sprint(writer, "-", nextOf[writer]):
				s.t.Errorf("%s: after %d notes, and %d of that reviewer's, came %+v",
					file, len(got), nextOf[writer], note)
				return
			default:
				got = append(got, note.Prompt)
				nextOf[writer]++
			}
		}
		if random.IntN(4) == 0 {
			s.rewrite(file, random)
		}
	}
}

// watchInTab keeps a tab's copy across cut sockets, until that has every note. None that it has seen may vanish.
func (s *soak) watchInTab(link string, random *rand.Rand) {
	for seen := 0; seen < s.each*soakReviewers && s.ctx.Err() == nil; <-time.After(20 * time.Millisecond) {
		socket, err := openTab(s.ctx, link)
		if err != nil {
			continue
		}
		for left := 1 + random.IntN(100); left > 0 && seen < s.each*soakReviewers; left-- {
			var message protocol.ServerMessage
			if wsjson.Read(s.ctx, socket, &message) != nil || message.Update == nil {
				break
			}
			sent := slices.DeleteFunc(message.Update.Notes, func(note protocol.Note) bool { return note.ID == 0 })
			if message.Update.Full && len(sent) < seen {
				s.t.Errorf("a tab had seen %d notes, and was then given %d", seen, len(sent))
			}
			for _, note := range sent {
				seen = max(seen, note.ID)
			}
		}
		_ = socket.CloseNow()
		s.cuts.Add(1)
	}
}
