package changes

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file names a rectangle of a drawing by the labels that its coordinates put in it or beside it.

// placedLabel is a text element, with the point at which it is anchored.
type placedLabel struct {
	element int
	x, y    float64
}

// labelOfRectangle returns the words in it, or for a bar its name and its value, as in "Wed: 1".
func (t *tree) labelOfRectangle(element int) string {
	// A name to the left may be anchored at its start, which is further off than its end.
	const reach, reachLeft, offCentre, mostInside = 32, 160, 8, 3
	left, top := t.numberOf(element, "x"), t.numberOf(element, "y")
	right, bottom := left+t.numberOf(element, "width"), top+t.numberOf(element, "height")
	var inside, names, values []int
	for _, label := range t.labelsIn(t.frameOf(element)) {
		isInColumn := math.Abs(label.x-(left+right)/2) < offCentre
		isInRow := top < label.y && label.y <= bottom
		isUnder, isOver := isInColumn && within(label.y-bottom, reach), isInColumn && within(top-label.y, reach)
		isLeft, isRight := isInRow && within(left-label.x, reachLeft), isInRow && within(label.x-right, reach)
		switch {
		case isInRow && left <= label.x && label.x <= right:
			inside = append(inside, label.element)
		case (isUnder || isLeft) && strings.ContainsFunc(t.TextOf(label.element), unicode.IsLetter):
			names = append(names, label.element)
		case isOver || isRight:
			values = append(values, label.element)
		}
	}
	only := func(labels []int) string {
		if len(labels) != 1 {
			return ""
		}
		return t.openingOf(labels[0])
	}
	switch {
	case len(inside) > mostInside:
		return ""
	case len(inside) > 0 && strings.IndexFunc(t.TextOf(inside[0]), unicode.IsLetter) == 0:
		return t.openingOf(inside[0])
	}
	return review.JoinPresent(": ", only(names), cmp.Or(only(inside), only(values)))
}

func within(distance, reach float64) bool { return distance > 0 && distance <= reach }

// numberOf returns NaN, which is near nothing, for a value such as a percentage.
func (t *tree) numberOf(element int, attribute string) float64 {
	number, err := strconv.ParseFloat(cmp.Or(t.StartTag(element).Get(attribute), "0"), 64)
	if err != nil {
		return math.NaN()
	}
	return number
}

// frameOf returns the element whose coordinates another is placed in.
func (t *tree) frameOf(element int) int {
	for element > 0 && t.tagOf(element) != "svg" && t.StartTag(element).Find("transform") == nil {
		element = t.parents[element]
	}
	return element
}

func (t *tree) labelsIn(frame int) []placedLabel {
	if t.placed == nil {
		t.placed = map[int][]placedLabel{}
		for at := range t.Elements {
			if t.tagOf(at) == "text" && t.TextOf(at) != "" {
				own := t.frameOf(at)
				t.placed[own] = append(t.placed[own], placedLabel{at, t.numberOf(at, "x"), t.numberOf(at, "y")})
			}
		}
	}
	return t.placed[frame]
}
