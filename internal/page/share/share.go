// Package share publishes a page to ht-ml.app, or to a backend with the same contract.
package share

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/text"
)

// Timeout is how long a backend has to answer.
const Timeout = 30 * time.Second

// Placeholder is what stands in for a page that was taken down.
const Placeholder = `<!doctype html><meta charset="utf-8"><title>Unpublished</title>` +
	`<p>This page is no longer published.</p>`

// Page is what to publish. With a SiteID it replaces that site's page.
type Page struct {
	HTML              string
	SiteID, UpdateKey string
	// Password locks it. With Generate one is made up, and returned.
	Password string
	Generate bool
}

var siteID = text.Regexp(`^[A-Za-z0-9._-]+$`)

// CheckSiteID refuses what could lead to another path.
func CheckSiteID(id string) error {
	if !siteID().MatchString(id) || strings.Trim(id, ".") == "" {
		return review.Failf(review.CodeValidation,
			"--site takes the site_id that was printed, such as abc123, not an address")
	}
	return nil
}

// NewPassword returns three groups of four lowercase letters and digits: 60 random bits.
func NewPassword() string {
	text := strings.ToLower(rand.Text())
	return text[:4] + "-" + text[4:8] + "-" + text[8:12]
}

// Host names the backend for people.
func Host(backend config.Backend) string {
	if address, err := url.Parse(backend.URL); err == nil && backend.URL != config.DefaultBackend {
		return address.Host
	}
	return "ht-ml.app"
}

// Publish makes one request, and never another: a create that is repeated leaves a page that nobody can take down.
func Publish(ctx context.Context, backend config.Backend, page Page) (site protocol.Site, err error) {
	page.Password = strings.TrimSpace(page.Password)
	if page.Generate {
		page.Password = NewPassword()
	}
	var sent atomic.Bool
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	trace := &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }}
	request, err := newRequest(httptrace.WithClientTrace(ctx, trace), backend, page)
	if err != nil {
		return site, err
	}
	a := attempt{backend, page}
	// A redirect would take the page and the key somewhere that the person did not name.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	switch {
	case err != nil && !sent.Load():
		return site, a.failure("could not be reached: %v", cause(err)).
			WithHelp("Nothing was sent. Check the network, and LAVISH_AXI_HTML_APP_API_URL if it is set")
	case err != nil:
		return site, a.unsure("did not answer: %v", cause(err))
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20)) // A body that is cut short fails to parse.
	return a.read(response, body)
}

func newRequest(ctx context.Context, backend config.Backend, page Page) (*http.Request, error) {
	method, address, secret := http.MethodPost, backend.URL+"/v1/sites", backend.Token
	if page.SiteID != "" {
		method, address, secret = http.MethodPut, address+"/"+page.SiteID, page.UpdateKey
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	// An empty password is never sent: the service says that it unlocks a page, and does not do it.
	_ = encoder.Encode(struct {
		HTML     string `json:"html_content"`
		Password string `json:"password,omitempty"`
	}{page.HTML, page.Password})
	request, err := http.NewRequestWithContext(ctx, method, address, &body)
	if err != nil || !isWeb(address) {
		return nil, review.Failf(review.CodeValidation,
			"LAVISH_AXI_HTML_APP_API_URL must be an http or https address")
	}
	request.Close = true
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "lavish/"+protocol.Version)
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	return request, nil
}

func isWeb(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Host != ""
}

// cause leaves out the address, which may hold credentials.
func cause(err error) error {
	failed, ok := errors.AsType[*url.Error](err)
	switch {
	case !ok:
		return err
	case failed.Timeout():
		return errors.New("it timed out")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET):
		return errors.New("it closed the connection")
	}
	return failed.Err
}

// attempt explains how one request went.
type attempt struct {
	backend config.Backend
	page    Page
}

