package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// callTimeout bounds every call but a poll and forgetting, which may have gigabytes to overwrite.
const callTimeout = 10 * time.Second

const forgetTimeout = 10 * time.Minute

// answerTimeout is how long past its own time a poll waits for the answer. Locating notes in a page of the largest size
// takes some seconds.
var answerTimeout = 30 * time.Second

// longestTimeout keeps a poll's time clear of what a Duration can hold. A longer one is as good as none.
const longestTimeout = 365 * 24 * time.Hour

// ErrInterrupted is in the chain of a call that got no whole answer.
var ErrInterrupted = errors.New("the server did not answer")

// ErrReplaced is there too if a newer server is taking over.
var ErrReplaced = errors.New("it is being replaced")

// ErrPollCut is in the chain of a poll that ended because its server stopped or crashed.
var ErrPollCut = errors.New("the poll lost its server")

// Invite changes or lists a review's guests.
func (c *Client) Invite(ctx context.Context, key string, invite protocol.InviteRequest) (protocol.InviteResult, error) {
	return call[protocol.InviteResult](ctx, c, http.MethodPost, "/api/"+key+"/invites", invite)
}

// Inbox returns the links to the page of all reviews.
func (c *Client) Inbox(ctx context.Context, asked protocol.Reach) (protocol.Links, error) {
	return call[protocol.Links](ctx, c, http.MethodPost, "/api/inbox", asked)
}

// Open creates or resumes a review.
func (c *Client) Open(ctx context.Context, request protocol.OpenRequest) (protocol.OpenResult, error) {
	return call[protocol.OpenResult](ctx, c, http.MethodPost, "/api/sessions", request)
}

// Acknowledge confirms delivery, and returns the cursor.
func (c *Client) Acknowledge(ctx context.Context, key string, taken protocol.AckRequest) (protocol.AckResult, error) {
	return call[protocol.AckResult](ctx, c, http.MethodPost, "/api/"+key+"/ack", taken)
}

// Ask puts a question in the conversation.
func (c *Client) Ask(ctx context.Context, key string, ask protocol.AskRequest) error {
	return c.post(ctx, "/api/"+key+"/ask", ask)
}

// Run runs a script in the open tabs.
func (c *Client) Run(ctx context.Context, key string, request protocol.RunRequest) (protocol.RunResult, error) {
	return call[protocol.RunResult](ctx, c, http.MethodPost, "/api/"+key+"/run", request)
}

// Snapshot outlines the live page.
func (c *Client) Snapshot(ctx context.Context, key string) (protocol.SnapshotResult, error) {
	return call[protocol.SnapshotResult](ctx, c, http.MethodPost, "/api/"+key+"/snapshot", struct{}{})
}

// Reply posts the agent's message.
func (c *Client) Reply(ctx context.Context, key string, reply protocol.ReplyRequest) (protocol.ReplyResult, error) {
	return call[protocol.ReplyResult](ctx, c, http.MethodPost, "/api/"+key+"/agent-reply", reply)
}

// End ends a review as the agent.
func (c *Client) End(ctx context.Context, key string) error {
	return c.post(ctx, "/api/"+key+"/agent-end", nil)
}

// Forget deletes an ended review.
func (c *Client) Forget(ctx context.Context, key string, asked protocol.ForgetRequest) (protocol.ForgetResult, error) {
	return callWithin[protocol.ForgetResult](ctx, forgetTimeout, c, http.MethodPost, "/api/"+key+"/forget", asked)
}

// ForgetEnded deletes the reviews that ended long enough ago.
func (c *Client) ForgetEnded(ctx context.Context, asked protocol.ForgetEndedRequest) (protocol.ForgetResult, error) {
	return callWithin[protocol.ForgetResult](ctx, forgetTimeout, c, http.MethodPost, "/api/forget-ended", asked)
}

// Import has the server take in a state.json that it did not write.
func (c *Client) Import(ctx context.Context) error { return c.post(ctx, "/api/import", nil) }

// Tasks lists the newest tasks.
func (c *Client) Tasks(ctx context.Context) (protocol.TaskList, error) {
	return call[protocol.TaskList](ctx, c, http.MethodGet, "/api/tasks", nil)
}

// Task shows or cancels one task.
func (c *Client) Task(ctx context.Context, request protocol.TaskRequest) (protocol.Task, error) {
	return call[protocol.Task](ctx, c, http.MethodPost, "/api/tasks", request)
}

