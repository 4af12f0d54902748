// Package update finds a newer release in the channel that this binary came
// from, and installs it.
package update

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// A release build sets these.
var (
	// Packaged is empty in a build from source.
	Packaged string
	// Registry is the address of the npm registry.
	Registry string
	// Releases is the folder with the newest archives and their checksums.
	Releases string
)

// Channel is one way in which Lavish is installed.
type Channel interface {
	// Name is npm, archive or source.
	Name() string
	// Latest returns the newest version, or "" if this build has no address to ask.
	Latest(context.Context) (string, error)
	Install(ctx context.Context, version string) error
	// ByHand says how to update without this command.
	ByHand() string
}

// ChannelOf tells how the binary at a path was installed.
func ChannelOf(binary string) Channel {
	switch {
	case Packaged == "":
		return source{}
	case slices.Contains(strings.Split(filepath.ToSlash(binary), "/"), "node_modules"):
		return npm{binary}
	}
	return &archive{binary: binary}
}

type source struct{}

func (source) Name() string                           { return "source" }
func (source) Latest(context.Context) (string, error) { return "", nil }
func (source) Install(context.Context, string) error  { return nil }
func (source) ByHand() string {
	return "Update the checkout that this was built from, then run `make install` or `go install ./cmd/lavish` in it"
}

// fetch downloads an address, and fails if the body is over the limit.
func fetch(ctx context.Context, address string, limit int64, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", address, response.Status)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if int64(len(body)) > limit {
		return nil, review.Failf(review.CodeUnknown, "%s is over the limit of %d MB", address, limit>>20)
	}
	return body, err
}
