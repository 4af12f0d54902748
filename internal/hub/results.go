package hub

import (
	"cmp"
	"strconv"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

// resultOf puts a delivery in the form in which a poll is answered.
func resultOf(delivery service.Delivery) protocol.PollResult {
	of := delivery.Review
	result := protocol.PollResult{
		Status:      protocol.StatusWaiting,
		EndedBy:     of.EndedBy,
		Verdict:     of.Verdict,
		Unanswered:  delivery.Unanswered,
		Prompts:     wording.Prompts(of, delivery.Notes),
		LastFailure: delivery.LastFault(),
		Outline:     delivery.Outline,
		Page:        delivery.Entry,
	}
	for _, fault := range delivery.Faults {
		result.Failures = append(result.Failures, wording.Fault(of, fault))
	}
	for i, note := range delivery.Notes {
		// The outline knows an element by its number.
		if at := note.Location(); at.Line > 0 && note.Page == delivery.Entry {
			result.Prompts[i].UID = cmp.Or(result.Prompts[i].UID, strconv.Itoa(at.Element))
		}
	}
	switch {
	case len(delivery.Notes)+len(delivery.Faults) > 0:
		result.Status = protocol.StatusFeedback
	case of.Ended():
		result.Status = protocol.StatusEnded
	}
	return result
}
