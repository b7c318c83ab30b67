package interp

import (
	"cmp"
	"context"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// machine is one run in progress.
type machine struct {
	prog *Program
	ctx  context.Context
	opts Options
	run  *Run

	root     *activation
	stack    []*activation
	frames   []*frameInForce
	stray    *term.Term // the latest cell that a callee was found to change outside a frame
	frontier int64      // the last block made on any path

	rank     int
	peers    []*Run // of all ranks, if there are several
	meetings []meeting

	// epoch rises whenever a memory gains a second owner. Only a layer of the present epoch may change.
	epoch   int
	sources map[*term.Term]value // by symbol
	initial map[*term.Term]value // by global
	used    map[*term.Term]*table

	serial       int          // for placeholders, unknowns and the names of memories
	placeholders []*term.Term // of the quantifiers being left in a term
	unfolding    unfolding
	observer     *observer                    // while a formula is observed
	equations    map[*term.Term][2]*term.Term // while a callee's postcondition is read: the sides of each equation
}

func (p *Program) machine(ctx context.Context, opts Options) *machine {
	opts.Steps = cmp.Or(opts.Steps, DefaultSteps)
	opts.Span = max(opts.Span, opts.Bound)
	return &machine{
		prog: p, ctx: ctx, opts: opts,
		run:     &Run{Admitted: term.False, Returns: term.False, Blocks: NewValues()},
		sources: map[*term.Term]value{}, initial: map[*term.Term]value{}, used: map[*term.Term]*table{},
		unfolding: unfolding{results: map[application]*term.Term{}},
	}
}

// start runs proc, and leaves the machine fit to evaluate terms for the run's views.
func (m *machine) start(proc *kernel.Proc) *Run {
	m.guarded(proc.Pos, func() { m.main(proc) })
	m.opts.Record = false
	run := *m.run
	m.run = &Run{}
	return &run
}

// fixed reports whether no value is open.
func (m *machine) fixed() bool { return m.opts.Inputs != nil && m.opts.Outcomes != nil }

// exhausted is the panic that ends a run which has used up its steps or its time.
type exhausted struct{}

func (m *machine) tick() {
	m.run.Work++
	if m.run.Work > m.opts.Steps || (m.run.Work&255 == 0 && m.ctx.Err() != nil) {
		panic(exhausted{})
	}
}

// guarded runs work, and records a stop if that is cut short.
func (m *machine) guarded(at kernel.Pos, work func()) {
	defer func() {
		switch fault := recover(); fault {
		case nil:
		case exhausted{}:
			m.run.Stops = append(m.run.Stops, Stop{Pos: at, Kind: Exhausted, Reason: "the run takes too many steps", When: term.True})
		default:
			panic(fault)
		}
	}()
	work()
}

// trail identifies a moment of a run by the calls and iterations that lead to it.
type trail uint64

func (t trail) then(n uint64) trail {
	h := (uint64(t) ^ n) * 0x9E3779B97F4A7C15
	return trail(h ^ h>>31 + 1)
}

func (t trail) named(name string) trail {
	for i := range len(name) {
		t = t.then(uint64(name[i]))
	}
	return t
}

// symbol names an arbitrary value that arises at a moment, on the machine's own rank.
func (m *machine) symbol(at trail, name string, sort *term.Sort, chosen bool) *term.Term {
	return at.then(uint64(m.rank)).symbol(name, sort, chosen)
}

// symbol names an arbitrary value that arises at a moment, the same on all ranks.
func (t trail) symbol(name string, sort *term.Sort, chosen bool) *term.Term {
	prefix := outcomePrefix
	if chosen {
		prefix = chosenPrefix
	}
	return term.Sym(prefix+name+"!"+strconv.FormatUint(uint64(t), 36), sort)
}

// valuesOf returns what fixes a symbol, or nil if it is open.
func (m *machine) valuesOf(symbol *term.Term) *Values {
	switch {
	case IsInput(symbol):
		return m.opts.Inputs
	case IsOutcome(symbol):
		return m.opts.Outcomes
	}
	return nil
}

// draw returns the value of a symbol.
func (m *machine) draw(symbol *term.Term) value {
	if known, ok := m.sources[symbol]; ok {
		return known
	}
	drawn, fixed := value{scalar: cmp.Or(m.opts.Pinned[symbol], symbol)}, m.valuesOf(symbol)
	switch {
	case symbol.Sort.Kind == term.KindMap:
		drawn = value{memory: &memory{shape: source, sort: symbol.Sort, symbol: symbol, fixed: fixed}}
	case fixed != nil:
		drawn.scalar = cmp.Or(fixed.Get(symbol), term.Default(symbol.Sort))
	}
	if IsOutcome(symbol) {
		m.run.Outcomes = append(m.run.Outcomes, symbol)
	}
	m.sources[symbol] = drawn
	return drawn
}

// onEntry returns the first value of a global. The cells of blocks that are yet to be made are outcomes.
func (m *machine) onEntry(global *term.Term) value {
	if known, ok := m.initial[global]; ok {
		return known
	}
	var first value
	switch {
	case global == kernel.E || global == kernel.V0 || global == kernel.Frontier:
		first.scalar = term.Zero
	case global.Sort.Kind == term.KindMap:
		first.memory = &memory{shape: byAge, sort: global.Sort, global: global, below: m.draw(Input(global)).memory}
	default:
		first = m.draw(Input(global))
	}
	m.initial[global] = first
	return first
}

// allocate makes count blocks, and returns the last. It keeps to the numbers of an earlier run where it can.
func (m *machine) allocate(st *state, at trail, count int64) *term.Term {
	name := m.symbol(at, "block", term.Ref, true)
	m.frontier -= count
	if m.opts.Inputs != nil {
		if earlier := m.opts.Inputs.Get(name); earlier != nil {
			number, _ := earlier.Int64()
			m.frontier = min(m.frontier, number)
		}
	}
	st.frontier = m.frontier
	block := term.IntLit(m.frontier)
	m.run.Blocks.Set(name, nil, block)
	return block
}

func (m *machine) placeholder(sort *term.Sort) *term.Term {
	m.serial++
	return term.Sym(placeholderPrefix+strconv.Itoa(m.serial), sort)
}

// unknown returns a value about which nothing is known. It may differ with each open placeholder.
func (m *machine) unknown(sort *term.Sort) *term.Term {
	m.serial++
	return term.Apply(unknownName, sort.Base(), append([]*term.Term{term.IntLit(int64(m.serial))}, m.placeholders...)...)
}
