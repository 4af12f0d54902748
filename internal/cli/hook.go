package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/toon"
	"github.com/lavish-editor/lavish/internal/install/setup"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// maxHookBytes keeps within the least that a harness takes, which is Codex's 2,500 tokens.
const maxHookBytes = 6000

var harnesses = []string{"claude", "codex", "copilot", "opencode"}

// hookOutput is what Claude Code and Codex take from a hook.
type hookOutput struct {
	Specific struct {
		Context string `json:"additionalContext"`
		Event   string `json:"hookEventName"`
	} `json:"hookSpecificOutput"`
}

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:     setup.HookCommand + " claude|codex|copilot|opencode",
		Short:   "Print the guidance and this folder's reviews as that harness takes them; `setup hooks` has it run",
		Example: examples("lavish session-start claude", "lavish session-start opencode"),
		Hidden:  true,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(harnesses, args[0]) {
				return invalid("%s takes one of %v", setup.HookCommand, harnesses)
			}
			a.json = true
			text, err := a.hookText(command.Context(), args[0])
			if err != nil {
				return err
			}
			return a.printForHarness(args[0], text)
		},
	}
}

// hookText is the guidance, with as many of the folder's reviews as fit.
func (a *app) hookText(ctx context.Context, harness string) (string, error) {
	result := guidance(harness)
	result.Description = "Lavish: " + result.Description
	// A session must start even if the reviews cannot be read.
	if reviews, err := a.reviewsOfSession(ctx); err == nil {
		result.list(reviews)
	}
	for {
		text, err := toon.Marshal(result)
		if err != nil {
			return "", err
		}
		if len(text) <= maxHookBytes || len(result.Sessions) == 0 {
			return string(text), nil
		}
		result.Sessions = result.Sessions[:len(result.Sessions)-1]
	}
}

func (a *app) reviewsOfSession(ctx context.Context) ([]agent.ListedReview, error) {
	folder, err := document.Canonical(cmp.Or(a.sessionFolder(), "."))
	if err != nil {
		return nil, err
	}
	return a.agent.List(ctx, agent.ListOptions{Folder: folder, OnlyWithin: true})
}

func (a *app) printForHarness(harness, text string) error {
	switch harness {
	case "opencode":
		return a.write([]byte(text + "\n"))
	case "copilot":
		return a.print(map[string]string{"additionalContext": text})
	}
	var output hookOutput
	output.Specific.Context = text
	output.Specific.Event = "SessionStart"
	return a.print(output)
}

// sessionFolder is the one that the harness names on stdin, which need not be where it runs the hook.
func (a *app) sessionFolder() string {
	if isTerminal(a.stdin) {
		return ""
	}
	named := make(chan string, 1)
	go func() {
		var event struct{ Cwd string }
		// With no event, the current folder will do.
		_ = json.NewDecoder(io.LimitReader(a.stdin, review.MaxBodyBytes)).Decode(&event)
		named <- event.Cwd
	}()
	select {
	case folder := <-named:
		return folder
	case <-time.After(300 * time.Millisecond):
		return ""
	}
}
