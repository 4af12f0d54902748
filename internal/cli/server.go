package cli

import (
	"net/netip"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/client"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/daemon"
	"github.com/lavish-editor/lavish/internal/protocol"
)

func (a *app) serverCommand() *cobra.Command {
	var launch daemon.Launch
	var port string
	var hosts []string
	var verbose bool
	command := &cobra.Command{
		Use:     "server",
		Short:   "Run the server in the foreground; other commands start it by themselves",
		Example: "lavish server --verbose\nlavish server --port 4400",
		Args:    noArguments,
	}
	flags := command.Flags()
	flags.StringVar(&port, "port", "", "Listen on `PORT`")
	flags.BoolVar(&verbose, "verbose", false, "Also log reviews, tabs and saves")
	flags.StringArrayVar(&hosts, "also-listen", nil, "Also listen on this loopback `ADDRESS`, such as ::1; repeatable")
	flags.BoolVar(&launch.Detached, daemon.DetachedFlag, false, "")
	flags.Lookup(daemon.DetachedFlag).Hidden = true
	command.RunE = func(*cobra.Command, []string) (err error) {
		if err := a.applyPort(command, port); err != nil {
			return err
		}
		if launch.Hosts, err = otherLoopbacks(hosts); err != nil {
			return err
		}
		launch.Config = a.settings
		launch.Config.Debug = launch.Config.Debug || verbose
		return a.serve(launch)
	}
	return command
}

func (a *app) serve(launch daemon.Launch) error {
	ctx, stop := untilSignalled()
	defer stop()
	if !launch.Detached {
		if running, _ := client.Find(ctx, a.settings); running != nil { // a stranger fails the bind
			return protocol.Failf(protocol.CodeServer, "the server is already running on port %d", running.Port).
				WithHelp("Run `lavish stop` first")
		}
		launch.Console, launch.Ready = a.stderr, func() {}
		return a.Serve(ctx, launch)
	}
	ready := false
	launch.Ready = func() {
		ready = true
		daemon.Report(a.stdout, nil)
	}
	err := a.Serve(ctx, launch)
	if err == nil {
		return nil
	}
	if !ready {
		daemon.Report(a.stdout, err)
	}
	a.progress("%s %v", time.Now().UTC().Format(time.RFC3339), err)
	return errReported
}

func (a *app) applyPort(command *cobra.Command, port string) (err error) {
	if command.Flags().Changed("port") {
		a.settings.Port, err = config.ParsePort("--port", port)
	}
	return err
}

func otherLoopbacks(hosts []string) (others []string, err error) {
	for _, host := range hosts {
		if host == "localhost" || host == "127.0.0.1" || slices.Contains(others, host) {
			continue
		}
		if address, err := netip.ParseAddr(host); err != nil || !address.IsLoopback() {
			return nil, protocol.Failf(protocol.CodeValidation, "cannot listen on %s: the server listens on loopback addresses only", host)
		}
		others = append(others, host)
	}
	return others, nil
}
