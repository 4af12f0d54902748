package cli

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

type replyResult struct {
	Reply    sentReply `json:"reply"`
	NextStep string    `json:"next_step"`
}

type sentReply struct {
	session
	// Closed is nil under the name lavish-axi, whose shapes stay as they are.
	*protocol.Closed
}

func (a *app) replyCommand() *cobra.Command {
	var reply replyFlags
	command := &cobra.Command{
		Use:   "reply <file>",
		Short: "Answer the notes that you have seen, without waiting for more",
		Example: examples(
			"lavish reply plan.html --agent-reply 'Both fixed'",
			"lavish reply plan.html --done 4 --declined 5='Out of scope' --question 6='Which region?'",
		),
		Args: oneFile,
	}
	reply.addTo(command)
	command.RunE = a.onFile(func(_ *cobra.Command, target agent.Target) error {
		request, err := reply.read(command, a.stdin)
		if err != nil {
			return err
		}
		if request.IsZero() {
			const needed = "--agent-reply, --agent-reply-file, --done, --answered, --declined or --question"
			return invalid("reply needs %s", needed).
				WithHelp("Run " + wording.CommandOn(target.Name, "reply", "--agent-reply '<what changed>'"))
		}
		closed, steps, err := a.agent.Reply(command.Context(), target, request)
		if err != nil {
			return err
		}
		sent := sentReply{session: session{File: target.ReviewName(), Status: protocol.StatusSent}, Closed: &closed}
		if a.asAxi {
			sent.Closed, steps = nil, steps[len(steps)-1:]
		}
		return a.print(replyResult{Reply: sent, NextStep: wording.NextStep(steps...)})
	})
	return command
}

// replyFlags are the ways to give a reply.
type replyFlags struct {
	text, file                          string
	done, answered, declined, questions []string
}

func (f *replyFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.text, "agent-reply", "",
		"Show this Markdown `TEXT` in the page and mark the notes that you have seen done")
	command.Flags().StringVar(&f.file, "agent-reply-file", "", "Read the reply from `PATH`, or from stdin if it is -")
	command.Flags().StringArrayVar(&f.done, "done", nil, "Mark one note done, as `ID[=text]`; repeatable")
	command.Flags().StringArrayVar(&f.answered, "answered", nil,
		"Answer one note that needs no change, as `ID=text`; repeatable")
	command.Flags().StringArrayVar(&f.declined, "declined", nil, "Decline one note, as `ID=reason`; repeatable")
	command.Flags().StringArrayVar(&f.questions, "question", nil, "Ask about one note, as `ID=text`; repeatable")
}

// read returns the reply, which is zero if no flag was given.
func (f *replyFlags) read(command *cobra.Command, stdin *os.File) (reply protocol.ReplyRequest, err error) {
	inline, fromFile := command.Flags().Changed("agent-reply"), command.Flags().Changed("agent-reply-file")
	if inline && fromFile {
		return reply, invalid("--agent-reply and --agent-reply-file cannot be combined")
	}
	reply.Text = f.text
	if fromFile {
		reply.Text, err = readText(f.file, stdin, review.MaxReplyBytes)
		if err != nil {
			return reply, invalid("cannot read the reply: %v", err)
		}
	}
	reply.Answers, err = f.answers()
	if err != nil {
		return reply, err
	}
	if !inline && !fromFile && reply.IsZero() {
		return reply, nil
	}
	return reply, review.CheckReply(reply.Text, reply.Answers)
}

// answers returns what was said about single notes, in the order of the notes.
func (f *replyFlags) answers() (answers []review.NoteOutcome, err error) {
	for _, flag := range []struct {
		outcome review.Outcome
		values  []string
	}{
		{review.OutcomeDone, f.done},
		{review.OutcomeAnswered, f.answered},
		{review.OutcomeDeclined, f.declined},
		{review.OutcomeQuestion, f.questions},
	} {
		for _, value := range flag.values {
			number, text, _ := strings.Cut(value, "=")
			id, err := strconv.Atoi(number)
			if err != nil {
				return nil, invalid("--%s takes one note's id, then = and its text, not %q", flag.outcome, value)
			}
			answers = append(answers, review.NoteOutcome{ID: id, Outcome: flag.outcome, Text: text})
		}
	}
	slices.SortFunc(answers, func(a, b review.NoteOutcome) int { return cmp.Compare(a.ID, b.ID) })
	return answers, nil
}

// readText reads UTF-8, or the UTF-16 that PowerShell writes, to just past the limit.
func readText(path string, source *os.File, limit int64) (_ string, err error) {
	if path != "-" {
		source, err = os.Open(path)
		if err != nil {
			return "", err
		}
		defer func() { _ = source.Close() }()
	}
	decoded := transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, limit+1))
	return string(text), err
}
