package changes

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file names an element as a person would: by what it is, what it says, and the heading that it stands under.

var nouns = map[string]string{
	"": "text", "p": "paragraph", "li": "list item", "ul": "bulleted list", "ol": "numbered list", "dl": "list",
	"dt": "term", "dd": "definition", "table": "table", "tr": "row", "td": "cell", "th": "header cell",
	"thead": "table header", "tbody": "group of rows", "tfoot": "table footer", "col": "column", "colgroup": "columns",
	"pre": "code block", "blockquote": "quote", "hr": "divider", "br": "line break", "wbr": "line break",
	"h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading",
	"a": "link", "b": "bold", "strong": "bold", "i": "italics", "em": "italics", "u": "underline", "ins": "underline",
	"s": "strike-through", "del": "strike-through", "mark": "highlight", "code": "code", "kbd": "key",
	"sub": "subscript", "sup": "superscript", "span": "label", "small": "small print", "tspan": "label",
	"img": "image", "image": "image", "picture": "image", "iframe": "frame", "figcaption": "caption",
	"input": "field", "textarea": "field", "select": "menu", "fieldset": "group of fields", "legend": "caption",
	"details": "fold", "summary": "fold title", "nav": "navigation", "main": "main content", "aside": "side note",
	"div": "box", "article": "card", "svg": "drawing", "g": "group", "text": "label", "rect": "rectangle",
	"polygon": "shape", "path": "shape", "use": "shape", "polyline": "line", "lineargradient": "gradient",
	"radialgradient": "gradient", "stop": "gradient stop", "defs": "definitions", "marker": "arrowhead",
	"meta": "page setting", "link": "linked file", "style": "styles", "html": "page", "body": "page", "head": "page",
}

func nounOfTag(tag string) string { return cmp.Or(nouns[tag], tag) }

// nounsInClasses are the words by which authors say in a class what a box is.
var nounsInClasses = []string{
	"card", "slide", "bar", "badge", "tile", "row", "column", "step", "option", "tab", "panel", "chip", "pill", "tag",
	"callout", "banner", "button", "chart", "icon", "dot", "title", "heading", "caption", "item", "section", "node",
	"arrow", "grid", "list", "table", "header", "footer", "label", "milestone", "phase",
}

func (t *tree) nounOf(element int) string {
	if element == 0 {
		return nounOfTag("")
	}
	tag := t.StartTag(element)
	switch {
	case t.isDiagram(element):
		return "diagram"
	case tag.Name == "title" && !tag.Foreign:
		return "page title"
	case tag.Name == "input":
		return t.nounOfInput(element, strings.ToLower(tag.Get("type")))
	case tag.Name == "link" && strings.Contains(tag.Get("rel"), "stylesheet"):
		return "stylesheet"
	case tag.Name == "script" && !languageOf(references.ScriptType(tag)).isProgram():
		return "data"
	case tag.Find("data-alert") != nil:
		return "callout"
	case slices.Contains([]string{"div", "span", "section", "article", "g", "rect", "i"}, tag.Name):
		return cmp.Or(nounInClass(tag.Get("class")), t.nounOfPlain(element))
	}
	return nounOfTag(tag.Name)
}

func (t *tree) nounOfInput(element int, kind string) string {
	switch {
	case kind == "checkbox" && t.tagOf(t.parents[element]) == "li":
		return "task"
	case kind == "checkbox":
		return "tick box"
	case kind == "radio":
		return "choice"
	case kind == "submit", kind == "button":
		return "button"
	}
	return nounOfTag("input")
}

func (t *tree) nounOfPlain(element int) string {
	tag := t.tagOf(element)
	isBox := func(child int) bool { return t.roles[child] == box }
	switch {
	case t.TextOf(element) == "" && t.IsInline(element):
		return nounOfTag("div")
	case t.TextOf(element) != "" && tag == "div" && !slices.ContainsFunc(t.children(element), isBox):
		return nounOfTag("")
	}
	return nounOfTag(tag)
}

// nounInClass takes "card" from "option-card", but not from "card-body" or Tailwind's "flex-row".
func nounInClass(classes string) string {
	for class := range strings.FieldsSeq(strings.ToLower(classes)) {
		last := class[strings.LastIndexAny(class, "-_")+1:]
		if slices.Contains(nounsInClasses, last) && !strings.HasPrefix(class, "flex-") {
			return last
		}
	}
	return ""
}

