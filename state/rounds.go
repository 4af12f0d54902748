package state

import "github.com/lavish-editor/lavish/internal/review"

// This file holds each person's rounds, and what the files held at them. A file has a row only for each moment at which
// it was found changed.

const roundColumns = `link, number, moment, at, partial`

func roundFields(r *review.Round) []any {
	return []any{&r.LinkID, &r.Number, &r.Moment, instant{&r.At}, &r.Partial}
}

func (t tx) Rounds(link review.Link) ([]review.Round, error) {
	return selectAll(t, roundFields,
		`SELECT `+roundColumns+` FROM rounds WHERE review = ? AND link = ? ORDER BY number`, link.Key, link.ID)
}

func (t tx) LastMoment(key string) (int, error) {
	return selectValue[int](t, `SELECT coalesce(max(moment), 0) FROM rounds WHERE review = ?`, key)
}

func (t tx) AddRound(key string, round review.Round) error {
	// Round 0 starts a person's rounds anew.
	err := t.exec(`DELETE FROM rounds WHERE review = ?1 AND link = ?2 AND (?3 = 0 OR number BETWEEN 1 AND ?4)`,
		key, round.LinkID, round.Number, round.Number-review.KeptRounds)
	if err != nil {
		return err
	}
	if err := t.insert(`INSERT INTO rounds (`+roundColumns+`, review)`, append(roundFields(&round), key)); err != nil {
		return err
	}
	return t.exec(`DELETE FROM round_files WHERE rowid IN (
		SELECT id FROM (
			SELECT rowid AS id, moment, lead(moment) OVER (PARTITION BY page ORDER BY moment) AS until
			FROM round_files WHERE review = ?1) AS version
		WHERE until IS NOT NULL AND NOT EXISTS (SELECT 1 FROM rounds
			WHERE review = ?1 AND rounds.moment >= version.moment AND rounds.moment < until))`, key)
}

const fileColumns = `page, hash, size, revision`

func fileFields(f *review.FileVersion) []any { return []any{&f.Name, &f.Hash, &f.Size, &f.Revision} }

func (t tx) FilesAt(key string, moment int) ([]review.FileVersion, error) {
	// With max(), SQLite takes the other columns from the row that has it.
	return selectAll(t, fileFields, `SELECT `+fileColumns+` FROM (
		SELECT `+fileColumns+`, max(moment) FROM round_files WHERE review = ? AND moment <= ? GROUP BY page)
		WHERE hash != ''`, key, moment)
}

const newestUpToMoment = `FROM round_files WHERE review = ? AND page = ? AND moment <= ? ORDER BY moment DESC LIMIT 1`

func (t tx) FileAt(key string, moment int, name string) (*review.FileVersion, error) {
	version, err := selectOne(t, fileFields, `SELECT `+fileColumns+` `+newestUpToMoment, key, name, moment)
	if version == nil || version.Hash == "" {
		return nil, err
	}
	return version, nil
}

func (t tx) AddFiles(key string, moment int, files []review.StagedFile) error {
	for _, file := range files {
		err := t.exec(`DELETE FROM round_files WHERE review = ? AND page = ? AND moment = ?`, key, file.Name, moment)
		if err != nil {
			return err
		}
		content := append([]byte{}, file.Content...) // The driver would store nil as NULL.
		err = t.insert(`INSERT INTO round_files (`+fileColumns+`, review, moment, content)`,
			append(fileFields(&file.FileVersion), key, moment, content))
		if err != nil {
			return err
		}
	}
	return nil
}

// StageFile compresses the content of a file.
func (db *DB) StageFile(version review.FileVersion, content []byte) (review.StagedFile, error) {
	packed, err := compress(content)
	return review.StagedFile{FileVersion: version, Content: packed}, err
}

// FileContent returns what a file held at a moment, or nil if its version keeps no content of its own.
func (db *DB) FileContent(key string, moment int, name string) ([]byte, error) {
	var packed *[]byte
	err := db.read(func(t tx) (err error) {
		packed, err = selectOne(t, only[[]byte], `SELECT content `+newestUpToMoment, key, name, moment)
		return err
	})
	if packed == nil || len(*packed) == 0 {
		return nil, err
	}
	return decompress([][]byte{*packed})
}
