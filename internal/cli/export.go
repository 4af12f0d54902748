package cli

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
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
	tail := exportTail{Unresolved: built.Unresolved, Notices: built.Notices, NextStep: next, SelfPaintWarning: built.SelfPaintWarning}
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

// exportFlags are those that export and share have in common.
type exportFlags struct {
	rootFlag
	withNotes, asUTF8 bool
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	var out string
	command := &cobra.Command{
		Use:     "export <file>",
		Short:   "Write one HTML file with the page's local files inlined",
		Example: "lavish export plan.html\nlavish export plan.html --with-notes --out reviews/plan.html",
		Args:    oneFile,
	}
	flags.addTo(command)
	command.Flags().StringVar(&out, "out", "", "Write to `PATH` instead of <name>.export.html beside the page")
	command.Flags().BoolVar(&flags.withNotes, "with-notes", false, "Add the review's pins and conversation, read-only")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if command.Flags().Changed("out") && out == "" {
			return protocol.Failf(protocol.CodeValidation, "--out needs a path")
		}
		page, built, err := a.build(args[0], flags)
		if err != nil {
			return err
		}
		var result exportResult
		if result.Export.Output, err = writeExport(cmp.Or(out, export.Name(page.File)), built); err != nil {
			return err
		}
		result.Export.Source, result.Export.Bytes = page.File, len(built.HTML)
		result.Export.omissionCounts, result.exportTail = a.tailOf(built, "Give the user the output: it opens with no server. Remote addresses in it still need the network")
		return a.print(result)
	}
	return command
}

func (a *app) build(argument string, flags exportFlags) (page agent.Target, built export.Result, err error) {
	local, err := a.locate(argument, flags.rootFlag)
	if err != nil {
		return page, built, err
	}
	defer local.close()
	options := export.Options{Site: local.site, Page: local.name, Caps: a.settings.Export, AsUTF8: flags.asUTF8}
	if flags.withNotes && local.unreviewed != nil {
		return page, built, local.Advise(local.unreviewed)
	} else if flags.withNotes {
		options.Notes = func(doc *document.Document) (review.Record, error) {
			return local.archive.Record(local.Key(), local.reviewedAs, doc)
		}
	}
	built, err = export.Build(options)
	return local.Target, built, err
}

// writeExport replaces a file in one step, and never one that the export was made from.
func writeExport(path string, built export.Result) (string, error) {
	path, err := document.Canonical(path)
	if err != nil {
		return "", err
	}
	if existing, err := os.Stat(path); err == nil {
		isSource := func(source string) bool {
			info, err := os.Stat(source)
			return err == nil && os.SameFile(info, existing)
		}
		if slices.ContainsFunc(built.Sources, isSource) {
			return "", protocol.Failf(protocol.CodeValidation, "%s is the page, or one of its files: the export would overwrite its source", path)
		} else if !existing.Mode().IsRegular() {
			return "", protocol.Failf(protocol.CodeValidation, "%s is a folder or a device: --out takes the path of a file", path)
		}
	}
	if err := config.Rewrite(path, built.HTML); err != nil {
		return "", protocol.Failf(protocol.CodeUnknown, "cannot write %s: %v", path, cmp.Or(errors.Unwrap(err), err)).WithHelp("Give --out a path that you can write to")
	}
	return path, nil
}
