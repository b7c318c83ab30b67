package kernel

import (
	"cmp"
	"slices"

	"vcgen/kernel/term"
)

// Check returns a [*Diagnostic] for the first rule of this package that p breaks,
// or nil. The levels rely on these rules, and do not check them again.
func (p *Program) Check() error {
	c := &checker{program: p, signatures: map[string]*Function{}, ordered: map[*Lemma]bool{}}
	c.declarations()
	for _, f := range p.Functions {
		c.function(f)
	}
	for _, lemma := range p.Lemmas {
		c.lemma(lemma)
	}
	if p.Opaque != nil {
		c.enter(p.IsGlobal, nil)
		c.contract(p.Opaque)
	}
	for _, proc := range p.Procs {
		c.proc(proc)
	}
	if c.first != nil {
		return c.first
	}
	return nil
}

type checker struct {
	program    *Program
	at         Pos
	first      *Diagnostic
	signatures map[string]*Function // from the first use of a function that is not declared
	ordered    map[*Lemma]bool      // false while a lemma's own premises are being checked
	walk       func(*term.Term)
}

func (c *checker) require(ok bool, format string, args ...any) bool {
	if !ok && c.first == nil {
		c.first = Errorf(c.at, format, args...)
	}
	return ok
}

func (c *checker) moveTo(at Pos) { c.at = cmp.Or(at, c.at) }

func (c *checker) unique(seen map[string]bool, what, name string) {
	c.require(!seen[what+" "+name], "%s %s is declared twice", what, name)
	seen[what+" "+name] = true
}

func (c *checker) declarations() {
	p, seen := c.program, map[string]bool{}
	for _, global := range p.Globals {
		c.require(isVariable(global), "global %v is not a state variable", global)
		keys := global.Sort.Keys
		c.require(len(keys) == 0 || keys[0].Kind == term.KindInt, "the first key of %v is not a block", global)
	}
	for _, m := range slices.Concat(p.Fixed, p.Unframed) {
		c.globalMap(m)
	}
	for _, class := range p.Classes {
		c.unique(seen, "class", class.Name)
		c.require(p.IsGlobal(class.Started) && class.Started.Sort == term.Bool, "the flag of class %s is not a global bool", class.Name)
		c.require(p.Proc(class.SFI) != nil, "class %s is initialised by %s, which is not declared", class.Name, class.SFI)
	}
	for _, proc := range p.Procs {
		c.moveTo(proc.Pos)
		c.unique(seen, "procedure", proc.ID)
	}
	for _, f := range p.Functions {
		c.moveTo(f.Pos)
		c.unique(seen, "function", f.Name)
	}
	for _, lemma := range p.Lemmas {
		c.moveTo(lemma.Pos)
		c.unique(seen, "lemma", lemma.ID)
	}
}

func isVariable(v *term.Term) bool {
	_, label := Snapshot(v)
	return v.Op == term.OpState && label == ""
}

func (c *checker) isLocal(v *term.Term) bool { return isVariable(v) && !c.program.IsGlobal(v) }

// enter says which variables and snapshots the terms that follow may read.
func (c *checker) enter(visible func(*term.Term) bool, marks map[string]bool) {
	c.walk = term.Walker(func(t *term.Term) bool {
		switch t.Op {
		case term.OpState:
			v, label := Snapshot(t)
			c.require(visible(v), "%v cannot be read here", v)
			c.require(label == "" || label == Pre || marks[label], "%v is read at %s, which is not marked", v, label)
		case term.OpApply:
			c.application(t)
		case term.OpStore:
			c.require(!slices.ContainsFunc(t.Sort.Keys, isMap), "a map whose key is a map cannot be updated")
		case term.OpLambda:
			c.require(!isMap(t.Sort.Elem), "the cells of a map cannot be maps")
		}
		return true
	})
}

func isMap(s *term.Sort) bool { return s.Kind == term.KindMap }

func (c *checker) application(t *term.Term) {
	f := cmp.Or(c.program.Function(t.Name), c.signatures[t.Name])
	if f == nil {
		f = &Function{Result: t.Sort}
		for _, arg := range t.Args {
			f.Params = append(f.Params, arg.Sort)
		}
		c.signatures[t.Name] = f
	}
	fits := slices.EqualFunc(t.Args, f.Params, func(arg *term.Term, sort *term.Sort) bool { return arg.Sort.Base() == sort.Base() })
	c.require(fits && t.Sort == f.Result, "%s takes %v and returns %v, but is used as in %v", t.Name, f.Params, f.Result, t)
}

