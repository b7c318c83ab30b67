package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// Prover is all that inference sees of the solvers.
type Prover interface {
	// Holds reports, for each claim, whether a small budget proves it in scope.
	Holds(scope *simplify.Scope, claims ...*term.Term) []bool
	// Sift keeps a set of steps whose claims all follow, in scope, from the hypotheses of that set.
	// It gives up soon after the budget, whose unit is about one small query.
	Sift(scope *simplify.Scope, steps []Step, budget int) (kept []bool, spent int)
}

// Step is one candidate's part in an induction.
type Step struct{ Hypothesis, Claim *term.Term }

// State gives values to variables of the program.
type State map[*term.Term]*term.Term

// Body runs the loop.
type Body interface {
	// Iterate runs one iteration in the current scope, from the state in which
	// the variables of head have those values, and all others are as on entry.
	Iterate(head State, purpose Purpose) Iteration
	// Symbol returns a constant that is newer than every other.
	Symbol(name string, sort *term.Sort) *term.Term
}

// Purpose says how much work a run of the body deserves.
type Purpose uint8

// The purposes. Only a run for the last two shows anything to be true.
const (
	Sketching Purpose = iota // inner loops get no invariant
	Guessing                 // they get one that is not proved
	Checking                 // they get one that is
	Seeking                  // as Checking, and the goals are collected
)

// Iteration is one run of the body.
type Iteration struct {
	// Start holds at the head, with the written invariants.
	Start *simplify.Scope
	// Back holds on the way back to the head. It is nil if no path gets there.
	Back *simplify.Scope
	Next State
	// Goals are the open obligations in the body and soon after the loop, if they were asked for.
	Goals []Goal
	// Lowest is the last block that has been made so far.
	Lowest int64
}

// Goal is a claim that should hold in a scope.
type Goal struct {
	Scope *simplify.Scope
	Claim *term.Term
	// IsWritten says that the user wrote it, so that it may be much like an invariant.
	IsWritten bool
}

// Shared is what the loops of one procedure have in common. Make one with [NewShared].
type Shared struct {
	ages map[*term.Term]int
	// apart has the equations between blocks under which the precondition keeps two ranges from meeting.
	apart  map[*term.Term]bool
	parted map[*term.Term]*term.Term
	// spent measures the solver's work on candidates and on failed proofs. Unlike time, it repeats.
	spent int
}

// Past searchBudget no more candidates are tried, and past proofBudget no more guesses that need a solver.
const (
	searchBudget = 600
	proofBudget  = searchBudget + 200
	failureCost  = 40
	loopGrant    = 20
)

// NewShared starts the inference of a procedure, whose precondition holds in entry.
func NewShared(entry *simplify.Scope) *Shared {
	s := &Shared{ages: map[*term.Term]int{}, apart: map[*term.Term]bool{}, parted: map[*term.Term]*term.Term{}}
	for _, fact := range entry.Facts() {
		for _, option := range fact.Args {
			if fact.Op == term.OpOr && option.Op == term.OpNot && comparesTwoBlocks(option.Args[0]) {
				s.apart[option.Args[0]] = true
			}
		}
	}
	return s
}

// Grant adds one more loop's share to the budget.
func (s *Shared) Grant() { s.spent = max(0, min(s.spent, proofBudget)-loopGrant) }

// Loop describes a loop that is entered in the current scope.
type Loop struct {
	Body   Body
	Prover Prover // may be nil
	Shared *Shared
	// Count is the number of finished iterations. It is older than every Any,
	// and newer than every symbol of the entry state.
	Count   *term.Term
	Scalars []Scalar
	Maps    []Map
	// Blocks from Floor up to Frontier are those that earlier iterations have made.
	Floor, Frontier int64
	// MustEnd is the condition under which termination needs a proof.
	MustEnd *term.Term
	// Unproved asks for a mere guess, which must not be relied on.
	Unproved bool
	// HasInner says that the body may run other loops.
	HasInner bool
	// IsInlined says that the loop is a callee's.
	IsInlined bool
	// Unrollable says that the caller may run the iterations one by one.
	Unrollable bool
	// HasLogic says that goals may speak of functions that no closed form will match.
	HasLogic bool
}

