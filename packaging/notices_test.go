package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALicenceIsFoundUnderItsUsualNames(t *testing.T) {
	for name, isLicence := range map[string]bool{
		"LICENSE": true, "Licence.md": true, "LICENSE-MIT": true, "LICENSE-BSD.txt": true, "COPYING": true,
		"license.go": false, "license-check.sh": false, "README.md": false,
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("The terms"), 0o600))
		var out bytes.Buffer
		err := writeLicences(&out, "example v1.0.0", dir)
		wasCopied := strings.Contains(out.String(), "The terms")
		if wasCopied != isLicence || (err == nil) != isLicence {
			t.Errorf("%s: got %q and the error %v", name, out.String(), err)
		}
	}
}
