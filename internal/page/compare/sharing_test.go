package compare_test

import (
	"sync"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/page/compare"
)

func TestAnAlignmentCanBeSharedBetweenGoroutines(t *testing.T) {
	target, from := pick("<h1 id=top>Plan</h1><p>Retry for »24« hours, then park it.</p>")
	to := parse("<h1 id=top>Plan</h1>\n<p>Retry for 72 hours, then park it.</p>")
	alignment := compare.Align(from, to)
	size := alignment.Size()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if placed := alignment.Place(target); placed.Line != 2 {
				t.Errorf("got %+v", placed)
			}
			if list := changes.OfPage(alignment, nil); list.Total != 1 {
				t.Errorf("got %+v", list)
			}
			if alignment.Size() != size {
				t.Error("the size changed with use")
			}
		})
	}
	group.Wait()
}
