package state

import (
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

const blobColumns = `review, id, type, size, width, height, for_form, sent, used_at`

func blobFields(b *review.Blob) []any {
	return []any{&b.Key, &b.ID, &b.Type, &b.Size, &b.Width, &b.Height, &b.ForForm, &b.Sent, instant{&b.UsedAt}}
}

func (t tx) Blob(key, name string) (*review.Blob, error) {
	return selectOne(t, blobFields, `SELECT `+blobColumns+` FROM blobs
		WHERE review = ?1 AND id = coalesce((SELECT blob FROM uploads WHERE review = ?1 AND name = ?2), ?2)`, key, name)
}

func (t tx) BlobIDs(key string) ([]string, error) {
	return selectAll(t, only[string], `SELECT id FROM blobs WHERE review = ?`, key)
}

func (t tx) SaveBlob(blob review.Blob) error {
	return t.exec(`INSERT INTO blobs (`+blobColumns+`) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
		ON CONFLICT DO UPDATE SET for_form = for_form OR ?7, sent = sent OR ?8, used_at = ?9`, blobFields(&blob)...)
}

func (t tx) NameBlob(blob review.Blob, upload string) error {
	return t.exec(`INSERT OR REPLACE INTO uploads (review, name, blob) VALUES (?, ?, ?)`, blob.Key, upload, blob.ID)
}

func (t tx) DeleteBlob(blob review.Blob) error {
	return t.exec(`DELETE FROM blobs WHERE review = ? AND id = ?`, blob.Key, blob.ID)
}

func (t tx) BlobUsage(key string) (usage review.BlobUsage, err error) {
	err = t.sql.QueryRow(`SELECT coalesce(sum(size), 0), coalesce(sum(size) FILTER (WHERE review = ? AND for_form), 0)
		FROM blobs`, key).Scan(&usage.Disk, &usage.Forms)
	return usage, err
}

func (t tx) UnneededBlobs(usedBefore, seenBefore time.Time) ([]review.Blob, error) {
	// The notes of an ended review are never answered, so there it is enough that the agent has had them.
	return selectAll(t, blobFields, `SELECT `+blobColumns+` FROM blobs WHERE used_at <= ?1 AND NOT EXISTS (
			SELECT 1 FROM notes INDEXED BY notes_open, json_each(notes.attachments) AS attached
			WHERE notes.review = blobs.review AND done_at IS NULL AND attached.value ->> 'id' = blobs.id
				AND (seen_at IS NULL OR seen_at > ?2
					OR (SELECT ended_by FROM reviews WHERE reviews.key = blobs.review) = ''))
		ORDER BY used_at`, usedBefore.UnixMilli(), seenBefore.UnixMilli())
}
