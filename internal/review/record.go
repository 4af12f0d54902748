package review

import (
	"fmt"
	"slices"
)

// Record is a review as it is filed: what was said, gathered into threads.
type Record struct {
	EndedBy Party
	Verdict Verdict
	Threads []Thread
}

// Thread is a note with all that followed it, or a reply by itself.
type Thread []Entry

// Threads gathers a conversation.
func Threads(entries []Entry) []Thread {
	links := func(entry Entry) (id, follows int) {
		if entry.Note == nil {
			return 0, entry.Reply.NoteID
		}
		return entry.Note.ID, entry.Note.ReplyTo
	}
	var threads []Thread
	for _, thread := range Gather(entries, links) {
		threads = append(threads, thread)
	}
	return threads
}

// NewestNote returns the note that says how the thread stands, or nil for a reply by itself.
func (t Thread) NewestNote() *Located {
	for _, entry := range slices.Backward(t) {
		if entry.Note != nil {
			return entry.Note
		}
	}
	return nil
}

// StateInWords names a note's Progress for people.
func StateInWords(progress string) string {
	switch Outcome(progress) {
	case OutcomeDone:
		return "Done"
	case OutcomeAnswered:
		return "Answered"
	case OutcomeDeclined:
		return "Declined"
	case OutcomeQuestion:
		return "Question"
	}
	return "Open"
}

// VerdictInWords says how a review came out.
func VerdictInWords(verdict Verdict, endedBy Party) string {
	switch {
	case verdict == Approved:
		return "Approved"
	case endedBy != "":
		return fmt.Sprintf("None; the %s ended the review", endedBy)
	}
	return "None yet; the review is open"
}
