package process

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// harnessMark is an environment variable that a harness sets for the commands that it runs.
type harnessMark struct{ variable, harness string }

// A harness that was started from another inherits the other's marks, so the one that most often hosts others
// comes last.
var harnessMarks = []harnessMark{
	{"CODEX_SANDBOX", "codex"},
	{"CODEX_THREAD_ID", "codex"},
	{"COPILOT_CLI", "copilot"},
	{"OPENCODE", "opencode"},
	{"CLAUDECODE", "claude"},
}

// Harness names the program that this command's agent runs in, or "".
func Harness() string {
	for _, mark := range harnessMarks {
		if os.Getenv(mark.variable) != "" {
			return mark.harness
		}
	}
	return ""
}

// environment is the server's own, without the variables that made the server part of another agent's session.
func (r Runner) environment(job Job) []string {
	inherited := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		isMark := slices.ContainsFunc(harnessMarks, func(mark harnessMark) bool { return mark.variable == name })
		return isMark || name == "LAVISH_AXI_SERVER_URL"
	})
	return append(inherited,
		"PATH="+searchPath(r.binFolder(), job.Agent.Path, os.Getenv("PATH")),
		"PWD="+job.Folder,
		"LAVISH_AXI_BIN="+r.Binary,
		"LAVISH_AXI_STATE_DIR="+string(r.StateDir),
		"LAVISH_AXI_PORT="+strconv.Itoa(r.Port),
		"LAVISH_AXI_TASK_FILE="+job.File,
		// A browser that the task started would be ended with it.
		"LAVISH_AXI_NO_OPEN=1",
	)
}

// binFolder returns a folder in which `lavish` is this binary. The binary's own folder is only a last resort,
// since it may hold other programs, and the binary may have another name there.
func (r Runner) binFolder() string {
	dir := r.StateDir.Bin()
	for _, name := range []string{"lavish", "lavish-axi"} {
		link := filepath.Join(dir, name+programSuffix)
		if target, _ := os.Readlink(link); target == r.Binary {
			continue
		}
		// If either of these fails in a way that matters, so does Symlink.
		_ = os.MkdirAll(dir, 0o700)
		_ = os.Remove(link)
		if err := os.Symlink(r.Binary, link); err != nil && !os.IsExist(err) {
			return filepath.Dir(r.Binary)
		}
	}
	return dir
}

// searchPath joins lists of folders. It drops the relative ones, which would lie in the task's folder.
func searchPath(lists ...string) string {
	var folders []string
	for _, list := range lists {
		for _, folder := range filepath.SplitList(list) {
			if filepath.IsAbs(folder) && !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return strings.Join(folders, string(os.PathListSeparator))
}
