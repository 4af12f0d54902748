package changes

import (
	"fmt"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/text"
)

// This file holds the changes of the files that are not pages.

// CanRead reports whether OfFile can compare files of that name.
func CanRead(name string) bool { return served.IsText(name) }

// OfFile lists the changes of a stylesheet, a script, a drawing or some data.
func OfFile(name string, before, after []byte) List {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".css":
		return merged(List{}, ofStyles(readStylesheet(before), readStylesheet(after), nil))
	case ".svg":
		return OfPage(compare.Align(document.Parse(name, before), document.Parse(name, after)), nil).WithoutPlaces()
	default:
		was, _ := text.Decode(before, text.Plain)
		is, _ := text.Decode(after, text.Plain)
		var list List
		list.addScript(nounOfFile(name), languageOf(extension), code{was, 1}, code{is, 1})
		return detached(list)
	}
}

func readStylesheet(content []byte) stylesheet {
	source, _ := text.Decode(content, text.Stylesheet(content, "utf-8"))
	var sheet stylesheet
	sheet.read(source, document.Lines(source), "")
	return sheet
}

// OfWholeFile is the list of a file that was added or removed.
func OfWholeFile(kind review.ChangeKind, name string) List {
	return List{Total: 1, Changes: []protocol.Change{{Kind: kind, Name: nounOfFile(name) + " " + path.Base(name)}}}
}

// OfSizes is the list of a file that differs, but whose two contents cannot be compared.
func OfSizes(name string, before, after int64) List {
	list := OfWholeFile(review.Changed, name)
	if before > 0 && after > 0 && sizeOf(before) != sizeOf(after) {
		list.Changes[0].Details = []protocol.Detail{{Name: "size", Before: sizeOf(before), After: sizeOf(after)}}
	}
	return list
}

func sizeOf(bytes int64) string {
	switch {
	case bytes >= 1<<20:
		return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
	case bytes >= 1<<10:
		return fmt.Sprintf("%.1f KB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%d bytes", bytes)
}

func nounOfFile(name string) string {
	extension := strings.ToLower(path.Ext(name))
	switch kind := served.KindOf(name); {
	case document.IsPage(name):
		return "Page"
	case extension == ".css":
		return "Stylesheet"
	case languageOf(extension).isProgram():
		return "Script"
	case kind == "image", kind == "font", kind == "audio", kind == "video":
		return capitalised(kind)
	case served.IsText(name):
		return "Data"
	}
	return "File"
}
