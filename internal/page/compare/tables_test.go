package compare_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// tableOf parses rows such as "Name|Q1 / Web|*3", and returns the element of the cell with the star, or 0.
func tableOf(file, rows string) (doc *document.Document, starred int) {
	source, count, star := "", 0, -1
	for n, row := range strings.Split(rows, " / ") {
		cells := strings.Split(row, "|")
		if at := slices.IndexFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, "*") }); at >= 0 {
			star, cells[at] = count+at, cells[at][1:]
		}
		count += len(cells)
		switch {
		case file == "a.md" && n == 0:
			source = "|" + strings.Join(cells, "|") + "|\n" + strings.Repeat("|-", len(cells)) + "|\n"
		case file == "a.md":
			source += "|" + strings.Join(cells, "|") + "|\n"
		case n == 0:
			source = "<table><tr><th>" + strings.Join(cells, "<th>") + "\n"
		default:
			source += "<tr><td>" + strings.Join(cells, "<td>") + "\n"
		}
	}
	doc = document.Parse(file, []byte(source))
	for element, e := range doc.Elements {
		if e.Tag != "td" && e.Tag != "th" {
			continue
		}
		if star == 0 {
			return doc, element
		}
		star--
	}
	return doc, 0
}

func TestACellIsItsRowAndItsColumn(t *testing.T) {
	const plans, costs = "Plan|Free|Pro / SSO|*Yes|No / API|No|Yes", "Item|Q1|Q2 / Servers|10|*12 / Staff|5|6"
	const long = "Included for every member of the whole team"
	for name, c := range map[string][2]string{
		"values swapped":         {plans, "Plan|Free|Pro / SSO|*No|Yes / API|No|Yes"},
		"sentences swapped":      {"Plan|Free|Pro / SSO|*" + long + "|No", "Plan|Free|Pro / SSO|*No|" + long},
		"columns swapped":        {plans, "Plan|Pro|Free / SSO|No|*Yes / API|Yes|No"},
		"only headers swapped":   {plans, "Plan|Pro|Free / SSO|Yes|*No / API|No|Yes"},
		"rows swapped too":       {plans, "Plan|Free|Pro / API|No|Yes / SSO|*No|Yes"},
		"header renamed":         {plans, "Plan|Basic|Pro / SSO|*No|Yes / API|No|Yes"},
		"column deleted":         {plans, "Plan|Pro / SSO|Yes / API|Yes"},
		"deleted and another":    {plans, "Plan|Pro|Team / SSO|No|Yes / API|Yes|Yes"},
		"row deleted":            {plans, "Plan|Free|Pro / API|No|Yes"},
		"column appended":        {costs, "Item|Q1|Q2|Q3 / Servers|10|*30|40 / Staff|5|6|7"},
		"appended with my value": {costs, "Item|Q1|Q2|Q3 / Servers|10|*30|12 / Staff|5|6|7"},
		"column put first":       {costs, "No.|Item|Q1|Q2 / 1|Servers|10|*30 / 2|Staff|5|6"},
		"names moved":            {costs, "Q2|Item|Q1 / *30|Servers|10 / 6|Staff|5"},
		"columns move along":     {costs, "Item|Q2|Q3 / Servers|*30|12 / Staff|6|7"},
		"renamed beside a new":   {costs, "Item|Q1|Spring|Summer / Servers|10|*12|40 / Staff|5|6|7"},
		"filled in":              {"Plan|Free|Pro / SSO|*|Yes", "Plan|Free|Pro / SSO|*Yes|"},
	} {
		for _, file := range []string{"a.html", "a.md"} {
			from, cell := tableOf(file, c[0])
			to, want := tableOf(file, c[1])
			was := from.TextOf(cell)
			for _, target := range []review.Target{
				{Kind: review.AnchorElement, Element: cell},
				{Kind: review.AnchorText, Element: cell, Quote: was, Length: len(was)},
			} {
				got := compare.Align(from, to).Place(target)
				if got.Element != want {
					t.Errorf("%s, %s, %s: on element %d, want %d", name, file, target.Kind, got.Element, want)
				}
				if isReworded := want > 0 && was != to.TextOf(want); was != "" && isReworded != (len(got.Words) > 0) {
					t.Errorf("%s, %s, %s: the difference is %v", name, file, target.Kind, got.Words)
				}
			}
		}
	}
}
