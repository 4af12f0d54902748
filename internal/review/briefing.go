package review

// RecapEntries is how much of the earlier conversation a briefing has.
const RecapEntries = 10

// Briefing is what an agent that was not waiting is given: its notes, and what was said before them.
type Briefing struct {
	Review Review
	Notes  []Located
	Recap  []Entry
}

// Recap picks, from the end of a conversation, what an agent that is given some notes should know besides. It leaves
// out the notes that no agent has had, since the owner may not have let them through.
func Recap(entries []Entry, given []Note) []Entry {
	isGiven := idsOf(given)
	var recap []Entry
	for _, entry := range entries {
		note := entry.Note
		if note == nil || (note.Seen() || note.Done()) && !isGiven[note.ID] {
			recap = append(recap, entry)
		}
	}
	return recap[max(len(recap)-RecapEntries, 0):]
}
