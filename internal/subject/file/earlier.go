package file

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/frame"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// serveEarlier answers with a file as it was at a round. The round is a folder of the path, so that the relative
// addresses of an earlier page lead to the stylesheets, scripts and images of its own time.
func (r request) serveEarlier(w http.ResponseWriter, asked *http.Request, path string) error {
	folder, name, _ := strings.Cut(path, "/")
	round, err := strconv.Atoi(strings.TrimPrefix(folder, protocol.EarlierFolder))
	if err != nil {
		return review.Failf(review.CodeNotFound, "that is not a round")
	}
	earlier, err := r.visit.Earlier(round)
	if err != nil {
		return err
	}
	if err := r.requireAllowed(name); err != nil {
		return err
	}
	file := r.file.folder.FileOf(name)
	if r.visit.IsGuest() && r.file.isOtherPage(file) && !r.file.folder.Has(file) {
		return errNotKept(round)
	}
	r.visit.Mount += "/" + folder
	version, err := earlier.File(file)
	if err != nil {
		return err
	}
	if version == nil {
		// A file that only a script names is not on record before it has been loaded. Today's is right if it is as old.
		if document.IsPage(name) || r.file.wasSavedSince(name, earlier.At()) {
			return errNotKept(round)
		}
		return r.servePresent(w, asked, name)
	}
	content, err := earlier.Content(*version)
	if err != nil {
		return err
	}
	if content == nil {
		if present, exists := r.file.versionOf(version.Name); !exists || present.Hash != version.Hash {
			return errNotKept(round)
		}
		return r.servePresent(w, asked, name)
	}

	r.file.mu.Lock()
	stored := frame.Stored{Name: version.Name, Content: content, Charset: r.file.charset}
	r.file.mu.Unlock()
	return frame.WriteStored(w, asked, stored, func() ([]byte, error) {
		doc := r.file.parse(subject.Capture{Page: version.Name, Hash: version.Hash, Content: content})
		return r.withSDK(doc, protocol.Load{Page: version.Name, Revision: version.Revision})
	})
}

func errNotKept(round int) error {
	return review.Failf(review.CodeNotFound, "what that file held at round %d is not kept", round)
}
