//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A job is repeated, more often if that is cheap, and its median run is kept.
	minRepeats, maxRepeats = 3, 9
	repeatFor              = 700 * time.Millisecond
)

// job is a command line, with the folder that it runs in.
type job struct {
	dir  string
	argv []string
}

// cost is what one run of a job took, with all the processes that it started.
type cost struct {
	wall, cpu time.Duration
	peakMB    float64 // of the largest process
	exit      int
	timedOut  bool
	output    string
}

// adoptOrphans makes this process the parent of the solvers that a tool leaves unreaped, so that their CPU time is counted.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// measure returns the median run of j.
func (b *bench) measure(j job) cost {
	var runs []cost
	for start := time.Now(); runs == nil || len(runs) < minRepeats && !runs[0].timedOut || len(runs) < maxRepeats && time.Since(start) < repeatFor; {
		runs = append(runs, b.once(j))
	}
	slices.SortFunc(runs, func(x, y cost) int { return cmp.Compare(x.wall, y.wall) })
	return runs[len(runs)/2]
}

func (b *bench) once(j job) cost {
	// A file, unlike a pipe, does not make the wait last until every child has closed it.
	output, err := os.Create(b.path("output"))
	check(err)
	defer output.Close()
	ctx, cancel := context.WithTimeout(context.Background(), b.limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, j.argv[0], j.argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = j.dir, output, output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		log.Fatal(err)
	}
	c := cost{wall: time.Since(start), exit: cmd.ProcessState.ExitCode(), timedOut: ctx.Err() != nil}
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		c.add(usage)
	}
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails if nothing is left
	for {
		var usage syscall.Rusage
		if _, err := syscall.Wait4(-1, nil, 0, &usage); err == nil {
			c.add(&usage)
		} else if !errors.Is(err, syscall.EINTR) {
			break
		}
	}
	text, err := os.ReadFile(output.Name())
	check(err)
	c.output = string(text)
	return c
}

func (c *cost) add(usage *syscall.Rusage) {
	c.cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	c.peakMB = max(c.peakMB, float64(usage.Maxrss)/1024)
}

// String gives wall time, CPU time and peak memory, as one cell of a table.
func (c cost) String() string {
	if c.timedOut {
		return fmt.Sprintf("over %.0f s", c.wall.Seconds())
	}
	return fmt.Sprintf("%d / %d / %.0f", c.wall.Milliseconds(), c.cpu.Milliseconds(), c.peakMB)
}

// expecting is like String, and points out an exit code that is not among those wanted.
func (c cost) expecting(codes ...int) string {
	if c.timedOut || slices.Contains(codes, c.exit) {
		return c.String()
	}
	return fmt.Sprintf("%v (exit %d)", c, c.exit)
}