func capitalised(noun string) string { return strings.ToUpper(noun[:1]) + noun[1:] }

func quoted(words string) string { return "“" + words + "”" }

// nameOf returns what an element is, and which one.
func (t *tree) nameOf(element int) string {
	noun := capitalised(t.nounOf(element))
	if label := t.labelOf(element); label != "" {
		return noun + " " + quoted(review.Clip(label, 60))
	}
	return noun
}

func (t *tree) labelOf(element int) string {
	if element == 0 {
		return ""
	}
	tag := t.StartTag(element)
	label := cmp.Or(tag.Get("aria-label"), tag.Get("alt"), t.titleInside(element), t.labelOfField(element))
	if label != "" {
		return collapsed(label)
	}
	if t.TextOf(element) != "" {
		return t.openingOf(element)
	}
	if address := cmp.Or(tag.Get("src"), tag.Get("href")); address != "" && !strings.HasPrefix(address, "data:") {
		return path.Base(address)
	}
	if tag.Name == "meta" {
		return cmp.Or(tag.Get("name"), tag.Get("property"), tag.Get("http-equiv"))
	}
	if t.isField(element) {
		return cmp.Or(t.captionOf(element), tag.Get("title"), tag.Get("placeholder"), tag.Get("name"), tag.Get("id"))
	}
	return cmp.Or(tag.Get("title"), t.wordsBeside(element), tag.Get("name"), tag.Get("id"))
}

func (t *tree) isField(element int) bool {
	return slices.Contains([]string{"input", "select", "textarea"}, t.tagOf(element))
}

// captionOf returns the words of a label just before a field, or those around it if no other field shares them.
func (t *tree) captionOf(field int) string {
	const near = 8
	parent := t.parents[field]
	for before := field - 1; before > max(parent, field-near) && !t.isField(before); before-- {
		if t.tagOf(before) == "label" && t.parents[before] == parent && t.StartTag(before).Get("for") == "" {
			return t.openingOf(before)
		}
	}
	if tag := t.tagOf(parent); tag != "label" && tag != "li" {
		for other := parent + 1; other <= min(t.Elements[parent].Last, field+near); other++ {
			if other != field && t.isField(other) {
				return ""
			}
		}
	}
	return t.wordsBeside(field)
}

func (t *tree) titleInside(element int) string {
	if first := element + 1; first <= t.Elements[element].Last && t.tagOf(first) == "title" && t.IsForeign(first) {
		return t.flowOf(first).written.String()
	}
	return ""
}

// labelOfField returns the words of the label that names an element by its id.
func (t *tree) labelOfField(element int) string {
	if t.Elements[element].ID == "" {
		return ""
	}
	if t.labels == nil {
		t.labels = map[string]int{}
		for at := range t.Elements {
			if t.tagOf(at) == "label" {
				t.labels[t.StartTag(at).Get("for")] = at
			}
		}
	}
	if label := t.labels[t.Elements[element].ID]; label > 0 {
		return t.openingOf(label)
	}
	return ""
}

// openingOf returns the first few words of an element: those of its heading if that comes early, or else of its first
// text.
func (t *tree) openingOf(element int) string {
	const mostWords, early = 6, 6
	e := &t.Elements[element]
	if e.TextStart == e.TextEnd {
		return ""
	}
	first := t.boxOf(t.Enclosing(e.TextStart, e.TextStart+1))
	for inner := element + 1; inner <= min(e.Last, element+early); inner++ {
		if headingLevel(t.tagOf(inner)) > 0 {
			first = inner
			break
		}
	}
	return diff.Shorten(t.flowOf(max(first, element)).words, mostWords, 0)
}

// wordsBeside returns the words that label something which has none: those after it in a drawing, or else those of the
// smallest row or card that it is in.
func (t *tree) wordsBeside(element int) string {
	const longestRow, mostLevels = 200, 3
	e := &t.Elements[element]
	if t.tagOf(element) == "rect" {
		if label := t.labelOfRectangle(element); label != "" {
			return label
		}
	}
	if next := e.Last + 1; t.IsForeign(element) && next <= t.Elements[e.Parent].Last && t.tagOf(next) == "text" {
		return t.openingOf(next)
	}
	for range mostLevels {
		element = t.parents[element]
		if element == 0 || t.tagOf(element) == "svg" && t.TextOf(element) != "" {
			break
		}
		if length := len(t.TextOf(element)); length > longestRow && t.tagOf(element) != "li" {
			break
		} else if length > 0 {
			return t.openingOf(element)
		}
	}
	return ""
}

