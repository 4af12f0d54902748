// Package playbooks embeds the guidance for agents. Each guide is a Markdown file: a title, a line
// that says when to use it, sections of bullets, and a fenced snippet.
package playbooks

import (
	"embed"
	"strings"
)

//go:embed *.md design/*.md
var files embed.FS

// CSS is the default stylesheet.
//
//go:embed lavish.css
var CSS string

// The playbooks and the design topics, in the order in which they are listed.
var (
	IDs    = []string{"diagram", "table", "comparison", "plan", "code", "input", "explanation", "slides"}
	Topics = []string{"tailwind", "mermaid", "revisions", "answers"}
)

// Guide is a playbook or a design topic.
type Guide struct {
	ID        string   `json:"id"`
	UseWhen   string   `json:"use_when"`
	Choose    []string `json:"choose,omitempty"`
	Structure []string `json:"structure,omitempty"`
	Rules     []string `json:"design_rules,omitempty"`
	Pitfalls  []string `json:"pitfalls,omitempty"`
	Notes     []string `json:"lavish_notes,omitempty"`
	Snippet   string   `json:"snippet,omitempty"`
}

// Playbook returns the playbook with one of IDs.
func Playbook(id string) Guide { return read(id + ".md") }

// Design returns one of Topics, or for "design" the general guide.
func Design(topic string) Guide { return read("design/" + topic + ".md") }

func read(name string) (guide Guide) {
	content, _ := files.ReadFile(name) // A test reads every name.
	text, snippet, _ := strings.Cut(strings.ReplaceAll(string(content), "\r\n", "\n"), "```html\n")
	guide.Snippet, _, _ = strings.Cut(snippet, "\n```")
	sections := map[string]*[]string{
		"## Choose":    &guide.Choose,
		"## Structure": &guide.Structure,
		"## Rules":     &guide.Rules,
		"## Pitfalls":  &guide.Pitfalls,
		"## In Lavish": &guide.Notes,
	}
	var section *[]string
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case strings.HasPrefix(line, "# "):
			guide.ID = line[2:]
		case strings.HasPrefix(line, "## "):
			section = sections[line]
		case section != nil && strings.HasPrefix(line, "- "):
			*section = append(*section, line[2:])
		case guide.UseWhen == "":
			guide.UseWhen = line
		}
	}
	return guide
}
