package changes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func listOf(name, before, after string) changes.List {
	if !document.IsPage(name) {
		return changes.OfFile(name, []byte(before), []byte(after))
	}
	return changes.OfPage(compare.Align(document.Parse(name, []byte(before)), document.Parse(name, []byte(after))), nil)
}

// describe writes an entry on one line.
func describe(change protocol.Change) string {
	text := fmt.Sprintf("%d %s %s", change.Line, change.Kind, change.Name)
	signs := map[review.ChangeKind]string{review.Added: "+", review.Removed: "-"}
	for _, words := range change.Words {
		if words.Kind != review.Kept {
			text += " [" + signs[words.Kind] + strings.TrimSpace(words.Text) + "]"
		}
	}
	for _, line := range change.Lines {
		if signs[line.Kind] != "" {
			text += " |" + signs[line.Kind] + line.Text
		}
	}
	for _, detail := range change.Details {
		text += fmt.Sprintf(" (%s: %s > %s)", detail.Name, detail.Before, detail.After)
	}
	return text
}

func describeAll(list changes.List) string {
	var all []string
	for _, change := range list.Changes {
		all = append(all, describe(change))
	}
	return strings.Join(all, "\n")
}

// edit is pairs of old and new text, and the entries that they should give.
type edit struct {
	replace []string
	want    string
}

func check(t *testing.T, name, source string, edits []edit) {
	t.Helper()
	for _, each := range edits {
		after := strings.NewReplacer(each.replace...).Replace(source)
		if after == source {
			t.Fatalf("%q changes nothing", each.replace)
		}
		list := listOf(name, source, after)
		if got := describeAll(list); got != each.want || list.Total != len(list.Changes) {
			t.Errorf("%q:\n got %s\nwant %s", each.replace, got, each.want)
		}
	}
}

const page = `<!doctype html><html lang="en"><title>Queues</title>
<style>:root { --accent: teal }
.card { color: var(--accent); padding: .5em }
.shell { white-space: pre }</style>
<h2>Options</h2>
<div class="card recommended"><h3>Option A</h3><p>We can not lose a job, <a href="a.html">as agreed</a>.</p></div>
<div class="card"><h3>Option B</h3><p>Retry for 24 hours, then park it.</p><span class="badge med">MED</span></div>
<div class="row"><span>Coverage</span><div class="bar" style="width: 35%"></div></div>
<svg><rect width="9" fill="white"/><text>Cache</text></svg>
<pre>for job in jobs:
    run(job)
    log(job)</pre>
<div class="shell">a
  b</div>
<ul><li>One</li><li>Two</li><li>Three</li></ul>
<img src="a.png" alt="Load chart"><!-- draft -->
<script>
  const limit = 10; // jobs
</script>`

