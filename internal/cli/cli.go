// Package cli is the command line: flags in, TOON or JSON out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/install/setup"
	"github.com/lavish-editor/lavish/internal/install/telemetry"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Parts are what the command line is handed, so that it need not import the server.
type Parts struct {
	// Serve runs the server until it stops.
	Serve func(context.Context, daemon.Launch) error
	// List reads the open reviews from a database without a server.
	List func(database string) ([]protocol.Summary, error)
	// Archive opens the reviews for reading without a server.
	Archive func(config.StateDir) (archive Archive, done func(), err error)
}

// Archive reads reviews.
type Archive interface {
	Review(key string) (review.Review, error)
	Record(key, page string, doc *document.Document) (review.Record, error)
}

// app is one run of the program.
type app struct {
	Parts
	stdin, stdout, stderr *os.File
	settings              config.Config
	// asAxi says that the binary was called as lavish-axi, and prints its shapes.
	json, asAxi bool
	usage       *telemetry.Report
	// opening is the key of the review that this command opens, if it opens one.
	opening string
}

// signalled is the cause of a context that a signal ended.
type signalled struct{ signal syscall.Signal }

func (s signalled) Error() string { return "got the signal " + s.signal.String() }

// Run runs one command line, which starts with the program's name, and returns its exit status.
func Run(line []string, parts Parts) int {
	a, args := &app{Parts: parts, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}, line[1:]
	a.asAxi = strings.TrimSuffix(strings.ToLower(filepath.Base(line[0])), ".exe") == compat.Name
	followLauncher()
	// A closed pipe must fail the write instead of killing the process, so that
	// the reason can be given.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	root := a.commands()
	if a.asAxi {
		args = axiArguments(root, args)
	}
	root.SetArgs(append([]string{}, args...)) // for nil, cobra would read os.Args
	command, err := root.ExecuteC()
	defer a.usage.Finish(err == nil)
	if err == nil {
		return 0
	}
	if ended, ok := errors.AsType[signalled](err); ok {
		return 128 + int(ended.signal)
	}
	if errors.Is(err, errReported) {
		return 1
	}
	// A flag error stops parsing, maybe before --json was reached.
	if end := slices.Index(append(args, "--"), "--"); slices.Contains(args[:end], "--json") {
		a.json = true
	}
	failure := explain(err, command)
	if a.asAxi {
		failure = axiFailure(failure)
	}
	if a.print(failure) != nil {
		a.progress("%s", failure.Message)
	}
	return failure.ExitStatus()
}

// errReported ends a command that has already said why it failed.
var errReported = errors.New("reported")

// explain makes sure that every failure has a code and a next step.
func explain(err error, command *cobra.Command) *protocol.Failure {
	failure := protocol.AsFailure(err, protocol.CodeUnknown)
	if errors.Is(err, client.ErrInterrupted) {
		failure.Code = protocol.CodeServer
	}
	switch {
	case len(failure.Help) > 0:
		return failure
	case failure.Code == protocol.CodeServer:
		return failure.WithHelp("Run the same command again; nothing that was sent is lost")
	}
	return failure.WithHelp(seeHelp(command))
}

func seeHelp(command *cobra.Command) string {
	return fmt.Sprintf("Run `%s --help`", command.CommandPath())
}

func (a *app) commands() *cobra.Command {
	root := a.openCommand()
	root.Use, root.Short = "lavish [file]", description
	root.Args, root.SilenceErrors, root.SilenceUsage = atMostOneFile, true, true
	open := root.RunE
	var version, skill bool
	root.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case version:
			return a.write([]byte(protocol.Version + "\n"))
		case skill:
			return a.write(setup.Skill())
		case len(args) == 0:
			return a.home(command)
		}
		return open(command, args)
	}
	root.Flags().BoolVarP(&version, "version", "v", false, "Print the version")
	root.Flags().BoolVar(&skill, "skill", false, "Print the skill that teaches an agent to start")
	root.Flags().BoolVarP(&version, "V", "V", false, "")
	root.Flags().Lookup("V").Hidden = true
	root.PersistentFlags().BoolVar(&a.json, "json", false, "Print JSON instead of TOON")
	root.PersistentPreRunE = func(command *cobra.Command, args []string) (err error) {
		if version {
			return nil
		}
		a.settings, err = config.Load(os.Getenv)
		a.settings.Tell = func(notice string) { a.progress("%s", notice) }
		if !command.Hidden && !command.Flags().Changed(daemon.DetachedFlag) {
			a.usage = telemetry.Start(os.Getenv, nameOf(command, args))
		}
		for _, warning := range a.settings.Warnings {
			a.progress("%s", warning)
		}
		return err
	}
	root.AddCommand(
		a.openCommand(), a.pollCommand(), a.replyCommand(), a.askCommand(), a.snapshotCommand(), a.runCommand(), a.watchCommand(), a.ackCommand(),
		a.exportCommand(), a.shareCommand(), a.playbookCommand(), a.designCommand(), a.checkCommand(), a.librariesCommand(), a.setupCommand(), a.hookCommand(),
		a.updateCommand(), a.handoffCommand(), a.tasksCommand(), a.superviseCommand(),
		a.inviteCommand(), a.inboxCommand(), a.endCommand(), a.historyCommand(), a.forgetCommand(), a.stopCommand(), a.serverCommand(),
	)
	root.SetOut(a.stdout)
	root.SetFlagErrorFunc(explainFlag)
	addCompletion(root)
	root.SetHelpFunc(a.help)
	return root
}

// nameOf is the command's first word, and never a word of the user's.
func nameOf(command *cobra.Command, args []string) string {
	if words := strings.Fields(command.CommandPath()); len(words) > 1 {
		return words[1]
	} else if len(args) > 0 {
		return "open"
	}
	return "home"
}

// followLauncher ends this command when the npm launcher that started it is killed, or a poll would go on taking notes.
func followLauncher() {
	const setting = "LAVISH_AXI_LAUNCHER"
	launcher, err := strconv.Atoi(os.Getenv(setting))
	if err != nil || os.Unsetenv(setting) != nil {
		return
	}
	go func() {
		for again := time.Tick(100 * time.Millisecond); os.Getppid() == launcher; {
			<-again
		}
		os.Exit(1)
	}()
}

// untilSignalled returns a context that SIGINT and SIGTERM end. After the first
// signal, a second has its usual effect.
func untilSignalled() (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		select {
		case received := <-signals:
			signal.Stop(signals)
			cancel(signalled{received.(syscall.Signal)})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}

// once runs a call on a file's review. It is not repeated, since it may have been carried out.
func (a *app) once(command *cobra.Command, file string, call func(server *client.Client, key string) error) (target, error) {
	page, err := a.targetOf(file)
	if err != nil {
		return page, err
	}
	server, err := client.Connect(command.Context(), a.settings)
	if err != nil {
		return page, err
	}
	return page, page.advise(call(server, page.key()))
}

// withServer runs a call that is safe to repeat. It tries once more if the
// server went away in between, as an idle one may at any moment.
func (a *app) withServer(ctx context.Context, call func(*client.Client) error) error {
	for attempt := 1; ; attempt++ {
		server, err := client.ConnectToOpen(ctx, a.settings, a.opening)
		if err != nil {
			return err
		}
		if err = call(server); errors.Is(err, client.ErrReplaced) {
			attempt--
			server.AwaitSuccessor(ctx, a.settings)
		} else if attempt == 2 || !errors.Is(err, client.ErrInterrupted) || errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
}
