package c

import (
	"slices"
	"strconv"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c/parse"
)

// maxDepth bounds the nesting of expressions and statements, after macro expansion.
const maxDepth = 50_000

// builder translates one body.
type builder struct {
	*unit
	fn  *function
	pos kernel.Pos // of the statement or operator at hand
	out []kernel.Stmt

	names   names
	objects map[*cc.Declarator]*object
	visible map[string][]*object // innermost last
	// recoveries are the types to which void pointers have been converted.
	recoveries map[*term.Term][]*ctype
	live       *object // the last local that is in scope
	scope      *cc.Scope
	top        *group // at the start of the innermost block
	// demands say what earlier passes over the body found out about its locals.
	demands map[*cc.Declarator]demand
	again   bool

	labels  map[string]*label
	jumps   []*jump
	targets []*breakable
	// markers are the annotations before the next statement, and waiting those of them that need it.
	markers []*parse.Marker
	waiting []acsl.Annotation
	moved   []*object // the parameters that are in memory
	// calls are the targets that a calls clause allows the next call.
	calls []acsl.Value

	dead    bool // control cannot reach this point
	ghost   bool // the statement at hand is ghost code
	lending bool // the address being taken goes straight to a callee with a contract
	// handsBytes says that the argument at hand goes to a library, whose contract covers every view of it.
	handsBytes bool
	effects    int // counts the statements that change what an expression reads
	placed     int // counts the labels that source code can jump to
	depth      int

	// events are those of the full expression at hand. The last write or call among them ends at lastDisturbance.
	events          []event
	lastDisturbance int
	expressionStart string // the snapshot before it, if one is needed
}

func newBuilder(fn *function, demands map[*cc.Declarator]demand) *builder {
	return &builder{
		unit: fn.unit, fn: fn, pos: fn.pos, names: fn.names.clone(), demands: demands, scope: fn.unit.AST.Scope,
		objects: map[*cc.Declarator]*object{}, visible: map[string][]*object{}, labels: map[string]*label{},
		recoveries: map[*term.Term][]*ctype{},
	}
}

// names hands out the names of a procedure's variables and labels.
type names map[string]int

func (n names) clone() names {
	copied := names{"T": 1, "E": 1, "V": 1, "V0": 1, "ranks": 1, kernel.Pre: 1}
	for name, count := range n {
		copied[name] = count
	}
	return copied
}

func (n names) fresh(base string) string {
	name := base
	for n[name] > 0 {
		n[base]++
		name = base + "_" + strconv.Itoa(n[base])
	}
	n[name] = 1
	return name
}

func (b *builder) at(t cc.Token) { b.pos = b.PosOf(t) }

func (b *builder) decline(format string, args ...any) { decline(b.pos, format, args...) }
func (b *builder) reject(format string, args ...any)  { reject(b.pos, format, args...) }

func (b *builder) descend() {
	if b.depth++; b.depth > maxDepth {
		b.reject("the code nests deeper than the limit of %d", maxDepth)
	}
}

func (b *builder) emit(stmts ...kernel.Stmt) { b.out = append(b.out, stmts...) }

// nested returns what work emits, and leaves it out of the current list.
func (b *builder) nested(work func()) []kernel.Stmt {
	outer := b.out
	b.out = nil
	defer func() { b.out = outer }()
	work()
	return b.out
}

func assertion(at kernel.Pos, kind kernel.Kind, text string, cond *term.Term) *kernel.Assert {
	return &kernel.Assert{Clause: kernel.Clause{Pos: at, Kind: kind, Text: text, Cond: cond}}
}

func (b *builder) require(kind kernel.Kind, text string, cond *term.Term) {
	if cond != term.True {
		b.emit(assertion(b.pos, kind, text, cond))
	}
}

func (b *builder) assign(variable, to *term.Term) {
	if variable != to {
		b.emit(&kernel.Assign{Pos: b.pos, Var: variable, Value: to})
	}
}

// assignAll assigns in parallel.
func (b *builder) assignAll(variables, values []*term.Term) {
	for i := 1; i < len(values); i++ {
		for j, earlier := range variables[:i] {
			if earlier != values[j] && term.Contains(values[i], earlier) {
				values = slices.Clone(values)
				values[i] = b.saved(values[i])
				break
			}
		}
	}
	for i, variable := range variables {
		b.assign(variable, values[i])
	}
}

func (b *builder) variable(base string, sort *term.Sort) *term.Term {
	return term.State(b.names.fresh(base), sort)
}

// saved returns a term that keeps the present value of t.
func (b *builder) saved(t *term.Term) *term.Term {
	if !t.Has(term.OpState) {
		return t
	}
	variable := b.variable("tmp", t.Sort)
	b.assign(variable, t)
	return variable
}

func (b *builder) temporary(t *ctype) value {
	b.needValue(t)
	return value{typ: t, leaves: b.types.variables(b.names.fresh("tmp"), t)}
}

// needValue declines a type whose objects cannot be handled as values.
func (b *builder) needValue(t *ctype) { b.types.needValue(b.pos, t) }

