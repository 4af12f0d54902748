package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file picks from a list of changes those that concern the target of a note.

// Target is what a note points at, with its place when the note was sent and now. Then is zero if it is not known.
type Target struct {
	review.Target
	Then, Now review.Placement
}

// Judge tells the fate of targets on the page for which a list was made. It is for one goroutine.
type Judge struct {
	list protocol.ChangeList
	page string
	doc  *document.Document
	// styled is nil until it is needed.
	styled *matcher
}

// NewJudge takes the page as the list has it on screen.
func NewJudge(list protocol.ChangeList, page string, doc *document.Document) *Judge {
	return &Judge{list: list, page: page, doc: doc}
}

// EvidenceOfFile is for a note that is about a whole file, or for "" about all of them.
func EvidenceOfFile(list protocol.ChangeList, file string) review.Evidence {
	own := slices.DeleteFunc(slices.Clone(list.Changes), func(c protocol.Change) bool {
		return file != "" && c.File != file
	})
	switch {
	case len(own) > 0:
		return evidenceOf(list, review.FateChanged, own)
	case list.Total == 0 && list.Complete:
		return evidenceOf(list, review.FateUnchanged, nil)
	}
	return evidenceOf(list, review.FateUnknown, list.Changes)
}

func evidenceOf(list protocol.ChangeList, fate review.Fate, shown []protocol.Change) review.Evidence {
	evidence := review.Evidence{Fate: fate, Total: list.Total, NothingChanged: list.Total == 0 && list.Complete}
	for _, c := range shown[:min(len(shown), review.MaxDifferences)] {
		evidence.Differences = append(evidence.Differences, review.Difference{
			Kind: c.Kind, File: c.File, Line: c.Line, Name: c.Name,
			Words: orNil(c.Words), Details: orNil(c.Details), Lines: orNil(c.Lines),
		})
	}
	return evidence
}

// orNil makes evidence equal to what is read back after it has been stored.
func orNil[T any](values []T) []T {
	if len(values) == 0 {
		return nil
	}
	return values
}

// Evidence is for a note with one or more targets. It is enough that one of them has changed.
func (j *Judge) Evidence(targets []Target) review.Evidence {
	var own, pageWide []protocol.Change
	fate, isGone := review.FateUnchanged, true
	for _, target := range targets {
		for _, change := range j.changesOf(target) {
			if target.Now.Line > 0 && j.isPageWide(change, j.placeOf(target)) {
				pageWide = append(pageWide, change)
			} else {
				own = append(own, change)
			}
		}
		if !j.canVouchFor(target) {
			fate = review.FateUnknown
		}
		isGone = isGone && target.Now.Status == review.PlacedGone
	}
	switch {
	case len(own) > 0:
		evidence := evidenceOf(j.list, review.FateChanged, own)
		evidence.IsStillThere = !isGone
		return evidence
	case len(pageWide) > 0:
		return evidenceOf(j.list, review.FatePageWide, pageWide)
	}
	return evidenceOf(j.list, fate, j.nearest(targets[0]))
}

func (j *Judge) changesOf(target Target) []protocol.Change {
	if target.Now.Status == review.PlacedGone && target.Then.Line > 0 {
		return []protocol.Change{{
			Kind: review.Removed, File: j.page, Line: target.Then.Line, Name: target.Label,
			Words: asRemoved(target.Quote),
		}}
	}
	if target.Now.Line == 0 {
		return nil
	}
	place := j.placeOf(target)
	var own, inherited []protocol.Change
	for _, change := range j.list.Changes {
		switch {
		case j.isOwn(change, place), j.isOfLabel(change, target):
			own = append(own, change)
		case j.isInherited(change, place):
			inherited = append(inherited, change)
		}
	}
	// A list that is cut short may lack the entry, but the placement knows of the words.
	wasAsPicked := target.Then.Line > 0 && target.Then.Words == nil
	if len(own) == 0 && wasAsPicked && target.Now.Words != nil {
		own = []protocol.Change{{
			Kind: review.Changed, File: j.page, Line: target.Now.Line, Name: target.Label, Words: target.Now.Words,
		}}
	}
	return append(own, inherited...)
}

func asRemoved(quote string) []review.Words {
	if quote == "" {
		return nil
	}
	return []review.Words{{Kind: review.Removed, Text: quote}}
}

// place is where a target stands now.
type place struct {
	review.Placement
	// start and end bound its words in the page's text.
	start, end  int
	isSelection bool
}

func (j *Judge) placeOf(target Target) place {
	at := place{Placement: target.Now, isSelection: target.Now.Length > 0 && !target.Generated}
	if !at.isSelection {
		at.Offset, at.Length = 0, 0
	}
	at.start, at.end = compare.SpanOf(at.Placement, j.doc)
	return at
}

// holds reports whether an element is a target, or part of it.
func (j *Judge) holds(target place, element int) bool {
	if element < target.Element || element > j.doc.Elements[target.Element].Last {
		return false
	}
	e := &j.doc.Elements[element]
	return !target.isSelection || e.TextStart < target.end && target.start < e.TextEnd
}

func (j *Judge) isAround(element int, target place) bool {
	return element < target.Element && target.Element <= j.doc.Elements[element].Last
}

