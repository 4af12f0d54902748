//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// machine runs the binary in a scratch folder that holds plan.html.
type machine struct {
	t         *testing.T
	dir, port string
	env       []string
	user      *syscall.Credential
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newMachine(t *testing.T) *machine {
	t.Parallel()
	m := &machine{t: t, dir: t.TempDir(), port: freePort()}
	m.env = []string{"HOME=" + m.path("home"), "LAVISH_AXI_PORT=" + m.port, "LAVISH_AXI_NO_OPEN=1", "LAVISH_AXI_TAILSCALE_SOCKET=off"}
	must(t, os.WriteFile(m.path("plan.html"), []byte("<h1>Plan</h1>"), 0o644))
	t.Cleanup(func() { _ = m.command("stop").Run() })
	return m
}

func (m *machine) path(name string) string { return filepath.Join(m.dir, name) }

// dropRoot makes permissions count: they do not for root.
func (m *machine) dropRoot() {
	if os.Geteuid() == 0 {
		const nobody = 65534
		m.user = &syscall.Credential{Uid: nobody, Gid: nobody}
		must(m.t, os.Chmod(filepath.Dir(m.dir), 0o755))
		must(m.t, os.Chown(m.dir, nobody, nobody))
	}
}

func (m *machine) command(args ...string) *exec.Cmd {
	command := exec.Command(binary, args...)
	command.Dir, command.Env, command.SysProcAttr = m.dir, m.env, &syscall.SysProcAttr{Credential: m.user}
	return command
}

// output is the part of a command's JSON that these tests read.
type output struct {
	Session struct {
		URL, Status string
		FullOutput  string `json:"full_output"`
	}
	Prompts []protocol.Prompt
	Entries []protocol.HistoryEntry
	Total   int
	Tasks   []listedTask
}

func (m *machine) run(args ...string) (result output) {
	m.t.Helper()
	printed, err := m.command(append([]string{"--json"}, args...)...).Output()
	if err != nil {
		m.t.Fatalf("lavish %v: %v\n%s", args, err, printed)
	}
	must(m.t, json.Unmarshal(printed, &result))
	return result
}

// fails expects exit status 1, and an error with each of these texts and a next step.
func (m *machine) fails(command *exec.Cmd, texts ...string) {
	m.t.Helper()
	printed, _ := command.Output()
	for _, text := range append(texts, "\nhelp[") {
		if command.ProcessState.ExitCode() != 1 || !bytes.Contains(printed, []byte(text)) {
			m.t.Errorf("want status 1 and %q, got %v:\n%s", text, command.ProcessState, printed)
		}
	}
}

func (m *machine) send(link, promptID, prompt string) {
	m.t.Helper()
	must(m.t, post(link, fmt.Sprintf(`{"prompts":[{"prompt_id":%q,"prompt":%q}]}`, promptID, prompt)))
}

// delivered polls without waiting, and describes the notes as "id:bytes:context".
func (m *machine) delivered() string {
	m.t.Helper()
	var notes []string
	for _, prompt := range m.run("poll", "plan.html", "--timeout-ms", "0").Prompts {
		notes = append(notes, fmt.Sprintf("%d:%d:%s", prompt.ID, len(prompt.Prompt), prompt.Context))
	}
	return strings.Join(notes, " ")
}

func (m *machine) killServer() {
	m.t.Helper()
	must(m.t, m.tryKillServer())
}

func (m *machine) tryKillServer() error {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://127.0.0.1:" + m.port + "/health")
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var health protocol.Health
	if err := json.NewDecoder(response.Body).Decode(&health); err != nil || health.StateDir != m.path("home/.lavish-axi") {
		return fmt.Errorf("the server on the port is not this test's: %+v", health)
	}
	return syscall.Kill(health.PID, syscall.SIGKILL)
}
