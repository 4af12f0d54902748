package service

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds how reviews are deleted. Purge must follow, once for any number of them.

// Forget deletes an ended review with all that it holds. Its links die with it.
func (s *Service) Forget(key string, request protocol.ForgetRequest) (protocol.EndedReview, error) {
	return s.forgetIf(key, request, func(review.Standing) error { return nil })
}

// ForgetEnded deletes the reviews that ended long enough ago. One that cannot be deleted holds up no other.
func (s *Service) ForgetEnded(request protocol.ForgetEndedRequest) (result protocol.ForgetResult, err error) {
	if request.AgeMS <= 0 {
		return result, review.Failf(review.CodeValidation, "age_ms must be above 0")
	}
	cutoff := time.UnixMilli(s.options.Now().UnixMilli() - request.AgeMS)
	result.Cutoff = cutoff
	// This is asked under the review's lock, since someone may have come back to it meanwhile.
	mayGo := func(now review.Standing) error {
		if !now.EndedBefore(cutoff) {
			return review.Failf(review.CodeConflict, "it has just changed")
		}
		if request.WithUnread {
			return nil
		}
		return now.Unread().CheckNone()
	}
	old, err := s.Standings("")
	old = slices.DeleteFunc(old, func(each review.Standing) bool { return !each.EndedBefore(cutoff) })
	slices.SortFunc(old, func(a, b review.Standing) int {
		return cmp.Or(a.UpdatedAt.Compare(b.UpdatedAt), cmp.Compare(a.File, b.File))
	})
	for _, each := range old {
		ended, refusal := s.forgetIf(each.Key, request.ForgetRequest, mayGo)
		switch {
		case refusal == nil:
			result.Forgotten = append(result.Forgotten, ended)
		case !review.HasCode(refusal, review.CodeNotFound):
			kept := endedReviewOf(each)
			failure := review.AsFailure(refusal, review.CodeServer)
			kept.Reason = strings.Join(append([]string{failure.Message}, failure.Help...), ". ")
			result.Kept = append(result.Kept, kept)
		}
	}
	return result, err
}

func (s *Service) forgetIf(
	key string, request protocol.ForgetRequest, mayGo func(review.Standing) error,
) (ended protocol.EndedReview, err error) {
	err = s.withLock(key, func(r *room) error {
		standing, err := read(s.options.Store, func(reader review.Reader) (review.Standing, error) {
			return findForgettable(reader, key)
		})
		if err != nil {
			return err
		}
		ended = endedReviewOf(standing)
		if err := mayGo(standing); err != nil || request.DryRun {
			return err
		}
		return s.erase(r)
	})
	return ended, err
}

func findForgettable(reader review.Reader, key string) (review.Standing, error) {
	found, err := findReview(reader, key)
	if err != nil {
		return review.Standing{}, err
	}
	task, err := newestTask(reader, found)
	if err != nil {
		return review.Standing{}, err
	}
	if err := found.CheckForget(task); err != nil {
		return review.Standing{}, err
	}
	standings, err := reader.Standings(key)
	if len(standings) == 0 {
		return review.Standing{Review: found}, err
	}
	return standings[0], err
}

func endedReviewOf(of review.Standing) protocol.EndedReview {
	unread := of.Unread()
	return protocol.EndedReview{
		Key: of.Key, File: of.File, ChangedAt: of.UpdatedAt, Unread: unread.Total(), Unsent: unread.Unsent,
	}
}

// erase starts with the files, since on a full disk the database needs their room. If it fails, the review is still
// there to be forgotten again.
func (s *Service) erase(r *room) error {
	if err := errors.Join(s.blobs.Remove(r.key, ""), s.removeOutput(r.key)); err != nil {
		return partlyErased(err)
	}
	if err := s.options.Store.Erase(r.key); err != nil {
		return partlyErased(err)
	}
	r.closeSubject()
	s.publish(Forgotten{Key: r.key})
	return nil
}

// partlyErased explains a failure that came after the deleting had begun.
func partlyErased(cause error) error {
	if failure, isExplained := errors.AsType[*review.Failure](cause); isExplained {
		return failure
	}
	if protocol.DiskFull(cause) != nil {
		return review.Failf(review.CodeStorageFull,
			"the disk is full, and deleting needs room too, so the review may be partly deleted").
			WithHelp("Free some space on the state folder's disk, then run the same command again")
	}
	return review.Failf(review.CodeServer, "the review may be partly deleted: %v", cause).
		WithHelp("Check that the state folder can be written to, then run the same command again")
}

// Purge clears what forgotten reviews have left in the database's files, and gives their space back.
func (s *Service) Purge() error { return s.options.Store.Purge() }

// SetAside returns the files of the damaged databases that are kept in the state folder.
func (s *Service) SetAside() []string { return s.options.Store.SetAside() }
