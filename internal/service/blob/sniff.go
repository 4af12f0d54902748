package blob

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/webp"
)

// Content is what a file is, going by its bytes alone.
type Content struct {
	Type string
	// Width and Height are 0 unless it is a PNG, JPEG or WebP image.
	Width, Height int
	extension     string
}

// No extension here makes a file run, or render as a page, when it is opened.
var extensions = map[string]string{
	"image/png": ".png", "image/jpeg": ".jpg", "image/webp": ".webp", "image/gif": ".gif",
	"application/pdf": ".pdf", "application/zip": ".zip", "application/x-gzip": ".gz",
	"text/plain": ".txt", "text/html": ".txt", "text/xml": ".txt",
	"audio/mpeg": ".mp3", "audio/wave": ".wav", "video/mp4": ".mp4", "video/webm": ".webm",
}

var measurers = map[string]func(io.Reader) (image.Config, error){
	"image/png": png.DecodeConfig, "image/jpeg": jpeg.DecodeConfig, "image/webp": webp.DecodeConfig,
}

// refinements maps a detected type and a declared type to an extension. Content alone cannot tell these files from
// other text or other archives, so the declared type chooses among extensions that are all safe.
var refinements = map[[2]string]string{
	{"text/plain", "text/csv"}:                                  ".csv",
	{"text/plain", "application/json"}:                          ".json",
	{"text/plain", "text/markdown"}:                             ".md",
	{"text/plain", "application/vnd.excalidraw+json"}:           ".excalidraw",
	{"application/zip", office + "spreadsheetml.sheet"}:         ".xlsx",
	{"application/zip", office + "wordprocessingml.document"}:   ".docx",
	{"application/zip", office + "presentationml.presentation"}: ".pptx",
}

const office = "application/vnd.openxmlformats-officedocument."

// unknownExtension is for a file of any other type.
const unknownExtension = ".bin"

// IsID reports whether a file's name is one that Receive could have given it.
func IsID(name string) bool {
	extension := filepath.Ext(name)
	hash, err := hex.DecodeString(strings.TrimSuffix(name, extension))
	given := slices.AppendSeq(slices.Collect(maps.Values(extensions)), maps.Values(refinements))
	return err == nil && len(hash) == sha256.Size && slices.Contains(append(given, unknownExtension), extension)
}

func sniff(file *io.SectionReader, declaredType string) (content Content) {
	head := make([]byte, 512)
	read, _ := file.ReadAt(head, 0) // A short file ends early, which is no error.
	content.Type, _, _ = strings.Cut(http.DetectContentType(head[:read]), ";")
	refined := refinements[[2]string{content.Type, declaredType}]
	content.extension = cmp.Or(refined, extensions[content.Type], unknownExtension)
	if measure := measurers[content.Type]; measure != nil {
		if size, err := measure(file); err == nil {
			content.Width, content.Height = size.Width, size.Height
		}
	}
	return content
}
