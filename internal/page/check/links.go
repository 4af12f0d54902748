package check

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// link is one of the page's links, as the browser resolved it.
type link struct {
	Address string
	// Element is 0 if a script made the link.
	Element int
	// Scrolls says that it leads to a place that exists in the page itself.
	Scrolls bool
}

// routing matches a script that may give a fragment a meaning of its own, as tabs, decks and routers do.
var routing = regexp.MustCompile(`\.hash\b|hashchange|popstate|preventDefault`)

// findDeadLinks logs the links into the served folder that lead nowhere. It requests none of them.
func (s session) findDeadLinks(ctx context.Context, log *errorLog) error {
	var links []link
	if err := s.evaluate(ctx, "lavishLinks()", &links); err != nil {
		return err
	}
	page := log.page
	finder := linkFinder{page: page, pageRoutes: mayRoute(page.doc), places: map[string]map[string]bool{}}
	seen := map[string]bool{}
	for _, each := range links {
		if seen[each.Address] {
			continue
		}
		seen[each.Address] = true
		if problem := finder.problemWith(each); problem != "" {
			log.add(Error{Kind: kindLink, Line: page.lineOf(each.Element), Detail: problem})
		}
	}
	return nil
}

type linkFinder struct {
	page       *Page
	pageRoutes bool
	// places holds what placesIn has said of each file.
	places map[string]map[string]bool
}

// problemWith returns "" for a link that works, or of which that cannot be told.
func (f linkFinder) problemWith(each link) string {
	address, err := url.Parse(each.Address)
	if err == nil && address.Scheme == "file" {
		return each.Address + " cannot be followed from a review: write it as a relative path"
	}
	if err != nil || each.Scrolls || !strings.HasPrefix(each.Address, f.page.origin+"/") {
		return ""
	}
	name := f.page.nameOf(each.Address)
	if f.page.site.IsFolder(name) {
		name += "/"
	}
	if problem := f.page.site.Diagnose(name); problem != nil {
		// A link to a source file is sound. A review does not show such a file, but the author cannot mend that.
		if !problem.IsOutside && f.page.isFile(name) {
			return ""
		}
		if problem.Root != "" {
			return problem.Cause + ": check and open the page with --root " + problem.Root
		}
		return problem.Cause
	}
	// What follows ":~:" is an instruction to the browser.
	fragment, _, _ := strings.Cut(address.Fragment, ":~:")
	if fragment == "" || strings.EqualFold(fragment, "top") {
		return ""
	}
	if name == f.page.name {
		if f.pageRoutes || f.has(name, fragment) {
			return ""
		}
		return fmt.Sprintf("#%s names no id in this page", fragment)
	}
	if f.placesOf(name) == nil || f.has(name, fragment) {
		return ""
	}
	return fmt.Sprintf("#%s names no id in %s", fragment, name)
}

func (p *Page) isFile(name string) bool {
	if !filepath.IsLocal(name) {
		return false
	}
	info, err := os.Stat(p.site.Path(name))
	return err == nil && !info.IsDir()
}

func (f linkFinder) has(name, fragment string) bool { return f.placesOf(name)[fragment] }

func (f linkFinder) placesOf(name string) map[string]bool {
	places, known := f.places[name]
	if !known {
		places = f.page.placesIn(name)
		f.places[name] = places
	}
	return places
}

// placesIn returns the fragments that a file's source defines. It is nil if the file is no page, or is another page
// than this one and has a script, which could add more.
func (p *Page) placesIn(name string) map[string]bool {
	file, err := p.site.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	if !file.IsPage() {
		return nil
	}
	content, err := file.ReadAll()
	if err != nil {
		return nil
	}
	doc := document.Parse(file.Name, content)
	places := map[string]bool{}
	for element := 1; element < len(doc.Elements); element++ {
		tag := doc.StartTag(element)
		if tag.Name == "script" && name != p.name && !doc.Rendered() {
			return nil
		}
		places[tag.Get("id")], places[tag.Get("name")] = true, true
	}
	return places
}

// mayRoute reports whether a page has a script that may handle fragments, or one that is not in its source. The only
// scripts in Markdown are Lavish's own.
func mayRoute(doc *document.Document) bool {
	for element := 1; element < len(doc.Elements) && !doc.Rendered(); element++ {
		if doc.Elements[element].Tag != "script" {
			continue
		}
		tag := doc.StartTag(element)
		if tag.Find("src") != nil || tag.Get("type") == "module" || routing.MatchString(doc.RawText(tag)) {
			return true
		}
	}
	return false
}
