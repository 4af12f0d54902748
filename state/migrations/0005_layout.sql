ALTER TABLE notes ADD COLUMN width INTEGER NOT NULL DEFAULT 0; -- of the page as it was seen, if that was narrow

-- A review's layout issues are few, and are always read and written together.
CREATE TABLE layout (
  review TEXT PRIMARY KEY REFERENCES reviews ON DELETE CASCADE,
  issues TEXT -- JSON
) STRICT;
