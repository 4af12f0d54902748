package state

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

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
	created := review.New("file", "/app/plan.html", time.UnixMilli(1))
	link = review.NewOwnerLink(created.Key, created.CreatedAt)
	must(t, db.Transact(func(tx review.Tx) error { return errors.Join(tx.SaveReview(&created), tx.SaveLink(&link)) }))
	return db, path, link
}

func TestCommitsAreSynced(t *testing.T) {
	db, _, _ := withReview(t)
	var settings string
	const query = `SELECT journal_mode || ' ' || synchronous || ' ' || fullfsync
		FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync`
	must(t, db.writer.QueryRow(query).Scan(&settings))
	if settings != "wal 2 1" {
		t.Errorf("journal mode, synchronous and fullfsync are %q, want WAL, FULL and on", settings)
	}
}

func TestANoteComesBackAsItWasSaved(t *testing.T) {
	db, _, link := withReview(t)
	saved := fullNote(link)
	saved.Prompt = "'); DROP TABLE notes; --\x00é"
	for field, value := range reflect.ValueOf(saved).Fields() {
		if value.IsZero() {
			t.Errorf("fullNote does not set %s, so nothing shows that it is stored", field.Name)
		}
	}
	must(t, db.Transact(func(tx review.Tx) error {
		must(t, tx.SaveNote(link.Key, saved))
		loaded, err := tx.Note(link.Key, saved.PromptID)
		if diff := cmp.Diff(&saved, loaded); diff != "" {
			t.Error(diff)
		}
		return err
	}))
}

func addRevision(t *testing.T, db *DB, key string, revision review.Revision, content []byte) {
	t.Helper()
	staged, err := db.Stage(key, content)
	must(t, err)
	revision.CreatedAt = time.UnixMilli(1)
	must(t, db.Transact(func(tx review.Tx) error { return tx.AddRevision(key, revision, staged) }))
}

func TestOldRevisionsGoUnlessAnOpenNoteNeedsThem(t *testing.T) {
	db, _, link := withReview(t)
	now := time.UnixMilli(1)
	open := review.Note{PromptID: "open", LinkID: link.ID, Anchor: review.Anchor{Revision: 2}, CreatedAt: now}
	done := review.Note{
		PromptID: "done", LinkID: link.ID, Anchor: review.Anchor{Revision: 3}, State: review.NoteSent,
		CreatedAt: now, DoneAt: now, ResolvedAt: now,
	}
	must(t, db.Transact(func(tx review.Tx) error {
		return errors.Join(tx.SaveNote(link.Key, open), tx.SaveNote(link.Key, done))
	}))
	addRevision(t, db, link.Key, review.Revision{Number: 1, Page: "other.html"}, []byte("1"))
	for number := 2; number <= review.KeptRevisions+4; number++ {
		addRevision(t, db, link.Key, review.Revision{Number: number, Page: "plan.html"}, fmt.Append(nil, number))
	}
	for number, want := range map[int]string{1: "1", 2: "2", 3: "", 4: "", 5: "5"} {
		if got, err := db.Content(link.Key, number); string(got) != want || err != nil {
			t.Errorf("revision %d holds %q, %v, want %q", number, got, err, want)
		}
	}
}

func TestALargeRevisionComesBackWholeAndLeavesNothingBehind(t *testing.T) {
	db, _, link := withReview(t)
	countParts := func() (count int) {
		must(t, db.Sweep(""))
		must(t, db.writer.QueryRow(`SELECT count(*) FROM revision_parts`).Scan(&count))
		return count
	}
	page := make([]byte, 5*partSize/2)
	_, _ = rand.NewChaCha8([32]byte{}).Read(page)
	addRevision(t, db, link.Key, review.Revision{Number: 1, Page: "plan.html"}, page)
	// This one never becomes a revision, as when the server dies just here.
	_, err := db.Stage(link.Key, page)
	must(t, err)

	if count := countParts(); count != 2 {
		t.Errorf("%d parts are kept, want the revision's 2", count)
	}
	if got, err := db.Content(link.Key, 1); !bytes.Equal(got, page) || err != nil {
		t.Errorf("got %d bytes of %d, %v", len(got), len(page), err)
	}
	must(t, db.Erase(link.Key))
	if count := countParts(); count != 0 {
		t.Errorf("%d parts outlived their review", count)
	}
}

func TestAReaderWaitsForNoWriterAndSeesOnlyCommits(t *testing.T) {
	db, _, link := withReview(t)
	wasShown := func() (shown bool) {
		must(t, db.Read(func(reader review.Reader) (err error) {
			shown, err = reader.WasShown(link.Key, "a.css")
			return err
		}))
		return shown
	}
	must(t, db.Transact(func(tx review.Tx) error {
		must(t, tx.AddShown(link.Key, "a.css"))
		if wasShown() {
			t.Error("a reader saw what had not been committed")
		}
		return nil
	}))
	if !wasShown() {
		t.Error("a reader did not see a commit")
	}
}

func TestAFailedAttemptUndoesOnlyItself(t *testing.T) {
	db, _, link := withReview(t)
	refusal := errors.New("refused")
	must(t, db.Transact(func(tx review.Tx) error {
		must(t, tx.AddShown(link.Key, "before"))
		err := tx.Attempt(func() error { return errors.Join(tx.AddShown(link.Key, "during"), refusal) })
		if !errors.Is(err, refusal) {
			t.Errorf("got %v", err)
		}
		for name, want := range map[string]bool{"before": true, "during": false} {
			if got, err := tx.WasShown(link.Key, name); got != want || err != nil {
				t.Errorf("%s: %v, %v", name, got, err)
			}
		}
		return nil
	}))
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	db, path, _ := withReview(t)
	_, err := db.writer.Exec("PRAGMA user_version = 999")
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
