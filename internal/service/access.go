package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Access is a review together with the link that let the caller in.
type Access struct {
	Review review.Review
	Link   review.Link
}

// ByLinkToken lets in the holder of one of the review's links.
func (s *Service) ByLinkToken(key, token string) (Access, error) {
	if token == "" {
		return Access{}, review.Failf(review.CodeUnauthorized,
			"this link has no token: it was cut short, or is from lavish-axi, whose links had none").
			WithStep(review.Step{Action: review.LookUpLinks})
	}
	return s.authenticate(key, func(link review.Link) bool { return protocol.SameSecret(link.Token, token) })
}

// ByArtifactToken finds the review whose files a token may read.
func (s *Service) ByArtifactToken(token string) (Access, error) {
	key := token[:min(len(token), review.KeyLength)]
	return s.authenticate(key, func(link review.Link) bool { return protocol.SameSecret(link.ArtifactToken, token) })
}

// authenticate gives one answer for an unknown review and a wrong token, so that nobody can ask which files are under
// review.
func (s *Service) authenticate(key string, matches func(review.Link) bool) (Access, error) {
	return read(s.options.Store, func(reader review.Reader) (Access, error) {
		links, err := reader.Links(key)
		if err != nil {
			return Access{}, err
		}
		at := slices.IndexFunc(links, matches)
		if at < 0 || !links[at].Works(s.options.Now()) {
			return Access{}, review.Failf(review.CodeUnauthorized, "this link is incomplete or no longer valid").
				WithHelp("If you were invited, ask for a new one").
				WithStep(review.Step{Action: review.LookUpOwnLink})
		}
		found, err := findReview(reader, key)
		return Access{Review: found, Link: links[at]}, err
	})
}

func (s *Service) links(key string) ([]review.Link, error) {
	return read(s.options.Store, func(reader review.Reader) ([]review.Link, error) { return reader.Links(key) })
}