// Scalar is a variable that the loop changes.
type Scalar struct {
	Var, Entry *term.Term
	Any        *term.Term // an arbitrary value
	Live       bool       // its value at the head may be read
}

// Map is a global map that the loop changes.
type Map struct {
	Var, Entry *term.Term
	// Any is an arbitrary map. Only Singles and Cells, which may be nil, can change.
	Any, Cells *term.Term
	Singles    []Cell
	// Opaque asks for facts about the map, where there would be a closed form in its place.
	Opaque bool
}

// Cell is a cell that is the same in every iteration.
type Cell struct {
	Keys []*term.Term
	Any  *term.Term
}

// Summary is a proved invariant.
type Summary struct {
	// Unroll, if not 0, is how often the body should be run in place of using the invariant.
	Unroll int
	// Head has the values of what the loop changes, and Scope what is known besides.
	Head  State
	Scope *simplify.Scope
	// Ends says that the loop terminates where it must.
	Ends bool

	n *inference
}

// Infer returns an invariant of the loop. It may change the current scope.
func Infer(cx *simplify.Context, loop Loop) *Summary {
	n := newInference(cx, loop)
	for round := 0; round < maxRounds; round++ {
		if n.guess(); n.trips(alwaysUnrolled) > 0 {
			return &Summary{Unroll: n.trips(alwaysUnrolled)}
		}
		if trips := max(n.trips(unrolledIfOpen), n.fewTrips()); trips > 0 && n.isOpen() {
			return &Summary{Unroll: trips}
		}
		if n.Unproved {
			return n.summary()
		}
		if n.check() {
			return n.summary()
		}
		n.doubtSeparation()
	}
	n.reset()
	n.ends = false
	return n.summary()
}

const (
	// maxRounds bounds how often guesses are weakened.
	maxRounds = 8
	// maxExplorations bounds how often the body is run again because more counters are known.
	maxExplorations = 3
	// maxWrites bounds the writes to one map that get a layer each.
	maxWrites = 64
	// A loop with a constant number of iterations is unrolled if that is very
	// small, or if it is small and something in the loop has no closed form.
	alwaysUnrolled, unrolledIfOpen = 4, 40
)

// inference is the work on one loop.
type inference struct {
	Loop
	cx     *simplify.Context
	outset *simplify.Scope // the entry, where the count is known not to be negative
	born   int             // the age of Count
	lowest int64

	slots    []*slot
	memories []*memory
	slotOf   map[*term.Term]*slot // by its symbol
	memoryOf map[*term.Term]*memory

	// hasParted says that a guess takes two blocks to differ, and mayOverlap that such a guess has failed.
	hasParted, mayOverlap bool

	passed   []passage
	refused  map[*term.Term]bool // the conditions of passages that could not be proved
	step     Iteration           // the last run in which the maps were unknown
	branches []*term.Term        // the decisions on its way back
	kept     []*term.Term        // the candidates that are inductive
	ends     bool
	variant  *term.Term
}

// slot is a scalar that the loop changes: a variable, or a single cell.
type slot struct {
	of      *term.Term   // the variable, or the map of the cell
	keys    []*term.Term // nil for a variable
	symbol  *term.Term   // stands for its value at the head
	entry   *term.Term
	live    bool
	next    *term.Term // its value after step
	form    *term.Term // its closed form, or nil
	attempt int        // how many forms have failed
	// total is the closed form of a cursor or a tally. It is only a candidate, since other facts are plainer with the symbol.
	total *term.Term
}

// memory is a map that the loop changes.
type memory struct {
	Map
	singles []*slot
	// layers, unless the map is forgotten, are its closed form, lowest first.
	layers    []layer
	forgotten bool
	installed *term.Term // its latest value at the head, below the single cells
	writes    []write
	// onlySpoilt says that the loop gives cells arbitrary values and no others, so there is nothing to find out.
	onlySpoilt bool
	attempt    int
	failed     *term.Term
}

