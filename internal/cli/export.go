package cli

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// omissionCounts and exportTail end the blocks and results of export and share.
type omissionCounts struct {
	Unresolved int `json:"unresolved_local_assets"`
	Notices    int `json:"notices"`
}

type exportTail struct {
	// Warnings repeats the other two lists, and so is left out of TOON.
	Warnings         []protocol.Omission `json:"warnings,omitempty"`
	Unresolved       []protocol.Omission `json:"unresolved_local_assets,omitempty"`
	Notices          []protocol.Omission `json:"notices,omitempty"`
	NextStep         string              `json:"next_step"`
	SelfPaintWarning string              `json:"self_paint_warning,omitempty"`
}

func (a *app) tailOf(built export.Result, next string) (omissionCounts, exportTail) {
	tail := exportTail{
		Unresolved: built.Unresolved, Notices: built.Notices, NextStep: next, SelfPaintWarning: built.SelfPaintWarning,
	}
	if a.json || a.asAxi {
		tail.Warnings = slices.Concat(built.Unresolved, built.Notices)
		slices.SortStableFunc(tail.Warnings, func(x, y protocol.Omission) int { return x.Line - y.Line })
	}
	if len(built.Unresolved) > 0 {
		tail.NextStep = "It lacks the files listed above: mend them, or tell the user. " + next
	}
	return omissionCounts{len(built.Unresolved), len(built.Notices)}, tail
}

type exportResult struct {
	Export struct {
		Source string `json:"source"`
		Output string `json:"output"`
		Bytes  int    `json:"bytes"`
		omissionCounts
	} `json:"export"`
	exportTail
}

type exportFlags struct {
	rootFlag
	out       string
	withNotes bool
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use:     "export <file>",
		Short:   "Write one HTML file with the page's local files inlined",
		Example: examples("lavish export plan.html", "lavish export plan.html --with-notes --out reviews/plan.html"),
		Args:    oneFile,
	}
	flags.addTo(command)
	command.Flags().StringVar(&flags.out, "out", "", "Write to `PATH` instead of <name>.export.html beside the page")
	command.Flags().BoolVar(&flags.withNotes, "with-notes", false, "Add the review's pins and conversation, read-only")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if command.Flags().Changed("out") && flags.out == "" {
			return invalid("--out needs a path")
		}
		return a.export(args[0], flags)
	}
	return command
}

func (a *app) export(argument string, flags exportFlags) error {
	local, err := a.locate(argument, flags.rootFlag)
	if err != nil {
		return err
	}
	defer local.close()
	if flags.withNotes && local.work.Unreviewed != nil {
		return local.Advise(local.work.Unreviewed)
	}
	built, err := local.archive.Export(local.work, service.ExportOptions{WithNotes: flags.withNotes})
	if err != nil {
		return err
	}
	output, err := writeExport(cmp.Or(flags.out, export.Name(local.File)), built)
	if err != nil {
		return err
	}
	var result exportResult
	result.Export.Source, result.Export.Output, result.Export.Bytes = local.File, output, len(built.HTML)
	result.Export.omissionCounts, result.exportTail = a.tailOf(built,
		"Give the user the output: it opens with no server. Remote addresses in it still need the network")
	return a.print(result)
}

// writeExport replaces a file in one step, and never one that the export was made from.
func writeExport(path string, built export.Result) (string, error) {
	path, err := document.Canonical(path)
	if err != nil {
		return "", err
	}
	if err := checkOutput(path, built.Sources); err != nil {
		return "", err
	}
	if err := config.Rewrite(path, built.HTML); err != nil {
		return "", review.Failf(review.CodeUnknown, "cannot write %s: %v", path, cmp.Or(errors.Unwrap(err), err)).
			WithHelp("Give --out a path that you can write to")
	}
	return path, nil
}

func checkOutput(path string, sources []string) error {
	existing, _ := os.Stat(path)
	if existing == nil {
		// Either there is nothing to overwrite, or writing will say what is wrong.
		return nil
	}
	isExisting := func(source string) bool {
		info, err := os.Stat(source)
		return err == nil && os.SameFile(info, existing)
	}
	if slices.ContainsFunc(sources, isExisting) {
		return invalid("%s is the page, or one of its files: the export would overwrite its source", path)
	}
	if !existing.Mode().IsRegular() {
		return invalid("%s is a folder or a device: --out takes the path of a file", path)
	}
	return nil
}
