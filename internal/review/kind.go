package review

import "cmp"

// Kind is the sort of thing that a note is. Kinds are stored, so their names must not change.
type Kind string

// The kinds of note.
const (
	// KindMessage points at nothing, and KindComment at a target.
	KindMessage Kind = "message"
	KindComment Kind = "comment"
	// KindSuggestion is retyped text, whether or not it has been written into the file.
	KindSuggestion Kind = "suggestion"
	// KindDrawing is a diagram that was redrawn on the whiteboard.
	KindDrawing Kind = "drawing"
	// KindAnswer answers an agent's question.
	KindAnswer Kind = "answer"
	// KindLayout asks for layout issues to be fixed.
	KindLayout Kind = "layout"
	// KindForm is a submitted form, and KindInput is anything else that a page's script queued.
	KindForm  Kind = "form"
	KindInput Kind = "input"
)

// Classify gives the note its kind. Tabs and scripts do not name one, so this is the one place where it is worked out
// from what the note holds.
func (n *Note) Classify() {
	switch input := n.Input; {
	case n.Old != "":
		n.Kind = KindSuggestion
	case input == nil && len(n.Parts) == 0:
		n.Kind = KindMessage
	case input == nil:
		n.Kind = KindComment
	case len(input.Edits) > 0:
		n.Kind = KindDrawing
	case input.Question > 0:
		n.Kind = KindAnswer
	case len(input.Issues) > 0:
		n.Kind = KindLayout
	case input.Tag == TagForm:
		n.Kind = KindForm
	default:
		n.Kind = KindInput
	}
}

// About names what a note is about, and quotes it.
func (n *Note) About() (label, quote string) {
	switch target := n.Target(); {
	case n.Kind == KindAnswer:
		return "Answer", n.Input.Text
	case n.Kind == KindLayout:
		return n.Input.Text, ""
	case target == nil:
		return "Message", ""
	case n.Kind == KindComment:
		return cmp.Or(target.Label, "On the page"), target.Quote
	default:
		return target.Label, ""
	}
}
