package cli

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/playbooks"
)

// This file holds what differs when the binary is called as lavish-axi.

// axiCommands are those that lavish-axi has. Ours beyond them keep their own flags and shapes.
var axiCommands = strings.Fields(
	"lavish open poll reply end export share stop playbook libraries design hooks plugin server update")

// axiArguments drops the flags that a command does not know, as lavish-axi does; it has no --json. A
// mistyped flag of share is still refused, since the page would be published without it.
func axiArguments(root *cobra.Command, args []string) (kept []string) {
	command, _, err := root.Find(args)
	hasWord := slices.ContainsFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if err != nil || !hasWord || !slices.Contains(axiCommands, command.Name()) {
		return args
	}
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			return append(kept, args[i:]...)
		}
		long, isLongFlag := strings.CutPrefix(args[i], "--")
		name, _, hasValue := strings.Cut(long, "=")
		flag := command.Flags().Lookup(name)
		takesNextWord := isLongFlag && flag != nil && flag.NoOptDefVal == "" && !hasValue
		isUnknownFlag := isLongFlag && flag == nil && name != "help"
		switch {
		case name == "json": // It is dropped, although the command knows it.
		case takesNextWord && i+1 < len(args):
			kept = append(kept, args[i], args[i+1])
			i++
		case !isUnknownFlag || command.Name() == "share":
			kept = append(kept, args[i])
		}
	}
	return kept
}

// axiServerTrouble returns lavish-axi's words for a server that was lost or never found, or "" for any other error.
func axiServerTrouble(err error) string {
	switch {
	case errors.Is(err, client.ErrPollCut):
		return "Lavish Editor poll response was interrupted"
	case errors.Is(err, client.ErrNotStarted):
		return "Lavish Editor server did not start"
	case errors.Is(err, client.ErrInterrupted), errors.Is(err, client.ErrUnreachable):
		return "Lavish Editor server connection failed"
	}
	return ""
}

// axiFailure gives a failure the code that lavish-axi has for it.
func (a *app) axiFailure(failure review.Failure, err error) review.Failure {
	switch words := axiServerTrouble(err); {
	case words != "":
		// Supervisors try again only if these two lines are all of stdout, so the cause goes to stderr.
		for _, line := range slices.Concat([]string{failure.Message}, failure.Help) {
			a.progress("%s", line)
		}
		return *review.Failf(review.CodeServer, "%s", words)
	case failure.Code == review.CodeUnreadable:
		failure.Code = review.CodeUnknown
	case failure.Code == review.CodeTooLarge:
		failure.Code = review.CodeValidation
	}
	return failure
}

// axiPollError gives the code that lavish-axi has to a poll of a file that has no review.
func axiPollError(target agent.Target, reply protocol.ReplyRequest, err error) error {
	switch {
	case !review.HasCode(err, review.CodeNotFound):
		return err
	case !exists(target.File):
		return withCode(err, review.CodeUnknown)
	case !reply.IsZero():
		return withCode(err, review.CodeServer)
	}
	return err
}

// axiEndError returns nil for a file that has no review, since lavish-axi takes that for ended.
func axiEndError(target agent.Target, err error) error {
	switch {
	case !review.HasCode(err, review.CodeNotFound):
		return err
	case !exists(target.File):
		return withCode(err, review.CodeUnknown)
	}
	return nil
}

// withCode changes the code of the failure in an error's chain, and so keeps the error's next steps.
func withCode(err error, code review.Code) error {
	review.AsFailure(err, code).Code = code
	return err
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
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
	Bin         string               `json:"bin"`
	Description string               `json:"description"`
	Sessions    []agent.ListedReview `json:"sessions,omitzero"`
	Guidance    []string             `json:"visual_guidance"`
	Playbooks   []playbooks.Guide    `json:"playbooks"`
	Help        []string             `json:"help"`
}

type axiOmission struct {
	Kind   string `json:"kind"`
	Ref    string `json:"ref"`
	Reason string `json:"reason,omitempty"`
}

// axiShape renders a result as lavish-axi would.
func axiShape(result any) (json.RawMessage, error) {
	var dropped string
	switch ours := result.(type) {
	case homeResult:
		result = axiHomeOf(ours)
	case openResult:
		dropped = "whiteboard_hint"
	case setupResult:
		if ours.Hooks != nil && ours.Hooks.Status == "installed" {
			dropped = "clients"
		}
	}
	encoded, err := protocol.Encode(result)
	if err != nil {
		return nil, err
	}
	var pairs []any
	for pair := range slices.Chunk(protocol.Pairs(encoded), 2) {
		name, value := pair[0].(string), pair[1].(json.RawMessage)
		if name != dropped {
			pairs = append(pairs, name, axiField(name, value))
		}
	}
	return protocol.Object(pairs...), nil
}

func axiHomeOf(ours homeResult) axiHome {
	bin, _ := os.Executable() // It is only shown.
	slices.SortFunc(ours.Sessions, func(x, y agent.ListedReview) int { return strings.Compare(x.File, y.File) })
	return axiHome{
		Bin:         bin,
		Description: ours.Description,
		Sessions:    ours.Sessions,
		Guidance:    playbooks.Design("design").Rules,
		Playbooks:   ours.Playbooks,
		Help:        ours.Help,
	}
}

// axiField returns the value that one of a result's fields has there.
func axiField(name string, value json.RawMessage) any {
	switch name {
	case "next_step", "help":
		return json.RawMessage(asAxi(string(value)))
	case "warnings", "unresolved_local_assets", "notices":
		var rows []axiOmission
		if json.Unmarshal(value, &rows) == nil {
			return rows
		}
	}
	return value
}

// asAxi rewrites suggested commands, since the other name may not be on PATH.
func asAxi(advice string) string {
	return strings.NewReplacer("`lavish ", "`"+compat.Name+" ", "`lavish`", "`"+compat.Name+"`").Replace(advice)
}
