package server

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func (s *server) forget(w http.ResponseWriter, r *http.Request) (err error) {
	var request protocol.ForgetRequest
	if r.ContentLength != 0 {
		if request, err = decode[protocol.ForgetRequest](w, r); err != nil {
			return err
		}
	}
	// A state.json that was imported afterwards would bring the review back.
	s.StateFile.Import()
	// Only the key itself counts. Taken as the hash of a name, it could mean another review once its own is gone.
	key := chi.URLParam(r, "key")
	ended, err := s.Service.Forget(key, request)
	if review.HasCode(err, review.CodeNotFound) && review.IsKey(key) && !request.DryRun {
		// This may be the repeat of a forget that deleted the rows and got no further.
		return review.Failf(review.CodeNotFound, "%v", err).WithHelp(s.clearRemains([]string{key})...)
	}
	if err != nil {
		return err
	}
	return respond(w, s.finishForgetting(request, protocol.ForgetResult{Forgotten: []protocol.EndedReview{ended}}))
}

func (s *server) forgetEnded(_ *http.Request, request protocol.ForgetEndedRequest) (protocol.ForgetResult, error) {
	s.StateFile.Import()
	result, err := s.Service.ForgetEnded(request)
	if err != nil {
		return result, err
	}
	return s.finishForgetting(request.ForgetRequest, result), nil
}

func (s *server) finishForgetting(request protocol.ForgetRequest, result protocol.ForgetResult) protocol.ForgetResult {
	if request.DryRun {
		result.Status = protocol.StatusWouldForget
		return result
	}
	var keys []string
	for _, ended := range result.Forgotten {
		keys = append(keys, ended.Key)
	}
	result.Status, result.Warning = protocol.StatusForgotten, strings.Join(s.clearRemains(keys), ". ")
	return result
}

// clearRemains clears the files that deleted reviews shared with others, and says what it could not clear.
func (s *server) clearRemains(keys []string) (warnings []string) {
	if err := s.StateFile.Forget(keys); err != nil {
		warnings = append(warnings, fmt.Sprintf("What lavish-axi stored could not all be removed: %v", err))
	}
	if err := s.Service.Purge(); err != nil {
		warnings = append(warnings, fmt.Sprintf("The database's files may still hold the deleted words (%v). "+
			"Once that is over, run the same command again to clear them", err))
	}
	damaged := slices.DeleteFunc(s.Service.SetAside(), func(path string) bool { return !mayHold(path, keys) })
	if len(damaged) > 0 {
		warnings = append(warnings, "A damaged database that was set aside may still hold the deleted words. "+
			"Once you need nothing else from it, delete "+strings.Join(damaged, " and "))
	}
	s.removeOrphans()
	return warnings
}

// mayHold reports whether a file has any of some keys in it, or cannot be read to see.
func mayHold(path string, keys []string) bool {
	content, err := os.ReadFile(path)
	isInIt := func(key string) bool { return err != nil || bytes.Contains(content, []byte(key)) }
	return slices.ContainsFunc(keys, isInIt)
}

// tidyAtStart finishes what a server that was killed had begun.
func (s *server) tidyAtStart() {
	if err := s.Service.Purge(); err != nil {
		s.Log.Warn("clear what forgotten reviews have left", "error", err)
	}
	s.removeOrphans()
}

func (s *server) removeOrphans() {
	if err := s.Service.RemoveOrphans(compat.Mentions(s.Config.StateDir)); err != nil {
		s.Log.Warn("remove the files that have no row", "error", err)
	}
}
