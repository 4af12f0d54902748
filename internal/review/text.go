package review

import (
	"fmt"
	"strconv"
	"strings"
)

// Clip cuts text to at most limit characters, the last being an ellipsis.
func Clip(text string, limit int) string {
	count, cut := 0, 0
	for at := range text {
		count++
		if count == limit {
			cut = at
		}
		if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// JoinPresent joins those of the parts that are not empty.
func JoinPresent(separator string, parts ...string) string {
	var present []string
	for _, part := range parts {
		if part != "" {
			present = append(present, part)
		}
	}
	return strings.Join(present, separator)
}

// Bytes writes a size as people do.
func Bytes(size int64) string {
	inUnits := func(unit float64) string {
		return strings.TrimSuffix(strconv.FormatFloat(float64(size)/unit, 'f', 1, 64), ".0")
	}
	switch {
	case size >= 1<<20:
		return inUnits(1<<20) + " MiB"
	case size >= 1<<10:
		return inUnits(1<<10) + " KiB"
	}
	return fmt.Sprintf("%d bytes", size)
}

// Measure returns how many levels JSON has, and about how many values.
func Measure(body []byte) (levels, values int) {
	depth, inString := 0, false
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '{' || c == '[':
			depth, values = depth+1, values+1
			levels = max(levels, depth)
		case c == '}' || c == ']':
			depth--
		case c == ',':
			values++
		}
	}
	return levels, values
}
