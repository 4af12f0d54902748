package state

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const reviewColumns = `key, file, root, ended_by, version, last_note_id, last_position, last_revision, created_at, updated_at, verdict, last_script, title,
	folder, wake, last_task`

func reviewFields(r *review.Review) []any {
	return []any{
		&r.Key, &r.File, &r.Root, &r.EndedBy, &r.Version, &r.LastNoteID, &r.LastOrder, &r.LastRevision,
		instant{&r.CreatedAt}, instant{&r.UpdatedAt}, &r.Verdict, &r.LastScript, &r.Title, &r.Folder, &r.Wake, &r.LastTask,
	}
}

func (t tx) Review(key string) (*review.Review, error) {
	return selectOne(t, reviewFields, `SELECT `+reviewColumns+` FROM reviews WHERE key = ?`, key)
}

func (t tx) SaveReview(r *review.Review) error {
	return t.exec(`INSERT INTO reviews (`+reviewColumns+`) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)
		ON CONFLICT (key) DO UPDATE SET root = ?3, ended_by = ?4, version = ?5,
			last_note_id = ?6, last_position = ?7, last_revision = ?8, updated_at = ?10, verdict = ?11, last_script = ?12, title = ?13,
			folder = ?14, wake = ?15, last_task = ?16`, reviewFields(r)...)
}

func (t tx) DeleteReview(key string) error { return t.exec(`DELETE FROM reviews WHERE key = ?`, key) }

func (t tx) AnyOpen() (open bool, err error) {
	err = t.sql.QueryRow(`SELECT EXISTS (SELECT 1 FROM reviews WHERE ended_by = '')`).Scan(&open)
	return open, err
}

func (t tx) Advance(key string, linkID int64, writer string, seq int) (bool, error) {
	result, err := t.sql.Exec(`INSERT INTO writers (review, link, writer, seq) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET seq = ?4 WHERE seq < ?4`, key, linkID, writer, seq)
	if err != nil {
		return false, err
	}
	moved, err := result.RowsAffected()
	return moved > 0, err
}

// List returns the open reviews in the database at path, most recently changed
// first. It only reads, so it is safe beside a running server.
func List(path string) (open []protocol.Summary, err error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	db, err := connect(path, "mode=ro")
	if err != nil {
		return nil, err
	}
	defer func() { _, err = db.Close(), explainDamage(path, err, startAnew) }()
	format, _, err := pendingMigrations(db)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	if format == 0 {
		return nil, nil
	}
	err = transact(db, func(t tx) error {
		open, err = t.summaries(`ended_by = '' ORDER BY updated_at DESC`)
		return err
	})
	return open, err
}

func (t tx) Summaries(key string) ([]protocol.Summary, error) {
	if key == "" {
		return t.summaries(`true`)
	}
	return t.summaries(`key = ?`, key)
}

func (t tx) summaries(where string, args ...any) ([]protocol.Summary, error) {
	fields := func(s *protocol.Summary) []any {
		return []any{&s.Key, &s.File, &s.Token, &s.EndedBy, instant{&s.UpdatedAt}, &s.Pending}
	}
	return selectAll(t, fields, `SELECT key, file, token, ended_by, updated_at,
			(SELECT count(*) FROM notes INDEXED BY notes_open
				WHERE notes.review = key AND done_at IS NULL AND state = 'sent' AND seen_at IS NULL)
		FROM reviews JOIN links ON links.review = key AND role = 'owner' WHERE `+where, args...)
}
