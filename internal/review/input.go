package review

// This file holds what forms, files, questions and scripts add to a review.

// Input is what a form, a page's script or a question adds to a note's words.
type Input struct {
	// Tag, Text, Selector and UID stand in for those of the note's target.
	Tag      string `json:"tag"`
	Text     string `json:"text,omitempty"`
	Selector string `json:"selector,omitempty"`
	UID      string `json:"uid,omitempty"`
	// OwnUID says that the script chose the UID.
	OwnUID bool `json:"own_uid,omitempty"`
	// Target and Data are JSON, as text: a page's nesting must not count against a request's.
	Target string `json:"target,omitempty"`
	Data   string `json:"data,omitempty"`
	// Key and Page name the unsent note that this one replaces.
	Key  string `json:"key,omitempty"`
	Page string `json:"page,omitempty"`
	// Covers lists the page's questions that it answers.
	Covers []Stamp `json:"covers,omitempty"`
	// Held is what their controls held, as JSON that only a tab reads. Another tab fills the form in from it.
	Held string `json:"held,omitempty"`
	// Fields is a form in words, and Button the label of what submitted it.
	Fields []Field `json:"fields,omitempty"`
	Button string  `json:"button,omitempty"`
	// Remark is what else the agent should know of it.
	Remark string `json:"remark,omitempty"`
	// Question is the Order of the agent's question, and Choices the options picked.
	Question int      `json:"question,omitempty"`
	Choices  []string `json:"choices,omitempty"`
	// Issues are the layout issues that it asks to have fixed.
	Issues []string `json:"issues,omitempty"`
	// Edits is what was changed on a whiteboard.
	Edits []string `json:"edits,omitempty"`
	// ByPage says that no gesture of the person's was behind it; Edited, that they have reworded it.
	ByPage bool `json:"by_page,omitempty"`
	Edited bool `json:"edited,omitempty"`
	// Unedited is what the page had written, once the note also holds words of the person's.
	Unedited *string `json:"unedited,omitempty"`
}

// The tags of a submitted form, and of the answer to an agent's question.
const (
	TagForm   = "form"
	TagAnswer = "answer"
)

// Stamp names one of a page's questions, with a digest of what its controls held.
type Stamp struct {
	Question string `json:"question"`
	Digest   string `json:"digest"`
	// Asked is a digest of its title, and Pressed the label of the button that answered it.
	Asked   string `json:"asked,omitempty"`
	Pressed string `json:"pressed,omitempty"`
}

// Field is one answer as a person reads it.
type Field struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Attachment is a file that belongs to a note.
type Attachment struct {
	// Upload is the name that its tab gave it, before its content was known.
	Upload string `json:"upload"`
	Name   string `json:"name"`
	Type   string `json:"type"`
	Size   int64  `json:"size"`
	// Field is the form's field that it came from. Without one it is an image.
	Field string `json:"field,omitempty"`
	// ID is the content's SHA-256 and an extension. It is empty until the file is stored.
	ID     string `json:"id,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

// ImageLimits are the settings that a tab holds images to before it uploads them.
type ImageLimits struct {
	Bytes        int64 `json:"bytes"`
	PerNote      int   `json:"per_note"`
	BytesPerNote int64 `json:"bytes_per_note"`
}

// Options make a reply a question.
type Options struct {
	Choices  []string `json:"choices,omitempty"`
	Multiple bool     `json:"multiple,omitempty"`
}

// Script is JavaScript for the tabs that show one revision of the review's file.
type Script struct {
	ID       int    `json:"id"`
	Revision int    `json:"revision"`
	Source   string `json:"source"`
}
