package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark's nodes take about 400 bytes for each cell. So a table stays as lines until it is written, and is then
// parsed a few rows at a time.

var kindTableLines = ast.NewNodeKind("TableLines")

// tableLines is the only child of a table. Its lines are the header, the delimiter and the rows.
type tableLines struct {
	ast.BaseBlock
	columns int
}

func (*tableLines) Kind() ast.NodeKind { return kindTableLines }

func (*tableLines) IsRaw() bool { return true }

func (t *tableLines) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

// tableFinder lets goldmark make a table of a paragraph, without showing it the rows.
type tableFinder struct{}

func (tableFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := linesOf(paragraph)
	delimiter := 1
	for delimiter < len(lines) && !isDelimiter(lines[delimiter], reader) {
		delimiter++
	}
	if delimiter >= len(lines) {
		return
	}
	table := makeTable(paragraph, delimiter, reader, context)
	if table == nil {
		return
	}
	kept := &tableLines{columns: len(table.Alignments)}
	kept.SetPos(startOf(table))
	kept.Lines().AppendAll(lines[delimiter-1:])
	table.RemoveChildren(table)
	table.AppendChild(table, kept)
}

// makeTable offers goldmark a paragraph as far as its delimiter.
// If that is not a table, it returns nil and changes nothing.
func makeTable(paragraph *ast.Paragraph, delimiter int, reader text.Reader, state parser.Context) *extensionast.Table {
	whole, parent, last := *paragraph.Lines(), paragraph.Parent(), paragraph.NextSibling()
	paragraph.Lines().SetSliced(0, delimiter+1)
	extension.NewTableParagraphTransformer().Transform(paragraph, reader, state)
	if paragraph.Lines().Len() > delimiter {
		paragraph.SetLines(&whole)
		return nil
	}
	if last == nil {
		return parent.LastChild().(*extensionast.Table)
	}
	return last.PreviousSibling().(*extensionast.Table)
}

// isDelimiter asks goldmark whether a line can stand under a table's header, by trying it under itself.
func isDelimiter(line text.Segment, reader text.Reader) bool {
	if !resemblesDelimiter(line.Value(reader.Source())) {
		return false
	}
	root, trial := ast.NewDocument(), ast.NewParagraph()
	root.AppendChild(root, trial)
	trial.Lines().AppendAll([]text.Segment{line, line})
	return makeTable(trial, 1, reader, parser.NewContext()) != nil
}

// resemblesDelimiter allows the marks of the quotes that a table may be in.
func resemblesDelimiter(line []byte) bool {
	return len(bytes.TrimLeft(line, "-|:> \t\n\v\f")) == 0 && bytes.Contains(line, []byte("-"))
}

func linesOf(block ast.Node) []text.Segment {
	return slices.Clip(block.Lines().Sliced(0, block.Lines().Len()))
}

// tableContent writes the header and the rows.
func (w *pageWriter) tableContent(table *tableLines) {
	const cellsPerBatch = 4096
	lines := linesOf(table)
	header, delimiter, rows := lines[0], lines[1], lines[2:]
	// Each batch parses the delimiter again, so a longer delimiter gets larger batches.
	rowsPerBatch := 1 + (cellsPerBatch+delimiter.Len())/table.columns

	w.inTable = true
	for first := true; first || len(rows) > 0; first = false {
		count := min(rowsPerBatch, len(rows))
		batch := w.parser.parseTable(slices.Concat([]text.Segment{header, delimiter}, rows[:count]))
		header, rows = delimiter, rows[count:]
		if len(rows) > 0 {
			// goldmark ends the body after a table's last child.
			batch.AppendChild(batch, ast.NewTextBlock())
		}
		row := batch.FirstChild()
		if first {
			w.write(row)
		}
		for range count {
			row = row.NextSibling()
			w.write(row)
		}
	}
	w.inTable = false
}

// unescapePipes drops the backslash that a pipe needs in a cell, from the code that was written since an offset.
// goldmark's own way compares each such pipe with every other.
func (w *pageWriter) unescapePipes(since int) {
	code := bytes.ReplaceAll(w.Bytes()[since:], []byte(`\|`), []byte("|"))
	w.Truncate(since)
	w.Write(code)
}
