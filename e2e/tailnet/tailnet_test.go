// Package tailnet tests a review across two real Tailscale nodes. It is a module of its own, to keep
// their dependencies out of the main one.
package tailnet

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"tailscale.com/tailcfg"
	"tailscale.com/tstest/integration"
	"tailscale.com/tstest/integration/testcontrol"
	"tailscale.com/types/logger"
)

// hub is the address of the control server, on a bridge that leads only to the nodes.
const hub = "10.99.0.1"

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, output)
	}
	return string(output)
}

func sh(t *testing.T, script string) string {
	t.Helper()
	return run(t, exec.Command("sh", "-ec", script))
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	ticks := time.Tick(100 * time.Millisecond)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatal("never true: ", what)
		}
		<-ticks
	}
}

// TestReviewAcrossATailnet runs itself again in namespaces of its own, with no route out. Every process in
// them ends with it.
func TestReviewAcrossATailnet(t *testing.T) {
	if os.Getenv("TAILNET_INSIDE") != "" && os.Getpid() == 1 {
		review(t)
		return
	}
	isolated := []string{"--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"}
	if _, err := os.Stat("/dev/net/tun"); err != nil || runtime.GOOS != "linux" {
		t.Skip("this needs Linux with /dev/net/tun")
	}
	probe := append(isolated, "sh", "-c", "ip link add name probe type bridge && command -v curl")
	if output, err := exec.Command("unshare", probe...).CombinedOutput(); err != nil {
		t.Skipf("this needs root, unshare, ip and curl: %v: %s", err, output)
	}
	tools := t.TempDir()
	run(t, exec.Command("go", "build", "-o", tools, "tailscale.com/cmd/tailscaled", "tailscale.com/cmd/tailscale"))
	inner := exec.Command("unshare", append(isolated, os.Args[0], "-test.run", t.Name())...)
	inner.Env = []string{"TAILNET_INSIDE=1", "PATH=" + tools + ":" + os.Getenv("PATH")}
	run(t, inner)
}

// node is a machine on the tailnet, with its own user.
type node struct {
	t         *testing.T
	name, dir string
	env       []string
}

func (n *node) command(args ...string) *exec.Cmd {
	command := exec.Command("ip", append([]string{"netns", "exec", n.name}, args...)...)
	command.Dir, command.Env = n.dir, append(os.Environ(), n.env...)
	return command
}

func (n *node) tailscale(args ...string) string {
	command := n.command(append([]string{"tailscale", "--socket", n.dir + "/sock"}, args...)...)
	return strings.TrimSpace(run(n.t, command))
}

type result struct {
	Session struct{ URL, File, Status string }
	Prompts []struct{ Prompt, Author string }
	Invite  struct{ URL string }
	Code    string
}

func (n *node) lavish(args ...string) (got result) {
	binary, _ := filepath.Abs("../../bin/lavish")
	output, _ := n.command(append([]string{binary, "--json"}, args...)...).Output()
	if err := json.Unmarshal(output, &got); err != nil {
		n.t.Fatalf("lavish %v: %v: %s", args, err, output)
	}
	return got
}

func (n *node) curl(args ...string) string {
	curl := []string{"curl", "--silent", "--max-time", "5", "--write-out", " %{http_code}"}
	output, _ := n.command(append(curl, args...)...).Output()
	return string(output)
}

func (n *node) loads(address string) bool { return strings.HasSuffix(n.curl(address), " 200") }

func join(t *testing.T, name string, number int, control string) *node {
	n := &node{t: t, name: name, dir: t.TempDir()}
	n.env = []string{
		"HOME=" + n.dir,
		"LAVISH_AXI_NO_OPEN=1",
		"LAVISH_AXI_TAILSCALE_SOCKET=" + n.dir + "/sock",
		"TS_NO_LOGS_NO_SUPPORT=true",
		"TS_DISABLE_PORTMAPPER=true",
	}
	// The default route ends at the hub, which has none. Without one, tailscaled takes the network for down.
	sh(t, fmt.Sprintf(`ip netns add %[1]s; ip link add %[1]s type veth peer name eth0 netns %[1]s
		ip link set %[1]s master bridge0 up
		ip -n %[1]s addr add 10.99.0.%[2]d/24 dev eth0; ip -n %[1]s link set eth0 up; ip -n %[1]s link set lo up
		ip -n %[1]s route add default via %[3]s`, name, number, hub))
	daemon := n.command("tailscaled", "--no-logs-no-support", "--statedir", n.dir, "--socket", n.dir+"/sock")
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = daemon.Process.Signal(syscall.SIGKILL)
		_ = daemon.Wait()
	})
	eventually(t, "tailscaled listens", func() bool {
		_, err := os.Stat(n.dir + "/sock")
		return err == nil
	})
	n.tailscale("up", "--login-server", control, "--hostname", name,
		"--netfilter-mode=off", "--accept-dns=false", "--timeout=1m")
	return n
}

