package service

import (
	"cmp"
	"path/filepath"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file holds how reviews begin and end.

// Open creates or resumes the review of a subject, and returns the owner's access. A review that the person has ended
// comes back still ended, unless the request insists.
func (s *Service) Open(request protocol.OpenRequest) (Access, error) {
	if request.Folder != "" && !filepath.IsAbs(request.Folder) {
		return Access{}, review.Failf(review.CodeValidation, "folder must be an absolute path, not %q", request.Folder)
	}
	kind, err := kindFor(s.options.Kinds, request.File)
	if err != nil {
		return Access{}, err
	}
	identity, err := kind.Identify(subject.Identity{Name: request.File, Root: request.Root})
	if err != nil {
		return Access{}, err
	}
	key, err := s.Archive().keyOf(kind, identity)
	if err != nil {
		return Access{}, err
	}
	var access Access
	err = s.withOwnedReview(kind, review.Name{Key: key, File: identity.Name}, func(r *room, owner review.Link) error {
		if err := s.adoptName(r, identity.Name); err != nil {
			return err
		}
		if err := s.resume(r, request, identity); err != nil {
			return err
		}
		access = Access{Review: r.review, Link: owner}
		return nil
	})
	s.options.Log.Debug("opened", "file", identity.Name)
	return access, err
}

// withOwnedReview is withReview for a review that it creates if there is none.
func (s *Service) withOwnedReview(kind subject.Kind, name review.Name, do func(*room, review.Link) error) error {
	return s.withLock(name.Key, func(r *room) error {
		fresh := review.New(kind.Name(), name.File, s.options.Now())
		fresh.Key = name.Key
		var owner review.Link
		err := s.options.Store.Transact(func(tx review.Tx) (err error) {
			owner, err = ensureReview(tx, fresh)
			return err
		})
		if err != nil {
			return err
		}
		if err := s.load(r); err != nil {
			return err
		}
		err = do(r, owner)
		if r.subject != nil {
			s.announce(r, News{Listed: true})
		}
		return err
	})
}

// ensureReview stores a review unless there is one with its key, and returns the owner's link.
func ensureReview(tx review.Tx, fresh review.Review) (review.Link, error) {
	links, err := tx.Links(fresh.Key)
	if err != nil {
		return review.Link{}, err
	}
	if len(links) > 0 {
		return links[0], nil
	}
	if err := tx.SaveReview(&fresh); err != nil {
		return review.Link{}, err
	}
	owner := review.NewOwnerLink(fresh.Key, fresh.CreatedAt)
	err = tx.SaveLink(&owner)
	return owner, err
}

func (s *Service) resume(r *room, request protocol.OpenRequest, identity subject.Identity) error {
	err := s.commit(r, func(c *change) error {
		if !c.review.Resume(request.Reopen) {
			return nil
		}
		c.review.Folder = cmp.Or(request.Folder, c.review.Folder)
		if request.Wake != nil {
			c.review.Wake = *request.Wake
		}
		return nil
	})
	root := identity.Root
	if err != nil || root == "" || root == r.review.Root {
		return err
	}
	if r.review.File != identity.Name {
		return review.Failf(review.CodeValidation, "the root of this review cannot be changed, since %s leads to %s, "+
			"which has another review", r.review.File, identity.Name)
	}
	return s.renameAll(r, func(c *change) error { return c.renamePages(c.review.SetRoot(root)) })
}

// End ends a review as the agent.
func (s *Service) End(key string) error {
	return s.update(key, func(c *change) error {
		c.review.End(review.PartyAgent)
		return nil
	})
}
