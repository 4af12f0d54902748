package protocol

// This file holds what the review page and the server say about exporting and publishing.

// Omission is something that an export left out or changed.
type Omission struct {
	Kind string `json:"kind"`
	Ref  string `json:"ref"`
	// Line is in the page. For what a stylesheet or script refers to, Reason has that file's line too.
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// ExportRequest names one of a review's pages; none stands for the review's file.
type ExportRequest struct {
	Page string `json:"page,omitempty"`
}

// ExportReport is what an export would hold, and where it would be published.
type ExportReport struct {
	Bytes      int        `json:"bytes"`
	Unresolved []Omission `json:"unresolved_local_assets,omitempty"`
	Notices    []Omission `json:"notices,omitempty"`
	Host       string     `json:"host"`
}

// ShareRequest is the body of POST /api/<key>/share. With no password the page is public.
type ShareRequest struct {
	ExportRequest
	Password         string `json:"password,omitempty"`
	GeneratePassword bool   `json:"generate_password,omitempty"`
}

// Site is a published page. Password is set only when Lavish made it up.
type Site struct {
	URL       string `json:"url"`
	SiteID    string `json:"site_id,omitempty"`
	UpdateKey string `json:"update_key,omitempty"`
	Status    string `json:"status"`
	Password  string `json:"password,omitempty"`
}
