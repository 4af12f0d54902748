// Package service holds the use cases. Each has up to three steps:
//
//   - It observes the subject: it reads, parses and compares, outside any transaction.
//   - It commits: a short transaction applies the rules of package review and stores rows.
//   - It announces what has changed, to the subscribers.
//
// A review has one lock, which spans a capture, its commit and its announcement. So everyone hears of one review's
// changes in order, and no review waits for another's lock.
package service

import (
	"log/slog"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Options are what a Service needs.
type Options struct {
	Store review.Store
	// Kinds are asked, in this order, whether a name is theirs.
	Kinds       []subject.Kind
	Now         func() time.Time
	Log         *slog.Logger
	StateDir    config.StateDir
	Attachments config.Attachments
	Viewports   []review.Viewport
}

// Service runs every review of one state folder.
type Service struct {
	options Options
	blobs   blob.Folder
	guests  allowances
	// storing spans a change to the stored files and to their rows. It is taken after a review's lock.
	storing sync.Mutex

	// mu guards the rest, and is never held across a call.
	mu          sync.Mutex
	rooms       map[string]*room
	subscribers []func(Event)
}

// New returns a Service, and clears away what a server that was killed had half received.
func New(options Options) *Service {
	s := &Service{options: options, blobs: blob.Folder(options.StateDir.Attachments()), rooms: map[string]*room{}}
	if err := s.blobs.ClearIncoming(); err != nil {
		options.Log.Warn("clear half-received files", "error", err)
	}
	return s
}

// read returns what one moment of the store has. It takes no lock.
func read[T any](store review.Store, query func(review.Reader) (T, error)) (T, error) {
	var found T
	err := store.Read(func(reader review.Reader) (err error) {
		found, err = query(reader)
		return err
	})
	return found, err
}

func errNoReview() error {
	return review.Failf(review.CodeNotFound, "there is no review of this file")
}

func findReview(reader review.Reader, key string) (review.Review, error) {
	found, err := reader.Review(key)
	if err != nil {
		return review.Review{}, err
	}
	if found == nil {
		return review.Review{}, errNoReview()
	}
	return *found, nil
}

// kindOf returns the kind of a stored review.
func kindOf(kinds []subject.Kind, of review.Review) (subject.Kind, error) {
	for _, kind := range kinds {
		if kind.Name() == of.Kind {
			return kind, nil
		}
	}
	return nil, review.Failf(review.CodeValidation, "this version of Lavish cannot open a review of a %s", of.Kind)
}

// kindFor returns the kind that a name belongs to.
func kindFor(kinds []subject.Kind, name string) (subject.Kind, error) {
	for _, kind := range kinds {
		if kind.Claims(name) {
			return kind, nil
		}
	}
	return nil, review.Failf(review.CodeValidation, "%q is nothing that Lavish can review", name)
}