func headingLevel(tag string) int {
	if len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' {
		return int(tag[1] - '0')
	}
	return 0
}

// sectionOf names the heading that an element stands under, and for what is in a cell or a definition what that is of.
func (t *tree) sectionOf(element int) string {
	section := ""
	if heading := t.headingOver(element); heading > 0 {
		section = t.openingOf(heading)
	}
	const mostLevels = 4
	for at, level := element, 0; at > 0 && level < mostLevels; at, level = t.parents[at], level+1 {
		if t.familyOf(at) == "cell" {
			return review.JoinPresent(", ", section, t.rowOf(at), t.columnOf(at))
		}
		if t.tagOf(at) == "dd" && t.tagOf(t.previousBox(at)) == "dt" {
			return review.JoinPresent(", ", section, t.openingOf(t.previousBox(at)))
		}
	}
	return section
}

func (t *tree) rowOf(cell int) string {
	if first := t.parents[cell] + 1; first != cell && t.TextOf(first) != "" {
		return "row " + t.openingOf(first)
	}
	return ""
}

// columnOf returns "" where merged cells make the column unsure.
func (t *tree) columnOf(cell int) string {
	row, table := t.parents[cell], t.parents[cell]
	for table > 0 && t.tagOf(table) != "table" {
		table = t.parents[table]
	}
	head := t.firstRowOf(table)
	if table == 0 || head == 0 || head == row {
		return ""
	}
	headers, cells := t.children(head), t.children(row)
	if len(headers) != len(cells) {
		return ""
	}
	if header := headers[slices.Index(cells, cell)]; t.tagOf(header) == "th" && t.TextOf(header) != "" {
		return "column " + t.openingOf(header)
	}
	return ""
}

// headingOver returns 0 if there is none but the page's own.
func (t *tree) headingOver(element int) int {
	const mostTried, lowestLevel = 200, 7
	if t.headings == nil {
		t.headings = []int{0}
		for at := range t.Elements {
			if headingLevel(t.tagOf(at)) > 0 {
				t.headings = append(t.headings, at)
			}
		}
	}
	level := cmp.Or(headingLevel(t.tagOf(t.boxOf(element))), lowestLevel)
	before := t.headings[1:max(sort.SearchInts(t.headings, element), 1)]
	for _, heading := range slices.Backward(before[max(len(before)-mostTried, 0):]) {
		if headingLevel(t.tagOf(heading)) >= level || element > t.Elements[t.scopeOf(heading)].Last {
			continue
		}
		if t.tagOf(heading) == "h1" && heading == t.headings[1] {
			break
		}
		return heading
	}
	return 0
}

// scopeOf returns the element whose content a heading titles.
func (t *tree) scopeOf(heading int) int {
	scope := t.parents[heading]
	for scope > 0 && t.onlyWraps(scope, heading) {
		scope = t.parents[scope]
	}
	return scope
}

// onlyWraps reports whether an element holds a heading, but not what that titles.
func (t *tree) onlyWraps(element, heading int) bool {
	isMostlyHeading := 2*len(t.TextOf(heading)) > len(t.TextOf(element))
	return t.tagOf(element) == "header" || isMostlyHeading && t.nounOf(element) != "card"
}

// wordsIn returns the first of all the words in an element, those of the boxes in it too, but not its code.
func (t *tree) wordsIn(element, most int) []document.Word {
	if t.isCode(element) {
		return nil
	}
	own := t.flowOf(element)
	var words []document.Word
	done := 0
	take := func(some []document.Word) { words = setApart(words, some) }
	for _, inner := range own.spans {
		if t.roles[inner.element] == box && t.TextOf(inner.element) != "" && len(words) < most {
			take(own.words[done:inner.first])
			take(t.wordsIn(inner.element, most-len(words)))
			done = inner.first
		}
	}
	take(own.words[done:])
	return words[:min(len(words), most)]
}

// setApart appends the words of another box, with a dot between the two unless the first ends in a stop.
func setApart(words, more []document.Word) []document.Word {
	if len(more) == 0 {
		return words
	}
	if len(words) > 0 && !slices.Contains([]string{".", ":", "!", "?"}, words[len(words)-1].Text) {
		words = append(words, document.Word{Text: "·", Spaced: true})
	}
	more[0].Spaced = true
	return append(words, more...)
}
