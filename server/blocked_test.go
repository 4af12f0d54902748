package server

import (
	"errors"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
	"github.com/lavish-editor/lavish/internal/subject/file"
)

// gate lets a test step in where a real subject is about to do something slow, or has just written its file.
type gate struct {
	step atomic.Pointer[func(step, page string) error]
}

// onStep has hook run at each step. Its error becomes that of the step.
func (g *gate) onStep(hook func(step, page string) error) { g.step.Store(&hook) }

func (g *gate) pass(step, page string) error {
	if hook := g.step.Load(); hook != nil {
		return (*hook)(step, page)
	}
	return nil
}

// block holds up one step of one page. reached closes once something waits there.
func (g *gate) block(t *testing.T, step, page string) (reached chan struct{}, release func()) {
	reached, released := make(chan struct{}), make(chan struct{})
	arrive, release := sync.OnceFunc(func() { close(reached) }), sync.OnceFunc(func() { close(released) })
	g.onStep(func(atStep, atPage string) error {
		if atStep == step && atPage == page {
			arrive()
			<-released
		}
		return nil
	})
	t.Cleanup(release)
	return reached, release
}

type gatedKind struct {
	*file.Kind
	gate *gate
}

func (k gatedKind) Open(of review.Review, host subject.Host) subject.Subject {
	return gatedFile{k.Kind.Open(of, host).(*file.File), k.gate, of.Page()}
}

type gatedFile struct {
	*file.File
	gate *gate
	page string
}

func (f gatedFile) Capture(page string, newest review.Revision, history subject.History) (*subject.Capture, error) {
	if err := f.gate.pass("capture", f.page); err != nil {
		return nil, err
	}
	return f.File.Capture(page, newest, history)
}

func (f gatedFile) Locate(history subject.History, anchors []review.Anchor, revision int) ([][]review.Location, error) {
	if err := f.gate.pass("locate", f.page); err != nil {
		return nil, err
	}
	return f.File.Locate(history, anchors, revision)
}

func (f gatedFile) Compare(history subject.History, comparison subject.Comparison) (protocol.ChangeList, error) {
	if err := f.gate.pass("compare", f.page); err != nil {
		return protocol.ChangeList{}, err
	}
	return f.File.Compare(history, comparison)
}

func (f gatedFile) Write(edit subject.Edit) error {
	if err := f.gate.pass("write", f.page); err != nil {
		return err
	}
	if err := f.File.Write(edit); err != nil {
		return err
	}
	return f.gate.pass("written", f.page)
}

// gatedStore lets a test make the database fail. Its step has no page.
type gatedStore struct {
	review.Store
	gate *gate
}

func (s gatedStore) Transact(work func(review.Tx) error) error {
	if err := s.gate.pass("transact", ""); err != nil {
		return err
	}
	return s.Store.Transact(work)
}

// inBackground makes a request that may block, and gives its status.
func (o *opened) inBackground(name, token string, body any) <-chan int {
	status, request := make(chan int, 1), o.request(o.t.Context(), o.route(name), token, body)
	go func() {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			status <- 0
			return
		}
		_ = response.Body.Close()
		status <- response.StatusCode
	}()
	return status
}

// goRound takes a review through a whole round. It hangs, and so fails the test, if it has to wait for another review.
func (o *opened) goRound() {
	o.t.Helper()
	socket, _ := o.tab()
	defer func() { _ = socket.CloseNow() }()
	if got := o.call("GET /artifact/"+o.artifactToken+"/quick.html", "", nil); got.status != http.StatusOK {
		o.t.Fatalf("the page: %d %s", got.status, got.body)
	}
	waiting := o.listen(protocol.PollRequest{})
	o.send("quick")
	o.control("ack", protocol.AckRequest{Through: waiting.result().LastID()})
	o.save("<p>Changed</p>")
	o.control("agent-reply", protocol.ReplyRequest{Text: "Done"})
	history := succeed[protocol.History](o.world, "GET /api/"+o.key+"/history", controlToken, nil)
	if len(history.Entries) != 2 || history.Entries[0].State != "done" {
		o.t.Errorf("the round left %+v", history.Entries)
	}
	succeed[protocol.Health](o.world, "GET /health", controlToken, nil)
	o.control("agent-end", nil)
}

func slowReview(w *world) *opened {
	slow := w.open("slow.html", "<p>One</p>\n<p>Two</p>")
	note := protocol.PostedPrompt{Prompt: "Shorter", Tag: "p", Text: "Two"}
	succeed[protocol.PromptsResult](w, slow.route("prompts"), slow.token,
		protocol.PromptsRequest{Prompts: []protocol.PostedPrompt{note}})
	return slow
}

var slowSteps = map[string]func(slow *opened) <-chan int{
	"capture": func(slow *opened) <-chan int {
		return slow.inBackground("agent-reply", controlToken, protocol.ReplyRequest{Text: "Done"})
	},
	"locate": func(slow *opened) <-chan int {
		return slow.inBackground("poll", controlToken, protocol.PollRequest{})
	},
	"compare": func(slow *opened) <-chan int {
		return slow.inBackground("changes", slow.token, protocol.ChangeListRequest{Revision: 1})
	},
}

func TestABlockedSubjectHoldsUpNoOtherReview(t *testing.T) {
	for step, start := range slowSteps {
		t.Run(step, func(t *testing.T) {
			w := newWorld(t)
			slow := slowReview(w)
			reached, release := w.gate.block(t, step, "slow.html")
			answered := start(slow)
			<-reached

			w.open("quick.html", "<p>One</p>").goRound()

			select {
			case status := <-answered:
				t.Fatalf("the blocked request ended with %d", status)
			default:
			}
			release()
			if status := <-answered; status != http.StatusOK {
				t.Errorf("once released, it ended with %d", status)
			}
		})
	}
}

