package service

import (
	"fmt"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Diagrams returns the diagrams of a revision, each with what this link's holder has drawn on it.
func (s *Service) Diagrams(link review.Link, shown protocol.Load) (found protocol.Diagrams, err error) {
	found = protocol.Diagrams{Diagrams: []protocol.Diagram{}, Aside: []protocol.Board{}}
	err = s.view(link, func(e *edit) error {
		doc, err := e.document(shown.Revision)
		if doc == nil {
			return err
		}
		boards, err := e.tx.Boards(link, shown.Page)
		if err != nil {
			return err
		}
		// Where two claim one diagram, the one that was drawn on last has it.
		slices.SortFunc(boards, func(a, b protocol.Board) int { return b.Version - a.Version })
		found.Diagrams = append(found.Diagrams, doc.Diagrams()...)
		for i, diagram := range found.Diagrams {
			found.Diagrams[i].ID = fmt.Sprintf("r%de%d", shown.Revision, diagram.Element)
		}
		placed := make([]int, len(boards))
		for i, board := range boards {
			if alignment, err := e.align(board.Revision, shown.Revision); err != nil {
				return err
			} else if alignment != nil {
				placed[i] = alignment.Place(protocol.Target{Element: board.Element}).Element
			}
		}
		found.Aside = review.MatchBoards(found.Diagrams, boards, placed)
		return e.moveBoards(link, shown, found.Diagrams)
	})
	return found, err
}

// moveBoards records where each board's diagram now is, so that it is followed one save at a time.
func (e *edit) moveBoards(link review.Link, shown protocol.Load, diagrams []protocol.Diagram) error {
	for _, diagram := range diagrams {
		if board := diagram.Board; board != nil && board.Revision < shown.Revision {
			board.Revision, board.Element = shown.Revision, diagram.Element
			if err := e.tx.SaveBoard(link, shown.Page, *board); err != nil {
				return err
			}
		}
	}
	return nil
}

// draw stores a drawing. One of another tab's that it would erase unseen is kept beside it.
func (e *edit) draw(link review.Link, writer string, board protocol.Board) error {
	if err := review.CheckName("a whiteboard's id", board.ID); err != nil {
		return err
	}
	stored, err := e.tx.Board(link, board.ID)
	if err != nil {
		return err
	}
	page := e.review.Page()
	if revision, err := e.tx.Revision(e.key, board.Revision); err != nil {
		return err
	} else if revision != nil {
		page = revision.Page
	}
	board.Writer, board.Displaced = writer, stored != nil && stored.Displaced
	if e.drawnBy == "" {
		e.drawnBy = writer
	}
	if kept := review.Displace(stored, board); kept != nil {
		e.drawnBy = kept.ID // so that this tab too looks again
		if err := e.tx.SaveBoard(link, page, *kept); err != nil {
			return err
		}
	}
	board.Version = e.nextVersion()
	return e.tx.SaveBoard(link, page, board)
}
