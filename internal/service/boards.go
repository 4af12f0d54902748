package service

import (
	"fmt"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Diagrams returns the diagrams of a revision, each with what this link's holder has drawn on it.
func (s *Service) Diagrams(link review.Link, shown protocol.Load) (protocol.Diagrams, error) {
	found := protocol.Diagrams{Diagrams: []review.Diagram{}, Aside: []review.Board{}}
	of, err := s.subjectOf(link.Key)
	if err != nil {
		return found, err
	}
	mapper, maps := of.(subject.Mapper)
	if !maps {
		return found, nil
	}
	history := s.historyFor(link, of)
	source, err := mapper.Map(history, shown.Revision)
	if source == nil {
		return found, err
	}
	for _, diagram := range source.Diagrams() {
		diagram.ID = fmt.Sprintf("r%de%d", shown.Revision, diagram.Element)
		found.Diagrams = append(found.Diagrams, diagram)
	}

	boards, err := read(s.options.Store, func(reader review.Reader) ([]review.Board, error) {
		return reader.Boards(link, shown.Page)
	})
	if len(boards) == 0 {
		return found, err
	}
	// Where two claim one diagram, the one that was drawn on last has it.
	slices.SortFunc(boards, func(a, b review.Board) int { return b.Version - a.Version })
	placed := make([]int, len(boards))
	for i, board := range boards {
		if placed[i], err = mapper.Follow(history, board.Element, board.Revision, shown.Revision); err != nil {
			return found, err
		}
	}
	found.Aside = review.MatchBoards(found.Diagrams, boards, placed)
	found.Files, err = read(s.options.Store, func(reader review.Reader) (map[string]string, error) {
		return filesOf(reader, link, boards)
	})
	if err != nil {
		return found, err
	}
	return found, s.update(link.Key, func(c *change) error { return c.moveBoards(link, shown, found.Diagrams) })
}

// filesOf returns the content of the files that some boards need, by id.
func filesOf(reader review.Reader, link review.Link, boards []review.Board) (map[string]string, error) {
	var ids []string
	for _, board := range boards {
		ids = append(ids, board.FilesApart()...)
	}
	slices.Sort(ids)
	files := map[string]string{}
	for _, id := range slices.Compact(ids) {
		file, err := reader.BoardFile(link, id)
		if err != nil {
			return nil, err
		}
		if file != nil {
			files[id] = file.Content
		}
	}
	return files, nil
}

// moveBoards records where each board's diagram now is, so that it is followed one save at a time.
func (c *change) moveBoards(link review.Link, shown protocol.Load, diagrams []review.Diagram) error {
	for _, diagram := range diagrams {
		board := diagram.Board
		if board == nil || board.Revision >= shown.Revision {
			continue
		}
		stored, err := c.tx.Board(link, board.ID)
		if err != nil {
			return err
		}
		board.Revision, board.Element = shown.Revision, diagram.Element
		// A tab may have drawn on it while it was being followed.
		if stored == nil || stored.Version != board.Version {
			continue
		}
		if err := c.tx.SaveBoard(link, shown.Page, *board); err != nil {
			return err
		}
	}
	return nil
}

// draw stores a drawing. One of another tab's that it would erase unseen is kept beside it.
func (c *change) draw(link review.Link, writer string, board review.Board) error {
	if err := review.CheckName("a whiteboard's id", board.ID); err != nil {
		return err
	}
	stored, err := c.tx.Board(link, board.ID)
	if err != nil {
		return err
	}
	page, err := c.pageOf(board.Revision, c.entry)
	if err != nil {
		return err
	}
	board.Writer = writer
	board.Displaced = stored != nil && stored.Displaced
	if c.news.DrawnBy == "" {
		c.news.DrawnBy = writer
	}
	if kept := review.Displace(stored, board); kept != nil {
		// A name that is no tab's makes this tab look again too.
		c.news.DrawnBy = kept.ID
		if err := c.tx.SaveBoard(link, page, *kept); err != nil {
			return err
		}
	}
	board.Version = c.nextVersion()
	return c.tx.SaveBoard(link, page, board)
}

// keepBoardFile stores a file for as long as the review, since Undo can bring back a picture that was deleted.
func (c *change) keepBoardFile(link review.Link, file review.BoardFile) error {
	if err := file.Check(); err != nil {
		return err
	}
	return c.tx.SaveBoardFile(link, file)
}
