package state

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

const linkColumns = `review, role, name, token, artifact_token, created_at, expires_at, base, since, read_through`

func linkFields(l *review.Link) []any {
	return []any{
		&l.Key, &l.Role, &l.Name, &l.Token, &l.ArtifactToken,
		instant{&l.CreatedAt}, instant{&l.ExpiresAt}, &l.Base, &l.Since, &l.ReadThrough, &l.ID,
	}
}

func (t tx) Links(key string) ([]review.Link, error) {
	return selectAll(t, linkFields, `SELECT `+linkColumns+`, id FROM links WHERE review = ? ORDER BY id`, key)
}

func (t tx) SaveLink(l *review.Link) error {
	row := t.sql.QueryRow(`INSERT INTO links (`+linkColumns+`, id)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, nullif(?11, 0))
		ON CONFLICT (id) DO UPDATE SET token = ?4, artifact_token = ?5, expires_at = ?7, base = ?8, since = ?9
		RETURNING id`, linkFields(l)...)
	return row.Scan(&l.ID)
}

func (t tx) MarkRead(link review.Link, through int) (bool, error) {
	result, err := t.sql.Exec(`UPDATE links SET read_through = ?2 WHERE id = ?1 AND read_through < ?2`,
		link.ID, through)
	if err != nil {
		return false, err
	}
	moved, err := result.RowsAffected()
	return moved > 0, err
}

func (t tx) GuestBases(now time.Time) ([]string, error) {
	return selectAll(t, only[string], `SELECT DISTINCT base FROM links WHERE expires_at > ?`, instant{&now})
}

func (t tx) WasShown(key, path string) (shown bool, err error) {
	row := t.sql.QueryRow(`SELECT EXISTS (SELECT 1 FROM shown_files WHERE review = ? AND path = ?)`, key, path)
	err = row.Scan(&shown)
	return shown, err
}

func (t tx) AddShown(key, path string) error {
	return t.exec(`INSERT OR IGNORE INTO shown_files (review, path) VALUES (?, ?)`, key, path)
}

func (t tx) MoveShown(key, from, to string) error {
	const separator = string(filepath.Separator)
	from, to = strings.TrimSuffix(from, separator)+separator, strings.TrimSuffix(to, separator)+separator
	return t.exec(`UPDATE OR REPLACE shown_files SET path = ?3 || substr(path, length(?2) + 1)
		WHERE review = ?1 AND instr(path, ?2) = 1`, key, from, to)
}

func (t tx) Shown(key string) ([]string, error) {
	return selectAll(t, only[string], `SELECT path FROM shown_files WHERE review = ? ORDER BY path LIMIT ?`,
		key, review.MaxUsedFiles+1)
}

func (t tx) RouteTo(key, path string) (route review.Route, err error) {
	row := t.sql.QueryRow(`SELECT coalesce(max(route), '') FROM shown_files WHERE review = ? AND path = ?`, key, path)
	err = row.Scan(&route)
	return route, err
}

func (t tx) SetRoute(key, path string, route review.Route) error {
	return t.exec(`UPDATE shown_files SET route = ? WHERE review = ? AND path = ?`, route, key, path)
}

func (t tx) LinksOfWriter(key, writer string) ([]int64, error) {
	return selectAll(t, only[int64], `SELECT link FROM writers WHERE review = ? AND writer = ?`, key, writer)
}
