-- Times are milliseconds since 1970, and NULL until the thing has happened.

CREATE TABLE reviews (
  key           TEXT PRIMARY KEY,
  file          TEXT NOT NULL,
  root          TEXT NOT NULL,
  ended_by      TEXT NOT NULL, -- empty while open
  version       INTEGER NOT NULL,
  last_note_id  INTEGER NOT NULL,
  last_position INTEGER NOT NULL,
  last_revision INTEGER NOT NULL,
  created_at    INTEGER NOT NULL,
  updated_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX reviews_open ON reviews (key) WHERE ended_by = '';

CREATE TABLE links (
  id             INTEGER PRIMARY KEY,
  review         TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  role           TEXT NOT NULL,
  name           TEXT NOT NULL,
  token          TEXT NOT NULL,
  artifact_token TEXT NOT NULL,
  created_at     INTEGER NOT NULL
) STRICT;
CREATE INDEX links_review ON links (review);

CREATE TABLE revisions (
  review     TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  number     INTEGER NOT NULL,
  page       TEXT NOT NULL,
  hash       TEXT NOT NULL, -- SHA-256 of the file's bytes
  created_at INTEGER NOT NULL,
  content    BLOB NOT NULL, -- the file's bytes, gzipped
  PRIMARY KEY (review, number)
) STRICT;

CREATE TABLE notes (
  review        TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  prompt_id     TEXT NOT NULL,
  link          INTEGER NOT NULL REFERENCES links,
  author        TEXT NOT NULL,
  state         TEXT NOT NULL,
  tag           TEXT NOT NULL,
  page          TEXT NOT NULL,
  revision      INTEGER NOT NULL,
  reply_to      INTEGER NOT NULL, -- 0 for none
  writer        TEXT NOT NULL,
  version       INTEGER NOT NULL,
  position      INTEGER NOT NULL,
  id            INTEGER NOT NULL, -- 0 until sent
  leases        INTEGER NOT NULL,
  created_at    INTEGER NOT NULL,
  sent_at       INTEGER,
  seen_at       INTEGER,
  working_at    INTEGER,
  done_at       INTEGER,
  anchor        TEXT, -- JSON
  posted_target TEXT, -- JSON
  data          TEXT, -- JSON
  prompt        TEXT NOT NULL,
  PRIMARY KEY (review, prompt_id)
) STRICT;
CREATE INDEX notes_open ON notes (review, position) WHERE done_at IS NULL;
CREATE INDEX notes_sent ON notes (review, position) WHERE state = 'sent';

CREATE TABLE replies (
  review     TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  position   INTEGER NOT NULL,
  revision   INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  text       TEXT NOT NULL,
  PRIMARY KEY (review, position)
) STRICT;

-- The last write applied from each load of the review page.
CREATE TABLE writers (
  review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  link   INTEGER NOT NULL REFERENCES links,
  writer TEXT NOT NULL,
  seq    INTEGER NOT NULL,
  PRIMARY KEY (review, link, writer)
) STRICT, WITHOUT ROWID;
