package setup

import (
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/text"
)

// HookCommand is the command that a harness runs as a session starts, followed by the harness's name.
const HookCommand = "session-start"

const hookTimeoutSeconds = 10

//go:embed opencode.js
var openCodeModule string

// Hooks installs or removes the hook of each harness.
func (o Options) Hooks() []Outcome {
	codex := o.folder("CODEX_HOME", ".codex")
	return []Outcome{
		o.nestedHook("claude", filepath.Join(o.claudeFolder(), "settings.json")),
		o.withCodexAdvice(o.nestedHook("codex", filepath.Join(codex, "hooks.json")), codex),
		o.openCodeHook(),
		o.copilotHook(),
	}
}

func (o Options) command(harness string) string {
	return protocol.ShellWord(filepath.ToSlash(o.Binary)) + " " + HookCommand + " " + harness
}

// These recognise the hooks that Lavish may replace. A person's own command that merely mentions either program
// matches neither.
var (
	// ownHook is Lavish's hook, wherever the binary was. Its first group is any variables that are set before it,
	// and its second is any redirection after it.
	ownHook = text.Regexp(`^((?:\w+=(?:'[^']*'|"[^"]*"|\S*) )*)` +
		`[^;&|]*lavish[\w.-]*['"]? ` + HookCommand + ` \w+` +
		`( +(?:\d?>|\|\|).*)?$`)
	// peerHook is lavish-axi's hook, which runs that program with no argument: through npx or node, or directly.
	peerHook = text.Regexp(`^(npx (-y |--yes )?|['"]?([^;&|]*[/\\])?node(\.exe)?['"]? )?` +
		`['"]?(([/~]|\w:)[^;&|]*[/\\])?` +
		`lavish-axi(@[\w.-]+|\.cmd|\.exe|[/\\][\w/\\.-]+\.m?js)?['"]?$`)
)

func (o Options) isOurs(handler hujson.Value, field, harness string) bool {
	object, isObject := handler.Value.(*hujson.Object)
	if !isObject {
		return false
	}
	command := strings.TrimSpace(textOf(object, field))
	if arguments := member(object, "args"); arguments != nil {
		return strings.Contains(command, "lavish") && strings.Contains(string(arguments.Pack()), `"`+HookCommand+`"`)
	}
	return command == o.command(harness) || ownHook().MatchString(command) || peerHook().MatchString(command)
}

// updatedCommand returns a handler's command for this binary. It keeps the variables and redirections that the
// person has put around the old one.
func (o Options) updatedCommand(handler *hujson.Object, field, harness string) string {
	if member(handler, "args") != nil {
		return o.Binary
	}
	if around := ownHook().FindStringSubmatch(strings.TrimSpace(textOf(handler, field))); around != nil {
		return around[1] + o.command(harness) + around[2]
	}
	return o.command(harness)
}

// keepOne updates the first of our handlers where it stands, unless one has been kept already, and drops the rest.
func (o Options) keepOne(
	handlers *hujson.Array, kept *bool, field, harness string, update func(*hujson.Object),
) (dropped bool) {
	isOurs := func(handler hujson.Value) bool { return o.isOurs(handler, field, harness) }
	first := slices.IndexFunc(handlers.Elements, isOurs)
	var keep hujson.ValueTrimmed
	if first >= 0 && !*kept && !o.Remove {
		keep = handlers.Elements[first].Value
		*kept = true
		update(keep.(*hujson.Object))
	}
	return dropElements(handlers, func(handler hujson.Value) bool { return isOurs(handler) && handler.Value != keep })
}

// editHooks runs edit on the list of one event's hooks. It creates a missing list only when installing.
func (o Options) editHooks(s *settings, event string, edit func(*hujson.Array) (dropped bool)) error {
	if found := member(s.root, "hooks"); o.Remove && (found == nil || found.Find("/"+event) == nil) {
		return nil
	}
	hooks, err := inner[hujson.Object](s, s.root, 0, "hooks")
	if err != nil {
		return err
	}
	list, err := inner[hujson.Array](s, hooks, 1, event)
	if err != nil {
		return err
	}
	dropped := edit(list)
	if dropped {
		dropIfEmpty(hooks, event)
		dropIfEmpty(s.root, "hooks")
	}
	return nil
}

// nestedHook is for Claude Code and Codex, whose handlers stand in groups.
func (o Options) nestedHook(harness, path string) Outcome {
	advice := ""
	changed, err := o.update(path, editSettings(func(s *settings) error {
		if isTrue(member(s.root, "disableAllHooks")) && !o.Remove {
			advice = "; it will not run while disableAllHooks is set"
		}
		return o.editHooks(s, "SessionStart", func(groups *hujson.Array) bool {
			return o.editGroups(s, groups, harness)
		})
	}))
	return o.outcome(harness, Installed, path+advice, changed, err)
}

