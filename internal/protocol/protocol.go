// Package protocol holds what crosses a process boundary: wire types, error
// codes and limits. The browser's TypeScript types are generated from it.
package protocol

import "cmp"

//go:generate go run ./tsgen ../../sdk/src/protocol/wire.gen.ts

// Version is the release of the binary. A build may set it.
var Version = "0.3.0"

// App and Impl are how /health tells this server from other programs.
const (
	App  = "lavish-axi"
	Impl = "lavish"
)

// NodeName is what Node calls one of Go's systems or architectures.
func NodeName(goName string) string {
	return cmp.Or(map[string]string{"windows": "win32", "amd64": "x64", "386": "ia32"}[goName], goName)
}
