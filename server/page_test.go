package server

import (
	"net/http"
	"strings"
	"testing"
)

func TestAnAddressThatLeadsNowhereIsExplainedInPlainWords(t *testing.T) {
	got := newWorld(t).call("GET /dashboard", "", "", "Accept", "text/html")
	if got.status != http.StatusNotFound || !strings.Contains(got.body, "is nothing at /dashboard") {
		t.Errorf("got %d %s", got.status, got.body)
	}
}
