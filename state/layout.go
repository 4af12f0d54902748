package state

import "github.com/lavish-editor/lavish/internal/review"

func (t tx) Issues(key string) ([]review.Issue, error) {
	issues, err := selectOne(t, func(all *[]review.Issue) []any { return []any{jsonText{all}} }, `SELECT issues FROM layout WHERE review = ?`, key)
	if issues == nil {
		return nil, err
	}
	return *issues, nil
}

func (t tx) SaveIssues(key string, issues []review.Issue) error {
	return t.exec(`INSERT OR REPLACE INTO layout (review, issues) VALUES (?, ?)`, key, jsonText{issues})
}
