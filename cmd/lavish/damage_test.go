//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const pageSize = 4096

func TestADamagedDatabaseIsSetAside(t *testing.T) {
	skipIfShort(t, "it starts servers for each kind of damage")
	// Each damage function gets the database, and the offset in it of a long note of the second review.
	for name, c := range map[string]struct {
		padding int
		damage  func(content []byte, at int) []byte
		// saved and savedOfHurt are what the two reviews still deliver.
		saved, savedOfHurt string
	}{
		"not a database":        {damage: fillWithJunk},
		"cut short":             {damage: func(content []byte, _ int) []byte { return content[:5000] }},
		"emptied":               {damage: func([]byte, int) []byte { return nil }},
		"its last page cut off": {damage: cutLastPage, saved: "1:4:", savedOfHurt: "Short"},
		"one page":              {damage: wipePage, saved: "1:4:", savedOfHurt: "Short"},

		"restored from a dump, with no format": {damage: clearFormat, saved: "1:4:", savedOfHurt: "xmiddlex"},
		"one page of a large one, which is found when it is read": {
			padding: 12, damage: wipePage, saved: "1:4:", savedOfHurt: "Short",
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			must(t, os.WriteFile(m.path("hurt.html"), []byte("<p>a"), 0o644))
			m.send(m.run("plan.html").Session.URL, "kept", "Kept")
			for i := range c.padding {
				m.run("reply", "plan.html", "--agent-reply", fmt.Sprint(i, strings.Repeat("y", 100_000)))
				m.run("reply", "plan.html", "--agent-reply", fmt.Sprint(i, strings.Repeat("z", 100_000)))
			}
			hurt := m.run("hurt.html").Session.URL
			m.send(hurt, "short", "Short")
			m.send(hurt, "lost", strings.Repeat("x", 20_000)+"middle"+strings.Repeat("x", 20_000))
			m.run("stop")
			path := m.path("home/.lavish-axi/lavish.db")
			content, err := os.ReadFile(path)
			must(t, err)
			damaged := c.damage(content, bytes.Index(content, []byte("xmiddlex")))
			must(t, os.WriteFile(path, damaged, 0o600))

			if c.padding > 0 {
				m.fails(m.command("poll", "hurt.html"), "is damaged", "Run the command again")
			}
			printed, err := m.command("plan.html").Output()
			must(t, err)
			m.holds(string(printed), "status: opened", "state_warning: ", "set aside as "+path+".damaged-")
			m.expect(m.delivered(), c.saved)
			if c.savedOfHurt != "" {
				m.expect(m.run("hurt.html").Session.URL, hurt)
				printed, _ = m.command("poll", "hurt.html").Output()
				m.holds(string(printed), c.savedOfHurt)
			}
			aside, _ := filepath.Glob(path + ".damaged-*[0-9]")
			if kept, err := os.ReadFile(aside[0]); err != nil || !bytes.Equal(kept, damaged) {
				t.Errorf("the damaged file was not kept as it was: %v", err)
			}
		})
	}
}

func fillWithJunk(content []byte, _ int) []byte { return bytes.Repeat([]byte("junk"), len(content)/4) }

func cutLastPage(content []byte, _ int) []byte { return content[:len(content)-pageSize] }

// clearFormat zeroes the user version in SQLite's header.
func clearFormat(content []byte, _ int) []byte {
	clear(content[60:64])
	return content
}

func wipePage(content []byte, at int) []byte {
	copy(content[at/pageSize*pageSize:], bytes.Repeat([]byte{0xff}, pageSize))
	return content
}

func TestTheLogOfACrashIsNeverDroppedInSilence(t *testing.T) {
	for name, damage := range map[string]func(path string, log []byte) error{
		"the database is emptied": func(path string, _ []byte) error { return os.Truncate(path, 0) },
		"the database is removed": func(path string, _ []byte) error { return os.Remove(path) },
		"the log's start is overwritten": func(path string, log []byte) error {
			copy(log, "junk")
			return os.WriteFile(path+"-wal", log, 0o600)
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.send(m.run("plan.html").Session.URL, "first", "Only in the log")
			m.killServer()
			path := m.path("home/.lavish-axi/lavish.db")
			log, err := os.ReadFile(path + "-wal")
			must(t, err)
			must(t, damage(path, log))

			printed, err := m.command("plan.html").Output()
			must(t, err)
			m.holds(string(printed), "state_warning: ", "set aside")
			aside, _ := filepath.Glob(path + ".damaged-*-wal")
			if len(aside) != 1 {
				t.Fatalf("logs set aside: %v", aside)
			}
			if kept, err := os.ReadFile(aside[0]); err != nil || !bytes.Equal(kept, log) {
				t.Errorf("the log was not kept as it was: %v", err)
			}
		})
	}
}

func TestAServerWhoseStateIsRemovedMakesWay(t *testing.T) {
	for _, removed := range []string{"", "lavish.db", "control-token"} {
		t.Run("removed: /"+removed, func(t *testing.T) {
			m := newMachine(t)
			link := m.run("plan.html").Session.URL
			must(t, os.RemoveAll(m.path("home/.lavish-axi/"+removed)))
			err := post(link, `{"prompts":[{"prompt":"Before"}]}`)
			want := "1:5:"
			if removed == "control-token" {
				must(t, err)
				want = "1:6: 2:5:"
			} else if err == nil {
				t.Error("a note was accepted into a database that is gone")
			}
			m.send(m.run("plan.html").Session.URL, "after", "After")
			m.expect(m.delivered(), want)
		})
	}
}
