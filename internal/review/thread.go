package review

// Entry is one thing that was said: a note or a reply.
type Entry struct {
	Note  *Located
	Reply *Reply
}

// Interleave puts notes and replies, each oldest first, in the order in which they were said.
func Interleave(notes []Located, replies []Reply) []Entry {
	entries := make([]Entry, 0, len(notes)+len(replies))
	for len(notes)+len(replies) > 0 {
		replyIsNext := len(notes) == 0 || len(replies) > 0 && replies[0].Order < notes[0].Order
		if replyIsNext {
			entries = append(entries, Entry{Reply: &replies[0]})
			replies = replies[1:]
		} else {
			entries = append(entries, Entry{Note: &notes[0]})
			notes = notes[1:]
		}
	}
	return entries
}

// Gather sorts a conversation into threads. A thread is a note with all that followed it, or a reply by itself.
// links returns an entry's id if it is a note, and the id of the note that it follows. Either may be 0.
func Gather[T any](entries []T, links func(T) (id, follows int)) [][]T {
	var threads [][]T
	threadOf := map[int]int{}
	for _, entry := range entries {
		id, follows := links(entry)
		at, known := threadOf[follows]
		if !known {
			at = len(threads)
			threads = append(threads, nil)
		}
		threads[at] = append(threads[at], entry)
		if id != 0 {
			threadOf[id] = at
		}
	}
	return threads
}

// Ancestors returns the notes that a note follows, nearest first. find returns a sent note, or nil.
func Ancestors(note Note, find func(id int) (*Note, error)) ([]Note, error) {
	var thread []Note
	for note.ReplyTo > 0 && note.ReplyTo < note.ID {
		earlier, err := find(note.ReplyTo)
		if err != nil {
			return nil, err
		}
		if earlier == nil {
			break
		}
		note = *earlier
		thread = append(thread, note)
	}
	return thread, nil
}
