package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func (a *app) pollCommand() *cobra.Command {
	var request protocol.PollRequest
	var reply replyFlags
	var listening listenFlags
	var timeout int64
	command := &cobra.Command{
		Use:     "poll <file>",
		Short:   "Wait for the person's notes and print them",
		Example: "lavish poll plan.html\nlavish poll plan.html --agent-reply 'Retries now last 72 hours'",
		Args:    oneFile,
	}
	reply.addTo(command)
	flags := command.Flags()
	listening.addTo(command, &request)
	flags.BoolVar(&request.Replay, "replay", false, "Print again, at once, the delivered notes that have no answer")
	flags.Int64Var(&timeout, "timeout-ms", 0, "Give up after `MS` milliseconds with status waiting")
	command.RunE = func(_ *cobra.Command, args []string) error {
		page, err := a.targetOf(args[0])
		if err != nil {
			return err
		}
		if err := checkOwner(command, request); err != nil {
			return err
		}
		if timeout < 0 {
			return protocol.Failf(protocol.CodeValidation, "--timeout-ms cannot be negative")
		} else if flags.Changed("timeout-ms") {
			request.TimeoutMS = &timeout
		}
		if a.asAxi && strings.TrimSpace(reply.text) == "" {
			flags.Lookup("agent-reply").Changed, reply.text = false, "" // there a loop may pass an empty one on its first turn
		}
		if request.Reply, err = reply.read(command, a.stdin); err != nil {
			return err
		}
		if page.inTask && !request.Replay {
			return a.pollInTask(command.Context(), page, request.Reply)
		}
		request.Outline = a.asAxi
		err = page.advise(a.poll(page, request, listening))
		err = a.axiWithoutReview(page, err, map[bool]protocol.Code{true: protocol.CodeNotFound, false: protocol.CodeServer}[request.Reply.IsZero()])
		if refusal, failed := errors.AsType[*protocol.Failure](err); failed && refusal.Code == protocol.CodeListenerActive && !request.Reply.IsZero() {
			refusal.Help = append(refusal.Help, "Your reply was not posted: give it again there, or run "+page.command("reply", "--agent-reply '<text>'"))
		}
		return err
	}
	return command
}

// listenFlags are those that poll and watch share.
type listenFlags struct{ noAck bool }

func (f *listenFlags) addTo(command *cobra.Command, request *protocol.PollRequest) {
	command.Flags().StringVar(&request.Owner, "owner", "", "Name this listener `LABEL` in the page and in the list of reviews")
	command.Flags().BoolVar(&request.Takeover, "takeover", false, "Replace the poll or watch that is listening")
	command.Flags().BoolVar(&f.noAck, "no-ack", false, "Leave notes waiting until the ack command confirms them")
}

// confirmation is what to acknowledge of a result that was printed. Failures have no cursor, and so always are.
func (f listenFlags) confirmation(printed protocol.PollResult) protocol.AckRequest {
	request := protocol.AckRequest{LastFailure: printed.LastFailure}
	if !f.noAck {
		request.Through = printed.LastID()
	}
	return request
}

func checkOwner(command *cobra.Command, request protocol.PollRequest) error {
	if !command.Flags().Changed("owner") {
		return nil
	}
	return review.CheckOwner(request.Owner)
}

func (a *app) poll(page target, request protocol.PollRequest, flags listenFlags) error {
	server, result, err := a.await(page, request)
	if err != nil {
		return err
	}
	next := afterPoll(page, result, request.Replay)
	if flags.noAck && len(result.Prompts) > 0 {
		next = "Run " + page.command("ack", fmt.Sprint("--through ", result.LastID())) + " once you have these. " + next
	}
	if err := a.printFeedback(page, result, next); err != nil {
		a.progress("%v. No note is lost: run %s again.", err, page.command("poll"))
		return errReported
	}
	if result.Status != protocol.StatusFeedback {
		return nil
	}
	// Only now, with every byte taken by stdout, does the lease end.
	if _, err := server.Acknowledge(context.Background(), page.key(), flags.confirmation(result)); err != nil {
		a.progress("The server did not confirm delivery, so the next poll prints these notes again.")
	}
	return nil
}

// pollInTask posts the reply and takes no notes: those sent meanwhile are for the next run, if the owner lets them through.
func (a *app) pollInTask(ctx context.Context, page target, reply protocol.ReplyRequest) error {
	if reply.FromTask = true; !reply.IsZero() {
		server, err := client.Connect(ctx, a.settings)
		if err == nil {
			err = server.Reply(ctx, page.key(), reply)
		}
		if err != nil {
			return page.advise(err)
		}
	}
	return a.printFeedback(page, protocol.PollResult{Status: protocol.StatusWaiting}, endYourTurn)
}

// await returns the server's answer to a poll, and which server gave it.
func (a *app) await(page target, request protocol.PollRequest) (server *client.Client, result protocol.PollResult, err error) {
	ctx, stop := untilSignalled()
	defer stop()
	endChime := func() {}
	defer func() { endChime() }()
	err = a.withServer(ctx, func(connected *client.Client) (err error) {
		server = connected
		waited := false
		result, err = server.Poll(ctx, page.key(), request, func(line protocol.PollLine) error {
			if waited = true; line.Waiting != nil && request.TimeoutMS == nil {
				a.announceWait(ctx, page, *line.Waiting)
				endChime = a.chime(ctx)
			}
			return nil
		})
		if waited {
			request.Reply, request.Takeover = protocol.ReplyRequest{}, false
		}
		if waited && errors.Is(err, client.ErrInterrupted) && !errors.Is(err, client.ErrReplaced) {
			return protocol.Failf(protocol.CodeServer, "the poll was interrupted: the server went away")
		}
		return err
	})
	if ended, ok := errors.AsType[signalled](context.Cause(ctx)); ok {
		a.progress("Interrupted. No note is lost: run %s again.", page.command("poll"))
		return nil, result, ended
	}
	return server, result, err
}

// announceWait shows that the poll is not hung. It ticks only on a terminal,
// since an agent pays for every line.
func (a *app) announceWait(ctx context.Context, page target, waiting protocol.Waiting) {
	banner := "Waiting for notes."
	if waiting.Tabs == 0 {
		banner = "Waiting for notes; no browser is connected."
	}
	if waiting.Unanswered > 0 {
		a.progress("%s %d unanswered: %s", banner, waiting.Unanswered, page.command("poll", "--replay"))
	} else {
		a.progress("%s", banner)
	}
	if !term.IsTerminal(int(a.stderr.Fd())) {
		return
	}
	go func() {
		for minutes, ticks := 1, time.Tick(time.Minute); ; minutes++ {
			select {
			case <-ticks:
				a.progress("Still waiting (%d min).", minutes)
			case <-ctx.Done():
				return
			}
		}
	}()
}
