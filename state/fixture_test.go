package state

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

var addFixture = flag.Bool("add-fixture", false, "write the fixture of today's format to testdata, if it has none")

// Each fixture is a database of one released format, beside what was read from it then. Neither is ever changed.
func TestEveryFixtureOpensWhole(t *testing.T) {
	migrations, _ := fs.Glob(migrationFiles, "migrations/*.sql")
	today := fmt.Sprintf("testdata/format%d.db", len(migrations))
	if _, err := os.Stat(today); err != nil && *addFixture {
		writeFixture(t, today)
	} else if err != nil {
		t.Errorf("%s is missing: run `go test ./state -add-fixture`", today)
	}
	fixtures, _ := filepath.Glob("testdata/format*.db")
	for _, fixture := range fixtures {
		recorded, err := os.ReadFile(strings.TrimSuffix(fixture, ".db") + ".json")
		must(t, err)
		db := openCopy(t, fixture)
		var then, now any
		must(t, json.Unmarshal(recorded, &then))
		must(t, json.Unmarshal(readAll(t, db), &now))
		if lost := firstLost(then, now, fixture); lost != "" || db.Warning != "" {
			t.Error(lost, db.Warning)
		}
	}
}

func copyOf(t *testing.T, fixture string) string {
	content, err := os.ReadFile(fixture)
	must(t, err)
	path := filepath.Join(t.TempDir(), "lavish.db")
	must(t, os.WriteFile(path, content, 0o600))
	return path
}

