package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/subject"
)

// rootFlag is for the commands that read a page's folder themselves.
type rootFlag struct{ root string }

func (f *rootFlag) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.root, "root", "",
		"Take files from `DIR`, a wider folder than the page's own; the default is the review's")
}

// localWork is a page and the folder that goes with it, read with no server. It must be closed.
type localWork struct {
	agent.Target
	work    service.Work
	archive service.Archive
	close   func()
}

// locate needs no review, and no readable state folder.
func (a *app) locate(argument string, flag rootFlag) (localWork, error) {
	target, err := a.agent.Target(argument)
	if err != nil {
		return localWork{}, err
	}
	if err := target.CheckFile(); err != nil {
		return localWork{}, err
	}
	asked := subject.Identity{Name: target.File}
	if flag.root != "" {
		if asked.Root, err = document.Canonical(flag.root); err != nil {
			return localWork{}, err
		}
	}
	local := localWork{Target: target}
	local.archive, local.close = a.Archive(a.settings)
	if local.work, err = local.archive.Find(asked); err != nil {
		local.close()
		return localWork{}, err
	}
	why := local.work.Unreviewed
	if why != nil && flag.root == "" && !review.HasCode(why, review.CodeNotFound) {
		a.progress("Taking files from the page's own folder, since its review cannot be read: %v", why)
	}
	return local, nil
}