func startControl(t *testing.T) string {
	// Private copies of /run and /etc keep the namespaces' names, and whatever tailscaled writes, off the machine.
	sh(t, `mount -t tmpfs none /run; cp -a /etc /run/etc; mount --bind /run/etc /etc
		ip link set lo up; ip link add bridge0 type bridge; ip addr add `+hub+`/24 dev bridge0; ip link set bridge0 up`)
	listener, err := net.Listen("tcp", hub+":0")
	if err != nil {
		t.Fatal(err)
	}
	control := &testcontrol.Server{
		Logf: logger.Discard, DERPMap: integration.RunDERPAndSTUN(t, logger.Discard, hub),
		MagicDNSDomain: "tail.example", DNSConfig: &tailcfg.DNSConfig{Proxied: true},
	}
	control.HTTPTestServer = httptest.NewUnstartedServer(control)
	control.HTTPTestServer.Listener = listener
	control.HTTPTestServer.Start()
	return control.BaseURL()
}

func review(t *testing.T) {
	control := startControl(t)
	laptop, phone := join(t, "laptop", 2, control), join(t, "phone", 3, control)
	sh(t, "echo '<h1>Plan</h1>' > "+laptop.dir+"/plan.html")
	defer laptop.lavish("stop")
	var opened result
	onTailnet := func() bool {
		opened = laptop.lavish("plan.html")
		return strings.HasPrefix(opened.Session.URL, "http://laptop.tail.example:4387/")
	}
	eventually(t, "the link has the MagicDNS name", onTailnet)
	link, _ := url.Parse(opened.Session.URL)
	address, base, file := laptop.tailscale("ip", "-4"), "http://"+link.Host, opened.Session.File
	sh(t, "echo '"+address+" laptop.tail.example' >> /etc/hosts")
	expect := func(what, got, want string) {
		t.Helper()
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", what, got, want)
		}
	}

	eventually(t, "the phone loads the page", func() bool { return phone.loads(link.String()) })
	expect("with no token", phone.curl(base+link.Path), " 401")
	expect("on the laptop's other address", phone.curl("http://10.99.0.2:4387/health"), " 000")
	prompts := base + strings.Replace(link.Path, "session", "api", 1) + "/prompts"
	for _, each := range []*node{phone, laptop} {
		body := `{"prompts":[{"prompt":"From the ` + each.name + `"}]}`
		expect("a note", each.curl(prompts, "--oauth2-bearer", link.Query().Get("t"), "--data", body), " 200")
	}

	token := sh(t, "cat "+laptop.dir+"/.lavish-axi/control-token")
	phone.env = append(phone.env, "LAVISH_AXI_SERVER_URL="+base, "LAVISH_AXI_CONTROL_TOKEN="+token)
	notes := phone.lavish("poll", file).Prompts
	expect("the poll", fmt.Sprint(notes), "[{From the phone User 2} {From the laptop owner}]")
	phone.lavish("reply", file, "--agent-reply", "Done")
	history := strings.Replace(prompts, "prompts", "history", 1)
	expect("the history", phone.curl(history, "--oauth2-bearer", token), `"message":"Done"`)
	for _, route := range []string{"/shutdown", "/api/sessions"} {
		expect(route, phone.curl(base+route, "--oauth2-bearer", token, "--data", "{}"), " 403")
	}

	laptop.tailscale("serve", "--bg", "--http=8080", "4387")
	var guest result
	eventually(t, "an invitation goes through Serve", func() bool {
		guest = laptop.lavish("invite", "plan.html", "--name", "Design")
		return strings.HasPrefix(guest.Invite.URL, "http://laptop.tail.example:8080/")
	})
	eventually(t, "the guest loads the page", func() bool { return phone.loads(guest.Invite.URL) })
	throughServe := strings.NewReplacer("4387", "8080", "prompts", "history").Replace(prompts)
	expect("control through Serve", phone.curl(throughServe, "--oauth2-bearer", token), " 403")

	laptop.tailscale("down")
	eventually(t, "the link is on loopback", func() bool {
		return strings.HasPrefix(laptop.lavish("plan.html").Session.URL, "http://127.0.0.1:")
	})
	laptop.tailscale("up")
	eventually(t, "the link is on the tailnet again", onTailnet)
	eventually(t, "the phone ends the review", func() bool {
		return phone.lavish("end", file).Session.Status == "ended"
	})
}
