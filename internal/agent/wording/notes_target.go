package wording

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds how an agent is told what a note points at.

func addTarget(prompt *protocol.Prompt, target *review.Target, at review.Location) {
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
}

// surroundings gives a cell's names and the words around a selection.
func surroundings(target *review.Target) string {
	var words string
	if target.Prefix != "" || target.Suffix != "" {
		words = target.Prefix + "»" + ends(target.Quote) + "«" + target.Suffix
	}
	return review.JoinPresent("; ", words, cellNames(target))
}

func cellNames(target *review.Target) string {
	var row, column string
	if target.Row != "" {
		row = "row " + target.Row
	}
	if target.Column != "" {
		column = "column " + target.Column
	}
	return review.JoinPresent(" / ", row, column)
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
func locationHint(target *review.Target, at review.Location) string {
	switch {
	case at.Unreadable:
		return "the file is missing or unreadable"
	case target.Element == 0 && at.Line == 0 && target.Label == "":
		return target.Selector
	case at.Status == review.PlacedAmbiguous:
		return review.JoinPresent("; was ", "matches several places now", target.Label)
	case at.Status == review.PlacedGone:
		return review.JoinPresent("; was ", "changed or removed since", target.Label)
	case target.Node != "":
		return "node " + target.Node + " of this line's diagram"
	case target.Tag == review.TagWhiteboard:
		return ""
	case target.Generated:
		return review.JoinPresent(" at ", "made by a script inside this line's element", target.Selector)
	case at.Status == review.PlacedChanged:
		return rewording(at.Words)
	case at.Crowded:
		return target.Selector
	}
	return ""
}

// rewording says what a target's words were, and what they are. There are none to show if only those around it changed.
func rewording(difference []review.Words) string {
	const shownLength = 80
	if len(difference) == 0 {
		return "reworded since"
	}
	without := func(kind review.ChangeKind) string {
		var text strings.Builder
		for _, words := range difference {
			if words.Kind != kind {
				text.WriteString(words.Text)
			}
		}
		return review.Clip(strings.TrimSpace(text.String()), shownLength)
	}
	return "reworded since: was “" + without(review.Added) + "”, now “" + without(review.Removed) + "”"
}

// targetDetail has lavish-axi's keys in its order, and then ours.
func targetDetail(target *review.Target) json.RawMessage {
	switch {
	case target.Node != "":
		return protocol.Object("type", "mermaid-node", "diagramId", target.Diagram, "nodeId", target.Node,
			"label", target.Quote, "selector", target.Selector)
	case target.Kind == review.AnchorText && target.Range != nil:
		return protocol.Object("type", "text-range", "text", cmp.Or(target.Range.Text, target.Quote),
			"selector", target.Selector, "commonAncestorSelector", target.Selector,
			"start", target.Range.Start, "end", target.Range.End, "prefix", target.Prefix, "suffix", target.Suffix)
	case target.Kind == review.AnchorText && target.Element > 0 && target.Label != "":
		// A posted note has no label, and gets no target that its sender did not give.
		return protocol.Object("type", "text-range", "text", target.Quote,
			"prefix", target.Prefix, "suffix", target.Suffix)
	case target.Kind == review.AnchorCell:
		return protocol.Object("type", "table-cell", "selector", cmp.Or(target.Cell, target.Selector),
			"rowLabel", target.Row, "columnLabel", target.Column, "text", target.Quote)
	}
	return nil
}
