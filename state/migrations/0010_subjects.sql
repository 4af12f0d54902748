ALTER TABLE reviews ADD COLUMN kind TEXT NOT NULL DEFAULT 'file';

ALTER TABLE notes ADD COLUMN kind TEXT NOT NULL DEFAULT ''; -- empty until the note is next saved
ALTER TABLE notes ADD COLUMN other_parts TEXT; -- JSON: the parts of its anchor after the first
-- An agent is the id of a task, 0 for all other callers, or -1 for nobody.
ALTER TABLE notes ADD COLUMN holder INTEGER NOT NULL DEFAULT 0;
ALTER TABLE replies ADD COLUMN author INTEGER NOT NULL DEFAULT 0;

-- A task that has yet to end holds the notes that it has seen, and wrote what was said since its last run began.
UPDATE notes SET holder = tasks.id
FROM tasks, json_each(tasks.notes) AS given
WHERE tasks.state IN ('running', 'awaiting_user')
  AND notes.review = tasks.review AND notes.id = given.value AND notes.seen_at IS NOT NULL;
UPDATE replies SET author = tasks.id
FROM tasks
WHERE tasks.state IN ('running', 'awaiting_user')
  AND replies.review = tasks.review AND replies.position > tasks.since;
-- A task's note that waits again was given back, so no other agent has seen it.
UPDATE notes SET holder = -1
FROM tasks, json_each(tasks.notes) AS given
WHERE notes.review = tasks.review AND notes.id = given.value AND notes.seen_at IS NULL;

CREATE INDEX replies_asking ON replies (review, position) WHERE options IS NOT NULL;
CREATE INDEX notes_asked ON notes (review, id) WHERE outcome = 'question';

-- A large revision is written in parts, each in a transaction of its own, before its row is.
ALTER TABLE revisions ADD COLUMN parts TEXT NOT NULL DEFAULT ''; -- their name; empty if content has it all
CREATE TABLE revision_parts (
  review  TEXT NOT NULL,
  name    TEXT NOT NULL,
  part    INTEGER NOT NULL, -- from 0
  content BLOB NOT NULL,
  PRIMARY KEY (review, name, part)
) STRICT;

-- The intent to write a suggestion into a page, from before the write until the note says what came of it.
CREATE TABLE edits (
  review    TEXT PRIMARY KEY REFERENCES reviews ON DELETE CASCADE,
  prompt_id TEXT NOT NULL,
  undo      INTEGER NOT NULL,
  page      TEXT NOT NULL,
  hash      TEXT NOT NULL,
  target    TEXT NOT NULL -- JSON
) STRICT;
