package verify

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"vcgen/kernel"
	"vcgen/lazy"
	"vcgen/report"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
	"vcgen/verify/refute"
)

// Session is translated input, with the solvers that work on it. Use it from one goroutine at a time.
type Session struct {
	opts       Options
	strategies simplify.Set
	programs   []*kernel.Program
	pool       *solver.Pool
	workers    workers

	subjects []*subject // all that can be checked, in order of place
	ofProc   map[*kernel.Proc]*subject
	ofLemma  map[*kernel.Lemma]*subject

	lock        sync.Mutex
	refiners    map[refinerKey]*lazy.Refiner
	refutations []refutation
}

// subject is a procedure or a lemma that can get a verdict.
type subject struct {
	kernel.Pos
	id, name string
	program  *kernel.Program
	proc     *kernel.Proc  // nil for a lemma
	lemma    *kernel.Lemma // nil for a procedure
	// wanted says that the run asks for its verdict, and mine that this shard is to give it.
	wanted, mine bool
}

type refinerKey struct {
	program    *kernel.Program
	strategies simplify.Set
}

// refutation is a counterexample in the kernel's terms, from which a replay can be made.
type refutation struct {
	ID      string // of the function in the report
	Program *kernel.Program
	Proc    *kernel.Proc // nil for a lemma
	*refute.Counterexample
}

// Open translates files as [Load] does, and starts a session on them. The caller must close it.
func Open(paths []string, opts Options) (*Session, error) {
	if opts.Reference != "" {
		return openWithReference(paths, opts)
	}
	return open(paths, opts)
}

func open(paths []string, opts Options) (*Session, error) {
	if err := opts.complete(); err != nil {
		return nil, err
	}
	pool := solver.NewPool(opts.pool(opts.cacheDir()))
	warm := sync.OnceFunc(pool.Warm)
	timer := time.AfterFunc(warmAfter, warm)
	programs, err := Load(paths, opts)
	if !timer.Stop() {
		warm() // waits for the timer's call
	}
	var session *Session
	if err == nil {
		session, err = newSession(programs, opts, pool)
	}
	if err != nil {
		pool.Close()
	}
	if errors.Is(err, errNothingToVerify) && len(paths) > 0 {
		return nil, kernel.Errorf(kernel.Pos{File: paths[0], Line: 1, Col: 1}, "%v", err)
	}
	return session, err
}

// warmAfter is how long a translation runs before a solver is started beside it.
// Input that takes longer nearly always needs one, and Z3 takes about 14 ms to start.
const warmAfter = 4 * time.Millisecond

var errNothingToVerify = errors.New("nothing to verify: the input has no function body and no lemma")

// NewSession starts a session on programs from any front end. The caller must close it.
func NewSession(programs []*kernel.Program, opts Options) (*Session, error) {
	if err := opts.complete(); err != nil {
		return nil, err
	}
	return newSession(programs, opts, solver.NewPool(opts.pool(opts.cacheDir())))
}

func newSession(programs []*kernel.Program, opts Options, pool *solver.Pool) (*Session, error) {
	s := &Session{
		opts: opts, pool: pool, programs: programs, workers: newWorkers(opts.Jobs),
		ofProc: map[*kernel.Proc]*subject{}, ofLemma: map[*kernel.Lemma]*subject{}, refiners: map[refinerKey]*lazy.Refiner{},
	}
	var err error
	if s.strategies, err = simplify.ParseSet(opts.Simplify); err != nil {
		return nil, err
	}
	s.listSubjects()
	if !opts.allContracts { // lint needs no body
		if err := s.choose(); err != nil {
			return nil, err
		}
	}
	if opts.Solver != "" {
		if err := s.pool.Available(); err != nil {
			return nil, &Fault{err}
		}
	}
	return s, nil
}

func (o Options) pool(cacheDir string) solver.Config {
	return solver.Config{Solver: o.Solver, Jobs: o.Jobs, Timeout: o.Timeout, CacheDir: cacheDir}
}

// cacheDir returns "" for no cache.
func (o Options) cacheDir() string {
	if o.NoCache {
		return ""
	}
	if dir := os.Getenv("VCGEN_CACHE"); dir != "" {
		return dir
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(base, "vcgen")
}

// Close stops the solvers.
func (s *Session) Close() { s.pool.Close() }

func (s *Session) listSubjects() {
	taken := map[string]bool{}
	add := func(sub *subject) *subject {
		for taken[sub.id] { // by a subject of another program
			sub.id += "@" + sub.File
		}
		taken[sub.id] = true
		s.subjects = append(s.subjects, sub)
		return sub
	}
	for _, program := range s.programs {
		for _, proc := range program.Procs {
			if proc.Verify && proc.HasBody {
				s.ofProc[proc] = add(&subject{Pos: proc.Pos, id: proc.ID, name: proc.Name, program: program, proc: proc})
			}
		}
		for _, lemma := range program.Lemmas {
			if lemma.Mode != kernel.Admitted {
				s.ofLemma[lemma] = add(&subject{Pos: lemma.Pos, id: lemma.ID, name: lemma.Name, program: program, lemma: lemma})
			}
		}
	}
	slices.SortStableFunc(s.subjects, func(a, b *subject) int { return report.Place(a.Pos).Compare(report.Place(b.Pos)) })
}

// choose applies Functions, and deals what is left to the shards in turn.
func (s *Session) choose() error {
	asked, found := map[string]bool{}, map[string]bool{}
	for _, name := range s.opts.Functions {
		asked[name] = true
	}
	count := 0
	for _, sub := range s.subjects {
		if sub.wanted = len(asked) == 0 || asked[sub.name] || asked[sub.id]; sub.wanted {
			found[sub.name], found[sub.id] = true, true
			sub.mine = s.opts.Shards == 0 || count%s.opts.Shards+1 == s.opts.Shard
			count++
		}
	}
	for _, name := range s.opts.Functions {
		if !found[name] {
			return fmt.Errorf("nothing to verify: no function with a body, and no lemma, is called %q", name)
		}
	}
	if count == 0 {
		return errNothingToVerify
	}
	return nil
}

// chosen returns the subjects that this session is to check.
func (s *Session) chosen() []*subject {
	return slices.DeleteFunc(slices.Clone(s.subjects), func(sub *subject) bool { return !sub.mine })
}

// isLeftOut reports whether the run takes the contract of a procedure with a body on trust.
func (s *Session) isLeftOut(proc *kernel.Proc) bool {
	sub := s.ofProc[proc]
	return proc.HasBody && proc.Contract != nil && !proc.Inline && (proc.ByContract || sub == nil || !sub.wanted)
}

func (s *Session) refiner(program *kernel.Program, strategies simplify.Set) *lazy.Refiner {
	s.lock.Lock()
	defer s.lock.Unlock()
	key := refinerKey{program, strategies}
	if s.refiners[key] == nil {
		s.refiners[key] = lazy.New(program, strategies)
	}
	return s.refiners[key]
}

// SolverVersions describes the solvers that a choice of [Options.Solver] gives, a line for each.
func SolverVersions(choice string) []string {
	pool := solver.NewPool(solver.Config{Solver: choice})
	defer pool.Close()
	if err := pool.Available(); err != nil {
		return []string{err.Error()}
	}
	return pool.Versions()
}
