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

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// whiteboard is a file of lavish-axi's. It saves one for every diagram that was shown.
type whiteboard struct {
	SourceHash string `json:"source_hash"`
	Scene      struct{ Elements, Files json.RawMessage }
	Baseline   struct{ Elements json.RawMessage }
}

// Boards returns the drawings in a folder that a person has changed, each at its diagram in doc, which may be nil.
func Boards(folder string, doc *document.Document) (boards []protocol.Board, damage error) {
	entries, _ := os.ReadDir(folder) // most reviews have none
	for _, entry := range entries {
		index, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".json"))
		if err != nil || index < 0 {
			continue
		}
		var saved whiteboard
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err == nil {
			err = json.Unmarshal(content, &saved)
		}
		if err != nil {
			damage = errors.Join(damage, fmt.Errorf("%s: %w", filepath.Join(folder, entry.Name()), err))
		} else if len(looksOf(saved.Scene.Elements)) > 0 && !reflect.DeepEqual(looksOf(saved.Scene.Elements), looksOf(saved.Baseline.Elements)) {
			boards = append(boards, saved.board(index, doc))
		}
	}
	return boards, damage
}

// looksOf leaves out what Excalidraw changes by itself.
func looksOf(elements json.RawMessage) (looks []map[string]any) {
	_ = json.Unmarshal(elements, &looks) // what is not a list has none
	looks = slices.DeleteFunc(looks, func(look map[string]any) bool { return look["isDeleted"] == true })
	for _, look := range looks {
		for name := range strings.FieldsSeq("version versionNonce updated index boundElements") {
			delete(look, name)
		}
	}
	return looks
}

func (w whiteboard) board(index int, doc *document.Document) protocol.Board {
	files := json.RawMessage("{}")
	if protocol.Pairs(w.Scene.Files) != nil {
		files = w.Scene.Files
	}
	board := protocol.Board{ID: "imported-" + protocol.Key(fmt.Sprint(index, string(w.Scene.Elements))), Writer: Name, Drawing: protocol.Drawing{
		Scene: string(protocol.Object("type", "excalidraw", "version", 2, "elements", w.Scene.Elements, "appState", struct{}{}, "files", files)),
		// The whiteboard makes an outline and a summary of these when it opens.
		Baseline: string(protocol.Object("elements", w.Baseline.Elements)), Edits: []string{"redrawn; see the scene"}, SourceHash: w.SourceHash,
	}}
	if doc == nil {
		return board
	}
	diagrams := doc.Diagrams()
	isSame := func(diagram protocol.Diagram) bool {
		return hashOf(doc.DiagramAsWritten(diagram.Element)) == w.SourceHash
	}
	if at := slices.IndexFunc(diagrams, isSame); at >= 0 && (index >= len(diagrams) || !isSame(diagrams[index])) {
		index = at
	}
	if index < len(diagrams) {
		if board.Element = diagrams[index].Element; isSame(diagrams[index]) {
			board.Source, board.SourceHash = diagrams[index].Source, diagrams[index].Hash
		}
	}
	return board
}

// hashOf keeps the indentation, which our own hash does not.
func hashOf(source string) string {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	if first, rest, _ := strings.Cut(source, "\n"); strings.TrimSpace(first) == "" {
		source = rest
	}
	return protocol.Key(strings.TrimRight(source, " \t\n"))
}
