package document_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lavish-editor/lavish/internal/page/document"
)

func TestDiagramsAreReadAsTheFileHasThem(t *testing.T) {
	for _, each := range []struct {
		name, content string
		want          []string
	}{
		{
			"a.html",
			"<div class='wide mermaid'>\r\n    flowchart LR\r\n      a[One<br>two] --&gt; b\r\n  </div><p>after",
			[]string{"flowchart LR\n  a[One<br>two] --> b"},
		},
		{
			"a.html",
			"<pre class=mermaid>classDiagram\n<<interface>> Shape</pre><pre class=mermaid><code>pie</code></pre>",
			[]string{"classDiagram\n<<interface>> Shape", "pie"},
		},
		{
			"a.html", "<p class=mermaid-like>no</p><div class=mermaid><svg><text>drawn</text></svg></div>" +
				"<template><pre class=mermaid>pie</pre></template><pre class=mermaid> </pre>", nil,
		},
		{
			"a.md", "```mermaid\ngraph TD\n  a[\"x < y & <br>\"] --> b\n```\n\n```js\nmermaid\n```\n",
			[]string{"graph TD\n  a[\"x < y & <br>\"] --> b"},
		},
	} {
		var sources []string
		for _, diagram := range document.Parse(each.name, []byte(each.content)).Diagrams() {
			sources = append(sources, diagram.Source)
		}
		if diff := cmp.Diff(each.want, sources); diff != "" {
			t.Errorf("%q:\n%s", each.content, diff)
		}
	}
}
