package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

// binary is the product, built once for every test here.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "lavish-bin-")
	if err == nil {
		err = os.Chmod(dir, 0o755) // some tests run it as another user
	}
	if err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, "lavish")
	status := 1
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		log.Printf("%v\n%s", err, output)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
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

// post sends a body to the prompts route of a link.
func post(link, body string) error {
	status, answer, err := callLink(link, "prompts", strings.NewReader(body))
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("%d: %s", status, answer)
	}
	return err
}

// routeOf returns the address of one of a link's routes, and its token.
func routeOf(link, name string) (address, token string) {
	page, token, _ := strings.Cut(link, "?t=")
	return strings.Replace(page, "/session/", "/api/", 1) + "/" + name, token
}

func callLink(link, route string, body io.Reader) (status int, answer string, err error) {
	address, token := routeOf(link, route)
	request, err := http.NewRequest(http.MethodPost, address, body)
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), errors.Join(err, response.Body.Close())
}
