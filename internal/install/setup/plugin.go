package setup

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tailscale/hujson"

	"github.com/lavish-editor/lavish"
	"github.com/lavish-editor/lavish/internal/config"
)

// The names of this plugin and of the one that it takes over from.
const (
	PluginName = "lavish"
	peerName   = "lavish-axi"
)

// Plugin writes the plugin to the state folder, where it stays when the binary moves, and registers it with each client that is there.
func (o Options) Plugin() (outcomes []Outcome, err error) {
	if !o.Remove && !o.DryRun {
		if err := o.StateDir.Prepare(); err != nil {
			return nil, err
		} else if _, err := o.copyPlugin(o.StateDir.Plugin()); err != nil {
			return nil, o.StateDir.Unusable(err)
		} else if err := config.MakePrivate(o.StateDir.Plugin()); err != nil {
			return nil, o.StateDir.Unusable(err)
		}
	}
	outcomes = []Outcome{o.vsCode(), o.cursor(), o.copilotPlugin()}
	// Settings that could not be edited still point at it.
	if o.Remove && outcomes[0].Status != Manual {
		_, err = o.copyPlugin(o.StateDir.Plugin())
	}
	return outcomes, err
}

func (o Options) copyPlugin(root string) (changed bool, err error) {
	err = fs.WalkDir(lavish.Plugin, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, _ := lavish.Plugin.ReadFile(name) // it has just been listed
		path := filepath.Join(root, filepath.FromSlash(name))
		wrote, err := o.place(path, content)
		o.pruneUpTo(filepath.Dir(path), root)
		changed = changed || wrote
		return err
	})
	return changed, err
}

// pluginAt returns the name in a folder's manifest, or "".
func pluginAt(root string) string {
	var manifest struct{ Name string }
	text, _ := os.ReadFile(filepath.Join(root, "plugin.json")) // with no manifest it is no plugin
	_ = json.Unmarshal(text, &manifest)
	return manifest.Name
}

// isEitherPlugin goes by its path for a folder that is gone.
func isEitherPlugin(root string) bool {
	if name := pluginAt(root); name != "" || exists(root) {
		return name == PluginName || name == peerName
	}
	return filepath.Base(root) == peerName || filepath.Base(root) == "plugin" && filepath.Base(filepath.Dir(root)) == ".lavish-axi"
}

func (o Options) vsCode() Outcome {
	const key = "chat.pluginLocations"
	base := cmp.Or(map[string]string{
		"darwin": filepath.Join(o.Home, "Library", "Application Support"), "windows": o.folder("APPDATA", "AppData", "Roaming"),
	}[runtime.GOOS], o.configFolder())
	if !exists(filepath.Join(base, "Code")) {
		return Outcome{"vscode", Absent, filepath.Join(base, "Code") + " does not exist"}
	}
	path, root, advice := filepath.Join(base, "Code", "User", "settings.json"), o.StateDir.Plugin(), ""
	changed, err := o.update(path, editSettings(func(s *settings) error {
		if o.Remove && member(s.root, key) == nil {
			return nil
		}
		locations, err := inner[hujson.Object](s, s.root, 0, key)
		if err != nil {
			return err
		}
		if !o.Remove && member(locations, root) == nil {
			s.set(locations, 1, root, true)
		}
		if !o.Remove && (isFalse(member(locations, root)) || isFalse(member(s.root, "chat.plugins.enabled"))) {
			advice = "; your settings have it switched off"
		}
		if dropMembers(locations, func(m hujson.ObjectMember) bool {
			return nameOf(m) == root && o.Remove || nameOf(m) != root && isEitherPlugin(nameOf(m))
		}) {
			dropIfEmpty(s.root, key)
		}
		return nil
	}))
	result := o.outcome("vscode", Registered, path+advice, changed, err)
	if result.Status == Manual && !o.Remove {
		entry, _ := json.Marshal(map[string]bool{root: true}) // it always encodes
		result.Detail += "; set " + key + " to " + string(entry)
	}
	return result
}

func isFalse(value *hujson.Value) bool { return value != nil && value.Value.Kind() == 'f' }

// cursor gets real files, since it skips a link that leads out of its folder.
func (o Options) cursor() Outcome {
	folder := filepath.Join(o.Home, ".cursor")
	if !exists(folder) {
		return Outcome{"cursor", Absent, folder + " does not exist"}
	}
	root := filepath.Join(folder, "plugins", "local", PluginName)
	var unlinked bool
	for _, link := range []string{filepath.Join(filepath.Dir(root), peerName), root} {
		if _, err := os.Readlink(link); err != nil {
			continue
		} else if name := pluginAt(link); name != "" && name != PluginName && name != peerName {
			return o.outcome("cursor", Registered, link, false, manualError{"it leads to another plugin"})
		}
		if unlinked = true; o.DryRun {
			continue
		} else if err := os.Remove(link); err != nil {
			return o.outcome("cursor", Registered, link, false, err)
		}
	}
	changed, err := o.copyPlugin(root)
	return o.outcome("cursor", Registered, root, changed || unlinked, err)
}
