package review

import "encoding/json"

// This file holds diagrams, and what people draw on them.

// TagWhiteboard is the tag of a note that carries a redrawn diagram.
const TagWhiteboard = "whiteboard"

// Diagram is a Mermaid diagram in one revision of a page.
type Diagram struct {
	// ID is its Board's, or the one that a Board for it is to get.
	ID      string `json:"id"`
	Index   int    `json:"index"`
	Element int    `json:"element"`
	// Name is the element's own id, if it has one.
	Name   string `json:"name"`
	Source string `json:"source"`
	Hash   string `json:"hash"`
	Board  *Board `json:"board,omitempty"`
}

// Drawing is a diagram as a person has redrawn it. With no Scene, they have thrown that away.
type Drawing struct {
	// Scene is an Excalidraw file, and Baseline an outline of what it was converted as.
	// An entry of the scene's files that is null stands for the BoardFile with that id.
	Scene    string `json:"scene"`
	Baseline string `json:"baseline"`
	// Source is the Mermaid that it was converted from.
	// KeptFor is the hash of a later source, over which the person chose this drawing.
	Source     string     `json:"source"`
	SourceHash string     `json:"source_hash"`
	KeptFor    string     `json:"kept_for"`
	Edits      []string   `json:"edits"`
	Stats      BoardStats `json:"stats"`
	// IsImage says that the diagram is of a type that converts to a picture.
	IsImage bool `json:"is_image"`
}

// FilesApart returns the ids of the BoardFiles that the scene needs.
func (d Drawing) FilesApart() (ids []string) {
	var scene struct{ Files map[string]*struct{} }
	if json.Unmarshal([]byte(d.Scene), &scene) != nil {
		return nil
	}
	for id, inline := range scene.Files {
		if inline == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// BoardFile is a picture on a whiteboard. It is stored apart from the scene, which is written anew at each stroke.
type BoardFile struct {
	ID string `json:"id"`
	// Content is the JSON of its entry in the scene's files.
	Content string `json:"content"`
}

// Check returns why the file cannot be stored, or nil.
func (f BoardFile) Check() error {
	if !json.Valid([]byte(f.Content)) {
		return Failf(CodeValidation, "a whiteboard's file must be JSON")
	}
	return CheckName("a whiteboard file's id", f.ID)
}

// BoardStats counts a Drawing's edits.
type BoardStats struct {
	Added     int `json:"added"`
	Removed   int `json:"removed"`
	Moved     int `json:"moved"`
	Relabeled int `json:"relabeled"`
	Drawn     int `json:"drawn"`
}

// Board is a stored Drawing, and where its diagram was last seen.
type Board struct {
	Drawing
	ID       string `json:"id"`
	Revision int    `json:"revision"`
	Element  int    `json:"element"`
	// Version and Writer are the commit and the tab that last changed it.
	// In a write, Version is the one that the tab had.
	Version int    `json:"version"`
	Writer  string `json:"writer"`
	// Displaced says that another tab drew over it.
	Displaced bool `json:"displaced,omitempty"`
	// Since is the id of the last note that was sent before this drawing was begun, and so did not carry it.
	Since int `json:"since,omitempty"`
}
