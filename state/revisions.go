package state

import "github.com/lavish-editor/lavish/internal/review"

const revisionColumns = `number, page, hash, created_at`

const newestOfEachPage = `(SELECT max(number) FROM revisions WHERE review = ?1 GROUP BY page)`

func revisionFields(r *review.Revision) []any {
	return []any{&r.Number, &r.Page, &r.Hash, instant{&r.CreatedAt}}
}

func (t tx) LatestRevisions(key string) (map[string]review.Revision, error) {
	all, err := selectAll(t, revisionFields,
		`SELECT `+revisionColumns+` FROM revisions WHERE review = ?1 AND number IN `+newestOfEachPage, key)
	byPage := make(map[string]review.Revision, len(all))
	for _, revision := range all {
		byPage[revision.Page] = revision
	}
	return byPage, err
}

func (t tx) Revision(key string, number int) (*review.Revision, error) {
	return selectOne(t, revisionFields, `SELECT `+revisionColumns+` FROM revisions WHERE review = ? AND number = ?`,
		key, number)
}

func (t tx) RevisionAsOf(key, page string, number int) (int, error) {
	return selectValue[int](t, `SELECT coalesce(iif(?3 = 0, min(number), max(number)), 0) FROM revisions
		WHERE review = ?1 AND page = ?2 AND (?3 = 0 OR number <= ?3)`, key, page, number)
}

func (t tx) AddRevision(key string, revision review.Revision, content review.Staged) error {
	err := t.insert(`INSERT INTO revisions (`+revisionColumns+`, review, content, parts)`,
		append(revisionFields(&revision), key, content.Inline, content.Parts))
	if err != nil {
		return err
	}
	return t.exec(`DELETE FROM revisions WHERE review = ?1 AND number <= ?2
		AND number NOT IN `+newestOfEachPage+`
		AND number NOT IN (SELECT revision FROM round_files WHERE review = ?1) AND NOT EXISTS (SELECT 1 FROM notes
			WHERE review = ?1 AND settled = 0
			AND number IN (revision, sent_revision, applied_to))`,
		key, revision.Number-review.KeptRevisions)
}

func (t tx) RenamePages(key string, rename func(string) string) error {
	// Each table takes one statement, since a new name may be another page's old one.
	for _, table := range []string{"revisions", "notes", "boards", "edits", "round_files"} {
		renamed, err := t.newNames(`SELECT DISTINCT page FROM `+table+` WHERE review = ?`, key, rename)
		if err != nil {
			return err
		}
		err = t.exec(`UPDATE `+table+` SET page = (SELECT value FROM json_each(?2) WHERE json_each.key = page)
			WHERE review = ?1`, key, jsonPlain(&renamed))
		if err != nil {
			return err
		}
	}
	if err := t.renamePagesOfAnswers(key, rename); err != nil {
		return err
	}
	return t.exec(`DELETE FROM failures WHERE review = ?`, key)
}

// renamePagesOfAnswers renames the page in which an answer's key counts.
func (t tx) renamePagesOfAnswers(key string, rename func(string) string) error {
	const answers = ` WHERE review = ?1 AND input ->> 'page' != ''`
	renamed, err := t.newNames(`SELECT DISTINCT input ->> 'page' FROM notes`+answers, key, rename)
	if err != nil {
		return err
	}
	return t.exec(`UPDATE notes SET input = json_set(input, '$.page',
		(SELECT value FROM json_each(?2) WHERE json_each.key = input ->> 'page'))`+answers, key, jsonPlain(&renamed))
}

// newNames returns the new name of each page that a query selects.
func (t tx) newNames(query, key string, rename func(string) string) (map[string]string, error) {
	pages, err := selectAll(t, only[string], query, key)
	renamed := map[string]string{}
	for _, page := range pages {
		renamed[page] = rename(page)
	}
	return renamed, err
}

const editColumns = `prompt_id, undo, page, hash, target`

func editFields(e *review.PendingEdit) []any {
	return []any{&e.PromptID, &e.Undo, &e.Page, &e.Hash, jsonValue(&e.Target, storeTarget)}
}

func (t tx) PendingEdit(key string) (*review.PendingEdit, error) {
	return selectOne(t, editFields, `SELECT `+editColumns+` FROM edits WHERE review = ?`, key)
}

func (t tx) SetPendingEdit(key string, edit *review.PendingEdit) error {
	if edit == nil {
		return t.exec(`DELETE FROM edits WHERE review = ?`, key)
	}
	return t.insert(`INSERT OR REPLACE INTO edits (`+editColumns+`, review)`, append(editFields(edit), key))
}
