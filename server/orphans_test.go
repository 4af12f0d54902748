package server

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// plant writes a file into the state folder, as if that had happened some time ago.
func (w *world) plant(name, content string, age time.Duration) string {
	path, then := filepath.Join(string(w.stateDir), name), time.Now().Add(-age)
	must(w.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(w.t, os.WriteFile(path, []byte(content), 0o600))
	must(w.t, os.Chtimes(path, then, then))
	return path
}

func (w *world) forgetAnother() {
	another := w.open("another.html", "<p>b")
	another.control("agent-end", nil)
	another.control("forget", nil)
}

func TestOnlyOurOldFilesWithNoRowAreSwept(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	const gone, old, unfinished = "0123456789abcdef", 2 * time.Hour, ".write-ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	id := func(digit string) string { return strings.Repeat(digit, 64) + ".png" }
	o.plant("state.json.bak", `{"id": "`+id("b")+`"}`, old)
	isSwept := map[string]bool{
		"attachments/" + o.key + "/" + id("a"):                   true,
		"attachments/" + gone + "/" + id("a"):                    true,
		"tasks/" + o.key + "/7.log":                              true,
		"tasks/" + gone + "/8.log":                               true,
		"results/" + gone + "-" + gone + ".toon":                 true,
		"results/" + unfinished:                                  true,
		unfinished:                                               true,
		"attachments/" + o.key + "/" + o.upload("", pngOf(1)).ID: false,
		"attachments/" + o.key + "/" + id("b"):                   false,
		"attachments/" + o.key + "/holiday.png":                  false,
		"attachments/mine/" + id("a"):                            false,
		"tasks/" + o.key + "/notes.log":                          false,
		"results/" + o.key + "-" + gone + ".toon":                false,
		"results/" + gone + "-mine.toon":                         false,
		".write-up.txt":                                          false,
	}
	for name := range isSwept {
		o.plant(name, "", old)
	}
	for _, name := range []string{"attachments/" + o.key + "/" + id("c"), "tasks/" + o.key + "/" + unfinished} {
		o.plant(name, "", 0)
		isSwept[name] = false
	}
	o.forgetAnother()

	isSwept["attachments/"+gone], isSwept["tasks/"+gone] = true, true
	for name, want := range isSwept {
		if _, err := os.Stat(filepath.Join(string(o.stateDir), name)); os.IsNotExist(err) != want {
			t.Errorf("%s: swept is not %v", name, want)
		}
	}
}

func TestNothingIsSweptWhileADamagedDatabaseIsKept(t *testing.T) {
	w := newWorld(t)
	w.plant("lavish.db.damaged-20200101T000000.000", "", 0)
	image := w.plant("attachments/0123456789abcdef/"+strings.Repeat("a", 64)+".png", "", 2*time.Hour)
	w.forgetAnother()
	if _, err := os.Stat(image); err != nil {
		t.Error(err)
	}
}
