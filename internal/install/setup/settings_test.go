package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

func checkSyntax(text []byte) error {
	_, err := hujson.Parse([]byte(strings.TrimPrefix(string(text), byteOrderMark)))
	return err
}

func TestInstallingAndRemovingLeavesSettingsAsTheyWere(t *testing.T) {
	for _, original := range []string{
		"{}", `{"b":1.0,"a":"\u00e9<"}`, "{\n\t\"a\": 1\n}\n", "\uFEFF{\r\n    \"a\": 1, // why\r\n}\r\n",
		"// top\n{\n  \"a\": [1 /* one */] // last\n}", "{\n  \"hooks\": {\n    \"Stop\": []\n  },\n  \"z\": 1\n}",
		"{\n  \"hooks\": {\n    \"SessionStart\": [\n      3,\n" +
			"      {\"hooks\": [\"odd\", {\"command\": \"cd ~/lavish-axi && make\"}]} // mine\n    ]\n  }\n}",
	} {
		options := Options{Binary: "/bin/lavish"}
		path := filepath.Join(t.TempDir(), "settings.json")
		step := func(want Status) string {
			got := options.nestedHook("claude", path)
			text, _ := os.ReadFile(path)
			if err := checkSyntax(text); got.Status != want || err != nil {
				t.Fatalf("%q: %v, %v in\n%s", original, got, err, text)
			}
			return string(text)
		}
		if err := os.WriteFile(path, []byte(original), 0o600); err != nil {
			t.Fatal(err)
		}
		first := step(Installed)
		second := step(Current)
		if first != second || strings.Count(first, "/bin/lavish session-start claude") != 1 {
			t.Errorf("%q became\n%s\nand then\n%s", original, first, second)
		}
		options.Remove = true
		if after := step(Removed); after != original {
			t.Errorf("%q came back as %q", original, after)
		}
	}
}

func TestOnlyOurOwnHooksAreTakenOver(t *testing.T) {
	isOurs := func(command string) bool { return ownHook().MatchString(command) || peerHook().MatchString(command) }
	for _, command := range []string{
		"lavish-axi",
		"/usr/local/bin/lavish-axi",
		"npx -y lavish-axi",
		`"C:\Program Files\npm\lavish-axi.cmd"`,
		`node "/opt/my tools/lavish-axi/dist/cli.mjs"`,
		"/n/lavish-axi/dist/cli.mjs",
		"'/old place/lavish' session-start claude",
		"A='b c' /old/lavish session-start claude 2>/dev/null || true",
	} {
		if !isOurs(command) {
			t.Errorf("%s is not taken over", command)
		}
	}
	for _, command := range []string{
		"~/bin/lavish-axi-notify.sh",
		"echo lavish-axi",
		"ls ~/src/lavish-axi",
		"lavish-axi | head",
		"other session-start claude",
	} {
		if isOurs(command) {
			t.Errorf("%s is taken over", command)
		}
	}
}

func FuzzSettingsStayValidOrUntouched(f *testing.F) {
	f.Add("// top\n{\"hooks\": {\"SessionStart\": [{\"hooks\": [{\"command\": \"lavish-axi\"}]}, /* mine */ 3,]}}")
	path := filepath.Join(f.TempDir(), "settings.json")
	f.Fuzz(func(t *testing.T, original string) {
		if err := os.WriteFile(path, []byte(original), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, remove := range []bool{false, true} {
			got := Options{Binary: "/bin/lavish", Remove: remove}.nestedHook("claude", path)
			text, _ := os.ReadFile(path)
			if err := checkSyntax(text); err != nil && string(text) != original {
				t.Fatalf("%v, %v in\n%s", got, err, text)
			}
		}
	})
}
