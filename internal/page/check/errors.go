package check

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/review"
)

const maxErrors = 20

// These are the kinds of an Error.
const (
	kindScript     = "script"
	kindConsole    = "console"
	kindFile       = "file"
	kindLink       = "link"
	kindDiagram    = "diagram"
	kindUnchecked  = "unchecked"
	kindIncomplete = "incomplete"
)

// Error is a script, a file, a link or a diagram that fails. Line is in the page.
type Error struct {
	Kind   string `json:"kind"`
	Line   *int   `json:"line"`
	Detail string `json:"detail"`
}

// IsSame reports whether two are one error, seen twice.
func (e Error) IsSame(other Error) bool {
	if e.Line == nil || other.Line == nil {
		return e.Line == other.Line && e.Detail == other.Detail
	}
	return *e.Line == *other.Line && e.Detail == other.Detail
}

// spot is a place in a script or a page, as the browser gives it.
type spot struct {
	URL        string
	LineNumber int
}

// value is a JavaScript value as the browser describes it.
type value struct {
	Description string
	Value       any
}

func (v value) String() string {
	text := v.Description
	if v.Value != nil {
		text = fmt.Sprint(v.Value)
	}
	text, _, _ = strings.Cut(text, "\n    at ")
	return text
}

// request is an address, and the place that asked for it.
type request struct {
	address string
	by      spot
}

// errorLog gathers a tab's errors from the browser's events.
type errorLog struct {
	page     *Page
	requests map[string]request
	errors   []Error
}

func (l *errorLog) record(event message) {
	var got struct {
		RequestID, Type, ErrorText string
		Canceled                   bool
		Request                    struct{ URL string }
		Initiator                  spot
		Response                   struct{ Status int }
		Args                       []value
		StackTrace                 struct{ CallFrames []spot }
		ExceptionDetails           struct {
			spot
			Text      string
			Exception value
		}
	}
	_ = json.Unmarshal(event.Params, &got) // A field that does not fit stays empty.
	switch event.Method {
	case "Network.requestWillBeSent":
		l.requests[got.RequestID] = request{got.Request.URL, got.Initiator}
	case "Network.responseReceived":
		if got.Response.Status >= 400 {
			l.failed(got.RequestID, fmt.Sprint("status ", got.Response.Status))
		}
	case "Network.loadingFailed":
		if !got.Canceled {
			l.failed(got.RequestID, cmp.Or(got.ErrorText, "it was blocked"))
		}
	case "Runtime.exceptionThrown":
		thrown := got.ExceptionDetails
		l.addAt(kindScript, thrown.spot, cmp.Or(thrown.Exception.String(), thrown.Text))
	case "Runtime.consoleAPICalled":
		if got.Type == "error" {
			var caller spot
			if len(got.StackTrace.CallFrames) > 0 {
				caller = got.StackTrace.CallFrames[0]
			}
			l.addAt(kindConsole, caller, strings.Trim(fmt.Sprint(got.Args), "[]"))
		}
	}
}

func (l *errorLog) failed(id, why string) {
	asked, known := l.requests[id]
	delete(l.requests, id)
	name := l.page.nameOf(asked.address)
	if !known || name == "/favicon.ico" {
		return
	}
	detail := cmp.Or(name, asked.address) + " did not load: " + why
	if name != "" {
		if problem := l.page.site.Diagnose(name); problem != nil {
			detail = problem.Cause
		}
	}
	l.addAt(kindFile, asked.by, detail)
}

func (l *errorLog) addAt(kind string, at spot, detail string) {
	found := Error{Kind: kind, Detail: detail}
	switch name := l.page.nameOf(at.URL); {
	case name == l.page.name:
		found.Line = new(l.page.doc.FileLineOf(at.LineNumber + 1))
	case at.URL != "":
		found.Detail = fmt.Sprintf("%s line %d: %s", cmp.Or(name, at.URL), at.LineNumber+1, detail)
	}
	l.add(found)
}

func (l *errorLog) add(found Error) {
	withoutAddress := strings.ReplaceAll(found.Detail, l.page.origin+l.page.mount+"/", "")
	found.Detail = review.Clip(withoutAddress, 2*review.MaxQuoteLength)
	if len(l.errors) < maxErrors && !slices.ContainsFunc(l.errors, found.IsSame) {
		l.errors = append(l.errors, found)
	}
}
