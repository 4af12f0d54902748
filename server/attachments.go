package server

import (
	"net/http"
	"os"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// upload takes a file as the request's body.
func (s *server) upload(w http.ResponseWriter, r *http.Request, access service.Access) error {
	query := r.URL.Query()
	blob, err := s.Service.Store(access.Link, service.Upload{
		Name: query.Get("upload"), ForForm: query.Has("form"), Type: query.Get("form"),
		Length: r.ContentLength, Body: r.Body,
	})
	if err != nil {
		return err
	}
	attachment := blob.Describe(review.Attachment{Upload: query.Get("upload")})
	return respond(w, protocol.UploadResult{Status: "stored", Attachment: attachment})
}

// image serves only what was found to be an image, so that no upload can be a page of this origin.
func (s *server) image(w http.ResponseWriter, r *http.Request, access service.Access) error {
	path, contentType, err := s.Service.Image(access.Link.Key, chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return review.Failf(review.CodeNotFound, "that image has expired")
	}
	defer func() { _ = file.Close() }()
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", `"`+chi.URLParam(r, "id")+`"`)
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}
