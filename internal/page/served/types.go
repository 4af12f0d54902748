package served

import (
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// contentType returns "" for the kinds of file that pages do not use. The list
// is ours, because the system's differs from machine to machine.
func contentType(name string) string {
	switch extension := strings.TrimPrefix(strings.ToLower(path.Ext(name)), "."); extension {
	case "html", "htm":
		return "text/html; charset=utf-8"
	case "css":
		return "text/css"
	case "js", "mjs", "cjs", "ts", "mts", "tsx", "jsx":
		return "text/javascript"
	case "json", "map", "geojson", "webmanifest":
		return "application/json"
	case "txt", "csv", "tsv", "md", "markdown":
		return "text/plain; charset=utf-8"
	case "vtt":
		return "text/vtt"
	case "svg":
		return "image/svg+xml"
	case "jpg", "jpeg":
		return "image/jpeg"
	case "ico":
		return "image/x-icon"
	case "png", "apng", "gif", "webp", "avif", "bmp":
		return "image/" + extension
	case "woff", "woff2", "ttf", "otf":
		return "font/" + extension
	case "mp3":
		return "audio/mpeg"
	case "m4a":
		return "audio/mp4"
	case "ogg", "oga", "opus":
		return "audio/ogg"
	case "wav", "flac", "aac":
		return "audio/" + extension
	case "mp4", "m4v":
		return "video/mp4"
	case "webm":
		return "video/webm"
	case "ogv":
		return "video/ogg"
	case "mov":
		return "video/quicktime"
	case "wasm", "pdf":
		return "application/" + extension
	}
	return ""
}

// mayRefer reports whether a file of that name can load other files.
func mayRefer(name string) bool {
	return document.IsPage(name) || isStylesheet(name) || isScript(name) || contentType(name) == "image/svg+xml"
}

func isStylesheet(name string) bool { return contentType(name) == "text/css" }

func isScript(name string) bool { return contentType(name) == "text/javascript" }

// HasServedType reports whether a file of that name is of a type that pages use.
func HasServedType(name string) bool { return contentType(name) != "" }

// IsText reports whether a file of that name holds text.
func IsText(name string) bool {
	kind := contentType(name)
	return strings.HasPrefix(kind, "text/") || kind == "application/json" || kind == "image/svg+xml"
}

// KindOf returns the first half of a file's type, such as "image".
func KindOf(name string) string {
	kind, _, _ := strings.Cut(contentType(name), "/")
	return kind
}
