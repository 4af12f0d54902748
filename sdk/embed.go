// Package sdk embeds the source of the script that runs inside an artifact.
package sdk

import (
	"embed"
	"io/fs"
)

// The entry files, as paths from the project's root.
const (
	// Script runs in a page under review.
	Script = "sdk/src/main.ts"
	// Headless runs in a page under `lavish check`.
	Headless = "sdk/src/standalone/headless.ts"
	// StandIn gives window.lavish to an export that calls it.
	StandIn = "sdk/src/standalone/stand-in.ts"
	// Pins draws the notes of an export that has them.
	Pins = "sdk/src/standalone/pins.ts"
)

//go:embed src
var sources embed.FS

// Sources returns the files under this folder that the bundle is made from.
func Sources() fs.FS { return sources }
