package document

import "strings"

// Lines returns a function from an offset in text to its line. It is quick for offsets that are near each other.
func Lines(text string) func(offset int) int {
	at, line := 0, 1
	return func(offset int) int {
		if offset >= at {
			line += countLineEnds(text[at:offset])
		} else {
			line -= countLineEnds(text[offset:at])
		}
		at = offset
		return line
	}
}

// FileLines is Lines for Source, giving the lines of the file that it was read or rendered from.
func (d *Document) FileLines() func(offset int) int {
	if d.renderedLine != nil {
		return d.renderedLine
	}
	return Lines(d.Source)
}

// FileLineOf returns the line of the file from which a line of Source comes.
func (d *Document) FileLineOf(line int) int {
	if d.renderedLine == nil {
		return line
	}
	starts := lineStarts(d.Source)
	return d.renderedLine(int(starts[min(max(line, 1), len(starts))-1]))
}

// lineStarts returns the offset at which each line of a text starts.
func lineStarts(text string) []int32 {
	starts := make([]int32, 1, countLineEnds(text)+2)
	for rest := text; rest != ""; {
		_, rest = cutLine(rest)
		starts = append(starts, int32(len(text)-len(rest)))
	}
	return starts
}

// cutLine splits at the first LF, CRLF or lone CR.
func cutLine(text string) (line, rest string) {
	for i := range len(text) {
		switch {
		case text[i] > '\r':
		case strings.HasPrefix(text[i:], "\r\n"):
			return text[:i], text[i+2:]
		case text[i] == '\n' || text[i] == '\r':
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func countLineEnds(text string) int {
	count := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		count += returns - strings.Count(text, "\r\n")
	}
	return count
}
