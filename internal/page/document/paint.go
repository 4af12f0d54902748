package document

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/text"
)

// SelfPaintWarning returns a line of advice if a page plainly sets no background of
// its own, and "" if it does or might. It renders nothing.
func SelfPaintWarning(name string, content []byte) string {
	if isMarkdown(name) {
		return ""
	}
	page, _ := text.Decode(content, text.HTML)
	lower := strings.ToLower(page)
	mentions := func(word string) bool { return strings.Contains(lower, word) }
	if slices.ContainsFunc([]string{"color-scheme", "@import", "stylesheet", "tailwind"}, mentions) {
		return ""
	}
	mayPaint := slices.ContainsFunc([]string{"background", "bgcolor", "bg-", "data-theme"}, mentions)
	if mayPaint && scan(lower, nil).paintsCanvas() {
		return ""
	}
	return "The page sets no background, so it gets its viewer's. Give body a background and a color"
}

func (d *Document) paintsCanvas() bool {
	for i, e := range d.Elements {
		switch e.Tag {
		case "html", "body":
			if paintsItself(d.StartTag(i)) {
				return true
			}
		case "style":
			if stylesCanvas(d.RawText(d.StartTag(i))) {
				return true
			}
		}
	}
	return false
}

// paintsItself reports whether a tag's own attributes give it a background, or a theme that would.
func paintsItself(tag Tag) bool {
	if strings.Contains(tag.Get("style"), "background") || strings.Contains(tag.Get("class"), "bg-") {
		return true
	}
	return tag.Find("bgcolor") != nil || tag.Find("background") != nil || tag.Find("data-theme") != nil
}

// stylesCanvas looks for a background in a block whose selector ends at the page itself.
func stylesCanvas(css string) bool {
	blocks := strings.Split(css, "{")
	for i := 1; i < len(blocks); i++ {
		declarations, _, _ := strings.Cut(blocks[i], "}")
		if !strings.Contains(declarations, "background") {
			continue
		}
		selectors := blocks[i-1][strings.LastIndexAny(blocks[i-1], "};/")+1:]
		for selector := range strings.SplitSeq(selectors, ",") {
			steps := strings.FieldsFunc(selector, func(r rune) bool { return strings.ContainsRune(htmlSpace+">()", r) })
			if len(steps) > 0 && isCanvas(steps[len(steps)-1]) {
				return true
			}
		}
	}
	return false
}

func isCanvas(step string) bool {
	name := step[:strings.IndexAny(step+".", ".#[:")]
	return name == "html" || name == "body" || name == "*" || strings.HasPrefix(step, ":root")
}
