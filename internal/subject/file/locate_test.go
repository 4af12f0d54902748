package file

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

const page = "plan.html"

// saved is a history in memory that counts how often its content is read.
type saved struct {
	sources []string
	reads   atomic.Int64
}

func (s *saved) add(paragraphs []string) int {
	return s.addSource("<p>" + strings.Join(paragraphs, "</p>\n<p>") + "</p>\n")
}

func (s *saved) addSource(source string) int {
	s.sources = append(s.sources, source)
	return len(s.sources)
}

func (s *saved) Revision(number int) (*review.Revision, error) {
	return &review.Revision{Number: number, Page: page, Hash: hashOf([]byte(s.sources[number-1]))}, nil
}

func (s *saved) Content(number int) ([]byte, error) {
	s.reads.Add(1)
	return []byte(s.sources[number-1]), nil
}

func openFile() *File {
	kind := &Kind{}
	return kind.Open(review.Review{File: "/app/" + page, Root: "/app"}, nil).(*File)
}

func paragraph(id int) string {
	return fmt.Sprintf("Topic%d needs owner%[1]d to ship part%[1]d before day%[1]d of month%[1]d", id)
}

func paragraphs(count int, write func(id int) string) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = write(i)
	}
	return all
}

// anchorAt points at a whole paragraph, or at a selection of its first word.
func anchorAt(texts []string, index, revision int, selects bool) review.Anchor {
	target := review.Target{Kind: review.AnchorElement, Tag: "p", Element: index + 1, Quote: texts[index]}
	if selects {
		word, _, _ := strings.Cut(texts[index], " ")
		target.Kind, target.Tag, target.Quote, target.Length = review.AnchorText, "text", word, len(word)
	}
	return review.Anchor{Page: page, Revision: revision, Parts: []review.Target{target}}
}

// unlikeAnyOther returns a paragraph that shares no words. A lost target is rightly looked for again when a save adds
// something like it.
func unlikeAnyOther(id int) string {
	var words []string
	for word := range 10 {
		words = append(words, review.Digest(fmt.Sprint(id, " ", word))[:7])
	}
	return strings.Join(words, " ")
}

func TestASaveReadsNoEarlierRoundAgain(t *testing.T) {
	file, history, texts := openFile(), &saved{}, paragraphs(60, unlikeAnyOther)
	var anchors []review.Anchor
	for round := range 40 {
		// The agent answers the last note by rewording or replacing its paragraph, and adds one at the top.
		if round > 0 && round%2 == 0 {
			texts[len(texts)-round] += " and soon"
		} else if round > 0 {
			texts[len(texts)-round] = unlikeAnyOther(200 + round)
		}
		texts = slices.Insert(texts, 0, unlikeAnyOther(100+round))
		// It also rewords, every time, the paragraph of the second note.
		texts[len(texts)-2] = unlikeAnyOther(58) + fmt.Sprint(" in round ", round)
		revision := history.add(texts)
		anchors = append(anchors, anchorAt(texts, len(texts)-round-1, revision, false))

		before := history.reads.Load()
		if _, err := file.Locate(history, anchors, revision); err != nil {
			t.Fatal(err)
		}
		if reads := history.reads.Load() - before; reads > 1 {
			t.Fatalf("round %d read %d revisions", round, reads)
		}
	}
}

// step is the middle of a page after a save, and the line that a note is on then, or 0.
type step struct {
	middle []string
	line   int
}

// layouts put each text of a step on a line of its own, from line 2.
var layouts = map[string]struct{ above, each, below string }{
	"paragraphs": {"<h1>Checks</h1>", "<p>%s</p>", "<h2>Owners</h2>"},
	"items":      {"<ul><li>Open the ledger", "<li>%s", "<li>Sign off</ul>"},
	"cells":      {"<table><tr><th>Check<th>State", "<tr><td>%s<td>Open", "<tr><td>Sign off<td>Later</table>"},
}

