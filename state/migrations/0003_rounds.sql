ALTER TABLE reviews ADD COLUMN verdict TEXT NOT NULL DEFAULT '';

ALTER TABLE notes ADD COLUMN old TEXT NOT NULL DEFAULT ''; -- what a suggestion replaces
ALTER TABLE notes ADD COLUMN applied_to INTEGER NOT NULL DEFAULT 0; -- the revision that it was written over
ALTER TABLE notes ADD COLUMN sent_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notes ADD COLUMN outcome TEXT NOT NULL DEFAULT '';
ALTER TABLE notes ADD COLUMN answer TEXT NOT NULL DEFAULT '';
UPDATE notes SET sent_revision = revision WHERE state = 'sent';
CREATE INDEX notes_id ON notes (review, id) WHERE id > 0;

ALTER TABLE replies ADD COLUMN note INTEGER NOT NULL DEFAULT 0; -- 0 for a reply to the whole round
ALTER TABLE replies ADD COLUMN outcome TEXT NOT NULL DEFAULT '';
