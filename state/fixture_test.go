package state

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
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
		content, readErr := os.ReadFile(fixture)
		recorded, err := os.ReadFile(strings.TrimSuffix(fixture, ".db") + ".json")
		path := filepath.Join(t.TempDir(), "lavish.db")
		must(t, errors.Join(readErr, err, os.WriteFile(path, content, 0o600)))
		db, err := Open(path)
		must(t, err)
		var then, now any
		must(t, errors.Join(json.Unmarshal(recorded, &then), json.Unmarshal(readAll(t, db), &now), db.Close()))
		if lost := firstLost(then, now, fixture); lost != "" || db.Warning != "" {
			t.Error(lost, db.Warning)
		}
	}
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

var fixtureKey = protocol.Key("/app/plan.html")

func fixtureTime(minute int) time.Time { return time.Date(2026, 1, 2, 10, minute, 0, 0, time.UTC) }

func readAll(t *testing.T, db *DB) []byte {
	all := map[string]any{}
	as := func(name string) func(any, error) {
		return func(value any, err error) {
			must(t, err)
			all[name] = value
		}
	}
	must(t, db.Transact(func(tx review.Tx) error {
		links, linksErr := tx.Links(fixtureKey)
		notes, replies, _, err := tx.Conversation(fixtureKey, 0)
		must(t, errors.Join(linksErr, err))
		all["links"], all["notes"], all["replies"] = links, notes, replies
		as("review")(tx.Review(fixtureKey))
		as("unsent")(tx.Unsent(fixtureKey, links[1].ID))
		as("revisions")(tx.LatestRevisions(fixtureKey))
		as("content")(tx.RevisionContent(fixtureKey, 1))
		as("failures")(tx.Failures(fixtureKey))
		as("blob")(tx.Blob(fixtureKey, "upload"))
		as("issues")(tx.Issues(fixtureKey))
		as("boards")(tx.Boards(links[0], "plan.html"))
		as("scripts")(tx.Scripts(fixtureKey))
		as("shown")(tx.WasShown(fixtureKey, "/app/a.css"))
		as("repeated write is new")(tx.Advance(fixtureKey, links[0].ID, "tab", 7))
		as("tasks")(tx.ActiveTasks())
		as("handoff")(tx.TakeHandoff("handoff", fixtureTime(0)))
		return nil
	}))
	encoded, err := json.MarshalIndent(all, "", " ")
	must(t, err)
	return encoded
}
