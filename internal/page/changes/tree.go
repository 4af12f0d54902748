package changes

import (
	"hash/maphash"
	"slices"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
)

const unpaired = diff.Unpaired

// role says how an element takes part in the comparison.
type role uint8

const (
	// A box has a text of its own, which may be empty.
	box role = iota
	// A phrase is part of the text of the box around it.
	phrase
	// An implied element may be written or left out, so its children count as its parent's.
	implied
	// An ignored element was made up by the Markdown renderer.
	ignored
)

// tree is one version of a page, and what each of its elements is paired with. The slices are indexed by element.
type tree struct {
	*document.Document
	roles []role
	// parents pass over implied elements.
	parents, partners []int
	// pairedInside counts the paired elements in each, itself included, as of the last call of count.
	pairedInside []int32
	// fingerprints are 0 until they are needed.
	fingerprints []uint64
	lineAt       func(offset int) int
	// inColumn has the cells whose change is part of the entry of their column.
	inColumn map[int]bool
	// inSplit has the boxes that were split or joined, and those that came of it.
	inSplit map[int]bool
	// The rest are nil until they are needed.
	verbatim map[int]bool
	headings []int
	labels   map[string]int
	placed   map[int][]placedLabel
}

func newTree(doc *document.Document) *tree {
	count := len(doc.Elements)
	t := &tree{
		Document: doc, roles: make([]role, count), parents: make([]int, count),
		partners: slices.Repeat([]int{unpaired}, count), pairedInside: make([]int32, count),
		fingerprints: make([]uint64, count), lineAt: doc.FileLines(),
		inColumn: map[int]bool{}, inSplit: map[int]bool{},
	}
	holdsBox := make([]bool, count)
	for element := count - 1; element > 0; element-- {
		t.roles[element] = t.roleOf(element, holdsBox[element])
		if t.roles[element] != phrase {
			holdsBox[doc.Elements[element].Parent] = true
		}
	}
	for element := 1; element < count; element++ {
		parent := doc.Elements[element].Parent
		switch t.roles[parent] {
		case ignored:
			t.roles[element] = ignored
		case implied:
			parent = t.parents[parent]
		case box, phrase:
		}
		t.parents[element] = parent
	}
	return t
}

func (t *tree) roleOf(element int, holdsBox bool) role {
	e := &t.Elements[element]
	switch e.Tag {
	case "head":
		if t.Rendered() {
			return ignored
		}
		return implied
	case "html", "body":
		return implied
	case "tbody":
		if t.isOnlyBody(element) {
			return implied
		}
	case "p":
		// Markdown wraps the items of a list in paragraphs if there is a blank line between any two.
		if t.Rendered() && t.opensItem(element) {
			return implied
		}
	case "br", "wbr":
		return phrase
	}
	// A link around a card is a box, and so is an empty span, which can only be there to be seen as a shape.
	if t.IsInline(element) && !holdsBox && e.TextStart < e.TextEnd {
		return phrase
	}
	return box
}

func (t *tree) opensItem(element int) bool {
	e := &t.Elements[element]
	isFirstChild := e.Parent == element-1
	return isFirstChild && t.tagOf(e.Parent) == "li" && t.Elements[e.Parent].TextStart == e.TextStart
}

// isOnlyBody reports whether a tbody is one that a browser would have made by itself.
func (t *tree) isOnlyBody(element int) bool {
	e := &t.Elements[element]
	next := e.Last + 1
	isFollowed := next <= t.Elements[e.Parent].Last && t.tagOf(next) == "tbody"
	return !isFollowed && len(t.StartTag(element).Attributes) == 0
}

func (t *tree) tagOf(element int) string { return t.Elements[element].Tag }

func (t *tree) isPaired(element int) bool { return t.partners[element] != unpaired }

// takesPart reports whether an element is one that can be paired.
func (t *tree) takesPart(element int) bool {
	return t.roles[element] == box || t.roles[element] == phrase
}

func (t *tree) isWhollyUnpaired(element int) bool {
	return t.takesPart(element) && t.pairedInside[element] == 0
}

// children returns those that take part, in order.
func (t *tree) children(element int) []int {
	var children []int
	for child := element + 1; child <= t.Elements[element].Last; child++ {
		if t.roles[child] == implied {
			continue
		}
		if t.roles[child] != ignored {
			children = append(children, child)
		}
		child = t.Elements[child].Last
	}
	return children
}

// boxOf returns the box whose text an element's is part of.
func (t *tree) boxOf(element int) int {
	for t.roles[element] != box {
		element = t.parents[element]
	}
	return element
}

// pairedAncestor returns the nearest element around another that has a partner.
func (t *tree) pairedAncestor(element int) int {
	element = t.parents[element]
	for !t.isPaired(element) {
		element = t.parents[element]
	}
	return element
}

// release takes an element, and all that is in it, from their partners in the other version.
func (t *tree) release(element int, other *tree) {
	for at := element; at <= t.Elements[element].Last; at++ {
		if t.isPaired(at) {
			other.partners[t.partners[at]], t.partners[at] = unpaired, unpaired
		}
	}
}

func (t *tree) count() {
	clear(t.pairedInside)
	for element := len(t.Elements) - 1; element >= 0; element-- {
		if t.isPaired(element) {
			t.pairedInside[element]++
		}
		if element > 0 {
			t.pairedInside[t.Elements[element].Parent] += t.pairedInside[element]
		}
	}
}

var fingerprintSeed = maphash.MakeSeed()

// fingerprint is equal for elements that are the same all the way down, however they are formatted. It only guides the
// pairing, so it may overlook a difference.
func (t *tree) fingerprint(element int) uint64 {
	if t.fingerprints[element] != 0 {
		return t.fingerprints[element]
	}
	var hash maphash.Hash
	hash.SetSeed(fingerprintSeed)
	_, _ = hash.WriteString(t.signature(element)) // Writing to a hash cannot fail.
	for piece := range t.Pieces(element) {
		if piece.Kind == document.ChildPiece {
			maphash.WriteComparable(&hash, t.fingerprint(piece.Child))
		} else {
			_, _ = hash.WriteString(document.Squeeze(piece.Text))
		}
	}
	t.fingerprints[element] = hash.Sum64()
	return t.fingerprints[element]
}

// signature is an element's tag and attributes, in one form however they were written.
func (t *tree) signature(element int) string {
	if len(t.AttributesOf(element)) <= len(">") {
		return t.tagOf(element) + "  "
	}
	meaning, styling := t.Attributes(element)
	return t.tagOf(element) + " " + meaning + " " + styling
}
