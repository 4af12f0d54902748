ALTER TABLE reviews ADD COLUMN last_script INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notes ADD COLUMN input TEXT; -- JSON
ALTER TABLE notes ADD COLUMN attachments TEXT; -- JSON
ALTER TABLE replies ADD COLUMN options TEXT; -- JSON, for a question
ALTER TABLE failures ADD COLUMN script_error TEXT NOT NULL DEFAULT '';

-- One row for each file under attachments/<review>/.
CREATE TABLE blobs (
  review   TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  id       TEXT NOT NULL, -- the file's name
  type     TEXT NOT NULL,
  size     INTEGER NOT NULL,
  width    INTEGER NOT NULL,
  height   INTEGER NOT NULL,
  for_form INTEGER NOT NULL,
  sent     INTEGER NOT NULL,
  used_at  INTEGER NOT NULL,
  PRIMARY KEY (review, id)
) STRICT;
CREATE INDEX blobs_age ON blobs (used_at);

-- The names that tabs gave to files before their content was known.
CREATE TABLE uploads (
  review TEXT NOT NULL,
  name   TEXT NOT NULL,
  blob   TEXT NOT NULL,
  PRIMARY KEY (review, name),
  FOREIGN KEY (review, blob) REFERENCES blobs ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX uploads_blob ON uploads (review, blob);

-- What `lavish run` has run since the file last changed.
CREATE TABLE scripts (
  review   TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  id       INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  source   TEXT NOT NULL,
  PRIMARY KEY (review, id)
) STRICT;
