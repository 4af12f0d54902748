package document

import "testing"

func TestOnlyAPageThatPlainlyLacksABackgroundIsWarned(t *testing.T) {
	for source, warned := range map[string]bool{
		"<p>plain": true,
		"<style>body { color: #eee } .card, body p, tbody { background: #000 }</style><p>background": true,
		"<style>/* x */ BODY.dark { margin: 0; background: #fff }</style>":                           false,
		"<style>@media print { html, p { background: none } }</style>":                               false,
		"<style>:root[data-x]{background-color:red}</style>":                                         false,
		"<body class='bg-white'>":               false,
		"<html style='background:red'>":         false,
		"<link rel=stylesheet href=a.css>":      false,
		"<meta name=color-scheme content=dark>": false,
		"<script src=//x/tailwind.js></script>": false,
	} {
		if got := SelfPaintWarning("plan.html", []byte(source)); (got != "") != warned {
			t.Errorf("%s: %q", source, got)
		}
	}
}
