package state

import "github.com/lavish-editor/lavish/internal/review"

func (t tx) Standings(key string) ([]review.Standing, error) {
	fields := func(s *review.Standing) []any {
		return append(reviewFields(&s.Review), &s.Token, &s.Questions, &s.Unanswered, &s.Replied, instant{&s.BusyAt}, &s.TaskState, instant{&s.TaskAt})
	}
	const sent = ` FROM notes WHERE review = key AND state = 'sent'`
	which := `key = ?`
	if key == "" {
		which = `? = ''`
	}
	return selectAll(t, fields, `SELECT `+reviewColumns+`,
			(SELECT token FROM links WHERE review = key AND role = 'owner'),
			(SELECT count(*)`+sent+` AND outcome = 'question' AND id NOT IN (SELECT reply_to`+sent+`))
				+ (SELECT count(*) FROM replies WHERE review = key AND options IS NOT NULL
					AND position NOT IN (SELECT coalesce(input ->> 'question', 0)`+sent+` AND link IN (SELECT id FROM links WHERE review = key AND role = 'owner'))),
			(SELECT count(*)`+sent+` AND done_at IS NULL),
			coalesce((SELECT max(position) FROM replies WHERE review = key), 0) > coalesce((SELECT max(position)`+sent+`), 0),
			(SELECT max(seen_at)`+sent+` AND done_at IS NULL),
			coalesce((SELECT state FROM tasks WHERE id = last_task), ''), (SELECT changed_at FROM tasks WHERE id = last_task)
		FROM reviews WHERE `+which, key)
}
