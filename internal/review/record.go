package review

import (
	"cmp"
	"fmt"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Record is a review as it is filed: what was said, gathered into threads.
type Record struct {
	EndedBy protocol.Party
	Verdict protocol.Verdict
	Threads []Thread
}

// Thread is a note with all that followed it, or a reply by itself, which has no Note.
type Thread struct {
	Note      *Note
	Placement protocol.Placement
	Said      []Said
}

// Said is a note, with where its attachments are, or else a reply.
type Said struct {
	Note  *Note
	Paths []string
	Reply *Reply
}

// Threads gathers a conversation, whose notes and replies are each oldest first.
func Threads(notes []Note, replies []Reply) (threads []Thread) {
	threadOf := map[int]int{}
	for len(notes)+len(replies) > 0 {
		var said Said
		var follows int
		if len(notes) == 0 || len(replies) > 0 && replies[0].Order < notes[0].Order {
			said.Reply, follows, replies = &replies[0], replies[0].NoteID, replies[1:]
		} else {
			said.Note, follows, notes = &notes[0], notes[0].ReplyTo, notes[1:]
		}
		at, known := threadOf[follows]
		if !known {
			at, threads = len(threads), append(threads, Thread{Note: said.Note})
		}
		if threads[at].Said = append(threads[at].Said, said); said.Note != nil {
			threadOf[said.Note.ID] = at
		}
	}
	return threads
}

// State is how the thread's newest note stands, as a word for people.
func (t Thread) State() (state string) {
	for _, said := range t.Said {
		if said.Note != nil {
			state = StateInWords(said.Note.Progress())
		}
	}
	return state
}

// StateInWords names a note's Progress for people.
func StateInWords(progress string) string {
	return cmp.Or(map[string]string{"done": "Done", "declined": "Declined", "question": "Question"}[progress], "Open")
}

// VerdictInWords says how a review came out.
func VerdictInWords(verdict protocol.Verdict, endedBy protocol.Party) string {
	switch {
	case verdict == protocol.Approved:
		return "Approved"
	case endedBy != "":
		return fmt.Sprintf("None; the %s ended the review", endedBy)
	}
	return "None yet; the review is open"
}

// About names what a note is about, and quotes it.
func (n *Note) About() (label, quote string) {
	switch {
	case n.Input != nil && n.Input.Question > 0:
		return "Answer", n.Input.Text
	case n.Input != nil && len(n.Input.Issues) > 0:
		return n.Input.Text, ""
	case n.Target == nil:
		return "Message", ""
	case n.Input != nil || n.Old != "":
		return n.Target.Label, ""
	}
	return cmp.Or(n.Target.Label, "On the page"), n.Target.Quote
}
