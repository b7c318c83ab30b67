package ranks

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// analysis follows one procedure under proof, and the bodies that it inlines.
type analysis struct {
	*pass
	root  *Routine
	entry *state
	// inputs gives the level of the symbol that stands for each parameter.
	inputs map[*term.Term]level
	// declared are the blocks of which the precondition says that some cells are uniform.
	declared     map[block]bool
	handleArrays map[*term.Term]bool
	sites        map[kernel.Stmt]int64
	stack        []*Routine
	// meetings are the collective calls of the root's own body, and meeting the one that is running.
	meetings map[*kernel.Call]*meeting
	meeting  *meeting
}

// meeting is what gathering needs to know of a call.
type meeting struct {
	before, after *state
	// operands is how many a reduction in the call combines, as far as is known; 0 if there is none.
	operands int64
	sent     []*term.Term
}

// analyse finds the edits for a procedure. It returns the step that changes its contract, which must wait for the other analyses.
func (p *pass) analyse(root *Routine) func() {
	a := &analysis{
		pass: p, root: root, entry: newState(), inputs: map[*term.Term]level{}, declared: map[block]bool{},
		handleArrays: map[*term.Term]bool{}, sites: map[kernel.Stmt]int64{}, meetings: map[*kernel.Call]*meeting{},
	}
	assumed := a.enter()
	exit := a.run(root, a.entry.clone(), false)
	if root.Proc.Contract == nil {
		return func() {}
	}
	a.gather()
	return func() {
		root.Proc.Contract.Entry = append(root.Proc.Contract.Entry, assumed...)
		if exit != nil {
			a.leave(exit)
		}
	}
}

// enter sets up the state on entry, and returns what the precondition says of uniform memory.
func (a *analysis) enter() []kernel.Clause {
	proc := a.root.Proc
	symbol := func(param *term.Term) *term.Term { return term.Sym("ranks.input."+param.Name, param.Sort) }
	for _, param := range proc.Params {
		own := varying
		if slices.Contains(a.root.Handles, param) {
			own = uniform
		} else if slices.Contains(a.root.Addresses, param) {
			own = address
		}
		a.inputs[symbol(param)] = own
		a.entry.vars[param] = value{exact: symbol(param), level: own}
	}
	for _, param := range a.root.HandleArrays {
		a.handleArrays[symbol(param)] = true
	}
	if proc.Contract == nil {
		return nil
	}
	var assumed []kernel.Clause
	for _, clause := range proc.Contract.Requires {
		for _, cond := range term.Conjuncts(clause.Cond) {
			if cond.Op == term.OpEq && cond.Args[1].IsLiteral() && slices.Contains(a.root.Handles, cond.Args[0]) {
				a.entry.vars[cond.Args[0]] = value{exact: cond.Args[1]}
			}
			for _, operand := range cond.Args {
				if param := unconverted(operand); isMarker(cond, Uniform) && slices.Contains(proc.Params, param) {
					a.inputs[symbol(param)] = uniform
					a.entry.vars[param] = value{exact: symbol(param)}
				}
			}
		}
		if cond := eachMarker(clause.Cond, a.declare, drop); cond != term.True && !formula.Calls(cond, Uniform) {
			assumed = append(assumed, kernel.Clause{Pos: clause.Pos, Kind: clause.Kind, Cond: cond, Mode: kernel.Admitted})
		}
	}
	return assumed
}

// unconverted strips the conversions that keep different values of a cell or variable apart.
func unconverted(t *term.Term) *term.Term {
	for t.Op == term.OpToReal || (t.Op == term.OpWrap && sameSize(t.Sort, t.Args[0].Sort)) {
		t = t.Args[0]
	}
	return t
}

func sameSize(a, b *term.Sort) bool {
	return b.Lo != nil && b.Hi != nil && a.Hi.Sub(*a.Lo).Cmp(b.Hi.Sub(*b.Lo)) == 0
}

