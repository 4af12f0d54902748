-- The pictures on each author's whiteboards, which their scenes only name.
CREATE TABLE board_files (
  review  TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  link    INTEGER NOT NULL REFERENCES links,
  id      TEXT NOT NULL,
  content TEXT NOT NULL, -- JSON
  PRIMARY KEY (review, link, id)
) STRICT;
