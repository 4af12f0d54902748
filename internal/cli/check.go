package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/check"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

type checkResult struct {
	Check struct {
		File      string              `json:"file"`
		Viewports []protocol.Viewport `json:"viewports"`
	} `json:"check"`
	Issues      []check.Issue `json:"issues"`
	Errors      []check.Error `json:"errors"`
	Screenshots []string      `json:"screenshots,omitempty"`
	NextStep    string        `json:"next_step"`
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
		Short:   "Render the page headless and list its layout faults, script errors and missing files",
		Example: "lavish check plan.html\nlavish check plan.html --viewport mobile --screenshot shots",
		Args:    oneFile,
	}
	flags.addTo(command)
	command.Flags().StringSliceVar(&flags.viewports, "viewport", nil, "Check only this `CLASS`: mobile, compact or desktop; repeatable")
	command.Flags().StringVar(&flags.screenshots, "screenshot", "", "Save a picture of each viewport in `DIR`")
	command.Flags().BoolVar(&flags.offline, "offline", false, "Let the page load nothing from other sites")
	command.RunE = func(_ *cobra.Command, args []string) error {
		ctx, stop := untilSignalled()
		defer stop()
		err := a.check(ctx, args[0], flags)
		if ended, ok := errors.AsType[signalled](context.Cause(ctx)); ok {
			return ended
		}
		return err
	}
	return command
}

func (a *app) check(ctx context.Context, file string, flags checkFlags) error {
	result := checkResult{Issues: []check.Issue{}, Errors: []check.Error{}}
	for _, name := range flags.viewports {
		if !slices.Contains(review.Viewports, protocol.Viewport(name)) {
			return protocol.Failf(protocol.CodeValidation, "--viewport is mobile, compact or desktop, not %q", name)
		}
	}
	result.Check.Viewports = config.ViewportsIn(strings.Join(flags.viewports, ","), a.settings.Viewports)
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
	page, err := check.Serve(local.site, local.name)
	if err != nil {
		return err
	}
	defer page.Close()

	for _, viewport := range result.Check.Viewports {
		seen, err := browser.Check(ctx, page, viewport, flags.screenshots != "")
		if err != nil {
			return err
		} else if err := result.add(seen, screenshotPath(flags.screenshots, local.file, viewport)); err != nil {
			return err
		} else if slices.ContainsFunc(seen.Errors, func(each check.Error) bool { return each.Kind == "unchecked" }) {
			break // it would do the same at each width
		}
	}
	result.Check.File, result.NextStep = local.file, "Nothing is plainly broken. Run "+local.command("")+" to show it"
	if len(result.Issues)+len(result.Errors) > 0 {
		result.NextStep = "Mend these, then run " + local.command("check") + " again"
	}
	return a.print(result)
}

func screenshotPath(folder, file string, viewport protocol.Viewport) string {
	return filepath.Join(folder, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))+"-"+string(viewport)+".png")
}

func (r *checkResult) add(seen check.Result, screenshot string) (err error) {
	r.Issues = append(r.Issues, seen.Issues...)
	for _, found := range seen.Errors {
		if !slices.ContainsFunc(r.Errors, found.IsSame) {
			r.Errors = append(r.Errors, found)
		}
	}
	if seen.Screenshot == nil {
		return nil
	} else if screenshot, err = filepath.Abs(screenshot); err != nil {
		return err
	}
	r.Screenshots = append(r.Screenshots, screenshot)
	return config.Rewrite(screenshot, seen.Screenshot)
}