// declare notes the cells of memory among operands, and says that they are as on the first rank.
func (a *analysis) declare(operands []*term.Term) *term.Term {
	r := reading{a, a.entry, a.entry}
	var conds []*term.Term
	for _, operand := range operands {
		read := unconverted(operand)
		of, _, keys := formula.Read(read)
		if of == nil || len(keys) != 2 || a.Common[of] || of.Sort.Elem.IsRef || r.eval(keys[1]).level == varying {
			continue
		}
		if b := r.eval(keys[0]).in(of); b.id != nil {
			a.declared[b] = true
			conds = append(conds, term.Eq(read, term.Select(a.first(of), keys...)))
		}
	}
	return term.And(conds...)
}

// visit is one pass of the analysis through one body.
type visit struct {
	*analysis
	*graph
	start *state
	// apart holds the blocks that the ranks may reach apart, and allApart says that they came here so.
	apart    map[*flow.Block]bool
	allApart bool
	states   map[*flow.Block]*state
	feasible map[edge]bool
	forks    map[*flow.Block]bool
	repeat   map[*flow.Loop]bool
}

// run follows a body from a state, and returns that at its exit, or nil.
func (a *analysis) run(r *Routine, start *state, apart bool) *state {
	a.stack = append(a.stack, r)
	defer func() { a.stack = a.stack[:len(a.stack)-1] }()
	v := &visit{
		analysis: a, graph: a.graph(r), start: start, apart: map[*flow.Block]bool{}, allApart: apart,
		feasible: map[edge]bool{}, forks: map[*flow.Block]bool{}, repeat: map[*flow.Loop]bool{},
	}
	for {
		v.states = map[*flow.Block]*state{v.Entry: start.clone()}
		v.walk(v.Order)
		grown := false
		for _, stop := range v.stops {
			if !apart && v.forks[stop.Block] && !v.apart[stop.Block] {
				grown = v.spread(stop.Block) || grown
			}
		}
		if !grown {
			return v.states[v.Exit]
		}
	}
}

func (v *visit) walk(order []flow.Node) {
	for _, node := range order {
		if node.Loop == nil {
			v.block(node.Block)
			continue
		}
		for again := true; again; again = v.repeat[node.Loop] {
			v.repeat[node.Loop] = false
			v.walk(node.Loop.Order)
		}
	}
}

func (v *visit) block(b *flow.Block) {
	s := v.states[b]
	switch {
	case s == nil || b == v.Exit:
		return
	case b.Heads() != nil:
		s = s.clone()
	default:
		delete(v.states, b)
	}
	for _, stmt := range b.Stmts {
		if s = (step{reading{v.analysis, s, v.start}, v.allApart || v.apart[b]}).do(stmt); s == nil {
			return
		}
	}
	if b.Cond == nil {
		v.carry(edge{b, b.Then}, s)
		return
	}
	r := reading{v.analysis, s, v.start}
	cond := r.eval(b.Cond)
	if cond.level != uniform {
		v.forks[b] = true
	}
	if agreed := r.agreement(b.Cond); agreed != term.True {
		owe(&v.edits.atBranch(b).before, b.Branch, sameValueText, agreed)
	}
	switch cond.exact {
	case term.True:
		v.carry(edge{b, b.Then}, s)
	case term.False:
		v.carry(edge{b, b.Else}, s)
	default:
		v.carry(edge{b, b.Then}, s.clone())
		v.carry(edge{b, b.Else}, s)
	}
}

func (v *visit) carry(e edge, s *state) {
	v.feasible[e] = true
	if e.to == v.Exit && len(v.stack) == 1 && v.surelyFails(s) {
		return
	}
	known := v.states[e.to]
	if known == nil {
		v.states[e.to] = s
	} else if loop := e.to.Heads(); known.absorb(s) && loop != nil && loop.Holds(e.from) {
		v.repeat[loop] = true
	}
}

