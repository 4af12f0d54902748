package setup

import (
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

// Plugin writes the plugin to the state folder, where it stays when the binary moves, and registers it with each
// client that is installed.
func (o Options) Plugin() (outcomes []Outcome, err error) {
	if !o.Remove && !o.DryRun {
		if err := o.writePlugin(); err != nil {
			return nil, err
		}
	}
	vsCode := o.vsCode()
	outcomes = []Outcome{vsCode, o.cursor(), o.copilotPlugin()}
	// The plugin's files stay if VS Code's settings could not be edited, since those still point at them.
	if o.Remove && vsCode.Status != Manual {
		_, err = o.placePlugin(o.StateDir.Plugin())
	}
	return outcomes, err
}

func (o Options) writePlugin() error {
	if err := o.StateDir.Prepare(); err != nil {
		return err
	}
	if _, err := o.placePlugin(o.StateDir.Plugin()); err != nil {
		return o.StateDir.Unusable(err)
	}
	if err := config.MakePrivate(o.StateDir.Plugin()); err != nil {
		return o.StateDir.Unusable(err)
	}
	return nil
}

// placePlugin writes the plugin's files under root, or removes them.
func (o Options) placePlugin(root string) (changed bool, err error) {
	err = fs.WalkDir(lavish.Plugin, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, _ := lavish.Plugin.ReadFile(name) // It has just been listed.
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
	text, _ := os.ReadFile(filepath.Join(root, "plugin.json")) // Without a manifest it is no plugin.
	_ = json.Unmarshal(text, &manifest)
	return manifest.Name
}

// isEitherPlugin reports whether a folder holds Lavish's plugin or lavish-axi's. A folder that no longer exists is
// judged by its path.
func isEitherPlugin(root string) bool {
	if name := pluginAt(root); name != "" || exists(root) {
		return name == PluginName || name == peerName
	}
	name, parent := filepath.Base(root), filepath.Base(filepath.Dir(root))
	return name == peerName || name == "plugin" && parent == ".lavish-axi"
}

func (o Options) vsCodeFolder() string {
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(o.Home, "Library", "Application Support", "Code")
	case "windows":
		return filepath.Join(o.folder("APPDATA", "AppData", "Roaming"), "Code")
	}
	return filepath.Join(o.configFolder(), "Code")
}

func (o Options) vsCode() Outcome {
	const key = "chat.pluginLocations"
	folder := o.vsCodeFolder()
	if !exists(folder) {
		return Outcome{"vscode", Absent, folder + " does not exist"}
	}
	path := filepath.Join(folder, "User", "settings.json")
	root := o.StateDir.Plugin()
	isUnwanted := func(location hujson.ObjectMember) bool {
		if nameOf(location) == root {
			return o.Remove
		}
		return isEitherPlugin(nameOf(location))
	}
	advice := ""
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
		dropped := dropMembers(locations, isUnwanted)
		if dropped {
			dropIfEmpty(s.root, key)
		}
		return nil
	}))
	result := o.outcome("vscode", Registered, path+advice, changed, err)
	if result.Status == Manual && !o.Remove {
		entry, _ := json.Marshal(map[string]bool{root: true}) // It always encodes.
		result.Detail += "; set " + key + " to " + string(entry)
	}
	return result
}

func isTrue(value *hujson.Value) bool { return value != nil && value.Value.Kind() == 't' }

func isFalse(value *hujson.Value) bool { return value != nil && value.Value.Kind() == 'f' }

// cursor copies the plugin, since Cursor skips a link that leads out of its folder.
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
		}
		if name := pluginAt(link); name != "" && name != PluginName && name != peerName {
			return o.outcome("cursor", Registered, link, false, manualError{"it leads to another plugin"})
		}
		unlinked = true
		if o.DryRun {
			continue
		}
		if err := os.Remove(link); err != nil {
			return o.outcome("cursor", Registered, link, false, err)
		}
	}
	changed, err := o.placePlugin(root)
	return o.outcome("cursor", Registered, root, changed || unlinked, err)
}
