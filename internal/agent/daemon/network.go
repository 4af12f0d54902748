package daemon

import (
	"errors"
	"fmt"

	"github.com/lavish-editor/lavish/internal/review"
)

// PortTaken explains that holder, and not this folder's server, has the port.
func PortTaken(port int, holder string) *review.Failure {
	other := port + 1
	if other > 65535 {
		other = port - 1
	}
	return review.Failf(review.CodeServer, "port %d is taken by %s", port, holder).
		WithHelp(fmt.Sprintf("Run this command again with another port, such as LAVISH_AXI_PORT=%d", other))
}

// LoopbackBlocked explains that the system would not let this process use loopback.
func LoopbackBlocked(cause error) error {
	const message = "cannot use the loopback network, which a sandbox may be blocking: %v"
	return review.Failf(review.CodeServer, message, cause).
		WithHelp("Run this command again outside the sandbox, or allow it network access " +
			"(in Codex: sandbox_workspace_write.network_access = true)")
}

// NobodyListens reports whether a dial failed only because the port is free, or just became so.
func NobodyListens(err error) bool { return errors.Is(err, errRefused) || errors.Is(err, errReset) }

func explainListen(err error, port int) error {
	if errors.Is(err, errAddressInUse) {
		return PortTaken(port, "another program")
	}
	if port < 1024 {
		return review.Failf(review.CodeServer, "cannot listen on port %d: %v", port, err).
			WithHelp("Run this command again with LAVISH_AXI_PORT set to 1024 or more")
	}
	return LoopbackBlocked(err)
}
