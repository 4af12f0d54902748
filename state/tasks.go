package state

import (
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

const taskColumns = `id, review, state, reason, notes, since, ran_ms, changed_at, deadline`

const taskIsActive = `state IN ('pending', 'running', 'awaiting_user')`

func taskFields(t *review.Task) []any {
	return []any{
		&t.ID, &t.Key, &t.State, &t.Reason, jsonPlain(&t.Notes), &t.Since, &t.RanMS,
		instant{&t.ChangedAt}, instant{&t.Deadline},
	}
}

func (t tx) Task(id int) (*review.Task, error) {
	return selectOne(t, taskFields, `SELECT `+taskColumns+` FROM tasks WHERE id = ?`, id)
}

func (t tx) ActiveTasks() ([]review.Task, error) {
	return selectAll(t, taskFields, `SELECT `+taskColumns+` FROM tasks WHERE `+taskIsActive+` ORDER BY changed_at, id`)
}

func (t tx) EndedTasks(limit int) ([]review.Task, error) {
	return selectAll(t, taskFields,
		`SELECT `+taskColumns+` FROM tasks WHERE NOT `+taskIsActive+` ORDER BY id DESC LIMIT ?`, limit)
}

func (t tx) SaveTask(task *review.Task) error {
	row := t.sql.QueryRow(`INSERT OR REPLACE INTO tasks (`+taskColumns+`)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`, taskFields(task)...)
	return row.Scan(&task.ID)
}

func (t tx) PruneTasks(key string, keep int) ([]int, error) {
	return selectAll(t, only[int], `DELETE FROM tasks
		WHERE id IN (SELECT id FROM tasks WHERE review = ? ORDER BY id DESC LIMIT -1 OFFSET ?)
		RETURNING id`, key, keep)
}

func (t tx) AddHandoff(id, key string, now, expiresAt time.Time) error {
	if err := t.exec(`DELETE FROM handoffs WHERE expires_at <= ?`, instant{&now}); err != nil {
		return err
	}
	return t.insert(`INSERT INTO handoffs (id, review, expires_at)`, []any{id, key, instant{&expiresAt}})
}

func (t tx) TakeHandoff(id string, now time.Time) (*string, error) {
	return selectOne(t, only[string],
		`DELETE FROM handoffs WHERE id = ? AND expires_at > ? RETURNING review`, id, instant{&now})
}
