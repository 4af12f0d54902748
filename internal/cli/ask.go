package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

type askResult struct {
	Ask      session `json:"ask"`
	NextStep string  `json:"next_step"`
}

func (a *app) askCommand() *cobra.Command {
	var request protocol.AskRequest
	command := &cobra.Command{
		Use:   "ask <file> QUESTION",
		Short: "Put a question in the conversation; its answer is a note",
		Example: examples(
			"lavish ask plan.html 'Which region first?' --option EU --option US",
			"lavish ask plan.html 'Who must sign off?' --option Legal --option Security --multiple",
		),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return invalid("ask takes a file and one question, in quotes")
			}
			return nil
		},
	}
	command.Flags().StringArrayVar(&request.Choices, "option", nil,
		"Offer `TEXT` as a button; repeatable. A free answer is always possible")
	command.Flags().BoolVar(&request.Multiple, "multiple", false, "Let the person choose several options")
	command.RunE = func(_ *cobra.Command, args []string) error {
		request.Question = args[1]
		if err := review.CheckQuestion(request.Question, request.Options); err != nil {
			return err
		}
		target, err := a.agent.Target(args[0])
		if err != nil {
			return err
		}
		steps, err := a.agent.Ask(command.Context(), target, request)
		if err != nil {
			return err
		}
		return a.print(askResult{
			Ask:      session{File: target.ReviewName(), Status: protocol.StatusSent},
			NextStep: wording.NextStep(steps...),
		})
	}
	return command
}
