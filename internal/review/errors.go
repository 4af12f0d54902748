package review

import (
	"errors"
	"fmt"
)

// Code is the stable, machine-readable kind of a Failure.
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

// Failure is the one error type: a cause, a code and what to do next.
type Failure struct {
	Message string   `json:"error"`
	Code    Code     `json:"code"`
	Help    []string `json:"help,omitempty"`
	// MayHaveHappened says that what was asked for may have been done all the same.
	MayHaveHappened bool `json:"may_have_happened,omitempty"`
	// Steps are what to do next, for the face that reports the failure to add to Help in its own words.
	Steps []Step `json:"-"`
}

// Failf returns a Failure with a formatted message.
func Failf(code Code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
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

// WithHelp sets advice that names no command, and returns f.
func (f *Failure) WithHelp(advice ...string) *Failure {
	f.Help = advice
	return f
}

// WithStep adds a next step and returns f.
func (f *Failure) WithStep(step Step) *Failure {
	f.Steps = append(f.Steps, step)
	return f
}
