// Package text holds the few helpers for text that several packages share.
package text

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first used, which keeps that work out of the start of every command.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
