package state

import (
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

const noteColumns = `prompt_id, link, author, state, tag, page, revision, reply_to, writer, version, position, id, leases,
	created_at, sent_at, seen_at, working_at, done_at, anchor, posted_target, data, prompt,
	old, applied_to, sent_revision, outcome, answer, input, attachments, width, sent_by_page, uid`

// openNotes names its index so that a query never walks the answered history.
const openNotes = ` FROM notes INDEXED BY notes_open WHERE review = ?1 AND done_at IS NULL`

func noteFields(n *review.Note) []any {
	return []any{
		&n.PromptID, &n.LinkID, &n.Author, &n.State, &n.Tag, &n.Page, &n.Revision, &n.ReplyTo, &n.Writer, &n.Version,
		&n.Order, &n.ID, &n.Leases,
		instant{&n.CreatedAt}, instant{&n.SentAt}, instant{&n.SeenAt}, instant{&n.WorkingAt}, instant{&n.DoneAt},
		jsonText{&n.Target}, jsonText{&n.PostedTarget}, jsonText{&n.Data}, &n.Prompt,
		&n.Old, &n.AppliedTo, &n.SentRevision, &n.Outcome, &n.Answer, jsonText{&n.Input}, jsonText{&n.Attachments}, &n.Width, &n.SentByPage, &n.UID,
	}
}

func (t tx) Note(key, promptID string) (*review.Note, error) {
	return selectOne(t, noteFields, `SELECT `+noteColumns+` FROM notes WHERE review = ? AND prompt_id = ?`, key, promptID)
}

func (t tx) SentNote(key string, id int) (*review.Note, error) {
	return selectOne(t, noteFields, `SELECT `+noteColumns+` FROM notes WHERE review = ? AND id = ? AND id > 0`, key, id)
}

func (t tx) Unsent(key string, linkID int64) ([]review.Note, error) {
	return selectAll(t, noteFields, `SELECT `+noteColumns+openNotes+` AND state != 'sent' AND link = ?2 ORDER BY position`, key, linkID)
}

func (t tx) Unanswered(key string) ([]review.Note, error) {
	return selectAll(t, noteFields, `SELECT `+noteColumns+openNotes+` AND state = 'sent' ORDER BY position`, key)
}

func (t tx) BusyAt(key string) (at time.Time, err error) {
	// The subquery is there because a later save is a sign of life too.
	err = t.sql.QueryRow(`SELECT max(max(seen_at),
		coalesce((SELECT created_at FROM revisions WHERE review = ?1 ORDER BY number DESC LIMIT 1), 0))`+openNotes, key).Scan(instant{&at})
	return at, err
}

func (t tx) SaveNote(key string, note review.Note) error {
	return t.insert(`INSERT OR REPLACE INTO notes (`+noteColumns+`, review)`, append(noteFields(&note), key))
}

func (t tx) DeleteNote(key, promptID string) error {
	return t.exec(`DELETE FROM notes WHERE review = ? AND prompt_id = ?`, key, promptID)
}

const replyColumns = `position, revision, created_at, text, note, outcome, options`

func replyFields(r *review.Reply) []any {
	return []any{&r.Order, &r.Revision, instant{&r.CreatedAt}, &r.Text, &r.NoteID, &r.Outcome, jsonText{&r.Options}}
}

func (t tx) LastReply(key string) (*review.Reply, error) {
	return selectOne(t, replyFields, `SELECT `+replyColumns+` FROM replies WHERE review = ? AND note = 0 AND options IS NULL ORDER BY position DESC LIMIT 1`, key)
}

func (t tx) RepliesAfter(key string, order int) ([]review.Reply, error) {
	return selectAll(t, replyFields, `SELECT `+replyColumns+` FROM replies WHERE review = ? AND position > ? ORDER BY position`, key, order)
}

func (t tx) AddReply(key string, reply review.Reply) error {
	return t.insert(`INSERT INTO replies (`+replyColumns+`, review)`, append(replyFields(&reply), key))
}

func (t tx) Conversation(key string, limit int) (notes []review.Note, replies []review.Reply, total int, err error) {
	if limit == 0 {
		limit = -1 // SQLite's "no limit"
	}
	var from int
	err = t.sql.QueryRow(`WITH entries AS (
			SELECT position FROM notes WHERE review = ?1 AND state = 'sent'
			UNION ALL SELECT position FROM replies WHERE review = ?1)
		SELECT (SELECT count(*) FROM entries), coalesce(min(position), 0)
		FROM (SELECT position FROM entries ORDER BY position DESC LIMIT ?2)`, key, limit).Scan(&total, &from)
	if err != nil {
		return nil, nil, 0, err
	}
	notes, err = selectAll(t, noteFields, `SELECT `+noteColumns+` FROM notes
		WHERE review = ? AND state = 'sent' AND position >= ? ORDER BY position`, key, from)
	if err != nil {
		return nil, nil, 0, err
	}
	replies, err = selectAll(t, replyFields, `SELECT `+replyColumns+` FROM replies
		WHERE review = ? AND position >= ? ORDER BY position`, key, from)
	return notes, replies, total, err
}
