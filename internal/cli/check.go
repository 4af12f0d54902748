package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/check"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/review"
)

type checkResult struct {
	Check struct {
		File      string            `json:"file"`
		Viewports []review.Viewport `json:"viewports"`
	} `json:"check"`
	check.Report
	NextStep string `json:"next_step"`
}

type checkFlags struct {
	rootFlag
	viewports   []string
	screenshots string
	offline     bool
}

func (a *app) checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:     "check <file>",
		Short:   "Render the page headless and list its layout faults, script errors, missing files and dead links",
		Example: examples("lavish check plan.html", "lavish check plan.html --viewport mobile --screenshot shots"),
		Args:    oneFile,
	}
	flags.addTo(command)
	command.Flags().StringSliceVar(&flags.viewports, "viewport", nil,
		"Check only this `CLASS`: mobile, compact or desktop; repeatable")
	command.Flags().StringVar(&flags.screenshots, "screenshot", "", "Save a picture of each viewport in `DIR`")
	command.Flags().BoolVar(&flags.offline, "offline", false, "Let the page load nothing from other sites")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return interruptible(func(ctx context.Context) error { return a.check(ctx, args[0], flags) })
	}
	return command
}

func (a *app) check(ctx context.Context, file string, flags checkFlags) error {
	for _, name := range flags.viewports {
		if !slices.Contains(review.Viewports, review.Viewport(name)) {
			return invalid("--viewport is mobile, compact or desktop, not %q", name)
		}
	}
	viewports := config.ViewportsIn(strings.Join(flags.viewports, ","), a.settings.Viewports)
	local, err := a.locate(file, flags.rootFlag)
	if err != nil {
		return err
	}
	local.close()
	program, err := check.Find(a.settings.Chrome)
	if err != nil {
		return err
	}
	browser, err := check.Launch(program, flags.offline)
	if err != nil {
		return err
	}
	defer browser.Close()
	of, _ := local.work.Served()
	page, err := check.Serve(served.New(of.Root, of.Page(), string(a.settings.StateDir)), of.Page())
	if err != nil {
		return err
	}
	defer page.Close()

	report, err := browser.CheckAll(ctx, page, viewports, flags.screenshots)
	if err != nil {
		return err
	}
	if script, found := a.DiagramScript(a.settings.StateDir.Whiteboard()); found {
		report.CheckDiagrams(page, script)
	}
	result := checkResult{Report: report, NextStep: wording.NextStep(local.AfterCheck(report.Sound()))}
	result.Check.File = local.File
	result.Check.Viewports = viewports
	return a.print(result)
}
