package setup

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// copilotPlugin goes through Copilot's own commands. Copilot installs a copy of the plugin, so a stamp records what
// was copied, and shows when that is out of date.
func (o Options) copilotPlugin() Outcome {
	if _, err := exec.LookPath("copilot"); err != nil {
		return Outcome{"copilot", Absent, "copilot is not on PATH"}
	}
	installed := o.copilotPlugins()
	stamp := protocol.Version + " " + review.Digest(string(Skill()))
	copied, _ := os.ReadFile(o.StateDir.CopilotStamp()) // Without a stamp, the copy counts as stale.
	isStale := string(copied) != stamp
	var steps [][]string
	if installed[PluginName] && (o.Remove || isStale) {
		steps = append(steps, []string{"plugin", "uninstall", PluginName})
	}
	if !o.Remove && (!installed[PluginName] || isStale) {
		steps = append(steps, []string{"plugin", "install", o.StateDir.Plugin()})
	}
	if installed[peerName] {
		steps = append(steps, []string{"plugin", "uninstall", peerName})
	}
	err := o.runCopilotSteps(steps, stamp, isStale)
	return o.outcome("copilot", Registered, "through `copilot plugin`", len(steps) > 0, err)
}

// runCopilotSteps runs the commands, and then brings the stamp up to date.
func (o Options) runCopilotSteps(steps [][]string, stamp string, isStale bool) error {
	if o.DryRun {
		return nil
	}
	for _, step := range steps {
		if _, err := copilot(step...); err != nil {
			return err
		}
	}
	switch {
	case o.Remove:
		_ = os.Remove(o.StateDir.CopilotStamp()) // There may be none.
	case isStale:
		return config.WritePrivate(o.StateDir.CopilotStamp(), []byte(stamp))
	}
	return nil
}

// copilotPlugins returns the names of the installed plugins. It asks Copilot, and also looks in Copilot's folder,
// since some versions cannot list them.
func (o Options) copilotPlugins() map[string]bool {
	type plugin struct{ Name string }
	var flat []plugin
	var wrapped struct{ Plugins []plugin }
	listing, listErr := copilot("plugins", "list", "--json")
	// The listing has one shape or the other, depending on the version.
	_ = json.Unmarshal(listing, &flat)
	_ = json.Unmarshal(listing, &wrapped)
	names := map[string]bool{PluginName: listErr != nil && exists(o.StateDir.CopilotStamp())}
	for _, each := range append(flat, wrapped.Plugins...) {
		names[each.Name] = true
	}
	direct := filepath.Join(o.copilotFolder(), "installed-plugins", "_direct")
	copies, _ := os.ReadDir(direct)
	for _, each := range copies {
		names[pluginAt(filepath.Join(direct, each.Name()))] = true
	}
	return names
}

func copilot(args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "copilot", args...)
	command.Stderr, command.WaitDelay = &stderr, time.Second
	output, err := command.Output()
	if err != nil {
		message := review.Clip(strings.TrimSpace(stderr.String()+string(output)), review.MaxQuoteLength)
		return nil, fmt.Errorf("`copilot %s` failed (%w): %s", strings.Join(args, " "), err, message)
	}
	return output, nil
}
