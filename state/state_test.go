package state

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withReview opens a database, at a path that a URI would misread, with one review in it.
func withReview(t *testing.T) (db *DB, path string, link review.Link) {
	path = filepath.Join(t.TempDir(), "50% #1?.db")
	db, err := Open(path)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	created := review.New("/app/plan.html", time.UnixMilli(1))
	link = review.NewOwnerLink(created.Key, created.CreatedAt)
	must(t, db.Transact(func(tx review.Tx) error { return errors.Join(tx.SaveReview(&created), tx.SaveLink(&link)) }))
	return db, path, link
}

func TestCommitsAreSynced(t *testing.T) {
	db, _, _ := withReview(t)
	var settings string
	must(t, db.sql.QueryRow(`SELECT journal_mode || ' ' || synchronous FROM pragma_journal_mode, pragma_synchronous`).Scan(&settings))
	if settings != "wal 2" {
		t.Errorf("journal mode and synchronous are %q, want WAL and FULL", settings)
	}
}

func TestANoteComesBackAsItWasSaved(t *testing.T) {
	db, _, link := withReview(t)
	saved := review.Note{
		PromptID: "n", LinkID: link.ID, Author: "owner", State: protocol.NoteSent, Tag: "td", Prompt: "'); DROP TABLE notes; --\x00é",
		Page: "a/b.html", Revision: 2, Target: &protocol.Target{Kind: protocol.AnchorCell, Row: "Canary"}, Data: []byte(`{"z":1,"a":[2]}`),
		ReplyTo: 3, Writer: "w", Version: 4, Order: 5, ID: 6, Leases: 7, CreatedAt: time.UnixMilli(8), SeenAt: time.UnixMilli(9),
	}
	must(t, db.Transact(func(tx review.Tx) error {
		must(t, tx.SaveNote(link.Key, saved))
		loaded, err := tx.Note(link.Key, "n")
		if diff := cmp.Diff(&saved, loaded); diff != "" {
			t.Error(diff)
		}
		return err
	}))
}

func TestOldRevisionsGoUnlessAnOpenNoteNeedsThem(t *testing.T) {
	db, _, link := withReview(t)
	must(t, db.Transact(func(tx review.Tx) error {
		now := time.UnixMilli(1)
		must(t, tx.SaveNote(link.Key, review.Note{PromptID: "open", LinkID: link.ID, Revision: 2, CreatedAt: now}))
		must(t, tx.SaveNote(link.Key, review.Note{PromptID: "done", LinkID: link.ID, Revision: 3, CreatedAt: now, DoneAt: now}))
		for number := 1; number <= review.KeptRevisions+4; number++ {
			revision := review.Revision{Number: number, Page: "plan.html", CreatedAt: now}
			if number == 1 {
				revision.Page = "other.html"
			}
			must(t, tx.AddRevision(link.Key, revision, fmt.Append(nil, number)))
		}
		for number, want := range map[int]string{1: "1", 2: "2", 3: "", 4: "", 5: "5"} {
			if got, err := tx.RevisionContent(link.Key, number); string(got) != want || err != nil {
				t.Errorf("revision %d holds %q, %v, want %q", number, got, err, want)
			}
		}
		return nil
	}))
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	db, path, _ := withReview(t)
	_, err := db.sql.Exec("PRAGMA user_version = 999")
	must(t, errors.Join(err, db.Close()))
	before, _ := os.ReadFile(path)

	_, openErr := Open(path)
	_, listErr := List(path)
	for _, err := range []error{openErr, listErr} {
		if err == nil || !strings.Contains(err.Error(), "a newer Lavish") {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}
