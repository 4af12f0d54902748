package state

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file reads the facts from which review works out whose turn it is. It applies no rule of its own.

// standingColumns are about the row of reviews that the query is at.
const standingColumns = `
	(SELECT max(seen_at) FROM notes WHERE review = key AND settled = 0 AND status IN ('seen', 'working')),
	(SELECT created_at FROM revisions WHERE review = key ORDER BY number DESC LIMIT 1),
	coalesce((SELECT state FROM tasks WHERE id = last_task), ''),
	(SELECT changed_at FROM tasks WHERE id = last_task),
	(SELECT count(*) FROM replies WHERE review = key AND options IS NOT NULL AND answered_by = 0 AND NOT dismissed),
	coalesce((SELECT max(position) FROM replies INDEXED BY replies_messages
		WHERE review = key AND note = 0 AND options IS NULL), 0),
	coalesce((SELECT max(position) FROM replies WHERE review = key), 0)
		> coalesce((SELECT max(position) FROM notes WHERE review = key AND state = 'sent'), 0),
	(SELECT sent_at FROM notes WHERE review = key AND state = 'sent' ORDER BY position DESC LIMIT 1)`

func standingFields(s *review.Standing) []any {
	return append(reviewFields(&s.Review),
		instant{&s.SeenAt}, instant{&s.SavedAt}, &s.TaskState, instant{&s.TaskAt},
		&s.Asks, &s.LastMessage, &s.Replied, instant{&s.LastSentAt})
}

func (t tx) Standings(key string) ([]review.Standing, error) { return t.standings(oneOrAll(key), key) }

// standings takes a condition on the table of reviews.
func (t tx) standings(where string, args ...any) ([]review.Standing, error) {
	standings, err := selectAll(t, standingFields,
		`SELECT `+reviewColumns+`, `+standingColumns+` FROM reviews WHERE `+where, args...)
	if err != nil {
		return nil, err
	}
	byKey := make(map[string]*review.Standing, len(standings))
	for i := range standings {
		byKey[standings[i].Key] = &standings[i]
	}
	ofThose := `review IN (SELECT key FROM reviews WHERE ` + where + `)`

	links, err := selectAll(t, linkFields,
		`SELECT `+linkColumns+`, id FROM links WHERE `+ofThose+` ORDER BY id`, args...)
	if err != nil {
		return nil, err
	}
	for _, link := range links {
		byKey[link.Key].Links = append(byKey[link.Key].Links, link)
	}

	type countRow struct {
		key string
		review.NoteCount
	}
	fields := func(c *countRow) []any { return []any{&c.key, &c.Status, &c.LinkID, &c.Blocking, &c.Count} }
	counts, err := selectAll(t, fields, `SELECT review, status, link, blocking, count(*)
		FROM notes INDEXED BY notes_unsettled WHERE settled = 0 AND `+ofThose+` GROUP BY 1, 2, 3, 4`, args...)
	for _, count := range counts {
		byKey[count.key].Unsettled = append(byKey[count.key].Unsettled, count.NoteCount)
	}
	// Salvage can leave a review with no link, and nobody can open that.
	return slices.DeleteFunc(standings, func(s review.Standing) bool { return len(s.Links) == 0 }), err
}

// oneOrAll is a condition with one parameter, which is the key of a review, or "" for all of them.
func oneOrAll(key string) string {
	if key == "" {
		return `? = ''`
	}
	return `key = ?`
}

func (t tx) FindNotes(words []string, limit int) ([]review.FoundNote, error) {
	// What a guest has not sent is theirs alone. Only the owner's link never expires.
	rows, err := t.sql.Query(`SELECT review, id, prompt FROM notes
		WHERE state = 'sent' OR state = 'queued' AND (SELECT expires_at FROM links WHERE links.id = link) IS NULL
		ORDER BY rowid DESC`)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var found []review.FoundNote
	for len(found) < limit && rows.Next() {
		var note review.FoundNote
		if err := rows.Scan(&note.Key, &note.ID, &note.Prompt); err != nil {
			return nil, err
		}
		// SQLite's own LIKE knows the cases of ASCII letters only.
		text := strings.ToLower(note.Prompt)
		isMissing := func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) }
		if !slices.ContainsFunc(words, isMissing) {
			found = append(found, note)
		}
	}
	return found, rows.Err()
}
