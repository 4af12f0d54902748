package check

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
)

const howToName = "Install Chrome, Chromium or Edge, or set LAVISH_AXI_CHROME to the path of one"

// Find returns the browser that is named, or else the first that is installed.
func Find(named string) (string, error) {
	if named != "" {
		found, err := exec.LookPath(named)
		if err != nil {
			return "", protocol.Failf(protocol.CodeNoBrowser, "LAVISH_AXI_CHROME names no program that can be run: %s", named).WithHelp(howToName)
		}
		return found, nil
	}
	candidates := []string{
		os.Getenv("CHROME_PATH"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "microsoft-edge-stable", "chrome", "msedge",
	}
	for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
		candidates = append(candidates, "/Applications/"+name+".app/Contents/MacOS/"+name)
	}
	for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
		if root := os.Getenv(folder); root != "" {
			candidates = append(candidates, root+`\Google\Chrome\Application\chrome.exe`, root+`\Microsoft\Edge\Application\msedge.exe`)
		}
	}
	if cache, err := os.UserCacheDir(); err == nil {
		playwright, _ := filepath.Glob(filepath.Join(cache, "ms-playwright", "chromium-*", "chrome-*", "chrome"))
		slices.Reverse(playwright)
		candidates = append(candidates, playwright...)
	}
	for _, candidate := range candidates {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	return "", protocol.Failf(protocol.CodeNoBrowser, "no browser was found to check the page with").WithHelp(howToName)
}
