package protocol

import (
	"errors"
	"net/http"
	"syscall"

	"github.com/lavish-editor/lavish/internal/review"
)

// HTTPStatus is the status with which the server answers a failure.
func HTTPStatus(code review.Code) int {
	switch code {
	case review.CodeValidation:
		return http.StatusBadRequest
	case review.CodeTooLarge:
		return http.StatusRequestEntityTooLarge
	case review.CodeRateLimited:
		return http.StatusTooManyRequests
	case review.CodeStorageFull:
		return http.StatusInsufficientStorage
	case review.CodeNotFound:
		return http.StatusNotFound
	case review.CodeUnauthorized:
		return http.StatusUnauthorized
	case review.CodeForbidden, review.CodeUnreadable:
		return http.StatusForbidden
	case review.CodeListenerActive, review.CodeListenerReplaced, review.CodeSessionEnded, review.CodeConflict:
		return http.StatusConflict
	default:
		return http.StatusInternalServerError
	}
}

// ExitStatus is the status with which a command that fails exits: 2 for input that was wrong, and otherwise 1.
func ExitStatus(code review.Code) int {
	if code == review.CodeValidation || code == review.CodeTooLarge {
		return 2
	}
	return 1
}

// DiskFull explains an error that comes of a full disk, and is nil for any other.
func DiskFull(err error) *review.Failure {
	if !errors.Is(err, syscall.ENOSPC) {
		return nil
	}
	return review.Failf(review.CodeStorageFull, "the disk is full").
		WithHelp("Free some space where the state folder and the page are, then try again")
}
