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

	"github.com/evanw/esbuild/pkg/api"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/text"
)

// File is an open file of a served folder.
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
func (f *File) IsStylesheet() bool { return isStylesheet(f.Name) }

// ReadAll returns the whole file, within the limit for a page.
func (f *File) ReadAll() ([]byte, error) { return document.ReadFrom(f.File) }

// ContentType is the file's type.
func (f *File) ContentType(pageCharset string) string { return TypeOf(f.Name, f, pageCharset) }

// TypeOf is the type of a file with that name and content. Pages are served as UTF-8 whatever they were
// saved in, so a script or stylesheet in a page's older encoding has to name it.
func TypeOf(name string, file io.ReaderAt, pageCharset string) string {
	kind := contentType(name)
	isLegacyPage := pageCharset != "" && !strings.HasPrefix(pageCharset, "utf-")
	if !isLegacyPage || !isStylesheet(name) && !isScript(name) {
		return kind
	}
	// A failure to read is reported when the file is served.
	content, _ := io.ReadAll(io.NewSectionReader(file, 0, review.MaxArtifactBytes))
	_, encoding := text.Decode(content, text.LoadedBy(pageCharset))
	if encoding != pageCharset || bytes.HasPrefix(content, []byte("@charset")) {
		return kind
	}
	return kind + "; charset=" + pageCharset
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
	content, err := f.ReadAll()
	if err != nil {
		return throwing(err), err
	}
	return CompileBytes(f.Name, content)
}

// CompileBytes is File.Compile for a file that has been read.
func CompileBytes(name string, content []byte) ([]byte, error) {
	source, _ := text.Decode(content, text.Plain)
	script, err := Compile(name, source)
	if err != nil {
		return throwing(err), err
	}
	return script, nil
}

func throwing(err error) []byte {
	message, _ := json.Marshal(err.Error()) // A string always encodes.
	return fmt.Appendf(nil, "throw new SyntaxError(%s);\n", message)
}

// Compile turns the text of a TypeScript or JSX file into JavaScript.
func Compile(name, source string) ([]byte, error) {
	options := api.TransformOptions{Loader: loaderOf(name), Sourcefile: name, LogLevel: api.LogLevelSilent}
	result := api.Transform(source, options)
	if len(result.Errors) == 0 {
		return result.Code, nil
	}
	first, line := result.Errors[0], 1
	if first.Location != nil {
		line = first.Location.Line
	}
	return nil, review.Failf(review.CodeValidation, "%s does not compile: line %d: %s", name, line, first.Text)
}