func (a attempt) read(response *http.Response, body []byte) (site protocol.Site, err error) {
	var answer map[string]any
	_ = json.Unmarshal(body, &answer) // A proxy's error page has nothing to add to its status.
	field := func(name string) string {
		text, _ := answer[name].(string)
		return text
	}
	reason := reasonIn(answer)
	switch status := response.StatusCode; {
	case status/100 == 4:
		return site, a.failure("refused the page with status %d%s", status, reason).
			WithHelp("Nothing was published or changed. " + a.remedy(response))
	case status/100 != 2:
		return site, a.unsure("answered with status %d%s", status, reason)
	}
	site = protocol.Site{
		URL:    field("url"),
		SiteID: cmp.Or(field("site_id"), a.page.SiteID),
		Status: cmp.Or(field("status"), "active"),
	}
	if a.page.Generate {
		site.Password = a.page.Password
	}
	if !isWeb(site.URL) {
		site.URL = ""
	}
	if a.page.SiteID != "" && answer != nil {
		if site.URL == "" && a.backend.URL == config.DefaultBackend {
			site.URL = "https://" + site.SiteID + ".ht-ml.app/"
		}
		return site, nil
	}
	site.UpdateKey = field("update_key")
	if site.URL != "" && site.UpdateKey != "" {
		return site, nil
	}
	// The backend will not give these again, so the person gets whatever did come back.
	failure := a.unsure("accepted the page, but its answer is incomplete")
	for _, name := range []string{"url", "site_id", "update_key"} {
		if field(name) != "" {
			failure.Help = append(failure.Help, name+": "+field(name))
		}
	}
	return protocol.Site{}, failure
}

// reasonIn returns the reason that a backend gave, after a colon, or "" if it gave none.
func reasonIn(answer map[string]any) string {
	for _, name := range []string{"detail", "error", "message"} {
		if reason, _ := answer[name].(string); reason != "" {
			return ": " + reason
		}
	}
	if answer["detail"] == nil {
		return ""
	}
	if messages := messagesIn(answer["detail"]); len(messages) > 0 {
		return ": " + strings.Join(messages, "; ")
	}
	encoded, _ := json.Marshal(answer["detail"]) // It came from JSON, so it encodes.
	return ": " + string(encoded)
}

// messagesIn reads a list of failed checks, each with its words under "msg".
func messagesIn(detail any) (messages []string) {
	checks, _ := detail.([]any)
	for _, check := range checks {
		fields, _ := check.(map[string]any)
		if message, _ := fields["msg"].(string); message != "" {
			messages = append(messages, message)
		}
	}
	return messages
}

func (a attempt) remedy(response *http.Response) string {
	switch status := response.StatusCode; {
	case status == http.StatusRequestEntityTooLarge:
		return "The page is too large for the host: shrink its images or media"
	case status == http.StatusUnprocessableEntity:
		return "The host's content check did not pass it"
	case status == http.StatusTooManyRequests:
		return "The host is limiting requests: try again later"
	case a.page.SiteID != "":
		return "Check --site and --update-key"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return "Check --token or LAVISH_AXI_HTML_APP_TOKEN"
	}
	return "Check LAVISH_AXI_HTML_APP_API_URL if it is set"
}

// failure returns an error without the secrets that a backend may have quoted.
func (a attempt) failure(format string, args ...any) *review.Failure {
	message := fmt.Sprintf(format, args...)
	for _, secret := range []string{a.page.Password, a.page.UpdateKey, a.backend.Token} {
		if secret != "" {
			message = strings.ReplaceAll(message, secret, "[hidden]")
		}
	}
	return review.Failf(review.CodeUnknown, "%s %s", Host(a.backend), review.Clip(message, 400))
}

// unsure is for a request that may have been carried out.
func (a attempt) unsure(format string, args ...any) *review.Failure {
	failure := a.failure(format, args...)
	failure.MayHaveHappened = true
	if a.page.SiteID != "" {
		failure.Message += ". The page may have been replaced"
		failure.Help = []string{"Running the same command again is safe"}
	} else {
		failure.Message += ". The page may exist"
		failure.Help = []string{"It was not tried again: that could publish a second copy, " +
			"and without its update key a copy cannot be taken down"}
	}
	if a.page.Generate {
		failure.Help = append(failure.Help, "If it went through, its password is "+a.page.Password)
	}
	return failure
}
