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

const hookSeconds = 10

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

// Lavish's hook from wherever the binary was, and lavish-axi's, which runs that program with no
// argument. A command of the person's own that merely mentions either is neither.
var (
	ownHook  = text.Regexp(`^((?:\w+=(?:'[^']*'|"[^"]*"|\S*) )*)[^;&|]*lavish[\w.-]*['"]? ` + HookCommand + ` \w+( +(?:\d?>|\|\|).*)?$`)
	peerHook = text.Regexp(`^(npx (-y |--yes )?|['"]?([^;&|]*[/\\])?node(\.exe)?['"]? )?['"]?(([/~]|\w:)[^;&|]*[/\\])?lavish-axi(@[\w.-]+|\.cmd|\.exe|[/\\][\w/\\.-]+\.m?js)?['"]?$`)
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

// mended returns a handler's command for this binary, with the settings and redirections that the person has put around it.
func (o Options) mended(handler *hujson.Object, field, harness string) string {
	if member(handler, "args") != nil {
		return o.Binary
	} else if around := ownHook().FindStringSubmatch(strings.TrimSpace(textOf(handler, field))); around != nil {
		return around[1] + o.command(harness) + around[2]
	}
	return o.command(harness)
}

// keepOne points the first of our handlers at this binary, in its place, and drops the rest.
func (o Options) keepOne(handlers *hujson.Array, kept *bool, field, harness string, mend func(*hujson.Object)) (dropped bool) {
	at := slices.IndexFunc(handlers.Elements, func(handler hujson.Value) bool { return o.isOurs(handler, field, harness) })
	var keep hujson.ValueTrimmed
	if at >= 0 && !*kept && !o.Remove {
		keep, *kept = handlers.Elements[at].Value, true
		mend(keep.(*hujson.Object))
	}
	return dropElements(handlers, func(handler hujson.Value) bool { return o.isOurs(handler, field, harness) && handler.Value != keep })
}

// editHooks runs edit on the list of one event's hooks. It adds what leads there only when installing.
func (o Options) editHooks(s *settings, event string, edit func(*hujson.Array) (dropped bool)) error {
	if found := member(s.root, "hooks"); o.Remove && (found == nil || found.Find("/"+event) == nil) {
		return nil
	}
	hooks, err := inner[hujson.Object](s, s.root, 0, "hooks")
	if err != nil {
		return err
	}
	list, err := inner[hujson.Array](s, hooks, 1, event)
	if err == nil && edit(list) {
		dropIfEmpty(hooks, event)
		dropIfEmpty(s.root, "hooks")
	}
	return err
}

// nestedHook is for Claude Code and Codex. A new hook goes last, since Codex trusts hooks by their place.
func (o Options) nestedHook(harness, path string) Outcome {
	type handler struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}
	type group struct {
		Matcher string    `json:"matcher"`
		Hooks   []handler `json:"hooks"`
	}
	advice := ""
	changed, err := o.update(path, editSettings(func(s *settings) error {
		if off := member(s.root, "disableAllHooks"); off != nil && off.Value.Kind() == 't' && !o.Remove {
			advice = "; it will not run while disableAllHooks is set"
		}
		return o.editHooks(s, "SessionStart", func(groups *hujson.Array) bool {
			kept, emptied := false, map[hujson.ValueTrimmed]bool{}
			mend := func(handler *hujson.Object) { s.set(handler, 5, "command", o.mended(handler, "command", harness)) }
			for _, each := range groups.Elements {
				if found := each.Find("/hooks"); found != nil && found.Value.Kind() == '[' {
					handlers := found.Value.(*hujson.Array)
					emptied[each.Value] = o.keepOne(handlers, &kept, "command", harness, mend) && len(handlers.Elements) == 0
				}
			}
			if !kept && !o.Remove {
				s.push(groups, 2, group{Hooks: []handler{{"command", o.command(harness), hookSeconds}}})
			}
			return dropElements(groups, func(each hujson.Value) bool { return each.Value.Kind() == '{' && emptied[each.Value] })
		})
	}))
	return o.outcome(harness, Installed, path+advice, changed, err)
}

var (
	hooksOff = text.Regexp(`(?m)^\s*(features\.)?(codex_)?hooks\s*=\s*false`)
	tomlHook = text.Regexp(`(?m)^\s*command\s*=.*lavish(-axi| ` + HookCommand + `)`)
)

func (o Options) withCodexAdvice(result Outcome, folder string) Outcome {
	if result.Status == Installed {
		result.Detail += "; approve it with /hooks in Codex"
	}
	toml, _ := os.ReadFile(filepath.Join(folder, "config.toml")) // without the file, hooks are on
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
	ours := handler{"command", o.command("copilot"), "& '" + strings.ReplaceAll(o.Binary, "'", "''") + "' " + HookCommand + " copilot", hookSeconds}
	isEmpty := false
	edit := editSettings(func(s *settings) error {
		if member(s.root, "version") == nil && !o.Remove {
			s.set(s.root, 0, "version", 1)
		}
		err := o.editHooks(s, "sessionStart", func(handlers *hujson.Array) bool {
			kept := false
			dropped := o.keepOne(handlers, &kept, "bash", "copilot", func(handler *hujson.Object) {
				s.set(handler, 3, "bash", o.mended(handler, "bash", "copilot"))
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
		if after, err := edit(before); !isEmpty || err != nil {
			return after, err
		}
		return nil, nil
	})
	return o.outcome("copilot", Installed, path, changed, err)
}

// openCodeHook takes lavish-axi's file name too. That program ignores OpenCode's settings, so its copy may be in a second folder that is also loaded.
func (o Options) openCodeHook() Outcome {
	const name = "plugins/axi-lavish-axi.js"
	command, _ := json.Marshal([]string{o.Binary, HookCommand, "opencode"}) // strings always encode
	path := filepath.Join(o.openCodeFolder(), name)
	changed, err := o.place(path, []byte(strings.Replace(openCodeModule, `["lavish"]`, string(command), 1)))
	if usual := filepath.Join(o.configFolder(), "opencode", name); !isSameFile(usual, path) {
		o := o
		o.Remove = true
		removed, also := o.place(usual, nil)
		changed, err = changed || removed, errors.Join(err, also)
	}
	return o.outcome("opencode", Installed, path, changed, err)
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return a == b || err == nil && other == nil && os.SameFile(first, second)
}
