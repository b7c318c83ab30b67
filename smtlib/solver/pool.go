package solver

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"vcgen/kernel/term"
	"vcgen/smtlib"
)

const (
	defaultTimeout  = 10 * time.Second
	defaultMemoryMB = 2048
)

// Config describes a pool. Its zero value is usable.
type Config struct {
	// Solver is "z3", "cvc5" or a path, and is then the only solver used.
	// If it is empty, the pool uses whichever are installed, Z3 first.
	Solver string
	// Jobs is how many solvers may work at once; by default, one per core.
	Jobs int
	// Timeout is the most wall time that any one query gets; by default, 10 s.
	Timeout time.Duration
	// MemoryMB limits each process; by default, to 2048.
	MemoryMB int
	// CacheDir is where answers are kept between runs. If it is empty, none are.
	CacheDir string
}

// Quantifiers says how hard a solver tries to instantiate.
type Quantifiers uint8

// The ways to instantiate.
const (
	Standard   Quantifiers = iota // the solver's default
	Matching                      // by patterns alone, which gives up quickly
	Exhaustive                    // also by enumeration, in cvc5
)

// Tuning says how to run a query. Its zero value is the pool's first solver, with no budget.
type Tuning struct {
	smtlib.Options
	// Prefer names the solver to use if the pool has it: see [Pool.Has].
	Prefer Family
	// Budget is in Z3's resource units, a few million to the second; 0 is unlimited.
	Budget int
	// Timeout shortens the pool's.
	Timeout time.Duration
	// Fresh uses a process with no history, so that the answer depends on the query alone.
	Fresh       bool
	Quantifiers Quantifiers
	// Tactic is for Z3's check-sat-using, as in "default". cvc5 ignores it.
	Tactic string
	Seed   int
	// Hasty keeps Z3 from its complete procedure for nonlinear reals, which obeys neither budget nor clock.
	Hasty bool
	// Cores allows [Session.Core].
	Cores bool
}

// Status is a solver's answer.
type Status uint8

// The answers.
const (
	Unknown Status = iota
	Sat
	Unsat
)

var statusNames = [...]string{"unknown", "sat", "unsat"}

func (s Status) String() string { return statusNames[s] }

func statusNamed(name string) (Status, bool) {
	i := slices.Index(statusNames[:], name)
	return Status(max(i, 0)), i >= 0
}

// Result is the outcome of one query.
type Result struct {
	Status Status
	// Reason says why the status is [Unknown].
	Reason string
	Solver Family
	Time   time.Duration
	Bytes  int // of SMT-LIB
	Cached bool
}

// Stats counts a pool's work.
type Stats struct {
	Processes, Queries, CacheHits int64
	// Unsettled counts the requests that the clock, the memory limit or a fault cut short.
	Unsettled int64
	Faults    int64         // replies that were wrong or missing
	Time      time.Duration // spent waiting for answers
}

// Pool runs queries on solver processes. It is safe for concurrent use.
type Pool struct {
	config   Config
	cache    cache
	programs func() ([]*program, error)
	working  chan struct{}
	// proved holds the keys of the queries that were unsat. Inlined callees and split cases ask the same again.
	proved sync.Map

	mutex   sync.Mutex
	idle    []*process
	alive   map[*process]bool
	closed  bool
	warming sync.WaitGroup

	processes, queries, hits, unsettled, faults, nanoseconds atomic.Int64
}

var errClosed = errors.New("the solver pool is closed")

// NewPool returns a pool, which starts nothing until it is asked something.
func NewPool(config Config) *Pool {
	config.Timeout = cmp.Or(max(config.Timeout, 0), defaultTimeout)
	config.MemoryMB = cmp.Or(max(config.MemoryMB, 0), defaultMemoryMB)
	config.Jobs = cmp.Or(max(config.Jobs, 0), runtime.GOMAXPROCS(0))
	return &Pool{
		config: config, cache: cache(config.CacheDir), working: make(chan struct{}, config.Jobs), alive: map[*process]bool{},
		programs: sync.OnceValues(func() ([]*program, error) { return findAll(config.Solver) }),
	}
}

func findAll(choice string) ([]*program, error) {
	names := []string{choice}
	if choice == "" {
		names = []string{string(Z3), string(CVC5)}
	}
	var found []*program
	var missing error
	for _, name := range names {
		if prog, err := find(name); err == nil {
			found = append(found, prog)
		} else if missing == nil {
			missing = err
		}
	}
	if len(found) == 0 {
		return nil, missing
	}
	return found, nil
}

// Available returns an error that wraps [ErrMissing] if there is no solver to run.
func (p *Pool) Available() error {
	_, err := p.programs()
	return err
}

// Has reports whether the pool can run a solver of a family.
func (p *Pool) Has(family Family) bool {
	prog, err := p.choose(family)
	return err == nil && prog.family == family
}

