-- Pages and files that did not load for the reviewer.
CREATE TABLE failures (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  review    TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  subject   TEXT NOT NULL,
  page      TEXT NOT NULL,
  revision  INTEGER NOT NULL,
  silent    INTEGER NOT NULL,
  delivered INTEGER NOT NULL,
  UNIQUE (review, subject)
) STRICT;
