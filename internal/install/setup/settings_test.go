package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

func TestInstallingAndRemovingLeavesSettingsAsTheyWere(t *testing.T) {
	for _, original := range []string{
		"{}", `{"b":1.0,"a":"\u00e9<"}`, "{\n\t\"a\": 1\n}\n", "\uFEFF{\r\n    \"a\": 1, // why\r\n}\r\n",
		"// top\n{\n  \"a\": [1 /* one */] // last\n}", "{\n  \"hooks\": {\n    \"Stop\": []\n  },\n  \"z\": 1\n}",
		"{\n  \"hooks\": {\n    \"SessionStart\": [\n      3,\n      {\"hooks\": [\"odd\", {\"command\": \"cd ~/lavish-axi && make\"}]} // mine\n    ]\n  }\n}",
	} {
		options, path := Options{Binary: "/bin/lavish"}, filepath.Join(t.TempDir(), "settings.json")
		step := func(want Status) string {
			got := options.nestedHook("claude", path)
			text, _ := os.ReadFile(path)
			if _, err := hujson.Parse([]byte(strings.TrimPrefix(string(text), byteOrderMark))); got.Status != want || err != nil {
				t.Fatalf("%q: %v, %v in\n%s", original, got, err, text)
			}
			return string(text)
		}
		if err := os.WriteFile(path, []byte(original), 0o600); err != nil {
			t.Fatal(err)
		}
		if first, second := step(Installed), step(Current); first != second || strings.Count(first, "/bin/lavish session-start claude") != 1 {
			t.Errorf("%q became\n%s\nand then\n%s", original, first, second)
		}
		if options.Remove = true; step(Removed) != original {
			t.Errorf("%q came back as %q", original, step(Absent))
		}
	}
}

func TestOnlyOurOwnHooksAreTakenOver(t *testing.T) {
	for command, ours := range map[string]bool{
		"lavish-axi": true, "/usr/local/bin/lavish-axi": true, "npx -y lavish-axi": true, `"C:\Program Files\npm\lavish-axi.cmd"`: true,
		`node "/opt/my tools/lavish-axi/dist/cli.mjs"`: true, "/n/lavish-axi/dist/cli.mjs": true, "'/old place/lavish' session-start claude": true,
		"A='b c' /old/lavish session-start claude 2>/dev/null || true": true,
		"~/bin/lavish-axi-notify.sh":                                   false, "echo lavish-axi": false, "ls ~/src/lavish-axi": false, "lavish-axi | head": false, "other session-start claude": false,
	} {
		if got := ownHook().MatchString(command) || peerHook().MatchString(command); got != ours {
			t.Errorf("%s: %v", command, got)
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
			if _, err := hujson.Parse([]byte(strings.TrimPrefix(string(text), byteOrderMark))); err != nil && string(text) != original {
				t.Fatalf("%v, %v in\n%s", got, err, text)
			}
		}
	})
}
