package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/text"
)

// This file compares the tags and attributes of two elements.

const (
	// emptyValue is how a value that is there, but empty, is shown.
	emptyValue  = `""`
	mostDetails = 24
)

func detail(name, before, after string) protocol.Detail {
	return protocol.Detail{Name: narrow(name, ""), Before: narrow(before, after), After: narrow(after, before)}
}

// bounded says how many details are left out of a long list.
func bounded(details []protocol.Detail) []protocol.Detail {
	if len(details) <= mostDetails {
		return details
	}
	more := protocol.Detail{Name: "not shown", After: fmt.Sprintf("%d more differences", len(details)-mostDetails+1)}
	return append(details[:mostDetails-1:mostDetails-1], more)
}

// markupDetails says how the tags of two partners differ.
func (m *matching) markupDetails(was, is int) []protocol.Detail {
	var details []protocol.Detail
	if before, after := m.old.tagOf(was), m.fresh.tagOf(is); before != after {
		details = append(details, tagDetail(before, after))
	}
	if before, after := m.old.endTagOf(was), m.fresh.endTagOf(is); before != after {
		details = append(details, detail("end tag", before, after))
	}
	if m.old.AttributesOf(was) == m.fresh.AttributesOf(is) {
		return details
	}
	return append(details, attributeDetails(m.old.attributesOf(was), m.fresh.attributesOf(is))...)
}

func (t *tree) endTagOf(element int) string {
	if t.LacksEndTag(element) {
		return "missing"
	}
	return "there"
}

func tagDetail(before, after string) protocol.Detail {
	if headingLevel(before) > 0 && headingLevel(after) > 0 {
		return detail("level", before[1:], after[1:])
	}
	was, is := nounOfTag(before), nounOfTag(after)
	if was == is {
		return detail("tag", before, after)
	}
	return detail("kind", was, is)
}

// attributesOf leaves out the id that the Markdown renderer makes of a heading's words.
func (t *tree) attributesOf(element int) document.Tag {
	tag := t.StartTag(element)
	if t.Rendered() && headingLevel(tag.Name) > 0 {
		tag.Attributes = slices.DeleteFunc(tag.Attributes, func(a document.Attribute) bool { return a.Name == "id" })
	}
	return tag
}

func attributeDetails(old, fresh document.Tag) []protocol.Detail {
	was, is := byAttribute(old), byAttribute(fresh)
	var details []protocol.Detail
	isDone := map[string]bool{}
	for _, attribute := range slices.Concat(fresh.Attributes, old.Attributes) {
		if name := attribute.Name; !isDone[name] {
			isDone[name] = true
			details = append(details, detailsOfAttribute(name, was[name], is[name])...)
		}
	}
	return details
}

// byAttribute keeps the first of the attributes that share a name, as a browser does.
func byAttribute(tag document.Tag) map[string]*string {
	values := make(map[string]*string, len(tag.Attributes))
	for i := range slices.Backward(tag.Attributes) {
		values[tag.Attributes[i].Name] = &tag.Attributes[i].Value
	}
	return values
}

// plainNames has what people call the attributes whose own names would not tell them.
var plainNames = map[string]string{
	"href": "address", "src": "file", "alt": "description", "checked": "ticked", "data-alert": "kind",
	"d": "outline", "r": "radius", "viewbox": "viewBox",
}

// detailsOfAttribute takes nil for an attribute that is not there.
func detailsOfAttribute(name string, old, fresh *string) []protocol.Detail {
	before, after := valueOf(name, old), valueOf(name, fresh)
	switch {
	case before == after:
		return nil
	case name == "style":
		return declarationDetails(declarationsIn(orEmpty(old)), declarationsIn(orEmpty(fresh)))
	case name == "class":
		return classDetails(strings.Fields(orEmpty(old)), strings.Fields(orEmpty(fresh)))
	case strings.HasPrefix(name, "on") && old != nil && fresh != nil && javaScript.onlyReformats(*old, *fresh):
		return nil
	case before == "" && after == emptyValue && isSwitch(name):
		before, after = "no", "yes"
	case before == emptyValue && after == "" && isSwitch(name):
		before, after = "yes", "no"
	}
	return []protocol.Detail{detail(cmp.Or(plainNames[name], name), before, after)}
}

func orEmpty(value *string) string {
	if value == nil {
		return ""
	}
	return *value
}

func isSwitch(name string) bool {
	switch name {
	case "checked", "hidden", "disabled", "selected", "open", "required", "readonly", "multiple", "autofocus",
		"controls", "autoplay", "loop", "muted", "defer", "async", "inert", "reversed", "novalidate":
		return true
	}
	return false
}

var (
	wrappedLine     = text.Regexp(`\s*\n\s*`)
	spaceAroundMark = text.Regexp(`\s*([,;()])\s*`)
)

// valueOf returns a value in the form that is compared, or "" if there is none.
func valueOf(name string, written *string) string {
	if written == nil {
		return ""
	}
	value := *written
	switch name {
	case "d", "points", "viewbox", "transform", "srcset", "sizes", "rel", "media", "accept", "allow":
		value = spaceAroundMark().ReplaceAllString(collapsed(value), "$1")
	case "href", "src":
		value = strings.TrimSpace(value)
	case "charset":
		value = strings.ToLower(value)
	case "title", "placeholder", "value", "srcdoc":
		// A line break in one of these is shown.
	default:
		if strings.Contains(value, "\n") {
			value = wrappedLine().ReplaceAllString(strings.TrimSpace(value), " ")
		}
	}
	if value == "" || isSwitch(name) && strings.EqualFold(value, name) {
		return emptyValue
	}
	return value
}

// classDetails names only the classes that went and came. Their order means nothing.
func classDetails(old, fresh []string) []protocol.Detail {
	before, after := strings.Join(missingFrom(fresh, old), " "), strings.Join(missingFrom(old, fresh), " ")
	if before == after {
		return nil
	}
	was, wasLanguage := strings.CutPrefix(before, "language-")
	is, isLanguage := strings.CutPrefix(after, "language-")
	if (wasLanguage || was == "") && (isLanguage || is == "") {
		return []protocol.Detail{detail("language", was, is)}
	}
	return []protocol.Detail{detail("class", before, after)}
}

// missingFrom returns the wanted names that a list lacks.
func missingFrom(list, wanted []string) []string {
	sorted := slices.Sorted(slices.Values(list))
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}
