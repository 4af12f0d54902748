package state

import (
	"os"
	"slices"
	"time"
)

// This file deletes reviews in short steps, between which other reviews get to write.

// stepTime is about how long one step keeps the writer.
const stepTime = 20 * time.Millisecond

// bulkTables hold compressed pages and pictures, and so nearly all of a large database's bytes. Each comes before any
// that it refers to.
var bulkTables = []string{"round_files", "revisions", "revision_parts", "board_files"}

// unpurgedMarkerOf is a file that is there from an Erase until the Purge after it, also across a crash.
func unpurgedMarkerOf(path string) string { return path + ".unpurged" }

// Erase deletes a review with everything that belongs to it.
func (db *DB) Erase(key string) error {
	db.erasing.Lock()
	defer db.erasing.Unlock()
	if err := os.WriteFile(unpurgedMarkerOf(db.path), nil, 0o600); err != nil {
		return err
	}
	// The other tables are small, and their rows go with the review's own.
	for _, table := range slices.Concat(bulkTables, []string{"boards", "replies", "notes"}) {
		err := db.inSteps(func(t tx) (isDone bool, err error) {
			deleted, err := selectAll(t, only[int64], `DELETE FROM `+table+`
				WHERE rowid = (SELECT rowid FROM `+table+` WHERE review = ? LIMIT 1) RETURNING rowid`, key)
			return len(deleted) == 0, err
		})
		if err != nil {
			return err
		}
	}
	return db.write(func(t tx) error { return t.exec(`DELETE FROM reviews WHERE key = ?`, key) })
}

// inSteps repeats a small piece of work until it is done, and commits each time that stepTime has passed.
func (db *DB) inSteps(work func(tx) (isDone bool, err error)) error {
	for isDone := false; !isDone; {
		err := db.write(func(t tx) (err error) {
			for started := time.Now(); !isDone && err == nil && time.Since(started) < stepTime; {
				isDone, err = work(t)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
