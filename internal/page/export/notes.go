package export

import (
	_ "embed"
	"fmt"
	"html"
	"os"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/bundle"
	"github.com/lavish-editor/lavish/internal/page/markdown"
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/sdk"
)

//go:embed notes.css
var notesStyles string

// addOwnScripts adds a stand-in for window.lavish if the page calls it, and the conversation if that is wanted.
func (p *page) addOwnScripts() error {
	sources := bundle.Sources{"sdk": sdk.Sources()}
	if p.callsLavish {
		script, err := sources.Compile(sdk.StandIn)
		if err != nil {
			return err
		}
		p.head = append(p.head, "<script>"+string(script)+"</script>")
	}
	p.noteIdleForms()
	if p.Notes == nil {
		return nil
	}
	record, err := p.Notes(p.doc)
	if err != nil {
		return err
	}
	script, err := sources.Compile(sdk.Pins)
	if err != nil {
		return err
	}
	// The conversation is markup, so that it can be read where scripts do not run.
	conversation := p.rewritten(p.pinned(0), p.conversation(record), nil)
	p.tail = append(p.tail, `<lavish-notes data-lavish-ui><template shadowrootmode="open">`+
		`<style>`+notesStyles+`</style>`+conversation+`</template></lavish-notes>`)
	// The script goes ahead of the page's own policy, which could forbid it.
	p.head = append(p.head, "<script>"+string(script)+"</script>")
	return nil
}

// noteIdleForms reports a form that works only under review. It gets no stand-in, so that the page's bytes
// can stay the same.
func (p *page) noteIdleForms() {
	for i, e := range p.doc.Elements {
		if e.Tag != "form" || p.callsLavish || p.takesSubmits {
			continue
		}
		tag := p.doc.StartTag(i)
		if references.SchemeOf(tag.Get("action")) == "" && !strings.EqualFold(tag.Get("method"), "dialog") {
			p.report(idleForm, reference{written: "form", at: p.locate(tag.Start)},
				"its answers go nowhere from an export; `lavish design answers` adds a way to copy them")
			return
		}
	}
}

func (p *page) conversation(record review.Record) string {
	var out strings.Builder
	out.WriteString(`<aside aria-label="Review">`)
	fmt.Fprintf(&out, `<header><h2>Review</h2><p class="verdict %s">Verdict: %s</p></header>`,
		html.EscapeString(string(record.Verdict)), review.VerdictInWords(record.Verdict, record.EndedBy))
	pins := map[int][]string{}
	for _, thread := range record.Threads {
		first := thread[0].Note
		if first == nil {
			fmt.Fprintf(&out, `<article class="reply"><h3>Agent</h3>%s</article>`,
				markdown.Reply(thread[0].Reply.Text))
			continue
		}
		p.writeThread(&out, thread)
		if at := thread.NewestNote().Location(); at.Line > 0 && at.Element > 0 {
			pins[at.Element] = append(pins[at.Element], fmt.Sprintf("%d:%d:%d", first.ID, at.Offset, at.Length))
		}
	}
	for element, marks := range pins {
		tag := p.doc.StartTag(element)
		at := tag.Start + len(tag.Name) + 1
		p.edits = append(p.edits, edit{at, at, ` data-lavish-pins="` + strings.Join(marks, " ") + `"`})
	}
	if len(record.Threads) == 0 {
		out.WriteString(`<p>No notes were sent.</p>`)
	}
	return out.String() + `</aside>`
}

func (p *page) writeThread(out *strings.Builder, thread review.Thread) {
	first, newest, text := thread[0].Note, thread.NewestNote(), html.EscapeString
	fmt.Fprintf(out, `<article id="note-%d"><div class="about"><button>%[1]d</button><p>`, first.ID)
	label, quote := first.About()
	if first.Page != p.name && first.Target() != nil {
		label = first.Page + " · " + label
	}
	fmt.Fprintf(out, `<strong>%s</strong><span dir="auto">%s</span></p><span class="state %s">%[3]s</span></div>`,
		text(label), text(quote), review.StateInWords(newest.Progress()))
	for _, said := range thread {
		if said.Note == nil {
			fmt.Fprintf(out, `<div class="outcome"><h3>Agent: %s</h3>%s</div>`,
				text(string(said.Reply.Outcome)), markdown.Reply(said.Reply.Text))
			continue
		}
		out.WriteString(`<p class="words" dir="auto">`)
		if said.Note.Author != string(review.RoleOwner) {
			fmt.Fprintf(out, `<b>%s:</b> `, text(said.Note.Author))
		}
		if said.Note.Old != "" {
			fmt.Fprintf(out, `<del>%s</del> `, text(said.Note.Old))
		}
		fmt.Fprintf(out, `%s</p>`, text(said.Note.InWords()))
		for i, attached := range said.Note.Attachments {
			out.WriteString(p.attachment(attached, said.Note.Paths[i], newest.Location().Line))
		}
	}
	out.WriteString(`</article>`)
}

// attachment shows an image, and only names a form's file, which may be anything.
func (p *page) attachment(attached review.Attachment, path string, line int) string {
	name := html.EscapeString(attached.Name)
	if attached.Field == "" {
		kind, reason := p.charge(attached.Size)
		if kind == "" {
			if content, err := os.ReadFile(path); err == nil {
				return `<img alt="` + name + `" src="` + base64URL(attached.Type, content) + `">`
			}
			kind, reason = loadFailed, "the note's image has expired"
		}
		p.report(kind, reference{written: attached.Name, at: place{line: line}}, reason)
	}
	return `<p class="file">Attached: ` + name + `</p>`
}
