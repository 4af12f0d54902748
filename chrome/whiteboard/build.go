package whiteboard

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const excalidraw = "node_modules/@excalidraw/excalidraw/dist/prod"

// fonts leaves out Xiaolai, which is 13 MB: Chinese, Japanese and Korean are drawn in a system font.
var fonts = []string{"Assistant", "Cascadia", "ComicShanns", "Excalifont", "Lilita", "Nunito", "Virgil"}

// Build bundles the sources in dir, whose packages are installed, into the folder out.
func Build(dir, out string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir:     dir,
		EntryPoints:       []string{"src/main.tsx"},
		Outdir:            out,
		Write:             true,
		Metafile:          true,
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2022,
		JSX:               api.JSXAutomatic,
		TsconfigRaw:       "{}",
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		LogLevel:          api.LogLevelSilent,
		Conditions:        []string{"production"},
		Define:            map[string]string{"process.env.NODE_ENV": `"production"`},
		External:          []string{"*.woff2"},
		Plugins:           []api.Plugin{{Name: "trim", Setup: trim}},
	})
	if err := failureOf(result); err != nil {
		return err
	}
	if err := buildRenderer(dir, out); err != nil {
		return err
	}
	for _, font := range fonts {
		source := os.DirFS(filepath.Join(dir, excalidraw, "fonts", font))
		if err := os.CopyFS(filepath.Join(out, "fonts", font), source); err != nil {
			return err
		}
	}
	text, err := notices(dir, result.Metafile)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "NOTICES.txt"), []byte(text), 0o644)
}

// trim drops Excalidraw's other languages, and its font subsetter, which only SVG export uses. It also removes the
// address of the CDN from which missing fonts would be fetched.
func trim(build api.PluginBuild) {
	build.OnLoad(api.OnLoadOptions{Filter: `excalidraw[\\/]dist[\\/]prod[\\/].*\.js$`}, loadTrimmed)
}

func loadTrimmed(args api.OnLoadArgs) (api.OnLoadResult, error) {
	name := filepath.Base(args.Path)
	isOtherLanguage := filepath.Base(filepath.Dir(args.Path)) == "locales" && !strings.HasPrefix(name, "en-")
	if isOtherLanguage || strings.HasPrefix(name, "subset-") {
		return api.OnLoadResult{Contents: new("export default {}")}, nil
	}
	content, err := os.ReadFile(args.Path)
	if err != nil {
		return api.OnLoadResult{}, err
	}
	offline := strings.ReplaceAll(string(content), "`https://esm.sh/", "window.EXCALIDRAW_ASSET_PATH+`absent/")
	return api.OnLoadResult{Contents: &offline}, nil
}
