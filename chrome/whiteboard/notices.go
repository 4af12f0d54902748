package whiteboard

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const noticesIntro = "Lavish's whiteboard includes the packages below. " +
	"The fonts %s come with Excalidraw, unchanged, and carry their own notices. " +
	"Comic Shanns is under the MIT licence, and the others under the SIL Open Font License " +
	"(https://openfontlicense.org).\n"

// notices gathers the licence of every package that is in the bundle.
func notices(dir, metafile string) (string, error) {
	folders, err := bundledPackages(metafile)
	if err != nil {
		return "", err
	}
	// Some packages name the MIT licence and ship no copy of it. React's copy gives them its terms.
	react, err := os.ReadFile(filepath.Join(dir, "node_modules/react/LICENSE"))
	if err != nil {
		return "", err
	}
	_, terms, _ := strings.Cut(string(react), "Permission is")
	var out strings.Builder
	fmt.Fprintf(&out, noticesIntro, strings.Join(fonts, ", "))
	for _, folder := range folders {
		notice, err := noticeOf(filepath.Join(dir, folder), "Permission is"+terms)
		if err != nil {
			return "", err
		}
		out.WriteString(notice)
	}
	return out.String(), nil
}

// bundledPackages returns, in order, the folder of each package that esbuild's metafile lists a file of.
func bundledPackages(metafile string) ([]string, error) {
	var meta struct{ Inputs map[string]any }
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return nil, err
	}
	folders := map[string]bool{}
	for input := range meta.Inputs {
		at := strings.LastIndex(input, "node_modules/")
		if at < 0 || strings.HasPrefix(input, "(disabled)") {
			continue
		}
		steps := strings.Split(input[at:], "/")
		depth := 2
		if strings.HasPrefix(steps[1], "@") {
			depth = 3 // The package's name has a scope.
		}
		folders[input[:at]+strings.Join(steps[:depth], "/")] = true
	}
	return slices.Sorted(maps.Keys(folders)), nil
}

func noticeOf(folder, mitTerms string) (string, error) {
	text, err := os.ReadFile(filepath.Join(folder, "package.json"))
	if err != nil {
		return "", err
	}
	var manifest struct {
		Name, Version       string
		License, Repository json.RawMessage
	}
	if err := json.Unmarshal(text, &manifest); err != nil {
		return "", err
	}
	licence, found := licenceIn(folder)
	if !found {
		licence = "The package has no licence file. Its source is at " + string(manifest.Repository)
		if string(manifest.License) == `"MIT"` {
			licence += "\nCopyright its authors.\n\n" + mitTerms
		}
	}
	heading := fmt.Sprintf("==== %s %s, licence %s", manifest.Name, manifest.Version, manifest.License)
	return "\n" + heading + "\n\n" + strings.TrimSpace(licence) + "\n", nil
}

// licenceIn returns a package's licence file. Of several, it returns the last by name.
func licenceIn(folder string) (licence string, found bool) {
	entries, _ := os.ReadDir(folder) // A file in it has just been read.
	for _, entry := range slices.Backward(entries) {
		if !strings.HasPrefix(strings.ToLower(entry.Name()), "licen") {
			continue
		}
		if text, err := os.ReadFile(filepath.Join(folder, entry.Name())); err == nil {
			return string(text), true
		}
	}
	return "", false
}
