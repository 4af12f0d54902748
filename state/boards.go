package state

import "github.com/lavish-editor/lavish/internal/review"

// The JSON names here are frozen, as stored.go explains.

type boardFields struct {
	review.Drawing `json:"-"`
	ID             string `json:"id"`
	Revision       int    `json:"revision"`
	Element        int    `json:"element"`
	Version        int    `json:"version"`
	Writer         string `json:"writer"`
	Displaced      bool   `json:"displaced,omitempty"`
	Since          int    `json:"since,omitempty"`
}

type drawingFields struct {
	Scene      string            `json:"scene"`
	Baseline   string            `json:"baseline"`
	Source     string            `json:"source"`
	SourceHash string            `json:"source_hash"`
	KeptFor    string            `json:"kept_for"`
	Edits      []string          `json:"edits"`
	Stats      review.BoardStats `json:"-"`
	IsImage    bool              `json:"is_image"`
}

type storedStats struct {
	Added     int `json:"added"`
	Removed   int `json:"removed"`
	Moved     int `json:"moved"`
	Relabeled int `json:"relabeled"`
	Drawn     int `json:"drawn"`
}

type storedBoard struct {
	boardFields
	drawingFields
	Stats storedStats `json:"stats"`
}

func storeBoard(board review.Board) storedBoard {
	return storedBoard{boardFields(board), drawingFields(board.Drawing), storedStats(board.Stats)}
}

func (s storedBoard) load() review.Board {
	board := review.Board(s.boardFields)
	board.Drawing = review.Drawing(s.drawingFields)
	board.Stats = review.BoardStats(s.Stats)
	return board
}

func boardField(board *review.Board) []any { return []any{jsonValue(board, storeBoard)} }

func (t tx) Boards(link review.Link, page string) ([]review.Board, error) {
	return selectAll(t, boardField, `SELECT board FROM boards WHERE review = ? AND link = ? AND page = ? ORDER BY id`,
		link.Key, link.ID, page)
}

func (t tx) Board(link review.Link, id string) (*review.Board, error) {
	return selectOne(t, boardField, `SELECT board FROM boards WHERE review = ? AND link = ? AND id = ?`,
		link.Key, link.ID, id)
}

func (t tx) SaveBoard(link review.Link, page string, board review.Board) error {
	return t.exec(`INSERT INTO boards (review, link, id, page, board) VALUES (?1, ?2, ?3, ?4, ?5)
		ON CONFLICT DO UPDATE SET board = ?5`, link.Key, link.ID, board.ID, page, jsonValue(&board, storeBoard))
}

func (t tx) HasBoards(link review.Link) (bool, error) {
	return selectValue[bool](t, `SELECT EXISTS (SELECT 1 FROM boards WHERE review = ? AND link = ?)`, link.Key, link.ID)
}

func (t tx) BoardFile(link review.Link, id string) (*review.BoardFile, error) {
	fields := func(file *review.BoardFile) []any { return []any{&file.ID, &file.Content} }
	return selectOne(t, fields, `SELECT id, content FROM board_files WHERE review = ? AND link = ? AND id = ?`,
		link.Key, link.ID, id)
}

func (t tx) SaveBoardFile(link review.Link, file review.BoardFile) error {
	return t.exec(`INSERT INTO board_files (review, link, id, content) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET content = ?4`, link.Key, link.ID, file.ID, file.Content)
}
