package check

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
)

func noBrowser(format string, args ...any) error {
	return review.Failf(review.CodeNoBrowser, format, args...).
		WithHelp("Install Chrome, Chromium or Edge, or set LAVISH_AXI_CHROME to the path of one")
}

// Find returns the browser that is named, or else the first that is installed.
func Find(named string) (string, error) {
	if named != "" {
		found, err := exec.LookPath(named)
		if err != nil {
			return "", noBrowser("LAVISH_AXI_CHROME names no program that can be run: %s", named)
		}
		return found, nil
	}
	for _, candidate := range usualBrowsers() {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	return "", noBrowser("no browser was found to check the page with")
}

// usualBrowsers lists the names and paths under which a browser may be installed, on any system.
func usualBrowsers() []string {
	candidates := []string{
		os.Getenv("CHROME_PATH"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
		"microsoft-edge", "microsoft-edge-stable", "chrome", "msedge",
	}
	for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
		candidates = append(candidates, "/Applications/"+name+".app/Contents/MacOS/"+name)
	}
	for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
		if root := os.Getenv(folder); root != "" {
			candidates = append(candidates,
				root+`\Google\Chrome\Application\chrome.exe`, root+`\Microsoft\Edge\Application\msedge.exe`)
		}
	}
	if cache, err := os.UserCacheDir(); err == nil {
		playwright, _ := filepath.Glob(filepath.Join(cache, "ms-playwright", "chromium-*", "chrome-*", "chrome"))
		slices.Reverse(playwright)
		candidates = append(candidates, playwright...)
	}
	return candidates
}
