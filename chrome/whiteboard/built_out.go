//go:build !whiteboard

package whiteboard

import "io/fs"

func builtIn() fs.FS { return nil }
