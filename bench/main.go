// Command bench times the built binary as an agent would meet it.
//
//	go run ./bench BINARY PAGE
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

const runs = 31

type product struct {
	binary string
	env    []string
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: bench BINARY PAGE")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(binary, page string) (err error) {
	state, err := os.MkdirTemp("", "lavish-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(state)) }()
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	port := strconv.Itoa(probe.Addr().(*net.TCPAddr).Port)
	_ = probe.Close()
	p := product{binary, []string{"LAVISH_AXI_STATE_DIR=" + state, "LAVISH_AXI_PORT=" + port, "LAVISH_AXI_NO_OPEN=1"}}
	defer func() { err = errors.Join(err, p.call("stop")) }()

	for _, measure := range []struct {
		name          string
		before, timed []string
	}{
		{"open, server cold", []string{"stop"}, []string{page}},
		{"open, server warm", nil, []string{page}},
		{"poll with nothing to deliver", nil, []string{"poll", page, "--timeout-ms", "0"}},
		{"bare command", nil, []string{}},
	} {
		median, err := p.median(measure.before, measure.timed)
		if err != nil {
			return err
		}
		fmt.Printf("%-30s %6.1f ms\n", measure.name, median.Seconds()*1000)
	}
	return printMemory(port)
}

func (p product) call(args ...string) error {
	command := exec.Command(p.binary, args...)
	command.Env = p.env
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("lavish %v: %w\n%s", args, err, output)
	}
	return nil
}

func (p product) median(before, timed []string) (time.Duration, error) {
	var times []time.Duration
	for range runs {
		if before != nil {
			if err := p.call(before...); err != nil {
				return 0, err
			}
		}
		start := time.Now()
		if err := p.call(timed...); err != nil {
			return 0, err
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	return times[runs/2], nil
}

func printMemory(port string) error {
	response, err := http.Get("http://127.0.0.1:" + port + "/health")
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var health struct{ PID int }
	if err := json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&health); err != nil {
		return err
	}
	resident, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(health.PID)).Output()
	if err != nil {
		return err
	}
	kilobytes, err := strconv.Atoi(strings.TrimSpace(string(resident)))
	fmt.Printf("%-30s %6.1f MB\n", "server memory, one review", float64(kilobytes)/1024)
	return err
}