func TestEachKindOfChangeToAPageIsListedOnce(t *testing.T) {
	check(t, "plan.html", page, []edit{
		{[]string{"24", "72"}, "7 changed Paragraph [-24] [+72]"},
		{[]string{"24", "72", `"white"`, `"red"`, "35%", "90%"}, "7 changed Paragraph [-24] [+72]\n" +
			"8 changed Bar “Coverage” (width: 35% > 90%)\n9 changed Rectangle “Cache” (fill: white > red)"},
		{[]string{`"card recommended"`, `"card"`, `"card"`, `"card recommended"`},
			"6 changed Card “Option A” (class: recommended > )\n7 changed Card “Option B” (class:  > recommended)"},
		{[]string{"<ul>", "<ul hidden>"}, "15 changed Bulleted list “One” (hidden: no > yes)"},
		{[]string{"h2>", "h3>"}, "5 changed Heading “Options” (level: 2 > 3)"},
		{[]string{"ul>", "ol>"}, "15 changed Numbered list “One” (kind: bulleted list > numbered list)"},
		{[]string{"can not", "cannot"}, "6 changed Paragraph [-can not] [+cannot]"},
		{[]string{"hours, then", "hours,then"},
			"7 changed Paragraph “Retry for 24 hours,then …” (spacing: , then > ,then)"},
		{[]string{"    log", "log"}, "12 changed Code block |-    log(job) |+log(job)"},
		{[]string{"  b<", "b<"}, "14 changed Text |-  b |+b"},
		{[]string{"Queues", "Jobs"}, "1 changed Page title [-Queues] [+Jobs]"},
		{[]string{"a.html", "b.html"}, "6 changed Link “as agreed” (address: a.html > b.html)"},
		{[]string{"24", "<b>24</b>"}, "7 changed Paragraph “Retry for 24 hours, then …” (bold:  > “24”)"},
		{[]string{`med">MED`, `high">HIGH`}, "7 changed Badge [-MED] [+HIGH] (class: med > high)"},
		{[]string{"a.png", "b.png"}, "16 changed Image “Load chart” (file: a.png > b.png)"},
		{[]string{`<rect width="9"`, `<circle r="9"`},
			"9 changed Circle “Cache” (kind: rectangle > circle) (radius:  > 9) (width: 9 > )"},
		{[]string{strings.Split(page, "\n")[5], ""},
			"7 removed Card “Option A” [-Option A · We can not lose a job, as agreed.]"},
		{[]string{"<li>One</li>", "", "</ul>", "<li>One</li></ul>"},
			"15 moved List item “One” (place: first > after list item “Three”)"},
		{[]string{"<ul>", "<details><ul>", "</ul>", "</ul></details>"}, "15 added Fold around “One”"},
		{[]string{"teal", "navy"}, "2 changed Style rule :root (--accent: teal > navy)"},
		{[]string{".card {", ".tile {"}, "3 changed Style rule .tile (applies to: .card > .tile)"},
		{[]string{"= 10", "= 20"}, "18 changed Script |-const limit = 10; // jobs |+const limit = 20; // jobs"},
		{[]string{"// jobs", "// tasks"}, "18 changed Script |-const limit = 10; // jobs |+const limit = 10; // tasks"},
		{[]string{"draft", "final"}, "16 changed Comment |-draft |+final"},
		{[]string{`"en"`, `"de"`}, "1 changed Page (lang: en > de)"},
		{[]string{"<!doctype html>", ""}, "1 removed Document type |-<!doctype html>"},

		{[]string{"<li>", "\n  <LI>\n", `"`, "'", ", then", ",\n then", "<h2>", "<body><h2 >"}, ""},
		{[]string{"{ color: var(--accent); padding: .5em }", "{\n  color:var(--accent);\n  padding:0.50em;\n}"}, ""},
		{[]string{"limit = 10;", "limit=10", "card recommended", "recommended  card", "width: 35%", "width:35%;"}, ""},
		{[]string{"\n", "\r\n", "We can", "&#87;e can"}, ""},
	})
}

const plan = `# Plan

> [!WARNING]
> Back up first.

- [ ] Write the *tests*
- [ ] Ship it

## Steps

` + "```go\nif ok {\n\trun()\n}\n```" + `

See [the notes][notes].

[notes]: notes.md
[//]: # (ask about cost)
`

func TestEachKindOfChangeToMarkdownIsListedOnce(t *testing.T) {
	check(t, "plan.md", plan, []edit{
		{[]string{"# Plan", "# Roadmap"}, "1 changed Heading [-Plan] [+Roadmap]"},
		{[]string{"WARNING", "TIP"}, "3 changed Callout “Back up first.” (kind: warning > tip)"},
		{[]string{"[ ] Ship", "[x] Ship"}, "7 changed Task “Ship it” (ticked: no > yes)"},
		{[]string{"\trun", "run"}, "13 changed Code block |-\trun() |+run()"},
		{[]string{"```go", "```js"}, "11 changed Code block “if ok { run() }” (language: go > js)"},
		{[]string{"notes.md", "log.md"}, "17 changed Link “the notes” (address: notes.md > log.md)"},
		{[]string{"cost", "time"},
			"20 changed Unused definition |-[//]: # (ask about cost) |+[//]: # (ask about time)"},
		{[]string{"## Steps", "## Risks\n\nFew.\n\n- Cost\n\n## Steps"},
			"9 added Section “Risks” [+Risks · Few. Cost]"},

		{[]string{"*tests*\n", "_tests_\n\n", "- [", "* [", "# Plan", "Plan\n====", "up first", "up\n> first"}, ""},
		{[]string{"[the notes][notes]", "[the notes](notes.md)", "[notes]: notes.md\n", ""}, ""},
	})
}

