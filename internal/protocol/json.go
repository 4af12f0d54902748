package protocol

// NestsDeeperThan reports whether JSON has more levels than limit.
func NestsDeeperThan(body []byte, limit int) bool {
	depth, inString := 0, false
	for i := 0; i < len(body) && depth <= limit; i++ {
		switch c := body[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == '{' || c == '['):
			depth++
		case !inString && (c == '}' || c == ']'):
			depth--
		}
	}
	return depth > limit
}
