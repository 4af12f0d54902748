package review

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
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
	// ReadThrough is the Order up to which its holder has read the agents' messages.
	ReadThrough int
}

// NewOwnerLink returns a link with fresh tokens.
func NewOwnerLink(key string, now time.Time) Link {
	link := Link{Key: key, Role: RoleOwner, Name: string(RoleOwner), CreatedAt: now}
	link.newTokens()
	return link
}

func (l *Link) newTokens() {
	l.Token = NewToken()
	l.ArtifactToken = l.Key + NewToken()
}

// LooksLikeArtifactToken reports whether a word has the shape of one, whether or not any link has it.
func LooksLikeArtifactToken(word string) bool {
	return len(word) == KeyLength+len(NewToken()) && strings.Trim(word, "0123456789abcdef") == ""
}

// IsGuest reports whether the link is a guest's.
func (l *Link) IsGuest() bool { return l.Role == RoleGuest }

// Works reports whether the link lets anyone in.
func (l *Link) Works(now time.Time) bool { return !l.IsGuest() || now.Before(l.ExpiresAt) }

// RequireOwner refuses a guest. The action completes "a guest cannot".
func (l *Link) RequireOwner(action string) error {
	if l.IsGuest() {
		return Failf(CodeForbidden, "a guest cannot %s", action)
	}
	return nil
}

// Route is how the owner came to a page. It is empty if that is not known.
type Route string

// A script's route is an address that stands written nowhere.
const (
	RouteLink   Route = "link"
	RouteScript Route = "script"
)

// FindGuest returns the index of the link with that name, or -1.
func FindGuest(links []Link, name string) int {
	return slices.IndexFunc(links, func(link Link) bool { return link.IsGuest() && strings.EqualFold(link.Name, name) })
}

// Invitation is what the owner asks for a guest.
type Invitation struct {
	Name  string
	Lasts time.Duration
	// AtLeast leaves a link that lasts longer as it is.
	AtLeast bool
	Base    string
}

// Invite returns the link of a guest, given those that the review has. One that still works is
// prolonged. One that does not gets new tokens, and the guest gets their drafts back.
func (r *Review) Invite(links []Link, asked Invitation, now time.Time) (Link, error) {
	if r.Ended() {
		return Link{}, r.errEnded().WithStep(Step{Action: ReopenForGuest, File: r.File})
	}
	if err := CheckAuthor(asked.Name); err != nil {
		return Link{}, err
	}
	if asked.Lasts <= 0 {
		return Link{}, Failf(CodeValidation, "a link must last for some time")
	}
	link := Link{Key: r.Key, Role: RoleGuest, Name: asked.Name, CreatedAt: now}
	if at := FindGuest(links, asked.Name); at >= 0 {
		link = links[at]
	} else if len(links) > MaxGuests {
		return Link{}, Failf(CodeTooLarge, "this review is at its limit of %d guests", MaxGuests)
	}
	if !link.Works(now) {
		link.newTokens()
		link.Since = r.LastRevision
	}
	if end := now.Add(asked.Lasts); !asked.AtLeast || end.After(link.ExpiresAt) {
		link.ExpiresAt = end
	}
	link.Base = asked.Base
	return link, nil
}

// Revoke returns the link of a guest, made to expire now.
func (r *Review) Revoke(links []Link, name string, now time.Time) (Link, error) {
	at := FindGuest(links, name)
	if at < 0 {
		return Link{}, Failf(CodeNotFound, "this review has no guest named %q", name).
			WithStep(Step{Action: LookUpGuests, File: r.File})
	}
	link := links[at]
	link.ExpiresAt = now
	return link, nil
}

// CheckAuthor refuses a name that could pass for another party, or for more of a note's context.
func CheckAuthor(name string) error {
	isOdd := func(r rune) bool { return !unicode.IsGraphic(r) || r == ';' }
	isPlain := name == strings.TrimSpace(name) && !strings.ContainsFunc(name, isOdd)
	if name == "" || !isPlain || utf8.RuneCountInString(name) > MaxAuthorLength {
		return Failf(CodeValidation, "a guest's name is one line of 1 to %d characters, with no ';'", MaxAuthorLength)
	}
	reserved := []string{string(RoleOwner), AuthorPage, string(PartyAgent), string(PartyUser)}
	if slices.Contains(reserved, strings.ToLower(name)) {
		return Failf(CodeValidation, "a guest cannot be named %q", name)
	}
	return nil
}
