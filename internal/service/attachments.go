package service

import (
	"io"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Upload is a file on its way in.
type Upload struct {
	// Name is what notes call it until they know its id. It may be empty.
	Name    string
	ForForm bool
	// Type is what its browser took it for.
	Type string
	// Length is its size if that is known, and -1 if not.
	Length int64
	Body   io.Reader
}

// Store keeps an uploaded file, and tells the notes that were waiting for it.
func (s *Service) Store(link review.Link, upload Upload) (stored review.Blob, err error) {
	limit, kind := s.options.Attachments.Images.Bytes, "image"
	if upload.ForForm {
		limit, kind = protocol.MaxFormBytes, "file"
	}
	tooLarge := protocol.Failf(protocol.CodeTooLarge, "the %s is over the limit of %s", kind, review.Bytes(limit))
	if upload.Length > limit {
		return stored, tooLarge
	} else if upload.Name != "" {
		if err := review.CheckName("upload", upload.Name); err != nil {
			return stored, err
		}
	}
	incoming, err := s.blobs.Receive(io.LimitReader(upload.Body, limit+1), upload.Type)
	if err != nil {
		return stored, err
	}
	defer incoming.Discard()
	stored = review.Blob{
		Key: link.Key, ID: incoming.ID, Type: incoming.Type, Size: incoming.Size, Width: incoming.Width, Height: incoming.Height,
		ForForm: upload.ForForm, UsedAt: s.options.Now(),
	}
	if stored.Size > limit {
		return stored, tooLarge
	} else if !upload.ForForm && !stored.IsImage() {
		return stored, protocol.Failf(protocol.CodeValidation, "its content is not a PNG, JPEG or WebP image")
	}
	s.ExpireAttachments()

	s.storing.Lock()
	defer s.storing.Unlock()
	var evicted []review.Blob
	err = s.change(link.Key, func(e *edit) (err error) {
		if evicted, err = e.makeRoom(stored); err != nil {
			return err
		}
		if err := e.addBlob(link, stored, upload.Name); err != nil {
			return err
		}
		return s.blobs.Keep(link.Key, incoming)
	})
	if err == nil {
		s.removeFiles(evicted)
	}
	return stored, err
}

func (e *edit) makeRoom(added review.Blob) (evicted []review.Blob, err error) {
	if known, err := e.tx.Blob(e.key, added.ID); known != nil || err != nil {
		return nil, err
	}
	usage, err := e.tx.BlobUsage(e.key)
	if err != nil {
		return nil, err
	}
	limit := e.options.Attachments.DiskBytes
	if _, full := review.MakeRoom(added, usage, nil, limit, e.now); full != nil {
		unneeded, err := e.tx.UnneededBlobs(e.now, e.now.Add(-review.BlobGrace))
		if err != nil {
			return nil, err
		}
		if evicted, err = review.MakeRoom(added, usage, unneeded, limit, e.now); err != nil {
			return nil, err
		}
	}
	return evicted, deleteBlobs(e.tx, evicted)
}

func (e *edit) addBlob(link review.Link, blob review.Blob, upload string) error {
	if err := e.tx.SaveBlob(blob); err != nil || upload == "" {
		return err
	}
	if err := e.tx.NameBlob(blob, upload); err != nil {
		return err
	}
	unsent, err := e.tx.Unsent(e.key, link.ID)
	for _, note := range unsent {
		at := slices.IndexFunc(note.Attachments, func(attached protocol.Attachment) bool { return attached.Upload == upload })
		if err == nil && at >= 0 {
			note.Attachments[at] = blob.Describe(note.Attachments[at])
			err = e.saveNote(note)
		}
	}
	return err
}

// resolveAttachments completes those of a note's files that are stored, and returns their rows.
func (e *edit) resolveAttachments(note *review.Note) (blobs []review.Blob, err error) {
	for i, attached := range note.Attachments {
		blob, err := e.tx.Blob(e.key, attached.Upload)
		if err != nil {
			return nil, err
		}
		if note.Attachments[i].ID = ""; blob != nil && e.blobs.Has(e.key, blob.ID) {
			note.Attachments[i], blobs = blob.Describe(attached), append(blobs, *blob)
		}
	}
	return blobs, nil
}

// claimAttachments checks that a note's files can be sent, and starts their time anew.
func (e *edit) claimAttachments(note *review.Note) error {
	blobs, err := e.resolveAttachments(note)
	if err == nil {
		err = note.CheckAttachments(e.options.Attachments.Images)
	}
	for i := 0; err == nil && i < len(blobs); i++ {
		blobs[i].Sent, blobs[i].UsedAt = true, e.now
		err = e.tx.SaveBlob(blobs[i])
	}
	return err
}

// Image returns where one of a review's images is, and its type.
func (s *Service) Image(key, id string) (path, contentType string, err error) {
	err = s.options.Store.Transact(func(tx review.Tx) error {
		blob, err := tx.Blob(key, id)
		if err == nil && (blob == nil || !blob.IsImage()) {
			return protocol.Failf(protocol.CodeNotFound, "that image has expired")
		} else if err == nil {
			path, contentType = s.blobs.Path(key, blob.ID), blob.Type
		}
		return err
	})
	return path, contentType, err
}

// ExpireAttachments removes the files that no note has needed for the time that the settings allow.
func (s *Service) ExpireAttachments() {
	lifetime := s.options.Attachments.Lifetime
	if lifetime == 0 {
		return
	}
	s.storing.Lock()
	defer s.storing.Unlock()
	var expired []review.Blob
	err := s.options.Store.Transact(func(tx review.Tx) (err error) {
		before := s.options.Now().Add(-lifetime)
		if expired, err = tx.UnneededBlobs(before, before); err != nil {
			return err
		}
		return deleteBlobs(tx, expired)
	})
	if err != nil {
		s.options.Log.Error("expire attachments", "error", err)
		return
	}
	s.removeFiles(expired)
}

func deleteBlobs(tx review.Tx, blobs []review.Blob) error {
	for _, blob := range blobs {
		if err := tx.DeleteBlob(blob); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) removeFiles(blobs []review.Blob) {
	for _, blob := range blobs {
		if err := s.blobs.Remove(blob.Key, blob.ID); err != nil {
			s.options.Log.Warn("remove an attachment", "error", err)
		}
	}
}
