package protocol

import "github.com/lavish-editor/lavish/internal/review"

// TicketHeader carries the id of a Ticket.
const TicketHeader = "X-Lavish-Ticket"

// Ticket lets one request be carried out once, however often it is sent.
type Ticket struct {
	ID string `json:"id"`
}

// TicketOutcome is what came of the request that a ticket was for: its answer, or its failure.
type TicketOutcome struct {
	Result  any             `json:"result,omitempty"`
	Failure *review.Failure `json:"failure,omitempty"`
}
