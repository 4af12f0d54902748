package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file compares stylesheets rule by rule.

// mostSelectors bounds those that one entry marks.
const mostSelectors = 50

// ofStyles lists the rules that differ. others are the page's remaining rules, which may use a variable that changed.
func ofStyles(was, is stylesheet, others []rule) List {
	partners, isTaken := pairRules(was.rules, is.rules)
	stayed := make([]bool, len(is.rules))
	for _, j := range diff.KeptInOrder(partners) {
		stayed[j] = true
	}
	all := slices.Concat(is.rules, others)
	var list List
	addRemoved := func(first, line int) {
		for i := first; i < len(was.rules) && !isTaken[i]; i++ {
			list.add(func() protocol.Change { return ruleChange(review.Removed, was.rules[i], rule{line: line}, all) })
		}
	}
	lineAfter := func(j int) int {
		switch {
		case len(is.rules) == 0:
			return 1
		case j+1 < len(is.rules):
			return is.rules[j+1].line
		}
		return is.rules[j].line
	}

	addRemoved(0, lineAfter(-1))
	// regrouped has the blocks, such as media queries, whose own change has been listed.
	regrouped := map[[2]string]int{}
	for j, i := range partners {
		if i == diff.Unpaired {
			list.add(func() protocol.Change { return ruleChange(review.Added, rule{}, is.rules[j], all) })
			continue
		}
		old, fresh := was.rules[i], is.rules[j]
		switch {
		case isRegrouped(old, fresh):
			list.addRegrouped(regrouped, old, fresh)
		case old.key != fresh.key || old.declarationsKey() != fresh.declarationsKey():
			list.add(func() protocol.Change { return ruleChange(review.Changed, old, fresh, all) })
		case !stayed[j]:
			list.add(func() protocol.Change {
				change := ruleChange(review.Moved, old, fresh, all)
				change.Details = []review.Detail{detail("place", was.placeOf(i), is.placeOf(j))}
				return change
			})
		}
		addRemoved(i+1, lineAfter(j))
	}
	list.addRemarks("Comment in styles", was.comments, is.comments)
	return list
}

func (s stylesheet) placeOf(index int) string {
	if index == 0 {
		return "first"
	}
	return "after " + s.rules[index-1].name
}

// isRegrouped reports whether a rule is as it was, but for the condition of the block around it.
func isRegrouped(old, fresh rule) bool {
	isInBlocks := strings.HasPrefix(old.within, "@") && strings.HasPrefix(fresh.within, "@")
	isSame := old.name == fresh.name && old.declarationsKey() == fresh.declarationsKey()
	return isInBlocks && isSame && old.key != fresh.key
}

// addRegrouped gives all the rules of one such block one entry. listed has the index of each entry so far.
func (l *List) addRegrouped(listed map[[2]string]int, old, fresh rule) {
	blocks := [2]string{old.within, fresh.within}
	at, isListed := listed[blocks]
	if !isListed {
		at, listed[blocks] = len(l.Changes), len(l.Changes)
		l.add(func() protocol.Change {
			return protocol.Change{
				Kind: review.Changed, Name: "Style rules", Line: fresh.withinLine,
				Details: []review.Detail{detail("apply in", old.within, fresh.within)},
			}
		})
	}
	if at < len(l.Changes) && fresh.selector != "" && len(l.Changes[at].Selectors) < mostSelectors {
		l.Changes[at].Selectors = append(l.Changes[at].Selectors, strings.Clone(fresh.selector))
	}
}

// pairRules returns the old rule of each fresh one, and which old ones have a partner.
func pairRules(old, fresh []rule) (partners []int, isTaken []bool) {
	partners, isTaken = slices.Repeat([]int{diff.Unpaired}, len(fresh)), make([]bool, len(old))
	for _, keyOf := range []func(*rule) string{
		func(r *rule) string { return r.key + "{" + r.declarationsKey() },
		func(r *rule) string { return r.key },
		// A rule whose selector was changed is known by what it declares.
		(*rule).declarationsKey,
	} {
		waiting := map[string][]int{}
		for i := range old {
			if !isTaken[i] {
				key := keyOf(&old[i])
				waiting[key] = append(waiting[key], i)
			}
		}
		for j := range fresh {
			if partners[j] != diff.Unpaired {
				continue
			}
			if key := keyOf(&fresh[j]); key != "" && len(waiting[key]) > 0 {
				partners[j], isTaken[waiting[key][0]], waiting[key] = waiting[key][0], true, waiting[key][1:]
			}
		}
	}
	return partners, isTaken
}

