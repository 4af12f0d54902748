package compare_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
)

// layout writes cards, one to a line, so that a placement's line names its card.
type layout struct{ start, card, label string }

var layouts = map[string]layout{
	"cards":    {"<div>", "<article><h3>%s</h3><div>%s</div><p>%s</p></article>", "<p>%s</p>"},
	"slides":   {"<main>", "<section><div>%s</div>%s<p>%s</p></section>", "<div>%s</div>"},
	"captions": {"<main>", "<figure>%[2]s<h3>%[1]s</h3></figure><!-- %[3]s -->", "<p>%s</p>"},
	"titles":   {"<main>", "<div><h3>%s</h3>%s</div><!-- %s -->", "<p>%s</p>"},
	"rows":     {"<table>", "<tr><td>%s</td>%s<td>%s</td></tr>", "<td>%s</td>"},
	"items":    {"<ul>", "<li>%s<ul>%s<li>%s</li></ul></li>", "<li>%s</li>"},
	"sections": {"<main>", "<h2>%s</h2>%s<p>%s</p>", "<p>%s</p>"},
	"headings": {"<main>", "<h2>%s</h2>%s<p>%s</p>", "<h3>%s</h3>"},
}

type card struct {
	name, summary string
	labels        []string
}

func (l layout) write(cards []card) *document.Document {
	lines := []string{"<h1>Options</h1>" + l.start}
	for _, each := range cards {
		var labels strings.Builder
		for _, label := range each.labels {
			fmt.Fprintf(&labels, l.label, label)
		}
		lines = append(lines, fmt.Sprintf(l.card, each.name, labels.String(), each.summary))
	}
	return parse(strings.Join(lines, "\n"))
}

var repeatedLabels = []string{"Cost", "Lead time", "High", "Nobody has looked into this part of the work yet"}

func someOf(labels []string, random *rand.Rand) []string {
	return slices.DeleteFunc(slices.Clone(labels), func(string) bool { return random.IntN(4) == 0 })
}

func newWord(random *rand.Rand) string {
	letters := make([]byte, 8)
	for n := range letters {
		letters[n] = byte('a' + random.IntN(26))
	}
	return string(letters)
}

func newCard(random *rand.Rand) card {
	return card{newWord(random), newWord(random), someOf(repeatedLabels, random)}
}

// revise deletes, adds, edits and reorders cards. One that survives keeps its name.
func revise(cards []card, random *rand.Rand) (revised []card) {
	for _, each := range cards {
		switch random.IntN(8) {
		case 0:
			continue
		case 1:
			revised = append(revised, newCard(random))
		case 2:
			each.summary = newWord(random)
		case 3:
			each.labels = someOf(each.labels, random)
		case 4:
			each.labels = someOf(repeatedLabels, random)
		}
		revised = append(revised, each)
	}
	if random.IntN(2) == 0 {
		random.Shuffle(len(revised), func(a, b int) { revised[a], revised[b] = revised[b], revised[a] })
	}
	return revised
}

func TestALabelStaysInItsCardWhenCardsSwapAndOneIsDeleted(t *testing.T) {
	const agency = "<article><h3>Agency</h3><dl><dt>Cost<dd>High<dt>Lead time<dd>12 weeks</dl></article>\n"
	const hybrid = "<article><h3>Hybrid</h3><dl><dt>Cost<dd>Medium<dt>Lead time<dd>6 weeks</dl></article>\n"
	const forum = "<article><h3>Forum</h3><dl><dt>Cost<dd>Low<dt>Lead time<dd>Unknown</dl></article>\n"
	marked := func(card string) string { return strings.Replace(card, "<dt>", "☞<dt>", 1) }
	for before, line := range map[string]int{
		marked(agency) + hybrid + forum: 2, agency + marked(hybrid) + forum: 1, agency + hybrid + marked(forum): 0,
	} {
		target, from := pick(before)
		if got := compare.Align(from, parse(hybrid+agency)).Place(target); got.Line != line {
			t.Errorf("%s: got line %d, want %d", before, got.Line, line)
		}
	}
}

func TestANoteNeverPassesToATwinInAnotherContainerThatSurvived(t *testing.T) {
	const firstLine = 2
	for name, l := range layouts {
		kept, followed := 0, 0
		for seed := range uint64(500) {
			random := rand.New(rand.NewPCG(seed, 0))
			before := []card{newCard(random), newCard(random), newCard(random), newCard(random)}
			after := revise(before, random)
			from, to := l.write(before), l.write(after)
			alignment := compare.Align(from, to)
			for _, block := range from.BlockTexts()[1:] {
				own := before[from.Elements[block.Element].Line-firstLine]
				got := alignment.Place(onElement(block.Element))
				if slices.ContainsFunc(after, func(c card) bool { return c.name == own.name }) {
					kept++
				}
				if got.Line == 0 {
					continue
				}
				reached := after[got.Line-firstLine]
				hadIt := func(c card) bool {
					return c.name == reached.name && slices.ContainsFunc(c.labels, func(label string) bool {
						return document.Squeeze(label) == to.TextOf(got.Element)
					})
				}
				if reached.name == own.name {
					followed++
				} else if slices.ContainsFunc(before, hadIt) {
					t.Errorf("%s, seed %d: %q passed from %s to %s", name, seed, block.Text, own.name, reached.name)
				}
			}
		}
		// Losing every note would keep the promise too. Some of these blocks were deleted from their cards.
		if 100*followed < 85*kept {
			t.Errorf("%s: only %d of the %d blocks of surviving cards were followed", name, followed, kept)
		}
	}
}
