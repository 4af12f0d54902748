package service

import (
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file holds how the files differ from what they were at a round. The comparing runs with no lock held.

// Changes says how the files differ from what they were at one of a person's rounds.
func (s *Service) Changes(link review.Link, request protocol.ChangeListRequest) (protocol.ChangeList, error) {
	var rounds []review.Round
	var under subject.Subject
	err := s.withReview(link.Key, func(r *room) (err error) {
		under = r.subject
		if rounds, err = s.ensureRounds(r, link); err != nil {
			return err
		}
		// A tab asks after every save, so this keeps the notes in step with the list.
		return s.recheck(r)
	})
	if err != nil {
		return protocol.ChangeList{}, err
	}
	comparer, compares := under.(subject.Comparer)
	if !compares {
		return protocol.ChangeList{}, review.Failf(review.CodeValidation, "this kind of review cannot be compared")
	}
	round, err := review.FindRound(rounds, request.Round)
	if err != nil {
		return protocol.ChangeList{}, err
	}
	comparison := subject.Comparison{Visitor: s.visitor(link, under), Earlier: s.filesAt(link.Key, round)}
	if comparison.Present, err = s.inventory(link.Key, comparer); err != nil {
		return protocol.ChangeList{}, err
	}
	history := s.historyFor(link, under)
	if comparison.Shown, err = history.Revision(request.Revision); err != nil {
		return protocol.ChangeList{}, err
	}
	list, err := comparer.Compare(history, comparison)
	list.Round = round.Number
	for _, each := range rounds {
		list.Rounds = append(list.Rounds, protocol.Round{Number: each.Number, At: each.At.UnixMilli()})
	}
	return list, err
}

// OwnerChanges is Changes for the agent, who is told what the owner would be.
func (s *Service) OwnerChanges(key string, round *int) (protocol.ChangeList, error) {
	links, err := read(s.options.Store, func(reader review.Reader) ([]review.Link, error) { return reader.Links(key) })
	if err != nil {
		return protocol.ChangeList{}, err
	}
	if len(links) == 0 {
		return protocol.ChangeList{}, errNoReview()
	}
	return s.Changes(links[0], protocol.ChangeListRequest{Round: round})
}

// Earlier implements subject.Visitor.
func (v visitor) Earlier(number int) (subject.Earlier, error) {
	rounds, err := v.service.roundsOf(v.link)
	if err != nil {
		return nil, err
	}
	round, err := review.FindRound(rounds, &number)
	return v.service.filesAt(v.key, round), err
}

// earlier implements subject.Earlier.
type earlier struct {
	store review.Store
	key   string
	round review.Round
}

func (s *Service) filesAt(key string, round review.Round) earlier {
	return earlier{store: s.options.Store, key: key, round: round}
}

func (e earlier) At() time.Time { return e.round.At }

func (e earlier) IsPartial() bool { return e.round.Partial }

func (e earlier) Files() ([]review.FileVersion, error) {
	return read(e.store, func(reader review.Reader) ([]review.FileVersion, error) {
		return reader.FilesAt(e.key, e.round.Moment)
	})
}

func (e earlier) File(name string) (*review.FileVersion, error) {
	return read(e.store, func(reader review.Reader) (*review.FileVersion, error) {
		return reader.FileAt(e.key, e.round.Moment, name)
	})
}

func (e earlier) Content(version review.FileVersion) ([]byte, error) {
	if version.Revision > 0 {
		return e.store.Content(e.key, version.Revision)
	}
	return e.store.FileContent(e.key, e.round.Moment, version.Name)
}
