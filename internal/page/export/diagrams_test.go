package export

import (
	"slices"
	"strings"
	"testing"
)

// withRenderer gives an export a renderer that puts a source in an SVG, and refuses one that says it is broken.
func withRenderer(options Options) Options {
	options.DiagramScript = func() (string, bool) {
		return `function drawDiagram(source) {
			if (source.includes("broken")) throw new Error("no such <type>");
			return "<svg>" + source + "</svg>";
		}`, true
	}
	return options
}

func pictureOf(source string) string {
	return base64URL("image/svg+xml", []byte("<svg>"+source+"</svg>"))
}

func TestADiagramBecomesAPictureOrElseSaysWhyNot(t *testing.T) {
	options := withRenderer(folder(t, map[string]string{
		"plan.md": "# Plan\n\n```mermaid\ngraph \"a\"\n```\n\n```mermaid\nbroken\n```\n\nThe end.",
		"plan.html": head + "<pre class=mermaid id=flow>\n  a<br>b file:///home/me/x\n</pre>" +
			"<iframe src=frame.html></iframe>",
		"frame.html": "<div class=mermaid>framed</div>",
	}))
	page, omitted := build(t, options)
	for _, want := range []string{
		`<pre class=mermaid id=flow><img src="` + pictureOf("a<br>b about:blank"),
		`"></pre><iframe`, pictureOf("framed"),
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in %s", want, page)
		}
	}
	if !slices.Equal(omitted, []string{"2 file-url-redacted x"}) || strings.Contains(page, "/home/me") {
		t.Errorf("%v in %s", omitted, page)
	}

	options.Page = "plan.md"
	page, omitted = build(t, options)
	for _, want := range []string{
		pictureOf(`graph "a"`) + `" alt="Diagram: graph &#34;a&#34;"`,
		"Mermaid source, since it cannot be drawn: no such &lt;type&gt;.</span>broken", "The end.",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in %s", want, page)
		}
	}
	if !slices.Equal(omitted, []string{"7 diagram-source diagram 2"}) {
		t.Errorf("the notices are %v", omitted)
	}
}

func TestEveryDiagramThatStaysSourceHasANotice(t *testing.T) {
	const count = 201
	options := folder(t, map[string]string{"plan.html": head + strings.Repeat("<pre class=mermaid>pie</pre>", count)})
	overTheCap := withRenderer(options)
	overTheCap.Caps.AssetBytes = 5
	for name, options := range map[string]Options{"no renderer": options, "over the cap": overTheCap} {
		page, omitted := build(t, options)
		if inPage := strings.Count(page, "shown as its Mermaid source"); inPage != count || len(omitted) != count {
			t.Errorf("%s: %d notices in the page, and %d listed", name, inPage, len(omitted))
		}
	}
}

func TestAPageThatDrawsItsOwnDiagramsIsLeftToIt(t *testing.T) {
	for _, script := range []string{
		`<script src="https://example.com/mermaid.min.js"></script>`,
		`<script type=module>import draw from "https://example.com/mermaid.mjs"</script>`,
		`<script src=own.js></script>`,
	} {
		const source = "<pre class=mermaid>pie</pre>"
		files := map[string]string{"plan.html": head + source + script, "own.js": "mermaid.run()"}
		page, omitted := build(t, withRenderer(folder(t, files)))
		if !strings.Contains(page, source) || omitted != nil {
			t.Errorf("with %s: %v in %s", script, omitted, page)
		}
	}
}
