package service

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Poll waits until the review has something for the agent. Notes that it
// returns are only leased: the next poll gets them again unless Acknowledge
// is called. It tells the caller once if it cannot answer at once. A poll that
// stays tells that at its start, and then each result but the review's end.
func (s *Service) Poll(ctx context.Context, key string, request protocol.PollRequest, tell func(protocol.PollLine)) (protocol.PollResult, error) {
	s.ImportState() // a supervisor polls what it finds in state.json
	if request.Replay {
		return s.replay(key, request)
	}
	r := s.hold(key)
	defer r.release()
	me, err := r.listen(ctx, request)
	if err != nil {
		return protocol.PollResult{}, err
	}
	defer r.locked(func() { r.stopListening(me) })

	var timeout <-chan time.Time
	if request.TimeoutMS != nil {
		timeout = time.After(time.Duration(min(*request.TimeoutMS, 1<<40)) * time.Millisecond)
	}
	for first := true; ; first = false {
		result, waiting, err := r.take(me)
		if err == nil && first && (me.stays || result.Status == protocol.StatusWaiting) {
			tell(protocol.PollLine{Waiting: &waiting})
		}
		if err == nil && me.stays && result.Status == protocol.StatusFeedback {
			tell(protocol.PollLine{Result: &result})
			continue
		} else if err != nil || result.Status != protocol.StatusWaiting {
			return result, err
		}
		select {
		case <-me.woken:
		case <-timeout:
			return result, nil
		case <-ctx.Done():
			return result, context.Cause(ctx)
		}
	}
}

// take leases the waiting notes, if there are any.
func (r *room) take(me *listener) (result protocol.PollResult, waiting protocol.Waiting, err error) {
	r.locked(func() {
		if r.listener != me {
			err = protocol.Failf(protocol.CodeListenerReplaced, "another poll took over this review")
			return
		}
		err = r.commit(func(e *edit) (err error) {
			if err := e.yieldTask(); err != nil {
				return err
			}
			e.outlines = me.outlines
			result, err = e.deliver(func(note *review.Note) bool { return !note.Seen() && note.ID > me.lastNote })
			if err == nil && !e.review.Ended() {
				err = e.deliverFailures(&result, me.lastFailure)
			}
			waiting = protocol.Waiting{Tabs: len(r.tabs), Unanswered: result.Unanswered}
			if err == nil && me.stays {
				me.lastNote, me.lastFailure = e.review.LastNoteID, max(me.lastFailure, result.LastFailure)
				waiting.Cursor, err = e.cursor()
			}
			if result.Status == protocol.StatusWaiting && me.deserted {
				result.Status = protocol.StatusDisconnected
			}
			// Tabs hear of a listener only if it stays, so that they do not flicker.
			if result.Status == protocol.StatusWaiting && !me.announced {
				me.announced, e.newsworthy = true, true
			}
			return err
		})
	})
	return result, waiting, err
}

func (s *Service) replay(key string, request protocol.PollRequest) (result protocol.PollResult, err error) {
	if !request.Reply.IsZero() {
		return result, protocol.Failf(protocol.CodeValidation, "a replay cannot carry a reply, which would answer the notes it asks for")
	}
	err = s.change(key, func(e *edit) error {
		e.outlines = request.Outline
		result, err = e.deliver(func(note *review.Note) bool { return note.Leases > 0 })
		return err
	})
	return result, err
}

// deliver leases the unanswered notes that are wanted, placed in the file as it is now.
func (e *edit) deliver(wanted func(*review.Note) bool) (protocol.PollResult, error) {
	result := protocol.PollResult{Status: protocol.StatusWaiting, EndedBy: e.review.EndedBy, Verdict: e.review.Verdict}
	var leased []review.Note
	err := e.updateUnanswered(func(note *review.Note) bool {
		if !wanted(note) {
			if note.Seen() {
				result.Unanswered++
			}
			return false
		}
		note.Leases++
		leased = append(leased, *note)
		return true
	})
	if err != nil {
		return result, err
	}
	places, err := e.placeNow(leased)
	if err != nil {
		return result, err
	}
	for i, note := range leased {
		thread, err := e.threadOf(note)
		if err != nil {
			return result, err
		}
		prompt := e.promptOf(note, thread, places[i], note.Leases > 1)
		if note.Input != nil && len(note.Input.Issues) > 0 {
			if err := e.askForFixes(&prompt, note.Input.Issues); err != nil {
				return result, err
			}
		}
		result.Prompts = append(result.Prompts, prompt)
	}
	if len(leased) > 0 {
		result.Status = protocol.StatusFeedback
	} else if e.review.Ended() {
		result.Status = protocol.StatusEnded
	}
	if e.outlines && len(leased) > 0 {
		err = e.addOutline(&result, places)
	}
	return result, err
}

func (e *edit) addOutline(result *protocol.PollResult, places []review.Whereabouts) error {
	result.Page = e.review.Page()
	revision, err := e.syncIfReadable(result.Page)
	if err != nil {
		return err
	}
	doc, err := e.document(revision)
	if doc == nil {
		return err
	}
	var targets []int
	for i, at := range places {
		if prompt := &result.Prompts[i]; at.Line > 0 && prompt.Page == result.Page {
			prompt.UID, targets = cmp.Or(prompt.UID, strconv.Itoa(at.Element)), append(targets, at.Element)
		}
	}
	result.Outline = doc.Outline(targets)
	return nil
}

// promptOf is the review's PromptOf, with the paths of the note's files.
func (e *edit) promptOf(note review.Note, thread []review.Note, at review.Whereabouts, redelivered bool) protocol.Prompt {
	prompt := e.review.PromptOf(note, thread, at, redelivered)
	for _, file := range note.Attachments {
		hash, _, _ := strings.Cut(file.ID, ".")
		prompt.Attachments = append(prompt.Attachments, protocol.File{
			ID: file.ID, Path: e.blobs.Path(e.key, file.ID), Name: file.Name, Type: file.Type, Size: file.Size, SHA256: hash,
			Field: file.Field, Width: file.Width, Height: file.Height,
		})
	}
	if note.Input != nil && len(note.Input.Edits) > 0 {
		review.AddBoardPaths(&prompt)
	}
	return prompt
}

// Acknowledge ends the lease of what was printed, and returns the cursor.
func (s *Service) Acknowledge(key string, printed protocol.AckRequest) (cursor int, err error) {
	err = s.change(key, func(e *edit) (err error) {
		if err := e.acknowledgeFailures(printed.LastFailure); err != nil {
			return err
		}
		if err := e.acknowledgeThrough(printed.Through); err != nil {
			return err
		}
		cursor, err = e.cursor()
		return err
	})
	return cursor, err
}

func (e *edit) acknowledgeThrough(through int) error {
	unanswered, err := e.tx.Unanswered(e.key)
	if err == nil {
		err = e.review.CheckThrough(through, unanswered)
	}
	if err != nil {
		return err
	}
	return e.updateUnanswered(func(note *review.Note) bool { return note.Acknowledge(through, e.now) })
}

func (e *edit) cursor() (int, error) {
	unanswered, err := e.tx.Unanswered(e.key)
	return e.review.Cursor(unanswered), err
}
