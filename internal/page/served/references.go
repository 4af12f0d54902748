package served

import (
	"net/url"
	"path"
	"strings"
	"sync"
)

// references is the set of files that the served pages, styles and scripts name.
type references struct {
	mu sync.Mutex
	// byFile holds what each file named when it was last served.
	byFile map[string]map[string]bool
}

func (r *references) knows(file string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byFile[file] != nil
}

func (r *references) include(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, named := range r.byFile {
		if named[name] {
			return true
		}
	}
	return false
}

// learn records the relative addresses in a file. One rule serves HTML, CSS and
// JavaScript: an address follows a quote, a bracket or an equals sign.
func (r *references) learn(file string, content []byte) {
	named := map[string]bool{}
	add := func(address string) {
		if parsed, err := url.Parse(strings.TrimSpace(address)); err == nil && strings.Contains(parsed.Path, ".") && !parsed.IsAbs() {
			named[path.Join(path.Dir(file), parsed.Path)] = true
			named[path.Clean(parsed.Path)] = true // a script's fetch is relative to the page
		}
	}
	const longest = 2048
	text := string(content)
	for at := range len(text) {
		closer := closerOf(text[at])
		if closer == "" {
			continue
		}
		rest := text[at+1 : min(at+1+longest, len(text))]
		if end := strings.IndexAny(rest, closer); end > 0 && strings.Contains(rest[:end], ".") {
			add(rest[:end])
			for candidate := range strings.SplitSeq(rest[:end], ",") { // srcset
				address, _, _ := strings.Cut(strings.TrimSpace(candidate), " ")
				add(address)
			}
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byFile == nil {
		r.byFile = map[string]map[string]bool{}
	}
	r.byFile[file] = named
}

func closerOf(opener byte) string {
	switch opener {
	case '"', '\'', '`':
		return string(opener)
	case '(':
		return "()"
	case '=':
		return " \t\r\n>="
	}
	return ""
}
