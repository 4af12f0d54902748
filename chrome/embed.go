// Package chrome embeds the review page: its HTML, and the sources of its
// script and styles.
package chrome

import (
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// The entry files, as paths from the project's root.
const (
	Script      = "chrome/src/main.ts"
	InboxScript = "chrome/src/inbox/main.ts"
	Styles      = "chrome/src/styles/main.css"
)

//go:embed src
var sources embed.FS

var (
	//go:embed page.html
	page string
	//go:embed inbox.html
	inboxPage string
	//go:embed failure.html
	failurePage string
)

// Sources returns the files under this folder that the bundles are made from.
func Sources() fs.FS { return sources }

// RenderPage writes the review page, which loads its bundles from under assets.
func RenderPage(w io.Writer, assets string, boot protocol.Boot) error {
	encoded, err := json.Marshal(boot)
	if err != nil {
		return err
	}
	return render(w, page, "assets", assets, "title", path.Base(boot.Page), "boot", string(encoded),
		"artifact", (&url.URL{Path: boot.ArtifactBase + boot.Page}).EscapedPath())
}

// RenderInbox writes the page that lists every review.
func RenderInbox(w io.Writer, assets string) error { return render(w, inboxPage, "assets", assets) }

// RenderFailure writes a page that explains a failure. It needs no other file.
func RenderFailure(w io.Writer, failure *protocol.Failure) error {
	var paragraphs strings.Builder
	for _, sentence := range append([]string{failure.Message}, failure.Help...) {
		// A first word that is a path or a name keeps its case.
		if first, _, _ := strings.Cut(sentence, " "); first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" {
			sentence = strings.ToUpper(sentence[:1]) + sentence[1:]
		}
		paragraphs.WriteString("<p>")
		for i, piece := range strings.Split(html.EscapeString(sentence), "`") {
			fmt.Fprintf(&paragraphs, [...]string{"%s", "<code>%s</code>"}[i%2], piece)
		}
		paragraphs.WriteString(".</p>")
	}
	_, err := io.WriteString(w, strings.Replace(failurePage, "<p>%text%</p>", paragraphs.String(), 1))
	return err
}

// render replaces each %name% with its value, escaped.
func render(w io.Writer, template string, pairs ...string) error {
	for i := 0; i < len(pairs); i += 2 {
		pairs[i], pairs[i+1] = fmt.Sprintf("%%%s%%", pairs[i]), html.EscapeString(pairs[i+1])
	}
	_, err := strings.NewReplacer(pairs...).WriteString(w, template)
	return err
}
