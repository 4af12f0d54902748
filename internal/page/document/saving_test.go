package document_test

import (
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/page/document"
)

func TestOnlyAFileLessCompleteThanBeforeHasToSettle(t *testing.T) {
	const whole = "<!doctype html><body><div>a</div><p>b</p></body>"
	const doubted, glanced = 3 * time.Second, 500 * time.Millisecond
	for _, c := range []struct {
		before, after string
		want          time.Duration
	}{
		{whole, "<!doctype html><body><p>other</p></body>", 0},
		{whole, "<p>now a fragment", 0},
		{whole, "", doubted},
		{whole, "<!doctype html><body><p>other</p>", doubted},
		{"<p>a", "<p>b<a href=", doubted},
		{"<p>a", "<p>b<script>let", doubted},
		{"<p>a", "<p>b<!-- c", doubted},
		{"<div>never closed", "<div>still not", 0},
		{"<p>a</p><p>b</p>", "<p>a</p>", glanced},
	} {
		before, after := document.Parse("a.html", []byte(c.before)), document.Parse("a.html", []byte(c.after))
		if got := document.Settling(before, after); got != c.want {
			t.Errorf("%q to %q: got %v, want %v", c.before, c.after, got, c.want)
		}
	}
}
