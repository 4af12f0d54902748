-- A fault is checked again before delivery, against the stylesheets and scripts that its page had when it was reported.
ALTER TABLE failures ADD COLUMN code_hash TEXT NOT NULL DEFAULT '';

-- How the owner came to a page: 'link' or 'script'. It is empty for other files, and for visits of earlier formats.
ALTER TABLE shown_files ADD COLUMN route TEXT NOT NULL DEFAULT '';
