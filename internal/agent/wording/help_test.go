package wording

import (
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

func TestEveryStepOfAFailureHasWords(t *testing.T) {
	for _, action := range review.Actions() {
		failure := review.Failf(review.CodeConflict, "no").WithStep(review.Step{Action: action, File: "/app/plan.html"})
		if help := WithHelp(*failure).Help; len(help) != 1 || help[0] == "" {
			t.Errorf("action %d is worded as %q", action, help)
		}
	}
}
