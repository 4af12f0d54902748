package service

import (
	"reflect"
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file checks what has become of the targets of notes. It compares under the review's lock, so that a note is
// never shown as done without its evidence. The caller holds that lock.

// evidenceFor checks the notes that a reply could mark done: the named ones, and with a message all that are seen.
func (s *Service) evidenceFor(r *room, named []int, hasMessage bool) (map[int]review.Evidence, error) {
	notes, err := read(s.options.Store, func(reader review.Reader) (notes []review.Note, err error) {
		if hasMessage {
			if notes, err = reader.NotesWith(r.key, review.StatusSeen, review.StatusWorking); err != nil {
				return nil, err
			}
		}
		for _, id := range named {
			note, err := reader.SentNote(r.key, id)
			if err != nil {
				return nil, err
			}
			if note != nil {
				notes = append(notes, *note)
			}
		}
		return notes, nil
	})
	if err != nil {
		return nil, err
	}
	return s.check(r, notes)
}

// sentAt names a round: notes that share it are checked with one comparison.
type sentAt struct {
	linkID int64
	round  int
}

// check leaves out the notes that cannot be checked, such as those of a round that is no longer kept.
func (s *Service) check(r *room, notes []review.Note) (map[int]review.Evidence, error) {
	evidence := map[int]review.Evidence{}
	comparer, compares := r.subject.(subject.Comparer)
	if !compares || len(notes) == 0 {
		return evidence, nil
	}
	present, err := s.inventory(r.key, comparer)
	if err != nil {
		return nil, err
	}
	revisions, err := s.recordServed(r, pagesOf(notes))
	if err != nil {
		return nil, err
	}
	byRound := map[sentAt][]review.Note{}
	for _, note := range notes {
		at := sentAt{note.LinkID, note.Round}
		byRound[at] = append(byRound[at], note)
	}
	links, err := read(s.options.Store, func(reader review.Reader) ([]review.Link, error) {
		return reader.Links(r.key)
	})
	if err != nil {
		return nil, err
	}
	for at, sent := range byRound {
		author := links[slices.IndexFunc(links, func(link review.Link) bool { return link.ID == at.linkID })]
		rounds, err := s.roundsOf(author)
		if err != nil {
			return nil, err
		}
		round, err := review.FindRound(rounds, &at.round)
		if err != nil {
			continue
		}
		asked := subject.Check{
			Visitor: s.visitor(author, r.subject), Earlier: s.filesAt(r.key, round),
			Present: present, Revisions: revisions,
		}
		for _, note := range sent {
			asked.Anchors = append(asked.Anchors, note.Anchor)
		}
		found, err := comparer.Check(s.wholeHistory(r.key), asked)
		if err != nil {
			return nil, err
		}
		for i, note := range sent {
			evidence[note.ID] = found[i]
		}
	}
	return evidence, nil
}

func pagesOf(notes []review.Note) []string {
	var pages []string
	for _, note := range notes {
		if len(note.Parts) > 0 && !slices.Contains(pages, note.Page) {
			pages = append(pages, note.Page)
		}
	}
	return pages
}

// recheck brings recent evidence up to date, since an agent may reply first and save afterwards.
func (s *Service) recheck(r *room) error {
	notes, err := read(s.options.Store, func(reader review.Reader) ([]review.Note, error) {
		return notesToRecheck(reader, r.key)
	})
	if err != nil {
		return err
	}
	evidence, err := s.check(r, notes)
	if err != nil {
		return err
	}
	var outdated []int
	for _, note := range notes {
		if found, isChecked := evidence[note.ID]; isChecked && !reflect.DeepEqual(note.Evidence, &found) {
			outdated = append(outdated, note.ID)
		}
	}
	if len(outdated) == 0 {
		return nil
	}
	return s.commit(r, func(c *change) error {
		return c.changeSent(outdated, func(note *review.Note) (bool, error) {
			note.Recheck(evidence[note.ID])
			return true, nil
		})
	})
}

func notesToRecheck(reader review.Reader, key string) ([]review.Note, error) {
	links, err := reader.Links(key)
	if err != nil {
		return nil, err
	}
	var notes []review.Note
	for _, link := range links {
		last, err := lastRoundOf(reader, link)
		if err != nil {
			return nil, err
		}
		recent, err := reader.NotesSince(link, last-review.RecheckedRounds+1)
		if err != nil {
			return nil, err
		}
		for _, note := range recent {
			if note.NeedsRecheck(last) {
				notes = append(notes, note)
			}
		}
	}
	return notes, nil
}
