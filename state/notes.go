package state

import "github.com/lavish-editor/lavish/internal/review"

const noteColumns = `prompt_id, link, author, state, kind, tag, page, revision, reply_to, writer, version, position,
	id, leases, holder, created_at, sent_at, seen_at, working_at, done_at, anchor, other_parts, posted_target, data,
	prompt, old, applied_to, sent_revision, outcome, answer, input, attachments, width, sent_by_page, uid,
	intent, blocking, round, closed_by, followed_by, evidence, read_at, resolved_at`

// openNotes names its index so that a query never walks the answered history.
const openNotes = ` FROM notes INDEXED BY notes_open WHERE review = ?1 AND done_at IS NULL`

// noteRow is a note with its anchor split as the table has it.
type noteRow struct {
	review.Note
	firstPart  *review.Target
	otherParts []review.Target
}

func noteFields(n *noteRow) []any {
	return []any{
		&n.PromptID, &n.LinkID, &n.Author, &n.State, &n.Kind, &n.Tag, &n.Page, &n.Revision, &n.ReplyTo, &n.Writer,
		&n.Version, &n.Order, &n.ID, &n.Leases, &n.Holder,
		instant{&n.CreatedAt}, instant{&n.SentAt}, instant{&n.SeenAt}, instant{&n.WorkingAt}, instant{&n.DoneAt},
		jsonOptional(&n.firstPart, storeTarget), jsonList(&n.otherParts, storeTarget),
		jsonPlain(&n.PostedTarget), jsonPlain(&n.Data),
		&n.Prompt, &n.Old, &n.AppliedTo, &n.SentRevision, &n.Outcome, &n.Answer,
		jsonOptional(&n.Input, storeInput), jsonList(&n.Attachments, storeAttachment), &n.Width, &n.SentByPage, &n.UID,
		&n.Intent, &n.Blocking, &n.Round, &n.ClosedBy, &n.FollowedBy, jsonOptional(&n.Evidence, storeEvidence),
		instant{&n.ReadAt}, instant{&n.ResolvedAt},
	}
}

func (row noteRow) load() review.Note {
	note := row.Note
	if row.firstPart != nil {
		note.Parts = append([]review.Target{*row.firstPart}, row.otherParts...)
	}
	// Format 9 stored no kind.
	if note.Kind == "" {
		note.Classify()
	}
	return note
}

func (t tx) selectNotes(from string, args ...any) ([]review.Note, error) {
	rows, err := selectAll(t, noteFields, `SELECT `+noteColumns+from, args...)
	return convertAll(rows, noteRow.load), err
}

func (t tx) selectNote(from string, args ...any) (*review.Note, error) {
	notes, err := t.selectNotes(from, args...)
	if len(notes) == 0 {
		return nil, err
	}
	return &notes[0], err
}

func (t tx) Note(key, promptID string) (*review.Note, error) {
	return t.selectNote(` FROM notes WHERE review = ? AND prompt_id = ?`, key, promptID)
}

func (t tx) SentNote(key string, id int) (*review.Note, error) {
	return t.selectNote(` FROM notes WHERE review = ? AND id = ? AND id > 0`, key, id)
}

func (t tx) Unsent(key string, linkID int64) ([]review.Note, error) {
	return t.selectNotes(openNotes+` AND state != 'sent' AND link = ?2 ORDER BY position`, key, linkID)
}

func (t tx) Unanswered(key string) ([]review.Note, error) {
	return t.selectNotes(openNotes+` AND state = 'sent' ORDER BY id`, key)
}

func (t tx) NotesWith(key string, statuses ...review.NoteStatus) ([]review.Note, error) {
	return t.selectNotes(` FROM notes INDEXED BY notes_unsettled
		WHERE review = ? AND settled = 0 AND status IN (SELECT value FROM json_each(?)) ORDER BY id`,
		key, jsonPlain(&statuses))
}

func (t tx) NotesFollowedBy(key string, id int) ([]review.Note, error) {
	return t.selectNotes(` FROM notes WHERE review = ? AND followed_by = ? AND followed_by > 0 ORDER BY +id`, key, id)
}

func (t tx) NotesSince(author review.Link, round int) ([]review.Note, error) {
	return t.selectNotes(` FROM notes INDEXED BY notes_rounds
		WHERE review = ? AND link = ? AND round >= ? AND evidence IS NOT NULL`, author.Key, author.ID, round)
}

func (t tx) SaveNote(key string, note review.Note) error {
	row := noteRow{Note: note, firstPart: note.Target()}
	if len(note.Parts) > 1 {
		row.otherParts = note.Parts[1:]
	}
	return t.insert(`INSERT OR REPLACE INTO notes (`+noteColumns+`, review, status, settled)`,
		append(noteFields(&row), key, note.Status(), note.IsSettled()))
}

func (t tx) DeleteNote(key, promptID string) error {
	return t.exec(`DELETE FROM notes WHERE review = ? AND prompt_id = ?`, key, promptID)
}

func (t tx) LastWrite(link review.Link, writer string) (int, error) {
	return selectValue[int](t, `SELECT coalesce(max(seq), 0) FROM writers WHERE review = ? AND link = ? AND writer = ?`,
		link.Key, link.ID, writer)
}

func (t tx) Advance(link review.Link, writer string, seq int) (bool, error) {
	result, err := t.sql.Exec(`INSERT INTO writers (review, link, writer, seq) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET seq = ?4 WHERE seq < ?4`, link.Key, link.ID, writer, seq)
	if err != nil {
		return false, err
	}
	moved, err := result.RowsAffected()
	return moved > 0, err
}