// First returns the family of the solver that a tuning gets by default, or "" if there is none.
func (p *Pool) First() Family {
	if prog, err := p.choose(""); err == nil {
		return prog.family
	}
	return ""
}

func (p *Pool) choose(family Family) (*program, error) {
	programs, err := p.programs()
	if err != nil {
		return nil, err
	}
	return programs[max(0, slices.IndexFunc(programs, func(prog *program) bool { return prog.family == family }))], nil
}

// Versions runs each of the pool's solvers to ask its version.
func (p *Pool) Versions() []string {
	programs, _ := p.programs() // none is an answer too
	versions := make([]string, len(programs))
	for i, prog := range programs {
		versions[i] = cmp.Or(prog.version(), "unknown version") + " (" + prog.path + ")"
	}
	return versions
}

// Timeout returns the most wall time that a query gets.
func (p *Pool) Timeout() time.Duration { return p.config.Timeout }

// Unsettle records that a caller's own clock has cut some work short.
func (p *Pool) Unsettle() { p.unsettled.Add(1) }

// Stats returns the pool's counts so far.
func (p *Pool) Stats() Stats {
	return Stats{p.processes.Load(), p.queries.Load(), p.hits.Load(), p.unsettled.Load(), p.faults.Load(), time.Duration(p.nanoseconds.Load())}
}

// Warm starts a solver in the background, so that the first query need not wait for it.
// It does nothing once there is a cache, which may well have every answer.
func (p *Pool) Warm() {
	if p.cache.exists() {
		return
	}
	p.warming.Go(func() {
		prog, err := p.choose("")
		if err != nil {
			return // the first query reports it
		}
		if child, err := p.spawn(prog, prog.arguments(Tuning{}, p.config.MemoryMB)); err == nil {
			// Z3 builds its context, which is most of its start-up, at the first push.
			_, _ = child.in.Write(append(child.unsent, "(push 1)\n(pop 1)\n"...))
			child.unsent = nil
			p.giveBack(child)
		}
	})
}

// Close kills every solver. Queries that are under way fail.
func (p *Pool) Close() {
	p.warming.Wait()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for child := range p.alive {
		child.kill()
	}
	p.closed, p.idle = true, nil
	clear(p.alive)
}

// Check asks whether closed bool terms can all hold. The error is a [*Fault],
// wraps [ErrMissing], or is the context's; the status is then [Unknown].
func (p *Pool) Check(ctx context.Context, assertions []*term.Term, tuning Tuning) (Result, error) {
	session := p.Open(ctx, tuning)
	defer session.Close()
	session.Assert(assertions...)
	return session.Check()
}

func kindOf(prog *program, args []string) string { return prog.path + " " + strings.Join(args, " ") }

func (p *Pool) take(prog *program, tuning Tuning) (*process, error) {
	args := prog.arguments(tuning, p.config.MemoryMB)
	if !tuning.Fresh {
		p.warming.Wait()
		kind := kindOf(prog, args)
		p.mutex.Lock()
		if i := slices.IndexFunc(p.idle, func(child *process) bool { return child.kind == kind }); i >= 0 {
			defer p.mutex.Unlock()
			child := p.idle[i]
			p.idle = slices.Delete(p.idle, i, i+1)
			return child, nil
		}
		p.mutex.Unlock()
	}
	return p.spawn(prog, args)
}

func (p *Pool) spawn(prog *program, args []string) (*process, error) {
	child, err := start(prog, args, p.config.MemoryMB)
	if err != nil {
		return nil, err
	}
	child.kind = kindOf(prog, args)
	p.processes.Add(1)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		child.kill()
		return nil, errClosed
	}
	p.alive[child] = true
	return child, nil
}

func (p *Pool) giveBack(child *process) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.idle = append(p.idle, child); len(p.idle) > 2*p.config.Jobs {
		oldest := p.idle[0]
		p.idle = p.idle[1:]
		delete(p.alive, oldest)
		oldest.kill()
	}
}

func (p *Pool) discard(child *process) {
	child.kill()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.alive, child)
}

// request waits for a free job, and then for the process.
func (p *Pool) request(ctx context.Context, child *process, limit time.Duration) (smtlib.Reply, time.Duration, error) {
	select {
	case p.working <- struct{}{}:
	case <-ctx.Done():
		return smtlib.Reply{}, 0, context.Cause(ctx)
	}
	defer func() { <-p.working }()
	began := time.Now()
	// The solver's own limit comes first, since that keeps the process.
	reply, err := child.request(ctx, limit+limit/10+250*time.Millisecond)
	elapsed := time.Since(began)
	p.nanoseconds.Add(int64(elapsed))
	if _, isFault := errors.AsType[*Fault](err); isFault {
		p.faults.Add(1)
	}
	return reply, elapsed, err
}
