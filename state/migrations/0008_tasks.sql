ALTER TABLE reviews ADD COLUMN folder TEXT NOT NULL DEFAULT ''; -- empty for the file's own
ALTER TABLE reviews ADD COLUMN wake INTEGER NOT NULL DEFAULT 0;
ALTER TABLE reviews ADD COLUMN last_task INTEGER NOT NULL DEFAULT 0;

ALTER TABLE notes ADD COLUMN sent_by_page INTEGER NOT NULL DEFAULT 0;

CREATE TABLE tasks (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  review     TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  state      TEXT NOT NULL,
  reason     TEXT NOT NULL,
  notes      TEXT NOT NULL, -- JSON
  since      INTEGER NOT NULL, -- the conversation's last position when the last run began
  ran_ms     INTEGER NOT NULL,
  changed_at INTEGER NOT NULL,
  deadline   INTEGER
) STRICT;
CREATE INDEX tasks_review ON tasks (review, id);
CREATE INDEX tasks_active ON tasks (changed_at, id) WHERE state IN ('pending', 'running', 'awaiting_user');

CREATE TABLE handoffs (
  id         TEXT PRIMARY KEY,
  review     TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
