package document

import (
	"strings"

	"golang.org/x/net/html"
)

// scanner builds a Document from the tokens of its source.
type scanner struct {
	*Document
	tokens                *html.Tokenizer
	open                  openElements
	text, styles, scripts strings.Builder
	// spaced says that white space has passed since the last text.
	spaced bool
	// offset and line are where the current token starts.
	offset, line int
	// lineAt gives the lines of a source that was rendered from another file.
	lineAt func(offset int) int
}

func scan(source string, lineAt func(int) int) *Document {
	startTags := strings.Count(source, "<") - strings.Count(source, "</")
	s := scanner{
		Document: &Document{Source: source, Elements: append(make([]Element, 0, startTags+1), Element{Line: 1}), scriptAt: -1},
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
	s.ending.dangling = s.ending.dangling || s.offset < len(source) || !s.ending.closed && s.open.needEndTags()
	s.closeTo(0, false)
	s.Text, s.Styles, s.Scripts = s.text.String(), s.styles.String(), s.scripts.String()
	return s.Document
}

// contentStarts notes the first thing that could be an author's script or
// policy. A script placed before the doctype would switch on quirks mode.
func (s *scanner) contentStarts(offset int) {
	if s.scriptAt < 0 {
		s.scriptAt = offset
	}
}

func (s *scanner) startTag(raw string, selfClosing bool) {
	tag, attributes := s.readTag()
	if tag != "html" && tag != "head" {
		s.contentStarts(s.offset)
	}
	s.notePageSettings(tag, raw, attributes)
	s.closeTo(s.open.depthBefore(tag), false)
	parent := *s.open.current()
	s.Elements = append(s.Elements, Element{
		Tag: tag, ID: attributes.id, Line: s.line, Parent: parent.index, TextStart: s.text.Len(), inert: parent.inert,
		nameEnd: s.offset + strings.IndexAny(raw, " \t\n\f\r/>"), tagEnd: s.offset + len(raw),
	})
	opened := parent.child(len(s.Elements)-1, tag, attributes)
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
	}
}

// closeTo ends the open elements from depth on. One with no end tag of its own
// ends with its last content.
func (s *scanner) closeTo(depth int, byTag bool) {
	last := len(s.Elements) - 1
	for _, open := range s.open[depth:] {
		e := &s.Elements[open.index]
		e.Last, e.TextEnd, e.EndLine = last, s.text.Len(), s.line
		if !byTag {
			e.EndLine = s.Elements[last].Line
			if len(s.textLines) > 0 {
				e.EndLine = max(e.EndLine, s.textLines[len(s.textLines)-1].line)
			}
		}
		e.EndLine = max(e.EndLine, e.Line)
	}
	s.open = s.open[:depth]
}

func (s *scanner) characters(raw string) {
	end, content := s.offset+len(raw), strings.TrimLeft(raw, " \t\n\f\r")
	if content == "" {
		s.spaced = true
		return
	}
	s.contentStarts(end - len(content))
	current := s.open.current()
	switch current.tag {
	case "style":
		s.styles.WriteString(Squeeze(raw))
	case "script":
		s.scripts.WriteString(Squeeze(raw))
	}
	if current.hidden || current.inert {
		return
	}
	literal := current.tag == "xmp" || current.tag == "plaintext"
	if data, isCDATA := strings.CutPrefix(raw, "<![CDATA["); isCDATA && current.foreign {
		raw, literal = strings.TrimSuffix(data, "]]>"), true
		end -= len(data) - len(raw)
	}
	for line := s.line; raw != ""; line++ {
		var text string
		if s.lineAt != nil {
			line = s.lineAt(end - len(strings.TrimLeft(raw, " \t")))
		}
		piece := textLine{offset: s.text.Len(), line: line, start: end - len(raw), element: current.index, spaced: s.spaced, literal: literal}
		text, raw = cutLine(raw)
		piece.end = piece.start + len(text)
		if !literal {
			text = html.UnescapeString(text)
		}
		if squeezed := Squeeze(text); squeezed != "" {
			s.textLines = append(s.textLines, piece)
			s.text.WriteString(squeezed)
		}
		s.spaced = piece.end < end || strings.TrimRightFunc(text, isSpace) != text
	}
}

// cutLine splits at the first LF, CRLF or lone CR.
func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, ""
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], text[end+2:]
	default:
		return text[:end], text[end+1:]
	}
}

func countLineEnds(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
