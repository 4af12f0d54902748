package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file finds the review that a name means, and follows a subject that has been moved.

func (a Archive) names() ([]review.Name, error) {
	if a.Store == nil {
		return nil, a.Unreadable
	}
	return read(a.Store, review.Reader.Names)
}

// keyOf returns the key of a subject's review, or the one that it would get.
func (a Archive) keyOf(kind subject.Kind, identity subject.Identity) (string, error) {
	names, err := a.names()
	return review.Asked{Spelled: identity.Spelled, Canonical: identity.Name}.KeyAmong(names, kind.Resolver()), err
}

// KeyOf returns the key of the review that a name means, or the one that it would get.
func (s *Service) KeyOf(asked review.Asked) (string, error) {
	kind, err := kindFor(s.options.Kinds, asked.Canonical)
	if err != nil {
		return "", err
	}
	return s.Archive().keyOf(kind, subject.Identity{Name: asked.Canonical, Spelled: asked.Spelled})
}

// KeyForHash returns the key of the review that has a hash as its key, or else as that of its name.
func (s *Service) KeyForHash(hash string) string {
	// Nearly always it is the key, and then no other review has to be read.
	if _, err := s.Archive().Review(hash); !review.HasCode(err, review.CodeNotFound) {
		return hash
	}
	names, _ := s.Archive().names() // What the caller does next meets the failure again.
	return review.KeyForHash(names, hash)
}

// moveShown lets guests go on loading the same files from a folder that has been moved.
func (s *Service) moveShown(r *room) error {
	mover, moves := r.subject.(subject.Mover)
	if !moves || mover.Root() == r.review.Root {
		return nil
	}
	return s.options.Store.Transact(func(tx review.Tx) error {
		return tx.MoveShown(r.key, r.review.Root, mover.Root())
	})
}

// adoptName stores the name that a moved subject has now, after which its review needs the link no more. Only opening
// does this, since a file that links out of its folder changes what guests are served.
func (s *Service) adoptName(r *room, name string) error {
	if r.review.File == name {
		return nil
	}
	names, err := s.Archive().names()
	isTaken := slices.ContainsFunc(names, func(other review.Name) bool { return other.File == name })
	if isTaken || err != nil {
		return err
	}
	root := r.review.Root
	if mover, moves := r.subject.(subject.Mover); moves {
		root = mover.Root()
	}
	return s.renameAll(r, func(c *change) error {
		c.review.MoveRoot(root)
		if c.review.File == name {
			return nil
		}
		return c.renamePages(c.review.MoveFile(name))
	})
}

// renameAll commits a change to the names that the tabs and the subject know, and has them start over.
func (s *Service) renameAll(r *room, apply func(*change) error) error {
	s.publish(Invalidated{Key: r.key})
	if err := s.commit(r, apply); err != nil {
		return err
	}
	r.closeSubject()
	return s.load(r)
}

func (c *change) renamePages(rename func(page string) string) error {
	if err := c.tx.RenamePages(c.key, rename); err != nil {
		return err
	}
	return c.changeIssues(func(issues []review.Issue) ([]review.Issue, error) {
		for i := range issues {
			issues[i].Page = rename(issues[i].Page)
		}
		return issues, nil
	})
}
