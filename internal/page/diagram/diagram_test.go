package diagram

import (
	"errors"
	"testing"
	"time"
)

// script does what its source says, as a diagram can make the real renderer do.
const script = `function drawDiagram(source) {
	if (source === "broken") throw new Error("Parse error on line 2:\na --> [\n------^\nExpecting a node");
	if (source === "deep") return drawDiagram(source);
	while (source === "endless") {}
	return "<svg>" + source + "</svg>";
}`

func TestADiagramThatFailsSaysWhyAndSpoilsNoOther(t *testing.T) {
	renderer := NewRenderer(script, time.Minute)
	for source, want := range map[string]string{
		"broken": "it cannot be drawn: Parse error on line 2: Expecting a node",
		"deep":   "it cannot be drawn: it is nested too deep",
	} {
		if _, err := renderer.Draw(source); err == nil || err.Error() != want {
			t.Errorf("%s: %v", source, err)
		}
		if svg, err := renderer.Draw(`"订单"`); svg != `<svg>"订单"</svg>` {
			t.Errorf("after %s: %q, %v", source, svg, err)
		}
	}
}

func TestDrawingStopsWhenTheTimeIsUp(t *testing.T) {
	renderer := NewRenderer(script, time.Millisecond)
	for _, source := range []string{"endless", "quick"} {
		if _, err := renderer.Draw(source); !errors.Is(err, ErrTooSlow) {
			t.Errorf("%s: %v", source, err)
		}
	}
}