// surelyFails reports whether returning in a state breaks a clause such as "ensures \result == 0".
// No verified run returns so, and what such a state knows need not blur that of the others.
func (a *analysis) surelyFails(s *state) bool {
	contract := a.root.Proc.Contract
	return contract != nil && slices.ContainsFunc(contract.Ensures, func(clause kernel.Clause) bool {
		return clause.Mode != kernel.Admitted && slices.ContainsFunc(term.Conjuncts(clause.Cond), func(cond *term.Term) bool {
			return !cond.Has(term.OpSelect) && reading{a, s, a.entry}.eval(a.inBody(cond)).is(term.False)
		})
	})
}

const sameValueText = "what is read here is the same on every rank"

// step is the effect of one statement on the current state.
type step struct {
	reading
	apart bool
}

// result returns v as a variable or cell holds it after the statement.
func (s step) result(v value) value {
	if v.exact != nil && len(v.exact.Args) > 0 {
		v.exact = nil
	}
	if s.apart {
		v.level = varying
	}
	return v
}

// set assigns a variable. Globals are not followed, since a callee's contract need not say that it changes them.
func (s step) set(v *term.Term, to value) {
	if _, label := kernel.Snapshot(v); label == "" && !s.globals[v] {
		s.now.vars[v] = s.result(to)
	}
}

func (a *analysis) site(stmt kernel.Stmt) int64 {
	if a.sites[stmt] == 0 {
		a.sites[stmt] = int64(len(a.sites) + 1)
	}
	return a.sites[stmt]
}

// do returns the state after a statement, or nil if it does not end.
func (s step) do(stmt kernel.Stmt) *state {
	switch stmt.(type) {
	case *kernel.Assign, *kernel.Write, *kernel.Call:
		if agreed := s.agreement(kernel.Reads(stmt)...); agreed != term.True {
			owe(&s.edits.at(stmt).before, stmt.Place(), sameValueText, agreed)
		}
	}
	switch stmt := stmt.(type) {
	case *kernel.Assign:
		s.set(stmt.Var, s.eval(stmt.Value))
	case *kernel.Havoc:
		for _, v := range stmt.Vars {
			s.set(v, unknown)
		}
	case *kernel.NewInstance:
		s.now.vars[kernel.V0] = value{exact: term.IntLit(-s.site(stmt))}
	case *kernel.Write:
		s.write(stmt)
	case *kernel.Fill:
		filled := unknown
		if stmt.Values != nil && s.isUniform(stmt.Cells) && s.agreement(stmt.Values) == term.True {
			filled = s.eval(stmt.Values)
		}
		s.fill(stmt.Region, s.result(filled).level)
	case *kernel.Unsupported:
		s.lose()
	case *kernel.Call:
		return s.call(stmt)
	}
	return s.now
}

func (s step) write(w *kernel.Write) {
	if len(w.Keys) != 2 {
		return
	}
	id, index, written := s.eval(w.Keys[0]), s.eval(w.Keys[1]), s.eval(w.Value)
	if id.level == varying || index.level == varying {
		written.level = varying
	}
	s.now.store(id.in(w.Map), index.exact, s.result(written))
}

// fill allows for writes of a level to a region of memory.
func (s step) fill(region kernel.Region, written level) {
	if s.Common[region.Map] || len(region.Map.Sort.Keys) != 2 {
		return
	}
	keys, parts := formula.Parts(region.Cells)
	for _, part := range parts {
		s.fillPart(region.Map, keys, part, written, s.reading)
	}
}

func (s step) fillPart(of *term.Term, keys []*term.Term, part formula.Part, written level, in reading) {
	b := block{of: of}
	if part.Block != nil {
		b = in.eval(part.Block).in(of)
	}
	if b.id == term.Zero {
		return
	}
	within := term.Lambda(keys[1:], term.And(part.Rest...))
	s.now.blur(b, written, func(index *term.Term) bool {
		return !index.IsLiteral() || !in.eval(formula.Apply(within, index)).is(term.False)
	}, true)
}
