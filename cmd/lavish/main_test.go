package main

import (
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"
	"time"
)

// binary is the product, built once for every test here. It has the race detector whenever the tests do.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "lavish-bin-")
	if err != nil {
		log.Fatal(err)
	}
	status := 1
	binary, err = build(dir, raceEnabled)
	if err != nil {
		log.Print(err)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// build compiles the product into dir, and returns its path.
func build(dir string, race bool) (string, error) {
	// Some tests run it as another user.
	if err := os.Chmod(dir, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "lavish")
	output, err := exec.Command("go", "build", "-race="+strconv.FormatBool(race), "-o", path, ".").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return path, nil
}

// reportRaces returns a value for GORACE under which a data race in the binary fails this test. A detached server
// and a task's supervisor inherit the setting, and the detector writes each report at once, so a process that is
// killed later is covered too. Call it before registering the cleanup that stops the server: the reports are then
// read after that.
func reportRaces(t testing.TB) string {
	dir, err := os.MkdirTemp("", "lavish-races-") //nolint:usetesting // other users cannot enter t.TempDir
	must(t, err)
	must(t, os.Chmod(dir, 0o777))
	t.Cleanup(func() {
		reports, err := os.ReadDir(dir)
		must(t, err)
		for _, file := range reports {
			report, err := os.ReadFile(filepath.Join(dir, file.Name()))
			must(t, err)
			t.Errorf("the race detector reported this in the binary (%s):\n%s", file.Name(), report)
		}
		must(t, os.RemoveAll(dir))
	})
	// By default the detector holds every process for a second as it exits.
	return fmt.Sprintf("atexit_sleep_ms=0 log_path='%s'", filepath.Join(dir, "process"))
}

// skipIfShort marks a test that takes seconds, and says why it does.
func skipIfShort(t testing.TB, reason string) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test is slow: " + reason)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually reports whether the condition came to hold within half a minute.
func eventually(holds func() bool) bool {
	deadline := time.Now().Add(30 * time.Second)
	for !holds() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(20 * time.Millisecond)
	}
	return true
}

var portsUsed atomic.Int32

// freePort stays below the ephemeral range, so that nothing takes the port while a server restarts.
func freePort() string {
	for {
		port := strconv.Itoa(15000 + (os.Getpid()*64+int(portsUsed.Add(1)))%5000)
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			_ = listener.Close()
			return port
		}
	}
}
