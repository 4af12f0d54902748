package protocol

import "github.com/lavish-editor/lavish/internal/review"

// History is the conversation, or its newest entries.
type History struct {
	Status      Status          `json:"status"`
	EndedBy     review.Party    `json:"ended_by,omitempty"`
	Verdict     review.Verdict  `json:"verdict,omitempty"`
	Total       int             `json:"total"`
	Entries     []HistoryEntry  `json:"entries"`
	Attachments []AttachmentRow `json:"attachments,omitempty"`
}

// AttachmentRow is a file in a table, beside the id of its note.
type AttachmentRow struct {
	ID   int    `json:"id"`
	Path string `json:"path"`
	Name string `json:"name"`
}

// AttachmentRows lists the files of some notes.
func AttachmentRows(prompts ...Prompt) (rows []AttachmentRow) {
	for _, prompt := range prompts {
		for _, file := range prompt.Attachments {
			rows = append(rows, AttachmentRow{prompt.ID, file.Path, file.Name})
		}
	}
	return rows
}

// HistoryEntry is a sent note or a reply, as JSON has it.
type HistoryEntry struct {
	HistoryRow
	Intent   review.Intent `json:"intent,omitempty"`
	Blocking bool          `json:"blocking,omitempty"`
	// Evidence is what became of the target of a note that is marked done, and Resolved says that a person accepted it.
	Evidence review.Fate `json:"evidence,omitempty"`
	Resolved bool        `json:"resolved,omitempty"`
	// Doubt says why the files do not bear out that it is done.
	Doubt string `json:"doubt,omitempty"`
	// Page is that of a note, unless it is the one that the review opens on.
	Page string `json:"page,omitempty"`
	// Cell names the row and column of a note in a table.
	Cell string `json:"cell,omitempty"`
	// Options are those that the agent's question offered.
	Options []string `json:"options,omitempty"`
}

// HistoryRow is an entry as a table has it. A reply has no id, line or text.
type HistoryRow struct {
	ID      *int   `json:"id"`
	At      string `json:"at"`
	Author  string `json:"author"`
	State   string `json:"state"`
	Tag     string `json:"tag"`
	Line    *int   `json:"line"`
	Text    string `json:"text"`
	Message string `json:"message"`
	Context string `json:"context"`
	// ReplyTo is the note that an outcome or a later note is about.
	ReplyTo *int `json:"reply_to"`
}
