package protocol

import (
	"errors"
	"fmt"
	"net/http"
	"syscall"
)

// Code is the stable, machine-readable kind of an Error.
type Code string

// The error codes.
const (
	CodeValidation       Code = "VALIDATION_ERROR"
	CodeTooLarge         Code = "TOO_LARGE"
	CodeRateLimited      Code = "RATE_LIMITED"
	CodeStorageFull      Code = "STORAGE_FULL"
	CodeNotFound         Code = "NOT_FOUND"
	CodeUnreadable       Code = "FILE_UNREADABLE"
	CodeUnauthorized     Code = "UNAUTHORIZED"
	CodeForbidden        Code = "FORBIDDEN"
	CodeListenerActive   Code = "LISTENER_ACTIVE"
	CodeListenerReplaced Code = "LISTENER_REPLACED"
	CodeSessionEnded     Code = "SESSION_ENDED"
	CodeNoBrowser        Code = "NO_BROWSER"
	CodeConflict         Code = "CONFLICT"
	CodeServer           Code = "SERVER_ERROR"
	CodeUnknown          Code = "UNKNOWN"
)

var statuses = map[Code]struct{ http, exit int }{
	CodeValidation:       {http.StatusBadRequest, 2},
	CodeTooLarge:         {http.StatusRequestEntityTooLarge, 2},
	CodeRateLimited:      {http.StatusTooManyRequests, 1},
	CodeStorageFull:      {http.StatusInsufficientStorage, 1},
	CodeNotFound:         {http.StatusNotFound, 1},
	CodeUnreadable:       {http.StatusForbidden, 1},
	CodeUnauthorized:     {http.StatusUnauthorized, 1},
	CodeForbidden:        {http.StatusForbidden, 1},
	CodeListenerActive:   {http.StatusConflict, 1},
	CodeListenerReplaced: {http.StatusConflict, 1},
	CodeSessionEnded:     {http.StatusConflict, 1},
	CodeNoBrowser:        {http.StatusInternalServerError, 1},
	CodeConflict:         {http.StatusConflict, 1},
	CodeServer:           {http.StatusInternalServerError, 1},
	CodeUnknown:          {http.StatusInternalServerError, 1},
}

// Failure is the one error type: a cause, a code and what to do next.
type Failure struct {
	Message string   `json:"error"`
	Code    Code     `json:"code"`
	Help    []string `json:"help,omitempty"`
}

// Failf returns a Failure with a formatted message.
func Failf(code Code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

// DiskFull explains an error that comes of a full disk, and is nil for any other.
func DiskFull(err error) *Failure {
	if !errors.Is(err, syscall.ENOSPC) {
		return nil
	}
	return Failf(CodeStorageFull, "the disk is full").WithHelp("Free some space where the state folder and the page are, then try again")
}

// AsFailure returns the Failure in err's chain, or err under the given code.
func AsFailure(err error, otherwise Code) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return &Failure{Code: otherwise, Message: err.Error()}
}

// HasCode reports whether err is a Failure with that code.
func HasCode(err error, code Code) bool {
	failure, ok := errors.AsType[*Failure](err)
	return ok && failure.Code == code
}

func (f *Failure) Error() string { return f.Message }

// WithHelp sets the next steps and returns f.
func (f *Failure) WithHelp(steps ...string) *Failure {
	f.Help = steps
	return f
}

// HTTPStatus is the status that carries f.
func (f *Failure) HTTPStatus() int {
	if status, known := statuses[f.Code]; known {
		return status.http
	}
	return http.StatusInternalServerError
}

// ExitStatus is 2 for a wrong call and 1 otherwise.
func (f *Failure) ExitStatus() int { return max(statuses[f.Code].exit, 1) }
