package changes

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// OfPage lists the changes of a page. linked are its stylesheets, which may say where white space is shown.
func OfPage(aligned *compare.Alignment, linked [][]byte) List {
	from, to := aligned.Documents()
	if from == to {
		return List{}
	}
	blocks, complete := aligned.BlockPairs()
	m := match(newTree(from), newTree(to), blocks)

	var linkedRules []rule
	for _, content := range linked {
		linkedRules = append(linkedRules, readStylesheet(content).rules...)
	}
	wasStyled, isStyled := m.old.styles(), m.fresh.styles()
	styles := ofStyles(wasStyled, isStyled, linkedRules)

	elements := &lister{matching: m, verbatim: verbatimIn(append(linkedRules, isStyled.rules...))}
	elements.Rewritten = !complete
	elements.addAll()
	return merged(elements.List, styles, m.scripts(), m.unshown())
}

// styles returns the rules of all the page's style elements as one sheet, since it means nothing which one has a rule.
func (t *tree) styles() stylesheet {
	var sheet stylesheet
	for element := range t.Elements {
		if t.tagOf(element) == "style" && t.takesPart(element) {
			source, start := t.Inner(element)
			lineAt := func(offset int) int { return t.lineAt(start + offset) }
			sheet.read(source, lineAt, t.StartTag(element).Get("media"))
		}
	}
	return sheet
}

func (t *tree) codeIn(script int) code {
	source, start := t.Inner(script)
	return code{source, t.lineAt(start)}
}

// scripts lists the changes inside the scripts that both versions have.
func (m *matching) scripts() List {
	var list List
	for is := range m.fresh.Elements {
		if m.fresh.tagOf(is) != "script" || !m.fresh.isPaired(is) {
			continue
		}
		before, after := m.old.codeIn(m.fresh.partners[is]), m.fresh.codeIn(is)
		tag := m.fresh.StartTag(is)
		written := languageOf(references.ScriptType(tag))
		if !written.onlyReformats(before.text, after.text) {
			name := strings.TrimSuffix(capitalised(m.fresh.nounOf(is))+" "+quoted(tag.Get("id")), " "+quoted(""))
			list.addScript(name, written, unindented(before), unindented(after))
		}
	}
	return list
}

// unshown lists the changes of what is part of no element's text or attributes.
func (m *matching) unshown() List {
	var list List
	oldDoctypes, oldComments := m.old.remarks()
	freshDoctypes, freshComments := m.fresh.remarks()
	list.addRemarks("Document type", oldDoctypes, freshDoctypes)
	list.addRemarks("Comment", oldComments, freshComments)
	list.addRemarks("Stray end tag", m.old.StrayBreaks, m.fresh.StrayBreaks)
	list.addRemarks("Unused definition", m.old.UnusedDefinitions(), m.fresh.UnusedDefinitions())
	for _, tag := range []string{"html", "head", "body"} {
		_, before := m.old.first(tag)
		element, after := m.fresh.first(tag)
		if details := attributeDetails(before, after); len(details) > 0 {
			list.add(func() protocol.Change {
				return protocol.Change{
					Kind: review.Changed, Name: "Page", Line: m.fresh.Elements[element].Line, Details: bounded(details),
				}
			})
		}
	}
	return list
}

// first returns the first element with a tag, and the attributes of all of them, which a browser gives to that one.
func (t *tree) first(tag string) (element int, joined document.Tag) {
	for at := range t.Elements {
		if t.tagOf(at) != tag {
			continue
		}
		if element == 0 {
			element = at
		}
		joined.Attributes = append(joined.Attributes, t.StartTag(at).Attributes...)
	}
	return element, joined
}

// lister walks the fresh version, and lists what differs in its elements.
type lister struct {
	List
	*matching
	verbatim verbatimRules
	// moved marks the fresh elements that have another parent or another place among their siblings.
	moved  []bool
	splits map[int]split
}

func (l *lister) addAll() {
	l.splits = l.findSplits()
	l.findMoved()
	removals := l.findRemovals()
	for is := 0; is < len(l.fresh.Elements); is++ {
		for len(removals) > 0 && removals[0].order <= is {
			l.addRemoved(removals[0])
			removals = removals[1:]
		}
		switch {
		case !l.fresh.takesPart(is):
		case !l.fresh.isPaired(is):
			is = l.addAdded(is)
		case l.fresh.roles[is] == box:
			l.addPaired(l.fresh.partners[is], is)
		}
		if l.untouched[is] {
			is = l.fresh.Elements[is].Last
		}
	}
	for _, removal := range removals {
		l.addRemoved(removal)
	}
}

func (l *lister) findMoved() {
	l.moved = make([]bool, len(l.fresh.Elements))
	siblings := map[int][]int{}
	for is := 1; is < len(l.fresh.Elements); is++ {
		if !l.fresh.isPaired(is) || l.fresh.roles[is] != box {
			continue
		}
		l.moved[is] = true
		parent := l.fresh.pairedAncestor(is)
		if l.fresh.partners[parent] == l.old.pairedAncestor(l.fresh.partners[is]) {
			siblings[parent] = append(siblings[parent], is)
		}
		if l.untouched[is] {
			is = l.fresh.Elements[is].Last
		}
	}
	for _, children := range siblings {
		partners := make([]int, len(children))
		for n, is := range children {
			partners[n] = l.fresh.partners[is]
		}
		for _, n := range diff.KeptInOrder(partners) {
			l.moved[children[n]] = false
		}
	}
}
