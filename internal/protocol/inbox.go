package protocol

import "github.com/lavish-editor/lavish/internal/review"

// This file holds what the server says to the inbox, and to a page that asks for its address.

// InboxRow is one review in the inbox.
type InboxRow struct {
	Key    string `json:"key"`
	Title  string `json:"title"`
	Name   string `json:"name"`
	Folder string `json:"folder"`
	// Path is the owner's link, without a host.
	Path string `json:"path"`
	// Status and Lapsed are as in the owner's Update.
	Status   review.Status  `json:"status"`
	Lapsed   *review.Status `json:"lapsed,omitempty"`
	EndedBy  review.Party   `json:"ended_by,omitempty"`
	Verdict  review.Verdict `json:"verdict,omitempty"`
	ActiveAt int64          `json:"active_at"`
}

// InboxMessage goes down the inbox's WebSocket, whole each time. An empty object answers a TabMessage.
type InboxMessage struct {
	Reviews []InboxRow `json:"reviews"`
}

// MaxSearchLength is the most characters that a search of notes may have.
const MaxSearchLength = 200

// NoteSearch is the body of POST /api/inbox/notes. A note matches if it holds every word, in any case.
type NoteSearch struct {
	Query string `json:"query"`
}

// NoteMatches are the newest notes that match. HasMore says that older ones do too.
type NoteMatches struct {
	Notes   []NoteMatch `json:"notes"`
	HasMore bool        `json:"has_more,omitempty"`
}

// NoteMatch is one note of the review that has the key. A queued one has no ID.
type NoteMatch struct {
	Key     string `json:"key"`
	ID      int    `json:"id,omitempty"`
	Excerpt string `json:"excerpt"`
}

// PhoneLink is a link for another device. URL is empty if there is none.
type PhoneLink struct {
	URL     string   `json:"url"`
	Code    []string `json:"code,omitempty"`
	Warning string   `json:"warning,omitempty"`
}