func openCopy(t *testing.T, fixture string) *DB {
	db, err := Open(copyOf(t, fixture))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// After an upgrade, an export may be asked for before any server has migrated the database.
func TestAnEarlierFormatIsReadWithoutBeingChanged(t *testing.T) {
	path, scratch := copyOf(t, "testdata/format9.db"), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	db, err := OpenReadOnly(path)
	must(t, err)
	must(t, db.Read(func(reader review.Reader) error {
		found, err := reader.Review(fixtureKey)
		if found == nil || found.Root != "/app" {
			t.Errorf("got %+v", found)
		}
		return err
	}))
	must(t, db.Close())

	before, _ := os.ReadFile("testdata/format9.db")
	after, _ := os.ReadFile(path)
	left, _ := os.ReadDir(scratch)
	if !bytes.Equal(before, after) || len(left) > 0 {
		t.Errorf("the database was changed, or %v was left behind", left)
	}
}

// Format 9 knew of no authors, so the task that was waiting in it has to be given its own note and question.
func TestATaskOfFormat9KeepsItsNotesAndQuestions(t *testing.T) {
	must(t, openCopy(t, "testdata/format9.db").Read(func(reader review.Reader) error {
		notes, replies, _, err := reader.Conversation(fixtureKey, 0)
		must(t, err)
		if notes[0].Holder != 1 || replies[0].Author != 1 || notes[0].Kind != review.KindSuggestion {
			t.Errorf("got the note %+v and the reply %+v", notes[0], replies[0])
		}
		return nil
	}))
}

// Format 9 knew of no rounds, so they are made from the sends, with the pages that were kept.
func TestTheSendsOfFormat9BecomeRounds(t *testing.T) {
	// The fixture's one sent note answers a question, which starts no round.
	db := openChanged(t, `UPDATE notes SET input = json_remove(input, '$.question'), applied_to = 0`)
	must(t, db.Read(func(reader review.Reader) error {
		links, err := reader.Links(fixtureKey)
		must(t, err)
		rounds, err := reader.Rounds(links[0])
		must(t, err)
		if len(rounds) != 2 || !rounds[1].At.Equal(fixtureTime(3)) {
			t.Fatalf("got %+v", rounds)
		}
		for number, round := range rounds {
			page, err := reader.FileAt(fixtureKey, round.Moment, fixturePage)
			must(t, err)
			if round.Number != number || !round.Partial || page.Revision != number+1 {
				t.Errorf("got %+v with %+v", round, page)
			}
		}
		return nil
	}))
}

// The migration fills in, with SQL, two columns that the rules fill in from then on.
func TestTheNotesOfFormat9StandAsTheRulesSay(t *testing.T) {
	for _, change := range []string{
		`outcome = 'declined'`, `outcome = 'question'`, `outcome = ''`,
		`outcome = '', done_at = NULL`, `outcome = '', done_at = NULL, working_at = NULL`,
		`outcome = '', done_at = NULL, working_at = NULL, seen_at = NULL`,
	} {
		db := openChanged(t, `UPDATE notes SET input = NULL, applied_to = 0, reply_to = 0, `+change+` WHERE id = 1`)
		must(t, db.read(func(tx tx) error {
			note, err := tx.SentNote(fixtureKey, 1)
			must(t, err)
			stored, err := selectValue[string](tx, `SELECT status || ' ' || settled FROM notes WHERE id = 1`)
			isSettled := strings.HasSuffix(stored, " 1")
			if !strings.HasPrefix(stored, string(note.Status())+" ") || isSettled != note.IsSettled() {
				t.Errorf("%s: stored as %q, but is %s", change, stored, note.Status())
			}
			if waits := note.Outcome == review.OutcomeQuestion || !note.Done(); waits == isSettled {
				t.Errorf("%s: settled is %v", change, isSettled)
			}
			return err
		}))
	}
}

// openChanged opens the fixture of format 9 after a statement has changed a copy of it.
func openChanged(t *testing.T, statement string) *DB {
	path := copyOf(t, "testdata/format9.db")
	released, err := sql.Open("sqlite3", path)
	must(t, err)
	_, err = released.Exec(statement)
	must(t, err)
	must(t, released.Close())
	return openCopy(t, path)
}

// firstLost allows for fields that were added since.
func firstLost(then, now any, at string) string {
	switch then := then.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range then {
			if lost := firstLost(value, fields[name], at+"."+name); lost != "" {
				return lost
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(then) {
			return fmt.Sprintf("%s had %d entries, and has %d", at, len(then), len(items))
		}
		for i := range then {
			if lost := firstLost(then[i], items[i], fmt.Sprintf("%s[%d]", at, i)); lost != "" {
				return lost
			}
		}
	default:
		if then != now && !sameInstant(then, now) {
			return fmt.Sprintf("%s was %v, and is %v", at, then, now)
		}
	}
	return ""
}

func sameInstant(then, now any) bool {
	first, firstErr := time.Parse(time.RFC3339, fmt.Sprint(then))
	second, err := time.Parse(time.RFC3339, fmt.Sprint(now))
	return firstErr == nil && err == nil && first.Equal(second)
}

var fixtureKey = review.Key("/app/plan.html")

func fixtureTime(minute int) time.Time { return time.Date(2026, 1, 2, 10, minute, 0, 0, time.UTC) }

// recordedNote and recordedFault also have the names under which format 9 was recorded.
type recordedNote struct {
	review.Note
	Target *review.Target
}

type recordedFault struct {
	review.Fault
	Subject string
}

func recordNote(note review.Note) recordedNote { return recordedNote{note, note.Target()} }

func recordFault(fault review.Fault) recordedFault { return recordedFault{fault, fault.Name} }

func readAll(t *testing.T, db *DB) []byte {
	all := map[string]any{}
	as := func(name string) func(any, error) {
		return func(value any, err error) {
			must(t, err)
			all[name] = value
		}
	}
	as("content")(db.Content(fixtureKey, 1))
	as("file content")(db.FileContent(fixtureKey, 2, "a.css"))
	must(t, db.Transact(func(tx review.Tx) error {
		links, err := tx.Links(fixtureKey)
		as("links")(links, err)
		notes, replies, _, err := tx.Conversation(fixtureKey, 0)
		as("notes")(convertAll(notes, recordNote), err)
		as("replies")(replies, err)
		unsent, err := tx.Unsent(fixtureKey, links[1].ID)
		as("unsent")(convertAll(unsent, recordNote), err)
		faults, err := tx.Faults(fixtureKey)
		as("failures")(convertAll(faults, recordFault), err)
		as("review")(tx.Review(fixtureKey))
		as("revisions")(tx.LatestRevisions(fixtureKey))
		as("rounds")(tx.Rounds(links[0]))
		as("files")(tx.FilesAt(fixtureKey, 2))
		as("pending edit")(tx.PendingEdit(fixtureKey))
		as("blob")(tx.Blob(fixtureKey, "upload"))
		as("issues")(tx.Issues(fixtureKey))
		as("boards")(tx.Boards(links[0], "plan.html"))
		as("scripts")(tx.Scripts(fixtureKey))
		as("shown")(tx.WasShown(fixtureKey, "/app/a.css"))
		as("route")(tx.RouteTo(fixtureKey, "/app/a.css"))
		as("repeated write is new")(tx.Advance(links[0], "tab", 7))
		as("tasks")(tx.ActiveTasks())
		as("handoff")(tx.TakeHandoff("handoff", fixtureTime(0)))
		return nil
	}))
	encoded, err := json.MarshalIndent(all, "", " ")
	must(t, err)
	return encoded
}