func TestOtherFiles(t *testing.T) {
	check(t, "site.css", "a { top: 0 }\n@media (min-width: 9px) {\n  b { top: 1px; left: 0 }\n}\n", []edit{
		{[]string{"1px", "2px"}, "3 changed Style rule b (top: 1px > 2px)"},
		{[]string{"a { top: 0 }\n", ""}, "2 removed Style rule a (top: 0 > )"},
		{[]string{"a {", "@import 'x.css';\na {"}, "1 added Style rule @import 'x.css'"},
		{[]string{"top: 1px; left: 0", "left: 0; top: 1px"}, "3 changed Style rule b (order: top, left > left, top)"},
		{[]string{": ", ":", "\n", ""}, ""},
	})
	check(t, "data.json", "{\n  \"a\": [1, 2],\n  \"b\": \"x y\"\n}\n", []edit{
		{[]string{"x y", "xy"}, `3 changed Data |-  "b": "x y" |+  "b": "xy"`},
		{[]string{"\n", "", "  ", ""}, ""},
	})
	check(t, "app.ts", "const a: number = 1;\nconst b = `\n  x`;\n", []edit{
		{[]string{"number", "bigint"}, "1 changed Script |-const a: number = 1; |+const a: bigint = 1;"},
		{[]string{"  x", "x"}, "3 changed Script |-  x`; |+x`;"},
		{[]string{"const", "  const", ";", ""}, ""},
	})
}

func TestANumberChangesAsAWhole(t *testing.T) {
	check(t, "plan.md", "It costs $1,400 for 5,000 users, 3 teams and 1.5 GB.", []edit{
		{[]string{"400", "900"}, "1 changed Paragraph [-1,400] [+1,900]"},
		{[]string{"5,000", "20,000"}, "1 changed Paragraph [-5,000] [+20,000]"},
		{[]string{"3 teams", "4 teams"}, "1 changed Paragraph [-3] [+4]"},
	})
}

func TestAColumnIsOneThing(t *testing.T) {
	check(t, "plan.md", "| Team | Q1 | Q2 |\n|---|--:|---|\n| Web | 1 | 2 |\n| App | 3 | 4 |\n", []edit{
		{[]string{"Q2 |", "Q2 | Q3 |", "|---|\n", "|---|---|\n", "| 2 |", "| 2 | 5 |", "| 4 |", "| 4 | 6 |"},
			"1 added Column “Q3” [+Q3 · 5 · 6]"},
		{[]string{" Q2 |", "", "|---|\n", "|\n", " 2 |", "", " 4 |", ""}, "1 removed Column “Q2” [-Q2 · 2 · 4]"},
		{[]string{"--:", ":-:"}, "1 changed Column “Q1” (text-align: right > center)"},
	})
	list := listOf("plan.md", "| Team | Q1 |\n|-|-|\n| Web | 1 |\n", "| Team | Q1 |\n|-|-|\n| Web | 9 |\n")
	if section := list.Changes[0].Section; section != "row Web, column Q1" {
		t.Errorf("the cell is in %q", section)
	}
}

func TestAFieldIsNotNamedAfterAnother(t *testing.T) {
	const form = `<form><label><input type=checkbox> Agree</label>
<input name=email value=a>
<label>Town</label><input value=b></form>`
	check(t, "form.html", form, []edit{
		{[]string{"value=a", "value=c"}, "2 changed Field “email” (value: a > c)"},
		{[]string{"value=b", "value=c"}, "3 changed Field “Town” (value: b > c)"},
		{[]string{"checkbox", "checkbox checked"}, "1 changed Tick box “Agree” (ticked: no > yes)"},
	})
}

