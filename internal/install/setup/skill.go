package setup

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/lavish-editor/lavish"
)

// Skill returns the skill's text.
func Skill() []byte {
	text, _ := lavish.Plugin.ReadFile(lavish.Skill) // It is embedded, so this cannot fail.
	return text
}

// Skills installs or removes the skill: in a project's folder if one is given, and otherwise for the person.
// Claude Code's folder and the one that agents share are always used. Another agent's is used if it exists.
func (o Options) Skills(project string) (outcomes []Outcome) {
	type agent struct {
		name, folder string
		always       bool
	}
	agents := []agent{
		{"claude", o.claudeFolder(), true},
		{"codex", filepath.Join(o.Home, ".agents"), true},
		{"opencode", o.openCodeFolder(), os.Getenv("OPENCODE_CONFIG_DIR") != ""},
		{"copilot", o.copilotFolder(), os.Getenv("COPILOT_HOME") != ""},
		{"cursor", filepath.Join(o.Home, ".cursor"), false},
		{"hermes", filepath.Join(o.Home, ".hermes"), false},
	}
	if project != "" {
		agents = []agent{
			{"claude", filepath.Join(project, ".claude"), true},
			{"others", filepath.Join(project, ".agents"), true},
			{"hermes", filepath.Join(project, ".hermes"), false},
		}
	}
	for _, each := range agents {
		if !each.always && !exists(each.folder) {
			outcomes = append(outcomes, Outcome{each.name, Absent, each.folder + " does not exist"})
			continue
		}
		path := filepath.Join(each.folder, filepath.FromSlash(lavish.Skill))
		changed, err := o.placeSkill(path, filepath.Join(agents[1].folder, "skills", PluginName))
		outcomes = append(outcomes, o.outcome(each.name, Installed, path, changed, err))
	}
	return outcomes
}

// placeSkill takes care over a skill folder that is a link. Other installers link to the shared copy, which may be
// updated. Any other link leads to something of the person's own, which is not written to.
func (o Options) placeSkill(path, shared string) (changed bool, err error) {
	folder := filepath.Dir(path)
	if _, err := os.Readlink(folder); err == nil {
		linked, readErr := os.ReadFile(path)
		isBroken := readErr != nil
		switch {
		case !isBroken && !signature().Match(linked):
			// The skill is not Lavish's, which place reports below.
		case o.DryRun && (o.Remove || isBroken):
			return true, nil
		case o.Remove:
			return true, os.Remove(folder)
		case isBroken:
			if err := os.Remove(folder); err != nil {
				return true, err
			}
		case !bytes.Equal(linked, Skill()) && !isSameFile(folder, shared):
			return false, manualError{"its folder is a link to another copy"}
		}
	}
	defer o.pruneUpTo(folder, folder)
	return o.place(path, Skill())
}
