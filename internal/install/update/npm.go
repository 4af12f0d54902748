package update

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Package is the launcher's name on npm. Each platform's package adds a suffix to it.
const Package = "lavish-editor"

type npm struct{ binary string }

func (npm) Name() string { return "npm" }

func (npm) ByHand() string {
	return "Install the newer " + Package + " with the package manager, and from the place, that this one came from"
}

func (npm) Latest(ctx context.Context) (string, error) {
	if Registry == "" {
		return "", nil
	}
	var found struct {
		Tags struct{ Latest string } `json:"dist-tags"`
	}
	body, err := fetch(ctx, strings.TrimRight(Registry, "/")+"/"+Package, 32<<20, 15*time.Second)
	if err != nil {
		return "", err
	}
	err = json.Unmarshal(body, &found)
	if err != nil || found.Tags.Latest == "" {
		return "", fmt.Errorf("%s names no latest version of %s", Registry, Package)
	}
	return found.Tags.Latest, nil
}

// Install replaces a global installation. It refuses one that belongs to a project or to another package manager,
// whose lockfile is not ours to change.
func (n npm) Install(ctx context.Context, version string) error {
	root, rest, _ := strings.Cut(filepath.ToSlash(n.binary), "/node_modules/")
	if _, err := os.Stat(filepath.Join(root, "package.json")); err == nil || strings.HasPrefix(rest, ".pnpm/") {
		return fmt.Errorf("this copy belongs to the project in %s, and is not installed globally by npm", root)
	}
	prefix := filepath.FromSlash(strings.TrimSuffix(root, "/lib"))
	install := exec.CommandContext(ctx, "npm", "install", "--global", "--prefix", prefix, "--registry", Registry,
		"--ignore-scripts", "--no-audit", Package+"@"+version)
	output, err := install.CombinedOutput()
	if err != nil {
		tail := output[max(len(output)-600, 0):]
		return fmt.Errorf("npm failed (%w): %s", err, bytes.ToValidUTF8(bytes.TrimSpace(tail), nil))
	}
	return nil
}