// editGroups leaves one handler of ours in the groups, or none when removing. A new one goes last, since Codex
// remembers which hooks are trusted by their position.
func (o Options) editGroups(s *settings, groups *hujson.Array, harness string) (dropped bool) {
	type handler struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}
	type group struct {
		Matcher string    `json:"matcher"`
		Hooks   []handler `json:"hooks"`
	}
	update := func(handler *hujson.Object) {
		s.set(handler, 5, "command", o.updatedCommand(handler, "command", harness))
	}
	kept := false
	emptied := map[hujson.ValueTrimmed]bool{}
	for _, each := range groups.Elements {
		found := each.Find("/hooks")
		if found == nil || found.Value.Kind() != '[' {
			continue
		}
		handlers := found.Value.(*hujson.Array)
		droppedAny := o.keepOne(handlers, &kept, "command", harness, update)
		emptied[each.Value] = droppedAny && len(handlers.Elements) == 0
	}
	if !kept && !o.Remove {
		s.push(groups, 2, group{Hooks: []handler{{"command", o.command(harness), hookTimeoutSeconds}}})
	}
	return dropElements(groups, func(each hujson.Value) bool { return each.Value.Kind() == '{' && emptied[each.Value] })
}

var (
	hooksOff = text.Regexp(`(?m)^\s*(features\.)?(codex_)?hooks\s*=\s*false`)
	tomlHook = text.Regexp(`(?m)^\s*command\s*=.*lavish(-axi| ` + HookCommand + `)`)
)

func (o Options) withCodexAdvice(result Outcome, folder string) Outcome {
	if result.Status == Installed {
		result.Detail += "; approve it with /hooks in Codex"
	}
	toml, _ := os.ReadFile(filepath.Join(folder, "config.toml")) // Without the file, hooks are on.
	if !o.Remove && hooksOff().Match(toml) {
		result.Detail += "; it will not run while config.toml has hooks = false"
	}
	if tomlHook().Match(toml) {
		result.Detail += "; config.toml has a Lavish hook too, which is yours to remove"
	}
	return result
}

// copilotHook uses lavish-axi's file, so that the two never both run.
func (o Options) copilotHook() Outcome {
	type handler struct {
		Type       string `json:"type"`
		Bash       string `json:"bash"`
		PowerShell string `json:"powershell"`
		Timeout    int    `json:"timeoutSec"`
	}
	ours := handler{
		Type:       "command",
		Bash:       o.command("copilot"),
		PowerShell: "& '" + strings.ReplaceAll(o.Binary, "'", "''") + "' " + HookCommand + " copilot",
		Timeout:    hookTimeoutSeconds,
	}
	isEmpty := false
	edit := editSettings(func(s *settings) error {
		if member(s.root, "version") == nil && !o.Remove {
			s.set(s.root, 0, "version", 1)
		}
		err := o.editHooks(s, "sessionStart", func(handlers *hujson.Array) bool {
			kept := false
			dropped := o.keepOne(handlers, &kept, "bash", "copilot", func(handler *hujson.Object) {
				s.set(handler, 3, "bash", o.updatedCommand(handler, "bash", "copilot"))
				s.set(handler, 3, "powershell", ours.PowerShell)
			})
			if !kept && !o.Remove {
				s.push(handlers, 2, ours)
			}
			return dropped
		})
		isEmpty = len(s.root.Members) == 1 && member(s.root, "version") != nil
		return err
	})
	path := filepath.Join(o.copilotFolder(), "hooks", "lavish-axi.json")
	changed, err := o.update(path, func(before []byte) ([]byte, error) {
		after, err := edit(before)
		if err != nil {
			return nil, err
		}
		if isEmpty {
			return nil, nil // A file with nothing but its version is removed.
		}
		return after, nil
	})
	return o.outcome("copilot", Installed, path, changed, err)
}

// openCodeHook uses lavish-axi's file name too. That program ignores OpenCode's settings, so its copy may be in a
// second folder that OpenCode also loads. Such a copy is removed.
func (o Options) openCodeHook() Outcome {
	const name = "plugins/axi-lavish-axi.js"
	command, _ := json.Marshal([]string{o.Binary, HookCommand, "opencode"}) // Strings always encode.
	path := filepath.Join(o.openCodeFolder(), name)
	changed, err := o.place(path, []byte(strings.Replace(openCodeModule, `["lavish"]`, string(command), 1)))
	if usual := filepath.Join(o.configFolder(), "opencode", name); !isSameFile(usual, path) {
		remover := o
		remover.Remove = true
		removed, removeErr := remover.place(usual, nil)
		changed = changed || removed
		err = errors.Join(err, removeErr)
	}
	return o.outcome("opencode", Installed, path, changed, err)
}

func isSameFile(a, b string) bool {
	if a == b {
		return true
	}
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
