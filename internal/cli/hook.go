package cli

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lavish-editor/lavish/internal/agent/toon"
	"github.com/lavish-editor/lavish/internal/install/setup"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// maxHookBytes keeps within the least that a harness takes, which is Codex's 2,500 tokens.
const maxHookBytes = 6000

var harnesses = []string{"claude", "codex", "copilot", "opencode"}

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:     setup.HookCommand + " claude|codex|copilot|opencode",
		Short:   "Print the guidance and this folder's reviews as that harness takes them; `setup hooks` has it run",
		Example: "lavish session-start claude\nlavish session-start opencode",
		Hidden:  true,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(harnesses, args[0]) {
				return protocol.Failf(protocol.CodeValidation, "%s takes one of %v", setup.HookCommand, harnesses)
			}
			result := guidance(args[0])
			result.Description = "Lavish: " + result.Description
			// A session must start even if the reviews cannot be read.
			if here, err := document.Canonical(cmp.Or(a.sessionFolder(), ".")); err == nil {
				_ = a.listInto(command.Context(), &result, here, true)
			}
			text, err := toon.Marshal(result)
			for err == nil && len(text) > maxHookBytes && len(result.Sessions) > 0 {
				result.Sessions = result.Sessions[:len(result.Sessions)-1]
				text, err = toon.Marshal(result)
			}
			if a.json = true; err != nil {
				return err
			}
			switch args[0] {
			case "opencode":
				return a.write(append(text, '\n'))
			case "copilot":
				return a.print(map[string]string{"additionalContext": string(text)})
			}
			return a.print(map[string]any{"hookSpecificOutput": map[string]string{"hookEventName": "SessionStart", "additionalContext": string(text)}})
		},
	}
}

// sessionFolder is the one that the harness names on stdin, which need not be where it runs the hook.
func (a *app) sessionFolder() string {
	if term.IsTerminal(int(a.stdin.Fd())) {
		return ""
	}
	named := make(chan string, 1)
	go func() {
		var event struct{ Cwd string }
		_ = json.NewDecoder(io.LimitReader(a.stdin, protocol.MaxBodyBytes)).Decode(&event) // with no event, the current folder will do
		named <- event.Cwd
	}()
	select {
	case folder := <-named:
		return folder
	case <-time.After(300 * time.Millisecond):
		return ""
	}
}
