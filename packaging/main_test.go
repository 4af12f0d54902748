package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The linker ignores a name that it does not know, so a moved package would silently make a release that cannot
// update itself.
func TestTheVariablesThatTheLinkerSetsExist(t *testing.T) {
	for name := range (release{}).variables() {
		output, err := exec.Command("go", "doc", "-c", name).CombinedOutput()
		if err != nil || !strings.Contains(string(output), "var ") {
			t.Errorf("%s is not a variable (%v): %s", name, err, output)
		}
	}
}

func TestOnlyALinuxPackageAsksForGlibc(t *testing.T) {
	for system, asks := range map[string]bool{"linux": true, "darwin": false, "windows": false} {
		r := release{out: t.TempDir(), version: "1.0.0", system: system, architecture: "amd64"}
		if err := r.writePlatformPackage([]byte("program"), nil); err != nil {
			t.Fatal(err)
		}
		archives, _ := filepath.Glob(filepath.Join(r.out, "*.tgz"))
		manifest, err := exec.Command("tar", "-xOzf", archives[0], "package/package.json").Output()
		if err != nil || strings.Contains(string(manifest), `"libc": [`+"\n"+`    "glibc"`) != asks {
			t.Errorf("%s: %v\n%s", system, err, manifest)
		}
	}
}

func TestTheDocsAskForTheGoThatTheModuleNeeds(t *testing.T) {
	needed, err := goTool("list", "-m", "-f", "{{.GoVersion}}")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"../README.md", "../CONTRIBUTING.md", "../docs/install.md"} {
		page, err := os.ReadFile(name)
		if err != nil || !strings.Contains(string(page), "Go "+needed+" or later") {
			t.Errorf("%s does not ask for Go %s: %v", name, needed, err)
		}
	}
}
