package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs testdata/*.txtar. Besides testscript's own commands they have:
//
//	lavish STATUS ARG...  run the binary, or $LAVISH, and expect that exit status
//	link                  remember the link in the last stdout as $LINK
//	send JSON             post notes to $LINK, as the page's owner
//	eventually TEXT CMD   run the command until its stdout holds the text
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: setUpScript,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"lavish": scriptLavish, "link": scriptLink, "send": scriptSend, "eventually": scriptEventually,
		},
	})
}

func setUpScript(env *testscript.Env) error {
	env.Setenv("GORACE", reportRaces(env.T().(testing.TB)))
	env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
	env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
	env.Setenv("LAVISH_AXI_PORT", freePort())
	env.Setenv("LAVISH_AXI_NO_OPEN", "1")
	env.Setenv("LAVISH_AXI_TAILSCALE_SOCKET", "off")
	env.Setenv("BINARY", binary)
	env.Setenv("OTHER_PORT", freePort())
	backend := startBackend(filepath.Join(env.WorkDir, "request"))
	env.Setenv("LAVISH_AXI_HTML_APP_API_URL", backend.URL+"/")
	env.Defer(backend.Close)
	env.Defer(func() {
		stop := exec.Command(binary, "stop")
		stop.Env = env.Vars
		_ = stop.Run()
	})
	return nil
}

func scriptLavish(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(cmp.Or(ts.Getenv("LAVISH"), binary), args[1:]...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d", status)
	}
}

func scriptLink(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv("LINK", regexp.MustCompile(`http://[^"]+`).FindString(ts.ReadFile("stdout")))
}

func scriptSend(ts *testscript.TestScript, refused bool, args []string) {
	if err := post(ts.Getenv("LINK"), args[0]); (err != nil) != refused {
		ts.Fatalf("send: %v", err)
	}
}

func scriptEventually(ts *testscript.TestScript, _ bool, args []string) {
	holds := func() bool {
		return ts.Exec(args[1], args[2:]...) == nil && strings.Contains(ts.ReadFile("stdout"), args[0])
	}
	if !eventually(holds) {
		ts.Fatalf("never printed %q", args[0])
	}
}
