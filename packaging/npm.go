package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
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
	files = append([]file{{name: "package.json", content: manifest}}, files...)
	return errors.Join(err, writeTar(filepath.Join(r.out, name+"-"+r.version+".tgz"), "package", files))
}

func (r release) writePlatformPackage(program []byte, legal []file) error {
	fields := map[string]any{
		"description": "The binary of " + update.Package + " for " + r.platform(), "preferUnplugged": true,
		"os": []string{protocol.NodeName(r.system)}, "cpu": []string{protocol.NodeName(r.architecture)},
	}
	name := "lavish" + map[bool]string{true: ".exe"}[r.system == "windows"]
	return r.writePackage(update.Package+"-"+r.platform(), fields, append(slices.Clone(legal), file{name: name, content: program, runs: true}))
}

func (r release) writeLauncherPackage(licence file) error {
	files, err := filesAt("README.md", "plugin.json", "skills")
	if err != nil {
		return err
	}
	files[1].content = bytes.Replace(files[1].content, []byte(strconv.Quote(protocol.Version)), []byte(strconv.Quote(r.version)), 1)
	commands, binaries := map[string]string{}, map[string]string{}
	for _, platform := range append(slices.Clone(platforms), r.platform()) {
		binaries[update.Package+"-"+platform] = r.version
	}
	// Each command has a file of its own, since not every package manager's shim tells a script what it was called.
	for _, command := range []string{"lavish", compat.Name} {
		built := api.Transform(launcher, api.TransformOptions{
			Loader: api.LoaderTS, Format: api.FormatCommonJS, Platform: api.PlatformNode, Target: api.ES2020, Banner: "#!/usr/bin/env node",
			Define: map[string]string{"COMMAND": strconv.Quote(command), "PACKAGE": strconv.Quote(update.Package)},
		})
		if len(built.Errors) > 0 {
			return fmt.Errorf("the launcher: %s", built.Errors[0].Text)
		}
		commands[command] = "bin/" + command + ".js"
		files = append(files, file{name: commands[command], content: built.Code, runs: true})
	}
	return r.writePackage(update.Package, map[string]any{
		"description": "A local review editor for pages that an AI agent writes",
		"bin":         commands, "optionalDependencies": binaries, "engines": map[string]string{"node": ">=18"},
	}, append(files, licence))
}
