// Package compat holds the shapes of lavish-axi, the npm tool that Lavish
// replaces: its notes, its errors and its state folder.
package compat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Name is what the binary is called to print these shapes.
const Name = "lavish-axi"

// Prompt is a note. Without Target and Attachments, a list of them is a table in TOON.
type Prompt struct {
	UID         string          `json:"uid"`
	Prompt      string          `json:"prompt"`
	Selector    string          `json:"selector"`
	Tag         string          `json:"tag"`
	Text        string          `json:"text"`
	Target      json.RawMessage `json:"target,omitempty"`
	Attachments []Attachment    `json:"attachments,omitempty"`
}

// Attachment is an image of a note's, or a file of a form's.
type Attachment struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Path   string `json:"path"`
	MIME   string `json:"mime"`
	Bytes  int64  `json:"bytes"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Name   string `json:"name,omitempty"`
}

// PromptsOf renders the notes of a poll that asked for the outline.
func PromptsOf(polled protocol.PollResult) []Prompt {
	prompts := make([]Prompt, len(polled.Prompts))
	for i, note := range polled.Prompts {
		prompts[i] = promptOf(note, polled.Page)
	}
	return prompts
}

func promptOf(note protocol.Prompt, entryPage string) Prompt {
	prompt := Prompt{UID: note.UID, Selector: note.Selector, Tag: note.Tag, Text: note.Text, Target: note.Target}
	if note.TargetInferred {
		// One target turns the whole batch from a table into a list, which the script's reader does not expect.
		prompt.Target = nil
	}
	var boardFiles []string
	for _, file := range note.Attachments {
		if label := boardFileLabels[file.Field]; label != "" && note.Tag == review.TagWhiteboard {
			boardFiles = append(boardFiles, label+file.Path)
			continue
		}
		prompt.Attachments = append(prompt.Attachments, attachmentOf(file))
	}
	switch kind := typeOf(prompt.Target); {
	case note.Tag == review.TagMessage:
		prompt.Text = cmp.Or(prompt.Text, "Freeform message")
	case note.Tag == "text" && kind == "text-range":
		prompt.Target = only(note.Target, "type text selector commonAncestorSelector start end")
	case note.Tag == review.TagWhiteboard && kind == "excalidraw-scene":
		prompt.UID, prompt.Selector = "", ""
		prompt.Target = only(note.Target,
			"type diagramIndex diagramId sourceHash scenePath previewPath imageFallback stats")
	case note.Tag == review.TagLayout && kind == review.TagLayout:
		prompt.Target, prompt.Text = layoutOf(note.Target)
	}
	words := review.JoinPresent("\n\n", note.Prompt, strings.Join(boardFiles, "\n"), remarkOn(note, entryPage))
	prompt.Prompt = words + contextData(note.Data)
	return prompt
}

// boardFileLabels are by the field that holds the file.
var boardFileLabels = map[string]string{"scene": "Edited scene JSON: ", "preview": "PNG preview: "}

func attachmentOf(file protocol.File) Attachment {
	kind := "file"
	if file.Width > 0 {
		kind = "image"
	}
	return Attachment{
		ID: file.ID, Type: kind, Path: file.Path, MIME: file.Type, Bytes: file.Size,
		Width: file.Width, Height: file.Height, Name: file.Name,
	}
}

// remarkOn gives the context of a note that lavish-axi could not have had, and that would mislead without it.
func remarkOn(note protocol.Prompt, entryPage string) string {
	isGuests := note.Author != string(review.RoleOwner) && note.Author != review.AuthorPage
	isRetyped := note.Tag == review.TagEdit || note.Tag == review.TagSuggestion
	needsContext := isGuests || isRetyped || note.ReplyTo != 0 || note.Page != entryPage
	if !needsContext || note.Context == "" {
		return ""
	}
	return "(" + note.Context + ")"
}

// contextData must end the prompt, where scripts look for it.
func contextData(data json.RawMessage) string {
	var indented bytes.Buffer
	if json.Indent(&indented, data, "", "  ") != nil {
		return ""
	}
	return "\n\nContext data:\n" + strings.TrimSpace(indented.String())
}

func typeOf(target json.RawMessage) string {
	var head struct{ Type string }
	_ = json.Unmarshal(target, &head) // a script's target can be anything
	return head.Type
}

// only keeps the named keys of an object, in that order.
func only(object json.RawMessage, names string) json.RawMessage {
	var values map[string]json.RawMessage
	_ = json.Unmarshal(object, &values) // what is no object has none of them
	var pairs []any
	for name := range strings.FieldsSeq(names) {
		if value, present := values[name]; present {
			pairs = append(pairs, name, value)
		}
	}
	return protocol.Object(pairs...)
}

func layoutOf(target json.RawMessage) (_ json.RawMessage, text string) {
	var layout struct {
		Type     string            `json:"type"`
		Warnings []json.RawMessage `json:"warnings"`
		Revision int               `json:"artifact_revision"`
	}
	_ = json.Unmarshal(target, &layout) // what does not fit stays empty
	for i, warning := range layout.Warnings {
		layout.Warnings[i] = only(warning,
			"id rule selector component axis overflow_px viewport_class viewport_width status last_seen_at")
	}
	target, _ = json.Marshal(layout) // it came from JSON
	if len(layout.Warnings) == 1 {
		return target, "Layout issue: 1 selected"
	}
	return target, fmt.Sprintf("Layout issues: %d selected", len(layout.Warnings))
}
