package server

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/hub"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// inboxPace is the least time between two lists, since every keystroke in a review changes it.
const inboxPace = 300 * time.Millisecond

// maxNoteMatches is the most notes that one search returns.
const maxNoteMatches = 50

// frontDoor says how to get in. Anyone may ask, so it names no review.
func frontDoor(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", htmlType)
	return chrome.RenderFrontDoor(w)
}

func (s *server) inboxLinks(_ *http.Request, asked protocol.Reach) (protocol.Links, error) {
	// Even with no open review, the browser must find a server.
	time.AfterFunc(time.Minute, s.idle.busy())
	return s.linksTo("/inbox?t="+s.InboxToken, asked), nil
}

func (s *server) withInbox(token func(*http.Request) string, next handler) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !protocol.SameSecret(token(r), s.InboxToken) {
			return review.Failf(review.CodeUnauthorized, "this link is incomplete or no longer valid").
				WithHelp("Run `lavish inbox` to get the link")
		}
		defer s.idle.busy()()
		return next(w, r)
	})
}

func (s *server) inboxPage(w http.ResponseWriter, r *http.Request) error {
	setPagePolicy(w, r)
	return chrome.RenderInbox(w, "/assets/"+s.assets.hash())
}

func (s *server) findNotes(_ *http.Request, search protocol.NoteSearch) (protocol.NoteMatches, error) {
	matches := protocol.NoteMatches{Notes: []protocol.NoteMatch{}}
	if utf8.RuneCountInString(search.Query) > protocol.MaxSearchLength {
		return matches, review.Failf(review.CodeValidation, "a search may have up to %d characters",
			protocol.MaxSearchLength)
	}
	words := strings.Fields(search.Query)
	if len(words) == 0 {
		return matches, nil
	}
	found, err := s.Service.FindNotes(words, maxNoteMatches+1)
	if err != nil {
		return matches, err
	}
	matches.HasMore = len(found) > maxNoteMatches
	for _, note := range found[:min(len(found), maxNoteMatches)] {
		match := protocol.NoteMatch{Key: note.Key, ID: note.ID, Excerpt: note.Excerpt(words[0])}
		matches.Notes = append(matches.Notes, match)
	}
	return matches, nil
}

func (s *server) inboxEvents(w http.ResponseWriter, r *http.Request) error {
	return s.withSocket(w, r, func(socket *websocket.Conn) {
		inbox := s.hub.OpenInbox()
		defer inbox.Close()
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		go func() {
			defer cancel()
			readUntilGone(socket, func() error { return nil })
		}()
		var sent []protocol.InboxRow
		for ctx.Err() == nil {
			rows, err := inbox.Rows()
			if err != nil {
				return
			}
			if sent == nil || !slices.Equal(rows, sent) {
				if err := send(ctx, socket, protocol.InboxMessage{Reviews: rows}, sendTimeout); err != nil {
					return
				}
				sent = rows
			}
			awaitInboxChange(ctx, inbox)
		}
	})
}

func awaitInboxChange(ctx context.Context, inbox *hub.Inbox) {
	select {
	case <-inbox.Changed():
	case <-time.After(pingPace):
		// An agent stops counting as working with no commit to say so.
		return
	case <-ctx.Done():
	}
	select {
	case <-time.After(inboxPace):
	case <-ctx.Done():
	}
}
