package solver

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"vcgen/smtlib"
)

// Fault is the error of a solver that crashed, refused a command or printed rubbish.
type Fault struct {
	Solver, Problem string
}

func (f *Fault) Error() string { return fmt.Sprintf("solver %s failed: %s", f.Solver, f.Problem) }

// TimeLimit is the [Result.Reason] of a query that the clock stopped.
const TimeLimit = "time limit"

// The ways in which a sound solver can be stopped.
var (
	errWatchdog = errors.New(TimeLimit)
	errMemory   = errors.New("memory limit")
)

// process is one running solver.
type process struct {
	program *program
	command *exec.Cmd
	kind    string // processes of one kind are interchangeable
	in, out *os.File
	replies *bufio.Reader
	stderr  head
	ended   sync.Once
	release func()
	wait    func() // collects the process, once

	requests int
	unsent   []byte // commands that go out with the next request
	settings string // those in force
}

// head keeps the start of what is written to it.
type head struct{ text []byte }

const (
	maxQuoted = 300
	// pipeBytes fit in an empty pipe on Linux and macOS. Elsewhere the watchdog ends a write that blocks.
	pipeBytes = 16 << 10
)

func (h *head) Write(data []byte) (int, error) {
	h.text = append(h.text, data[:min(len(data), maxQuoted-len(h.text))]...)
	return len(data), nil
}

func start(prog *program, args []string, memoryMB int) (*process, error) {
	childIn, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = childIn.Close() }()
	out, childOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	defer func() { _ = childOut.Close() }()
	p := &process{program: prog, command: exec.Command(prog.path, args...), in: in, out: out, replies: bufio.NewReader(out)}
	p.command.Stdin, p.command.Stdout, p.command.Stderr = childIn, childOut, &p.stderr
	p.command.WaitDelay = 100 * time.Millisecond
	if p.release, err = launch(p.command, uint64(memoryMB)<<20); err != nil {
		return nil, errors.Join(&Fault{prog.path, err.Error()}, in.Close(), out.Close())
	}
	p.unsent = []byte(prog.greeting())
	p.wait = sync.OnceFunc(func() { _ = p.command.Wait() }) // it is always killed, so its status says nothing
	return p, nil
}

// stop ends the process and whatever it started, and does not wait.
func (p *process) stop() {
	p.ended.Do(func() {
		p.release()
		_, _ = p.in.Close(), p.out.Close()
	})
}

// kill ends the process, and collects it in the background.
func (p *process) kill() {
	p.stop()
	go p.wait()
}

// request sends the unsent commands, and returns the one reply that they call for.
// After an error the process is dead.
func (p *process) request(ctx context.Context, limit time.Duration) (smtlib.Reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errWatchdog)
	defer cancel()
	disarm := context.AfterFunc(ctx, p.stop)
	p.requests++
	word := "done" + strconv.Itoa(p.requests)
	text := append(p.unsent, "(echo \""+word+"\")\n"...)
	p.unsent = nil
	// A solver that prints while it reads would block a writer that did not read too.
	// A failed write shows as a missing reply.
	if write := func() { _, _ = p.in.Write(text) }; len(text) <= pipeBytes {
		write()
	} else {
		go write()
	}

	reply, problem := p.receive(word)
	if !disarm() {
		p.kill()
		return reply, context.Cause(ctx)
	}
	if problem == "" {
		return reply, nil
	}
	p.stop()
	p.wait()
	problem = strings.TrimSpace(problem + " " + strings.Join(strings.Fields(string(p.stderr.text)), " "))
	// Z3 reports a time limit that falls inside a tactic as an error.
	if strings.Contains(problem, "tactic failed: canceled") {
		return reply, errWatchdog
	}
	if strings.Contains(problem, "out of memory") || strings.Contains(problem, "bad_alloc") {
		return reply, errMemory
	}
	return reply, &Fault{p.program.path, strings.ToValidUTF8(problem, "?")}
}

func (p *process) receive(word string) (reply smtlib.Reply, problem string) {
	for _, last := range []bool{false, true} {
		next, err := smtlib.ReadReply(p.replies)
		switch {
		case errors.Is(err, smtlib.ErrMalformed):
			return reply, "it printed rubbish"
		case err != nil:
			return reply, "it ended without an answer"
		case last != (strings.Trim(next.Atom, `"`) == word), !last && !isAnswer(next):
			return reply, unexpected(next)
		case !last:
			reply = next
		}
	}
	return reply, ""
}

func isAnswer(r smtlib.Reply) bool {
	_, isStatus := statusNamed(r.Atom)
	return isStatus || r.Atom == "" && (len(r.List) == 0 || r.List[0].Atom != "error")
}

func unexpected(r smtlib.Reply) string { return fmt.Sprintf("it printed %.*q", maxQuoted, r.String()) }
