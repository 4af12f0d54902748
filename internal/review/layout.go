package review

// This file holds what the layout audit finds. issue.go has what becomes of it.

// Viewport is a class of widths.
type Viewport string

// The viewport classes.
const (
	Mobile  Viewport = "mobile"
	Compact Viewport = "compact"
	Desktop Viewport = "desktop"
)

// The widest of each class, and the width at which it is tried.
const (
	MobileUpTo   = 640
	CompactUpTo  = 1024
	MobileWidth  = 390
	CompactWidth = 820
	DesktopWidth = 1280
)

// MaxFindings is how many one check reports, and one note asks to have fixed.
const MaxFindings = 50

// MaxFolded is how many folded elements one check names.
const MaxFolded = 1000

// TagLayout is the tag of a note that asks for layout issues to be fixed.
const TagLayout = "layout-warnings"

// Rule is a kind of layout fault.
type Rule string

// The rules.
const (
	RulePageOverflow       Rule = "page-horizontal-overflow"
	RuleClippedText        Rule = "clipped-text"
	RuleClippedControl     Rule = "clipped-control"
	RuleUnreachableControl Rule = "viewport-unreachable-control"
	RuleUnreachableContent Rule = "viewport-unreachable-content"
	RuleOverlappingText    Rule = "overlapping-text"
	RuleClippedLabel       Rule = "clipped-svg-label"
	RuleOverlappingLabels  Rule = "overlapping-svg-labels"
	RuleUnreadableText     Rule = "unreadable-text"
)

// Finding is one fault, with the element that causes it.
type Finding struct {
	Rule       Rule   `json:"rule"`
	Target     Target `json:"target"`
	Detail     string `json:"detail"`
	Axis       string `json:"axis"`
	OverflowPx int    `json:"overflow_px"`
}

// Audit is one check of a page. Only a complete one can clear an issue.
type Audit struct {
	Complete bool      `json:"complete"`
	Width    int       `json:"width"`
	Findings []Finding `json:"findings"`
	// Folded are the hidden tabs, slides and folds, whose insides were not checked.
	Folded []int `json:"folded"`
}

// Edition tells versions of a page apart. Its styles and scripts can change while its revision stays.
type Edition struct {
	Revision int `json:"revision"`
	// FilesAt is when the newest of those was saved.
	FilesAt int64 `json:"files_at"`
}

// LayoutReport is a tab's Audit. One with no width says that the page did not load.
type LayoutReport struct {
	Audit
	Page    string  `json:"page"`
	Edition Edition `json:"edition"`
}

// IssueStatus is where a layout issue stands.
type IssueStatus string

// The issue statuses. The first five are unresolved.
const (
	IssueOpen       IssueStatus = "open"
	IssueQueued     IssueStatus = "queued"
	IssueRecurring  IssueStatus = "recurring"
	IssueUnverified IssueStatus = "unverified"
	IssueReopened   IssueStatus = "reopened"
	IssueResolved   IssueStatus = "resolved"
	IssueDismissed  IssueStatus = "dismissed"
	IssueObsolete   IssueStatus = "obsolete"
)

// Issue is one fault of one culprit, which is followed from save to save and from width to width.
type Issue struct {
	Finding
	ID       string      `json:"id"`
	Page     string      `json:"page"`
	Viewport Viewport    `json:"viewport"`
	Status   IssueStatus `json:"status"`
	// Seen, SeenAt and Line are of the last check that found it. Width is the one of Widths that Viewport and the
	// Finding's measures describe.
	Seen   Edition `json:"seen"`
	SeenAt int64   `json:"seen_at"`
	Width  int     `json:"width"`
	Line   int     `json:"line"`
	// Attempts counts the times that a fix was sent for.
	Attempts int `json:"attempts"`
	// AskedAt is the review's newest revision when that was last done.
	AskedAt int `json:"asked_at"`
	// Note names the unsent note that asks for a fix.
	Note string `json:"note,omitempty"`
	// Before is the status to go back to if that note is removed, or once a check verifies it.
	Before IssueStatus `json:"before,omitempty"`
	// Widths are those at which it has been seen, narrowest first.
	Widths []Sighting `json:"widths"`
	// FormerIDs are the ids of issues that turned out to be this one.
	FormerIDs []string `json:"former_ids,omitempty"`
}
