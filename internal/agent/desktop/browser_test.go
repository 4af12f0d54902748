package desktop_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/agent/desktop"
)

func TestOpener(t *testing.T) {
	const windowsChrome = "/mnt/c/Program Files/chrome.exe"
	installed := []string{"xdg-open", "open", "rundll32", "rundll32.exe", "firefox", windowsChrome}
	lookPath := func(name string) (string, error) {
		if !slices.Contains(installed, name) {
			return "", exec.ErrNotFound
		}
		return name, nil
	}
	type env = map[string]string
	for name, c := range map[string]struct {
		os   string
		env  env
		want string
	}{
		"desktop":             {"linux", env{"WAYLAND_DISPLAY": "w"}, "xdg-open|URL"},
		"container":           {"linux", nil, ""},
		"macOS":               {"darwin", nil, "open|URL"},
		"Windows":             {"windows", nil, "rundll32|url.dll,FileProtocolHandler|URL"},
		"SSH":                 {"darwin", env{"SSH_CONNECTION": "x"}, ""},
		"SSH with BROWSER":    {"linux", env{"SSH_CONNECTION": "x", "BROWSER": "firefox"}, "firefox|URL"},
		"a list, with %s":     {"linux", env{"BROWSER": "absent:firefox --url=%s --new"}, "firefox|--url=URL|--new"},
		"BROWSER not present": {"linux", env{"BROWSER": "none", "DISPLAY": ":0"}, ""},
		"WSL": {
			"linux", env{"WSL_DISTRO_NAME": "Debian", "DISPLAY": ":0"}, "rundll32.exe|url.dll,FileProtocolHandler|URL",
		},
		"WSL with BROWSER": {"linux", env{"WSL_INTEROP": "x", "BROWSER": windowsChrome}, windowsChrome + "|URL"},
	} {
		system := desktop.System{OS: c.os, Getenv: func(name string) string { return c.env[name] }, LookPath: lookPath}
		if got := strings.Join(system.Opener("URL"), "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
