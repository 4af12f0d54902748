package review

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// This file decides whose the writes are that a browser holds, where the links of several people have been opened.

// GuestMark is what a guest's tabs add to their names. It outlasts the link's tokens, and is empty for the owner.
func (l *Link) GuestMark() string {
	if !l.IsGuest() {
		return ""
	}
	sum := sha256.Sum256([]byte(strings.ToLower(l.Name)))
	return hex.EncodeToString(sum[:8])
}

// MayAdopt reports whether a link may deliver what a tab with no mark has left, given the ids of the links through
// which that tab has written. One that never got a write through is taken for the owner's in a browser on the server's
// own machine. Elsewhere nothing tells, and its words go with the first link that is opened rather than never.
func (l *Link) MayAdopt(wroteThrough []int64, isOnThisMachine bool) bool {
	if len(wroteThrough) > 0 {
		return slices.Contains(wroteThrough, l.ID)
	}
	return !l.IsGuest() || !isOnThisMachine
}
