// Package desktop chooses the program that opens a link for the person.
package desktop

import (
	"path/filepath"
	"slices"
	"strings"
)

// System is what the choice depends on.
type System struct {
	OS       string
	Getenv   func(string) string
	LookPath func(string) (string, error)
}

// OverSSH reports whether the person sits at another machine.
func (s System) OverSSH() bool {
	return s.Getenv("SSH_CONNECTION") != "" || s.Getenv("SSH_TTY") != "" || s.Getenv("SSH_CLIENT") != ""
}

// Opener returns the command that opens the link, or nil if no browser that
// the person could see is within reach.
func (s System) Opener(link string) []string {
	for _, command := range s.candidates(link) {
		if program, err := s.LookPath(command[0]); err == nil {
			return append([]string{program}, command[1:]...)
		}
	}
	return nil
}

func (s System) candidates(link string) [][]string {
	switch chosen := s.Getenv("BROWSER"); {
	case chosen != "":
		return chosenBrowsers(chosen, link)
	case s.OverSSH():
		return nil
	case s.OS == "darwin":
		return [][]string{{"open", link}}
	case s.OS == "windows":
		return [][]string{{"rundll32", "url.dll,FileProtocolHandler", link}}
	case s.Getenv("WSL_DISTRO_NAME") != "" || s.Getenv("WSL_INTEROP") != "":
		return [][]string{{"wslview", link}, {"rundll32.exe", "url.dll,FileProtocolHandler", link}}
	case s.Getenv("DISPLAY") != "" || s.Getenv("WAYLAND_DISPLAY") != "":
		return [][]string{{"xdg-open", link}, {"x-www-browser", link}}
	}
	return nil
}

// chosenBrowsers reads BROWSER: a list of commands, in which %s stands for the
// link. Each is tried whole first, as a path may hold spaces.
func chosenBrowsers(setting, link string) (commands [][]string) {
	for _, entry := range filepath.SplitList(setting) {
		words := strings.Fields(entry)
		if len(words) == 0 {
			continue
		}
		if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "%s") }) {
			words = append(words, "%s")
		}
		for i := range words {
			words[i] = strings.ReplaceAll(strings.Trim(words[i], `"'`), "%s", link)
		}
		commands = append(commands, []string{entry, link}, words)
	}
	return commands
}
