package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// tool is Lavish or lavish-axi, with a folder, a home and a port of its own.
type tool struct {
	binary, dir, port string
	env               []string
}

func newTool(binary string, settings ...string) *tool {
	dir := must(os.MkdirTemp("", "lavish-bench-"))
	t := &tool{binary: must(filepath.Abs(binary)), dir: must(filepath.EvalSymlinks(dir)), port: freePort()}
	t.env = []string{
		"HOME=" + t.dir, "LAVISH_AXI_PORT=" + t.port, "LAVISH_AXI_HOST=127.0.0.1",
		"LAVISH_AXI_NO_OPEN=1", "LAVISH_AXI_TELEMETRY=0",
	}
	t.env = append(t.env, settings...)
	return t
}

func freePort() string {
	probe := must(net.Listen("tcp", "127.0.0.1:0"))
	check(probe.Close())
	return strconv.Itoa(probe.Addr().(*net.TCPAddr).Port)
}

func (t *tool) close() {
	t.run("stop")
	check(os.RemoveAll(t.dir))
}

func (t *tool) path(name string) string { return filepath.Join(t.dir, name) }

func (t *tool) write(name string, content []byte) { check(os.WriteFile(t.path(name), content, 0o600)) }

func (t *tool) command(args ...string) *exec.Cmd {
	command := exec.Command(t.binary, args...)
	command.Dir, command.Env = t.dir, t.env
	return command
}

func (t *tool) run(args ...string) string {
	printed, err := t.command(args...).Output()
	if err != nil {
		panic(fmt.Sprintf("%s %v: %v\n%s", t.binary, args, err, printed))
	}
	return string(printed)
}

var printedLink = regexp.MustCompile(`(http://[^/]+)/session/(\w+)(?:\?t=(\d+))?`)

func (t *tool) open(name string) link {
	found := printedLink.FindStringSubmatch(t.run(name))
	return link{origin: found[1], key: found[2], token: found[3]}
}
