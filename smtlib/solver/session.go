package solver

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"vcgen/kernel/term"
	"vcgen/smtlib"
)

// Session checks many formulas under the same hypotheses. It is for one goroutine.
// It takes up a job only while it waits for an answer, so sessions may nest.
type Session struct {
	// Budget starts as the tuning's, and may be changed between checks.
	Budget int

	ctx     context.Context
	pool    *Pool
	tuning  Tuning
	printer *smtlib.Printer

	hypotheses []*term.Term // not yet printed
	base       []byte       // the text of the others
	extra      []byte       // the text of the last check's own formulas
	inCheck    bool         // the printer has a scope open for those
	extras     []*term.Term

	program *program
	answer  *answer // that of the last check, unless it failed
	live    bool    // the child gave that answer, and not the cache

	child  *process
	sent   int // how much of base the child has
	pushes int
	scoped bool // the child has a scope open for a check
}

// Open starts a session. The caller must close it.
func (p *Pool) Open(ctx context.Context, tuning Tuning) *Session {
	tuning.Timeout = max(time.Millisecond, min(cmp.Or(tuning.Timeout, p.config.Timeout), p.config.Timeout))
	return &Session{Budget: tuning.Budget, ctx: ctx, pool: p, tuning: tuning, printer: smtlib.NewPrinter(tuning.Options)}
}

// Assert adds closed bool terms that hold in all later checks.
func (s *Session) Assert(hypotheses ...*term.Term) {
	s.hypotheses = append(s.hypotheses, hypotheses...)
}

// Check asks whether the hypotheses and extra can all hold. It keeps nothing of extra.
// Its errors are those of [Pool.Check], and the session outlives them.
func (s *Session) Check(extra ...*term.Term) (Result, error) {
	s.save()
	prog, err := s.pool.choose(s.tuning.Prefer)
	if err = cmp.Or(context.Cause(s.ctx), err); err != nil {
		return Result{Reason: err.Error()}, err
	}
	s.print(extra)
	s.tuning.Budget = s.Budget
	s.pool.queries.Add(1)
	s.program = prog
	result, err := s.recallOrSolve()
	result.Solver, result.Bytes = prog.family, len(s.base)+len(s.extra)
	return result, err
}

func (s *Session) recallOrSolve() (Result, error) {
	key := keyOf(s.program, s.tuning, s.base, s.extra)
	if _, isProved := s.pool.proved.Load(key); isProved {
		s.pool.hits.Add(1)
		return Result{Status: Unsat, Cached: true}, nil
	}
	if s.answer, s.live = s.pool.cache.load(key), false; s.answer != nil {
		s.pool.hits.Add(1)
		return Result{Status: s.answer.Status, Reason: s.answer.Reason, Cached: true}, nil
	}
	result, err := s.solve()
	if err == nil && (result.Status != Unknown || result.Reason == gaveUp) {
		if result.Status == Unsat && !s.tuning.Cores {
			s.pool.proved.Store(key, true)
		}
		s.answer = &answer{key: key, changed: true, Status: result.Status, Reason: result.Reason, Replies: map[string]string{}}
	} else {
		s.pool.Unsettle()
	}
	return result, err
}

// save ends the last check. Its answer is stored only now, with all that was asked about it.
func (s *Session) save() {
	if s.answer != nil && s.answer.changed {
		s.pool.cache.store(s.answer)
	}
	s.answer = nil
}

func (s *Session) print(extra []*term.Term) {
	if s.inCheck {
		s.printer.Pop()
	}
	s.base = append(s.base, s.printer.Assert(s.hypotheses...)...)
	s.hypotheses, s.extra, s.inCheck = nil, nil, len(extra) > 0
	if s.extras = extra; !s.inCheck {
		return
	}
	if s.printer.Push(); s.tuning.Cores {
		s.extra = s.printer.AssertNamed(extra...)
	} else {
		s.extra = s.printer.Assert(extra...)
	}
}

func (s *Session) solve() (Result, error) {
	if err := s.prepare(s.program); err != nil {
		return Result{Reason: err.Error()}, err
	}
	reply, elapsed, err := s.request(s.program.check(s.tuning, s.printer.IsNonlinear()))
	s.live = err == nil
	status, isStatus := statusNamed(reply.Atom)
	switch {
	case errors.Is(err, errWatchdog) || errors.Is(err, errMemory):
		return Result{Reason: err.Error(), Time: elapsed}, nil
	case err == nil && !isStatus:
		err = s.fault(reply)
	}
	result := Result{Status: status, Time: elapsed}
	switch {
	case err != nil:
		result.Status, result.Reason = Unknown, err.Error()
	case status != Unknown:
	case elapsed >= s.tuning.Timeout:
		result.Reason = errWatchdog.Error()
	default:
		result.Reason = gaveUp
	}
	return result, err
}

const gaveUp = "the solver gave up or spent its budget"

// prepare brings a process up to date with the session, short of the check itself.
func (s *Session) prepare(prog *program) error {
	if s.child == nil {
		child, err := s.pool.take(prog, s.tuning)
		if err != nil {
			return err
		}
		s.child, s.sent, s.pushes, s.scoped = child, 0, 0, false
	}
	child := s.child
	send := func(text string) { child.unsent = append(child.unsent, text...) }
	if s.scoped {
		send("(pop 1)\n")
	}
	if settings := prog.settings(s.tuning); settings != child.settings {
		send(settings)
		child.settings = settings
	}
	// A push would put Z3 in its incremental mode, which a fresh process is meant to avoid.
	if s.pushes == 0 && !s.tuning.Fresh {
		send("(push 1)\n")
		s.pushes++
	}
	child.unsent = append(child.unsent, s.base[s.sent:]...)
	s.sent = len(s.base)
	if s.scoped = len(s.extra) > 0; s.scoped {
		send("(push 1)\n")
		child.unsent = append(child.unsent, s.extra...)
	}
	return nil
}

func (s *Session) request(commands string) (smtlib.Reply, time.Duration, error) {
	s.child.unsent = append(s.child.unsent, commands...)
	reply, elapsed, err := s.pool.request(s.ctx, s.child, s.tuning.Timeout)
	if err != nil {
		s.drop()
	}
	return reply, elapsed, err
}

func (s *Session) fault(reply smtlib.Reply) error {
	defer s.drop()
	s.pool.Unsettle()
	s.pool.faults.Add(1)
	return &Fault{s.child.program.path, unexpected(reply)}
}

func (s *Session) drop() {
	s.pool.discard(s.child)
	s.child, s.answer = nil, nil
}

// Close gives the session's process back to the pool.
func (s *Session) Close() {
	s.save()
	switch {
	case s.child == nil:
	case s.tuning.Fresh:
		s.drop()
	default:
		if s.scoped {
			s.pushes++
		}
		s.child.unsent = append(s.child.unsent, strings.Repeat("(pop 1)\n", s.pushes)...)
		s.pool.giveBack(s.child)
		s.child = nil
	}
}
