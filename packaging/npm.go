package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/install/update"
	"github.com/lavish-editor/lavish/internal/protocol"
)

//go:embed launcher.ts
var launcher string

// platforms are those that the release workflow builds, by Node's names.
var platforms = []string{"linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"}

func (r release) platform() string {
	return protocol.NodeName(r.system) + "-" + protocol.NodeName(r.architecture)
}

func (r release) writePackage(name string, fields map[string]any, files []file) error {
	maps.Copy(fields, map[string]any{"name": name, "version": r.version, "license": "MIT"})
	manifest, err := json.MarshalIndent(fields, "", "  ")
	if err != nil {
		return err
	}
	files = append([]file{{name: "package.json", content: manifest}}, files...)
	return writeTar(filepath.Join(r.out, name+"-"+r.version+".tgz"), "package", files)
}

func (r release) writePlatformPackage(program []byte, legal []file) error {
	fields := map[string]any{
		"description":     "The binary of " + update.Package + " for " + r.platform(),
		"preferUnplugged": true,
		"os":              []string{protocol.NodeName(r.system)},
		"cpu":             []string{protocol.NodeName(r.architecture)},
	}
	if r.system == "linux" {
		// The binary is linked to glibc, so on Alpine npm should leave it out and not install one that cannot start.
		fields["libc"] = []string{"glibc"}
	}
	binary := file{name: "lavish", content: program, isExecutable: true}
	if r.system == "windows" {
		binary.name += ".exe"
	}
	return r.writePackage(update.Package+"-"+r.platform(), fields, append(slices.Clone(legal), binary))
}

func (r release) writeLauncherPackage(licence file) error {
	files, err := filesAt("README.md", "plugin.json", "skills")
	if err != nil {
		return err
	}
	plugin := &files[1]
	oldVersion, newVersion := strconv.Quote(protocol.Version), strconv.Quote(r.version)
	plugin.content = bytes.Replace(plugin.content, []byte(oldVersion), []byte(newVersion), 1)
	binaries := map[string]string{}
	for _, platform := range append(slices.Clone(platforms), r.platform()) {
		binaries[update.Package+"-"+platform] = r.version
	}
	// Each command has a file of its own, since not every package manager's shim tells a script what it was called.
	commands := map[string]string{}
	for _, command := range []string{"lavish", compat.Name} {
		script, err := compileLauncher(command)
		if err != nil {
			return err
		}
		commands[command] = "bin/" + command + ".js"
		files = append(files, file{name: commands[command], content: script, isExecutable: true})
	}
	fields := map[string]any{
		"description":          "A local review editor for pages that an AI agent writes",
		"bin":                  commands,
		"optionalDependencies": binaries,
		"engines":              map[string]string{"node": ">=18"},
	}
	return r.writePackage(update.Package, fields, append(files, licence))
}

func compileLauncher(command string) ([]byte, error) {
	built := api.Transform(launcher, api.TransformOptions{
		Loader:   api.LoaderTS,
		Format:   api.FormatCommonJS,
		Platform: api.PlatformNode,
		Target:   api.ES2020,
		Banner:   "#!/usr/bin/env node",
		Define:   map[string]string{"COMMAND": strconv.Quote(command), "PACKAGE": strconv.Quote(update.Package)},
	})
	if len(built.Errors) > 0 {
		return nil, fmt.Errorf("the launcher: %s", built.Errors[0].Text)
	}
	return built.Code, nil
}