func (ts *types) needValue(at kernel.Pos, t *ctype) {
	switch shape := ts.shape(t); {
	case shape.opaque != nil:
		decline(at, "%v", shape.opaque)
	case shape.scalars > maxScalars:
		decline(at, "a value of type %v, which has more than %d scalars", t, maxScalars)
	}
}

func (b *builder) arbitrary(t *ctype) value {
	v := b.temporary(t)
	b.emit(&kernel.Havoc{Pos: b.pos, Vars: v.leaves})
	return v
}

// keeping runs later, and returns terms that have the values which earlier had before it.
func (b *builder) keeping(earlier []*term.Term, later func()) []*term.Term {
	position, effects := len(b.out), b.effects
	later()
	if b.effects == effects {
		return earlier
	}
	kept := make([]*term.Term, len(earlier))
	saves := b.nested(func() {
		for i, t := range earlier {
			kept[i] = b.saved(t)
		}
	})
	b.out = slices.Insert(b.out, position, saves...)
	return kept
}

// branch emits a choice between two lists of statements. Those that only check become guarded checks.
func (b *builder) branch(cond *term.Term, then, otherwise []kernel.Stmt) {
	if !onlyChecks(then) || !onlyChecks(otherwise) {
		b.emit(&kernel.If{Pos: b.pos, Cond: cond, Then: then, Else: otherwise})
		return
	}
	for i, stmt := range slices.Concat(then, otherwise) {
		guard := cond
		if i >= len(then) {
			guard = term.Not(cond)
		}
		switch s := stmt.(type) {
		case *kernel.Assert:
			s.Cond = term.Implies(guard, s.Cond)
		case *pendingRead:
			s.guard = term.And(guard, s.guard)
		}
		b.emit(stmt)
	}
}

func onlyChecks(stmts []kernel.Stmt) bool {
	const mostGuarded = 32 // beyond it, guarding nested choices again and again would be quadratic
	return len(stmts) <= mostGuarded && !slices.ContainsFunc(stmts, func(stmt kernel.Stmt) bool {
		switch stmt.(type) {
		case *kernel.Assert, *pendingRead:
			return false
		}
		return true
	})
}

// guarded runs work, and puts an unsupported statement in the place of what it declines.
func (b *builder) guarded(work func()) (done bool) {
	position, live, depth, targets, dead := len(b.out), b.live, b.depth, len(b.targets), b.dead
	events, disturbance, start := b.events, b.lastDisturbance, b.expressionStart
	b.events, b.lastDisturbance, b.expressionStart = nil, 0, ""
	declined := attempt(work)
	for o := b.live; depthOf(o) > depthOf(live); o = o.outer {
		if o.temporary && !b.dead {
			b.endLife(o)
		}
	}
	if b.expressionStart != "" {
		b.out = slices.Insert(b.out, position, kernel.Stmt(&pendingMark{b.pos, b.expressionStart}))
	}
	b.events, b.lastDisturbance, b.expressionStart = events, disturbance, start
	if declined != nil {
		b.leaveTo(live)
		b.out, b.depth, b.targets, b.dead = b.out[:position], depth, b.targets[:targets], dead
		b.lending, b.handsBytes = false, false
		b.emit(&kernel.Unsupported{Pos: declined.Pos, What: declined.What})
	}
	return declined == nil
}

// translateBody translates a definition, again if a pass finds that a local needs an address.
func (fn *function) translateBody() {
	demands := map[*cc.Declarator]demand{}
	for again := true; again; {
		b := newBuilder(fn, demands)
		fn.body = body{marks: map[string]bool{}, sourceNames: map[*term.Term]string{}}
		b.definition()
		again, fn.stmts, fn.locals = b.again, b.out, b.names
	}
}

func (b *builder) definition() {
	fn, block := b.fn, b.fn.definition.CompoundStatement
	b.scope = block.LexicalScope()
	b.declareLabels()
	native, _ := fn.definition.Declarator.Type().(*cc.FunctionType)
	for i, param := range parameters(native) {
		if param.Declarator != nil {
			b.declareParameter(param.Declarator, fn.params[i])
		}
	}
	b.block(block)
	b.at(block.Token2)
	b.checkMayReturn()
	switch {
	case b.dead || len(fn.result.leaves) == 0:
	case fn.name == "main":
		b.assignAll(fn.result.leaves, b.types.zero(fn.result.typ))
	default:
		fn.fallsOff = true
		b.emit(&pendingFallOff{b.pos})
	}
	b.endLives(nil)
	b.resolveJumps()
	b.nameLeaves(`\result`, fn.result)
	for _, o := range b.objects {
		if o.leaves != nil {
			b.nameLeaves(o.name, value{typ: o.typ, leaves: o.leaves})
		} else if s := fn.staticLocals[o.declarator]; s != nil {
			s.secluded = !o.escapes && s.storage == Plain && s.typ.Size > 0
		}
	}
}

func (b *builder) nameLeaves(name string, v value) {
	leaves := v.leaves
	for _, s := range b.types.slots(v.typ) {
		count := len(leafSorts(s.typ))
		if count == 1 {
			b.fn.sourceNames[leaves[0]] = name + s.path
		}
		leaves = leaves[count:]
	}
}
