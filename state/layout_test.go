package state

import (
	"reflect"
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

func TestAnIssueThatWasStoredWithOneWidthWasSeenThereAndCanGainOthers(t *testing.T) {
	must(t, openCopy(t, "testdata/format9.db").Transact(func(tx review.Tx) error {
		issues, err := tx.Issues(fixtureKey)
		must(t, err)
		want := []review.Sighting{{Width: 390, Checked: issues[0].Seen, Detail: "cut", OverflowPx: 30}}
		if !reflect.DeepEqual(issues[0].Widths, want) {
			t.Errorf("got %+v", issues[0].Widths)
		}

		issues[0].FormerIDs = []string{"j"}
		mended := review.Sighting{Width: 820, Checked: review.Edition{Revision: 3}, Gone: true}
		issues[0].Widths = append(issues[0].Widths, mended)
		must(t, tx.SaveIssues(fixtureKey, issues))
		again, err := tx.Issues(fixtureKey)
		if !reflect.DeepEqual(again, issues) {
			t.Errorf("stored %+v, and read %+v", issues, again)
		}
		return err
	}))
}
