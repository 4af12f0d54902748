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

// copilotPlugin goes through Copilot's own commands. It installs a copy, so a note of
// what was copied tells when that is out of date.
func (o Options) copilotPlugin() Outcome {
	if _, err := exec.LookPath("copilot"); err != nil {
		return Outcome{"copilot", Absent, "copilot is not on PATH"}
	}
	installed, stamp := o.copilotPlugins(), protocol.Version+" "+protocol.Key(string(Skill()))
	copied, _ := os.ReadFile(o.StateDir.CopilotStamp()) // without it, the copy is of unknown age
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
	var err error
	for i := 0; i < len(steps) && err == nil && !o.DryRun; i++ {
		_, err = copilot(steps[i]...)
	}
	if err == nil && !o.DryRun && o.Remove {
		_ = os.Remove(o.StateDir.CopilotStamp()) // there may be none
	} else if err == nil && !o.DryRun && isStale {
		err = config.WritePrivate(o.StateDir.CopilotStamp(), []byte(stamp))
	}
	return o.outcome("copilot", Registered, "through `copilot plugin`", len(steps) > 0, err)
}

// copilotPlugins asks Copilot, and also looks in its folder, since some versions cannot list.
func (o Options) copilotPlugins() map[string]bool {
	type plugin struct{ Name string }
	var flat []plugin
	var wrapped struct{ Plugins []plugin }
	listing, cannotList := copilot("plugins", "list", "--json")
	_, _ = json.Unmarshal(listing, &flat), json.Unmarshal(listing, &wrapped) // it has one shape or the other
	names := map[string]bool{PluginName: cannotList != nil && exists(o.StateDir.CopilotStamp())}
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
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, "copilot", args...)
	command.Stderr, command.WaitDelay = &complaint, time.Second
	output, err := command.Output()
	if err != nil {
		said := review.Clip(strings.TrimSpace(complaint.String()+string(output)), protocol.MaxQuoteLength)
		return nil, fmt.Errorf("`copilot %s` failed (%w): %s", strings.Join(args, " "), err, said)
	}
	return output, nil
}
