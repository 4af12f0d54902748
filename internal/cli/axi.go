package cli

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/playbooks"
)

// This file holds what differs when the binary is called as lavish-axi.

// axiCommands are those that it has. Ours beyond them keep their own flags and shapes.
var axiCommands = strings.Fields("lavish open poll reply end export share stop playbook libraries design hooks plugin server update")

// axiArguments drops the flags that a command does not know, as lavish-axi does; it has no --json. A
// mistyped flag of share is still refused, since the page would be published without it.
func axiArguments(root *cobra.Command, args []string) (kept []string) {
	command, _, err := root.Find(args)
	if err != nil || !slices.Contains(axiCommands, command.Name()) || !slices.ContainsFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
		return args
	}
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimPrefix(args[i], "--"), "=")
		switch flag := command.Flags().Lookup(name); {
		case args[i] == "--":
			return append(kept, args[i:]...)
		case name == "json":
		case flag != nil && name != args[i] && flag.NoOptDefVal == "" && !hasValue && i+1 < len(args):
			kept = append(kept, args[i], args[i+1])
			i++
		case flag != nil, !strings.HasPrefix(args[i], "--"), name == "help", command.Name() == "share":
			kept = append(kept, args[i])
		}
	}
	return kept
}

// axiFailure gives a failure the code that lavish-axi has for it.
func axiFailure(failure *protocol.Failure) *protocol.Failure {
	switch {
	case failure.Code == protocol.CodeServer && strings.HasPrefix(failure.Message, "the poll was interrupted"):
		// Supervisors poll again only on exactly these two lines.
		return protocol.Failf(protocol.CodeServer, "Lavish Editor poll response was interrupted")
	case failure.Code == protocol.CodeUnreadable:
		failure.Code = protocol.CodeUnknown
	case failure.Code == protocol.CodeTooLarge:
		failure.Code = protocol.CodeValidation
	}
	return failure
}

// axiWithoutReview is what a poll or an end gives there for a file that has no review. Its end takes that for done.
func (a *app) axiWithoutReview(page target, err error, otherwise protocol.Code) error {
	failure, failed := errors.AsType[*protocol.Failure](err)
	if !a.asAxi || !failed || failure.Code != protocol.CodeNotFound {
		return err
	}
	if _, err := os.Stat(page.file); err != nil {
		otherwise = protocol.CodeUnknown
	}
	if failure.Code = otherwise; otherwise == "" {
		return nil
	}
	return failure
}

type axiFeedback struct {
	Session  session                    `json:"session"`
	Prompts  []compat.Prompt            `json:"prompts,omitzero"`
	Failures []protocol.ArtifactFailure `json:"artifact_failures,omitempty"`
	NextStep string                     `json:"next_step"`
	Snapshot *string                    `json:"dom_snapshot,omitempty"`
}

func axiFeedbackOf(result pollResult, polled protocol.PollResult) axiFeedback {
	shaped := axiFeedback{Session: result.Session, Failures: result.Failures, NextStep: result.NextStep}
	shaped.Session.Verdict, shaped.Session.Unanswered = "", 0
	if polled.Status == protocol.StatusFeedback {
		shaped.Prompts, shaped.Snapshot = compat.PromptsOf(polled), &polled.Outline
	}
	if slices.ContainsFunc(polled.Prompts, func(prompt protocol.Prompt) bool { return prompt.Redelivered }) {
		shaped.NextStep += ". Some of these were printed before"
	}
	return shaped
}

type axiHome struct {
	Bin         string            `json:"bin"`
	Description string            `json:"description"`
	Sessions    []listedReview    `json:"sessions,omitzero"`
	Guidance    []string          `json:"visual_guidance"`
	Playbooks   []playbooks.Guide `json:"playbooks"`
	Help        []string          `json:"help"`
}

type axiOmission struct {
	Kind   string `json:"kind"`
	Ref    string `json:"ref"`
	Reason string `json:"reason,omitempty"`
}

// axiShape renders a result as lavish-axi would.
func axiShape(result any) (json.RawMessage, error) {
	var dropped []string
	switch ours := result.(type) {
	case homeResult:
		bin, _ := os.Executable() // it is only shown
		slices.SortFunc(ours.Sessions, func(x, y listedReview) int { return strings.Compare(x.File, y.File) })
		result = axiHome{bin, ours.Description, ours.Sessions, playbooks.Design("design").Rules, ours.Playbooks, ours.Help}
	case openResult:
		dropped = []string{"whiteboard_hint"}
	case setupResult:
		if ours.Hooks != nil && ours.Hooks.Status == "installed" {
			dropped = []string{"clients"}
		}
	}
	encoded, err := protocol.Encode(result)
	var pairs []any
	for pair := range slices.Chunk(protocol.Pairs(encoded), 2) {
		switch name := pair[0].(string); {
		case slices.Contains(dropped, name):
			continue
		case name == "next_step" || name == "help":
			pair[1] = json.RawMessage(asAxi(string(pair[1].(json.RawMessage))))
		case name == "warnings" || name == "unresolved_local_assets" || name == "notices":
			var rows []axiOmission
			if json.Unmarshal(pair[1].(json.RawMessage), &rows) == nil {
				pair[1] = rows
			}
		}
		pairs = append(pairs, pair...)
	}
	return protocol.Object(pairs...), err
}

// asAxi rewrites suggested commands, since the other name may not be on PATH.
func asAxi(advice string) string {
	return strings.NewReplacer("`lavish ", "`"+compat.Name+" ", "`lavish`", "`"+compat.Name+"`").Replace(advice)
}
