package state

import "github.com/lavish-editor/lavish/internal/review"

// The JSON names here are frozen, as stored.go explains.

type issueFields struct {
	review.Finding `json:"-"`
	ID             string             `json:"id"`
	Page           string             `json:"page"`
	Viewport       review.Viewport    `json:"viewport"`
	Status         review.IssueStatus `json:"status"`
	Seen           review.Edition     `json:"-"`
	SeenAt         int64              `json:"seen_at"`
	Width          int                `json:"width"`
	Line           int                `json:"line"`
	Attempts       int                `json:"attempts"`
	AskedAt        int                `json:"asked_at"`
	Note           string             `json:"note,omitempty"`
	Before         review.IssueStatus `json:"before,omitempty"`
	Widths         []review.Sighting  `json:"-"`
	FormerIDs      []string           `json:"former_ids,omitempty"`
}

type findingFields struct {
	Rule       review.Rule   `json:"rule"`
	Target     review.Target `json:"-"`
	Detail     string        `json:"detail"`
	Axis       string        `json:"axis"`
	OverflowPx int           `json:"overflow_px"`
}

type storedEdition struct {
	Revision int   `json:"revision"`
	FilesAt  int64 `json:"files_at"`
}

type sightingFields struct {
	Width      int            `json:"width"`
	Checked    review.Edition `json:"-"`
	Gone       bool           `json:"gone,omitempty"`
	Detail     string         `json:"detail"`
	OverflowPx int            `json:"overflow_px"`
}

type storedSighting struct {
	sightingFields
	Checked storedEdition `json:"checked"`
}

func storeSighting(sighting review.Sighting) storedSighting {
	return storedSighting{sightingFields: sightingFields(sighting), Checked: storedEdition(sighting.Checked)}
}

func (s storedSighting) load() review.Sighting {
	sighting := review.Sighting(s.sightingFields)
	sighting.Checked = review.Edition(s.Checked)
	return sighting
}

type storedIssue struct {
	issueFields
	findingFields
	Target storedTarget     `json:"target"`
	Seen   storedEdition    `json:"seen"`
	Widths []storedSighting `json:"widths"`
}

func storeIssue(issue review.Issue) storedIssue {
	return storedIssue{
		issueFields: issueFields(issue), findingFields: findingFields(issue.Finding),
		Target: storeTarget(issue.Target), Seen: storedEdition(issue.Seen),
		Widths: convertAll(issue.Widths, storeSighting),
	}
}

func (s storedIssue) load() review.Issue {
	issue := review.Issue(s.issueFields)
	issue.Finding = review.Finding(s.findingFields)
	issue.Target = s.Target.load()
	issue.Seen = review.Edition(s.Seen)
	issue.Widths = convertAll(s.Widths, storedSighting.load)
	if len(issue.Widths) == 0 {
		issue.Widths = []review.Sighting{issue.OnlySighting()}
	}
	return issue
}

func issuesField(issues *[]review.Issue) []any { return []any{jsonList(issues, storeIssue)} }

func (t tx) Issues(key string) ([]review.Issue, error) {
	issues, err := selectOne(t, issuesField, `SELECT issues FROM layout WHERE review = ?`, key)
	if issues == nil {
		return nil, err
	}
	return *issues, nil
}

func (t tx) SaveIssues(key string, issues []review.Issue) error {
	return t.insert(`INSERT OR REPLACE INTO layout (issues, review)`, append(issuesField(&issues), key))
}
