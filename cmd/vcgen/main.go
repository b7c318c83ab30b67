// Command vcgen proves C and C# routines against their contracts, or shows an input that breaks them.
//
// It holds no logic: flags go in to package verify, and package report writes what comes out.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"vcgen/report"
	"vcgen/verify"
)

const (
	exitInterrupted = 130
	// tidyTime is how long an interrupted command may take to stop its solvers.
	tidyTime = 200 * time.Millisecond
)

// ballastBytes puts off the first garbage collection, which most runs then never need. It is
// never touched, so it takes no memory, and a large run's heap grows by only this much.
const ballastBytes = 56 << 20

func main() {
	ballast := make([]byte, ballastBytes)
	code := run()
	runtime.KeepAlive(ballast)
	os.Exit(code)
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// With a listener, a write to a closed pipe returns an error and does not end the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	finished := make(chan error, 1)
	go func() { finished <- newRootCommand().ExecuteContext(ctx) }()
	select {
	case err := <-finished:
		if ctx.Err() == nil {
			return conclude(err)
		}
	case <-ctx.Done():
		select {
		case <-finished:
		case <-time.After(tidyTime):
		}
	}
	fmt.Fprintln(os.Stderr, "vcgen: interrupted")
	return exitInterrupted
}

// exitCode is the error of a command that has said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// conclude prints the error that a command ended with, and returns the exit code.
func conclude(err error) int {
	if err == nil {
		return report.ExitVerified
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	message := report.Printable(err.Error())
	if _, placed := errors.AsType[*verify.Diagnostic](err); !placed {
		message = "vcgen: " + message
	}
	fmt.Fprintln(os.Stderr, message)
	if _, ok := errors.AsType[*verify.Fault](err); ok {
		return report.ExitFault
	}
	return report.ExitBadInput
}