func TestLocatingAndComparingDoNotHoldUpTheirOwnReview(t *testing.T) {
	for _, step := range []string{"locate", "compare"} {
		t.Run(step, func(t *testing.T) {
			w := newWorld(t)
			slow := slowReview(w)
			reached, release := w.gate.block(t, step, "slow.html")
			answered := slowSteps[step](slow)
			<-reached

			if ids := slow.send("meanwhile"); ids[0] != 2 {
				t.Errorf("the note got the id %d", ids[0])
			}
			release()
			<-answered
		})
	}
}

// A server that dies is played by a panic, which ends the request just where it is.
func TestAnEditAgreesWithTheFileWhereverTheServerDies(t *testing.T) {
	for step, wantWritten := range map[string]bool{"write": false, "written": true} {
		t.Run(step, func(t *testing.T) {
			w := newWorld(t)
			o := w.open("plan.html", "<p>Old words</p>")
			o.send("first")
			target := review.Target{Kind: review.AnchorElement, Tag: "p", Element: 1, Quote: "Old words"}
			o.write(protocol.Write{Writer: "tab", Seq: 1, Put: &protocol.Put{
				PromptID: "edit", State: review.NoteQueued, Old: "Old words", Prompt: "New words",
				Anchor: &protocol.Anchor{Target: target, Page: "plan.html", Revision: 1},
			}})
			apply := protocol.Write{Writer: "tab", Seq: 2, Apply: &protocol.Apply{PromptID: "edit"}}
			w.gate.onStep(func(at, _ string) error {
				if at == step {
					panic(http.ErrAbortHandler)
				}
				return nil
			})
			request := protocol.WriteRequest{Writes: []protocol.Write{apply}}
			if status := <-o.inBackground("writes", o.token, request); status != 0 {
				t.Fatalf("the request was answered with %d", status)
			}
			w.gate.step.Store(nil)

			o.expectEdit(wantWritten)
			// The tab never had an answer, so it sends the write again.
			if refused := o.write(apply).Refused; len(refused) > 0 {
				t.Errorf("the retry was refused: %v", refused)
			}
			o.expectEdit(true)
		})
	}
}

func TestAnEditAgreesWithTheFileWheneverTheDiskFills(t *testing.T) {
	for fullFrom, wantWritten := range map[string]bool{"transact": false, "written": true} {
		t.Run(fullFrom, func(t *testing.T) {
			w := newWorld(t)
			o := w.open("plan.html", "<p>Old words</p>")
			o.send("first")
			writes := o.suggestion("edit", "Old words", "New words")
			o.write(writes[0])
			var isFull atomic.Bool
			w.gate.onStep(func(at, _ string) error {
				if at == fullFrom {
					isFull.Store(true)
				}
				if at == "transact" && isFull.Load() {
					return syscall.ENOSPC
				}
				return nil
			})
			// This is no refusal, so the tab keeps the write, and goes on saying that it is being written.
			got := o.call(o.route("writes"), o.token, protocol.WriteRequest{Writes: writes[1:]})
			if got.status != http.StatusInsufficientStorage {
				t.Fatalf("the write ended with %d %s", got.status, got.body)
			}
			w.gate.step.Store(nil)

			o.expectEdit(wantWritten)
			if refused := o.write(writes[1]).Refused; len(refused) > 0 {
				t.Errorf("the retry was refused: %v", refused)
			}
			o.expectEdit(true)
		})
	}
}

func (o *opened) expectEdit(written bool) {
	o.t.Helper()
	want := "<p>Old words</p>"
	if written {
		want = "<p>New words</p>"
	}
	content, err := os.ReadFile(o.file)
	must(o.t, err)
	_, whole := o.tab()
	if note := whole.Notes[1]; string(content) != want || note.Applied != written {
		o.t.Errorf("the file has %q, and the note says applied: %v", content, note.Applied)
	}
}

func TestAFailedWriteLeavesASuggestion(t *testing.T) {
	w := newWorld(t)
	o := w.open("plan.html", "<p>Old words</p>")
	o.send("first")
	w.gate.onStep(func(at, _ string) error {
		if at == "write" {
			return errors.New("the disk is gone")
		}
		return nil
	})
	target := review.Target{Kind: review.AnchorElement, Tag: "p", Element: 1, Quote: "Old words"}
	o.write(protocol.Write{Writer: "tab", Seq: 1, Put: &protocol.Put{
		PromptID: "edit", State: review.NoteQueued, Old: "Old words", Prompt: "New words",
		Anchor: &protocol.Anchor{Target: target, Page: "plan.html", Revision: 1},
	}})
	apply := protocol.Write{Writer: "tab", Seq: 2, Apply: &protocol.Apply{PromptID: "edit"}}
	got := o.call(o.route("writes"), o.token, protocol.WriteRequest{Writes: []protocol.Write{apply}})
	if got.status != http.StatusInternalServerError {
		t.Fatalf("the write ended with %d %s", got.status, got.body)
	}

	// The agent happens to make the same change. That is its save, and not the reviewer's edit.
	o.save("<p>New words</p>")
	if _, whole := o.tab(); whole.Notes[1].Applied {
		t.Error("an edit that was never written counts as applied")
	}
}
