package wording_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/agent/wording"
)

// declaredActions reads the constants of package next, so that a new one cannot be forgotten here.
func declaredActions(t *testing.T) (actions []next.Action) {
	file, err := parser.ParseFile(token.NewFileSet(), "../next/step.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		constant, ok := node.(*ast.ValueSpec)
		if !ok {
			continue
		}
		if literal, ok := constant.Values[0].(*ast.BasicLit); ok {
			actions = append(actions, next.Action(strings.Trim(literal.Value, `"`)))
		}
	}
	if len(actions) == 0 {
		t.Fatal("no action was found")
	}
	return actions
}

func TestEveryActionHasWords(t *testing.T) {
	for _, action := range declaredActions(t) {
		if wording.NextStep(next.Step{Action: action, File: "plan.html", Harness: "claude"}) == "" {
			t.Errorf("%s has no words", action)
		}
	}
}

func TestStepsAreJoinedAndTheirFilesQuoted(t *testing.T) {
	got := wording.NextStep(
		next.Step{Action: next.Acknowledge, File: "my plan.html", ID: 7},
		next.Step{Action: next.KeepPollAlive, Harness: "unknown"},
		next.Step{Action: next.WaitForNotes, File: "-x.html"},
	)
	want := "Run `lavish ack 'my plan.html' --through 7` once you have these. " +
		"Run `lavish poll ./-x.html` to wait for notes"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
