package service

import "github.com/lavish-editor/lavish/internal/review"

// maxWritersAsked is far more closed tabs than one browser holds writes of.
const maxWritersAsked = 1000

// Adoptable returns those of the tabs of an earlier release whose writes a link may deliver.
func (s *Service) Adoptable(link review.Link, writers []string, isOnThisMachine bool) ([]string, error) {
	return read(s.options.Store, func(reader review.Reader) ([]string, error) {
		adoptable := []string{}
		for _, writer := range writers[:min(len(writers), maxWritersAsked)] {
			wroteThrough, err := reader.LinksOfWriter(link.Key, writer)
			if err != nil {
				return nil, err
			}
			if link.MayAdopt(wroteThrough, isOnThisMachine) {
				adoptable = append(adoptable, writer)
			}
		}
		return adoptable, nil
	})
}
