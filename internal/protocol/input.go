package protocol

// This file holds what forms, files, questions and scripts add to a review.

// ScriptReport says how a script went in one tab.
type ScriptReport struct {
	ID int `json:"id"`
	// Skipped says that the tab shows another page or version.
	Skipped bool   `json:"skipped,omitempty"`
	Error   string `json:"error,omitempty"`
	Result  string `json:"result,omitempty"`
}

// Snapshot is an outline of the live page.
type Snapshot struct {
	Rows []SnapshotRow `json:"rows"`
	// Omitted counts the rows past the cap.
	Omitted int `json:"omitted"`
}

// SnapshotRow is one element that has words, a name or a value.
type SnapshotRow struct {
	Element int    `json:"element"`
	Depth   int    `json:"depth"`
	Tag     string `json:"tag"`
	Text    string `json:"text"`
	Value   string `json:"value"`
}

// SnapshotReport answers the server's call for a snapshot.
type SnapshotReport struct {
	Snapshot
	Call  string `json:"call"`
	Shown Load   `json:"shown"`
}
