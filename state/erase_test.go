package state

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

func addReview(t *testing.T, db *DB, name string) review.Link {
	created := review.New("file", "/app/"+name, time.UnixMilli(1))
	link := review.NewOwnerLink(created.Key, created.CreatedAt)
	must(t, db.Transact(func(tx review.Tx) error { return errors.Join(tx.SaveReview(&created), tx.SaveLink(&link)) }))
	return link
}

func addRandomPage(t *testing.T, db *DB, key string, size int) {
	page := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(page)
	addRevision(t, db, key, review.Revision{Number: 1, Page: "plan.html"}, page)
}

// onDisk returns the bytes of a database and of its log.
func onDisk(t *testing.T, db *DB) []byte {
	content, err := os.ReadFile(db.path)
	must(t, err)
	log, _ := os.ReadFile(db.path + "-wal")
	return append(content, log...)
}

// typeAtRandom writes and rewrites notes of several reviews in turn, so that SQLite moves their rows about. It seldom
// leaves a stale copy of one, and this seed is one with which it does.
func typeAtRandom(t *testing.T, db *DB, words []string) (links []review.Link) {
	for _, word := range words {
		links = append(links, addReview(t, db, word+".html"))
	}
	random := rand.New(rand.NewPCG(12, 2))
	must(t, db.Transact(func(tx review.Tx) error {
		for range 4000 {
			author, name := random.IntN(len(links)), fmt.Sprint(random.IntN(300))
			link := links[author]
			must(t, tx.SaveNote(link.Key, review.Note{
				PromptID: name, LinkID: link.ID, State: review.NoteQueued, CreatedAt: time.UnixMilli(1),
				Prompt: strings.Repeat(words[author], 1+random.IntN(10)),
			}))
		}
		return nil
	}))
	return links
}

func TestAPurgeLeavesNothingOfAnErasedReviewAndAllOfTheOthers(t *testing.T) {
	words := []string{"aardvark", "bandicoot", "capybara", "dormouse", "echidna", "fennec", "gazelle", "hedgehog"}
	for name, otherBytes := range map[string]int{"small": 0, "too large to rebuild": rebuiltUpTo} {
		t.Run(name, func(t *testing.T) {
			db := openCopy(t, "testdata/format9.db")
			addRandomPage(t, db, addReview(t, db, "large.html").Key, otherBytes)
			links := typeAtRandom(t, db, words)
			addRandomPage(t, db, links[0].Key, 2*partSize)

			for i, link := range links {
				must(t, errors.Join(db.Erase(link.Key), db.Purge()))
				content := onDisk(t, db)
				for j, word := range words {
					if isThere := bytes.Contains(content, []byte(word)); isThere != (j > i) {
						t.Errorf("after erasing %s, %s is there: %v", words[i], word, isThere)
					}
				}
				if len(content) > otherBytes+3*partSize/2 {
					t.Errorf("the files still take %d bytes", len(content))
				}
			}
			if !bytes.Equal(readAll(t, db), readAll(t, openCopy(t, "testdata/format9.db"))) {
				t.Error("another review was changed")
			}
			if err := db.Transact(func(tx review.Tx) error { return tx.AddShown("no review", "a") }); err == nil {
				t.Error("foreign keys were left off")
			}
		})
	}
}

func TestAnUpgradeDropsWhatAnEarlierVersionHadDeleted(t *testing.T) {
	path := copyOf(t, "testdata/format9.db")
	earlier := connect(path, "_secure_delete=FAST", 1)
	_, err := earlier.Exec(`UPDATE notes SET prompt = ?; DELETE FROM notes`, strings.Repeat("aardvark", 100_000))
	must(t, errors.Join(err, earlier.Close()))
	db, err := Open(path)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	if content := onDisk(t, db); bytes.Contains(content, []byte("aardvark")) || len(content) > 400_000 {
		t.Errorf("the words are still there, or the files still take %d bytes", len(content))
	}
}

func TestAPurgeIsOwedAcrossARestart(t *testing.T) {
	db, path, link := withReview(t)
	addRandomPage(t, db, link.Key, partSize)
	must(t, errors.Join(db.Erase(link.Key), db.Close()))
	db, err := Open(path)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	must(t, db.Purge())
	if size := len(onDisk(t, db)); size > partSize/2 {
		t.Errorf("the files still take %d bytes", size)
	}
}

func TestOthersWriteWhileAPurgeWaitsForAReader(t *testing.T) {
	db, _, other := withReview(t)
	link := addReview(t, db, "aardvark.html")
	var purging sync.WaitGroup
	var purgeErr error
	must(t, db.Read(func(reader review.Reader) error {
		_, err := reader.AnyOpen()
		must(t, errors.Join(err, db.Erase(link.Key)))
		purging.Go(func() { purgeErr = db.Purge() })
		// If a write had to wait for the purge, that would give up before this reader is done.
		for i := range 20 {
			must(t, db.Transact(func(tx review.Tx) error { return tx.AddShown(other.Key, fmt.Sprint(i)) }))
		}
		return nil
	}))
	purging.Wait()
	must(t, purgeErr)
	if bytes.Contains(onDisk(t, db), []byte("aardvark")) {
		t.Error("the log still has the review")
	}
}

func TestAKilledCreationLeavesNoDamage(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"lavish.db.new", "lavish.db.new-journal", "lavish.db.new-wal"} {
		must(t, os.WriteFile(dir+"/"+name, []byte("half"), 0o600))
	}
	db, err := Open(dir + "/lavish.db")
	must(t, err)
	must(t, db.Close())
	left, err := os.ReadDir(dir)
	must(t, err)
	if db.Warning != "" || slices.ContainsFunc(left, func(e os.DirEntry) bool { return e.Name() != "lavish.db" }) {
		t.Errorf("the warning is %q, and the files are %v", db.Warning, left)
	}
}
