package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"
)

// This file holds the ways in which a command is ended from outside.

// signalled is the cause of a context that a signal ended.
type signalled struct{ signal syscall.Signal }

func (s signalled) Error() string { return "got the signal " + s.signal.String() }

// untilSignalled returns a context that SIGINT and SIGTERM end. After the first
// signal, a second has its usual effect.
func untilSignalled() (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		select {
		case received := <-signals:
			signal.Stop(signals)
			cancel(signalled{received.(syscall.Signal)})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}

// interruptible runs a step that a signal may end. If one came, that is the error, whatever the step returned.
func interruptible(step func(context.Context) error) error {
	ctx, stop := untilSignalled()
	defer stop()
	err := step(ctx)
	if ended, ok := errors.AsType[signalled](context.Cause(ctx)); ok {
		return ended
	}
	return err
}

// followLauncher ends this command when the npm launcher that started it is killed. A poll would otherwise go on
// taking notes that nobody reads.
func followLauncher() {
	const setting = "LAVISH_AXI_LAUNCHER"
	launcher, err := strconv.Atoi(os.Getenv(setting))
	if err != nil {
		return
	}
	// What this command starts has another parent, and must not inherit the setting.
	if err := os.Unsetenv(setting); err != nil {
		return
	}
	go func() {
		for os.Getppid() == launcher {
			time.Sleep(100 * time.Millisecond)
		}
		os.Exit(1)
	}()
}
