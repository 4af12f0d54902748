package state

import "github.com/lavish-editor/lavish/internal/review"

const faultColumns = `id, subject, page, revision, silent, delivered, script_error, code_hash`

func faultFields(f *review.Fault) []any {
	return []any{&f.ID, &f.Name, &f.Page, &f.Revision, &f.Silent, &f.Delivered, &f.ScriptError, &f.CodeHash}
}

func (t tx) Faults(key string) ([]review.Fault, error) {
	return selectAll(t, faultFields, `SELECT `+faultColumns+` FROM failures WHERE review = ? ORDER BY id`, key)
}

func (t tx) SaveFault(key string, fault review.Fault) error {
	return t.exec(`INSERT OR REPLACE INTO failures (`+faultColumns+`, review)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)`, append(faultFields(&fault), key)...)
}

func (t tx) DeleteFault(key, name string) error {
	return t.exec(`DELETE FROM failures WHERE review = ? AND subject = ?`, key, name)
}
