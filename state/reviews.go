package state

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/lavish-editor/lavish/internal/review"
)

const reviewColumns = `key, kind, file, root, title, folder, wake, last_task, ended_by, verdict, version,
	last_note_id, last_position, last_revision, last_script, created_at, updated_at, end_is_known`

func reviewFields(r *review.Review) []any {
	return []any{
		&r.Key, &r.Kind, &r.File, &r.Root, &r.Title, &r.Folder, &r.Wake, &r.LastTask, &r.EndedBy, &r.Verdict,
		&r.Version, &r.LastNoteID, &r.LastOrder, &r.LastRevision, &r.LastScript,
		instant{&r.CreatedAt}, instant{&r.UpdatedAt}, &r.EndIsKnown,
	}
}

func (t tx) Review(key string) (*review.Review, error) {
	return selectOne(t, reviewFields, `SELECT `+reviewColumns+` FROM reviews WHERE key = ?`, key)
}

// SaveReview updates the row in place, since replacing it would delete all that refers to it.
func (t tx) SaveReview(r *review.Review) error {
	return t.exec(`INSERT INTO reviews (`+reviewColumns+`)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)
		ON CONFLICT (key) DO UPDATE SET file = ?3, root = ?4, title = ?5, folder = ?6, wake = ?7, last_task = ?8,
			ended_by = ?9, verdict = ?10, version = ?11, last_note_id = ?12, last_position = ?13, last_revision = ?14,
			last_script = ?15, updated_at = ?17, end_is_known = ?18`, reviewFields(r)...)
}

func (t tx) AnyOpen() (bool, error) {
	return selectValue[bool](t, `SELECT EXISTS (SELECT 1 FROM reviews WHERE ended_by = '')`)
}

// Names reads only columns that every format has.
func (t tx) Names() ([]review.Name, error) {
	fields := func(name *review.Name) []any { return []any{&name.Key, &name.File} }
	return selectAll(t, fields, `SELECT key, file FROM reviews ORDER BY ended_by != '', created_at`)
}

// Names returns those of the reviews in the database at path. It only reads, so it is safe beside a running server.
// It returns none if that fails, since the server is the one to explain why.
func Names(path string) (names []review.Name) {
	// SQLite would delete the log of a database that has lost its content.
	if checkFiles(path) != nil {
		return nil
	}
	db := connect(path, readOnly, 1)
	defer func() { _ = db.Close() }()
	_ = transact(db, func(t tx) (err error) {
		names, err = t.Names()
		return err
	})
	return names
}

// List returns the open reviews in the database at path, most recently changed
// first. It only reads, so it is safe beside a running server.
func List(path string) ([]review.Summary, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	db := connect(path, readOnly, 1)
	defer func() { _ = db.Close() }()
	open, err := listOpen(db, path)
	return open, explainDamage(path, err, startAnew)
}

// listOpen works before an upgrade too, but then reads only the columns that every format has.
func listOpen(db *sql.DB, path string) (open []review.Summary, err error) {
	format, pending, err := pendingMigrations(db)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	if format == 0 {
		return nil, nil
	}
	err = transact(db, func(t tx) error {
		open, err = t.summaries(`ended_by = '' ORDER BY updated_at DESC`)
		if err != nil || len(pending) > 0 {
			return err
		}
		return t.addStandings(open)
	})
	return open, err
}

func (t tx) addStandings(open []review.Summary) error {
	standings, err := t.standings(`ended_by = ''`)
	byKey := make(map[string]*review.Standing, len(standings))
	for i := range standings {
		byKey[standings[i].Key] = &standings[i]
	}
	for i := range open {
		open[i].Standing = byKey[open[i].Key]
	}
	return err
}

func (t tx) Summaries(key string) ([]review.Summary, error) { return t.summaries(oneOrAll(key), key) }

func (t tx) summaries(where string, args ...any) ([]review.Summary, error) {
	fields := func(s *review.Summary) []any {
		return []any{&s.Key, &s.File, &s.Token, &s.EndedBy, instant{&s.UpdatedAt}, &s.Pending}
	}
	return selectAll(t, fields, `SELECT key, file, token, ended_by, updated_at,
			(SELECT count(*) FROM notes INDEXED BY notes_open
				WHERE notes.review = key AND done_at IS NULL AND state = 'sent' AND seen_at IS NULL)
		FROM reviews JOIN links ON links.review = key AND role = 'owner' WHERE `+where, args...)
}
