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
	exportFlags
	share.Page
	token     string
	unpublish bool
}

func (a *app) shareCommand() *cobra.Command {
	f := shareFlags{exportFlags: exportFlags{asUTF8: true}}
	command := &cobra.Command{
		Use:     "share <file>",
		Short:   "Publish the page to ht-ml.app, a third party. It is public unless it has a password; only when the user asks",
		Example: "lavish share plan.html --private\nlavish share plan.html --site abc123 --update-key KEY",
		Args:    atMostOneFile,
	}
	f.addTo(command)
	flags := command.Flags()
	flags.BoolVar(&f.Generate, "private", false, "Lock it with a new password, which is printed once")
	flags.StringVar(&f.Password, "password", "", "Lock it with `PASSWORD`")
	flags.StringVar(&f.SiteID, "site", "", "Replace the page that was published as `ID`; its password stays unless you give one")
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
	for name, value := range map[string]*string{"password": &f.Password, "site": &f.SiteID, "update-key": &f.UpdateKey, "token": &f.token} {
		// An unset shell variable must not publish a page openly, nor swallow the next flag.
		if *value = strings.TrimSpace(*value); command.Flags().Changed(name) && *value == "" {
			return protocol.Failf(protocol.CodeValidation, "--%s is empty, so nothing was published", name)
		} else if next, isFlag := strings.CutPrefix(*value, "--"); isFlag && command.Flags().Lookup(next) != nil {
			return protocol.Failf(protocol.CodeValidation, "--%s has no value before %s, so nothing was published", name, *value)
		}
	}
	for _, rule := range []struct {
		broken bool
		why    string
	}{
		{f.Generate && f.Password != "", "--private makes up a password, so it cannot go with --password"},
		{(f.SiteID == "") != (f.UpdateKey == ""), "--site and --update-key go together"},
		{f.SiteID != "" && f.token != "", "--token is for a new page; an existing one is authorized by --update-key"},
		{f.unpublish && f.SiteID == "", "--unpublish needs --site and --update-key"},
		{f.unpublish && (len(args) > 0 || f.Generate || f.Password != "" || f.root != ""), "--unpublish takes no file and no password"},
	} {
		if rule.broken {
			return protocol.Failf(protocol.CodeValidation, "%s", rule.why)
		}
	}
	if f.SiteID != "" {
		if err := share.CheckSiteID(f.SiteID); err != nil || f.unpublish {
			return err
		}
	}
	return oneFile(command, args)
}

func resultOf(site protocol.Site, visibility string) (result shareResult) {
	shown := &result.Share
	shown.URL, shown.SiteID, shown.UpdateKey, shown.Status, shown.Password = site.URL, site.SiteID, site.UpdateKey, site.Status, site.Password
	shown.Visibility = visibility
	return result
}

// send outlives an interrupt long enough to say that the page may exist.
func (a *app) send(page share.Page) (protocol.Site, error) {
	ctx, stop := untilSignalled()
	defer stop()
	return share.Publish(ctx, a.settings.Backend, page)
}

func (a *app) publish(file string, f shareFlags) error {
	page, built, err := a.build(file, f.exportFlags)
	if err != nil {
		return err
	}
	f.HTML = string(built.HTML)
	site, err := a.send(f.Page)
	if err != nil {
		return err
	}
	locked, result := f.Generate || f.Password != "", resultOf(site, "public")
	next := "Give the user the url. Anyone who has it can read the page on " + share.Host(a.settings.Backend)
	if locked {
		result.Share.Visibility, next = "private", "Give the user the url and the password, which its readers share. The page is on "+share.Host(a.settings.Backend)
	}
	switch result.Share.Updated = f.SiteID != ""; {
	case !result.Share.Updated:
		result.Share.Public, result.Share.PasswordProtected = new(!locked), &locked
		next += ". Give them the update_key too: it is shown once, and only it can republish or unpublish"
	case locked:
		next += ". If it was public, the host's cache may show it for some minutes more"
	default:
		result.Share.Visibility, next = "unchanged", "The url now shows this version, and any password stays"
	}
	counts, tail := a.tailOf(built, next)
	result.Share.Source, result.Share.omissionCounts, result.exportTail = page.File, &counts, tail
	return a.print(result)
}

func (a *app) unpublish(page share.Page) error {
	page.HTML, page.Password = share.Placeholder, share.NewPassword()
	site, err := a.send(page)
	if err != nil {
		return err
	}
	result := resultOf(site, "private")
	result.Share.Unpublished = true
	result.NextStep = "Tell the user: the host cannot delete, so the url now leads to a locked placeholder, which its cache may show openly for some minutes, " +
		"and it still holds what was published. To publish there again, run `lavish share <file> --site " + site.SiteID + " --update-key <key> --private`"
	return a.print(result)
}
