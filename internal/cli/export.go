package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/export"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/site"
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
	if a.json {
		tail.Warnings = slices.Concat(built.Unresolved, built.Notices)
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
	root              string
	withNotes, asUTF8 bool
}

func (f *exportFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.root, "root", "", "Take files from `DIR`, a wider folder than the page's own; the default is the review's")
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
		if result.Export.Output, err = writeExport(cmp.Or(out, export.Name(page.file)), built); err != nil {
			return err
		}
		result.Export.Source, result.Export.Bytes = page.file, len(built.HTML)
		result.Export.omissionCounts, result.exportTail = a.tailOf(built, "Give the user the output: it opens with no server. Remote addresses in it still need the network")
		return a.print(result)
	}
	return command
}

func (a *app) build(argument string, flags exportFlags) (page target, built export.Result, err error) {
	if page, err = targetOf(argument); err != nil {
		return page, built, err
	} else if err := document.Check(page.file); err != nil {
		return page, built, adviseOnFile(err, page)
	}
	// A page needs no review to be exported, and no readable state folder.
	reviewed := review.Review{File: page.file, Root: filepath.Dir(page.file)}
	archive, closeArchive, archiveErr := a.Archive(a.settings.StateDir)
	if archiveErr == nil {
		defer closeArchive()
		var found review.Review
		if found, archiveErr = archive.Review(page.key()); archiveErr == nil {
			reviewed = found
		}
	}
	options := export.Options{Caps: a.settings.Export, AsUTF8: flags.asUTF8}
	if reviewedAs := reviewed.Page(); flags.withNotes {
		if archiveErr != nil {
			return page, built, page.advise(archiveErr)
		}
		options.Notes = func(doc *document.Document) (review.Record, error) {
			return archive.Record(page.key(), reviewedAs, doc)
		}
	}
	if flags.root != "" {
		if reviewed.Root, err = document.Canonical(flags.root); err != nil {
			return page, built, err
		} else if err := site.CheckRoot(reviewed.Root, page.file); err != nil {
			return page, built, err
		}
	}
	options.Page, options.Site = reviewed.Page(), site.New(reviewed.Root, reviewed.Page(), string(a.settings.StateDir))
	built, err = export.Build(options)
	return page, built, err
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
