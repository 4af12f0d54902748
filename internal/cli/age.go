package cli

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// ageUnits has no m, which is minutes to some and months to others. What is deleted by an age cannot be brought back.
var ageUnits = map[string]time.Duration{
	"s": time.Second, "min": time.Minute, "h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour,
}

// parseAge reads the value of --ended-before: a whole number and one unit.
func parseAge(text string) (time.Duration, error) {
	const daysInAMonth = 30
	unitName := strings.TrimLeft(text, "0123456789")
	count, err := strconv.ParseInt(strings.TrimSuffix(text, unitName), 10, 32)
	unit, isKnown := ageUnits[unitName]
	switch {
	case err == nil && strings.EqualFold(unitName, "m"):
		return 0, invalid("--ended-before %s could mean months or minutes: write %dd or %dmin",
			text, count*daysInAMonth, count)
	case err != nil || !isKnown:
		return 0, invalid("--ended-before takes a whole number of s, min, h, d or w, such as 30d, not %q", text)
	case count > int64(math.MaxInt64/unit):
		return 0, invalid("--ended-before %s is too long an age", text)
	}
	return time.Duration(count) * unit, nil
}
