package service

import (
	"io"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
)

// This file holds how attached files are stored, and how they go again.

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
func (s *Service) Store(link review.Link, upload Upload) (review.Blob, error) {
	incoming, err := s.receive(upload)
	if err != nil {
		return review.Blob{}, err
	}
	defer incoming.Discard()
	stored := review.Blob{
		Key: link.Key, ID: incoming.ID, Type: incoming.Type, Size: incoming.Size,
		Width: incoming.Width, Height: incoming.Height, ForForm: upload.ForForm, UsedAt: s.options.Now(),
	}
	if !upload.ForForm && !stored.IsImage() {
		return stored, review.Failf(review.CodeValidation, "its content is not a PNG, JPEG or WebP image")
	}
	s.ExpireAttachments()
	return stored, s.withReview(link.Key, func(r *room) error {
		return s.keep(r, incoming, stored, func(c *change) error { return c.nameUpload(link, stored, upload.Name) })
	})
}

func (s *Service) receive(upload Upload) (blob.Incoming, error) {
	limit, kind := s.options.Attachments.Images.Bytes, "image"
	if upload.ForForm {
		limit, kind = review.MaxFormBytes, "file"
	}
	tooLarge := review.Failf(review.CodeTooLarge, "the %s is over the limit of %s", kind, review.Bytes(limit))
	if upload.Length > limit {
		return blob.Incoming{}, tooLarge
	}
	if upload.Name != "" {
		if err := review.CheckName("upload", upload.Name); err != nil {
			return blob.Incoming{}, err
		}
	}
	incoming, err := s.blobs.Receive(io.LimitReader(upload.Body, limit+1), upload.Type)
	if err == nil && incoming.Size > limit {
		incoming.Discard()
		return blob.Incoming{}, tooLarge
	}
	return incoming, err
}

// keep puts a file in place before its row, so that no row ever names a file that is not there.
func (s *Service) keep(r *room, incoming blob.Incoming, stored review.Blob, also func(*change) error) error {
	s.storing.Lock()
	defer s.storing.Unlock()
	isNew := !s.blobs.Has(r.key, stored.ID)
	if err := s.blobs.Keep(r.key, incoming); err != nil {
		return err
	}
	var evicted []review.Blob
	err := s.commit(r, func(c *change) (err error) {
		if evicted, err = c.makeRoom(stored); err != nil {
			return err
		}
		if err := c.tx.SaveBlob(stored); err != nil {
			return err
		}
		return also(c)
	})
	switch {
	case err == nil:
		s.removeFiles(evicted)
	case isNew:
		s.removeFiles([]review.Blob{stored})
	}
	return err
}

// makeRoom deletes the rows of the files that must go for another to fit, and returns them.
func (c *change) makeRoom(added review.Blob) ([]review.Blob, error) {
	known, err := c.tx.Blob(c.key, added.ID)
	if known != nil || err != nil {
		return nil, err
	}
	usage, err := c.tx.BlobUsage(c.key)
	if err != nil {
		return nil, err
	}
	if _, full := review.MakeRoom(added, usage, nil, c.attachments.DiskBytes, c.now); full == nil {
		return nil, nil
	}
	unneeded, err := c.tx.UnneededBlobs(c.now, c.now.Add(-review.BlobGrace))
	if err != nil {
		return nil, err
	}
	evicted, err := review.MakeRoom(added, usage, unneeded, c.attachments.DiskBytes, c.now)
	if err != nil {
		return nil, err
	}
	return evicted, deleteBlobs(c.tx, evicted)
}

// Image returns where one of a review's images is, and its type.
func (s *Service) Image(key, id string) (path, contentType string, err error) {
	found, err := read(s.options.Store, func(reader review.Reader) (*review.Blob, error) {
		return reader.Blob(key, id)
	})
	if err != nil {
		return "", "", err
	}
	if found == nil || !found.IsImage() {
		return "", "", review.Failf(review.CodeNotFound, "that image has expired")
	}
	return s.blobs.Path(key, found.ID), found.Type, nil
}

// ExpireAttachments removes the files that no note has needed for the time that the settings allow.
func (s *Service) ExpireAttachments() {
	lifetime := s.options.Attachments.Lifetime
	if lifetime == 0 {
		return
	}
	s.storing.Lock()
	defer s.storing.Unlock()
	before := s.options.Now().Add(-lifetime)
	var expired []review.Blob
	err := s.options.Store.Transact(func(tx review.Tx) (err error) {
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
	for _, each := range blobs {
		if err := tx.DeleteBlob(each); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) removeFiles(blobs []review.Blob) {
	for _, each := range blobs {
		if err := s.blobs.Remove(each.Key, each.ID); err != nil {
			s.options.Log.Warn("remove an attachment", "error", err)
		}
	}
}
