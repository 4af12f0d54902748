package review

import "slices"

// Intent is what a person wants done about a note. The zero Intent asks for a change.
type Intent string

// The intents. They are stored, so their names must not change.
const (
	// IntentQuestion asks for an answer, and no change.
	IntentQuestion Intent = "question"
	IntentDelete   Intent = "delete"
	// IntentPraise needs no work and no reply.
	IntentPraise Intent = "praise"
)

// Label is what the review page calls the intent. That of a change has none.
func (i Intent) Label() string {
	return map[Intent]string{IntentQuestion: "Question", IntentDelete: "Delete", IntentPraise: "Looks good"}[i]
}

// SetIntent refuses an intent that there is none of. Praise cannot block anything.
func (n *Note) SetIntent(intent Intent, blocking bool) error {
	if !slices.Contains([]Intent{"", IntentQuestion, IntentDelete, IntentPraise}, intent) {
		return Failf(CodeValidation, "an intent is question, delete or praise, not %.40q", intent)
	}
	n.Intent, n.Blocking = intent, blocking && intent != IntentPraise
	return nil
}

// speaksForItself reports whether the note says enough with no words.
func (n *Note) speaksForItself() bool {
	return n.Intent == IntentPraise || n.Intent == IntentDelete && len(n.Parts) > 0
}

// needsWork is false of a note that says so itself, and of an edit that is in the file already.
func (n *Note) needsWork() bool {
	return n.Intent != IntentQuestion && n.Intent != IntentPraise && !n.Applied()
}

// asksForChange reports whether the files should differ once the note is done. An answer or a decision may only let the
// agent go on.
func (n *Note) asksForChange() bool {
	return n.needsWork() && !slices.Contains([]Kind{KindAnswer, KindForm, KindInput}, n.Kind)
}
