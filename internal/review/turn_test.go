package review_test

import (
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

var (
	ownerLink = review.Link{ID: 1, Role: review.RoleOwner}
	guestLink = review.Link{ID: 2, Role: review.RoleGuest}
)

func with(author review.Link, statuses ...review.NoteStatus) review.Standing {
	var standing review.Standing
	for _, status := range statuses {
		standing.Unsettled = append(standing.Unsettled, review.NoteCount{LinkID: author.ID, Status: status, Count: 1})
	}
	return standing
}

func TestWhoseTurnItIs(t *testing.T) {
	now := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	listener := &review.Listener{}
	and := func(standing review.Standing, change func(*review.Standing)) review.Standing {
		change(&standing)
		return standing
	}
	took := func(s *review.Standing) { s.SeenAt = now }
	ended := func(s *review.Standing) { s.EndedBy = review.PartyUser }
	failed := func(s *review.Standing) { s.TaskState, s.TaskAt = review.TaskFailed, now }
	pending := func(s *review.Standing) { s.TaskState = review.TaskPending }
	for _, test := range []struct {
		standing review.Standing
		listener *review.Listener
		want     string
	}{
		{with(ownerLink), nil, "nobody: No agent is listening"},
		{with(ownerLink, "draft"), listener, "person: The agent is waiting for your notes"},
		{with(ownerLink, "queued"), nil, "person: 1 note to send"},
		{with(guestLink, "queued", "changed"), nil, "nobody: No agent is listening"},
		{with(ownerLink, "sent"), nil, "person: 1 note not delivered: no agent is listening"},
		{with(ownerLink, "sent"), listener, "agent: On its way to the agent"},
		{and(with(ownerLink, "sent"), pending), nil, "agent: On its way to the agent"},
		{and(with(ownerLink, "sent"), failed), nil, "person: The agent stopped, and left 1 note"},
		{and(with(ownerLink, "seen", "sent", "changed"), took), nil, "agent: The agent is working"},
		{with(ownerLink, "seen"), nil, "person: The agent has not answered 1 note"},
		{and(with(ownerLink, "seen"), took), listener, "person: The agent has not answered 1 note"},
		{and(with(ownerLink, "seen", "asked"), took), nil, "person: 1 question for you"},
		{with(ownerLink, "changed", "unchanged", "declined"), listener, "person: 3 answers to check"},
		{with(guestLink, "declined"), nil, "person: 1 answer to check"},
		{review.Standing{Asks: 2}, nil, "person: 2 questions for you"},
		{review.Standing{LastMessage: 3, Replied: true}, listener, "person: New reply"},
		{review.Standing{Replied: true}, nil, "person: The agent has replied"},
		{and(with(ownerLink, "asked"), ended), nil, "ended: Ended"},
		{and(with(ownerLink, "sent"), ended), nil, "person: 1 note not delivered: no agent is listening"},
	} {
		status := test.standing.Status(ownerLink, test.listener, now)
		if got := string(status.Turn) + ": " + status.Words; got != test.want {
			t.Errorf("%+v: got %q, want %q", test.standing.Unsettled, got, test.want)
		}
	}
}

func TestAnAgentThatFallsSilentHandsTheTurnBack(t *testing.T) {
	now, standing := time.Now(), with(ownerLink, "seen")
	standing.SeenAt = now
	if lapsed := standing.Lapsed(ownerLink, nil, now); lapsed == nil || lapsed.Reason != review.ReasonUnanswered {
		t.Errorf("got %+v", lapsed)
	}
}

func TestAGuestIsAskedOnlyAboutTheirOwnNotes(t *testing.T) {
	standing := with(ownerLink, "asked", "declined")
	standing.Asks = 1
	if tally := standing.Status(guestLink, nil, time.Now()).Tally; tally != (review.Tally{}) {
		t.Errorf("got %+v", tally)
	}
}
