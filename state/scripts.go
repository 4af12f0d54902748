package state

import (
	"github.com/lavish-editor/lavish/internal/review"
)

func scriptFields(s *review.Script) []any { return []any{&s.ID, &s.Revision, &s.Source} }

func (t tx) Scripts(key string) ([]review.Script, error) {
	return selectAll(t, scriptFields, `SELECT id, revision, source FROM scripts WHERE review = ? ORDER BY id`, key)
}

func (t tx) AddScript(key string, script review.Script) error {
	return t.insert(`INSERT INTO scripts (id, revision, source, review)`, append(scriptFields(&script), key))
}

func (t tx) DeleteScripts(key string) error {
	return t.exec(`DELETE FROM scripts WHERE review = ?`, key)
}
