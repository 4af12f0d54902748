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
	binary    string
	dir, port string
	env       []string
	user      *syscall.Credential
}

func newMachine(t *testing.T) *machine {
	t.Parallel()
	m := machineAt(t, t.TempDir(), freePort())
	must(t, os.WriteFile(m.path("plan.html"), []byte("<h1>Plan</h1>"), 0o644))
	return m
}

func machineAt(t *testing.T, dir, port string) *machine {
	m := &machine{t: t, binary: binary, dir: dir, port: port}
	m.env = []string{
		"HOME=" + m.path("home"), "GORACE=" + reportRaces(t),
		"LAVISH_AXI_PORT=" + m.port, "LAVISH_AXI_NO_OPEN=1", "LAVISH_AXI_TAILSCALE_SOCKET=off",
	}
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
	command := exec.Command(m.binary, args...)
	command.Dir, command.Env, command.SysProcAttr = m.dir, m.env, &syscall.SysProcAttr{Credential: m.user}
	return command
}

// output is the part of a command's JSON that these tests read.
type output struct {
	Session struct {
		URL, Status string
		FullOutput  string `json:"full_output"`
	}
	Invite  struct{ URL string }
	Ack     struct{ Cursor int }
	Prompts []protocol.Prompt
	Entries []protocol.HistoryEntry
	Total   int
	Tasks   []listedTask
}

func (m *machine) run(args ...string) (result output) {
	m.t.Helper()
	must(m.t, json.Unmarshal(m.runJSON(args...), &result))
	return result
}

func (m *machine) runJSON(args ...string) []byte {
	m.t.Helper()
	printed, err := m.command(append([]string{"--json"}, args...)...).Output()
	if err != nil {
		m.t.Fatalf("lavish %v: %v\n%s", args, err, printed)
	}
	return printed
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

func (m *machine) expect(got, want string) {
	m.t.Helper()
	if got != want {
		m.t.Errorf("got %q, want %q", got, want)
	}
}

// holds expects each wanted part in the text, or not in it if the part starts with "!".
func (m *machine) holds(text string, wanted ...string) {
	m.t.Helper()
	for _, want := range wanted {
		part, mustBeAbsent := strings.CutPrefix(want, "!")
		if strings.Contains(text, part) == mustBeAbsent {
			m.t.Errorf("want %q in:\n%s", want, text)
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
	pid, err := m.serverProcess()
	if err != nil {
		return err
	}
	return syscall.Kill(pid, syscall.SIGKILL)
}

func (m *machine) serverProcess() (int, error) {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://127.0.0.1:" + m.port + "/health")
	if err != nil {
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()
	var health protocol.Health
	if err := json.NewDecoder(response.Body).Decode(&health); err != nil {
		return 0, err
	}
	if health.StateDir != m.path("home/.lavish-axi") {
		return 0, fmt.Errorf("the server on the port is not this test's: %+v", health)
	}
	return health.PID, nil
}