func newInference(cx *simplify.Context, loop Loop) *inference {
	n := &inference{
		Loop: loop, cx: cx, born: simplify.Generation(loop.Count), lowest: loop.Floor,
		slotOf: map[*term.Term]*slot{}, memoryOf: map[*term.Term]*memory{}, refused: map[*term.Term]bool{},
	}
	cx.Assume(cx.Le(term.Zero, n.Count))
	n.outset = cx.Scope()
	add := func(s *slot) { n.slots, n.slotOf[s.symbol] = append(n.slots, s), s }
	for _, v := range loop.Scalars {
		add(&slot{of: v.Var, symbol: v.Any, entry: cx.Known(v.Entry), live: v.Live})
	}
	for _, changed := range loop.Maps {
		m := &memory{Map: changed}
		for _, cell := range m.Singles {
			s := &slot{of: m.Var, keys: cell.Keys, symbol: cell.Any, entry: cx.Select(m.Entry, cell.Keys...), live: true}
			m.singles = append(m.singles, s)
			add(s)
		}
		n.memories, n.memoryOf[m.Any] = append(n.memories, m), m
	}
	return n
}

// reset withdraws every guess.
func (n *inference) reset() {
	n.passed, n.kept, n.variant = nil, nil, nil
	for _, s := range n.slots {
		s.form, s.total = nil, nil
	}
	for _, m := range n.memories {
		m.layers, m.forgotten = nil, true
	}
}

// guess finds closed forms. The counters come first, so that in a second run
// the simplifier can resolve the reads that they index, and inner loops can use their bounds.
func (n *inference) guess() {
	n.reset()
	if !n.explore(Sketching) {
		return
	}
	for runs := 0; runs < maxExplorations; runs++ {
		progress := n.solveSlots(n.line)
		n.findPassages()
		isStale, matters := progress || (runs == 0 && n.HasInner), len(n.memories) > 0 || n.isOpen() || n.HasInner
		if !isStale || !matters {
			break
		}
		if !n.explore(Guessing) {
			return
		}
	}
	n.solveSlots(n.solveSlot)
	n.solveWitnesses()
	n.findPassages()
	n.cx.Enter(n.step.Back)
	n.assumeDivisions()
	n.step.Back = n.cx.Scope()
	for _, m := range n.memories {
		n.solveMemory(m)
	}
}

// isOpen reports whether something that matters has no closed form.
func (n *inference) isOpen() bool { return len(n.open()) > 0 || len(n.openMemories()) > 0 }

func (n *inference) open() []*slot {
	var open []*slot
	for _, s := range n.slots {
		if s.live && (s.form == nil || s.form.Op == term.OpWrap) {
			open = append(open, s)
		}
	}
	return open
}

func (n *inference) openMemories() []*memory {
	return slices.DeleteFunc(slices.Clone(n.memories), func(m *memory) bool { return !n.isOpenMemory(m) })
}

func (n *inference) isOpenMemory(m *memory) bool {
	layers := m.layers
	if n.Floor < n.Frontier && !m.forgotten {
		layers = layers[:len(layers)-1]
	}
	return len(m.writes) > 0 && !m.onlySpoilt && (m.forgotten || slices.ContainsFunc(layers, func(l layer) bool { return l.values == m.Any }))
}

// exposed returns a map in which every cell that may change is read from its symbol.
func (n *inference) exposed(m *memory) *term.Term {
	keys := n.symbols(m.Var.Sort)
	changing := m.isSingle(n.cx, keys)
	if m.Cells != nil {
		changing = n.cx.Or(n.cx.Select(m.Cells, keys...), changing)
	}
	return n.cx.Op(term.OpPatch, m.Entry, n.cx.Lambda(keys, changing), m.Any)
}

