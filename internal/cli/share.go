package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/page/share"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type shareResult struct {
	Share struct {
		Source            string `json:"source,omitempty"`
		URL               string `json:"url"`
		SiteID            string `json:"site_id,omitempty"`
		UpdateKey         string `json:"update_key,omitempty"`
		Status            string `json:"status"`
		Updated           bool   `json:"updated,omitempty"`
		Unpublished       bool   `json:"unpublished,omitempty"`
		Public            *bool  `json:"public,omitempty"`
		Visibility        string `json:"visibility"`
		PasswordProtected *bool  `json:"password_protected,omitempty"`
		Password          string `json:"password,omitempty"`
		*omissionCounts
	} `json:"share"`
	exportTail
}

type shareFlags struct {
	rootFlag
	share.Page
	token     string
	unpublish bool
}

func (a *app) shareCommand() *cobra.Command {
	var f shareFlags
	command := &cobra.Command{
		Use: "share <file>",
		Short: "Publish the page to ht-ml.app, a third party. " +
			"It is public unless it has a password; only when the user asks",
		Example: examples("lavish share plan.html --private", "lavish share plan.html --site abc123 --update-key KEY"),
		Args:    atMostOneFile,
	}
	f.addTo(command)
	flags := command.Flags()
	flags.BoolVar(&f.Generate, "private", false, "Lock it with a new password, which is printed once")
	flags.StringVar(&f.Password, "password", "", "Lock it with `PASSWORD`")
	flags.StringVar(&f.SiteID, "site", "",
		"Replace the page that was published as `ID`; its password stays unless you give one")
	flags.StringVar(&f.UpdateKey, "update-key", "", "The `KEY` that was printed when it was published")
	flags.BoolVar(&f.unpublish, "unpublish", false, "Replace a published page with a locked placeholder; takes no file")
	flags.StringVar(&f.token, "token", "", "Send `TOKEN` to a backend that wants one for a new page")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := f.check(command, args); err != nil {
			return err
		}
		if f.token != "" {
			a.settings.Backend.Token = f.token
		}
		if f.unpublish {
			return a.unpublish(f.Page)
		}
		return a.publish(args[0], f)
	}
	return command
}

func (f *shareFlags) check(command *cobra.Command, args []string) error {
	values := map[string]*string{
		"password": &f.Password, "site": &f.SiteID, "update-key": &f.UpdateKey, "token": &f.token,
	}
	for name, value := range values {
		*value = strings.TrimSpace(*value)
		if err := checkShareValue(command, name, *value); err != nil {
			return err
		}
	}
	hasPage := len(args) > 0 || f.root != ""
	hasPassword := f.Generate || f.Password != ""
	switch {
	case f.Generate && f.Password != "":
		return invalid("--private makes up a password, so it cannot go with --password")
	case (f.SiteID == "") != (f.UpdateKey == ""):
		return invalid("--site and --update-key go together")
	case f.SiteID != "" && f.token != "":
		return invalid("--token is for a new page; an existing one is authorized by --update-key")
	case f.unpublish && f.SiteID == "":
		return invalid("--unpublish needs --site and --update-key")
	case f.unpublish && (hasPage || hasPassword):
		return invalid("--unpublish takes no file and no password")
	}
	if f.SiteID != "" {
		if err := share.CheckSiteID(f.SiteID); err != nil {
			return err
		}
	}
	if f.unpublish {
		return nil
	}
	return oneFile(command, args)
}

// checkShareValue keeps an unset shell variable from publishing a page openly, or from swallowing the next flag.
func checkShareValue(command *cobra.Command, name, value string) error {
	if command.Flags().Changed(name) && value == "" {
		return invalid("--%s is empty, so nothing was published", name)
	}
	next, isFlag := strings.CutPrefix(value, "--")
	if isFlag && command.Flags().Lookup(next) != nil {
		return invalid("--%s has no value before %s, so nothing was published", name, value)
	}
	return nil
}

func shareResultOf(site protocol.Site, visibility string) shareResult {
	var result shareResult
	result.Share.URL = site.URL
	result.Share.SiteID = site.SiteID
	result.Share.UpdateKey = site.UpdateKey
	result.Share.Status = site.Status
	result.Share.Password = site.Password
	result.Share.Visibility = visibility
	return result
}

func (a *app) publish(file string, f shareFlags) error {
	local, err := a.locate(file, f.rootFlag)
	if err != nil {
		return err
	}
	defer local.close()
	// The command outlives an interrupt for long enough to say whether the page may exist.
	ctx, stop := untilSignalled()
	defer stop()
	site, built, err := local.archive.Share(ctx, local.work, "", a.settings.Backend, f.Page)
	if err != nil {
		return err
	}

	isLocked, host := f.Generate || f.Password != "", share.Host(a.settings.Backend)
	result := shareResultOf(site, "public")
	next := "Give the user the url. Anyone who has it can read the page on " + host
	if isLocked {
		result.Share.Visibility = "private"
		next = "Give the user the url and the password, which its readers share. The page is on " + host
	}
	result.Share.Updated = f.SiteID != ""
	switch {
	case !result.Share.Updated:
		result.Share.Public, result.Share.PasswordProtected = new(!isLocked), &isLocked
		next += ". Give them the update_key too: it is shown once, and only it can republish or unpublish"
	case isLocked:
		next += ". If it was public, the host's cache may show it for some minutes more"
	default:
		result.Share.Visibility = "unchanged"
		next = "The url now shows this version, and any password stays"
	}
	counts, tail := a.tailOf(built, next)
	result.Share.Source, result.Share.omissionCounts, result.exportTail = local.File, &counts, tail
	return a.print(result)
}

func (a *app) unpublish(page share.Page) error {
	page.HTML, page.Password = share.Placeholder, share.NewPassword()
	ctx, stop := untilSignalled()
	defer stop()
	site, err := share.Publish(ctx, a.settings.Backend, page)
	if err != nil {
		return err
	}
	result := shareResultOf(site, "private")
	result.Share.Unpublished = true
	result.NextStep = "Tell the user: the host cannot delete, so the url now leads to a locked placeholder, " +
		"which its cache may show openly for some minutes, and it still holds what was published. " +
		"To publish there again, run `lavish share <file> --site " + site.SiteID + " --update-key <key> --private`"
	return a.print(result)
}
