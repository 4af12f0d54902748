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
)

// callPatience bounds every call but a poll.
const callPatience = 10 * time.Second

// ErrInterrupted is in the chain of a call that got no whole answer.
var ErrInterrupted = errors.New("the server did not answer")

// ErrReplaced is there too if a newer server is taking over.
var ErrReplaced = errors.New("it is being replaced")

// Invite changes or lists a review's guests.
func (c *Client) Invite(ctx context.Context, key string, request protocol.InviteRequest) (result protocol.InviteResult, err error) {
	err = c.call(ctx, http.MethodPost, "/api/"+key+"/invites", request, &result)
	return result, err
}

// Inbox returns the links to the page of all reviews.
func (c *Client) Inbox(ctx context.Context, asked protocol.Reach) (links protocol.Links, err error) {
	err = c.call(ctx, http.MethodPost, "/api/inbox", asked, &links)
	return links, err
}

// Open creates or resumes a review.
func (c *Client) Open(ctx context.Context, request protocol.OpenRequest) (result protocol.OpenResult, err error) {
	err = c.call(ctx, http.MethodPost, "/api/sessions", request, &result)
	return result, err
}

// Acknowledge confirms delivery, and returns the cursor.
func (c *Client) Acknowledge(ctx context.Context, key string, printed protocol.AckRequest) (result protocol.AckResult, err error) {
	err = c.call(ctx, http.MethodPost, "/api/"+key+"/ack", printed, &result)
	return result, err
}

// Ask puts a question in the conversation.
func (c *Client) Ask(ctx context.Context, key string, ask protocol.AskRequest) error {
	return c.post(ctx, "/api/"+key+"/ask", ask)
}

// Run runs a script in the open tabs.
func (c *Client) Run(ctx context.Context, key string, request protocol.RunRequest) (result protocol.RunResult, err error) {
	err = c.call(ctx, http.MethodPost, "/api/"+key+"/run", request, &result)
	return result, err
}

// Snapshot outlines the live page.
func (c *Client) Snapshot(ctx context.Context, key string) (result protocol.SnapshotResult, err error) {
	err = c.call(ctx, http.MethodPost, "/api/"+key+"/snapshot", struct{}{}, &result)
	return result, err
}

// Reply posts the agent's message.
func (c *Client) Reply(ctx context.Context, key string, reply protocol.ReplyRequest) error {
	return c.post(ctx, "/api/"+key+"/agent-reply", reply)
}

// End ends a review as the agent.
func (c *Client) End(ctx context.Context, key string) error {
	return c.post(ctx, "/api/"+key+"/agent-end", nil)
}

// Forget deletes an ended review.
func (c *Client) Forget(ctx context.Context, key string) error {
	return c.post(ctx, "/api/"+key+"/forget", nil)
}

// Import has the server take in a state.json that it did not write.
func (c *Client) Import(ctx context.Context) error { return c.post(ctx, "/api/import", nil) }

// Tasks lists the newest tasks.
func (c *Client) Tasks(ctx context.Context) (list protocol.TaskList, err error) {
	err = c.call(ctx, http.MethodGet, "/api/tasks", nil, &list)
	return list, err
}

// Task shows or cancels one task.
func (c *Client) Task(ctx context.Context, request protocol.TaskRequest) (task protocol.Task, err error) {
	err = c.call(ctx, http.MethodPost, "/api/tasks", request, &task)
	return task, err
}

// Collect uses up a hand-off.
func (c *Client) Collect(ctx context.Context, id string) (brief protocol.Brief, err error) {
	err = c.call(ctx, http.MethodPost, "/api/handoffs", protocol.Handoff{ID: id}, &brief)
	return brief, err
}

// Shutdown asks the server to stop.
func (c *Client) Shutdown(ctx context.Context) error {
	return c.post(ctx, "/shutdown", protocol.ShutdownRequest{Reason: protocol.StopAsked})
}

// History returns the newest entries of the conversation, or all if limit is 0.
func (c *Client) History(ctx context.Context, key string, limit int) (history protocol.History, err error) {
	path := "/api/" + key + "/history"
	if limit > 0 {
		path += fmt.Sprintf("?limit=%d", limit)
	}
	err = c.call(ctx, http.MethodGet, path, nil, &history)
	return history, err
}

// Poll waits for the review's next event, and passes on the lines that come before its result.
// A poll that stays has many results: its last is the review's end.
func (c *Client) Poll(ctx context.Context, key string, request protocol.PollRequest, meanwhile func(protocol.PollLine) error) (protocol.PollResult, error) {
	response, err := c.send(ctx, http.MethodPost, "/api/"+key+"/poll", request)
	if err != nil {
		return protocol.PollResult{}, err
	}
	defer func() { _ = response.Body.Close() }()
	for lines := json.NewDecoder(response.Body); ; {
		var line protocol.PollLine
		switch err := lines.Decode(&line); {
		case err != nil:
			return protocol.PollResult{}, interrupted(err)
		case line.Replaced:
			return protocol.PollResult{}, interrupted(ErrReplaced)
		case line.Failure != nil:
			return protocol.PollResult{}, line.Failure
		case line.Result != nil && (!request.Stay || line.Result.Status != protocol.StatusFeedback):
			return *line.Result, nil
		}
		if err := meanwhile(line); err != nil {
			return protocol.PollResult{}, err
		}
	}
}

func (c *Client) post(ctx context.Context, path string, body any) error {
	return c.call(ctx, http.MethodPost, path, body, &protocol.StatusResult{})
}

func (c *Client) call(ctx context.Context, method, path string, body, result any) error {
	ctx, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	response, err := c.send(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.NewDecoder(response.Body).Decode(result); err != nil {
		return interrupted(err)
	}
	return nil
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
	var failure protocol.Failure
	if err := json.NewDecoder(response.Body).Decode(&failure); err != nil || failure.Code == "" {
		return nil, protocol.Failf(protocol.CodeServer, "the server answered %s", response.Status)
	}
	return nil, &failure
}

func interrupted(cause error) error { return fmt.Errorf("%w: %w", ErrInterrupted, cause) }
