// Package lazy puts off work that every command would otherwise do as it starts.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first used.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
