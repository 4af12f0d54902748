package cli

import (
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func (a *app) serverCommand() *cobra.Command {
	var launch daemon.Launch
	var port, reach string
	var hosts []string
	var verbose bool
	command := &cobra.Command{
		Use:     "server",
		Short:   "Run the server in the foreground; other commands start it by themselves",
		Example: examples("lavish server --verbose", "lavish server --port 4400"),
		Args:    noArguments,
	}
	flags := command.Flags()
	flags.StringVar(&port, "port", "", "Listen on `PORT`")
	flags.BoolVar(&verbose, "verbose", false, "Also log reviews, tabs and saves")
	flags.StringArrayVar(&hosts, "also-listen", nil, "Also listen on this `ADDRESS` of the machine; repeatable")
	flags.BoolVar(&launch.Detached, daemon.DetachedFlag, false, "")
	flags.Lookup(daemon.DetachedFlag).Hidden = true
	flags.StringVar(&reach, daemon.ReachFlag, "", "")
	flags.Lookup(daemon.ReachFlag).Hidden = true
	command.RunE = func(*cobra.Command, []string) (err error) {
		if err := a.applyPort(command, port); err != nil {
			return err
		}
		launch.Config = a.settings
		launch.Config.Reach, err = reachWith(a.settings.Reach, reach, hosts)
		if err != nil {
			return err
		}
		launch.Config.Debug = launch.Config.Debug || verbose
		return a.serve(launch)
	}
	return command
}

func (a *app) serve(launch daemon.Launch) error {
	ctx, stop := untilSignalled()
	defer stop()
	if !launch.Detached {
		running, _ := client.Find(ctx, a.settings) // If another program has the port, listening fails later.
		if running != nil {
			return review.Failf(review.CodeServer, "the server is already running on port %d", running.Port).
				WithHelp("Run `lavish stop` first")
		}
		launch.Console = a.stderr
		launch.Ready = func([]string) {} // The notices are in the log, which the console shows.
		return a.Serve(ctx, launch)
	}
	ready := false
	launch.Ready = func(notices []string) {
		ready = true
		daemon.Report(a.stdout, notices, nil)
	}
	err := a.Serve(ctx, launch)
	if err == nil {
		return nil
	}
	if !ready {
		daemon.Report(a.stdout, nil, err)
	}
	a.progress("%s %v", time.Now().UTC().Format(time.RFC3339), err)
	return errReported
}

func (a *app) applyPort(command *cobra.Command, port string) (err error) {
	if command.Flags().Changed("port") {
		a.settings.Port, err = config.ParsePort("--port", port)
		a.agent.Settings.Port = a.settings.Port
	}
	return err
}

// reachWith returns where the server is to be reached: at the addresses that the command which started it handed
// over, or else at those of the settings and the extra hosts.
func reachWith(settings protocol.Reach, handed string, hosts []string) (reach protocol.Reach, err error) {
	if handed != "" {
		err = json.Unmarshal([]byte(handed), &reach)
		return reach, err
	}
	for _, host := range hosts {
		if config.IsWildcard(config.HostName(host)) {
			return reach, invalid("cannot listen on %q: name one address, not every interface", host)
		}
		settings.Add(protocol.Reach{Hosts: []string{config.HostName(host)}})
	}
	return settings, nil
}
