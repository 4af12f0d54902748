// Package process runs the user's own agent: its stored command, its
// environment, and the process that watches over it.
package process

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// Agent is the stored command. With none stored, Command is empty.
type Agent struct {
	Command []string `json:"command"`
	// Path is PATH as it was at set-up. The server's own PATH is that of whatever started the server.
	Path string `json:"path,omitempty"`
}

// NewAgent makes a program's relative path absolute now, since a task's folder must not decide what runs.
func NewAgent(command []string) (agent Agent, err error) {
	agent = Agent{Command: command, Path: searchPath(os.Getenv("PATH"))}
	if strings.TrimSpace(command[0]) == "" {
		return agent, review.Failf(review.CodeValidation, "the command's name is empty")
	}
	if filepath.Base(command[0]) != command[0] {
		agent.Command[0], err = filepath.Abs(command[0])
	}
	return agent, err
}

// Load reads the stored command.
func Load(dir config.StateDir) (agent Agent, err error) {
	content, err := os.ReadFile(dir.Agent())
	if errors.Is(err, fs.ErrNotExist) {
		return agent, nil
	}
	if err == nil {
		err = json.Unmarshal(content, &agent)
	}
	if err != nil {
		const message = "cannot read the agent's command in %s: %v"
		return Agent{}, review.Failf(review.CodeUnreadable, message, dir.Agent(), err).
			WithHelp("Run `lavish setup agent -- COMMAND [ARG]...` again")
	}
	return agent, nil
}

// Save stores the command.
func (a Agent) Save(dir config.StateDir) error {
	if err := dir.Prepare(); err != nil {
		return err
	}
	content, _ := json.MarshalIndent(a, "", "  ") // Strings always encode.
	if err := config.WritePrivate(dir.Agent(), append(content, '\n')); err != nil {
		return dir.Unusable(err)
	}
	return nil
}
