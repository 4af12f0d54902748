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

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

type replyResult struct {
	Reply    session `json:"reply"`
	NextStep string  `json:"next_step"`
}

func (a *app) replyCommand() *cobra.Command {
	var reply replyFlags
	command := &cobra.Command{
		Use:     "reply <file>",
		Short:   "Answer the notes that you have seen, without waiting for more",
		Example: "lavish reply plan.html --agent-reply 'Both fixed'\nlavish reply plan.html --done 4 --declined 5='Out of scope' --question 6='Which region?'",
		Args:    oneFile,
	}
	reply.addTo(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		page, err := a.targetOf(args[0])
		if err != nil {
			return err
		}
		request, err := reply.read(command, a.stdin)
		if err != nil {
			return err
		} else if request.IsZero() {
			return protocol.Failf(protocol.CodeValidation, "reply needs --agent-reply, --agent-reply-file, --done, --declined or --question").
				WithHelp("Run " + page.command("reply", "--agent-reply '<what changed>'"))
		}
		server, err := client.Connect(command.Context(), a.settings)
		if err != nil {
			return err
		}
		request.FromTask = page.inTask
		if err := server.Reply(command.Context(), page.key(), request); err != nil {
			return page.advise(err)
		}
		return a.print(replyResult{
			Reply:    session{File: page.file, Status: protocol.StatusSent},
			NextStep: page.toWait("more notes"),
		})
	}
	return command
}

// replyFlags are the ways to give a reply.
type replyFlags struct {
	text, file                string
	done, declined, questions []string
}

func (f *replyFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.text, "agent-reply", "", "Show this Markdown `TEXT` in the page and mark the notes that you have seen done")
	command.Flags().StringVar(&f.file, "agent-reply-file", "", "Read the reply from `PATH`, or from stdin if it is -")
	command.Flags().StringArrayVar(&f.done, "done", nil, "Mark one note done, as `ID[=text]`; repeatable")
	command.Flags().StringArrayVar(&f.declined, "declined", nil, "Decline one note, as `ID=reason`; repeatable")
	command.Flags().StringArrayVar(&f.questions, "question", nil, "Ask about one note, as `ID=text`; repeatable")
}

// read returns the reply, which is zero if no flag was given.
func (f *replyFlags) read(command *cobra.Command, stdin *os.File) (reply protocol.ReplyRequest, err error) {
	inline, fromFile := command.Flags().Changed("agent-reply"), command.Flags().Changed("agent-reply-file")
	if reply.Text = f.text; inline && fromFile {
		return reply, protocol.Failf(protocol.CodeValidation, "--agent-reply and --agent-reply-file cannot be combined")
	} else if fromFile {
		if reply.Text, err = readText(f.file, stdin, protocol.MaxReplyBytes); err != nil {
			return reply, protocol.Failf(protocol.CodeValidation, "cannot read the reply: %v", err)
		}
	}
	for outcome, given := range map[protocol.Outcome][]string{
		protocol.OutcomeDone: f.done, protocol.OutcomeDeclined: f.declined, protocol.OutcomeQuestion: f.questions,
	} {
		for _, value := range given {
			number, text, _ := strings.Cut(value, "=")
			id, err := strconv.Atoi(number)
			if err != nil {
				return reply, protocol.Failf(protocol.CodeValidation, "--%s takes one note's id, then = and its text, not %q", outcome, value)
			}
			reply.Answers = append(reply.Answers, protocol.Answer{ID: id, Outcome: outcome, Text: text})
		}
	}
	slices.SortFunc(reply.Answers, func(a, b protocol.Answer) int { return cmp.Compare(a.ID, b.ID) })
	if !inline && !fromFile && reply.IsZero() {
		return reply, nil
	}
	return reply, review.CheckReply(reply)
}

// readText reads UTF-8, or the UTF-16 that PowerShell writes, to just past the limit.
func readText(path string, source *os.File, limit int64) (_ string, err error) {
	if path != "-" {
		if source, err = os.Open(path); err != nil {
			return "", err
		}
		defer func() { _ = source.Close() }()
	}
	decoded := transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, limit+1))
	return string(text), err
}
