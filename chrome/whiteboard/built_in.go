//go:build whiteboard

package whiteboard

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

func builtIn() fs.FS {
	assets, _ := fs.Sub(dist, "dist") // the name is valid
	return assets
}
