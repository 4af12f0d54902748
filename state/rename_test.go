package state

import (
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

func TestAnAnswerKeepsItsPageWhenPagesAreRenamed(t *testing.T) {
	db := openChanged(t, `UPDATE notes SET input = json_set(input, '$.page', 'other.html', '$.key', 'k') WHERE id = 1`)
	must(t, db.Transact(func(tx review.Tx) error {
		must(t, tx.RenamePages(fixtureKey, func(page string) string { return "docs/" + page }))
		note, err := tx.SentNote(fixtureKey, 1)
		must(t, err)
		if note.Input.Page != "docs/other.html" || note.Input.Key != "k" || note.Page != "docs/"+fixturePage {
			t.Errorf("got %+v on %s", note.Input, note.Page)
		}
		return nil
	}))
}
