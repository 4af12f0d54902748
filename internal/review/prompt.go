package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Whereabouts is where a note's target stands in the file as it is now.
type Whereabouts struct {
	protocol.Placement
	// Crowded says that the line alone does not tell the target from its neighbours.
	Crowded bool
	// Unreadable says that its page is missing from the disk, or the like.
	Unreadable bool
}

// PromptOf returns a note as the agent gets it. thread is the notes that it follows, nearest first.
func (r *Review) PromptOf(note Note, thread []Note, at Whereabouts, redelivered bool) protocol.Prompt {
	prompt := protocol.Prompt{
		ID: note.ID, Tag: note.Tag, Prompt: note.Prompt, Page: note.Page, Revision: note.Revision,
		Author: note.Author, Target: note.PostedTarget, Data: note.Data, UID: note.UID, ReplyTo: note.ReplyTo, Redelivered: redelivered,
	}
	var context []string
	if note.Visitor() != "" {
		context = append(context, "from guest "+note.Author)
	}
	if note.Page != r.Page() {
		context = append(context, "page "+note.Page)
	}
	if target := note.Target; target != nil {
		prompt.Text, prompt.Selector = target.Quote, target.Selector
		if target.Node != "" {
			prompt.Tag = "mermaid-node"
		}
		if at.Line > 0 {
			prompt.Line, prompt.EndLine = &at.Line, &at.EndLine
		}
		if prompt.Target == nil {
			prompt.Target = targetDetail(target)
		}
		context = append(context, surroundings(target), locationHint(target, at))
	}
	if note.Input != nil {
		context = append(context, note.applyInput(&prompt))
	}
	if note.ByPage() {
		context = append(context, "sent by the page's script, not by the person")
	}
	if note.Data != nil {
		context = append(context, "data "+string(note.Data))
	}
	if note.Old != "" {
		prompt.Tag, prompt.Text = TagSuggestion, note.Old
		prompt.Data = protocol.Object("new", note.Prompt, "old", note.Old)
		if note.Applied() {
			prompt.Tag = TagEdit
			context = append(context, editState(at))
		}
	}
	if prompt.Tag == TagEdit && !note.Applied() && note.Visitor() != "" {
		prompt.Tag = TagSuggestion // whatever a guest calls it, the file has not been changed
	}
	if note.Width > 0 {
		context = append(context, fmt.Sprintf("seen at %dpx wide", note.Width))
	}
	context = append(context, recap(note, thread))
	if redelivered {
		context = append(context, "redelivered")
	}
	prompt.Context = joinPresent("; ", context...)
	return prompt
}

func editState(at Whereabouts) string {
	if at.Line > 0 && at.Words == nil {
		return "already in the file: read it again before you write"
	}
	return "was written to the file, and has been changed since"
}

// recap gives the note that started a thread and the last thing that the agent said in it.
func recap(note Note, thread []Note) string {
	const brief = 200
	if len(thread) == 0 {
		return ""
	}
	last, first := thread[0], thread[len(thread)-1]
	if last.Prompt == note.Prompt && last.DoneAt.IsZero() {
		return fmt.Sprintf("repeats note %d", last.ID)
	}
	parts := []string{fmt.Sprintf("reply to note %d: %s", last.ID, Clip(last.Prompt, brief))}
	if !last.DoneAt.IsZero() {
		said := map[protocol.Outcome]string{protocol.OutcomeQuestion: "you asked", protocol.OutcomeDeclined: "you declined"}[last.Outcome]
		parts = append(parts, joinPresent(": ", cmp.Or(said, "you marked it done"), Clip(last.Answer, 2*brief)))
	}
	if first.ID != last.ID {
		parts = append(parts, fmt.Sprintf("began as note %d: %s", first.ID, Clip(first.Prompt, brief)))
	}
	return strings.Join(parts, "; ")
}

// surroundings gives a cell's names and the words around a selection.
func surroundings(target *protocol.Target) string {
	var row, column, words string
	if target.Row != "" {
		row = "row " + target.Row
	}
	if target.Column != "" {
		column = "column " + target.Column
	}
	if target.Prefix != "" || target.Suffix != "" {
		words = target.Prefix + "»" + ends(target.Quote) + "«" + target.Suffix
	}
	return joinPresent("; ", words, joinPresent(" / ", row, column))
}

// ends shortens a quote that the agent has in full beside it.
func ends(quote string) string {
	const keep = 16
	letters := []rune(quote)
	if len(letters) <= 3*keep {
		return quote
	}
	return string(letters[:keep]) + "…" + string(letters[len(letters)-keep:])
}

// locationHint says what the line leaves out. A lost target gets its label and
// no selector, since a position from before a save misleads.
func locationHint(target *protocol.Target, at Whereabouts) string {
	switch {
	case at.Unreadable:
		return "the file is missing or unreadable"
	case target.Element == 0 && at.Line == 0 && target.Label == "":
		return target.Selector
	case at.Status == protocol.PlacedAmbiguous:
		return joinPresent("; was ", "matches several places now", target.Label)
	case at.Status == protocol.PlacedGone:
		return joinPresent("; was ", "changed or removed since", target.Label)
	case target.Node != "":
		return "node " + target.Node + " of this line's diagram"
	case target.Tag == protocol.TagWhiteboard:
		return ""
	case target.Generated:
		return joinPresent(" at ", "made by a script inside this line's element", target.Selector)
	case at.Status == protocol.PlacedChanged:
		return "reworded since"
	case at.Crowded:
		return target.Selector
	}
	return ""
}

// targetDetail has lavish-axi's keys in its order, and then ours.
func targetDetail(target *protocol.Target) json.RawMessage {
	switch {
	case target.Node != "":
		return protocol.Object("type", "mermaid-node", "diagramId", target.Diagram, "nodeId", target.Node, "label", target.Quote, "selector", target.Selector)
	case target.Kind == protocol.AnchorText && target.Range != nil:
		return protocol.Object("type", "text-range", "text", cmp.Or(target.Range.Text, target.Quote), "selector", target.Selector, "commonAncestorSelector", target.Selector,
			"start", target.Range.Start, "end", target.Range.End, "prefix", target.Prefix, "suffix", target.Suffix)
	case target.Kind == protocol.AnchorText && target.Element > 0:
		return protocol.Object("type", "text-range", "text", target.Quote, "prefix", target.Prefix, "suffix", target.Suffix)
	case target.Kind == protocol.AnchorCell:
		return protocol.Object("type", "table-cell", "selector", cmp.Or(target.Cell, target.Selector), "rowLabel", target.Row, "columnLabel", target.Column, "text", target.Quote)
	}
	return nil
}

func joinPresent(separator string, parts ...string) string {
	var present []string
	for _, part := range parts {
		if part != "" {
			present = append(present, part)
		}
	}
	return strings.Join(present, separator)
}

// RowsOf returns notes as the rows of a table. A row shows the start of an element's text: its line tells the rest.
func RowsOf(prompts []protocol.Prompt) []protocol.PromptRow {
	const shownQuote = 120
	rows := make([]protocol.PromptRow, len(prompts))
	for i, prompt := range prompts {
		rows[i] = protocol.PromptRow{ID: prompt.ID, Tag: prompt.Tag, Line: prompt.Line, Text: prompt.Text, Prompt: prompt.Prompt, Context: prompt.Context}
		if prompt.Line != nil && !slices.Contains([]string{string(protocol.AnchorText), protocol.TagAnswer, TagSuggestion, TagEdit}, prompt.Tag) {
			rows[i].Text = Clip(prompt.Text, shownQuote)
		}
	}
	return rows
}
