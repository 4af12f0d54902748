package state

import "github.com/lavish-editor/lavish/internal/review"

const failureColumns = `id, subject, page, revision, silent, delivered, script_error`

func failureFields(f *review.Failure) []any {
	return []any{&f.ID, &f.Subject, &f.Page, &f.Revision, &f.Silent, &f.Delivered, &f.ScriptError}
}

func (t tx) Failures(key string) ([]review.Failure, error) {
	return selectAll(t, failureFields, `SELECT `+failureColumns+` FROM failures WHERE review = ? ORDER BY id`, key)
}

func (t tx) SaveFailure(key string, failure review.Failure) error {
	return t.exec(`INSERT OR REPLACE INTO failures (`+failureColumns+`, review) VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)`,
		append(failureFields(&failure), key)...)
}

func (t tx) DeleteFailure(key, subject string) error {
	return t.exec(`DELETE FROM failures WHERE review = ? AND subject = ?`, key, subject)
}
