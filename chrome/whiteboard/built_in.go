//go:build whiteboard

package whiteboard

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

func builtIn() fs.FS {
	assets, _ := fs.Sub(dist, "dist") // This fails only for an invalid name.
	return assets
}
