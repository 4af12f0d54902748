package export

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// The kinds of omission. The first group is files that the export lacks.
const (
	loadFailed      = "load-failed"
	outsideRoot     = "outside-root"
	rootAbsolute    = "unmapped-root-absolute"
	tooLarge        = "too-large"
	tooDeep         = "css-import-depth"
	unsupportedPage = "unsupported-frame"
	scriptReference = "script-reference"

	cspMeta         = "csp-meta"
	fileURLRedacted = "file-url-redacted"
	localLink       = "local-link"
	computedAddress = "computed-address"
	idleForm        = "idle-form"
	spriteStyles    = "sprite-styles"
	diagramSource   = "diagram-source"
)

// notices are the kinds that leave no file missing.
var notices = []string{cspMeta, fileURLRedacted, localLink, computedAddress, idleForm, spriteStyles, diagramSource}

const (
	maxNesting = 16
	// leastCost keeps tiny files that import each other over and over from running long.
	leastCost = 256
)

func (x *exporter) report(kind string, ref reference, reason string) {
	if ref.at.within != "" {
		reason += " (in " + ref.at.within + ")"
	}
	written := review.Clip(ref.written, review.MaxQuoteLength)
	omission := protocol.Omission{Kind: kind, Ref: written, Line: ref.at.line, Reason: reason}
	switch {
	case x.reported[omission]:
	case slices.Contains(notices, kind):
		x.Notices = append(x.Notices, omission)
	default:
		x.Unresolved = append(x.Unresolved, omission)
	}
	x.reported[omission] = true
}

// loaded is a file's content, or why there is none.
type loaded struct {
	name, contentType string
	content           []byte
	kind, reason      string
}

// load reads a file and charges it to the bundle. It reports a file that it cannot load.
func (x *exporter) load(ref reference) (file loaded, ok bool) {
	if ref.name == "" {
		return file, false
	}
	file, known := x.files[ref.name]
	if !known {
		file = x.read(ref.name)
		x.files[ref.name] = file
	}
	if file.kind == "" {
		file.kind, file.reason = x.charge(int64(len(file.content)))
	}
	if file.kind != "" {
		x.report(file.kind, ref, file.reason)
	}
	return file, file.kind == ""
}

func (x *exporter) charge(size int64) (kind, reason string) {
	kind, reason = x.refusal(size)
	if kind == "" {
		x.spent += max(size, min(leastCost, x.Caps.BundleBytes>>16))
	}
	return kind, reason
}

func (x *exporter) refusal(size int64) (kind, reason string) {
	switch {
	case size > x.Caps.AssetBytes:
		return tooLarge, fmt.Sprintf("%s is over the cap of %s for one file (LAVISH_AXI_EXPORT_MAX_ASSET_BYTES)",
			review.Bytes(size), review.Bytes(x.Caps.AssetBytes))
	case x.spent+size > x.Caps.BundleBytes:
		return tooLarge, fmt.Sprintf("it would pass the cap of %s for all files (LAVISH_AXI_EXPORT_MAX_BUNDLE_BYTES)",
			review.Bytes(x.Caps.BundleBytes))
	}
	return "", ""
}

func (x *exporter) read(name string) loaded {
	switch {
	case strings.HasPrefix(name, "/"):
		return loaded{kind: rootAbsolute, reason: "it starts at a server's root: write it as a relative path"}
	case !fs.ValidPath(name):
		return loaded{kind: outsideRoot, reason: "it is above the page's folder, which --root widens"}
	}
	file, err := x.Site.Open(name)
	if err != nil {
		if problem := x.Site.Diagnose(name); problem != nil && problem.IsOutside {
			return loaded{kind: outsideRoot, reason: err.Error()}
		}
		return loaded{kind: loadFailed, reason: err.Error()}
	}
	defer func() { _ = file.Close() }()
	x.Sources = append(x.Sources, file.Path)
	if kind, reason := x.refusal(file.Info.Size()); kind != "" {
		return loaded{kind: kind, reason: reason}
	}
	content := make([]byte, file.Info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return loaded{kind: loadFailed, reason: "it could not be read whole: " + err.Error()}
	}
	return loaded{name: file.Name, contentType: strings.ReplaceAll(file.ContentType(""), " ", ""), content: content}
}

// nested runs inline with a file on the chain, unless it is there already or the chain is too long.
func (x *exporter) nested(ref reference, kind string, inline func()) (isCycle bool) {
	switch {
	case slices.Contains(x.inlining, ref.name):
		return true
	case len(x.inlining) > maxNesting:
		x.report(kind, ref, fmt.Sprintf("it is nested more than %d files deep", maxNesting))
	default:
		x.inlining = append(x.inlining, ref.name)
		inline()
		x.inlining = x.inlining[:len(x.inlining)-1]
	}
	return false
}

// embed returns what to write for an address, or "" to leave it.
func (x *exporter) embed(ref reference) string {
	file, ok := x.load(ref)
	if !ok {
		return withScheme(ref)
	}
	content := file.content
	if served.IsText(file.name) && utf8.Valid(content) {
		text := string(content)
		content = []byte(x.rewritten(sourceOf(ref, text), text, nil))
	}
	address := base64URL(file.contentType, content)
	if ref.fragment != "" {
		address += "#" + escapeURL(unescaped(ref.fragment))
	}
	return address
}
