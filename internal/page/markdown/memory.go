package markdown

import (
	"html"
	"strings"
)

// A Markdown file may take 30 times its size in memory. Each item, cell and mark costs hundreds of bytes to parse and
// to map, so a large file with hardly anything else would take more. Its end is then shown as it was written.
const (
	// structureAllowance is the multiple of the file's size that is left after the copies of its text.
	structureAllowance = 16
	// leastAllowance is for small files, which are formatted whole however dense they are.
	leastAllowance = 100 << 20
)

// These are about the bytes that each thing takes at the peak.
const (
	// costOfPlainLine is set aside for every line, since even one that is not formatted has to be mapped.
	costOfPlainLine = 40
	costOfCodeLine  = 120
	costOfTextLine  = 260
	costOfBlock     = 200
	costOfMark      = 220
	costOfCell      = 150
)

// cutAtMemoryLimit splits a file before the first line that there is no memory to format.
func cutAtMemoryLimit(file string) (formatted, plain string) {
	reserved := costOfPlainLine * strings.Count(file, "\n")
	allowance := max(leastAllowance, structureAllowance*len(file)-reserved)
	var estimate estimator
	offset := 0
	for line := range strings.Lines(file) {
		allowance -= estimate.costOf(line)
		if allowance < 0 {
			break
		}
		offset += len(line)
	}
	return file[:offset], file[offset:]
}

// estimator follows a file's structure only as far as its cost depends on it.
type estimator struct {
	// fence is what opened the code that the line is in, and columns is the width of the table that it is in.
	fence       string
	columns     int
	inParagraph bool
}

func (e *estimator) costOf(line string) int {
	content := strings.TrimSpace(line)
	switch {
	case e.fence != "":
		if strings.HasPrefix(content, e.fence) {
			e.fence = ""
		}
		return costOfCodeLine
	case isFence(content):
		*e = estimator{fence: content[:3]}
		return 2 * costOfBlock
	case content == "":
		*e = estimator{}
		return 0
	case e.columns > 0:
		// A row is padded to the table's width. Its marks cost less, as only a few rows are parsed at a time.
		return (e.columns+1)*costOfCell + countMarks(content)*costOfCell
	case strings.Contains(content, "|") && resemblesDelimiter([]byte(content)):
		e.columns = strings.Count(strings.Trim(content, "|> "), "|") + 1
		return (e.columns + 3) * costOfBlock
	}
	blocks := countMarkers(content)
	if blocks > 0 || !e.inParagraph {
		blocks++
	}
	e.inParagraph = true
	return costOfTextLine + blocks*costOfBlock + countMarks(content)*costOfMark
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(line[3:], " `")
}

// countMarkers counts the marks of lists, quotes and headings that a line starts with.
func countMarkers(line string) (count int) {
	start := line[:len(line)-len(strings.TrimLeft(line, "-+*>#0123456789.) \t"))]
	for range strings.FieldsSeq(start) {
		count++
	}
	return min(max(count, strings.Count(start, ">")), maxNesting)
}

// countMarks counts the characters that may start or end something within a line.
func countMarks(line string) (count int) {
	for i := range len(line) {
		switch line[i] {
		case '*', '_', '~', '`', '[', ']', '<', '@':
			if i == 0 || line[i-1] != line[i] {
				count++
			}
		case '^':
			count += 4 // A citation is three elements and a link back.
		case '/', '.':
			if strings.HasSuffix(line[:i], ":/") || strings.HasSuffix(line[:i], "www") {
				count += 2
			}
		}
	}
	return count
}

// plainRest writes the lines that were not formatted, of which the first has that number.
func (w *pageWriter) plainRest(rest string, number int) {
	if rest == "" {
		return
	}
	w.markLine(number)
	// The empty comment ends any comment that the cut left open.
	w.print("<!-- --><hr><p><strong>The rest of this file is shown as it was written. ")
	w.print("Formatting it would take too much memory.</strong></p>\n<pre><code>")
	for line := range strings.Lines(rest) {
		w.markLine(number)
		w.print(html.EscapeString(line))
		number++
	}
	w.print("</code></pre>\n")
}
