package state

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func boardFields(b *protocol.Board) []any { return []any{jsonText{b}} }

func (t tx) Boards(link review.Link, page string) ([]protocol.Board, error) {
	return selectAll(t, boardFields, `SELECT board FROM boards WHERE review = ? AND link = ? AND page = ? ORDER BY id`, link.Key, link.ID, page)
}

func (t tx) Board(link review.Link, id string) (*protocol.Board, error) {
	return selectOne(t, boardFields, `SELECT board FROM boards WHERE review = ? AND link = ? AND id = ?`, link.Key, link.ID, id)
}

func (t tx) SaveBoard(link review.Link, page string, board protocol.Board) error {
	return t.exec(`INSERT INTO boards (review, link, id, page, board) VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET board = ?5`,
		link.Key, link.ID, board.ID, page, jsonText{board})
}

func (t tx) HasBoards(link review.Link) (has bool, err error) {
	err = t.sql.QueryRow(`SELECT EXISTS (SELECT 1 FROM boards WHERE review = ? AND link = ?)`, link.Key, link.ID).Scan(&has)
	return has, err
}
