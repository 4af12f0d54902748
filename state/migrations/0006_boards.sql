-- Each author's redrawn diagrams.
CREATE TABLE boards (
  review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  link   INTEGER NOT NULL REFERENCES links,
  id     TEXT NOT NULL,
  page   TEXT NOT NULL,
  board  TEXT NOT NULL, -- JSON
  PRIMARY KEY (review, link, id)
) STRICT;
