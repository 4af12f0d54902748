package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// viewportTimeout bounds the check of one viewport.
const viewportTimeout = 20 * time.Second

const maxScreenshotHeight = 12_000

type size struct{ width, height int }

// sizes are the screens that stand for each class.
var sizes = map[review.Viewport]size{
	review.Mobile:  {review.MobileWidth, 844},
	review.Compact: {review.CompactWidth, 1100},
	review.Desktop: {review.DesktopWidth, 800},
}

// Issue is a layout fault as the agent gets it.
type Issue struct {
	Rule     review.Rule     `json:"rule"`
	Viewport review.Viewport `json:"viewport"`
	Line     *int            `json:"line"`
	Selector string          `json:"selector"`
	Detail   string          `json:"detail"`
}

// Result is what one viewport showed.
type Result struct {
	Issues     []Issue
	Errors     []Error
	Screenshot []byte
}

// Unchecked reports whether the page hung or left before it could be audited.
func (r Result) Unchecked() bool {
	return slices.ContainsFunc(r.Errors, func(found Error) bool { return found.Kind == kindUnchecked })
}

// Check loads the page in a new tab of that size and audits it. A page that hangs or leaves is a result, not an error.
func (b *Browser) Check(ctx context.Context, page *Page, viewport review.Viewport, screenshot bool) (Result, error) {
	ctx, cancel := context.WithTimeout(ctx, viewportTimeout)
	defer cancel()
	tab, closeTab, err := b.openTab(ctx, sizes[viewport])
	if errors.Is(err, context.DeadlineExceeded) {
		return Result{}, noBrowser("the browser did not answer in %v", viewportTimeout)
	}
	if err != nil {
		return Result{}, err
	}
	defer closeTab()
	log := errorLog{page: page, requests: map[string]request{}}
	tab.onEvent = log.record

	var result Result
	audit, err := tab.audit(ctx, page)
	if err == nil {
		err = tab.findDeadLinks(ctx, &log)
	}
	if err == nil && screenshot {
		result.Screenshot, err = tab.capture(ctx, sizes[viewport].width)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		detail := fmt.Sprintf("the page did not answer in %v: a script may never end", viewportTimeout)
		log.add(Error{Kind: kindUnchecked, Detail: detail})
	case review.HasCode(err, review.CodeNoBrowser) || ctx.Err() != nil:
		return result, err
	case err != nil:
		const detail = "the page left for another address, or crashed, before it could be checked"
		log.add(Error{Kind: kindUnchecked, Detail: detail})
	case !audit.Complete && len(audit.Findings) < review.MaxFindings:
		log.add(Error{Kind: kindIncomplete, Detail: "the page was still loading or moving when it was checked"})
	}
	result.Issues = issuesOf(audit, page, viewport)
	result.Errors = log.errors
	return result, nil
}

func issuesOf(audit review.Audit, page *Page, viewport review.Viewport) (issues []Issue) {
	for _, finding := range audit.Findings {
		issues = append(issues, Issue{
			Rule: finding.Rule, Viewport: viewport, Line: page.lineOf(finding.Target.Element),
			Selector: finding.Target.Selector, Detail: finding.Detail,
		})
	}
	return issues
}

// openTab returns a blank tab that reports its errors. After a failure the tab is left, and goes with the browser.
func (b *Browser) openTab(ctx context.Context, screen size) (tab session, closeTab func(), err error) {
	browser := session{Browser: b}
	var opened struct{ TargetID, SessionID string }
	if err := browser.call(ctx, "Target.createTarget", map[string]any{"url": "about:blank"}, &opened); err != nil {
		return session{}, nil, err
	}
	attach := map[string]any{"targetId": opened.TargetID, "flatten": true}
	if err := browser.call(ctx, "Target.attachToTarget", attach, &opened); err != nil {
		return session{}, nil, err
	}
	tab = session{Browser: b, id: opened.SessionID}
	metrics := map[string]any{"width": screen.width, "height": screen.height, "deviceScaleFactor": 1, "mobile": false}
	if err := tab.call(ctx, "Emulation.setDeviceMetricsOverride", metrics, nil); err != nil {
		return session{}, nil, err
	}
	for _, method := range []string{"Runtime.enable", "Network.enable"} {
		if err := tab.call(ctx, method, nil, nil); err != nil {
			return session{}, nil, err
		}
	}
	return tab, func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = browser.call(ctx, "Target.closeTarget", map[string]any{"targetId": opened.TargetID}, nil)
	}, nil
}

func (s session) evaluate(ctx context.Context, expression string, value any) error {
	var evaluated struct {
		Result           struct{ Value any }
		ExceptionDetails *struct{ Text string }
	}
	evaluated.Result.Value = value
	params := map[string]any{"expression": expression, "awaitPromise": true, "returnByValue": true}
	if err := s.call(ctx, "Runtime.evaluate", params, &evaluated); err != nil {
		return err
	}
	if evaluated.ExceptionDetails != nil {
		return errors.New(evaluated.ExceptionDetails.Text)
	}
	return nil
}

func (s session) audit(ctx context.Context, page *Page) (audit review.Audit, err error) {
	if err := s.call(ctx, "Page.navigate", map[string]any{"url": page.address()}, nil); err != nil {
		return audit, err
	}
	// The page has only begun to be parsed, so its first script may not have run.
	const whenThere = `new Promise(function look(done) {
		window.lavishAudit ? done(lavishAudit()) : setTimeout(look, 5, done)
	})`
	err = s.evaluate(ctx, whenThere, &audit)
	return audit, err
}

func (s session) capture(ctx context.Context, width int) ([]byte, error) {
	var height int
	if err := s.evaluate(ctx, "Math.max(innerHeight, document.documentElement.scrollHeight)", &height); err != nil {
		return nil, err
	}
	var captured struct{ Data []byte }
	clip := map[string]int{"x": 0, "y": 0, "width": width, "height": min(height, maxScreenshotHeight), "scale": 1}
	params := map[string]any{"captureBeyondViewport": true, "clip": clip}
	err := s.call(ctx, "Page.captureScreenshot", params, &captured)
	return captured.Data, err
}
