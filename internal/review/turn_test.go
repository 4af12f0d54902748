package review_test

import (
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

func TestAQuestionIsOpenUntilItIsAnsweredOrReplaced(t *testing.T) {
	asked := review.Reply{Order: 2, Options: &review.Options{}}
	aboutNote := review.Reply{Order: 2, NoteID: 1, Outcome: review.OutcomeQuestion}
	done := review.Reply{Order: 3, NoteID: 1, Outcome: review.OutcomeDone}
	for name, test := range map[string]struct {
		replies  []review.Reply
		response review.Response
		open     int
	}{
		"answered":               {[]review.Reply{asked}, review.Response{Order: 3, Question: 2}, 0},
		"answered by a guest":    {[]review.Reply{asked}, review.Response{Order: 3, Question: 2, FromGuest: true}, 1},
		"another note was sent":  {[]review.Reply{asked}, review.Response{Order: 3}, 1},
		"followed in its thread": {[]review.Reply{aboutNote}, review.Response{Order: 3, ReplyTo: 1}, 0},
		"followed before":        {[]review.Reply{aboutNote}, review.Response{Order: 1, ReplyTo: 1}, 1},
		"settled by the agent":   {[]review.Reply{aboutNote, done}, review.Response{}, 0},
	} {
		if open := review.OpenQuestions(test.replies, []review.Response{test.response}); len(open) != test.open {
			t.Errorf("%s: %d open, want %d", name, len(open), test.open)
		}
	}
}

func TestWhoseTurnItIs(t *testing.T) {
	question := []review.Reply{{Order: 2, Options: &review.Options{}}}
	for name, test := range map[string]struct {
		standing review.Standing
		listener *review.Listener
		want     review.Turn
	}{
		"nothing was said":    {review.Standing{}, nil, review.TurnNobody},
		"an agent listens":    {review.Standing{}, &review.Listener{}, review.TurnPerson},
		"a note waits":        {review.Standing{Unanswered: 1}, nil, review.TurnAgent},
		"all were answered":   {review.Standing{Replied: true}, nil, review.TurnPerson},
		"some were answered":  {review.Standing{Replied: true, Unanswered: 1}, nil, review.TurnAgent},
		"the agent has asked": {review.Standing{Unanswered: 1, Asked: question}, nil, review.TurnPerson},
		"it ended, unanswered": {
			review.Standing{Review: review.Review{EndedBy: "user"}, Asked: question}, nil, "ended",
		},
	} {
		if got := test.standing.Status(test.listener, time.Now()).Turn; got != test.want {
			t.Errorf("%s: %s, want %s", name, got, test.want)
		}
	}
}
