package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file finds out where notes stand for an agent. It has two steps: under the review's lock the notes' pages are
// recorded as they are now, and then, with no lock held, the notes are located in those revisions.

// survey is some notes, and the present state of the subject in which to locate them.
type survey struct {
	subject subject.Subject
	history *history
	notes   []review.Located
	// revisions has the newest of each page that a note needs, and 0 for one that cannot be read.
	revisions map[string]int
}

// survey does the first step. The caller holds the review's lock.
func (s *Service) survey(r *room, notes []review.Located, morePages ...string) (survey, error) {
	pages := morePages
	for _, anchor := range anchorsOf(notes) {
		if len(anchor.Parts) > 0 && !slices.Contains(pages, anchor.Page) {
			pages = append(pages, anchor.Page)
		}
	}
	revisions, err := s.recordServed(r, pages)
	return survey{subject: r.subject, history: s.wholeHistory(r.key), notes: notes, revisions: revisions}, err
}

// anchorsOf returns the anchor of each note, followed by those of its layout issues.
func anchorsOf(notes []review.Located) []review.Anchor {
	var anchors []review.Anchor
	for _, note := range notes {
		anchors = append(anchors, note.Anchor)
		for _, issue := range note.Issues {
			anchors = append(anchors, issue.Anchor())
		}
	}
	return anchors
}

// locate does the second step, and returns the notes.
func (v survey) locate() ([]review.Located, error) {
	locations, err := v.locateAll(anchorsOf(v.notes))
	if err != nil {
		return nil, err
	}
	for i := range v.notes {
		note := &v.notes[i]
		note.Locations, locations = locations[0], locations[1:]
		for j := range note.Issues {
			note.Issues[j].Line, locations = locations[0][0].Line, locations[1:]
		}
	}
	return v.notes, nil
}

func (v survey) locateAll(anchors []review.Anchor) ([][]review.Location, error) {
	locations := make([][]review.Location, len(anchors))
	onPage := map[string][]int{}
	for i, anchor := range anchors {
		if len(anchor.Parts) > 0 {
			onPage[anchor.Page] = append(onPage[anchor.Page], i)
		}
	}
	for page, indexes := range onPage {
		asked := make([]review.Anchor, len(indexes))
		for n, i := range indexes {
			asked[n] = anchors[i]
		}
		found, err := v.subject.Locate(v.history, asked, v.revisions[page])
		if err != nil {
			return nil, err
		}
		for n, i := range indexes {
			locations[i] = found[n]
			for part := range locations[i] {
				locations[i][part].Unreadable = v.revisions[page] == 0
			}
		}
	}
	return locations, nil
}

// withPaths returns notes with where their files are, and nothing else yet.
func withPaths(blobs blob.Folder, key string, notes []review.Note) []review.Located {
	located := make([]review.Located, len(notes))
	for i, note := range notes {
		located[i].Note = note
		for _, attached := range note.Attachments {
			located[i].Paths = append(located[i].Paths, blobs.Path(key, attached.ID))
		}
	}
	return located
}

// withContext returns notes that have been leased, with all that an agent is told but their locations.
func (s *Service) withContext(key string, notes []review.Note) ([]review.Located, error) {
	located := withPaths(s.blobs, key, notes)
	if len(notes) == 0 {
		return located, nil
	}
	err := s.options.Store.Read(func(reader review.Reader) error {
		for i := range located {
			if err := addContext(reader, key, &located[i]); err != nil {
				return err
			}
		}
		return nil
	})
	return located, err
}

func addContext(reader review.Reader, key string, note *review.Located) (err error) {
	sentNote := func(id int) (*review.Note, error) { return reader.SentNote(key, id) }
	note.Thread, err = review.Ancestors(note.Note, sentNote)
	if err != nil {
		return err
	}
	if note.Kind == review.KindMessage && note.ReplyTo == 0 {
		note.Closes, err = questionsClosedBy(reader, key, note.ID)
		return err
	}
	if note.Kind != review.KindLayout {
		return nil
	}
	issues, err := reader.Issues(key)
	note.Issues = slices.DeleteFunc(issues, func(issue review.Issue) bool {
		return !issue.IsAmong(note.Input.Issues)
	})
	return err
}

func questionsClosedBy(reader review.Reader, key string, id int) ([]string, error) {
	notes, err := reader.NotesFollowedBy(key, id)
	if err != nil {
		return nil, err
	}
	asks, err := reader.Asks(key, id)
	var questions []string
	for _, note := range notes {
		questions = append(questions, note.Answer)
	}
	for _, ask := range asks {
		questions = append(questions, ask.Text)
	}
	return questions, err
}
