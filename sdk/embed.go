// Package sdk embeds the source of the script that runs inside an artifact.
package sdk

import (
	"embed"
	"io/fs"
)

// Script is the entry file, as a path from the project's root.
const Script = "sdk/src/main.ts"

//go:embed src
var sources embed.FS

// Sources returns the files under this folder that the bundle is made from.
func Sources() fs.FS { return sources }
