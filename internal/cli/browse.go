package cli

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/agent/desktop"
	"github.com/lavish-editor/lavish/internal/network/qr"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// This file holds the ways in which a link reaches the person.

func thisSystem() desktop.System {
	return desktop.System{OS: runtime.GOOS, Getenv: os.Getenv, LookPath: exec.LookPath}
}

// openerOf returns the command that shows a link, or nil.
func (a *app) openerOf(link string) []string {
	opener := thisSystem().Opener(link)
	if chosen := os.Getenv("BROWSER"); chosen != "" && opener == nil {
		a.progress("BROWSER names no program that can be run: %s", chosen)
	}
	return opener
}

// printAndBrowse prints the link before it starts the browser, and does not wait for that.
func (a *app) printAndBrowse(result any, opener []string) error {
	if err := a.print(result); err != nil || opener == nil {
		return err
	}
	if err := daemon.StartDetached(opener[0], opener[1:]...); err != nil {
		a.progress("The browser did not start (%v). Give the user the url.", err)
	}
	return nil
}

// showCode draws a link that a phone can use, for a person at a terminal. An agent would pay for it in tokens.
func (a *app) showCode(link string) {
	personIsReading := isTerminal(a.stdout) && isTerminal(a.stderr) && a.agent.Harness == ""
	if personIsReading && !protocol.IsLocal(link) {
		_, _ = fmt.Fprint(a.stderr, qr.ForTerminal(link))
	}
}
