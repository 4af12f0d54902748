package state

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file reads the facts from which review works out whose turn it is. It applies no rule of its own.

// activityColumns are about the row of reviews that the query is at.
const activityColumns = `
	(SELECT max(seen_at) FROM notes INDEXED BY notes_open WHERE review = key AND done_at IS NULL),
	(SELECT created_at FROM revisions WHERE review = key ORDER BY number DESC LIMIT 1),
	coalesce((SELECT state FROM tasks WHERE id = last_task), ''),
	(SELECT changed_at FROM tasks WHERE id = last_task)`

func activityFields(a *review.Activity) []any {
	return []any{instant{&a.SeenAt}, instant{&a.SavedAt}, &a.TaskState, instant{&a.TaskAt}}
}

func (t tx) Activity(key string) (activity review.Activity, err error) {
	found, err := selectOne(t, activityFields, `SELECT `+activityColumns+` FROM reviews WHERE key = ?`, key)
	if found == nil {
		return activity, err
	}
	return *found, nil
}

func standingFields(s *review.Standing) []any {
	counted := []any{&s.Token, &s.Unanswered, &s.Replied}
	return slices.Concat(reviewFields(&s.Review), activityFields(&s.Activity), counted)
}

func (t tx) Standings(key string) ([]review.Standing, error) {
	const sent = ` FROM notes WHERE review = key AND state = 'sent'`
	standings, err := selectAll(t, standingFields, `SELECT `+reviewColumns+`, `+activityColumns+`,
			(SELECT token FROM links WHERE review = key AND role = 'owner'),
			(SELECT count(*)`+sent+` AND done_at IS NULL),
			coalesce((SELECT max(position) FROM replies WHERE review = key), 0)
				> coalesce((SELECT max(position)`+sent+`), 0)
		FROM reviews WHERE `+oneOrAll(key), key)
	if err != nil {
		return nil, err
	}
	for i := range standings {
		if err := t.addQuestions(&standings[i]); err != nil {
			return nil, err
		}
	}
	return standings, nil
}

// oneOrAll is a condition with one parameter, which is the key of a review, or "" for all of them.
func oneOrAll(key string) string {
	if key == "" {
		return `? = ''`
	}
	return `key = ?`
}

func (t tx) addQuestions(standing *review.Standing) (err error) {
	if standing.Ended() {
		return nil
	}
	standing.Asked, err = selectAll(t, replyFields, `
		SELECT `+replyColumns+` FROM replies WHERE review = ?1 AND options IS NOT NULL
		UNION ALL
		SELECT `+replyColumns+` FROM replies
			WHERE review = ?1 AND EXISTS (SELECT 1 FROM notes WHERE review = ?1 AND outcome = 'question')
			AND note IN (SELECT id FROM notes WHERE review = ?1 AND outcome = 'question')
		ORDER BY position`, standing.Key)
	if err != nil || len(standing.Asked) == 0 {
		return err
	}
	fields := func(r *review.Response) []any { return []any{&r.Order, &r.ReplyTo, &r.Question, &r.FromGuest} }
	standing.Responses, err = selectAll(t, fields, `
		SELECT position, reply_to, coalesce(input ->> 'question', 0) AS question, role = 'guest'
		FROM notes JOIN links ON links.id = link
		WHERE notes.review = ? AND state = 'sent' AND position > ? AND (reply_to > 0 OR question > 0)`,
		standing.Key, standing.Asked[0].Order)
	return err
}