// checkSteps puts a note on some words of the first step. It then asks a server that has seen every save, and one that
// has just started, where the note is.
func checkSteps(t *testing.T, words string, steps []step) {
	for name, layout := range layouts {
		watching, history := openFile(), &saved{}
		var anchors []review.Anchor
		for n, each := range steps {
			source := layout.above + "\n"
			for _, text := range each.middle {
				source += fmt.Sprintf(layout.each, text) + "\n"
			}
			revision := history.addSource(source + layout.below)
			if n == 0 {
				anchors = []review.Anchor{anchorOn(words, source, revision)}
			}
			for server, file := range map[string]*File{"watching": watching, "restarted": openFile()} {
				located, err := file.Locate(history, anchors, revision)
				if err != nil || located[0][0].Line != each.line {
					t.Errorf("%s, step %d, %s: %+v, %v; want line %d", name, n, server, located, err, each.line)
				}
			}
		}
	}
}

func anchorOn(words, source string, revision int) review.Anchor {
	doc, quote := document.Parse(page, []byte(source)), document.Squeeze(words)
	start := strings.Index(doc.Text, quote)
	target := review.Target{Kind: review.AnchorElement, Element: doc.Enclosing(start, start+len(quote)), Quote: words}
	return review.Anchor{Page: page, Revision: revision, Parts: []review.Target{target}}
}

const invoice, refund = "Verify the invoice totals", "Verify the refund totals"

func TestADeletedTargetDoesNotPassToALookalikeThatStoodBesideIt(t *testing.T) {
	checkSteps(t, invoice, []step{
		{[]string{invoice}, 2},
		{[]string{invoice, refund}, 2},
		{[]string{refund}, 0},
		{[]string{refund + " too"}, 0},
		{[]string{refund, invoice}, 3},
	})
}

func TestANoteDoesNotPassToANeighbourThatComesBackInItsPlace(t *testing.T) {
	checkSteps(t, "Use a queue", []step{
		{[]string{"Use a queue", "Keep cron"}, 2},
		{[]string{"Use a queue"}, 2},
		{[]string{"Keep cron"}, 0},
	})
}

func TestANoteFollowsOneRewriteAfterAnother(t *testing.T) {
	checkSteps(t, "Milestones", []step{
		{[]string{"Milestones"}, 2},
		{[]string{"Phases"}, 2},
		{[]string{"Budget", "Phases"}, 3},
		{[]string{"Budget", "Stages"}, 3},
	})
}

func TestASelectionShrinksToItsOwnWordsWhenTheyComeBack(t *testing.T) {
	file, history := openFile(), &saved{}
	first := []string{paragraph(1), paragraph(2), paragraph(3)}
	anchors := []review.Anchor{anchorAt(first, 1, history.add(first), true)}
	for _, save := range []struct{ text, selected string }{
		{"Nothing of it is left", "Nothing of it is left"},
		{paragraph(2) + " again", "Topic2"},
	} {
		located, err := file.Locate(history, anchors, history.add([]string{first[0], save.text, first[2]}))
		if err != nil || located[0][0].Length != len(document.Squeeze(save.selected)) {
			t.Errorf("got %+v, %v; want %q", located, err, save.selected)
		}
	}
}

// One save that puts a lookalike in a target's place reads as a rewording, but the note must not cling to it.
func TestANoteReturnsToItsOwnWordsWhenTheyComeBack(t *testing.T) {
	const payment = "The worker retries a failed payment for 24 hours before parking it."
	const refund = "The worker retries a failed refund for 48 hours before parking it."
	file, history := openFile(), &saved{}
	first := []string{paragraph(1), payment, paragraph(2)}
	anchors := []review.Anchor{anchorAt(first, 1, history.add(first), false)}
	if _, err := file.Locate(history, anchors, history.add([]string{first[0], refund, first[2]})); err != nil {
		t.Fatal(err)
	}

	located, err := file.Locate(history, anchors, history.add([]string{first[0], refund, payment, first[2]}))
	if err != nil || located[0][0].Line != 3 {
		t.Errorf("got %+v, %v; want line 3", located, err)
	}
}

