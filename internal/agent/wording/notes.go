package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds how a note reads to an agent.

// Prompt returns a note as the agent gets it. redelivered says that an agent has been handed it before.
func Prompt(of review.Review, note review.Located, redelivered bool) protocol.Prompt {
	prompt := protocol.Prompt{
		ID: note.ID, Tag: note.Tag, Prompt: note.Prompt, Page: note.Page, Revision: note.Revision, Author: note.Author,
		Target: note.PostedTarget, Data: note.Data, UID: note.UID, ReplyTo: note.ReplyTo, Redelivered: redelivered,
		Attachments: filesOf(note), Intent: note.Intent, Blocking: note.Blocking,
	}
	context := []string{intentOf(note.Note)}
	if note.Visitor() != "" {
		context = append(context, "from guest "+note.Author)
	}
	if note.Page != of.Page() {
		context = append(context, "page "+note.Page)
	}
	if target := note.Target(); target != nil {
		addTarget(&prompt, target, note.Location())
		context = append(context, surroundings(target), locationHint(target, note.Location()))
	}
	if note.Input != nil {
		context = append(context, addInput(&prompt, note.Note))
	}
	if note.ByPage() {
		context = append(context, "sent by the page's script, not by the person")
	}
	if note.Data != nil {
		context = append(context, "data "+string(note.Data))
	}
	switch note.Kind {
	case review.KindSuggestion:
		context = append(context, addSuggestion(&prompt, note))
	case review.KindDrawing:
		addBoardPaths(&prompt)
	case review.KindLayout:
		askForFixes(&prompt, of, note.Issues)
	}
	// Whatever a guest calls a note, the file has not been changed.
	if prompt.Tag == review.TagEdit && !note.Applied() && note.Visitor() != "" {
		prompt.Tag = review.TagSuggestion
	}
	if note.Width > 0 {
		context = append(context, fmt.Sprintf("seen at %dpx wide", note.Width))
	}
	context = append(context, threadSoFar(note), questionsClosed(note))
	if redelivered {
		context = append(context, "redelivered")
	}
	prompt.Context = review.JoinPresent("; ", context...)
	return prompt
}

// Prompts returns the notes that have just been leased.
func Prompts(of review.Review, notes []review.Located) []protocol.Prompt {
	var prompts []protocol.Prompt
	for _, note := range notes {
		prompts = append(prompts, Prompt(of, note, note.Leases > 1))
	}
	return prompts
}

func filesOf(note review.Located) []protocol.File {
	var files []protocol.File
	for i, file := range note.Attachments {
		hash, _, _ := strings.Cut(file.ID, ".")
		files = append(files, protocol.File{
			ID: file.ID, Path: note.Paths[i], Name: file.Name, Type: file.Type, Size: file.Size, SHA256: hash,
			Field: file.Field, Width: file.Width, Height: file.Height,
		})
	}
	return files
}

// addSuggestion puts retyped text in the prompt, and returns what context it adds.
func addSuggestion(prompt *protocol.Prompt, note review.Located) string {
	prompt.Tag, prompt.Text = review.TagSuggestion, note.Old
	prompt.Data = protocol.Object("new", note.Prompt, "old", note.Old)
	if !note.Applied() {
		return ""
	}
	prompt.Tag = review.TagEdit
	if at := note.Location(); at.Line > 0 && at.Words == nil {
		return "already in the file: read it again before you write"
	}
	return "was written to the file, and has been changed since"
}

// threadSoFar gives the note that started a thread, and the last thing that the agent said in it.
func threadSoFar(note review.Located) string {
	const shownLength = 200
	if len(note.Thread) == 0 {
		return ""
	}
	last, first := note.Thread[0], note.Thread[len(note.Thread)-1]
	if last.Prompt == note.Prompt && !last.Done() {
		return fmt.Sprintf("repeats note %d", last.ID)
	}
	parts := []string{fmt.Sprintf("reply to note %d: %s", last.ID, review.Clip(last.Prompt, shownLength))}
	if last.Done() {
		answer := review.Clip(last.Answer, 2*shownLength)
		parts = append(parts, review.JoinPresent(": ", whatYouDid(last.Outcome), answer))
	}
	if last.IsUnchanged() {
		parts = append(parts, "nothing about it had changed")
	}
	if first.ID != last.ID {
		parts = append(parts, fmt.Sprintf("began as note %d: %s", first.ID, review.Clip(first.Prompt, shownLength)))
	}
	return strings.Join(parts, "; ")
}

func whatYouDid(outcome review.Outcome) string {
	switch outcome {
	case review.OutcomeQuestion:
		return "you asked"
	case review.OutcomeDeclined:
		return "you declined"
	case review.OutcomeAnswered:
		return "you answered"
	default:
		return "you marked it done"
	}
}

// Rows returns notes as the rows of a table. A row shows the start of an element's text: its line tells the rest.
func Rows(prompts []protocol.Prompt) []protocol.PromptRow {
	const shownLength = 120
	shownWhole := []string{string(review.AnchorText), review.TagAnswer, review.TagSuggestion, review.TagEdit}
	rows := make([]protocol.PromptRow, len(prompts))
	for i, prompt := range prompts {
		rows[i] = protocol.PromptRow{
			ID: prompt.ID, Tag: prompt.Tag, Line: prompt.Line,
			Text: prompt.Text, Prompt: prompt.Prompt, Context: prompt.Context,
		}
		if prompt.Line != nil && !slices.Contains(shownWhole, prompt.Tag) {
			rows[i].Text = review.Clip(prompt.Text, shownLength)
		}
	}
	return rows
}
