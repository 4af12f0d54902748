package document

import (
	"strings"
	"time"
)

// Settling returns how long a file must stay unchanged before next is taken for
// a whole save. A file is only doubted where it is less complete than the
// version before it, so that a sloppy page is not slow on every save.
func Settling(previous, next *Document) time.Duration {
	switch {
	case next.file == "", next.ending.isCutShort(previous.ending):
		return 3 * time.Second
	case len(next.file) < len(previous.file) && strings.HasPrefix(previous.file, next.file):
		// The last part may simply have been deleted.
		return 500 * time.Millisecond
	}
	return 0
}

// ending is what the end of a source says about whether more was to come.
type ending struct {
	// dangling says that it stops inside a tag, or inside an element that needs an end tag.
	dangling bool
	// opened and closed say that it has the start, and the end, of a whole page.
	opened, closed bool
}

// isCutShort reports whether a source stops early in a way that the version before it did not.
func (e ending) isCutShort(previous ending) bool {
	newlyDangling := e.dangling && !previous.dangling
	lostItsEnd := previous.closed && e.opened && !e.closed
	return newlyDangling || lostItsEnd
}
