package compare_test

import (
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// rewrite is a page with a target marked, the page after a save, and the words that the note is on then, if any.
type rewrite struct{ before, after, want string }

func checkRewrites(t *testing.T, cases map[string]rewrite) {
	const above, below = "<p>Kept above.</p>", "<p>Kept below.</p>"
	for name, c := range cases {
		target, from := pick(above + c.before + below)
		to := parse(above + c.after + below)
		placed, got := compare.Align(from, to).Place(target), ""
		if placed.Line > 0 {
			start, end := compare.SpanOf(placed, to)
			got = to.Text[start:end]
		}
		if got != document.Squeeze(c.want) {
			t.Errorf("%s: the note is on %q, want %q", name, got, c.want)
		}
	}
}

func TestANoteFollowsWhatWasRewrittenInItsPlace(t *testing.T) {
	checkRewrites(t, map[string]rewrite{
		"a heading": {"☞<h2>Milestones</h2>", "<h2>Phases</h2>", "Phases"},
		"a date":    {"☞<p>July 25-27, 2025</p>", "<p>July 18-20, 2025</p>", "July 18-20, 2025"},
		"a run of blocks": {
			"<h2>Risks</h2><ul><li>Cost☞<li>Delay<li>Scope</ul>", "<h2>Worries</h2><ul><li>Money<li>Time<li>Size</ul>",
			"Time",
		},
		"beside a new section": {"☞<p>Soon</p>", "<p>On Friday</p><h2>Owners</h2><p>Ana</p>", "On Friday"},
		"beside a new item": {
			"<ul>☞<li>The runbook is hard to find</ul>", "<ul><li>Page sooner<li>Link the runbook from alerts</ul>",
			"Link the runbook from alerts",
		},
		"in a card that moved": {
			"<div><h3>Redis</h3>☞<p>Quick</p></div><div><h3>Kafka</h3><p>Heavy</p></div>",
			"<div><h3>Kafka</h3><p>Heavy</p></div><div><h3>Redis</h3><p>Fast</p></div>", "Fast",
		},
		"above a list that was reordered": {
			"☞<p>Steps</p><ul><li>One<li>Two</ul>", "<p>In order</p><ul><li>Two<li>One</ul>", "In order",
		},
		"a label": {"<div>☞<span>MED</span></div>", "<div><span class=high>HIGH</span></div>", "HIGH"},
		"a label that another has too": {
			"<div><span>HIGH</span> cost, ☞<span>MED</span> risk</div>",
			"<div><span>HIGH</span> cost, <span>HIGH</span> risk</div>", "HIGH",
		},
		"a label among others": {
			"<div><span>db</span> <span>api</span> ☞<span>storybook</span></div>",
			"<div><span>db</span> <span>api</span> <span>ladle</span></div>", "ladle",
		},
		"a slide's number": {
			"<div><h2>Past</h2><span>3</span></div><div><h2>Plan</h2>☞<span>4</span></div>",
			"<div><h2>Plan</h2><span>3</span></div>", "3",
		},
		"a cell and its row's name": {
			"<table><tr><td>EU<td>1<tr><td>US☞<td>2</table>", "<table><tr><td>EU<td>1<tr><td>Americas<td>9</table>",
			"9",
		},
		"text in a drawing": {
			"<svg><text>API</text>☞<text>Queue</text></svg>", "<svg><text>API</text><text>Broker</text></svg>",
			"Broker",
		},
		"a drawing that kept only its ids and one label": {
			"<svg><text>Client</text><text>sends</text><text>polls</text><g id=cdn>☞<text>CDN</text></g></svg>",
			"<svg><text>App</text><text>PUT</text><g id=cdn><text>CDN</text></g><text>x</text><text>y</text></svg>",
			"CDN",
		},
		"a selection in a block written anew": {
			"<p>We retry »for a while« and then give up.</p>", "<p>Eight attempts are made over a day.</p>",
			"Eight attempts are made over a day.",
		},
		"a selection that survives its block": {
			"<p>»Postgres« is what we have chosen to run.</p>", "<p>All records stay inside one Postgres.</p>",
			"Postgres",
		},
		"a selection in a clause written anew": {
			"<p>Each failed event is retried, »with« no limit at all.</p>",
			"<p>Each failed event is retried, eight times.</p>", "eight times",
		},
		"a heading that takes a deleted one's name": {
			"<h2>Option A</h2><p>Use cron.</p>☞<h2>Option B</h2><p>Use a queue.</p>",
			"<h2>Option A</h2><p>Use a queue.</p>", "Option A",
		},
	})
}

func TestANoteFollowsAHeadingWhenSectionsComeAndGo(t *testing.T) {
	checkRewrites(t, map[string]rewrite{
		"a subheading added under it": {"☞<h2>Risks</h2>", "<h2>Worries</h2><h3>Money</h3>", "Worries"},
		"a heading added above it":    {"☞<h3>Risks</h3>", "<h2>Outlook</h2><h3>Worries</h3>", "Worries"},
		"a new section with its number": {
			"☞<h2>Step 1: Build</h2>", "<h2>Step 1: Sketch</h2><p>Draw it.</p><h2>Step 2: Construction</h2>",
			"Step 2: Construction",
		},
		"the section before it moved": {
			"<h2>Goal</h2><p>Speed.</p><h2>Plan</h2><p>Cache.</p>☞<h2>Risks</h2>",
			"<h2>Plan</h2><p>Cache.</p><h2>Goal</h2><p>Speed.</p><h2>Worries</h2>", "Worries",
		},
		"its text moved under another that was renamed": {
			"<h2>Goal</h2><p>Speed.</p>☞<h2>Plan</h2><p>Put a cache in front of the slow database.</p><h2>End</h2>",
			"<h2>Aim</h2><p>Put a cache in front of the slow database.</p><p>Speed.</p><h2>End</h2>", "",
		},
	})
}

func TestANoteFollowsAnItemWhenItsNeighboursChange(t *testing.T) {
	const whole = "<p>Translate the best articles, then add a language picker and regional contact hours.</p>"
	selected := strings.Replace(whole, "language picker", "»language picker«", 1)
	const pieces = "<p>Translation comes first.</p><p>Then add a language picker and regional contact hours.</p>"
	checkRewrites(t, map[string]rewrite{
		"a split":                         {"☞" + whole, pieces, "Translation comes first."},
		"a selection in the second piece": {selected, pieces, "language picker"},
		"a link in the second piece": {
			strings.Replace(whole, "picker", "☞<a href=x>picker</a>", 1),
			strings.Replace(pieces, "picker", "<a href=x>picker</a>", 1), "picker",
		},
		"two became three": {
			"<ul>☞<li>Cheap<li>Needs backups and more memory</ul>",
			"<ul><li>Costs little<li>Take a backup daily<li>Double the memory</ul>", "Costs little",
		},
		"beside an item that moved away reworded": {
			"<ul><li>Be quick☞<li>Tell users<li>Supervisors can reassign jobs</ul><h2>Later</h2>",
			"<ul><li>Be quick<li>Show a banner</ul><h2>Later</h2><p>Reassigning jobs (supervisors)</p>",
			"Show a banner",
		},
		"beside an item that was split": {
			"<ul>☞<li>Legal stuff<li>Train support and publish the help article</ul>",
			"<ul><li>Counsel signs<li>A training session for support<li>Publish the help article</ul>", "Counsel signs",
		},
		"one of two rewritten in a list that was reordered": {
			"<ul><li>Red<li>Green<li>Blue☞<li>Rose</ul>", "<ul><li>Blue<li>Lime<li>Pink<li>Red</ul>", "Pink",
		},
		"two became one": {
			"<ul><li>Hire help☞<li>Rehearse migrations</ul>", "<ul><li>A migration rehearsal</ul>",
			"A migration rehearsal",
		},
		"two became one with a few words of the deleted": {
			"<ul><li>Park the worst☞<li>Rerun failed builds three times</ul>",
			"<ul><li>Move often failing builds into another queue</ul>", "",
		},
		"replaced in a list that was reordered": {
			"<ul><li>Red☞<li>Green<li>Blue</ul>", "<ul><li>Blue<li>Red<li>Pink</ul>", "Pink",
		},
		"one of two lost from a list that was reordered": {
			"<ul><li>Red☞<li>Green<li>Blue<li>Rose</ul>", "<ul><li>Blue<li>Red<li>Pink</ul>", "",
		},
		"deleted, with another added further on": {
			"<ul><li>Red☞<li>Green<li>Blue</ul>", "<ul><li>Red<li>Blue<li>Pink</ul>", "",
		},
	})
}

func TestANoteNeverPassesToABlockThatWasThereBefore(t *testing.T) {
	const invoice = "Verify the invoice totals against the ledger"
	const refund = "Verify the refund totals against the ledger"
	checkRewrites(t, map[string]rewrite{
		"the next option":           {"☞<p>Option A</p><p>Option B</p>", "<p>Option B</p>", ""},
		"the next option, reworded": {"☞<p>Option A</p><p>Option B</p>", "<p>Option B, cheaper</p>", ""},
		"the next option, with a new one after it": {
			"☞<p>Option A: cron</p><p>Option B: queue</p>", "<p>Option B: a queue</p><p>Buy one</p>", "",
		},
		"the next section, renamed": {
			"☞<h2>Option A</h2><p>Use cron.</p><h2>Option B</h2><p>Use a queue.</p>",
			"<h2>Option A</h2><p>Use a queue.</p>", "",
		},
		"the next card, renamed": {
			"<div>☞<div>Option A</div><p>Use cron.</p></div><div><div>Option B</div><p>Use a queue.</p></div>",
			"<div><div>Option A</div><p>Use a queue.</p></div>", "",
		},
		"the next row, renamed": {
			"<table><tr>☞<td>Option A<td>Cron<td>Free<tr><td>Option B<td>Queue<td>Costly</table>",
			"<table><tr><td>Option A<td>Queue<td>Costly</table>", "",
		},
		"the next slide, renumbered": {
			"☞<div><h2>Past</h2><span>3</span></div><div><h2>Plan</h2><span>4</span></div>",
			"<div><h2>Plan</h2><span>3</span></div>", "",
		},
		"one of two, rewritten": {"☞<p>Use cron</p><p>Add a queue</p>", "<p>Buy it</p>", ""},
		"a lookalike, edited":   {"☞<p>" + invoice + "</p><p>" + refund + "</p>", "<p>" + refund + " daily</p>", ""},
		"a lookalike, edited and moved into its place": {
			"☞<p>" + invoice + "</p><h2>Later</h2><p>" + refund + "</p>",
			"<p>" + refund + " daily</p><h2>Later</h2>", "",
		},
		"the next label": {
			"<div>☞<span>db</span> <span>api</span></div>", "<div><span>api</span> <span>web</span></div>", "",
		},
		"a deleted label": {"<div><span>db</span> ☞<span>api</span></div>", "<div><span>db</span></div>", ""},
		"another kind":    {"☞<p>Soon</p>", "<h2>Owners</h2>", ""},
		"the next card's new line": {
			"<div><h3>Redis</h3>☞<p>Quick</p></div><div><h3>Kafka</h3></div>",
			"<div><h3>Redis</h3></div><div><p>New</p><h3>Kafka</h3></div>", "",
		},
	})
}

func TestARewrittenTargetSaysWhatItsWordsWere(t *testing.T) {
	target, from := pick("<p>Risk</p><div>☞<span>MED</span></div>")
	placed := compare.Align(from, parse("<p>Risk</p>\n<div><span>HIGH</span></div>")).Place(target)
	var got []string
	for _, words := range placed.Words {
		got = append(got, string(words.Kind), strings.TrimSpace(words.Text))
	}
	if placed.Status != review.PlacedChanged || placed.Line != 2 || strings.Join(got, " ") != "removed MED added HIGH" {
		t.Errorf("got %+v", placed)
	}
}
