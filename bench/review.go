package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// openFile is a file under review, on which the benchmark plays both the agent and the person's browser.
type openFile struct {
	link
	tool *tool
	// address is where the frame loads the file from.
	file, address    string
	revision, writes int
	anchors          []protocol.Anchor
}

func (t *tool) review(file string, content []byte) *openFile {
	r := &openFile{tool: t, file: file}
	r.save(content)
	r.link = t.open(file)
	page := r.call(http.MethodGet, "/session/"+r.key+"?t="+r.token, nil)
	r.address = string(regexp.MustCompile(`/artifact/\w+/` + file).Find(page))
	return r
}

// save replaces the file in one step and dates it back, so that the server never takes it for half-written.
func (r *openFile) save(content []byte) {
	r.revision++
	const draft = "draft.tmp"
	r.tool.write(draft, content)
	savedAt := time.Now().Add(-time.Hour + time.Duration(r.revision)*time.Second)
	check(os.Chtimes(r.tool.path(draft), time.Time{}, savedAt))
	check(os.Rename(r.tool.path(draft), r.tool.path(r.file)))
}

func (r *openFile) load() { r.call(http.MethodGet, r.address, nil) }

// listChanges asks what has changed since the last send.
func (r *openFile) listChanges() {
	var changes protocol.ChangeList
	request := protocol.ChangeListRequest{Revision: r.revision}
	check(json.Unmarshal(r.post("changes", request), &changes))
	if changes.Total == 0 {
		panic(fmt.Sprintf("%s: a save changed nothing: %+v", r.file, changes))
	}
}

// annotate queues a note on each target and sends them, as the review page does.
func (r *openFile) annotate(targets ...review.Target) {
	var request protocol.WriteRequest
	add := func(write protocol.Write) {
		r.writes++
		write.Writer, write.Seq = "bench", r.writes
		request.Writes = append(request.Writes, write)
	}
	var names []string
	for _, target := range targets {
		name := fmt.Sprint("note-", r.writes)
		names = append(names, name)
		anchor := protocol.Anchor{Target: target, Page: r.file, Revision: r.revision}
		r.anchors = append(r.anchors, anchor)
		add(protocol.Write{
			Put: &protocol.Put{PromptID: name, State: review.NoteQueued, Prompt: "Reword", Anchor: &anchor},
		})
	}
	add(protocol.Write{Send: &protocol.Send{PromptIDs: names}})

	var result protocol.WriteResult
	check(json.Unmarshal(r.post("writes", request), &result))
	if len(result.Refused) > 0 {
		panic(fmt.Sprintf("%s: notes were refused: %+v", r.file, result.Refused))
	}
}

// placeNotes asks where every note stands now, as a tab does to draw its pins. Each must be found.
func (r *openFile) placeNotes() {
	var result protocol.PlaceResult
	request := protocol.PlaceRequest{Revision: r.revision, Anchors: r.anchors}
	check(json.Unmarshal(r.post("placements", request), &result))
	for i, placement := range result.Placements {
		if placement.Line == 0 {
			panic(fmt.Sprintf("%s: the note on %+v is %s", r.file, r.anchors[i], placement.Status))
		}
	}
}

// poll takes the notes that were sent, each with its line in the present revision.
func (r *openFile) poll() { r.tool.run("poll", r.file) }
