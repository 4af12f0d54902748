package server

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func (w *world) saveFiles(files map[string]string) {
	w.t.Helper()
	for name, content := range files {
		path := filepath.Join(w.dir, name)
		must(w.t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(w.t, os.WriteFile(path, []byte(content), 0o600))
	}
}

// changes asks as this person's review page does. round is optional.
func (o *opened) changes(round ...int) protocol.ChangeList {
	o.t.Helper()
	var request protocol.ChangeListRequest
	if len(round) > 0 {
		request.Round = &round[0]
	}
	return succeed[protocol.ChangeList](o.world, o.route("changes"), o.token, request)
}

func (o *opened) expectChanges(list protocol.ChangeList, want ...string) {
	o.t.Helper()
	var got []string
	for _, change := range list.Changes {
		got = append(got, fmt.Sprintf("%s %s:%d %s", change.Kind, change.File, change.Line, change.Name))
	}
	if !slices.Equal(got, want) || !list.Complete {
		o.t.Errorf("got %q (%s), want %q", got, list.Summary, want)
	}
}

const sitePage = `<link rel=stylesheet href=site.css><script src=chart.js></script>
<img src=logo.png alt=Logo> <a href=more/costs.md>Costs</a> <a href=old.html>Old</a> <a href=new.html>New</a>`

func openSite(t *testing.T) *opened {
	w := newWorld(t)
	w.saveFiles(map[string]string{
		"site.css": "p { margin: 0 }\n.bar { width: 35% }", "chart.js": "draw([1, 2])", "logo.png": "one",
		"more/costs.md": "# Costs\n\nTen a month", "old.html": "<p>Old", "unused.css": "p { color: red }",
	})
	return w.open("index.html", sitePage)
}

func TestChangesCoverEveryFileWithNoTabOpen(t *testing.T) {
	o := openSite(t)
	if list := o.changes(); list.Summary != "Nothing has changed." {
		t.Errorf("got %+v", list)
	}
	o.saveFiles(map[string]string{
		"site.css": "p { margin: 0 }\n.bar { width: 90% }", "chart.js": "draw([1, 9])", "logo.png": "two",
		"more/costs.md": "# Costs\n\nTwelve a month", "new.html": "<p>New", "unused.css": "p { color: blue }",
	})
	must(t, os.Remove(filepath.Join(o.dir, "old.html")))
	o.expectChanges(o.changes(),
		"changed chart.js:1 Script",
		"changed logo.png:0 Image logo.png",
		"changed more/costs.md:3 Paragraph",
		"added new.html:0 Page new.html",
		"removed old.html:0 Page old.html",
		"changed site.css:2 Style rule .bar")
}

func TestAChangedImageIsPlacedWhereThePageShowsIt(t *testing.T) {
	w := newWorld(t)
	w.saveFiles(map[string]string{"a.png": "one", "more/a.png": "other"})
	o := w.open("plan.html", `<img src=more/a.png><a href=a.png>Link</a><img src="./a.png?v=2" srcset="a.png 2x">
		<picture><source srcset=a.png></picture><div style="background: url(a.png)"></div>`)
	w.saveFiles(map[string]string{"a.png": "two"})
	list := succeed[protocol.ChangeList](w, o.route("changes"), o.token, protocol.ChangeListRequest{Revision: 1})
	if len(list.Changes) != 1 || !slices.Equal(list.Changes[0].Elements, []int{3, 4, 6}) {
		t.Errorf("got %+v", list.Changes)
	}
}

func TestAFileThatIsOnlyMentionedIsComparedForTheOwnerAlone(t *testing.T) {
	w := newWorld(t)
	names := []string{"a.html", "b.html", "c.html", "d.md"}
	for _, name := range names {
		w.saveFiles(map[string]string{name: "<p>Secret one</p>"})
	}
	o := w.open("plan.html", `<meta http-equiv=refresh content="9;url=a.html"><form action=b.html></form>
		<button onclick="location.href='c.html'">Next</button><section data-markdown=d.md></section>`)
	guest := o.invite("Design")
	var want []string
	for _, name := range names {
		w.saveFiles(map[string]string{name: "<p>Secret two</p>"})
		want = append(want, "changed "+name+":1 Paragraph")
	}
	o.expectChanges(o.changes(), want...)
	o.expectChanges(guest.changes())
	if got := guest.fetch(protocol.EarlierFolder + "0/d.md"); got.status != http.StatusNotFound {
		t.Errorf("the guest got %d %.200s", got.status, got.body)
	}
}

func TestFilesWhoseAddressAScriptPutsTogetherAreCompared(t *testing.T) {
	w := newWorld(t)
	files := map[string]string{"data/q1.json": "[1]", "team-web.json": "[1]", "other.json": "[1]"}
	w.saveFiles(files)
	o := w.open("plan.html", "<script>fetch('data/' + quarter + '.json'); fetch(`team-${name}.json`)</script>")
	for name := range files {
		w.saveFiles(map[string]string{name: "[20]"})
	}
	o.expectChanges(o.changes(), "changed data/q1.json:1 Data", "changed team-web.json:1 Data")
}

func TestASaveRightAfterOpeningIsAChange(t *testing.T) {
	o := openSite(t)
	o.saveFiles(map[string]string{"site.css": "p { margin: 1px }\n.bar { width: 35% }"})
	o.expectChanges(o.changes(), "changed site.css:1 Style rule p")
}

func TestReformattingIsSaidToBeNoChange(t *testing.T) {
	o := openSite(t)
	o.saveFiles(map[string]string{"site.css": "p{margin:0;}.bar{width:35%;}"})
	if list := o.changes(); list.Total > 0 || list.Summary != "Nothing has changed but the formatting of the source." {
		t.Errorf("got %+v", list)
	}
}

func TestATabHearsOfASaveToAPageThatNobodyVisited(t *testing.T) {
	o := openSite(t)
	socket, _ := o.tab()
	o.changes()
	o.saveFiles(map[string]string{"more/costs.md": "# Costs\n\nFree"})
	for update := o.nextUpdate(socket); !update.FilesSaved; {
		update = o.nextUpdate(socket)
	}
	o.expectChanges(o.changes(), "changed more/costs.md:3 Paragraph")
}

func TestAnEarlierPageIsServedWithTheFilesOfItsTime(t *testing.T) {
	o := openSite(t)
	o.saveFiles(map[string]string{"site.css": "p { margin: 9px }", "logo.png": "two", "new.html": "<p>New"})
	o.save(sitePage + "<p>Added since")
	must(t, os.Remove(filepath.Join(o.dir, "old.html")))

	for name, want := range map[string]string{
		"index.html": "Costs", "site.css": "35%", "logo.png": "one", "old.html": "Old", "more/costs.md": "<h1",
	} {
		got := o.fetch(protocol.EarlierFolder + "0/" + name)
		isEarlier := strings.Contains(got.body, want) && !strings.Contains(got.body, "Added since")
		if got.status != http.StatusOK || !isEarlier {
			t.Errorf("%s: %d %.300s", name, got.status, got.body)
		}
	}
	for _, name := range []string{"0/new.html", "7/index.html", "x/index.html", "0/.env"} {
		if got := o.fetch(protocol.EarlierFolder + name); got.status == http.StatusOK {
			t.Errorf("%s: %.300s", name, got.body)
		}
	}
}

func TestEachPersonComparesWithTheirOwnLastSend(t *testing.T) {
	o := newWorld(t).open("plan.html", "<h1>Plan</h1>\n<p>For 24 hours</p>")
	guest := o.invite("Design")
	o.save("<h1>Plan</h1>\n<p>For 72 hours</p>")
	o.send("first")
	o.save("<h1>Retry plan</h1>\n<p>For 72 hours</p>")

	heading, paragraph := "changed plan.html:1 Heading", "changed plan.html:2 Paragraph"
	o.expectChanges(o.changes(), heading)
	o.expectChanges(o.changes(0), heading, paragraph)
	o.expectChanges(guest.changes(), heading, paragraph)

	guest.send("second")
	o.expectChanges(guest.changes())
	o.expectChanges(o.changes(), heading)
}

func TestARoundOutlivesAnyNumberOfSaves(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>Draft 0</p>")
	for n := 1; n <= 60; n++ {
		o.save(fmt.Sprintf("<p>Draft %d</p>", n))
		o.fetch("plan.html")
	}
	list := o.changes()
	o.expectChanges(list, "changed plan.html:1 Paragraph")
	if !slices.Contains(list.Changes[0].Words, review.Words{Kind: review.Removed, Text: " 0"}) {
		t.Errorf("got %+v", list.Changes[0].Words)
	}
}

func TestOnlyTheFirstRoundAndTheNewestAreKept(t *testing.T) {
	o := openSite(t)
	const sends = review.KeptRounds + 2
	for n := 1; n <= sends; n++ {
		o.saveFiles(map[string]string{"chart.js": fmt.Sprintf("draw(%d)", n)})
		o.send(fmt.Sprint("note-", n))
	}
	for round, want := range map[int]string{0: "draw([1, 2])", 3: "draw(3)", sends: fmt.Sprintf("draw(%d)", sends)} {
		if got := o.fetch(fmt.Sprintf("%s%d/chart.js", protocol.EarlierFolder, round)); got.body != want {
			t.Errorf("round %d: %d %s", round, got.status, got.body)
		}
	}
	refusals := map[int]string{2: "no longer kept", sends + 1: "there is no round", -1: "there is no round"}
	for round, want := range refusals {
		got := o.call(o.route("changes"), o.token, protocol.ChangeListRequest{Round: &round})
		if got.status == http.StatusOK || !strings.Contains(got.body, want) {
			t.Errorf("round %d: %d %s", round, got.status, got.body)
		}
	}
}

func TestWideningTheRootKeepsTheRounds(t *testing.T) {
	w := newWorld(t)
	w.saveFiles(map[string]string{"docs/site.css": "p { color: red }"})
	o := w.open("docs/plan.html", "<link rel=stylesheet href=site.css><p>One")
	succeed[protocol.OpenResult](w, "POST /api/sessions", controlToken, protocol.OpenRequest{File: o.file, Root: w.dir})
	o.expectChanges(o.changes())
	w.saveFiles(map[string]string{"docs/site.css": "p { color: blue }"})
	o.expectChanges(o.changes(), "changed docs/site.css:1 Style rule p")
}

func TestAFileWithNoEarlierVersionIsNeverCalledUnchanged(t *testing.T) {
	w := newWorld(t)
	o := w.open("plan.html", `<script>fetch(address())</script>`)
	w.saveFiles(map[string]string{"data.json": "[2]"})
	later := o.changes().Rounds[0].At + 1000
	must(t, os.Chtimes(filepath.Join(w.dir, "data.json"), time.Time{}, time.UnixMilli(later)))
	o.fetch("data.json")
	if list := o.changes(); list.Complete || !strings.Contains(list.Summary, "data.json") {
		t.Errorf("got %+v", list)
	}

	o.send("first")
	w.saveFiles(map[string]string{"data.json": "[30]"})
	o.expectChanges(o.changes(), "changed data.json:1 Data")
}
