package review

import (
	"fmt"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// MaxFailures is how many failures a review keeps.
const MaxFailures = 20

const maxFailureDetail = 300

// Failure is a page, or a file of one, that did not load for the reviewer, or an agent's script that failed there.
type Failure struct {
	ID int
	// Subject is the name that failed, and Page the one that was being shown.
	Subject, Page string
	// Revision is the page's newest when the failure was last reported.
	Revision int
	// Silent says that the page was served, but its SDK never answered.
	Silent, Delivered bool
	// ScriptError is what the script that Subject names threw.
	ScriptError string
}

// Renew returns a report of a failure that may be known already. One that has
// lasted since the revision before is no news, so the agent hears of it once.
func (f Failure) Renew(known []Failure) Failure {
	for _, earlier := range known {
		if earlier.Subject == f.Subject && earlier.Revision >= f.Revision-1 {
			f.ID, f.Delivered = earlier.ID, earlier.Delivered
		}
	}
	return f
}

// Explain returns a failure as the agent gets it. root is a wider folder that would mend it, if any.
func (r *Review) Explain(f Failure, cause, root string) protocol.ArtifactFailure {
	explained := protocol.ArtifactFailure{Kind: "artifact-asset-unavailable", Detail: Clip(cause, maxFailureDetail), Severity: "fatal"}
	if f.ScriptError != "" {
		explained.Kind, explained.Severity = "script-failed", "error"
	} else if f.Subject == f.Page {
		explained.Kind = "artifact-unavailable"
	}
	if root != "" {
		explained.Detail += fmt.Sprintf(": run `lavish %s --root %s --no-open`", protocol.ShellWord(r.File), protocol.ShellWord(root))
	}
	return explained
}
