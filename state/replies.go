package state

import "github.com/lavish-editor/lavish/internal/review"

const replyColumns = `position, author, revision, created_at, text, note, outcome, options, answered_by, dismissed`

func replyFields(r *review.Reply) []any {
	return []any{
		&r.Order, &r.Author, &r.Revision, instant{&r.CreatedAt}, &r.Text, &r.NoteID, &r.Outcome,
		jsonOptional(&r.Options, storeOptions), &r.AnsweredBy, &r.Dismissed,
	}
}

func (t tx) LastMessage(key string, author review.Agent) (*review.Reply, error) {
	return selectOne(t, replyFields, `SELECT `+replyColumns+` FROM replies
		WHERE review = ? AND author = ? AND note = 0 AND options IS NULL ORDER BY position DESC LIMIT 1`, key, author)
}

func (t tx) RepliesAfter(key string, order int) ([]review.Reply, error) {
	return selectAll(t, replyFields, `SELECT `+replyColumns+` FROM replies
		WHERE review = ? AND position > ? ORDER BY position`, key, order)
}

func (t tx) Asks(key string, answeredBy int) ([]review.Reply, error) {
	return selectAll(t, replyFields, `SELECT `+replyColumns+` FROM replies INDEXED BY replies_asking
		WHERE review = ? AND options IS NOT NULL AND answered_by = ? ORDER BY position`, key, answeredBy)
}

func (t tx) SaveReply(key string, reply review.Reply) error {
	return t.insert(`INSERT OR REPLACE INTO replies (`+replyColumns+`, review)`, append(replyFields(&reply), key))
}

func (t tx) Conversation(key string, limit int) (notes []review.Note, replies []review.Reply, total int, err error) {
	if limit == 0 {
		limit = -1 // This is how SQLite says "no limit".
	}
	var first int
	err = t.sql.QueryRow(`WITH entries AS (
			SELECT position FROM notes WHERE review = ?1 AND state = 'sent'
			UNION ALL SELECT position FROM replies WHERE review = ?1)
		SELECT (SELECT count(*) FROM entries), coalesce(min(position), 0)
		FROM (SELECT position FROM entries ORDER BY position DESC LIMIT ?2)`, key, limit).Scan(&total, &first)
	if err != nil {
		return nil, nil, 0, err
	}
	notes, err = t.selectNotes(` FROM notes WHERE review = ? AND state = 'sent' AND position >= ? ORDER BY position`,
		key, first)
	if err != nil {
		return nil, nil, 0, err
	}
	replies, err = t.RepliesAfter(key, first-1)
	return notes, replies, total, err
}
