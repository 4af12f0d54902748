package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
)

// checkItems writes two lists of "name=words" in a form, and puts a note on each old name and its words. fates gives
// the fresh item that each old one became, or -1.
func checkItems(t *testing.T, form [3]string, before, after string, fates ...int) {
	t.Helper()
	page := func(items string, marked, part int) string {
		body := ""
		for n, item := range strings.Split(items, "|") {
			name, words, _ := strings.Cut(item, "=")
			marks := [2]string{}
			if n == marked {
				marks[part] = "☞"
			}
			body += strings.NewReplacer("①", marks[0], "②", marks[1]).Replace(fmt.Sprintf(form[1], name, words))
		}
		return "<h1>Plan</h1>" + form[0] + body + form[2]
	}
	for n, fate := range fates {
		for part := range 2 {
			target, from := pick(page(before, n, part))
			want, to := pick(page(after, fate, part) + "☞")
			if fate < 0 {
				want.Element = 0
			}
			if got := compare.Align(from, to).Place(target); got.Element != want.Element {
				t.Errorf("%s, %q to %q: the note on %q is on element %d, want %d",
					form[1], before, after, from.TextOf(target.Element), got.Element, want.Element)
			}
		}
	}
}

var (
	asCards    = [3]string{"<div>", "<div>①<h3>%s</h3>②<p>%s</p></div>", "</div>"}
	asBadges   = [3]string{"<div>", "<div>①<h3>%s</h3>②<span>%s</span></div>", "</div>"}
	asBoxes    = [3]string{"<div>", "<div>①<div>%s</div>②<div>%s</div></div>", "</div>"}
	asTiles    = [3]string{"<div>", "<div>②<div>%[2]s</div>①<div>%[1]s</div></div>", "</div>"}
	asSections = [3]string{"", "①<h2>%s</h2>②<p>%s</p>", ""}
	asTerms    = [3]string{"<dl>", "①<dt>%s</dt>②<dd>%s</dd>", "</dl>"}
	asRows     = [3]string{"<table><tr><th>#<th>Task", "<tr>①<td>%s</td>②<td>%s</td>", "</table>"}
	asGroups   = [3]string{"<svg>", "<g><rect />①<text>%s</text>②<text>%s</text></g>", "</svg>"}
	asLabels   = [3]string{"<svg>", "<rect />①<text>%s</text>②<text>%s</text>", "</svg>"}
	asBarTops  = [3]string{"<svg>", "<rect />②<text>%[2]s</text>①<text>%[1]s</text>", "</svg>"}
)

func TestAValueBelongsToItsLabel(t *testing.T) {
	for _, form := range [][3]string{asCards, asBadges, asBoxes, asTiles, asSections, asTerms, asGroups} {
		checkItems(t, form, "Merged=14|Deploys=6", "Merged=6|Deploys=8", 0, 1)
		checkItems(t, form, "Merged=14|Deploys=6", "Merged=6|Deploys=14", 0, 1)
		checkItems(t, form, "Merged=14|Deploys=6", "Deploys=14|Merged=6", 1, 0)
		checkItems(t, form, "Merged=14|Deploys=6", "Deploys=6|Merged=14", 1, 0)
		checkItems(t, form, "Merged=14|Deploys=6", "Merged=6", 0, -1)
		checkItems(t, form, "Merged=14|Deploys=6", "Alerts=14|Merged=6|Deploys=8", 1, 2)
		checkItems(t, form, "Basic=$10 a month|Pro=$20 a month", "Basic=$20 a month|Pro=$40 a month", 0, 1)
		checkItems(t, form, "Start=March 3|Launch=March 10", "Start=March 10|Launch=March 17", 0, 1)
		checkItems(t, form, "Data loss=MED|Latency=HIGH", "Data loss=HIGH|Latency=LOW", 0, 1)
		checkItems(t, form, "Data loss=MED|Latency=HIGH", "Data loss=HIGH|Latency=MED", 0, 1)
		checkItems(t, form, "Data loss=MED|Latency=HIGH", "Latency=HIGH|Data loss=MED", 1, 0)
		checkItems(t, form, "Design=Owner: Ann|Build=Owner: Bob", "Design=Owner: Bob|Build=Owner: Cy", 0, 1)
	}
	asLists := [3]string{"", "①<h2>%s</h2><ul>②<li>%s<li>Due: May</ul>", ""}
	checkItems(t, asLists, "Design=Owner: Ann|Build=Owner: Bob", "Design=Owner: Bob|Build=Owner: Cy", 0, 1)
	// The page's title is no label for the first of its tiles.
	checkItems(t, asTiles, "Up=1%|Down=2%|In=3%|Out=4%", "Out=4%|Down=2%|In=3%|Up=1%", 3, 1, 2, 0)
	for _, form := range [][3]string{asLabels, asBarTops} {
		checkItems(t, form, "Q1=40|Q2=60", "Q1=60|Q2=75", 0, 1)
		checkItems(t, form, "Week 1=40|Week 2=60|Week 3=80", "Week 1=60|Week 2=80|Week 3=40", 0, 1, 2)
		checkItems(t, form, "Mon=40|Wed=60", "Mon=40|Tue=50|Wed=60", 0, 2)
		checkItems(t, form, "Mon=40|Tue=60|Wed=80", "Tue=60|Wed=80|Thu=90", -1, 0, 1)
	}
}

