package service

import (
	"maps"
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
)

// Whole is all of a review that the holder of one link may see, as if it had just changed.
type Whole struct {
	Changed
	ImageLimits review.ImageLimits
}

// Join has the subject watched for a tab until leave is called. admit gets the review as it stands, and the events
// that follow go on from exactly there. The rules of Subscribe hold for it, and it may refuse the tab.
func (s *Service) Join(link review.Link, admit func(Whole) error) (leave func(), err error) {
	held := s.hold(link.Key)
	err = s.withReview(link.Key, func(r *room) error {
		defer r.unwatchIfIdle()
		whole, err := s.whole(r, link)
		if err != nil {
			return err
		}
		if err := admit(whole); err != nil {
			return err
		}
		r.tabs++
		return nil
	})
	if err != nil {
		s.release(held)
		return nil, err
	}
	return func() {
		defer s.release(held)
		held.lock.Lock()
		defer held.lock.Unlock()
		held.tabs--
		held.unwatchIfIdle()
	}, nil
}

func (s *Service) whole(r *room, link review.Link) (Whole, error) {
	// A guest's link may have been revoked while the socket was opening.
	if _, err := s.ByLinkToken(link.Key, link.Token); err != nil {
		return Whole{}, err
	}
	if err := s.catchUp(r); err != nil {
		return Whole{}, err
	}
	s.announceSubjectNews(r)
	var issues []review.Issue
	err := s.commit(r, func(c *change) error {
		return c.changeIssues(func(tracked []review.Issue) ([]review.Issue, error) {
			issues = tracked
			return tracked, nil
		})
	})
	if err != nil {
		return Whole{}, err
	}
	news, err := read(s.options.Store, func(reader review.Reader) (News, error) { return readAll(reader, link) })
	if err != nil {
		return Whole{}, err
	}
	news.Issues = issues
	return Whole{Changed: s.changed(r, news, r.subject.State()), ImageLimits: s.options.Attachments.Images}, nil
}

func readAll(reader review.Reader, link review.Link) (News, error) {
	sent, replies, _, err := reader.Conversation(link.Key, 0)
	if err != nil {
		return News{}, err
	}
	unsent, err := reader.Unsent(link.Key, link.ID)
	if err != nil {
		return News{}, err
	}
	latest, err := reader.LatestRevisions(link.Key)
	if err != nil {
		return News{}, err
	}
	scripts, err := reader.Scripts(link.Key)
	if err != nil {
		return News{}, err
	}
	news := News{
		Notes: append(sent, unsent...), Replies: replies, Revisions: slices.Collect(maps.Values(latest)),
		Scripts: scripts, TaskLooksNew: true,
	}
	hasDrawn, err := reader.HasBoards(link)
	if hasDrawn {
		news.DrawnBy = link.Name
	}
	return news, err
}
