package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lavish-editor/lavish/internal/client"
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
		Example: "lavish reply plan.html --agent-reply 'Both fixed'\nlavish reply plan.html --agent-reply-file summary.md",
		Args:    oneFile,
	}
	reply.addTo(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		page, err := targetOf(args[0])
		if err != nil {
			return err
		}
		text, err := reply.read(command, a.stdin)
		if err != nil {
			return err
		} else if text == "" {
			return protocol.Failf(protocol.CodeValidation, "reply needs --agent-reply or --agent-reply-file").
				WithHelp("Run " + page.command("reply", "--agent-reply '<what changed>'"))
		}
		server, err := client.Connect(command.Context(), a.settings)
		if err != nil {
			return err
		}
		if err := server.Reply(command.Context(), page.key(), text); err != nil {
			return page.advise(err)
		}
		return a.print(replyResult{
			Reply:    session{File: page.file, Status: protocol.StatusSent},
			NextStep: "Run " + page.command("poll") + " to wait for more notes",
		})
	}
	return command
}

// replyFlags are the two ways to give a reply.
type replyFlags struct{ text, file string }

func (f *replyFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.text, "agent-reply", "", "Show this Markdown `TEXT` in the page and mark the notes that you have seen done")
	command.Flags().StringVar(&f.file, "agent-reply-file", "", "Read the reply from `PATH`, or from stdin if it is -")
}

// read returns the reply, or "" if neither flag was given.
func (f *replyFlags) read(command *cobra.Command, stdin *os.File) (text string, err error) {
	inline, fromFile := command.Flags().Changed("agent-reply"), command.Flags().Changed("agent-reply-file")
	switch {
	case inline && fromFile:
		return "", protocol.Failf(protocol.CodeValidation, "--agent-reply and --agent-reply-file cannot be combined")
	case inline:
		text = f.text
	case fromFile:
		if text, err = readText(f.file, stdin); err != nil {
			return "", protocol.Failf(protocol.CodeValidation, "cannot read the reply: %v", err)
		}
	default:
		return "", nil
	}
	return text, review.CheckReply(text)
}

// readText reads UTF-8, or the UTF-16 that PowerShell writes, to just past the limit.
func readText(path string, source *os.File) (_ string, err error) {
	if path != "-" {
		if source, err = os.Open(path); err != nil {
			return "", err
		}
		defer func() { _ = source.Close() }()
	}
	decoded := transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, protocol.MaxReplyBytes+1))
	return string(text), err
}
