package compare_test

import (
	"sync"
	"testing"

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
			if changes := alignment.Changes(); changes.Total != 1 {
				t.Errorf("got %+v", changes)
			}
			if alignment.Size() != size {
				t.Error("the size changed with use")
			}
		})
	}
	group.Wait()
	first, second := alignment.Changes(), alignment.Changes()
	if &first.Blocks[0] != &second.Blocks[0] {
		t.Error("the changes were listed twice")
	}
}
