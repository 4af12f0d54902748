package whiteboard

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const rendererName = "renderer.js"

// rendererSource is the renderer's entry point. A picture in an export can follow no link and load no image. With no
// browser the widths of its words are estimated, so it asks for a font that is not wide.
const rendererSource = `import { render } from "pele";
const options = { links: false, images: false, responsive: false, fontFamily: "Arial, Helvetica, sans-serif" };
globalThis.drawDiagram = (source) => render(source, options).svg;`

// Renderer returns the script that draws Mermaid source for an export, if the whiteboard is built.
func Renderer(installed string) (script string, found bool) {
	assets := Assets(installed)
	if assets == nil {
		return "", false
	}
	content, err := fs.ReadFile(assets, rendererName)
	return string(content), err == nil
}

// buildRenderer bundles the package that the converter lays diagrams out with. It is found from the converter's
// folder, so that an export and a whiteboard read the same Mermaid.
func buildRenderer(dir, out string) error {
	converter, err := filepath.EvalSymlinks(filepath.Join(dir, "node_modules/@excalidraw/mermaid-to-excalidraw"))
	if err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir:     dir,
		Stdin:             &api.StdinOptions{Contents: rendererSource, ResolveDir: converter},
		Outfile:           filepath.Join(out, rendererName),
		Write:             true,
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2020,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		LogLevel:          api.LogLevelSilent,
	})
	return failureOf(result)
}

func failureOf(result api.BuildResult) error {
	if len(result.Errors) == 0 {
		return nil
	}
	return errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
}