// term checks t, and that it has the base of sort, unless that is nil.
func (c *checker) term(t *term.Term, sort *term.Sort) bool {
	if !c.require(t != nil, "a term is missing") {
		return false
	}
	c.walk(t)
	return c.require(t.IsClosed(), "%v has a loose bound variable", t) &&
		c.require(sort == nil || t.Sort.Base() == sort.Base(), "%v has sort %v, where %v is needed", t, t.Sort, sort)
}

func (c *checker) terms(ts []*term.Term, sorts []*term.Sort, of string) {
	if c.require(len(ts) == len(sorts), "%s takes %d operands, not %d", of, len(sorts), len(ts)) {
		for i, t := range ts {
			c.term(t, sorts[i])
		}
	}
}

func noState(*term.Term) bool { return false }

func (c *checker) function(f *Function) {
	c.moveTo(f.Pos)
	c.enter(noState, nil)
	c.require(len(f.Cases) == 0 || f.Body == nil && f.Result == term.Bool, "only a predicate with no body can have cases")
	for _, formula := range f.Cases {
		c.term(formula, term.Bool)
	}
	switch {
	case f.Body == nil:
	case len(f.Params) == 0:
		c.term(f.Body, f.Result)
	case c.term(f.Body, nil):
		fits := f.Body.Op == term.OpLambda && f.Body.Sort.Elem.Base() == f.Result.Base() &&
			slices.EqualFunc(f.Body.Sort.Keys, f.Params, func(a, b *term.Sort) bool { return a.Base() == b.Base() })
		c.require(fits, "the body of %s is not a lambda from %v to %v", f.Name, f.Params, f.Result)
	}
}

func (c *checker) lemma(lemma *Lemma) {
	if done, seen := c.ordered[lemma]; seen {
		if !done {
			c.moveTo(lemma.Pos)
			c.require(false, "lemma %s rests on itself", lemma.ID)
		}
		return
	}
	c.ordered[lemma] = false
	for _, earlier := range lemma.Earlier {
		c.lemma(earlier)
	}
	c.ordered[lemma] = true
	c.moveTo(lemma.Pos)
	c.enter(noState, nil)
	c.term(lemma.Formula, term.Bool)
}

func (c *checker) clause(clause *Clause, sort *term.Sort) {
	if clause != nil {
		c.moveTo(clause.Pos)
		c.term(clause.Cond, sort)
	}
}

func (c *checker) clauses(lists ...[]Clause) {
	for _, clause := range slices.Concat(lists...) {
		c.clause(&clause, term.Bool)
	}
}

func (c *checker) globalMap(m *term.Term) bool {
	return c.require(m != nil && c.program.IsGlobal(m) && isMap(m.Sort), "%v is not a global map", m)
}

func (c *checker) region(region Region) bool {
	return c.globalMap(region.Map) && c.term(region.Cells, nil) &&
		c.require(region.Cells.Op == term.OpLambda && region.Cells.Sort.Elem == term.Bool &&
			slices.EqualFunc(region.Cells.Sort.Keys, region.Map.Sort.Keys, func(a, b *term.Sort) bool { return a.Base() == b.Base() }),
			"the cells of a region of %v must be a bool lambda over its keys", region.Map)
}

func (c *checker) frame(frame *Frame) {
	if frame != nil {
		c.moveTo(frame.Pos)
		for _, region := range frame.Regions {
			c.region(region)
		}
	}
}

func (c *checker) contract(contract *Contract) {
	c.moveTo(contract.Pos)
	for _, v := range contract.Sets {
		c.require(c.program.IsGlobal(v) && !isMap(v.Sort) && v != Frontier, "%v is not a scalar global that can be set", v)
	}
	c.clauses(contract.Requires, contract.Entry, contract.Ensures)
	c.frame(contract.Frame)
	if contract.Collective != nil {
		for _, t := range contract.Collective.Agree {
			c.term(t, nil)
		}
	}
	c.clause(contract.Decreases, term.Int)
	c.clause(contract.Terminates, term.Bool)
}

