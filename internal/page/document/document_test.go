package document_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// outline lists each element as "tag firstLine-lastLine text".
func outline(doc *document.Document) (lines []string) {
	for i, e := range doc.Elements[1:] {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %d-%d %s", e.Tag, e.Line, e.EndLine, doc.TextOf(i+1))))
	}
	return lines
}

func TestMapsElementsToLinesAndText(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"nested":         {"<div>\n<p>a &amp;\nb</p>\n</div>", []string{"div 1-4 a&b", "p 2-3 a&b"}},
		"tag over lines": {"<img\nsrc=x\n><p\n>a</p>", []string{"img 1-3", "p 3-4 a"}},
		"CRLF and CR":    {"<p>a</p>\r\n<p>b</p>\r<p>c</p>", []string{"p 1-1 a", "p 2-2 b", "p 3-3 c"}},
		"upper case":     {"<P>a</P>\n<H1>b</H1>", []string{"p 1-1 a", "h1 2-2 b"}},
		"omitted ends": {
			"<ul>\n<li>a\n<ul><li>b</ul>\n<li>c\n</ul>",
			[]string{"ul 1-5 abc", "li 2-3 ab", "ul 3-3 b", "li 3-3 b", "li 4-4 c"},
		},
		"paragraphs": {"<p>a\n<p>b\n<div>c</div>", []string{"p 1-1 a", "p 2-2 b", "div 3-3 c"}},
		"cells": {
			"<table><tr><td>a<td><p>b\n<tr><td>c</table>",
			[]string{"table 1-2 abc", "tr 1-1 ab", "td 1-1 a", "td 1-1 b", "p 1-1 b", "tr 2-2 c", "td 2-2 c"},
		},
		"tags in text": {
			"<!-- <p> -->\n<script>'<p>'</script>\n<textarea><p></textarea>",
			[]string{"script 2-2", "textarea 3-3 <p>"},
		},
		"SVG is not raw": {
			"<svg><title/>\n<rect/><text><![CDATA[<b>]]></text></svg>",
			[]string{"svg 1-2 <b>", "title 1-1", "rect 2-2", "text 2-2 <b>"},
		},
		"HTML within SVG": {
			"<svg><foreignObject><style><p></style></foreignObject></svg>",
			[]string{"svg 1-1", "foreignobject 1-1", "style 1-1"},
		},
		"template": {
			"<div><template><p>a</p></template>b</div>", []string{"div 1-1 b", "template 1-1", "p 1-1"},
		},
		"stray end tag":    {"<p>a</b>b</p>", []string{"p 1-1 ab"}},
		"unfinished input": {"<p>a\n<b cla", []string{"p 1-1 a"}},
	} {
		if diff := cmp.Diff(c.want, outline(document.Parse("page.html", []byte(c.source)))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestReadsEveryUsualEncoding(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for name, c := range map[string]struct {
		encoding     encoding.Encoding
		before, text string
	}{
		"UTF-8, undeclared": {unicode.UTF8, padding, "naïve日本"},
		"UTF-8 with a BOM":  {unicode.UTF8BOM, "", "naïve日本"},
		"UTF-16 LE":         {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "<meta charset=utf-8>", "naïve日本"},
		"UTF-16 BE":         {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "", "naïve日本"},
		"Windows-1252":      {charmap.Windows1252, "", "naïve€"},
		"Shift JIS":         {japanese.ShiftJIS, "<meta charset=shift_jis>", "日本語"},
	} {
		content, _ := c.encoding.NewEncoder().Bytes([]byte(c.before + "\n<p>" + c.text + "</p>"))
		if got := outline(document.Parse("page.html", content)); got[len(got)-1] != "p 2-2 "+c.text {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestSplicePutsTheScriptFirstAndKeepsQuirksMode(t *testing.T) {
	for source, want := range map[string]string{
		"":                                      "@",
		"  hello":                               "  @hello",
		"<!doctype html><html><head><script>":   "<!doctype html><html><head>@<script #3>",
		"<base href='/a/'><base href=/b/>":      "@<base #1 href='/mount/a/'><base #2 href=/b/>",
		"<base href=//example.com/>":            "@<base #1 href=//example.com/>",
		"<!-- c -->\n<!DOCTYPE html>\n<p>":      "<!-- c -->\n<!DOCTYPE html>\n@<p #1>",
		"<html><head></head><body/>":            "<html><head>@</head><body #3/>",
		"<template><p></template><p\nid=a>":     "@<template #1><p></template><p #3\nid=a>",
		"<template shadowrootmode=open><b></b>": "@<template #1 shadowrootmode=open><b #2></b>",
	} {
		spliced := document.Parse("page.html", []byte(source)).Splice("@", "/mount")
		got := regexp.MustCompile(protocol.PositionAttribute+`="(\d+)"`).ReplaceAllString(string(spliced), "#$1")
		if got != want {
			t.Errorf("%q became %q, want %q", source, got, want)
		}
	}
}

func FuzzSplice(f *testing.F) {
	for _, seed := range []string{
		"<!doctype html><p a=b>x<svg><style><a/></style></svg>", "<a/><b\r\n/=x>", "<plaintext><p>",
		"<p><table><td><li></p>", "<", "<a", "<base href=/>",
		"<math><annotation-xml encoding=text/html><xmp></math>", strings.Repeat("<div>", 600) + "deep",
	} {
		f.Add(seed)
	}
	added := regexp.MustCompile(` ` + protocol.PositionAttribute + `="\d+"|<script>sdk</script>|/the-mount`)
	f.Fuzz(func(t *testing.T, source string) {
		doc := document.Parse("page.html", []byte(source))
		if added.MatchString(doc.Source) {
			t.Skip("the input holds what the splice adds")
		}
		plain := utf8.ValidString(source) && !strings.Contains(strings.ToLower(source), "charset")
		if plain && doc.Source != strings.TrimPrefix(source, "\uFEFF") {
			t.Fatalf("decoding changed UTF-8 to %q", doc.Source)
		}
		spliced := doc.Splice("<script>sdk</script>", "/the-mount")
		if got := added.ReplaceAllString(string(spliced), ""); got != doc.Source {
			t.Fatalf("removing the additions gives %q", got)
		}
		for i, e := range doc.Elements {
			if e.EndLine < e.Line || e.Last < i || e.TextStart > e.TextEnd || e.TextEnd > len(doc.Text) {
				t.Fatalf("element %d has impossible bounds: %+v", i, e)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, kilobytes := range []int{100, 1000, 10_000} {
		row := "<tr><td class=name>Relay &amp; outbox</td><td><a href=#top>two days</a></td></tr>\n"
		content := []byte("<table>" + strings.Repeat(row, kilobytes<<10/len(row)))
		b.Run(fmt.Sprint(kilobytes, "KB"), func(b *testing.B) {
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				document.Parse("page.html", content).Splice("<script></script>", "")
			}
		})
	}
}
