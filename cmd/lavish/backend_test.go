package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
)

// startBackend is a stand-in for the publishing service. It writes each request that it takes to a file.
func startBackend(log string) *httptest.Server {
	routes := http.NewServeMux()
	take := func(w http.ResponseWriter, r *http.Request, answer string) {
		var body map[string]string
		_ = json.NewDecoder(r.Body).Decode(&body)
		_ = os.WriteFile(log, fmt.Appendf(nil, "%s [%s] %v\n", r.Method, r.Header.Get("Authorization"), body), 0o600)
		_, _ = fmt.Fprint(w, answer)
	}
	routes.HandleFunc("POST /v1/sites", func(w http.ResponseWriter, r *http.Request) {
		take(w, r, `{"site_id":"abc123","update_key":"the-key",`+
			`"url":"https://abc123.example/","status":"published","message":null}`)
	})
	routes.HandleFunc("PUT /v1/sites/abc123", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer the-key" {
			http.Error(w, `{"detail":"wrong key"}`, http.StatusForbidden)
			return
		}
		take(w, r, `{"url":"https://abc123.example/"}`)
	})
	return httptest.NewServer(routes)
}
