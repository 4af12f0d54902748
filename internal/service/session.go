package service

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Access is a review together with the link that let the caller in.
type Access struct {
	Review review.Review
	Link   review.Link
}

// Open creates or resumes the review of a file and returns the owner's access.
// A review that the person ended comes back still ended, unless reopen is set.
func (s *Service) Open(request protocol.OpenRequest) (access Access, err error) {
	if !filepath.IsAbs(request.File) {
		return access, protocol.Failf(protocol.CodeValidation, "file must be an absolute path, not %q", request.File)
	}
	if request.Folder != "" && !filepath.IsAbs(request.Folder) {
		return access, protocol.Failf(protocol.CodeValidation, "folder must be an absolute path, not %q", request.Folder)
	}
	file, err := document.Locate(request.File)
	if err != nil {
		return access, err
	}
	if err := document.Check(file); err != nil {
		return access, err
	}
	root, err := rootFor(file, request.Root)
	if err != nil {
		return access, err
	}
	s.ImportState() // which may say that the person has ended this review
	if access.Link, err = s.ensureReview(file); err != nil {
		return access, err
	}
	err = s.change(access.Link.Key, func(e *edit) error {
		if e.review.Resume(request.Reopen) {
			e.review.Folder, e.review.Wake = cmp.Or(request.Folder, e.review.Folder), *cmp.Or(request.Wake, &e.review.Wake)
		}
		if root != "" && root != e.review.Root {
			if err := e.moveRoot(root); err != nil {
				return err
			}
		}
		access.Review = *e.review
		return nil
	})
	s.options.Log.Debug("opened", "file", file)
	return access, err
}

// rootFor returns the canonical form of a folder that was asked for, or "" if none was.
func rootFor(file, asked string) (string, error) {
	if asked == "" {
		return "", nil
	}
	root, err := filepath.EvalSymlinks(asked)
	if err != nil || !filepath.IsAbs(root) {
		return "", protocol.Failf(protocol.CodeValidation, "the root %s is not the absolute path of a folder that exists", asked)
	}
	return root, served.CheckRoot(root, file)
}

func (e *edit) moveRoot(root string) error {
	rename := e.review.SetRoot(root)
	if err := e.tx.RenamePages(e.key, rename); err != nil {
		return err
	}
	if _, err := e.changeIssues(func(issues []review.Issue) ([]review.Issue, error) {
		for i := range issues {
			issues[i].Page = rename(issues[i].Page)
		}
		return issues, nil
	}); err != nil {
		return err
	}
	// Every name that the tabs know has changed, so they start over.
	for tab := range e.tabs {
		tab.drop()
	}
	e.followRoot()
	return nil
}

func (s *Service) ensureReview(file string) (owner review.Link, err error) {
	err = s.options.Store.Transact(func(tx review.Tx) error {
		links, err := tx.Links(protocol.Key(file))
		if err != nil {
			return err
		}
		if len(links) > 0 {
			owner = links[0]
			return nil
		}
		created := review.New(file, s.options.Now())
		if err := tx.SaveReview(&created); err != nil {
			return err
		}
		owner = review.NewOwnerLink(created.Key, created.CreatedAt)
		return tx.SaveLink(&owner)
	})
	s.markStale(owner.Key)
	return owner, err
}

// End ends a review as the agent.
func (s *Service) End(key string) error {
	s.ImportState()
	return s.change(key, func(e *edit) error {
		e.review.End(protocol.PartyAgent)
		return nil
	})
}

// Forget deletes an ended review with all that it holds. Its links die with it.
func (s *Service) Forget(key string) (err error) {
	r := s.hold(key)
	defer r.release()
	r.locked(func() {
		err = s.options.Store.Transact(func(tx review.Tx) error {
			found, err := tx.Review(key)
			switch {
			case err != nil:
				return err
			case found == nil:
				return errNoReview()
			case !found.Ended():
				return protocol.Failf(protocol.CodeConflict, "this review is still open")
			}
			if task, err := tx.Task(found.LastTask); err != nil {
				return err
			} else if task != nil && task.Active() {
				return protocol.Failf(protocol.CodeConflict, "an agent is still at work on this review").
					WithHelp(fmt.Sprintf("Wait for it, or run `lavish tasks --cancel %d`", task.ID))
			}
			return tx.DeleteReview(key)
		})
		if err == nil {
			for tab := range r.tabs {
				tab.drop()
			}
			r.unwatch()
			r.documents.clear()
			r.tellInboxes()
			s.markStale(key)
			err = errors.Join(s.blobs.Remove(key, ""), os.RemoveAll(s.options.Runner.Logs(key)))
		}
	})
	return err
}

// ByLinkToken lets in the holder of one of the review's links.
func (s *Service) ByLinkToken(key, token string) (Access, error) {
	if token == "" {
		return Access{}, protocol.Failf(protocol.CodeUnauthorized, "this link has no token: it was cut short, or is from lavish-axi, whose links had none").
			WithHelp("Run `lavish` to list the open reviews with their new links, or `lavish <file>` to open one")
	}
	return s.authenticate(key, func(link review.Link) bool { return protocol.SameSecret(link.Token, token) })
}

// ByArtifactToken finds the review whose files a token may read.
func (s *Service) ByArtifactToken(token string) (Access, error) {
	key := token[:min(len(token), protocol.KeyLength)]
	return s.authenticate(key, func(link review.Link) bool { return protocol.SameSecret(link.ArtifactToken, token) })
}

// authenticate gives one answer for an unknown review and a wrong token, so
// that nobody can ask which files are under review.
func (s *Service) authenticate(key string, matches func(review.Link) bool) (access Access, err error) {
	err = s.options.Store.Transact(func(tx review.Tx) error {
		links, err := tx.Links(key)
		if err != nil {
			return err
		}
		for _, link := range links {
			if matches(link) && link.Works(s.options.Now()) {
				found, err := tx.Review(key)
				if err == nil {
					access = Access{*found, link}
				}
				return err
			}
		}
		return protocol.Failf(protocol.CodeUnauthorized, "this link is incomplete or no longer valid").
			WithHelp("If you were invited, ask for a new one", "If the review is yours, run `lavish <file>` to get its link")
	})
	return access, err
}