func (c *checker) proc(proc *Proc) {
	c.moveTo(proc.Pos)
	formals := map[*term.Term]bool{}
	for _, v := range slices.Concat(proc.Params, proc.Results) {
		c.require(c.isLocal(v) && !formals[v], "%v cannot be a parameter or result of %s", v, proc.ID)
		formals[v] = true
	}
	c.require(proc.HasBody || len(proc.Body) == 0 && !proc.Inline, "%s has no body", proc.ID)
	for _, lemma := range proc.Lemmas {
		c.require(c.ordered[lemma], "lemma %s is not in the program", lemma.ID)
	}
	c.enter(func(v *term.Term) bool { return formals[v] || c.program.IsGlobal(v) }, nil)
	for _, split := range slices.Concat(proc.Splits...) {
		c.term(split.Cond, term.Bool)
	}
	for _, usual := range proc.Usual {
		c.term(usual, term.Bool)
	}
	if proc.Contract != nil {
		c.contract(proc.Contract)
	}
	labels, marks := map[string]bool{}, map[string]bool{}
	Walk(proc.Body, func(stmt Stmt) {
		c.moveTo(stmt.Place())
		switch s := stmt.(type) {
		case *Label:
			c.unique(labels, "label", s.Name)
		case *Mark:
			c.require(s.Label != Pre, "%s cannot be marked", Pre)
			marks[s.Label] = true
		}
	})
	c.enter(func(*term.Term) bool { return true }, marks)
	Walk(proc.Body, func(stmt Stmt) {
		c.moveTo(stmt.Place())
		if jump, ok := stmt.(*Goto); ok {
			c.require(labels["label "+jump.Label], "there is no label %s", jump.Label)
		}
		c.stmt(stmt)
	})
}

func (c *checker) assignable(v *term.Term) bool {
	scalarGlobal := c.program.IsGlobal(v) && !isMap(v.Sort) && v != Frontier && v != Rank && v != Ranks
	return c.require(c.isLocal(v) || scalarGlobal, "%v cannot be assigned", v)
}

func (c *checker) stmt(stmt Stmt) {
	switch s := stmt.(type) {
	case *Assign:
		_ = c.assignable(s.Var) && c.term(s.Value, s.Var.Sort)
	case *Write:
		if c.globalMap(s.Map) {
			c.terms(s.Keys, s.Map.Sort.Keys, s.Map.Name)
			c.term(s.Value, s.Map.Sort.Elem)
		}
	case *Fill:
		if c.region(s.Region) && s.Values != nil && c.term(s.Values, nil) {
			c.require(isMap(s.Values.Sort) && s.Values.Sort.Base() == s.Map.Sort.Base(), "%v cannot be filled from a %v", s.Map, s.Values.Sort)
		}
	case *Havoc:
		for _, v := range s.Vars {
			c.assignable(v)
		}
	case *Assume:
		c.term(s.Cond, term.Bool)
		c.term(cmp.Or(s.Given, term.True), term.Bool)
	case *Assert:
		c.term(s.Cond, term.Bool)
	case *If:
		c.term(s.Cond, term.Bool)
	case *Init:
		c.require(c.program.Class(s.Class) != nil, "there is no class %s", s.Class)
	case *Catch:
		c.require(c.isLocal(s.Into) && s.Into.Sort.Kind == term.KindInt, "%v cannot hold an exception", s.Into)
	case *Call:
		c.call(s)
	case *Label:
		if s.Loop != nil {
			c.clauses(s.Loop.Invariants)
			c.frame(s.Loop.Frame)
			c.clause(s.Loop.Variant, term.Int)
		}
	}
}

func (c *checker) call(call *Call) {
	if call.Kind == Direct {
		c.require(call.Selector == nil && len(call.Targets) == 0, "a direct call selects nothing")
	} else {
		c.term(call.Selector, term.Int)
	}
	c.frame(call.Frame)
	if call.Callee != "" || call.Kind == Direct {
		c.callee(call, call.Callee)
	}
	for _, target := range call.Targets {
		c.callee(call, target.Callee)
	}
}

func (c *checker) callee(call *Call, id string) {
	callee := c.program.Proc(id)
	if !c.require(callee != nil, "there is no procedure %s", id) {
		return
	}
	sorts := make([]*term.Sort, len(callee.Params))
	for i, param := range callee.Params {
		sorts[i] = param.Sort
	}
	c.terms(call.Args, sorts, id)
	for i, v := range call.Results {
		fits := i < len(callee.Results) && c.isLocal(v) && v.Sort.Base() == callee.Results[i].Sort.Base()
		c.require(fits, "%v cannot receive result %d of %s", v, i+1, id)
	}
}
