package wording_test

import (
	"testing"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func TestAChangeKeepsANameThatSaysMoreThanItsWords(t *testing.T) {
	for _, each := range []struct{ name, words, want string }{
		{"Slide “Agenda”", "Agenda · Three things.", "Slide “Agenda”: Agenda · Three things."},
		{"Column “Q3”", "Q3 · 31 · 6", "Column “Q3”: Q3 · 31 · 6"},
		{"Rectangle “DB”", "DB", "Rectangle “DB”"},
		{"Page title", "Queues", "Page title: Queues"},
		{"Paragraph", "We ship in May.", "We ship in May."},
	} {
		words := []review.Words{{Kind: review.Added, Text: each.words}}
		list := protocol.ChangeList{Changes: []protocol.Change{{Kind: review.Added, Name: each.name, Words: words}}}
		if got := wording.ChangesOf("plan.html", list, true, nil).Changes[0].After; got != each.want {
			t.Errorf("got %q, want %q", got, each.want)
		}
	}
}
