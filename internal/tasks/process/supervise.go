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
	// endPatience is how long a process has between being asked to end and being killed.
	endPatience = 1500 * time.Millisecond
	logPace     = 300 * time.Millisecond
)

// Supervise runs in a process of its own, between the server and the agent. It reads a Job, and runs it
// until it exits or the lifeline closes. So no agent outlives the server, however that dies.
func Supervise(ctx context.Context, lifeline io.Reader, reports io.Writer) error {
	var job Job
	if err := json.NewDecoder(lifeline).Decode(&job); err != nil {
		return err
	} else if len(job.Agent.Command) == 0 {
		return errors.New("the job has no command")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		stop()
	}()
	tell := func(news report) { _ = json.NewEncoder(reports).Encode(news) } // the server may be gone
	log, output := openLog(job.LogFile), &tail{limit: maxOutputBytes}
	agent, drain, err := start(job, io.MultiWriter(log, output), log)
	if err == nil {
		tell(report{PID: agent.Pid})
		err = watch(ctx, follow(agent), func() {
			if log.flush() {
				tell(report{})
			}
		})
		drain()
		log.flush()
	}
	last := report{Ended: true, Output: output.reply()}
	if err != nil {
		last.Failure = err.Error()
	}
	tell(last)
	return nil
}

func watch(ctx context.Context, processes *tree, meanwhile func()) error {
	defer processes.end()
	for again := time.Tick(logPace); ; {
		select {
		case <-again:
			meanwhile()
		case err := <-processes.exited:
			return err
		case <-ctx.Done():
			return errors.New("it was told to end")
		}
	}
}

// start returns the agent, and a function that waits for the rest of its output. The pipes are not
// exec's, since the tree waits for the process itself.
func start(job Job, stdout, stderr io.Writer) (agent *os.Process, drain func(), err error) {
	command := exec.Command(job.Agent.Command[0], job.Agent.Command[1:]...)
	command.Dir, command.SysProcAttr = job.Folder, ownGroup()
	stdin, err1 := command.StdinPipe()
	out, err2 := command.StdoutPipe()
	errs, err3 := command.StderrPipe()
	if err = errors.Join(err1, err2, err3, adoptOrphans()); err == nil {
		err = command.Start()
	}
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("the command %s was not found", job.Agent.Command[0])
	} else if err != nil {
		return nil, nil, fmt.Errorf("it could not be started: %w", err)
	}
	go func() {
		_, _ = io.WriteString(stdin, job.Prompt) // an agent need not read it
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
		case <-time.After(time.Second): // a process that got away may hold the pipes
		}
	}, nil
}
