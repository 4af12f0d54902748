package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// serverStatus returns one column of ps for the server. Both tools start it with its port among the arguments.
func (t *tool) serverStatus(column string) string {
	processes := must(exec.Command("ps", "-A", "-ww", "-o", column+"=,args=").Output())
	for line := range strings.Lines(string(processes)) {
		if strings.Contains(line, " server ") && strings.Contains(line, "--port "+t.port) {
			return strings.Fields(line)[0]
		}
	}
	panic("no server runs on port " + t.port)
}

// memory returns the server's resident size in MB.
func (t *tool) memory() float64 { return firstNumber(t.serverStatus("rss")) / 1024 }

// peakMemory returns the largest resident size that the server has had, in bytes.
func (t *tool) peakMemory() float64 {
	status := must(os.ReadFile(filepath.Join("/proc", t.serverStatus("pid"), "status")))
	_, kilobytes, _ := strings.Cut(string(status), "VmHWM:")
	return firstNumber(kilobytes) * 1024
}

// cpuFor returns the milliseconds of CPU that the server spends on some work, and on what that work sets off.
func (t *tool) cpuFor(work func()) float64 {
	pid := t.serverStatus("pid")
	before := cpuOnceIdle(pid)
	work()
	return cpuOnceIdle(pid) - before
}

func cpuOnceIdle(pid string) float64 {
	const window, idleMilliseconds = 200 * time.Millisecond, 5
	used := cpuSoFar(pid)
	for {
		time.Sleep(window)
		earlier := used
		used = cpuSoFar(pid)
		if used-earlier < idleMilliseconds {
			return used
		}
	}
}

// cpuSoFar adds up the threads' times, because the process's own figure counts only in steps of 10 ms.
func cpuSoFar(pid string) (milliseconds float64) {
	for _, thread := range must(filepath.Glob(filepath.Join("/proc", pid, "task/*/schedstat"))) {
		milliseconds += firstNumber(string(must(os.ReadFile(thread)))) / 1e6
	}
	return milliseconds
}

func firstNumber(text string) float64 { return must(strconv.ParseFloat(strings.Fields(text)[0], 64)) }