func drawSave(t *rapid.T, texts []string, fresh int) []string {
	texts = slices.Clone(texts)
	at := rapid.IntRange(0, len(texts)-1).Draw(t, "at")
	switch rapid.SampledFrom([]string{"add", "delete", "move", "reword", "replace"}).Draw(t, "edit") {
	case "add":
		return slices.Insert(texts, at, paragraph(fresh))
	case "delete":
		return slices.Delete(texts, at, at+1)
	case "move":
		moved := texts[at]
		return append(slices.Delete(texts, at, at+1), moved)
	case "reword":
		texts[at] = strings.Replace(texts[at], "needs", "wants", 1)
	case "replace":
		texts[at] = paragraph(fresh)
	}
	return texts
}

// stoodSideBySide reports whether two paragraphs, known by their first words, are separate ones in any version.
func stoodSideBySide(versions [][]string, one, other string) bool {
	indexIn := func(texts []string, text string) int {
		topic, _, _ := strings.Cut(text, " ")
		return slices.IndexFunc(texts, func(each string) bool { return strings.HasPrefix(each, topic+" ") })
	}
	return slices.ContainsFunc(versions, func(texts []string) bool {
		i, j := indexIn(texts, one), indexIn(texts, other)
		return i >= 0 && j >= 0 && i != j
	})
}

// A server that has watched every save may find a target that one comparison cannot, but never a wrong one, and never
// fewer.
func TestFollowingEachSaveIsNoWorseThanComparingOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		watching, history, texts := openFile(), &saved{}, paragraphs(12, paragraph)
		versions := [][]string{texts}
		revision := history.add(texts)
		var anchors []review.Anchor
		for round := range 8 {
			at := rapid.IntRange(0, len(texts)-1).Draw(t, "note")
			anchors = append(anchors, anchorAt(texts, at, revision, rapid.Bool().Draw(t, "selects")))
			texts = drawSave(t, texts, 100+round)
			if rapid.IntRange(0, 5).Draw(t, "reverts") == 0 {
				texts = rapid.SampledFrom(versions).Draw(t, "version")
			}
			versions = append(versions, texts)
			revision = history.add(texts)

			followed, _ := watching.Locate(history, anchors, revision)
			compared, _ := openFile().Locate(history, anchors, revision)
			for i, anchor := range anchors {
				line := followed[i][0].Line
				before := [][]string{versions[anchor.Revision-1], versions[revision-2]}
				isWrong := line > 0 && stoodSideBySide(before, anchor.Target().Quote, texts[line-1])
				if isWrong || compared[i][0].Line > 0 && !cmp.Equal(compared[i], followed[i]) {
					t.Fatalf("note %d is on line %d:\n%s", i, line, cmp.Diff(compared[i], followed[i]))
				}
			}
		}
	})
}

func TestCallersShareOneParse(t *testing.T) {
	file, history := openFile(), &saved{}
	revision := history.add(paragraphs(2000, paragraph))
	docs := make([]*document.Document, 8)
	var callers sync.WaitGroup
	for i := range docs {
		callers.Go(func() { docs[i], _ = file.document(history, revision) })
	}
	callers.Wait()
	if reads := history.reads.Load(); reads != 1 || len(slices.Compact(docs)) != 1 {
		t.Errorf("the revision was read %d times", reads)
	}
}

type sized int

func (s sized) Size() int { return int(s) }

func TestACacheKeepsWithinItsBounds(t *testing.T) {
	for size, want := range map[sized]int{1: cachedValues, cachedBytes / 3: 3, cachedBytes: minCachedValues} {
		var values cache[int, sized]
		for key := range 10 {
			_, _ = values.get(key, func() (sized, error) { return size, nil })
		}
		if len(values.entries) != want || values.entries[want-1].key != 9 {
			t.Errorf("of values of %d bytes it keeps %d, want the newest %d", size, len(values.entries), want)
		}
	}
}
