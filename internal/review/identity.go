package review

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"strings"
)

// KeyLength is the number of hex digits in a review's key.
const KeyLength = 16

// Key is the one that a subject's review starts under. A file's name is its canonical path, so its links outlive any
// upgrade.
func Key(name string) string { return Digest(name) }

// IsKey reports whether a text has the form of a key, or of any other Digest.
func IsKey(text string) bool {
	return len(text) == KeyLength && strings.Trim(text, "0123456789abcdef") == ""
}

// Digest is a short hash that tells texts apart. Digests are stored, so the method must not change.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:KeyLength]
}

// NewToken returns 129 random bits as 39 digits. Links are printed for agents,
// and digits cost a language model fewer tokens than letters do.
func NewToken() string {
	limit := new(big.Int).Exp(big.NewInt(10), big.NewInt(39), nil)
	number, _ := rand.Int(rand.Reader, limit) // The system's generator does not fail.
	return fmt.Sprintf("%039d", number)
}

const maxNameLength = 128

// CheckName refuses a prompt id or a writer's name that is not a plain word.
func CheckName(field, name string) error {
	if name == "" || len(name) > maxNameLength || strings.TrimFunc(name, isNameCharacter) != "" {
		return Failf(CodeValidation, "%s must be 1 to %d letters, digits, '-' or '_'", field, maxNameLength)
	}
	return nil
}

func isNameCharacter(r rune) bool {
	isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
	isDigit := '0' <= r && r <= '9'
	return isLetter || isDigit || r == '-' || r == '_'
}
