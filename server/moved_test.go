//go:build unix

package server

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func TestALinkShowsItsFolderWhereverThatLeadsNow(t *testing.T) {
	w := newWorld(t)
	dist := filepath.Join(w.dir, "dist")
	must(t, os.Mkdir(dist, 0o700))
	must(t, os.WriteFile(filepath.Join(dist, "loaded.json"), []byte("{}"), 0o600))
	o := w.open("dist/plan.html", "<p>First")
	guest := o.invite("Design")
	o.fetch("loaded.json")

	must(t, os.Rename(dist, dist+"-1"))
	must(t, os.Symlink("dist-1", dist))
	for _, name := range []string{"plan.html", "loaded.json"} {
		if got := guest.fetch(name); got.status != http.StatusOK {
			t.Errorf("%s after the move: %d %s", name, got.status, got.body)
		}
	}

	socket, _ := o.tab()
	must(t, os.Mkdir(dist+"-2", 0o700))
	must(t, os.WriteFile(dist+"-2/plan.html", []byte("<p>Second"), 0o600))
	must(t, os.Symlink("dist-2", dist+"-next"))
	must(t, os.Rename(dist+"-next", dist))
	// The tab is hung up on, and so joins again.
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	for wsjson.Read(ctx, socket, new(protocol.ServerMessage)) == nil {
		continue
	}
	must(t, ctx.Err())
	if got := o.fetch("plan.html"); !strings.Contains(got.body, "Second") {
		t.Errorf("after the link was changed: %d %s", got.status, got.body)
	}
}

func TestAPageThatBecomesALinkOutOfItsFolderIsNotServed(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>Plan")
	guest, private := o.invite("Design"), filepath.Join(t.TempDir(), "plan.html")
	must(t, os.WriteFile(private, []byte("<p>Private"), 0o600))
	must(t, os.Remove(o.file))
	must(t, os.Symlink(private, o.file))
	if got := guest.fetch("plan.html"); strings.Contains(got.body, "Private") {
		t.Error("the guest was shown it")
	}
}

// An agent on another machine has only the listed name to work the key out from.
func TestAMovedReviewAnswersToTheHashOfEitherName(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>Plan")
	must(t, os.Rename(o.file, filepath.Join(o.dir, "final.html")))
	must(t, os.Symlink("final.html", o.file))
	request := protocol.OpenRequest{File: o.file}
	moved := succeed[protocol.OpenResult](o.world, "POST /api/sessions", controlToken, request)
	if moved.Key != o.key || filepath.Base(moved.File) != "final.html" {
		t.Fatalf("got %+v", moved)
	}
	for _, key := range []string{o.key, review.Key(moved.File)} {
		succeed[protocol.History](o.world, "GET /api/"+key+"/history", controlToken, nil)
	}
}
