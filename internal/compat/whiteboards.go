package compat

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Drawing is a whiteboard file of lavish-axi's. It saves one for every diagram that was shown.
type Drawing struct {
	SourceHash string `json:"source_hash"`
	Scene      struct{ Elements, Files json.RawMessage }
	Baseline   struct{ Elements json.RawMessage }
	// index is its diagram's place in the page, from 0.
	index int
}

// ReadDrawings returns the drawings in a folder that a person has changed, and what is wrong with the others.
func ReadDrawings(folder string) (drawings []Drawing, damage error) {
	// Most reviews have no such folder.
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		index, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".json"))
		if err != nil || index < 0 {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		drawing, err := readDrawing(path, index)
		if err != nil {
			damage = errors.Join(damage, fmt.Errorf("%s: %w", path, err))
		} else if drawing.isChanged() {
			drawings = append(drawings, drawing)
		}
	}
	return drawings, damage
}

func readDrawing(path string, index int) (Drawing, error) {
	drawing := Drawing{index: index}
	content, err := os.ReadFile(path)
	if err != nil {
		return drawing, err
	}
	err = json.Unmarshal(content, &drawing)
	return drawing, err
}

func (d Drawing) isChanged() bool {
	scene := looksOf(d.Scene.Elements)
	return len(scene) > 0 && !reflect.DeepEqual(scene, looksOf(d.Baseline.Elements))
}

// looksOf leaves out what Excalidraw changes by itself.
func looksOf(elements json.RawMessage) []map[string]any {
	var looks []map[string]any
	// What is not a list has no elements.
	_ = json.Unmarshal(elements, &looks)
	looks = slices.DeleteFunc(looks, func(look map[string]any) bool { return look["isDeleted"] == true })
	for _, look := range looks {
		for _, name := range []string{"version", "versionNonce", "updated", "index", "boundElements"} {
			delete(look, name)
		}
	}
	return looks
}

// Page is what has the diagrams that were drawn on.
type Page interface {
	Diagrams() []review.Diagram
	DiagramAsWritten(element int) string
}

// Boards returns drawings as boards, each at its diagram in a page, which may be nil.
func Boards(drawings []Drawing, page Page) []review.Board {
	boards := make([]review.Board, len(drawings))
	for i, drawing := range drawings {
		boards[i] = drawing.board()
		if page != nil {
			drawing.place(&boards[i], page)
		}
	}
	return boards
}

func (d Drawing) board() review.Board {
	files := json.RawMessage("{}")
	if protocol.Pairs(d.Scene.Files) != nil {
		files = d.Scene.Files
	}
	scene := protocol.Object(
		"type", "excalidraw", "version", 2, "elements", d.Scene.Elements, "appState", struct{}{}, "files", files)
	return review.Board{
		ID:     "imported-" + review.Digest(fmt.Sprint(d.index, string(d.Scene.Elements))),
		Writer: Name,
		Drawing: review.Drawing{
			Scene:      string(scene),
			SourceHash: d.SourceHash,
			// The whiteboard makes an outline and a summary of these two when it opens.
			Baseline: string(protocol.Object("elements", d.Baseline.Elements)),
			Edits:    []string{"redrawn; see the scene"},
		},
	}
}

// place puts a board at the diagram that has the drawing's source, or else at the one that has its index.
func (d Drawing) place(board *review.Board, page Page) {
	diagrams := page.Diagrams()
	isSame := func(diagram review.Diagram) bool {
		return hashOf(page.DiagramAsWritten(diagram.Element)) == d.SourceHash
	}
	hasIndex := d.index < len(diagrams)
	at := slices.IndexFunc(diagrams, isSame)
	if hasIndex && isSame(diagrams[d.index]) {
		at = d.index
	}
	switch {
	case at >= 0:
		board.Element, board.Source, board.SourceHash = diagrams[at].Element, diagrams[at].Source, diagrams[at].Hash
	case hasIndex:
		board.Element = diagrams[d.index].Element
	}
}

// hashOf keeps the indentation, which our own hash does not.
func hashOf(source string) string {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	if first, rest, _ := strings.Cut(source, "\n"); strings.TrimSpace(first) == "" {
		source = rest
	}
	return review.Digest(strings.TrimRight(source, " \t\n"))
}
