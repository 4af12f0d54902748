package markdown

import (
	_ "embed"
	"html"
	"runtime/debug"
	"sort"
	"strings"
)

//go:embed page.css
var pageStyles string

// Page is a Markdown file rendered as a whole HTML page.
type Page struct {
	HTML  string
	marks []mark
}

// mark says that the output from offset on comes from this line of the file.
type mark struct{ offset, line int32 }

// LineAt returns the line of the file that an offset in HTML was rendered from.
func (p *Page) LineAt(offset int) int {
	after := sort.Search(len(p.marks), func(i int) bool { return int(p.marks[i].offset) > offset })
	return int(p.marks[after-1].line)
}

// Lines returns those of the file that gave some output.
func (p *Page) Lines() map[int]bool {
	lines := map[int]bool{}
	for _, each := range p.marks[1:] {
		lines[int(each.line)] = true
	}
	return lines
}

// RenderPage renders GitHub-flavoured Markdown. Raw HTML is kept, as the page is sandboxed like any other.
func RenderPage(file string) *Page {
	const large = 4 << 20
	page := render(file)
	if len(file) > large {
		// The tree was many times the file's size, in pieces too small for the caller's large slices to reuse.
		debug.FreeOSMemory()
	}
	return page
}

func render(file string) *Page {
	file = strings.ReplaceAll(strings.ReplaceAll(file, "\r\n", "\n"), "\r", "\n")
	matter, body := cutFrontMatter(file)
	formatted, plain := cutAtMemoryLimit(body)
	skipped := strings.Count(file[:len(file)-len(body)], "\n")
	w := newPageWriter([]byte(formatted), skipped)
	root := w.parser.parsePage()
	title := nameHeadings(root, w.source)
	markAlerts(root, w.source)
	for _, field := range matter {
		if field.name == "title" {
			title = field.value
		}
	}

	w.Grow(len(pageStyles) + 2*len(file))
	w.print("<!doctype html>\n", `<html><head><meta charset="utf-8">`)
	w.print(`<meta name="viewport" content="width=device-width, initial-scale=1">`)
	w.print("<title>", html.EscapeString(title), "</title><style>", pageStyles, "</style></head><body><main>\n")
	w.frontMatter(matter)
	w.write(root)
	w.plainRest(plain, skipped+len(w.lineStarts)+1)
	w.print("</main></body></html>\n")
	return &Page{HTML: w.String(), marks: w.marks}
}
