package server

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func (o *opened) reportFailed(page string, names ...string) protocol.FailureResult {
	report := protocol.FailureReport{Page: page, Names: names}
	return succeed[protocol.FailureResult](o.world, o.route("failures"), o.token, report)
}

func (o *opened) reportSilent(page string) {
	report := protocol.FailureReport{Page: page, Silent: true}
	succeed[protocol.FailureResult](o.world, o.route("failures"), o.token, report)
}

// expectFailures polls, and compares each failure's severity and the first word of its detail.
func (o *opened) expectFailures(want ...string) {
	o.t.Helper()
	var got []string
	for _, failure := range o.check().Failures {
		got = append(got, failure.Severity+" "+strings.Fields(failure.Detail)[0])
	}
	if !slices.Equal(got, want) {
		o.t.Errorf("the agent gets %q, not %q", got, want)
	}
}

func TestOnlyAReviewThatCannotGoOnHasAFatalFailure(t *testing.T) {
	o := newWorld(t).open("plan.html", `<img src=a.png><a href=gone.html>Gone</a><a href=more.html>More</a>`)
	o.put("more.html", "<p>More")
	o.fetch("plan.html")
	o.fetch("more.html")
	o.reportFailed("plan.html", "a.png", "gone.html", "/settings")
	o.reportSilent("more.html")
	o.reportSilent("plan.html")
	o.expectFailures("error a.png", "error gone.html", "error /settings", "error more.html", "fatal plan.html")
}

func TestAFaultThatWasMendedIsNotDelivered(t *testing.T) {
	for name, mend := range map[string]func(*opened){
		"in the page":       func(o *opened) { o.put("plan.html", "<p>Plain</p>") },
		"in a stylesheet":   func(o *opened) { o.put("inner.css", "p { color: red }") },
		"in a script":       func(o *opened) { o.put("part.js", "export {}") },
		"by writing a file": func(o *opened) { o.put("a.png", "") },
	} {
		t.Run(name, func(t *testing.T) {
			o := newWorld(t).open("plan.html", `<link rel=stylesheet href=a.css><script type=module src=a.js></script>`)
			o.put("a.css", `@import "inner.css";`)
			o.put("inner.css", "p { background: url(a.png) }")
			o.put("a.js", `import "./part.js"`)
			o.put("part.js", `fetch(["a", "png"].join("."))`)
			o.fetch("plan.html")
			o.reportFailed("plan.html", "a.png")
			o.put("unrelated.css", "")
			o.expectFailures("error a.png")
			mend(o)
			o.expectFailures()
		})
	}
}

func TestASilenceIsForgottenOnceThePageAnswers(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	nonce := regexp.MustCompile(`"nonce":"([^"]+)"`).FindStringSubmatch(o.fetch("plan.html").body)[1]
	o.reportSilent("plan.html")
	succeed[protocol.Load](o.world, o.route("loads"), o.token, protocol.LoadRequest{Nonce: nonce})
	o.expectFailures()
}

func TestTheAgentHearsNothingOfAPageThatIsNotInTheReview(t *testing.T) {
	o := newWorld(t).open("plan.html", `<a href=linked.html>More</a>`)
	o.fetch("plan.html")
	for _, name := range []string{"linked.html", "dropped.html"} {
		o.put(name, "<p>More")
		o.fetch(name)
		must(t, os.Remove(filepath.Join(o.dir, name)))
	}
	for _, name := range []string{"linked.html", "dropped.html", "mistyped.html"} {
		if got := o.reportFailed(name, name); !slices.Equal(got.Causes, []string{name + " does not exist"}) {
			t.Errorf("the reviewer is told %q", got.Causes)
		}
	}
	o.reportFailed("plan.html", "dropped.html")
	o.expectFailures("error linked.html")
}
