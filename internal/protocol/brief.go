package protocol

import "github.com/lavish-editor/lavish/internal/review"

// Brief is what an agent that was not waiting is told.
type Brief struct {
	Task        string          `json:"task"`
	Session     BriefSession    `json:"session"`
	Recap       []RecapRow      `json:"recap,omitempty"`
	Prompts     []PromptRow     `json:"prompts"`
	Attachments []AttachmentRow `json:"attachments,omitempty"`
	// Caution names the notes that the owner did not send.
	Caution    string   `json:"caution,omitempty"`
	Help       []string `json:"help"`
	FullOutput string   `json:"full_output,omitempty"`
}

// BriefSession is the review that a Brief is about.
type BriefSession struct {
	File         string         `json:"file"`
	Folder       string         `json:"folder"`
	SessionEnded bool           `json:"session_ended,omitempty"`
	Verdict      review.Verdict `json:"verdict,omitempty"`
	FullOutput   string         `json:"full_output,omitempty"`
}

// RecapRow is an earlier entry of the conversation, in short.
type RecapRow struct {
	// ID is the note that it is, or that it answers.
	ID      *int   `json:"id"`
	Author  string `json:"author"`
	State   string `json:"state"`
	Message string `json:"message"`
}

// PromptRow is the one flat shape of a note in TOON. No field is ever left
// out, or the table would turn into a list.
type PromptRow struct {
	ID      int    `json:"id"`
	Tag     string `json:"tag"`
	Line    *int   `json:"line"`
	Text    string `json:"text"`
	Prompt  string `json:"prompt"`
	Context string `json:"context"`
}
