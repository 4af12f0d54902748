package process

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// killDelay is how long a process has between being asked to end and being killed.
	killDelay = 1500 * time.Millisecond
	// flushInterval is how often the log is written to its file.
	flushInterval = 300 * time.Millisecond
)

// Supervise runs in a process of its own, between the server and the agent. It reads a Job, and runs it
// until it exits or the lifeline closes. So no agent outlives the server, however that dies.
func Supervise(ctx context.Context, lifeline io.Reader, reports io.Writer) error {
	var job Job
	if err := json.NewDecoder(lifeline).Decode(&job); err != nil {
		return err
	}
	if len(job.Agent.Command) == 0 {
		return errors.New("the job has no command")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		stop()
	}()
	send := func(line report) { _ = json.NewEncoder(reports).Encode(line) } // The server may be gone.
	log := openLog(job.LogFile)
	output := &tail{limit: maxOutputBytes}
	agent, drain, err := start(job, io.MultiWriter(log, output), log)
	if err == nil {
		send(report{PID: agent.Pid})
		err = watch(ctx, follow(agent), func() {
			if log.flush() {
				send(report{})
			}
		})
		drain()
		log.flush()
	}
	last := report{Ended: true, Output: output.reply()}
	if err != nil {
		last.Failure = err.Error()
	}
	send(last)
	return nil
}

// watch waits for the agent to exit or for ctx to end, and then ends every process of the tree.
func watch(ctx context.Context, processes *tree, onTick func()) error {
	defer processes.end()
	ticks := time.Tick(flushInterval)
	for {
		select {
		case <-ticks:
			onTick()
		case err := <-processes.exited:
			return err
		case <-ctx.Done():
			return errors.New("it was told to end")
		}
	}
}

// start returns the agent, and a function that waits for the rest of its output. It copies the output itself,
// because exec would finish doing so only in Wait, and it is the tree that waits for the process.
func start(job Job, stdout, stderr io.Writer) (agent *os.Process, drain func(), err error) {
	command := exec.Command(job.Agent.Command[0], job.Agent.Command[1:]...)
	command.Dir, command.SysProcAttr = job.Folder, ownGroup()
	stdin, out, errs, err := startWithPipes(command)
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("the command %s was not found", job.Agent.Command[0])
	}
	if err != nil {
		return nil, nil, fmt.Errorf("it could not be started: %w", err)
	}
	go func() {
		_, _ = io.WriteString(stdin, job.Prompt) // An agent need not read it.
		_ = stdin.Close()
	}()
	var copies sync.WaitGroup
	copies.Go(func() { _, _ = io.Copy(stdout, out) })
	copies.Go(func() { _, _ = io.Copy(stderr, errs) })
	copied := make(chan struct{})
	go func() {
		copies.Wait()
		close(copied)
	}()
	return command.Process, func() {
		select {
		case <-copied:
		case <-time.After(time.Second): // A process that escaped the tree may still hold the pipes.
		}
	}, nil
}

func startWithPipes(command *exec.Cmd) (stdin io.WriteCloser, stdout, stderr io.Reader, err error) {
	if err := adoptOrphans(); err != nil {
		return nil, nil, nil, err
	}
	stdin, err = command.StdinPipe()
	if err != nil {
		return nil, nil, nil, err
	}
	stdout, err = command.StdoutPipe()
	if err != nil {
		return nil, nil, nil, err
	}
	stderr, err = command.StderrPipe()
	if err != nil {
		return nil, nil, nil, err
	}
	return stdin, stdout, stderr, command.Start()
}
