package whiteboard

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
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
	} else if err := os.RemoveAll(out); err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: dir, EntryPoints: []string{"src/main.tsx"}, Outdir: out, Write: true, Metafile: true,
		Bundle: true, Format: api.FormatIIFE, Target: api.ES2022, JSX: api.JSXAutomatic, TsconfigRaw: "{}",
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, LogLevel: api.LogLevelSilent,
		Conditions: []string{"production"}, Define: map[string]string{"process.env.NODE_ENV": `"production"`},
		External: []string{"*.woff2"}, Plugins: []api.Plugin{{Name: "trim", Setup: trim}},
	})
	if len(result.Errors) > 0 {
		return errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, font := range fonts {
		if err := os.CopyFS(filepath.Join(out, "fonts", font), os.DirFS(filepath.Join(dir, excalidraw, "fonts", font))); err != nil {
			return err
		}
	}
	text, err := notices(dir, result.Metafile)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "NOTICES.txt"), []byte(text), 0o644)
}

// trim drops the other languages and the font subsetter, which only SVG export uses, and takes away the CDN that missing fonts are asked of.
func trim(build api.PluginBuild) {
	build.OnLoad(api.OnLoadOptions{Filter: `excalidraw[\\/]dist[\\/]prod[\\/].*\.js$`}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		name := filepath.Base(args.Path)
		if strings.HasPrefix(name, "subset-") || filepath.Base(filepath.Dir(args.Path)) == "locales" && !strings.HasPrefix(name, "en-") {
			return api.OnLoadResult{Contents: new("export default {}")}, nil
		}
		content, err := os.ReadFile(args.Path)
		return api.OnLoadResult{Contents: new(strings.ReplaceAll(string(content), "`https://esm.sh/", "window.EXCALIDRAW_ASSET_PATH+`absent/"))}, err
	})
}

// notices gathers the licence of every package that is in the bundle.
func notices(dir, metafile string) (string, error) {
	var meta struct{ Inputs map[string]any }
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return "", err
	}
	packages := map[string]bool{}
	for input := range meta.Inputs {
		if at := strings.LastIndex(input, "node_modules/"); at >= 0 && !strings.HasPrefix(input, "(disabled)") {
			steps := strings.Split(input[at:], "/")
			packages[input[:at]+strings.Join(steps[:2+strings.Count(steps[1], "@")], "/")] = true
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Lavish's whiteboard includes the packages below. The fonts %s come with Excalidraw, unchanged, and carry their own notices. "+
		"Comic Shanns is under the MIT licence, and the others under the SIL Open Font License (https://openfontlicense.org).\n", strings.Join(fonts, ", "))
	// Some packages name the MIT licence and ship no copy of it. React's copy gives them its terms.
	react, err := os.ReadFile(filepath.Join(dir, "node_modules/react/LICENSE"))
	if err != nil {
		return "", err
	}
	_, terms, _ := strings.Cut(string(react), "Permission is")
	for _, folder := range slices.Sorted(maps.Keys(packages)) {
		var manifest struct {
			Name, Version       string
			License, Repository json.RawMessage
		}
		text, err := os.ReadFile(filepath.Join(dir, folder, "package.json"))
		if err = errors.Join(err, json.Unmarshal(text, &manifest)); err != nil {
			return "", err
		}
		licence := "The package has no licence file. Its source is at " + string(manifest.Repository)
		if string(manifest.License) == `"MIT"` {
			licence += "\nCopyright its authors.\n\nPermission is" + terms
		}
		entries, _ := os.ReadDir(filepath.Join(dir, folder)) // its manifest has just been read
		for _, entry := range entries {
			if text, err := os.ReadFile(filepath.Join(dir, folder, entry.Name())); err == nil && strings.HasPrefix(strings.ToLower(entry.Name()), "licen") {
				licence = string(text)
			}
		}
		fmt.Fprintf(&out, "\n==== %s %s, licence %s\n\n%s\n", manifest.Name, manifest.Version, manifest.License, strings.TrimSpace(licence))
	}
	return out.String(), nil
}
