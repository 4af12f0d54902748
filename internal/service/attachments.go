package service

import "github.com/lavish-editor/lavish/internal/review"

// This file ties notes to their stored files. A tab writes a note and uploads its files in either order.

// nameUpload records what a tab calls a file, and completes the notes that were waiting for it.
func (c *change) nameUpload(link review.Link, stored review.Blob, upload string) error {
	if upload == "" {
		return nil
	}
	if err := c.tx.NameBlob(stored, upload); err != nil {
		return err
	}
	unsent, err := c.tx.Unsent(c.key, link.ID)
	if err != nil {
		return err
	}
	for _, note := range unsent {
		at := note.IndexOfUpload(upload)
		if at < 0 {
			continue
		}
		note.Attachments[at] = stored.Describe(note.Attachments[at])
		if err := c.saveNote(note); err != nil {
			return err
		}
	}
	return nil
}

// resolveAttachments completes those of a note's files that are stored, and returns their rows.
func (c *change) resolveAttachments(note *review.Note) ([]review.Blob, error) {
	var found []review.Blob
	for i, attached := range note.Attachments {
		stored, err := c.tx.Blob(c.key, attached.Upload)
		if err != nil {
			return nil, err
		}
		if stored == nil || !c.blobs.Has(c.key, stored.ID) {
			note.Attachments[i].ID = ""
			continue
		}
		note.Attachments[i] = stored.Describe(attached)
		found = append(found, *stored)
	}
	return found, nil
}

// claimAttachments checks that a note's files can be sent, and starts their time anew.
func (c *change) claimAttachments(note *review.Note) error {
	found, err := c.resolveAttachments(note)
	if err != nil {
		return err
	}
	if err := note.CheckAttachments(c.attachments.Images); err != nil {
		return err
	}
	for _, stored := range found {
		stored.Sent, stored.UsedAt = true, c.now
		if err := c.tx.SaveBlob(stored); err != nil {
			return err
		}
	}
	return nil
}
