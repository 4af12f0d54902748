package protocol

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
)

// Link is the address of a review for whoever holds the token.
func Link(base, key, token string) string { return base + "/session/" + key + "?t=" + token }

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
