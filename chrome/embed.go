// Package chrome embeds the review page: its HTML, and the sources of its
// script and styles.
package chrome

import (
	"embed"
	"encoding/json"
	"html"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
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
	//go:embed notice.html
	noticePage string
)

// Sources returns the files under this folder that the bundles are made from.
func Sources() fs.FS { return sources }

// RenderPage writes the review page, which loads its bundles from under assets.
func RenderPage(w io.Writer, assets string, boot protocol.Boot) error {
	encoded, err := json.Marshal(boot)
	if err != nil {
		return err
	}
	return render(w, page, map[string]string{
		"assets":   assets,
		"title":    path.Base(boot.Page),
		"boot":     string(encoded),
		"artifact": (&url.URL{Path: boot.ArtifactBase + boot.Page}).EscapedPath(),
	})
}

// RenderInbox writes the page that lists every review.
func RenderInbox(w io.Writer, assets string) error {
	return render(w, inboxPage, map[string]string{"assets": assets})
}

// RenderFailure writes a page that explains a failure. It needs no other file.
func RenderFailure(w io.Writer, failure *review.Failure) error {
	return renderNotice(w, "Lavish cannot show this page", append([]string{failure.Message}, failure.Help...)...)
}

// RenderFrontDoor writes the page that says how to get in.
func RenderFrontDoor(w io.Writer) error {
	return renderNotice(w, "Lavish is running",
		"Each review has a link of its own",
		"To see all of yours, run `lavish inbox` where Lavish runs. To open one, run `lavish <file>`",
		"If you were invited, use the link that you were sent")
}

func renderNotice(w io.Writer, heading string, sentences ...string) error {
	var paragraphs strings.Builder
	for _, sentence := range sentences {
		paragraphs.WriteString("<p>" + withCodeTags(html.EscapeString(capitalize(sentence))) + ".</p>")
	}
	blanks := strings.NewReplacer("%heading%", html.EscapeString(heading), "<p>%text%</p>", paragraphs.String())
	_, err := blanks.WriteString(w, noticePage)
	return err
}

// capitalize starts a sentence with a capital letter. A first word that is a path or a name keeps its case.
func capitalize(sentence string) string {
	first, _, _ := strings.Cut(sentence, " ")
	if first == "" || strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") != "" {
		return sentence
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// withCodeTags marks what stands between backticks as code.
func withCodeTags(markup string) string {
	pieces := strings.Split(markup, "`")
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = "<code>" + pieces[i] + "</code>"
	}
	return strings.Join(pieces, "")
}

// render replaces each %name% with its value, escaped.
func render(w io.Writer, template string, values map[string]string) error {
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "%"+name+"%", html.EscapeString(value))
	}
	_, err := strings.NewReplacer(pairs...).WriteString(w, template)
	return err
}