func TestASerialIsNoIdentity(t *testing.T) {
	withIDs := [3]string{"", "①<h2 id='s-%[1]s'>%[1]s</h2>②<p>%[2]s</p>", ""}
	inCardsWithIDs := [3]string{"", "①<div id='s-%[1]s'><h3>%[1]s</h3>②<p>%[2]s</p></div>", ""}
	for _, form := range [][3]string{asCards, asBoxes, asSections, asTerms, asRows, withIDs, inCardsWithIDs} {
		checkItems(t, form, "1=Design schema|2=Write importer|3=Load test", "1=Design schema|2=Load test", 0, -1, 1)
		checkItems(t, form, "1=Design|2=Import|3=Deploy", "1=Design|2=Deploy", 0, -1, 1)
		checkItems(t, form, "1=Design schema|2=Write importer|3=Load test",
			"1=Load test|2=Design schema|3=Write importer", 1, 2, 0)
		checkItems(t, form, "1=Design schema|2=Write importer|3=Run the load test",
			"1=Design schema|2=Run the load test twice", 0, -1, 1)
		checkItems(t, form, "Option A=Use a Redis queue.|Option B=Poll Postgres with cron.|Option C=Buy a vendor tool.",
			"Option A=Poll Postgres with cron every minute.|Option B=Buy a vendor tool.", -1, 0, 1)
		checkItems(t, form, "Step 1=Back up.|Step 2=Run the migration.|Step 3=Flip the flag.",
			"Step 1=Back up.|Step 2=Announce downtime.|Step 3=Run the migration with a lock.|Step 4=Flip the flag.",
			0, 2, 3)
		// Where no words have gone to another number, the number is all there is to go by.
		checkItems(t, form, "Step 1=Back up.|Step 2=Run the migration.", "Step 1=Back up.|Step 2=Tell support.", 0, 1)
	}
	checkItems(t, asSections, "Phase 1=Owner: Ann|Phase 2=Owner: Bob", "Phase 1=Owner: Bob|Phase 2=Owner: Cy", 0, 1)
	checkItems(t, asSections, "Option A=Cost: $40|Option B=Cost: $10", "Option A=Cost: $10", -1, 0)
	checkItems(t, asRows, "Tier 1=HIGH|Tier 2=NONE", "Tier 1=NONE|Tier 2=HIGH", 0, 1)
	checkItems(t, asRows, "1=Ann|2=Bob|3=Cy", "1=Bob|2=Ann|3=Cy", 0, 1, 2)
	withStatus := [3]string{"<table><tr><th>#<th>Task<th>Status", asRows[1], "</table>"}
	const waiting = "<td>In progress, waiting"
	checkItems(t, withStatus, "1=API"+waiting+"|2=UI<td>Not started", "1=API<td>Done|2=UI"+waiting, 0, 1)
	checkItems(t, withStatus, "1=API"+waiting+"|2=UI<td>Not started", "1=API v2<td>Done|2=Web UI"+waiting, 0, 1)
}

func TestAnItemIsFollowedToAnotherList(t *testing.T) {
	const before = "<h2>In</h2><ul><li>Login☞<li>Billing</ul><h2>Out</h2><ul><li>Mobile</ul>"
	checkRewrites(t, map[string]rewrite{
		"moved": {before, "<h2>In</h2><ul><li>Login</ul><h2>Out</h2><ul><li>Billing<li>Mobile</ul>", "Billing"},
		"moved, and another in its place": {
			before, "<h2>In</h2><ul><li>Login<li>Search</ul><h2>Out</h2><ul><li>Mobile<li>Billing</ul>", "Billing",
		},
		"a stock phrase": {
			"<h2>Risks</h2><ul>☞<li>None</ul><h2>Asks</h2><ul><li>Budget</ul>",
			"<h2>Risks</h2><ul><li>Outage</ul><h2>Asks</h2><ul><li>None</ul>", "Outage",
		},
	})
}
