package toon

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/text"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func primitive(value any) string {
	switch value := value.(type) {
	case string:
		if needsQuotes(value) {
			return quote(value)
		}
		return value
	case json.Number:
		if value == "-0" {
			return "0"
		}
		// encoding/json already writes numbers as TOON wants them.
		return string(value)
	case bool:
		return strconv.FormatBool(value)
	default:
		return "null"
	}
}

func needsQuotes(text string) bool {
	switch text {
	case "", "true", "false", "null":
		return true
	}
	isPadded := strings.Trim(text, " \t") != text
	startsWithMarker := text[0] == '-' || text[0] == '#'
	return isPadded || startsWithMarker || looksNumeric(text) || strings.ContainsFunc(text, isSyntax)
}

// isSyntax reports whether a character would be read as part of the structure, or is a control character.
func isSyntax(r rune) bool { return text.IsControl(r) || strings.ContainsRune(`,:"\[]{}`, r) }

func looksNumeric(text string) bool {
	rest, ok := skipDigits(skipSign(text))
	if fraction, found := strings.CutPrefix(rest, "."); ok && found {
		rest, ok = skipDigits(fraction)
	}
	if ok && rest != "" && (rest[0] == 'e' || rest[0] == 'E') {
		rest, ok = skipDigits(skipSign(rest[1:]))
	}
	return ok && rest == ""
}

func skipSign(text string) string {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:]
	}
	return text
}

func skipDigits(text string) (rest string, found bool) {
	rest = strings.TrimLeft(text, digits)
	return rest, len(rest) < len(text)
}

// key quotes a name unless it is an identifier, which may hold dots.
func key(name string) string {
	startsWell := name != "" && !strings.ContainsAny(name[:1], digits+".")
	if startsWell && strings.Trim(name, letters+digits+"_.") == "" {
		return name
	}
	return quote(name)
}

// quote escapes less than Go or JSON would: TOON allows only these escapes, and \uXXXX.
func quote(value string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range value {
		switch r {
		case '"', '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case '\n':
			out.WriteString(`\n`)
		case '\r':
			out.WriteString(`\r`)
		case '\t':
			out.WriteString(`\t`)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return text.Inert(out.String())
}
