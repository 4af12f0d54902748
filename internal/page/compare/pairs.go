package compare

import "github.com/lavish-editor/lavish/internal/page/document"

// Documents returns the earlier revision and the later one. They are one pointer if the file did not change.
func (a *Alignment) Documents() (from, to *document.Document) { return a.from, a.to }

// BlockPairs returns the element of each old block that has a partner, and that partner's, in the old order.
// It reports false if the revisions differ too much for every block to have been looked for.
func (a *Alignment) BlockPairs() (pairs [][2]int, complete bool) {
	p := a.pairs()
	for i, j := range p.old.partners {
		if j != unpaired {
			pairs = append(pairs, [2]int{p.old.blocks[i].Element, p.fresh.blocks[j].Element})
		}
	}
	return pairs, !p.unfinished
}
