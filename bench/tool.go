package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// tool is one of the two programs, with a folder, a home and a port of its own.
type tool struct {
	binary, dir, port string
	env               []string
}

func newTool(binary string, settings ...string) *tool {
	probe := must(net.Listen("tcp", "127.0.0.1:0"))
	t := &tool{
		binary: must(filepath.Abs(binary)), dir: must(filepath.EvalSymlinks(must(os.MkdirTemp("", "lavish-bench-")))),
		port: strconv.Itoa(probe.Addr().(*net.TCPAddr).Port),
	}
	check(probe.Close())
	t.env = append([]string{"HOME=" + t.dir, "LAVISH_AXI_PORT=" + t.port, "LAVISH_AXI_HOST=127.0.0.1", "LAVISH_AXI_NO_OPEN=1", "LAVISH_AXI_TELEMETRY=0"}, settings...)
	return t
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

// link is a review's address. lavish-axi's has no token.
type link struct{ origin, key, token string }

func (t *tool) open(name string) link {
	found := regexp.MustCompile(`(http://[^/]+)/session/(\w+)(?:\?t=(\d+))?`).FindStringSubmatch(t.run(name))
	return link{found[1], found[2], found[3]}
}

func (l link) request(method, path string, body any) *http.Response {
	var encoded []byte
	if body != nil {
		encoded = must(json.Marshal(body))
	}
	request := must(http.NewRequest(method, l.origin+path, bytes.NewReader(encoded)))
	request.Header = http.Header{"Authorization": {"Bearer " + l.token}, "Origin": {l.origin}, "Content-Type": {"application/json"}}
	response := must(http.DefaultClient.Do(request))
	if response.StatusCode != http.StatusOK {
		panic(fmt.Sprint(path, ": ", response.Status, string(must(io.ReadAll(response.Body)))))
	}
	return response
}

func (l link) call(method, path string, body any) string {
	response := l.request(method, path, body)
	defer func() { check(response.Body.Close()) }()
	return string(must(io.ReadAll(response.Body)))
}

func (l link) post(route string, body any) {
	l.call(http.MethodPost, "/api/"+l.key+"/"+route, body)
}

func (l link) send(notes ...map[string]string) { l.post("prompts", map[string]any{"prompts": notes}) }

// memory is the server's resident size in MB. Both tools start it with its port among the arguments.
func (t *tool) memory() float64 {
	for line := range strings.Lines(string(must(exec.Command("ps", "-A", "-ww", "-o", "rss=,args=").Output()))) {
		if strings.Contains(line, " server ") && strings.Contains(line, "--port "+t.port) {
			return must(strconv.ParseFloat(strings.Fields(line)[0], 64)) / 1024
		}
	}
	panic("no server runs on port " + t.port)
}
