package served

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// File is an open file of a site.
type File struct {
	*os.File
	// Name is its path under the root, with forward slashes, and Path where that leads on disk.
	Name, Path string
	Info       fs.FileInfo
}

// Stamp changes when the file is saved.
func (f *File) Stamp() string {
	return fmt.Sprintf("%d-%d", f.Info.ModTime().UnixNano(), f.Info.Size())
}

// IsPage reports whether the file can be annotated.
func (f *File) IsPage() bool { return document.IsPage(f.Name) }

// IsStylesheet reports whether the file is CSS.
func (f *File) IsStylesheet() bool { return contentType(f.Name) == "text/css" }

// ReadAll returns the whole file, within the limit for a page.
func (f *File) ReadAll() ([]byte, error) { return document.ReadFrom(f.File) }

// ContentType is the file's type. Pages are served as UTF-8 whatever they were
// saved in, so a script or stylesheet in a page's older encoding has to name it.
func (f *File) ContentType(pageCharset string) string {
	kind := contentType(f.Name)
	if legacy := pageCharset != "" && !strings.HasPrefix(pageCharset, "utf-"); legacy && (kind == "text/css" || kind == "text/javascript") {
		text, _ := io.ReadAll(io.NewSectionReader(f, 0, protocol.MaxArtifactBytes)) // serving it reports a failure
		if !utf8.Valid(text) && !bytes.HasPrefix(text, []byte("@charset")) {
			return kind + "; charset=" + pageCharset
		}
	}
	return kind
}

// NeedsCompiling reports whether a file of that name is a script that browsers cannot run as it is.
func NeedsCompiling(name string) bool { return loaderOf(name) != api.LoaderNone }

func loaderOf(name string) api.Loader {
	switch strings.ToLower(path.Ext(name)) {
	case ".ts", ".mts":
		return api.LoaderTS
	case ".tsx":
		return api.LoaderTSX
	case ".jsx":
		return api.LoaderJSX
	}
	return api.LoaderNone
}

// Compile returns the file as JavaScript. With an error, it returns a script
// that throws it, so that the browser's console has it too.
func (f *File) Compile() ([]byte, error) {
	source, err := f.ReadAll()
	if err == nil {
		text, _ := document.DecodeText(source)
		if source, err = Compile(f.Name, text); err == nil {
			return source, nil
		}
	}
	message, _ := json.Marshal(err.Error()) // a string always encodes
	return fmt.Appendf(nil, "throw new SyntaxError(%s);\n", message), err
}

// Compile turns the text of a TypeScript or JSX file into JavaScript.
func Compile(name, text string) ([]byte, error) {
	result := api.Transform(text, api.TransformOptions{Loader: loaderOf(name), Sourcefile: name, LogLevel: api.LogLevelSilent})
	if len(result.Errors) == 0 {
		return result.Code, nil
	}
	first, line := result.Errors[0], 1
	if first.Location != nil {
		line = first.Location.Line
	}
	return nil, protocol.Failf(protocol.CodeValidation, "%s does not compile: line %d: %s", name, line, first.Text)
}
