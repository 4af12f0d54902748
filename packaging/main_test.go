package main

import (
	"os/exec"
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
