package state

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"github.com/lavish-editor/lavish/internal/review"
)

const revisionColumns = `number, page, hash, created_at`

const newestOfEachPage = `(SELECT max(number) FROM revisions WHERE review = ?1 GROUP BY page)`

func revisionFields(r *review.Revision) []any {
	return []any{&r.Number, &r.Page, &r.Hash, instant{&r.CreatedAt}}
}

func (t tx) LatestRevisions(key string) (map[string]review.Revision, error) {
	all, err := selectAll(t, revisionFields, `SELECT `+revisionColumns+` FROM revisions WHERE review = ?1 AND number IN `+newestOfEachPage, key)
	byPage := make(map[string]review.Revision, len(all))
	for _, revision := range all {
		byPage[revision.Page] = revision
	}
	return byPage, err
}

func (t tx) Revision(key string, number int) (*review.Revision, error) {
	return selectOne(t, revisionFields, `SELECT `+revisionColumns+` FROM revisions WHERE review = ? AND number = ?`, key, number)
}

func (t tx) RevisionAsOf(key, page string, number int) (found int, err error) {
	err = t.sql.QueryRow(`SELECT coalesce(iif(?3 = 0, min(number), max(number)), 0) FROM revisions
		WHERE review = ?1 AND page = ?2 AND (?3 = 0 OR number <= ?3)`, key, page, number).Scan(&found)
	return found, err
}

func (t tx) RevisionContent(key string, number int) ([]byte, error) {
	packed, err := selectOne(t, func(b *[]byte) []any { return []any{b} },
		`SELECT content FROM revisions WHERE review = ? AND number = ?`, key, number)
	if packed == nil {
		return nil, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(*packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

func (t tx) RenamePages(key string, rename func(string) string) error {
	pages, err := selectAll(t, func(page *string) []any { return []any{page} },
		`SELECT page FROM revisions WHERE review = ?1 UNION SELECT page FROM notes WHERE review = ?1`, key)
	if err != nil {
		return err
	}
	renamed := map[string]string{}
	for _, page := range pages {
		renamed[page] = rename(page)
	}
	// One statement a table, since a new name may be another page's old one.
	for _, table := range []string{"revisions", "notes", "boards"} {
		err := t.exec(`UPDATE `+table+` SET page = (SELECT value FROM json_each(?2) WHERE json_each.key = page) WHERE review = ?1`, key, jsonText{renamed})
		if err != nil {
			return err
		}
	}
	return t.exec(`DELETE FROM failures WHERE review = ?`, key)
}

func (t tx) AddRevision(key string, revision review.Revision, content []byte) error {
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return err
	}
	_, err = writer.Write(content)
	if err := errors.Join(err, writer.Close()); err != nil {
		return err
	}
	err = t.exec(`INSERT INTO revisions (`+revisionColumns+`, review, content) VALUES (?, ?, ?, ?, ?, ?)`,
		append(revisionFields(&revision), key, packed.Bytes())...)
	if err != nil {
		return err
	}
	return t.exec(`DELETE FROM revisions WHERE review = ?1 AND number <= ?2
		AND number NOT IN `+newestOfEachPage+` AND NOT EXISTS (SELECT 1 FROM notes
			WHERE review = ?1 AND (done_at IS NULL OR outcome = 'question') AND number IN (revision, sent_revision, applied_to))`,
		key, revision.Number-review.KeptRevisions)
}
