package document

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// scanner builds a Document from the tokens of its source.
type scanner struct {
	*Document
	tokens *html.Tokenizer
	open   openElements
	text   strings.Builder
	// spaced says that white space has passed since the last text.
	spaced bool
	// offset and line are where the current token starts.
	offset, line int
	// lineAt gives the lines of a source that was rendered from another file.
	lineAt func(offset int) int
}

func scan(source string, lineAt func(int) int) *Document {
	elements, textLines := estimateCounts(source)
	doc := &Document{Source: source, scriptAt: -1, textLines: make([]textLine, 0, textLines)}
	doc.Elements = append(make([]Element, 0, elements+1), Element{Line: 1})
	s := scanner{
		Document: doc,
		tokens:   html.NewTokenizer(strings.NewReader(source)),
		open:     openElements{{}},
		line:     1,
		lineAt:   lineAt,
	}
	for kind := s.tokens.Next(); kind != html.ErrorToken; kind = s.tokens.Next() {
		// The tokenizer rewrites its own buffer, so the bytes come from the source.
		raw := source[s.offset : s.offset+len(s.tokens.Raw())]
		if lineAt != nil {
			s.line = lineAt(s.offset)
		}
		switch kind {
		case html.DoctypeToken:
			s.ending.opened = true
		case html.CommentToken:
			s.ending.dangling = !strings.HasSuffix(raw, ">")
		case html.StartTagToken, html.SelfClosingTagToken:
			s.startTag(raw, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			s.endTag()
		case html.TextToken:
			s.characters(raw)
		}
		s.offset += len(raw)
		s.line += countLineEnds(raw)
		s.tokens.AllowCDATA(s.open.current().foreign)
	}
	s.contentStarts(s.offset)
	stopsInsideTag := s.offset < len(source)
	stopsInsideElement := !s.ending.closed && s.open.needEndTags()
	if stopsInsideTag || stopsInsideElement {
		s.ending.dangling = true
	}
	s.closeTo(0, false)
	s.Text = s.text.String()
	return doc
}

// estimateCounts lets the two largest slices be allocated once. Growing them would double the peak of memory.
func estimateCounts(source string) (elements, textLines int) {
	inText := false
	for rest := source; rest != ""; {
		length := 1
		switch c := rest[0]; {
		case c == '<' && startsTag(rest):
			if isLetter(rest[1]) {
				elements++
			}
			if end := strings.IndexByte(rest, '>'); end >= 0 {
				length = end + 1
			} else {
				length = len(rest)
			}
			inText = false
		case c == '\n' || c == '\r':
			inText = false
		case c > ' ' && !inText:
			textLines++
			inText = true
		}
		rest = rest[length:]
	}
	// The tokenizer sees a few more where a bracket stands in a script or in an attribute.
	const spare = 64
	return elements + elements/spare + spare, textLines + textLines/spare + spare
}

// startsTag reports whether the bracket at the start of a text opens a start tag or an end tag.
func startsTag(text string) bool { return len(text) > 1 && (text[1] == '/' || isLetter(text[1])) }

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// contentStarts notes the first thing that could be an author's script or
// policy. A script placed before the doctype would switch on quirks mode.
func (s *scanner) contentStarts(offset int) {
	if s.scriptAt < 0 {
		s.scriptAt = offset
	}
}

func (s *scanner) startTag(raw string, selfClosing bool) {
	name, _ := s.tokens.TagName()
	tag := atom.String(name)
	if tag != "html" && tag != "head" {
		s.contentStarts(s.offset)
	}
	s.closeTo(s.open.depthBefore(tag), false)
	parent := *s.open.current()
	element := Element{
		Tag: tag, Line: s.line, Parent: parent.index, TextStart: s.text.Len(), inert: parent.inert,
		nameEnd: int32(s.offset + strings.IndexAny(raw, htmlSpace+"/>")), tagEnd: int32(s.offset + len(raw)),
	}
	settings := s.settingsOf(&element)
	s.notePageSettings(tag, raw, settings)
	if s.lineAt == nil {
		element.ID = settings.id
	}
	opened := parent.child(len(s.Elements), tag, settings)
	s.Elements = append(s.Elements, element)
	s.open = append(s.open, opened)
	s.spaced = s.spaced || tag == "br" || tag == "tspan"
	if opened.foreign {
		s.Elements[opened.index].foreign = true
		s.tokens.NextIsNotRawText()
	}
	if opened.isEmpty(selfClosing) || len(s.open) > maxDepth {
		s.closeTo(len(s.open)-1, true)
		s.Elements[opened.index].EndLine += countLineEnds(raw)
	}
}

func (s *scanner) endTag() {
	s.contentStarts(s.offset)
	name, _ := s.tokens.TagName()
	if string(name) == "html" || string(name) == "body" {
		s.ending.closed = true
	}
	if depth := s.open.depthOf(string(name)); depth > 0 {
		s.closeTo(depth+1, false)
		s.closeTo(depth, true)
	} else if string(name) == "p" || string(name) == "br" {
		s.StrayBreaks = append(s.StrayBreaks, Line{Number: s.line, Text: "</" + string(name) + ">"})
	}
}

// closeTo ends the open elements from depth on. One with no end tag of its own
// ends with its last content.
func (s *scanner) closeTo(depth int, byTag bool) {
	last := len(s.Elements) - 1
	for _, open := range s.open[depth:] {
		e := &s.Elements[open.index]
		e.Last, e.TextEnd, e.EndLine = last, s.text.Len(), s.line
		e.contentEnd = max(e.tagEnd, int32(s.offset))
		if !byTag {
			e.EndLine = s.Elements[last].Line
			if len(s.textLines) > 0 {
				e.EndLine = max(e.EndLine, int(s.textLines[len(s.textLines)-1].line))
			}
		}
		e.EndLine = max(e.EndLine, e.Line)
	}
	s.open = s.open[:depth]
}

func (s *scanner) characters(raw string) {
	end, content := s.offset+len(raw), strings.TrimLeft(raw, htmlSpace)
	if content == "" {
		s.spaced = true
		return
	}
	s.contentStarts(end - len(content))
	current := s.open.current()
	if current.hidden || current.inert {
		return
	}
	literal := current.tag == "xmp" || current.tag == "plaintext"
	if data, isCDATA := strings.CutPrefix(raw, "<![CDATA["); isCDATA && current.foreign {
		raw, literal = strings.TrimSuffix(data, "]]>"), true
		end -= len(data) - len(raw)
	}
	s.addTextLines(raw, end, literal)
}

// addTextLines records the text that ends at an offset in Source, line by line.
func (s *scanner) addTextLines(raw string, end int, literal bool) {
	for line := s.line; raw != ""; line++ {
		if s.lineAt != nil {
			line = s.lineAt(end - len(strings.TrimLeft(raw, " \t")))
		}
		start := end - len(raw)
		written, rest := cutLine(raw)
		found := textLine{
			offset: int32(s.text.Len()), line: int32(line), start: int32(start), end: int32(start + len(written)),
			element: int32(s.open.current().index), spaced: s.spaced, literal: literal,
		}
		text := s.unescaped(found)
		writeSqueezed(&s.text, text)
		if s.text.Len() > int(found.offset) {
			s.textLines = append(s.textLines, found)
		}
		endsLine := len(written) < len(raw)
		s.spaced = endsLine || strings.TrimRightFunc(text, isSpace) != text
		raw = rest
	}
}