func TestWhiteSpaceThatShows(t *testing.T) {
	const source = `<style>.x { white-space: var(--w) }</style><p class=x>a  b</p>
<svg><text xml:space="preserve">c  d</text></svg>
<a href=#e>E</a> <a href=#f>F</a>`
	check(t, "page.html", source, []edit{
		{[]string{"a  b", "a b"}, "1 changed Paragraph |-a  b |+a b"},
		{[]string{"c  d", "c d"}, "2 changed Label |-c  d |+c d"},
		{[]string{"</a> <a", "</a><a"}, "3 changed Text (spacing: E F > EF)"},
	})
}

func TestWhatFormattersRewriteIsNoChange(t *testing.T) {
	check(t, "app.js", "x={'a':.5+1.50,b:0XFF};function f(){};", []edit{
		{[]string{"'a'", "a", ".5+1.50", "0.5 + 1.5", "0XFF", "0xff", "{};", "{}"}, ""},
		{[]string{"1.50", "1.05"}, "1 changed Script |-x={'a':.5+1.50,b:0XFF};function f(){}; " +
			"|+x={'a':.5+1.05,b:0XFF};function f(){};"},
	})
	check(t, "site.css", "a:HOVER { top: 0 } @keyframes k { FROM { top: 0 } }", []edit{
		{[]string{"HOVER", "hover", "FROM", "from"}, ""},
	})
	check(t, "plan.md", "See [it][r].\n\n[r]: https://example.com/a\n", []edit{{[]string{"]: ", "]:\n  "}, ""}})
	check(t, "page.html", `<meta name=viewport content="width=device-width, initial-scale=1">`, []edit{
		{[]string{", ", ","}, ""},
	})
}

func TestAMediaQueryIsOneThing(t *testing.T) {
	check(t, "site.css", "i { top: 0 }\n@media (max-width: 600px) {\na { top: 1px }\nb { top: 2px }\n}", []edit{
		{[]string{"600", "700"},
			"2 changed Style rules (apply in: @media (max-width: 600px) > @media (max-width: 700px))"},
	})
}

func TestAnEmbeddedImageIsNotSpelledOut(t *testing.T) {
	check(t, "page.html", `<img alt=Logo src="data:image/png;base64,AAAABBBB">`, []edit{
		{[]string{"BBBB", "CCCC"},
			"1 changed Image “Logo” (file: embedded image/png, 6 bytes > another embedded image/png, 6 bytes)"},
	})
}

func TestAnEntrySaysWhereItIsOnThePage(t *testing.T) {
	after := strings.NewReplacer("24 hours", "three days", "teal", "navy").Replace(page)
	doc, list := document.Parse("plan.html", []byte(after)), listOf("plan.html", page, after)
	variable, words := list.Changes[0], list.Changes[1]
	if fmt.Sprint(variable.Selectors) != "[.card]" {
		t.Errorf("a variable affects %q", variable.Selectors)
	}
	edit := words.Edits[0]
	fresh := doc.TextOf(words.Elements[0])[edit.Offset:][:edit.Length]
	if fresh != "threedays" || edit.Removed != "24 hours" || words.Section != "Option B" {
		t.Errorf("got %q for %+v", fresh, words)
	}
}

func TestManyChangesOfWordsDoNotHideOneOfAScript(t *testing.T) {
	version := func(n int) string {
		var page strings.Builder
		for row := range 400 {
			fmt.Fprintf(&page, "<p>Row %d is at version %d</p>\n", row, n)
		}
		return page.String() + fmt.Sprintf("<script>go(%d)</script>", n)
	}
	list := listOf("plan.html", version(1), version(2))
	last := list.Changes[len(list.Changes)-1]
	if list.Total != 401 || len(list.Changes) != 300 || last.Name != "Script" {
		t.Errorf("got %d of %d, ending with %s", len(list.Changes), list.Total, describe(last))
	}
}

func TestAChangeFarIntoALongLineIsShown(t *testing.T) {
	long := strings.Repeat("é=1;", 500)
	got := describeAll(listOf("app.js", long+"f(17);"+long, long+"f(18);"+long))
	if !strings.Contains(got, "f(17)") || !strings.Contains(got, "f(18)") || len(got) > 1000 {
		t.Errorf("got %s", got)
	}
}
