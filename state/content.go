package state

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds the bytes of revisions. They are gzipped, and those of a large page are split into parts, so that no
// one transaction has to write or delete many megabytes while other reviews wait.

const partSize = 1 << 20

// Stage compresses a page, and stores all but the last part of it.
func (db *DB) Stage(key string, page []byte) (review.Staged, error) {
	packed, err := compress(page)
	if err != nil {
		return review.Staged{}, err
	}
	if len(packed) <= partSize {
		return review.Staged{Inline: packed}, nil
	}
	name := review.NewToken()
	for part := 0; len(packed) > partSize; part++ {
		err := db.write(func(t tx) error {
			return t.insert(`INSERT INTO revision_parts (review, name, part, content)`,
				[]any{key, name, part, packed[:partSize]})
		})
		if err != nil {
			return review.Staged{}, err
		}
		packed = packed[partSize:]
	}
	return review.Staged{Parts: name, Inline: packed}, nil
}

func compress(page []byte) ([]byte, error) {
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	if _, err := writer.Write(page); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// Content returns the bytes of a revision, or nil if it is not kept.
func (db *DB) Content(key string, number int) ([]byte, error) {
	var parts [][]byte
	err := db.read(func(t tx) (err error) {
		parts, err = t.packedParts(key, number)
		return err
	})
	if len(parts) == 0 || err != nil {
		return nil, err
	}
	return decompress(parts)
}

func (t tx) packedParts(key string, number int) ([][]byte, error) {
	fields := func(s *review.Staged) []any { return []any{&s.Inline, &s.Parts} }
	row, err := selectOne(t, fields,
		`SELECT content, parts FROM revisions WHERE review = ? AND number = ?`, key, number)
	if row == nil {
		return nil, err
	}
	parts, err := selectAll(t, only[[]byte],
		`SELECT content FROM revision_parts WHERE review = ? AND name = ? ORDER BY part`, key, row.Parts)
	return append(parts, row.Inline), err
}

func decompress(parts [][]byte) ([]byte, error) {
	readers := convertAll(parts, func(part []byte) io.Reader { return bytes.NewReader(part) })
	reader, err := gzip.NewReader(io.MultiReader(readers...))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

// Sweep deletes the parts of a review, or for "" of any, that belong to no revision.
func (db *DB) Sweep(key string) error {
	which := `review = ?1`
	if key == "" {
		which = `?1 = ''`
	}
	// A part goes by its key, since a purge may renumber the rows meanwhile.
	type part struct {
		key, name string
		number    int
	}
	fields := func(p *part) []any { return []any{&p.key, &p.name, &p.number} }
	var unused []part
	err := db.read(func(t tx) (err error) {
		unused, err = selectAll(t, fields, `SELECT review, name, part FROM revision_parts WHERE `+which+`
			AND name NOT IN (SELECT parts FROM revisions WHERE `+which+`)`, key)
		return err
	})
	if err != nil {
		return err
	}
	for _, each := range unused {
		err := db.write(func(t tx) error {
			return t.exec(`DELETE FROM revision_parts WHERE review = ? AND name = ? AND part = ?`, fields(&each)...)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