// Collect uses up a hand-off.
func (c *Client) Collect(ctx context.Context, id string) (protocol.Brief, error) {
	return call[protocol.Brief](ctx, c, http.MethodPost, "/api/handoffs", protocol.Handoff{ID: id})
}

// Shutdown asks the server to stop.
func (c *Client) Shutdown(ctx context.Context) error {
	return c.post(ctx, "/shutdown", protocol.ShutdownRequest{Reason: protocol.StopAsked})
}

// History returns the newest entries of the conversation, or all if limit is 0.
func (c *Client) History(ctx context.Context, key string, limit int) (protocol.History, error) {
	path := "/api/" + key + "/history"
	if limit > 0 {
		path += fmt.Sprintf("?limit=%d", limit)
	}
	return call[protocol.History](ctx, c, http.MethodGet, path, nil)
}

// Changes returns what differs since one of the owner's rounds, or for nil since the last.
func (c *Client) Changes(ctx context.Context, key string, round *int) (protocol.ChangeList, error) {
	request := protocol.ChangeListRequest{Round: round}
	return call[protocol.ChangeList](ctx, c, http.MethodPost, "/api/"+key+"/agent-changes", request)
}

// Poll waits for the review's next event, and passes on the lines that come before its result.
// A poll that stays has many results: its last is the review's end.
func (c *Client) Poll(
	ctx context.Context, key string, request protocol.PollRequest, meanwhile func(protocol.PollLine) error,
) (protocol.PollResult, error) {
	if request.TimeoutMS != nil && *request.TimeoutMS < longestTimeout.Milliseconds() {
		// The server keeps the time, so one that has frozen would hold the poll for ever.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(*request.TimeoutMS)*time.Millisecond+answerTimeout)
		defer cancel()
	}
	response, err := c.send(ctx, http.MethodPost, "/api/"+key+"/poll", request)
	if err != nil {
		return protocol.PollResult{}, err
	}
	defer func() { _ = response.Body.Close() }()
	lines := json.NewDecoder(response.Body)
	for {
		var line protocol.PollLine
		if err := lines.Decode(&line); err != nil {
			return protocol.PollResult{}, interrupted(err)
		}
		if err := errorIn(line); err != nil {
			return protocol.PollResult{}, err
		}
		if line.Result != nil && (!request.Stay || line.Result.Status != protocol.StatusFeedback) {
			return *line.Result, nil
		}
		if err := meanwhile(line); err != nil {
			return protocol.PollResult{}, err
		}
	}
}

// errorIn returns the error with which a line ends a poll, or nil.
func errorIn(line protocol.PollLine) error {
	switch {
	case line.Replaced:
		return interrupted(ErrReplaced)
	case line.Failure == nil:
		return nil
	case line.Failure.Code == review.CodeServer && len(line.Failure.Help) == 0:
		// A server that has a fault says how to mend it. One that only stops has no help to give.
		return fmt.Errorf("%w: %w", ErrPollCut, line.Failure)
	}
	return line.Failure
}

func (c *Client) post(ctx context.Context, path string, body any) error {
	_, err := call[protocol.StatusResult](ctx, c, http.MethodPost, path, body)
	return err
}

func call[Result any](ctx context.Context, c *Client, method, path string, body any) (Result, error) {
	return callWithin[Result](ctx, callTimeout, c, method, path, body)
}

func callWithin[Result any](
	ctx context.Context, timeout time.Duration, c *Client, method, path string, body any,
) (Result, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var result Result
	response, err := c.send(ctx, method, path, body)
	if err != nil {
		return result, err
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.NewDecoder(response.Body).Decode(&result); err != nil {
		return result, interrupted(err)
	}
	return result, nil
}

// send returns the response if it is a success, and the server's Failure otherwise.
func (c *Client) send(ctx context.Context, method, path string, body any) (*http.Response, error) {
	var encoded bytes.Buffer
	if body != nil {
		text, err := protocol.Encode(body)
		if err != nil {
			return nil, err
		}
		encoded.Write(text)
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, &encoded)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return nil, interrupted(err)
	}
	if response.StatusCode == http.StatusOK {
		return response, nil
	}
	defer func() { _ = response.Body.Close() }()
	var failure review.Failure
	if err := json.NewDecoder(response.Body).Decode(&failure); err != nil || failure.Code == "" {
		return nil, review.Failf(review.CodeServer, "the server answered %s", response.Status)
	}
	return nil, &failure
}

func interrupted(cause error) error { return fmt.Errorf("%w: %w", ErrInterrupted, cause) }
