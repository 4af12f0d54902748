package protocol

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"math/big"
)

// KeyLength is the number of hex digits in a review's key.
const KeyLength = 16

// Key names the review of the file at a canonical path.
func Key(file string) string {
	sum := sha256.Sum256([]byte(file))
	return hex.EncodeToString(sum[:])[:KeyLength]
}

// Link is the address of a review for whoever holds the token.
func Link(base, key, token string) string { return base + "/session/" + key + "?t=" + token }

// NewToken returns 129 random bits as 39 digits. Links are printed for agents,
// and digits cost a language model fewer tokens than letters do.
func NewToken() string {
	limit := new(big.Int).Exp(big.NewInt(10), big.NewInt(39), nil)
	number, _ := rand.Int(rand.Reader, limit) // the system's generator does not fail
	return fmt.Sprintf("%039d", number)
}

// SameSecret compares two secrets in constant time.
func SameSecret(a, b string) bool {
	return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1
}

// Sign returns a signature of message that only a holder of secret can make.
func Sign(secret, message string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(message))
	return hex.EncodeToString(mac.Sum(nil))
}

// Prove is how a server shows that it knows the control token before a client
// sends it. The port is signed so that the proof cannot be relayed.
func Prove(controlToken string, port int, challenge string) string {
	return Sign(controlToken, fmt.Sprintf("health %d %s", port, challenge))
}
