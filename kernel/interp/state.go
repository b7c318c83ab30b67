package interp

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// value is what a term evaluates to. Just one field is set.
type value struct {
	scalar *term.Term
	memory *memory
}

// path is the condition under which a state is reached. Nil is true.
type path struct {
	before *path
	cond   *term.Term
	whole  *term.Term
	depth  int
}

// recall is how many of the latest conditions of a path are searched for one that settles a branch.
const recall = 24

func (p *path) length() int {
	if p == nil {
		return 0
	}
	return p.depth
}

func (p *path) formula() *term.Term {
	if p == nil {
		return term.True
	}
	return p.whole
}

func (p *path) and(cond *term.Term) *path {
	if cond == term.True {
		return p
	}
	return &path{before: p, cond: cond, whole: term.And(p.formula(), cond), depth: p.length() + 1}
}

// settle returns a literal for cond if the path has lately taken or refused it, and otherwise cond.
func (p *path) settle(cond *term.Term) *term.Term {
	if cond.IsLiteral() {
		return cond
	}
	opposite := term.Not(cond)
	for i := 0; p != nil && i < recall; p, i = p.before, i+1 {
		if p.cond == cond || p.cond == opposite {
			return term.BoolLit(p.cond == cond)
		}
	}
	return cond
}

// state is where a path has got to. A variable that it lacks still has its first value.
type state struct {
	path            *path
	globals, locals term.Table[value]
	frontier        int64
	of              *activation
}

// fork returns a state that may go its own way.
func (m *machine) fork(st *state) *state {
	m.epoch++
	twin := *st
	return &twin
}

func (m *machine) isGlobal(v *term.Term) bool { return v == meetings || m.prog.IsGlobal(v) }

func (m *machine) get(st *state, v *term.Term) value {
	if local := st.locals.Get(v); local != (value{}) {
		return local
	}
	switch {
	case v == kernel.Frontier:
		return value{scalar: term.IntLit(st.frontier)}
	case !m.isGlobal(v):
		return m.draw(m.symbol(st.of.start, v.Name, v.Sort, false))
	}
	if m.opts.Record && v.Sort.Kind != term.KindMap {
		m.use(v, nil)
	}
	if global := st.globals.Get(v); global != (value{}) {
		return global
	}
	return m.onEntry(v)
}

func (m *machine) set(st *state, v *term.Term, to value) {
	if !m.isGlobal(v) {
		st.locals = st.locals.With(v, to)
		return
	}
	if m.opts.Record && to.memory == nil {
		m.use(v, nil)
	}
	if st.globals.Get(v) != to {
		st.globals = st.globals.With(v, to)
	}
}

// use records that the run read or wrote a scalar global, or a cell of a global map.
func (m *machine) use(global *term.Term, keys []*term.Term) {
	if global == nil || !allLiteral(keys) {
		return
	}
	if m.used[global] == nil {
		m.used[global] = &table{}
	}
	m.used[global].set(keys, term.True)
}

// merge joins two states of one activation, either of which may be nil. It uses up both.
func (m *machine) merge(a, b *state) *state {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	shared, onlyA, onlyB := sharedTail(a.path, b.path)
	isA, isB := term.And(onlyA...), term.And(onlyB...)
	joined := &state{path: shared, globals: a.globals, locals: a.locals, frontier: min(a.frontier, b.frontier), of: a.of}
	if isA != term.Not(isB) {
		joined.path = shared.and(term.Or(isA, isB))
	}
	// Where the paths part at one test, that test alone tells them apart.
	if len(onlyA) > 0 && len(onlyB) > 0 && onlyA[0] == term.Not(onlyB[0]) {
		isA = onlyA[0]
	}
	for _, v := range append(a.globals.Diff(b.globals), a.locals.Diff(b.locals)...) {
		m.tick()
		m.set(joined, v, m.choose(isA, m.get(a, v), m.get(b, v)))
	}
	return joined
}

// split divides st by cond. A side that cannot be taken is nil. It uses up st.
func (m *machine) split(st *state, cond *term.Term, at kernel.Pos) (holds, fails *state) {
	switch cond = m.decided(st.path.settle(cond)); {
	case cond == term.True:
		return st, nil
	case cond == term.False:
		return nil, st
	case m.fixed():
		m.stop(st, at, Stuck, "cannot evaluate a condition")
		return nil, nil
	}
	other := m.fork(st)
	st.path, other.path = st.path.and(cond), other.path.and(term.Not(cond))
	return st, other
}

// decided returns the truth value of a formula that no open value can affect, or else the formula.
func (m *machine) decided(cond *term.Term) *term.Term {
	if !cond.IsLiteral() && m.fixed() && m.opts.Decide != nil {
		if truth := m.opts.Decide(cond); truth != nil {
			return truth
		}
	}
	return cond
}

// stop ends the path of st, which may be nil.
func (m *machine) stop(st *state, at kernel.Pos, kind StopKind, reason string) {
	if st != nil {
		m.run.Stops = append(m.run.Stops, Stop{Pos: at, Kind: kind, Reason: reason, When: st.path.formula()})
	}
}