func ruleChange(kind review.ChangeKind, old, fresh rule, all []rule) protocol.Change {
	change := protocol.Change{
		Kind: kind, Line: fresh.line, Name: strings.TrimSpace("Style rule " + narrow(cmp.Or(fresh.name, old.name), "")),
		Section: narrow(cmp.Or(fresh.within, old.within), ""),
	}
	if kind == review.Changed && old.key != fresh.key {
		change.Details = append(change.Details, detail("applies to", old.fullName(), fresh.fullName()))
	}
	declared := declarationDetails(old.declarations, fresh.declarations)
	change.Details = bounded(append(change.Details, declared...))
	if kind == review.Changed && len(declared) > 0 {
		isFirst := func(each declaration) bool { return each.property == declared[0].Name }
		if at := slices.IndexFunc(fresh.declarations, isFirst); at >= 0 {
			change.Line = fresh.declarations[at].line
		}
	}
	change.Selectors = affected(old, fresh, declared, all)
	return change
}

func (r *rule) fullName() string { return strings.TrimSpace(r.within + " " + r.name) }

// affected returns the selectors of what a changed rule styles. For a variable that is the rules which use it.
func affected(old, fresh rule, declared []review.Detail, all []rule) []string {
	var selectors []string
	add := func(selector string) {
		isUseful := selector != "" && len(selector) <= widestLine*8 && !slices.Contains(selectors, selector)
		if isUseful && len(selectors) < mostSelectors {
			selectors = append(selectors, strings.Clone(selector))
		}
	}
	var uses []string
	for _, each := range declared[:min(len(declared), mostDetails)] {
		if strings.HasPrefix(each.Name, "--") {
			uses = append(uses, "\x00"+each.Name+"\x00")
		}
	}
	if len(uses) == 0 || len(uses) < len(declared) {
		add(fresh.selector)
		add(old.selector)
	}
	// The list grows, since one variable may be made of another.
	for next := 0; next < len(uses) && next < mostSelectors; next++ {
		for _, other := range all {
			for _, each := range other.declarations {
				switch variable := "\x00" + each.property + "\x00"; {
				case !strings.Contains(each.key, uses[next]):
				case !strings.HasPrefix(each.property, "--"):
					add(other.selector)
				case !slices.Contains(uses, variable):
					uses = append(uses, variable)
				}
			}
		}
	}
	return selectors
}

// declarationDetails says which properties differ. A later declaration wins over an earlier one, so order counts too.
func declarationDetails(old, fresh []declaration) []review.Detail {
	was, wasOrder := byProperty(old)
	is, isOrder := byProperty(fresh)
	var details []review.Detail
	for _, property := range isOrder {
		if was[property] == nil || was[property].key != is[property].key {
			details = append(details, detail(property, was[property].shown(), is[property].shown()))
		}
	}
	for _, property := range wasOrder {
		if is[property] == nil {
			details = append(details, detail(property, was[property].shown(), ""))
		}
	}
	wasOrder = slices.DeleteFunc(wasOrder, func(property string) bool { return is[property] == nil })
	isOrder = slices.DeleteFunc(isOrder, func(property string) bool { return was[property] == nil })
	if !slices.Equal(wasOrder, isOrder) {
		details = append(details, detail("order", strings.Join(wasOrder, ", "), strings.Join(isOrder, ", ")))
	}
	return details
}

func (d *declaration) shown() string {
	if d == nil {
		return ""
	}
	return cmp.Or(d.value, emptyValue)
}

// byProperty joins the declarations of one property, which are there as fallbacks.
func byProperty(declarations []declaration) (joined map[string]*declaration, order []string) {
	joined = map[string]*declaration{}
	for _, each := range declarations {
		if first := joined[each.property]; first != nil {
			first.value, first.key = first.value+"; "+each.value, first.key+";"+each.key
			continue
		}
		joined[each.property] = &each
		order = append(order, each.property)
	}
	return joined, order
}
