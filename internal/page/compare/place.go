package compare

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Place finds in the later revision a target that was picked in the earlier one.
func (a *Alignment) Place(target protocol.Target) protocol.Placement {
	a.mu.Lock()
	defer a.mu.Unlock()
	if target.Element < 1 || target.Element >= len(a.from.Elements) {
		return Search(target, a.to)
	}
	if selected, found := selectionIn(a.from, target); found && target.Kind == protocol.AnchorText {
		text, lost := a.followText(selected)
		if text.start == text.end {
			return protocol.Placement{Status: lost}
		}
		placement := a.compared(atText(a.to, text), a.from.LineAt(selected.start), selected, text)
		if !a.readsOn(selected, text) {
			placement.Status = protocol.PlacedChanged
		}
		return placement
	}
	element, lost := a.followElement(target.Element)
	if element == 0 {
		return protocol.Placement{Status: lost, Words: a.replacementOf(target.Element)}
	}
	was, is := a.from.Elements[target.Element], a.to.Elements[element]
	placement := atElement(a.to, element)
	if target.Generated || target.Kind == protocol.AnchorText {
		// What a script wrote is not in the source; its container has to do.
		placement.Offset, placement.Length, placement.Editable = target.Offset, target.Length, false
		return a.compared(placement, was.Line, span{}, span{})
	}
	return a.compared(placement, was.Line, span{was.TextStart, was.TextEnd}, span{is.TextStart, is.TextEnd})
}

// readsOn reports whether the words on each side of a selection, within its block, are as they were.
func (a *Alignment) readsOn(was, is span) bool {
	const near = 16
	around := func(doc *document.Document, text span) [2]string {
		block := doc.Elements[doc.BlockOf(doc.Enclosing(text.start, text.end))]
		return [2]string{doc.Text[max(text.start-near, block.TextStart):text.start], doc.Text[text.end:min(text.end+near, block.TextEnd)]}
	}
	return around(a.from, was) == around(a.to, is)
}

// replacementOf shows a lost block or label beside what took its place. That is for people to read; no note moves on it.
func (a *Alignment) replacementOf(element int) []protocol.Words {
	holder := a.from.BlockOf(element)
	i, isBlock := a.old.byElement[holder]
	if !isBlock || a.old.blocks[i].Wordless {
		return nil
	}
	j := a.old.blocks[i].partner
	if j == unpaired {
		j = a.successorOf(i)
	}
	if j == unpaired {
		return nil
	} else if holder == element {
		return showWords(a.old.blocks[i].Words, a.fresh.blocks[j].Words)
	}
	fellows := func(doc *document.Document, within int) (all []int) {
		for at := within + 1; at <= doc.Elements[within].Last; at++ {
			if doc.Elements[at].Tag == a.from.Elements[element].Tag {
				all = append(all, at)
			}
		}
		return all
	}
	before, after := fellows(a.from, holder), fellows(a.to, a.fresh.blocks[j].Element)
	if !slices.EqualFunc(before, after, func(was, is int) bool { return was == element || a.from.TextOf(was) == a.to.TextOf(is) }) {
		return nil
	}
	was, is := a.from.Elements[element], a.to.Elements[after[slices.Index(before, element)]]
	return showWords(a.old.wordsIn(span{was.TextStart, was.TextEnd}), a.fresh.wordsIn(span{is.TextStart, is.TextEnd}))
}

// compared completes a placement with how the target differs from what it was.
func (a *Alignment) compared(placement protocol.Placement, line int, was, is span) protocol.Placement {
	if a.from.Text[was.start:was.end] != a.to.Text[is.start:is.end] {
		a.pairBlocks()
		placement.Status, placement.Words = protocol.PlacedChanged, showWords(a.old.wordsIn(was), a.fresh.wordsIn(is))
	} else if line != placement.Line {
		placement.Status = protocol.PlacedMoved
	}
	return placement
}

// SpanOf returns the part of a document's text that a placement in it covers.
func SpanOf(placement protocol.Placement, doc *document.Document) (start, end int) {
	e := doc.Elements[placement.Element]
	if placement.Length == 0 {
		return e.TextStart, e.TextEnd
	}
	start = min(e.TextStart+max(placement.Offset, 0), len(doc.Text))
	return start, start + min(max(placement.Length, 0), len(doc.Text)-start)
}

func atElement(doc *document.Document, element int) protocol.Placement {
	e := &doc.Elements[element]
	return protocol.Placement{
		Status: protocol.PlacedExact, Element: element, Line: e.Line, EndLine: e.EndLine, Editable: doc.IsOneRun(e.TextStart, e.TextEnd),
	}
}

func atText(doc *document.Document, text span) protocol.Placement {
	element := doc.Enclosing(text.start, text.end)
	return protocol.Placement{
		Status: protocol.PlacedExact, Element: element, Offset: text.start - doc.Elements[element].TextStart, Length: text.end - text.start,
		Line: doc.LineAt(text.start), EndLine: doc.LineAt(text.end - 1), Editable: doc.IsOneRun(text.start, text.end),
	}
}

// Search places a target of which only a selector and a quote are known.
func Search(target protocol.Target, doc *document.Document) protocol.Placement {
	quote, clipped := quoteOf(target)
	if id := selectedID(target.Selector); id != "" && target.Kind != protocol.AnchorText && !target.Generated {
		if element := uniqueIDs(doc)[id]; element > 0 {
			return atElement(doc, element)
		}
	}
	if quote == "" || target.Generated && target.Kind != protocol.AnchorText {
		return protocol.Placement{Status: protocol.PlacedGone}
	}
	var elements []int
	for i, e := range doc.Elements {
		if text := doc.TextOf(i); e.Tag == target.Tag && (text == quote || clipped && strings.HasPrefix(text, quote)) {
			elements = append(elements, i)
		}
	}
	switch start, matches := findText(doc.Text, quote); {
	case len(elements) == 1:
		return atElement(doc, elements[0])
	case matches == 1:
		return atText(doc, span{start, start + len(quote)})
	case matches > 1:
		return protocol.Placement{Status: protocol.PlacedAmbiguous}
	}
	return protocol.Placement{Status: protocol.PlacedGone}
}

// quoteOf returns the squeezed quote, and whether it is only the target's start.
func quoteOf(target protocol.Target) (quote string, clipped bool) {
	quote, clipped = strings.CutSuffix(target.Quote, "…")
	return document.Squeeze(quote), clipped
}

// selectedID returns the id of a selector such as "#risks" or "h2#risks".
func selectedID(selector string) string {
	_, id, _ := strings.Cut(selector, "#")
	if strings.ContainsAny(id, " >+~.:[#,") {
		return ""
	}
	return id
}
