package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// rootFlag is for the commands that read a page's folder themselves.
type rootFlag struct{ root string }

func (f *rootFlag) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.root, "root", "", "Take files from `DIR`, a wider folder than the page's own; the default is the review's")
}

// localPage is a page and the folder that goes with it, read with no server.
type localPage struct {
	agent.Target
	site *served.Folder
	name string
	// archive has its review, in which it is called reviewedAs, unless unreviewed says why not.
	archive    Archive
	reviewedAs string
	unreviewed error
	close      func()
}

// locate needs no review, and no readable state folder.
func (a *app) locate(argument string, flag rootFlag) (local localPage, err error) {
	if local.Target, err = a.agent.Target(argument); err != nil {
		return local, err
	} else if err := local.CheckFile(); err != nil {
		return local, err
	}
	folder := review.Review{File: local.File, Root: filepath.Dir(local.File)}
	if flag.root != "" {
		if folder.Root, err = document.Canonical(flag.root); err != nil {
			return local, err
		} else if err := served.CheckRoot(folder.Root, local.File); err != nil {
			return local, err
		}
	}
	if local.archive, local.close, local.unreviewed = a.Archive(a.settings.StateDir); local.unreviewed != nil {
		local.close = func() {}
	} else if found, err := local.archive.Review(local.Key()); err != nil {
		local.unreviewed = err
	} else if local.reviewedAs = found.Page(); flag.root == "" {
		folder = found
	}
	if local.unreviewed != nil && flag.root == "" && !protocol.HasCode(local.unreviewed, protocol.CodeNotFound) {
		a.progress("Taking files from the page's own folder, since its review cannot be read: %v", local.unreviewed)
	}
	local.name, local.site = folder.Page(), served.New(folder.Root, folder.Page(), string(a.settings.StateDir))
	return local, nil
}
