package changes

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/text"
)

// This file says where white space is shown as it is written.

// verbatimRules has the tags, "#ids" and ".classes" of the elements that a page's styles show so.
type verbatimRules map[string]bool

// lastName finds the last tag, id or class of a selector, before any pseudo-class or attribute.
var lastName = text.Regexp(`([.#]?[\w-]+)(?:\[[^\]]*\]|:[\w-]+(?:\([^)]*\))?)*\)?\s*$`)

// verbatimIn judges each selector by its last name alone. That errs towards listing a change of indentation.
func verbatimIn(rules []rule) verbatimRules {
	names := verbatimRules{"pre": true, "textarea": true, "xmp": true, "listing": true, "plaintext": true}
	for _, class := range []string{"pre", "pre-wrap", "pre-line", "break-spaces"} {
		names[".whitespace-"+class] = true // Tailwind makes the rules for these in the browser.
	}
	for _, each := range rules {
		if !slices.ContainsFunc(each.declarations, keepsWhiteSpace) {
			continue
		}
		for selector := range strings.SplitSeq(each.selector, ",") {
			if match := lastName().FindStringSubmatch(selector); match != nil {
				names[match[1]] = true
			}
		}
	}
	return names
}

func keepsWhiteSpace(d declaration) bool {
	value := strings.ToLower(d.value)
	isKept := strings.HasPrefix(value, "pre") || strings.HasPrefix(value, "break-spaces")
	return isKept && (d.property == "white-space" || d.property == "white-space-collapse")
}

// isVerbatim reports whether an element or one around it is shown with its white space.
func (t *tree) isVerbatim(element int, rules verbatimRules) bool {
	if t.verbatim == nil {
		t.verbatim = map[int]bool{0: false}
	}
	if known, isKnown := t.verbatim[element]; isKnown {
		return known
	}
	result := t.asksForVerbatim(element, rules) || t.isVerbatim(t.Elements[element].Parent, rules)
	// Only an element with children is asked about again.
	if t.Elements[element].Last > element {
		t.verbatim[element] = result
	}
	return result
}

func (t *tree) asksForVerbatim(element int, rules verbatimRules) bool {
	tag := t.StartTag(element)
	if rules[tag.Name] || rules["#"+tag.Get("id")] {
		return true
	}
	for class := range strings.FieldsSeq(tag.Get("class")) {
		if rules["."+class] {
			return true
		}
	}
	style := tag.Get("style")
	return strings.Contains(style, "white-space") && slices.ContainsFunc(declarationsIn(style), keepsWhiteSpace)
}

// isDiagram reports whether an element holds Mermaid source, in which lines and their relative indentation count.
func (t *tree) isDiagram(element int) bool {
	isCandidate := strings.Contains(t.AttributesOf(element), "mermaid")
	return isCandidate && slices.Contains(strings.Fields(t.StartTag(element).Get("class")), "mermaid")
}
