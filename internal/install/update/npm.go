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

// Package is the launcher's name on npm. A platform's is that and a suffix.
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
	if err == nil && (json.Unmarshal(body, &found) != nil || found.Tags.Latest == "") {
		err = fmt.Errorf("%s names no latest version of %s", Registry, Package)
	}
	return found.Tags.Latest, err
}

// Install replaces a global installation. One in a project, or another manager's, has a lockfile that is not ours to change.
func (n npm) Install(ctx context.Context, version string) error {
	root, rest, _ := strings.Cut(filepath.ToSlash(n.binary), "/node_modules/")
	if _, err := os.Stat(filepath.Join(root, "package.json")); err == nil || strings.HasPrefix(rest, ".pnpm/") {
		return fmt.Errorf("this copy belongs to the project in %s, and is not installed globally by npm", root)
	}
	prefix := filepath.FromSlash(strings.TrimSuffix(root, "/lib"))
	said, err := exec.CommandContext(ctx, "npm", "install", "--global", "--prefix", prefix, "--registry", Registry, "--ignore-scripts", "--no-audit", Package+"@"+version).CombinedOutput()
	if err != nil {
		return fmt.Errorf("npm failed (%w): %s", err, bytes.ToValidUTF8(bytes.TrimSpace(said[max(len(said)-600, 0):]), nil))
	}
	return nil
}
