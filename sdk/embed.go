// Package sdk embeds the source of the script that runs inside an artifact.
package sdk

import (
	"embed"
	"io/fs"
)

// The entry files, as paths from the project's root: for a page under review, one under
// `lavish check`, and an export that calls window.lavish or that has notes.
const (
	Script   = "sdk/src/main.ts"
	Headless = "sdk/src/audit/headless.ts"
	StandIn  = "sdk/src/standalone/stand-in.ts"
	Pins     = "sdk/src/standalone/pins.ts"
)

//go:embed src
var sources embed.FS

// Sources returns the files under this folder that the bundle is made from.
func Sources() fs.FS { return sources }
