ALTER TABLE reviews ADD COLUMN title TEXT NOT NULL DEFAULT '';

ALTER TABLE links ADD COLUMN expires_at INTEGER; -- NULL for the owner
ALTER TABLE links ADD COLUMN base TEXT NOT NULL DEFAULT '';
ALTER TABLE links ADD COLUMN since INTEGER NOT NULL DEFAULT 0; -- the newest revision when a guest was invited
CREATE INDEX links_expiry ON links (expires_at) WHERE expires_at IS NOT NULL;

-- The files that the owner's view has loaded, which guests may load too.
CREATE TABLE shown_files (
  review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
  path   TEXT NOT NULL, -- on disk
  PRIMARY KEY (review, path)
) STRICT, WITHOUT ROWID;
