package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/install/update"
)

// user has a home, a port and a folder outside the checkout.
type user struct {
	t        *testing.T
	dir, bin string
	env      []string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newUser(t *testing.T) *user {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	u := &user{t: t, dir: t.TempDir()}
	u.env = append(os.Environ(),
		"HOME="+u.dir,
		"USERPROFILE="+u.dir,
		"LAVISH_AXI_STATE_DIR="+u.path("state"),
		"LAVISH_AXI_NO_OPEN=1",
		"LAVISH_AXI_TAILSCALE_SOCKET=off",
		fmt.Sprint("LAVISH_AXI_PORT=", listener.Addr().(*net.TCPAddr).Port),
		"npm_config_cache="+u.path("npm-cache"),
		"npm_config_update_notifier=false",
		"npm_config_audit=false",
	)
	must(t, os.WriteFile(u.path("plan.html"), []byte("<h1>Plan</h1>\n<pre class=mermaid>flowchart LR</pre>"), 0o644))
	t.Cleanup(func() { _ = u.command("lavish", "stop").Run() })
	return u
}

func (u *user) path(name string) string { return filepath.Join(u.dir, name) }

func (u *user) command(name string, args ...string) *exec.Cmd {
	if strings.HasPrefix(name, "lavish") {
		name = filepath.Join(u.bin, name)
	}
	command := exec.Command(name, args...)
	command.Dir, command.Env = u.dir, u.env
	return command
}

// expect runs a command, whose output must match.
func (u *user) expect(pattern, name string, args ...string) string {
	u.t.Helper()
	printed, err := u.command(name, args...).CombinedOutput()
	if !regexp.MustCompile(pattern).Match(printed) || (err != nil) != strings.HasPrefix(pattern, "error") {
		u.t.Fatalf("%s %v: %v, want %q in\n%s", name, args, err, pattern, printed)
	}
	return string(printed)
}

func (u *user) fetch(method, address, token, body string) string {
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	must(u.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	must(u.t, err)
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		u.t.Fatalf("%s: %s %s", address, response.Status, answer)
	}
	return string(answer)
}

// round opens the page, loads its script, sends a note, and answers it.
func (u *user) round(poller, shape string, hasWhiteboard bool) {
	opened := u.expect("status: opened", "lavish", "plan.html")
	if strings.Contains(opened, "whiteboard_hint") == hasWhiteboard {
		u.t.Errorf("whiteboard wanted: %v, got\n%s", hasWhiteboard, opened)
	}
	link, err := url.Parse(regexp.MustCompile(`http://[^"]+`).FindString(opened))
	must(u.t, err)
	origin, token := "http://"+link.Host, link.Query().Get("t")
	page := u.fetch("GET", link.String(), "", "")
	u.fetch("GET", origin+regexp.MustCompile(`/assets/[^"]+\.js`).FindString(page), "", "")
	prompts := origin + strings.Replace(link.Path, "session", "api", 1) + "/prompts"
	u.fetch("POST", prompts, token, `{"prompts":[{"prompt":"Shorter","tag":"h1","text":"Plan"}]}`)
	u.expect(shape, poller, "poll", "plan.html")
	u.expect("status: sent", "lavish", "reply", "plan.html", "--agent-reply", "Done")
}

const (
	ourShape = `\{id,tag,line,text,prompt,context\}:\n  \d,h1,1,Plan,Shorter`
	axiShape = `\{uid,prompt,selector,tag,text\}:\n  "1",Shorter`
)

func skipUnlessAsked(t *testing.T) {
	if os.Getenv("LAVISH_TEST_INSTALL") == "" {
		t.Skip("it builds releases: run `make test-install`")
	}
	t.Chdir("..")
}

func TestPackagesInstallAndUpdate(t *testing.T) {
	skipUnlessAsked(t)
	c := newChannel(t)
	old, next := t.TempDir(), t.TempDir()
	for out, version := range map[string]string{old: "0.9.0", next: "0.10.0"} {
		must(t, release{out: out, version: version, registry: c.URL, releases: c.URL + "/releases"}.build())
	}
	updates := func(u *user, channel string) {
		u.expect("status: current\n  channel: "+channel, "lavish", "update")
		c.dist.Store(&next)
		u.expect("status: available(?s:.*)latest: 0.10.0", "lavish", "update", "--check")
		u.expect("^0.9.0", "lavish", "--version")
		u.expect("status: updated", "lavish", "update")
		u.expect("^0.10.0", "lavish-axi", "--version")
		u.round("lavish-axi", axiShape, true)
	}
	t.Run("archive", func(t *testing.T) {
		u := newUser(t)
		c.dist.Store(&old)
		folder, ending := update.ArchiveName("0.9.0", runtime.GOOS, runtime.GOARCH)
		u.expect("", "tar", "-xf", filepath.Join(old, folder+ending))
		u.bin = u.path(folder)
		notices, err := os.ReadFile(filepath.Join(u.bin, "THIRD_PARTY_NOTICES.txt"))
		must(t, err)
		if !regexp.MustCompile(`(?s)==== Go .*go-sqlite3.*==== @excalidraw`).Match(notices) {
			t.Error("the notices are incomplete")
		}
		u.round("lavish", ourShape, true)
		c.dist.Store(&next)
		c.corrupt.Store(true)
		u.expect("error: .*does not match its checksum", "lavish", "update")
		c.corrupt.Store(false)
		c.dist.Store(&old)
		updates(u, "archive")
	})
	t.Run("npm", func(t *testing.T) {
		u := newUser(t)
		c.dist.Store(&old)
		tarballs, _ := filepath.Glob(filepath.Join(old, "*.tgz"))
		install := []string{"install", "--global", "--offline", "--prefix", u.path("npm")}
		u.expect("added", "npm", append(install, tarballs...)...)
		u.bin = u.path("npm/bin")
		if runtime.GOOS == "windows" {
			u.bin = u.path("npm")
		}
		u.round("lavish", ourShape, true)
		u.expect("error: .*\ncode: NOT_FOUND", "lavish-axi", "missing.html")
		if runtime.GOOS != "windows" {
			u.killLauncher()
		}
		updates(u, "npm")
	})
}

// killLauncher expects the poll behind it to end too, and so to close its stderr.
func (u *user) killLauncher() {
	poll := u.command("lavish", "poll", "plan.html")
	stderr, err := poll.StderrPipe()
	must(u.t, err)
	must(u.t, poll.Start())
	lines := bufio.NewReader(stderr)
	_, err = lines.ReadString('\n')
	must(u.t, err)
	must(u.t, poll.Process.Kill())
	_, _ = io.ReadAll(lines)
	_ = poll.Wait()
	u.expect("status: waiting", "lavish", "poll", "plan.html", "--timeout-ms", "0")
}

func TestGoInstallFromAGitURL(t *testing.T) {
	skipUnlessAsked(t)
	checkout, _ := os.Getwd()
	settings, err := goTool("env", "GOMODCACHE", "GOCACHE")
	must(t, err)
	modules, builds, _ := strings.Cut(settings, "\n")
	u := newUser(t)
	u.bin = u.path("bin")
	asURL := func(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }
	// Other modules come from this machine's cache, and this one from the scratch repository alone.
	u.env = append(u.env,
		"GOBIN="+u.bin,
		"GOMODCACHE="+u.path("modules"),
		"GOCACHE="+builds,
		"GOFLAGS=-trimpath -modcacherw",
		"GOTOOLCHAIN=local",
		"GOPROXY="+asURL(filepath.Join(modules, "cache/download")),
		"GONOPROXY="+module,
		"GOSUMDB=off",
		"GIT_ALLOW_PROTOCOL=file",
	)
	u.expect("", "git", "config", "--global", "url."+asURL(u.path("origin.git"))+".insteadOf", "https://"+module)
	u.expect("", "git", "init", "--bare", "origin.git")
	options := []string{
		"-c", "user.name=Test", "-c", "user.email=test@lavish.test",
		"--git-dir", u.path("origin.git"), "--work-tree", checkout,
	}
	for _, step := range [][]string{{"add", "--all"}, {"commit", "--message", "The working tree"}, {"tag", "v0.2.0"}} {
		u.expect("", "git", slices.Concat(options, step)...)
	}
	u.expect("", "go", "install", module+"/cmd/lavish@v0.2.0")
	u.round("lavish", ourShape, false)
	u.expect("status: no-channel\n  channel: source(?s:.*)make install", "lavish", "update")
}
