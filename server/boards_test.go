package server

import (
	"maps"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const pageWithDiagram = "<pre class=mermaid>flowchart LR\n  a --> b</pre>"

func (o *opened) diagrams() protocol.Diagrams {
	shown := protocol.Load{Page: "plan.html", Revision: 1}
	return succeed[protocol.Diagrams](o.world, o.route("diagrams"), o.token, shown)
}

// boardWith returns a drawing on the page's one diagram.
func (o *opened) boardWith(scene string) *review.Board {
	o.fetch("plan.html")
	diagram := o.diagrams().Diagrams[0]
	return &review.Board{
		ID: diagram.ID, Revision: 1, Element: diagram.Element,
		Drawing: review.Drawing{Scene: scene, SourceHash: diagram.Hash, Edits: []string{"added a picture"}},
	}
}

func TestWordsAndDrawingsMayOvertakeEachOtherAndEachIsAppliedOnce(t *testing.T) {
	o := newWorld(t).open("plan.html", pageWithDiagram)
	words := func(seq int, prompt string) protocol.Write {
		put := protocol.Put{PromptID: prompt, State: review.NoteQueued, Prompt: prompt}
		return protocol.Write{Writer: "tab", Seq: seq, Put: &put}
	}
	drawing := func(seq int, scene string) protocol.Write {
		return protocol.Write{Writer: "tab", Seq: seq, Draw: o.boardWith(scene)}
	}

	o.write(words(2, "first"))
	o.write(drawing(1, "overtaken"))
	if board := o.diagrams().Diagrams[0].Board; board == nil || board.Writer != "tab" {
		t.Fatalf("the drawing that words overtook is %+v", board)
	}
	o.write(drawing(4, "newest"))
	o.write(words(3, "second"), drawing(1, "overtaken"))
	if _, whole := o.tab(); len(whole.Notes) != 2 {
		t.Errorf("%d of 2 notes are stored", len(whole.Notes))
	}
	if scene := o.diagrams().Diagrams[0].Board.Scene; scene != "newest" {
		t.Errorf("a repeated drawing left the scene %q", scene)
	}
}

func TestABoardsFilesAreStoredApartAndGoOnlyToTheirAuthor(t *testing.T) {
	o := newWorld(t).open("plan.html", pageWithDiagram)
	const scene = `{"files":{"photo":null,"lost":null,"inline":{"id":"inline"}}}`
	result := o.write(
		protocol.Write{Writer: "tab", Seq: 1, BoardFile: &review.BoardFile{ID: "photo", Content: `{"id":"photo"}`}},
		protocol.Write{Writer: "tab", Seq: 2, BoardFile: &review.BoardFile{ID: "unused", Content: `{}`}},
		protocol.Write{Writer: "tab", Seq: 3, BoardFile: &review.BoardFile{ID: "lost", Content: `{"id":`}},
		protocol.Write{Writer: "tab", Seq: 4, Draw: o.boardWith(scene)},
	)
	if len(result.Refused) != 1 {
		t.Errorf("only the file that is not JSON should be refused: %v", result.Refused)
	}
	if files := o.diagrams().Files; !maps.Equal(files, map[string]string{"photo": `{"id":"photo"}`}) {
		t.Errorf("the author gets %v", files)
	}

	guest := o.invite("Design")
	guest.write(protocol.Write{Writer: "other", Seq: 1, Draw: guest.boardWith(scene)})
	if found := guest.diagrams(); found.Diagrams[0].Board == nil || len(found.Files) != 0 {
		t.Errorf("the guest gets %+v", found)
	}
}
