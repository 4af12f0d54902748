package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type openFlags struct {
	noOpen, noGate, reopen, wake bool
	root                         string
}

type openResult struct {
	Session        session `json:"session"`
	NetworkWarning string  `json:"network_warning,omitempty"`
	pageRemarks
	StateWarning string `json:"state_warning,omitempty"`
	WakeWarning  string `json:"wake_warning,omitempty"`
	NextStep     string `json:"next_step"`
}

// pageRemarks come from reading the page, which needs no server.
type pageRemarks struct {
	SelfPaintWarning string `json:"self_paint_warning,omitempty"`
	WhiteboardHint   string `json:"whiteboard_hint,omitempty"`
}

func (a *app) openCommand() *cobra.Command {
	var f openFlags
	command := &cobra.Command{
		Use: "open <file>",
		Short: "Open an HTML or Markdown page, or a folder's index.html, for review, or resume its review; " +
			"`lavish <file>` does the same",
		Example: examples("lavish plan.html", "lavish open docs/plan.md --root . --no-open"),
		Args:    oneFile,
		RunE:    func(command *cobra.Command, args []string) error { return a.open(command, args[0], f) },
	}
	flags := command.Flags()
	flags.BoolVar(&f.noOpen, "no-open", false, "Print the link without starting a browser")
	flags.BoolVar(&f.noGate, "no-gate", false, "Show the page without waiting up to 300 ms for its layout check")
	flags.BoolVar(&f.reopen, "reopen", false, "Open a review that the person ended; only when they ask for it")
	flags.StringVar(&f.root, "root", "",
		"Serve files from `DIR`, a wider folder than the page's own; the review remembers it")
	flags.BoolVar(&f.wake, "wake", false,
		"Start the agent of setup agent when notes arrive and nobody listens; remembered until --wake=false")
	_ = command.MarkFlagDirname("root") // Fails only for a flag that does not exist.
	return command
}

func (f openFlags) options(command *cobra.Command) (agent.OpenOptions, error) {
	options := agent.OpenOptions{Reopen: f.reopen, NoGate: f.noGate}
	options.Folder, _ = document.Canonical(".") // If this folder is gone, the review keeps the one that it has.
	if command.Flags().Changed("wake") {
		options.Wake = &f.wake
	}
	if !command.Flags().Changed("root") {
		return options, nil
	}
	root, err := document.Canonical(f.root)
	options.Root = root
	return options, err
}

func (a *app) open(command *cobra.Command, argument string, flags openFlags) error {
	if err := mistypedCommand(command, argument); err != nil {
		return err
	}
	if err := a.agent.RequireLocal("open a file"); err != nil {
		return err
	}
	target, err := a.agent.Target(argument)
	if err != nil {
		return err
	}
	if err := target.CheckFile(); err != nil {
		return err
	}
	options, err := flags.options(command)
	if err != nil {
		return err
	}
	// The page is looked over while the server starts or answers.
	remarks := make(chan pageRemarks, 1)
	go func() { remarks <- a.remarksOn(target.File) }()
	opened, err := a.agent.Open(command.Context(), target, options)
	if err != nil {
		return err
	}
	result := openResult{
		Session:        session{File: opened.File, URL: opened.URL, Status: opened.Status, Wake: opened.Wake},
		NetworkWarning: cmp.Or(opened.NetworkWarning, a.portWarning(opened.Port)),
		StateWarning:   opened.StateWarning,
	}
	if opened.Status == protocol.StatusUserEnded {
		result.NextStep = wording.NextStep(opened.Next(agent.ByBrowser)...)
		return a.print(result)
	}
	result.pageRemarks = <-remarks
	opener, route := a.routeTo(opened, flags.noOpen)
	if route != agent.ByBrowser {
		result.Session.Status = protocol.StatusReady
	}
	result.Session.URL = opened.LinkForAgent()
	if opened.LacksAgent {
		result.WakeWarning = wording.NoAgentCommand
	}
	result.NextStep = wording.NextStep(opened.Next(route)...)
	defer a.showCode(opened.URL)
	return a.printAndBrowse(result, opener)
}

// routeTo decides how the link reaches the person, and returns the command that shows it if one is to be run.
func (a *app) routeTo(opened agent.Opened, noOpen bool) (opener []string, route agent.Route) {
	if noOpen || a.settings.NoOpen || opened.HasTab {
		return nil, agent.ByBrowser
	}
	opener = a.openerOf(opened.LocalURL)
	switch {
	case opener != nil:
		return opener, agent.ByBrowser
	case thisSystem().OverSSH() && protocol.IsLocal(opened.URL):
		return nil, agent.ByAgentOverSSH
	}
	return nil, agent.ByAgent
}

func (a *app) remarksOn(file string) pageRemarks {
	content, err := os.ReadFile(file)
	if err != nil {
		return pageRemarks{}
	}
	return pageRemarks{
		SelfPaintWarning: document.SelfPaintWarning(file, content),
		WhiteboardHint:   a.whiteboardHint(file, content),
	}
}

func (a *app) portWarning(port int) string {
	if port != a.settings.Port && os.Getenv("LAVISH_AXI_PORT") != "" {
		return fmt.Sprintf("The server already runs on port %d. Run `lavish stop` first to move it", port)
	}
	return ""
}
