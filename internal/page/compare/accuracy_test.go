package compare_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// tally counts targets: those that survived an edit and how many were found, the same for those that the edit touched
// and for those that it replaced in place, those deleted, and those misplaced.
type tally struct{ saves, surviving, found, touched, touchedFound, replaced, replacedFound, deleted, wrong int }

// outcome is what became of one target.
type outcome struct{ survived, touched, replaced, placed, right bool }

func (t *tally) add(o outcome) {
	count := func(counter *int, applies bool) {
		if applies {
			*counter++
		}
	}
	count(&t.surviving, o.survived)
	count(&t.found, o.survived && o.right)
	count(&t.touched, o.touched)
	count(&t.touchedFound, o.touched && o.right)
	count(&t.replaced, o.replaced)
	count(&t.replacedFound, o.replaced && o.right)
	count(&t.deleted, !o.survived && !o.replaced)
	count(&t.wrong, o.placed && !o.right)
}

// TestPlacementAccuracy puts a note on every element with words, and on some
// words in each, then edits the page. Run it with -v for the figures.
func TestPlacementAccuracy(t *testing.T) {
	if testing.Short() {
		t.Skip("this test is slow: it measures accuracy over many saves")
	}
	pages, _ := filepath.Glob("../../../examples/*.html")
	others, _ := filepath.Glob("../../../../shared/pages/*.html")
	// Most targets are untouched by a save, so only the share of the touched ones shows a loss of accuracy.
	leastTouchedFound := 98.0
	if len(others) == 0 {
		t.Log("the pages that agents wrote are not beside this checkout, so only the examples are used")
		leastTouchedFound = 97.5
	}
	pages = append(pages, others...)
	seed, _ := strconv.ParseUint(os.Getenv("SEED"), 10, 64)
	const saves = 1200
	var total tally
	for n := range saves {
		measure(t, pages[n%len(pages)], rand.New(rand.NewPCG(seed, uint64(n))), n/len(pages), &total)
	}
	found := 100 * float64(total.found) / float64(total.surviving)
	touchedFound := 100 * float64(total.touchedFound) / float64(total.touched)
	t.Logf("%+v: %.2f%% of surviving targets found, %.2f%% of those touched", total, found, touchedFound)
	if total.deleted == 0 || total.touched == 0 {
		t.Fatal("the saves must both delete targets and reword them")
	}
	if 100*total.replacedFound < 95*total.replaced {
		t.Error("the goal is 95% of the targets that were replaced in place")
	}
	if total.wrong > 0 {
		t.Error("the goal is no note on a wrong element")
	}
	if found < 98 || touchedFound < leastTouchedFound {
		t.Errorf("the goal is 98%% of surviving targets found, and %.1f%% of those touched", leastTouchedFound)
	}
}

func measure(t *testing.T, page string, random *rand.Rand, turn int, total *tally) {
	e := newEditor(t, page, random)
	targets := slices.DeleteFunc(elements(e.root), func(node *html.Node) bool {
		return len(texts(node)) == 0 && node.Data != "rect" || node.Data == "html" || node.Data == "head"
	})
	from, numbersBefore := e.render(t)
	edit := edits[turn%len(edits)]
	edit.apply(e)
	to, numbersAfter := e.render(t)
	alignment := compare.Align(from, to)
	total.saves++

	for _, node := range targets {
		was, is := numbersBefore[node], numbersAfter[node]
		survived := is > 0
		successor, replaced := e.successors[node]
		if replaced {
			is = numbersAfter[successor]
		}
		count := func(what string, got review.Placement, right bool) {
			touched := survived && from.TextOf(was) != to.TextOf(is)
			total.add(outcome{survived, touched, replaced, got.Line > 0, right})
			if got.Line > 0 && !right {
				t.Logf("%s, %s %d: %s of <%s> %.70q went to %.70q",
					filepath.Base(page), edit.name, turn, what, node.Data, from.TextOf(was), to.TextOf(got.Element))
			}
		}
		got := alignment.Place(review.Target{Kind: review.AnchorElement, Element: was})
		count("a note", got, is > 0 && got.Element == is)

		words, offset := someWords(from, was, random)
		if words == "" || survived && !strings.Contains(to.TextOf(is), words) {
			continue
		}
		got = alignment.Place(review.Target{
			Kind: review.AnchorText, Element: was, Quote: words, Offset: offset, Length: len(words),
		})
		if replaced {
			// None of the selected words is left, so all that can be asked for is the block that took their place.
			is = to.BlockOf(is)
		}
		inside := is <= got.Element && got.Element <= to.Elements[is].Last
		count(fmt.Sprintf("%q", words), got, is > 0 && got.Line > 0 && inside)
	}
}

// someWords returns part of an element that holds nothing but text.
func someWords(doc *document.Document, element int, random *rand.Rand) (words string, offset int) {
	letters := []rune(doc.TextOf(element))
	if doc.Elements[element].Last != element || len(letters) < 24 {
		return "", 0
	}
	start := random.IntN(len(letters) - 12)
	return string(letters[start : start+12]), len(string(letters[:start]))
}
