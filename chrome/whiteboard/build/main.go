// Command build bundles the whiteboard into dist, from the project's root.
package main

import (
	"log"
	"path/filepath"

	"github.com/lavish-editor/lavish/chrome/whiteboard"
)

func main() {
	out, err := filepath.Abs("chrome/whiteboard/dist")
	if err == nil {
		err = whiteboard.Build("chrome/whiteboard", out)
	}
	if err != nil {
		log.Fatal(err)
	}
}
