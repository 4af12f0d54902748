package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Place says where anchors stand in the revision that a tab is showing.
func (s *Service) Place(link review.Link, request protocol.PlaceRequest) (placements []protocol.Placement, err error) {
	placements = make([]protocol.Placement, len(request.Anchors))
	err = s.view(link, func(e *edit) error {
		shown, err := e.tx.Revision(e.key, request.Revision)
		if err != nil {
			return err
		}
		for i, anchor := range request.Anchors {
			at := review.Whereabouts{Placement: protocol.Placement{Status: protocol.PlacedGone}}
			if shown != nil && shown.Page == anchor.Page {
				if at, err = e.place(anchor, shown.Number); err != nil {
					return err
				}
			}
			placements[i] = at.Placement
		}
		return nil
	})
	return placements, err
}

// placeNow places each note in its page as that is on disk.
func (e *edit) placeNow(notes []review.Note) (places []review.Whereabouts, err error) {
	places = make([]review.Whereabouts, len(notes))
	current := map[string]int{}
	for i, note := range notes {
		if note.Target == nil {
			continue
		}
		if _, synced := current[note.Page]; !synced {
			if current[note.Page], err = e.syncIfServed(note.Page); err != nil {
				return nil, err
			}
		}
		if places[i], err = e.place(*note.Anchor(), current[note.Page]); err != nil {
			return nil, err
		}
		places[i].Unreadable = current[note.Page] == 0
	}
	return places, nil
}

// syncIfServed keeps a made-up anchor from having the server read a file that
// it would not serve.
func (e *edit) syncIfServed(page string) (int, error) {
	served, err := e.tx.LatestRevisions(e.key)
	if _, known := served[page]; !known && page != e.review.Page() {
		return 0, err
	}
	return e.syncIfReadable(page)
}

func (e *edit) place(anchor protocol.Anchor, revision int) (at review.Whereabouts, err error) {
	at.Status = protocol.PlacedGone
	to, err := e.document(revision)
	if to == nil {
		return at, err
	}
	alignment, err := e.align(anchor.Revision, revision)
	if err != nil {
		return at, err
	}
	if alignment == nil {
		at.Placement = compare.Search(anchor.Target, to)
	} else {
		at.Placement = alignment.Place(anchor.Target)
	}
	at.Crowded = at.Line > 0 && to.Crowded(at.Element)
	return at, nil
}

// align returns how two revisions relate, or nil if either is not kept.
func (e *edit) align(from, to int) (*compare.Alignment, error) {
	if known, found := e.alignments[[2]int{from, to}]; found {
		return known, nil
	}
	before, err := e.document(from)
	if before == nil {
		return nil, err
	}
	after, err := e.document(to)
	if after == nil {
		return nil, err
	}
	// Each holds two documents, and notes come in the order of their revisions.
	if len(e.alignments) >= 4 || e.alignments == nil {
		e.alignments = map[[2]int]*compare.Alignment{}
	}
	e.alignments[[2]int{from, to}] = compare.Align(before, after)
	return e.alignments[[2]int{from, to}], nil
}

// Changes says how a revision differs from its page at an earlier time.
func (s *Service) Changes(link review.Link, request protocol.ChangesRequest) (changes protocol.Changes, err error) {
	changes.Blocks = []protocol.BlockChange{}
	err = s.view(link, func(e *edit) error {
		shown, err := e.tx.Revision(e.key, request.Revision)
		if shown == nil {
			return err
		}
		base, err := e.tx.RevisionAsOf(e.key, shown.Page, max(request.Since, link.Since))
		if err != nil {
			return err
		}
		alignment, err := e.align(base, shown.Number)
		if alignment != nil {
			changes = alignment.Changes()
			changes.Base = base
		}
		return err
	})
	return changes, err
}

// document returns a revision mapped, or nil if it is not kept.
func (e *edit) document(revision int) (*document.Document, error) {
	if allowed, err := e.mayRead(revision); !allowed {
		return nil, err
	} else if doc := e.documents.get(revision); doc != nil {
		return doc, nil
	}
	stored, err := e.tx.Revision(e.key, revision)
	if stored == nil {
		return nil, err
	}
	content, err := e.tx.RevisionContent(e.key, revision)
	if err != nil {
		return nil, err
	}
	doc := document.Parse(stored.Page, content)
	e.documents.add(revision, doc)
	return doc, nil
}

// documentCache holds the revisions used last, the most recent at the end.
type documentCache []cachedDocument

type cachedDocument struct {
	revision int
	doc      *document.Document
}

func (c *documentCache) get(revision int) *document.Document {
	at := slices.IndexFunc(*c, func(cached cachedDocument) bool { return cached.revision == revision })
	if at < 0 {
		return nil
	}
	found := (*c)[at]
	*c = append(slices.Delete(*c, at, at+1), found)
	return found.doc
}

func (c *documentCache) add(revision int, doc *document.Document) {
	const kept = 4
	if *c = append(*c, cachedDocument{revision, doc}); len(*c) > kept {
		*c = slices.Delete(*c, 0, 1)
	}
}

func (c *documentCache) clear() { *c = nil }
