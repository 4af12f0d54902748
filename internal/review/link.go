package review

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Role is what the holder of a link may do.
type Role string

// The owner has the link that opening a file prints, and a guest one that `invite` does.
const (
	RoleOwner Role = "owner"
	RoleGuest Role = "guest"
)

// The limits on guests.
const (
	MaxGuests       = 100
	MaxGuestTabs    = 20
	MaxAuthorLength = 60
)

// Link lets one author into one review.
type Link struct {
	ID   int64
	Key  string
	Role Role
	// Name is the author of the notes sent through this link.
	Name  string
	Token string
	// ArtifactToken only reads files. It starts with Key so that it can be
	// found without comparing secrets in SQL.
	ArtifactToken string
	// ExpiresAt is zero for the owner. A revoked link has expired, and stays for the sake of its notes.
	CreatedAt, ExpiresAt time.Time
	// Base is the address that a guest was given, and Since the review's newest revision when they were.
	Base  string
	Since int
}

// NewOwnerLink returns a link with fresh tokens.
func NewOwnerLink(key string, now time.Time) Link {
	link := Link{Key: key, Role: RoleOwner, Name: string(RoleOwner), CreatedAt: now}
	link.newTokens()
	return link
}

func (l *Link) newTokens() { l.Token, l.ArtifactToken = protocol.NewToken(), l.Key+protocol.NewToken() }

// IsGuest reports whether the link is a guest's.
func (l *Link) IsGuest() bool { return l.Role == RoleGuest }

// Works reports whether the link lets anyone in.
func (l *Link) Works(now time.Time) bool { return !l.IsGuest() || now.Before(l.ExpiresAt) }

// RequireOwner refuses a guest. The deed completes "a guest cannot".
func (l *Link) RequireOwner(deed string) error {
	if l.IsGuest() {
		return protocol.Failf(protocol.CodeForbidden, "a guest cannot %s", deed)
	}
	return nil
}

// FindGuest returns the index of the link with that name, or -1.
func FindGuest(links []Link, name string) int {
	return slices.IndexFunc(links, func(link Link) bool { return link.IsGuest() && strings.EqualFold(link.Name, name) })
}

// Invite returns the link of a guest, given those that the review has. One that still works is
// prolonged. One that does not gets new tokens, and the guest gets their drafts back.
func (r *Review) Invite(links []Link, name string, lasts time.Duration, now time.Time) (Link, error) {
	link := Link{Key: r.Key, Role: RoleGuest, Name: name, CreatedAt: now}
	if err := CheckAuthor(name); err != nil {
		return link, err
	} else if lasts <= 0 {
		return link, protocol.Failf(protocol.CodeValidation, "a link must last for some time")
	} else if at := FindGuest(links, name); at >= 0 {
		link = links[at]
	} else if len(links) > MaxGuests {
		return link, protocol.Failf(protocol.CodeTooLarge, "this review is at its limit of %d guests", MaxGuests)
	}
	if !link.Works(now) {
		link.newTokens()
		link.Since = r.LastRevision
	}
	link.ExpiresAt = now.Add(lasts)
	return link, r.RequireOpen()
}

// CheckAuthor refuses a name that could pass for another party, or for more of a note's context.
func CheckAuthor(name string) error {
	odd := func(r rune) bool { return !unicode.IsGraphic(r) || r == ';' }
	switch {
	case name == "" || name != strings.TrimSpace(name) || utf8.RuneCountInString(name) > MaxAuthorLength || strings.ContainsFunc(name, odd):
		return protocol.Failf(protocol.CodeValidation, "a guest's name is one line of 1 to %d characters, with no ';'", MaxAuthorLength)
	case slices.Contains([]string{string(RoleOwner), AuthorPage, string(protocol.PartyAgent), string(protocol.PartyUser)}, strings.ToLower(name)):
		return protocol.Failf(protocol.CodeValidation, "a guest cannot be named %q", name)
	}
	return nil
}
