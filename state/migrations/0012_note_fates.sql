ALTER TABLE reviews ADD COLUMN end_is_known INTEGER NOT NULL DEFAULT 0;
-- Earlier formats did not record this, and it is safer to warn that an agent may know.
UPDATE reviews SET end_is_known = ended_by != '';

ALTER TABLE links ADD COLUMN read_through INTEGER NOT NULL DEFAULT 0;
UPDATE links SET read_through = (SELECT last_position FROM reviews WHERE key = review);

ALTER TABLE replies ADD COLUMN answered_by INTEGER NOT NULL DEFAULT 0; -- the id of a note
ALTER TABLE replies ADD COLUMN dismissed INTEGER NOT NULL DEFAULT 0;
UPDATE replies SET answered_by = coalesce((SELECT min(notes.id) FROM notes JOIN links ON links.id = link
  WHERE notes.review = replies.review AND state = 'sent' AND role = 'owner' AND notes.position > replies.position
    AND (input ->> 'question' = replies.position OR input IS NULL AND anchor IS NULL AND reply_to = 0)), 0)
WHERE options IS NOT NULL;
DROP INDEX replies_asking;
CREATE INDEX replies_asking ON replies (review, answered_by) WHERE options IS NOT NULL;
CREATE INDEX replies_messages ON replies (review, position) WHERE note = 0 AND options IS NULL;

ALTER TABLE notes ADD COLUMN intent TEXT NOT NULL DEFAULT '';
ALTER TABLE notes ADD COLUMN blocking INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notes ADD COLUMN round INTEGER NOT NULL DEFAULT -1; -- -1 if it is not known
ALTER TABLE notes ADD COLUMN closed_by INTEGER NOT NULL DEFAULT 0; -- the position of a reply
ALTER TABLE notes ADD COLUMN followed_by INTEGER NOT NULL DEFAULT 0; -- the id of a note
ALTER TABLE notes ADD COLUMN evidence TEXT; -- JSON
ALTER TABLE notes ADD COLUMN read_at INTEGER;
ALTER TABLE notes ADD COLUMN resolved_at INTEGER;
-- These two hold what the rules make of the other columns, so that notes can be counted without being read.
ALTER TABLE notes ADD COLUMN status TEXT NOT NULL DEFAULT '';
ALTER TABLE notes ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;

UPDATE notes SET round = rounds.number FROM rounds
WHERE rounds.review = notes.review AND rounds.link = notes.link AND rounds.at = notes.sent_at;

UPDATE notes SET closed_by = answers.position
FROM (SELECT review, created_at, max(position) AS position FROM replies WHERE note = 0 GROUP BY 1, 2) AS answers
WHERE answers.review = notes.review AND answers.created_at = notes.done_at;
UPDATE notes SET closed_by = answers.position
FROM (SELECT review, note, max(position) AS position FROM replies WHERE note > 0 GROUP BY 1, 2) AS answers
WHERE answers.review = notes.review AND answers.note = notes.id AND notes.done_at IS NOT NULL;

UPDATE notes SET followed_by = later.id
FROM (SELECT review, reply_to, max(id) AS id, max(position) AS position FROM notes WHERE state = 'sent' GROUP BY 1, 2)
  AS later
WHERE later.review = notes.review AND later.reply_to = notes.id AND notes.id > 0
  AND (notes.outcome != 'question' OR later.position > notes.closed_by);

-- Nobody looked for evidence then, and a person should not be asked to go through all their old notes again.
UPDATE notes SET read_at = done_at, resolved_at = done_at WHERE done_at IS NOT NULL AND outcome != 'question';

UPDATE notes SET
  settled = done_at IS NOT NULL AND (resolved_at IS NOT NULL OR followed_by > 0),
  status = CASE
    WHEN state != 'sent' THEN state
    WHEN done_at IS NOT NULL AND outcome = 'question' THEN 'asked'
    WHEN done_at IS NOT NULL AND outcome = 'declined' THEN 'declined'
    WHEN done_at IS NOT NULL THEN 'unchecked'
    WHEN seen_at IS NULL THEN 'sent'
    WHEN working_at IS NULL THEN 'seen'
    ELSE 'working'
  END;

DROP INDEX notes_asked;
CREATE INDEX notes_unsettled ON notes (review, status, link, blocking, seen_at) WHERE settled = 0;
CREATE INDEX notes_followed ON notes (review, followed_by) WHERE followed_by > 0;
CREATE INDEX notes_rounds ON notes (review, link, round) WHERE evidence IS NOT NULL;