// explore runs the body under the guesses about scalars. A cell that may change
// is read from the map's own symbol, so that what is read where is plain to see.
func (n *inference) explore(purpose Purpose) bool {
	cx := n.cx
	head := n.enterHead()
	for _, m := range n.memories {
		value := n.exposed(m)
		for _, s := range m.singles {
			if s.form != nil {
				value = cx.Store(value, s.keys, s.form)
			}
		}
		head[m.Var] = value
	}
	step := n.iterate(head, purpose)
	if step.Back == nil {
		return false
	}
	n.step = step
	cx.Enter(n.step.Back)
	named := n.singlesNamed()
	for _, s := range n.slots {
		s.next = named(s.in(cx, n.step.Next))
	}
	for _, m := range n.memories {
		if m.writes = n.writesOf(m, head[m.Var], n.step.Next[m.Var]); len(m.writes) > maxWrites {
			m.writes, m.attempt = m.writes[:1], notAtAll
		} else {
			m.onlySpoilt = !slices.ContainsFunc(m.writes, func(w write) bool { return !n.isArbitrary(w, step) })
		}
	}
	n.branches = nil
	cx.Enter(n.outset)
	named = n.singlesNamed()
	for _, decision := range step.Back.BranchesSince(step.Start) {
		n.branches = append(n.branches, conjuncts(named(decision))...)
	}
	// What an inner loop's iterations have passed is, for this loop, a decision too.
	for _, fact := range step.Back.FactsSince(step.Start) {
		if fact.Op == term.OpForall {
			n.branches = append(n.branches, named(fact))
		}
	}
	return true
}

// isArbitrary reports whether a write takes its values from a map of which the iteration knows nothing.
func (n *inference) isArbitrary(w write, step Iteration) bool {
	return w.values != nil && w.values.Op == term.OpSym && len(n.locals(w.values)) > 0 &&
		!slices.ContainsFunc(step.Back.FactsSince(step.Start), func(fact *term.Term) bool { return n.mentions(fact, w.values) })
}

func (n *inference) iterate(head State, purpose Purpose) Iteration {
	step := n.Body.Iterate(head, purpose)
	n.lowest = min(n.lowest, step.Lowest)
	return step
}

// in returns the slot's value in a state.
func (s *slot) in(cx *simplify.Context, state State) *term.Term {
	if s.keys == nil {
		return cx.Known(state[s.of])
	}
	return cx.Select(state[s.of], s.keys...)
}

func (s *slot) value() *term.Term {
	if s.form != nil {
		return s.form
	}
	return s.symbol
}

// enterHead enters the scope in which the guesses hold, and returns the state that they describe.
func (n *inference) enterHead() State {
	cx := n.cx
	cx.Enter(n.outset)
	head := State{}
	for _, p := range n.passed {
		cx.Assume(cx.Simplify(p.fact))
	}
	for _, s := range n.slots {
		if s.form != nil {
			// The form is the value of a variable, so it keeps that variable's promise.
			cx.Assume(cx.Simplify(term.InRange(s.symbol.Sort, s.form)))
		} else if s.live {
			cx.Assume(cx.Or(cx.Lt(term.Zero, n.Count), cx.Eq(s.symbol, s.entry)))
		}
		if s.keys == nil {
			head[s.of] = s.value()
		}
	}
	for _, m := range n.memories {
		m.installed = n.install(m)
		value := m.installed
		for _, s := range m.singles {
			value = cx.Store(value, s.keys, s.value())
		}
		head[m.Var] = value
	}
	return head
}

func (n *inference) summary() *Summary {
	head := n.enterHead()
	now := n.at(head, n.Count)
	n.kept = slices.DeleteFunc(n.kept, func(candidate *term.Term) bool {
		fact := now(candidate)
		follows := n.cx.Proves(fact)
		if !follows {
			n.cx.Assume(fact)
		}
		return follows
	})
	return &Summary{Head: head, Scope: n.cx.Scope(), Ends: n.ends, n: n}
}
