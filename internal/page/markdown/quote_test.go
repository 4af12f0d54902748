package markdown_test

import (
	"testing"

	"github.com/lavish-editor/lavish/internal/page/markdown"
)

func TestAQuotedReplyKeepsAsTextWhatItShowedAsText(t *testing.T) {
	for source, want := range map[string]string{
		"A <table>, and **List<T>**":       `A \<table>, and **List\<T>**`,
		"![x](pic.png) for @all":           `!\[x](pic.png) for \@all`,
		"`<b>` and [a](https://a.example)": "`<b>` and [a](https://a.example)",
		"```\n<b>\n```\n\n- <i>":           "```\n<b>\n```\n\n- \\<i>",
		`\<b> and \\<i>`:                   `\<b> and \\\<i>`,
		"<!-- hidden\n\nrest":              "\\<!-- hidden\n\nrest",
	} {
		if got := markdown.QuoteReply(source); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
