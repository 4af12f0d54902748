package check

import (
	"context"
	"errors"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Patience bounds the check of one viewport.
const Patience = 20 * time.Second

const maxScreenshotHeight = 12_000

// sizes are the screens that stand for each class.
var sizes = map[protocol.Viewport][2]int{
	protocol.Mobile: {protocol.MobileWidth, 844}, protocol.Compact: {protocol.CompactWidth, 1100}, protocol.Desktop: {protocol.DesktopWidth, 800},
}

// Issue is a layout fault as the agent gets it.
type Issue struct {
	Rule     protocol.Rule     `json:"rule"`
	Viewport protocol.Viewport `json:"viewport"`
	Line     *int              `json:"line"`
	Selector string            `json:"selector"`
	Detail   string            `json:"detail"`
}

// Result is what one viewport showed.
type Result struct {
	Issues     []Issue
	Errors     []Error
	Screenshot []byte
}

// Check loads the page in a new tab of that size and audits it. A page that hangs or leaves is a result, not an error.
func (b *Browser) Check(ctx context.Context, page *Page, viewport protocol.Viewport, screenshot bool) (result Result, err error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	log := errorLog{page: page, requests: map[string]request{}}
	tab, closeTab, err := b.openTab(ctx, sizes[viewport])
	if errors.Is(err, context.DeadlineExceeded) {
		return result, protocol.Failf(protocol.CodeNoBrowser, "the browser did not answer in %v", Patience).WithHelp(howToName)
	} else if err != nil {
		return result, err
	}
	defer closeTab()
	tab.heard = log.hear

	audit, err := tab.audit(ctx, page)
	if err == nil && screenshot {
		result.Screenshot, err = tab.capture(ctx, sizes[viewport][0])
	}
	switch _, isOurs := errors.AsType[*protocol.Failure](err); {
	case errors.Is(err, context.DeadlineExceeded):
		log.add(Error{Kind: "unchecked", Detail: "the page did not answer in " + Patience.String() + ": a script may never end"})
	case isOurs || ctx.Err() != nil:
		return result, err
	case err != nil:
		log.add(Error{Kind: "unchecked", Detail: "the page left for another address, or crashed, before it could be checked"})
	case !audit.Complete && len(audit.Findings) < protocol.MaxFindings:
		log.add(Error{Kind: "incomplete", Detail: "the page was still loading or moving when it was checked"})
	}
	for _, finding := range audit.Findings {
		issue := Issue{Rule: finding.Rule, Viewport: viewport, Selector: finding.Target.Selector, Detail: finding.Detail}
		if at := finding.Target.Element; at > 0 && at < len(page.doc.Elements) {
			issue.Line = &page.doc.Elements[at].Line
		}
		result.Issues = append(result.Issues, issue)
	}
	result.Errors = log.errors
	return result, nil
}

func (b *Browser) openTab(ctx context.Context, size [2]int) (tab session, closeTab func(), err error) {
	var opened struct{ TargetID, SessionID string }
	tab.Browser = b
	if err := tab.call(ctx, "Target.createTarget", map[string]any{"url": "about:blank"}, &opened); err != nil {
		return tab, nil, err
	}
	if err := tab.call(ctx, "Target.attachToTarget", map[string]any{"targetId": opened.TargetID, "flatten": true}, &opened); err != nil {
		return tab, nil, err
	}
	tab.id = opened.SessionID
	closeTab = func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = session{Browser: b}.call(ctx, "Target.closeTarget", map[string]any{"targetId": opened.TargetID}, nil) // it goes with the browser anyway
	}
	err = tab.call(ctx, "Emulation.setDeviceMetricsOverride", map[string]any{"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": false}, nil)
	for _, domain := range []string{"Runtime", "Network"} {
		if err == nil {
			err = tab.call(ctx, domain+".enable", nil, nil)
		}
	}
	return tab, closeTab, err
}

func (s session) evaluate(ctx context.Context, expression string, value any) error {
	var evaluated struct {
		Result           struct{ Value any }
		ExceptionDetails *struct{ Text string }
	}
	evaluated.Result.Value = value
	err := s.call(ctx, "Runtime.evaluate", map[string]any{"expression": expression, "awaitPromise": true, "returnByValue": true}, &evaluated)
	if err == nil && evaluated.ExceptionDetails != nil {
		return errors.New(evaluated.ExceptionDetails.Text)
	}
	return err
}

func (s session) audit(ctx context.Context, page *Page) (audit protocol.Audit, err error) {
	if err := s.call(ctx, "Page.navigate", map[string]any{"url": page.address()}, nil); err != nil {
		return audit, err
	}
	// The page has only begun to be parsed, so its first script may not have run.
	const whenThere = `new Promise(function look(done) { window.lavishAudit ? done(lavishAudit()) : setTimeout(look, 5, done) })`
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
	err := s.call(ctx, "Page.captureScreenshot", map[string]any{"captureBeyondViewport": true, "clip": clip}, &captured)
	return captured.Data, err
}
