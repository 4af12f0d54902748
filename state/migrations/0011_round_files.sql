-- A round is a moment with which one person compares the files. Their round 0 is when they were first let in.
CREATE TABLE rounds (
  review  TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  moment  INTEGER NOT NULL, -- counts up across the review's links
  link    INTEGER NOT NULL,
  number  INTEGER NOT NULL,
  at      INTEGER NOT NULL,
  partial INTEGER NOT NULL, -- 1 if the review used files that round_files does not have
  PRIMARY KEY (review, link, number)
) STRICT;

-- A row says what a file held from its moment until that of the file's next row.
CREATE TABLE round_files (
  review   TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  page     TEXT NOT NULL, -- the name of any file, under the served folder
  moment   INTEGER NOT NULL,
  hash     TEXT NOT NULL, -- empty once the file is gone or unused
  size     INTEGER NOT NULL,
  revision INTEGER NOT NULL, -- the one that has its content, or 0
  content  BLOB NOT NULL -- gzipped; empty if a revision has it, or if it was too large
) STRICT;
CREATE INDEX round_files_by_name ON round_files (review, page, moment);

-- Earlier formats kept only the pages that were shown, so their rounds are partial.
CREATE TEMP TABLE sends AS
WITH starts AS (
  SELECT review, id AS link, 0 AS is_send, created_at AS at, max(since, 1) AS revision FROM links
  WHERE review IN (SELECT review FROM revisions)
  UNION ALL
  SELECT notes.review, link, 1, sent_at, max(sent_revision) FROM notes JOIN links ON links.id = link
  WHERE state = 'sent' AND sent_at IS NOT NULL AND sent_revision >= since
    AND notes.review IN (SELECT review FROM revisions)
  GROUP BY notes.review, link, sent_at
  -- An answer to an agent's question is no round, and neither are the applied edits that went along with it.
  HAVING count(input ->> 'question') = 0 OR sum(input ->> 'question' IS NULL AND applied_to = 0) > 0
)
SELECT *,
  row_number() OVER (PARTITION BY review ORDER BY revision, is_send, at) AS moment,
  row_number() OVER (PARTITION BY link ORDER BY is_send, at) - 1 AS number,
  count(*) OVER (PARTITION BY link) AS rounds
FROM starts;
DELETE FROM sends WHERE number > 0 AND number < rounds - 20;

INSERT INTO rounds (review, moment, link, number, at, partial) SELECT review, moment, link, number, at, 1 FROM sends;
INSERT INTO round_files (review, page, moment, hash, size, revision, content)
SELECT sends.review, page, moment, hash, 0, max(revisions.number), x''
FROM sends JOIN revisions ON revisions.review = sends.review AND revisions.number <= sends.revision
GROUP BY sends.review, moment, page;
DROP TABLE sends;
