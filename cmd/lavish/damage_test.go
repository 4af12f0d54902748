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
	skipIfShort(t)
	// Each gets the file, and where a long note of the second review stands in it.
	for name, c := range map[string]struct {
		padding int
		damage  func(content []byte, at int) []byte
		// What the two reviews still deliver.
		saved, savedOfHurt string
	}{
		"not a database":                       {0, func(content []byte, _ int) []byte { return bytes.Repeat([]byte("junk"), len(content)/4) }, "", ""},
		"cut short":                            {0, func(content []byte, _ int) []byte { return content[:5000] }, "", ""},
		"emptied":                              {0, func([]byte, int) []byte { return nil }, "", ""},
		"its last page cut off":                {0, func(content []byte, _ int) []byte { return content[:len(content)-pageSize] }, "1:4:", "Short"},
		"restored from a dump, with no format": {0, func(content []byte, _ int) []byte { clear(content[60:64]); return content }, "1:4:", "xmiddlex"},
		"one page":                             {0, wipePage, "1:4:", "Short"},
		"one page of a large one, which is found when it is read": {12, wipePage, "1:4:", "Short"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			p := &project{machine: m}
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
			p.holds(string(printed), "status: opened", "state_warning: ", "set aside as "+path+".damaged-")
			p.expect(m.delivered(), c.saved)
			if c.savedOfHurt != "" {
				p.expect(m.run("hurt.html").Session.URL, hurt)
				printed, _ = m.command("poll", "hurt.html").Output()
				p.holds(string(printed), c.savedOfHurt)
			}
			aside, _ := filepath.Glob(path + ".damaged-*[0-9]")
			if kept, err := os.ReadFile(aside[0]); err != nil || !bytes.Equal(kept, damaged) {
				t.Errorf("the damaged file was not kept as it was: %v", err)
			}
		})
	}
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
			(&project{machine: m}).holds(string(printed), "state_warning: ", "set aside")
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
			want := "1:6: 2:5:"
			if err := post(link, `{"prompts":[{"prompt":"Before"}]}`); removed == "control-token" {
				must(t, err)
			} else if want = "1:5:"; err == nil {
				t.Error("a note was accepted into a database that is gone")
			}
			m.send(m.run("plan.html").Session.URL, "after", "After")
			(&project{machine: m}).expect(m.delivered(), want)
		})
	}
}
