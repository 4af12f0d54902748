package protocol

import "time"

// ForgetRequest is the body of POST /api/<key>/forget, which needs none.
type ForgetRequest struct {
	// DryRun asks only what would be forgotten.
	DryRun bool `json:"dry_run,omitempty"`
}

// ForgetEndedRequest is the body of POST /api/forget-ended.
type ForgetEndedRequest struct {
	ForgetRequest
	// AgeMS is how long a review must have been ended and unchanged.
	AgeMS int64 `json:"age_ms"`
	// WithUnread includes the reviews with notes that no agent has had.
	WithUnread bool `json:"with_unread,omitempty"`
}

// ForgetResult says what was forgotten, or would be.
type ForgetResult struct {
	Status    Status        `json:"status"`
	Forgotten []EndedReview `json:"forgotten"`
	// Cutoff is the moment that an age stood for.
	Cutoff time.Time `json:"cutoff,omitzero"`
	// Kept are old enough, and have a reason to stay.
	Kept []EndedReview `json:"kept,omitempty"`
	// Warning says what may be left on the disk of those that were forgotten.
	Warning string `json:"warning,omitempty"`
}

// EndedReview is a review that was asked to be forgotten.
type EndedReview struct {
	Key       string    `json:"key"`
	File      string    `json:"file"`
	ChangedAt time.Time `json:"changed_at"`
	// Unread counts the notes that no agent has had.
	Unread int `json:"unread"`
	// Unsent counts those of them that no poll would deliver.
	Unsent int `json:"unsent,omitempty"`
	// Reason says why it was kept.
	Reason string `json:"reason,omitempty"`
}
