package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

type openFlags struct {
	noOpen, noGate, reopen, wake bool
	root                         string
}

type openResult struct {
	Session          session `json:"session"`
	NetworkWarning   string  `json:"network_warning,omitempty"`
	SelfPaintWarning string  `json:"self_paint_warning,omitempty"`
	WhiteboardHint   string  `json:"whiteboard_hint,omitempty"`
	StateWarning     string  `json:"state_warning,omitempty"`
	WakeWarning      string  `json:"wake_warning,omitempty"`
	NextStep         string  `json:"next_step"`
}

func (a *app) openCommand() *cobra.Command {
	var flags openFlags
	command := &cobra.Command{
		Use:     "open <file>",
		Short:   "Open an HTML or Markdown page, or a folder's index.html, for review, or resume its review; `lavish <file>` does the same",
		Example: "lavish plan.html\nlavish open docs/plan.md --root . --no-open",
		Args:    oneFile,
		RunE:    func(command *cobra.Command, args []string) error { return a.open(command, args[0], flags) },
	}
	command.Flags().BoolVar(&flags.noOpen, "no-open", false, "Print the link without starting a browser")
	command.Flags().BoolVar(&flags.noGate, "no-gate", false, "Show the page without waiting up to 300 ms for its layout check")
	command.Flags().BoolVar(&flags.reopen, "reopen", false, "Open a review that the person ended; only when they ask for it")
	command.Flags().StringVar(&flags.root, "root", "", "Serve files from `DIR`, a wider folder than the page's own; the review remembers it")
	command.Flags().BoolVar(&flags.wake, "wake", false, "Start the agent of setup agent when notes arrive and nobody listens; remembered until --wake=false")
	_ = command.MarkFlagDirname("root") // fails only for a flag that does not exist
	return command
}

func (a *app) open(command *cobra.Command, argument string, flags openFlags) error {
	if err := mistypedCommand(command, argument); err != nil {
		return err
	}
	if a.settings.Remote.URL != "" {
		return errRemote("open a file")
	}
	page, err := a.targetOf(argument)
	if err != nil {
		return err
	}
	if err := document.Check(page.file); err != nil {
		return adviseOnFile(err, page)
	}
	request := protocol.OpenRequest{File: page.file, Reopen: flags.reopen, NoGate: flags.noGate, Reach: a.settings.Reach}
	if command.Flags().Changed("root") {
		if request.Root, err = document.Canonical(flags.root); err != nil {
			return err
		}
	}
	// A task that opens its own page again changes neither.
	if !page.inTask {
		request.Folder, _ = document.Canonical(".") // one that is gone leaves the last
		if command.Flags().Changed("wake") {
			request.Wake = &flags.wake
		}
	}
	// The page is looked over while the server starts or answers.
	var remarks openResult
	var looking sync.WaitGroup
	looking.Go(func() {
		if content, err := os.ReadFile(page.file); err == nil {
			remarks.SelfPaintWarning, remarks.WhiteboardHint = document.SelfPaintWarning(page.file, content), a.whiteboardHint(page.file, content)
		}
	})
	var opened protocol.OpenResult
	var port int
	var hasTab bool
	a.opening = page.key()
	err = a.withServer(command.Context(), func(server *client.Client) (err error) {
		port, hasTab = server.Port, slices.Contains(server.Health.LocalTabs, page.key())
		opened, err = server.Open(command.Context(), request)
		return err
	})
	if err != nil {
		return err
	}
	result := openResult{
		Session:        session{File: opened.File, URL: opened.URL, Status: opened.Status, Wake: opened.Wake},
		NetworkWarning: cmp.Or(opened.NetworkWarning, a.portWarning(port)),
		StateWarning:   opened.StateWarning,
		NextStep:       "Run " + page.command("poll") + " to wait for notes",
	}
	if opened.Status == protocol.StatusUserEnded {
		result.NextStep = "The user ended this review. Run " + page.command("", "--reopen") + " only if they ask for more"
		return a.print(result)
	}
	if advice := howToWait(process.Harness()); advice != "" {
		result.NextStep += ". " + advice
	}
	looking.Wait()
	result.SelfPaintWarning, result.WhiteboardHint = remarks.SelfPaintWarning, remarks.WhiteboardHint
	defer a.showCode(opened.URL)
	var opener []string
	if !flags.noOpen && !a.settings.NoOpen && !hasTab {
		if opener = a.openerOf(opened.LocalURL); opener == nil {
			result.Session.Status = protocol.StatusReady
			result.NextStep = "Give the user the url, then run " + page.command("poll")
			if thisSystem().OverSSH() && protocol.IsLocal(opened.URL) {
				result.NextStep = fmt.Sprintf("Give the user the url (SSH: forward port %d), then run %s", port, page.command("poll"))
			}
		}
	}
	if page.inTask {
		result.Session.URL, result.NextStep = "", endYourTurn
	} else if opened.Wake {
		a.adviseOnWake(&result)
	}
	return a.printAndBrowse(result, opener)
}

func (a *app) portWarning(port int) string {
	if port != a.settings.Port && os.Getenv("LAVISH_AXI_PORT") != "" {
		return fmt.Sprintf("The server already runs on port %d. Run `lavish stop` first to move it", port)
	}
	return ""
}

func errRemote(deed string) error {
	return protocol.Failf(protocol.CodeForbidden, "only a command on the server's own machine can %s", deed).
		WithHelp("Run it there, or unset LAVISH_AXI_SERVER_URL")
}

func adviseOnFile(err error, page target) error {
	failure, ok := errors.AsType[*protocol.Failure](err)
	switch {
	case !ok:
		return err
	case failure.Code == protocol.CodeNotFound:
		return failure.WithHelp("Check the path or write the file, then run " + page.command(""))
	case failure.Code == protocol.CodeUnreadable:
		return failure.WithHelp("Make it readable, as with `chmod u+r " + page.typed + "`, then run " + page.command(""))
	}
	return failure.WithHelp("Run `lavish <file>` with the page to review, such as `lavish plan.html`")
}