// isOwn reports whether a change is to a target's own words, markup or styles.
func (j *Judge) isOwn(change protocol.Change, target place) bool {
	isInside := func(element int) bool { return j.holds(target, element) }
	switch {
	case len(change.Selectors) > 0:
		return j.matcher().matchesWithin(change.Selectors, target.Element, isInside)
	case change.File != j.page:
		return slices.ContainsFunc(change.Elements, isInside)
	case change.Kind == review.Removed:
		return !target.isSelection && j.holds(target, change.Parent)
	case len(change.Elements) == 0:
		return false
	}
	element := change.Elements[0]
	isWhollyInside := !target.isSelection && slices.ContainsFunc(change.Elements, isInside)
	if isWhollyInside || j.rewords(change, target) {
		return true
	}
	if change.Kind != review.Changed {
		return j.holds(target, element)
	}
	isMarkupOfTarget := func(detail review.Detail) bool {
		words, isAboutWords := wordsOfDetail(detail)
		if !isAboutWords {
			return j.holds(target, element)
		}
		own := j.doc.Text[target.start:target.end]
		overlaps := own != "" && (strings.Contains(own, words) || strings.Contains(words, own))
		return overlaps && (j.holds(target, element) || j.isAround(element, target))
	}
	return slices.ContainsFunc(change.Details, isMarkupOfTarget)
}

// isOfLabel reports whether a change is to the words that follow a shape in a drawing, by which a note names it.
func (j *Judge) isOfLabel(change protocol.Change, target Target) bool {
	shape := &j.doc.Elements[target.Now.Element]
	label := shape.Last + 1
	hasLabel := label <= j.doc.Elements[shape.Parent].Last && j.doc.Elements[label].Tag == "text"
	isShape := shape.TextStart == shape.TextEnd && j.doc.IsForeign(target.Now.Element)
	return isShape && hasLabel && change.Kind != review.Removed && slices.Contains(change.Elements, label)
}

// wordsOfDetail returns, squeezed, the words that have gained or lost a link or an emphasis.
func wordsOfDetail(detail review.Detail) (words string, isAboutWords bool) {
	rest, isAboutWords := strings.CutPrefix(cmp.Or(detail.After, detail.Before), "“")
	words, _, _ = strings.Cut(rest, "”")
	return document.Squeeze(words), isAboutWords
}

// rewords reports whether a change to the text around a target reaches into the target, or touches it.
func (j *Judge) rewords(change protocol.Change, target place) bool {
	element := change.Elements[0]
	if !j.isAround(element, target) && !j.holds(target, element) {
		return false
	}
	isTargetsLine := func(line review.CodeLine) bool {
		return line.Kind == review.Added && target.Line <= line.Number && line.Number <= target.EndLine
	}
	// Words that are put next to a selection may be what was asked for, but those beside a box are not part of it.
	reach := 0
	if target.isSelection || j.doc.IsInline(target.Element) {
		reach = 1
	}
	touches := func(edit protocol.Edit) bool {
		start := j.doc.Elements[element].TextStart + edit.Offset
		return start < target.end+reach && target.start-reach < start+edit.Length
	}
	return slices.ContainsFunc(change.Edits, touches) || slices.ContainsFunc(change.Lines, isTargetsLine)
}

// isInherited reports whether a change to what lies around a target moves it, or shows in it.
func (j *Judge) isInherited(change protocol.Change, target place) bool {
	isAround := func(element int) bool { return j.isAround(element, target) }
	showsInside := slices.ContainsFunc(change.Details, isPassedDown)
	switch {
	case len(change.Selectors) > 0:
		return showsInside && j.matcher().matchesAround(change.Selectors, target.Element)
	case change.File != j.page || change.Kind == review.Removed:
		return false
	}
	return (change.Kind == review.Added || showsInside) && slices.ContainsFunc(change.Elements, isAround)
}

// isPassedDown reports whether a property of an element changes how the elements in it look, or where they are.
func isPassedDown(detail review.Detail) bool {
	switch detail.Name {
	case "place", "class", "hidden", "open", "kind", "level", "address", "dir", "transform",
		"color", "display", "visibility", "opacity", "line-height", "letter-spacing", "direction":
		return true
	}
	families := []string{"font", "text-", "word-", "white-space", "list-style", "fill", "stroke", "--"}
	return slices.ContainsFunc(families, func(prefix string) bool { return strings.HasPrefix(detail.Name, prefix) })
}

// nearest returns the changes that are most likely to be what an agent did instead.
func (j *Judge) nearest(target Target) []protocol.Change {
	const otherFile = 1 << 30
	line := cmp.Or(target.Now.Line, target.Then.Line)
	distance := func(change protocol.Change) int {
		if change.File != j.page {
			return otherFile
		}
		return max(change.Line-line, line-change.Line)
	}
	return slices.SortedStableFunc(slices.Values(j.list.Changes), func(a, b protocol.Change) int {
		return cmp.Compare(distance(a), distance(b))
	})
}

func (j *Judge) matcher() *matcher {
	if j.styled == nil {
		j.styled = newMatcher(j.doc)
	}
	return j.styled
}
