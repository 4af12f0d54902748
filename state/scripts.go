package state

import "github.com/lavish-editor/lavish/internal/protocol"

func scriptFields(s *protocol.Script) []any { return []any{&s.ID, &s.Revision, &s.Source} }

func (t tx) Scripts(key string) ([]protocol.Script, error) {
	return selectAll(t, scriptFields, `SELECT id, revision, source FROM scripts WHERE review = ? ORDER BY id`, key)
}

func (t tx) AddScript(key string, script protocol.Script) error {
	return t.insert(`INSERT INTO scripts (id, revision, source, review)`, append(scriptFields(&script), key))
}

func (t tx) DeleteScripts(key string) error {
	return t.exec(`DELETE FROM scripts WHERE review = ?`, key)
}
