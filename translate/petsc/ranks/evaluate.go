package ranks

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// reading evaluates terms in a state, with Pre meaning another.
type reading struct {
	*analysis
	now, pre *state
}

func (r reading) stateAt(label string) *state {
	switch label {
	case "":
		return r.now
	case kernel.Pre:
		return r.pre
	}
	return nil
}

func (r reading) isUniform(t *term.Term) bool { return r.eval(t).level == uniform }

// eval returns what is known of a term. A bound variable counts as uniform.
func (r reading) eval(t *term.Term) value {
	var memo map[*term.Term]value
	var visit func(t *term.Term) value
	visit = func(t *term.Term) value {
		switch t.Op {
		case term.OpLiteral:
			return value{exact: t}
		case term.OpSym, term.OpBound:
			return value{}
		case term.OpState:
			return r.settle(r.variable(t))
		}
		if known, ok := memo[t]; ok {
			return known
		}
		operands := make([]value, len(t.Args))
		for i, arg := range t.Args {
			operands[i] = visit(arg)
		}
		if memo == nil {
			memo = map[*term.Term]value{}
		}
		if of, label, _ := formula.Read(t); of != nil && !r.Common[of] {
			memo[t] = r.settle(r.load(of, r.stateAt(label), operands[1:]))
		} else {
			memo[t] = r.settle(combine(t, operands))
		}
		return memo[t]
	}
	return visit(t)
}

// settle gives a constant or an input its own level, however the ranks came by it.
func (r reading) settle(v value) value {
	if v.exact != nil && v.exact.IsLiteral() {
		v.level = uniform
	} else if own, ok := r.inputs[v.exact]; ok {
		v.level = own
	}
	return v
}

func (r reading) variable(t *term.Term) value {
	v, label := kernel.Snapshot(t)
	if v == kernel.Ranks || r.Common[v] {
		return value{}
	}
	if s := r.stateAt(label); s != nil {
		if known, ok := s.vars[v]; ok {
			return known
		}
	}
	return unknown
}

func (r reading) load(of *term.Term, s *state, keys []value) value {
	if s == nil || len(keys) != 2 {
		return unknown
	}
	b := keys[0].in(of)
	found := s.load(b, keys[1].exact)
	switch {
	case found.level == uniform:
	case r.declared[b]:
		found = value{} // agreement asks for the proof
	case r.handleArrays[b.id] && of.Sort.Elem.IsRef && !s.wrecked:
		found = value{level: s.rest[block{of, nil}]}
	}
	if keys[0].level == varying || keys[1].level == varying {
		found.level = varying
	}
	return found
}

func combine(t *term.Term, operands []value) value {
	if decided, ok := shortCircuit(t, operands); ok {
		return decided
	}
	var result value
	exact := make([]*term.Term, 0, len(operands))
	for _, operand := range operands {
		result.level = max(result.level, operand.level)
		if operand.exact != nil {
			exact = append(exact, operand.exact)
		}
	}
	if t.Op == term.OpIte {
		result.unlessNull = nonNull(operands[1], operands[2])
	}
	if result.level == address && !isOffset(t) {
		result.level = varying
	}
	if len(exact) == len(operands) && t.Op != term.OpLambda {
		result.exact = formula.Reduce(t, exact)
	}
	return result
}

// isOffset reports whether t can be a step from an address to a cell.
func isOffset(t *term.Term) bool {
	return t.Op == term.OpAdd || (t.Op == term.OpDiv && t.Args[1].IsLiteral())
}

func shortCircuit(t *term.Term, operands []value) (value, bool) {
	for i, operand := range operands {
		isTrue, isFalse := operand.is(term.True), operand.is(term.False)
		switch {
		case t.Op == term.OpAnd && isFalse, t.Op == term.OpOr && isTrue:
			return operand, true
		case t.Op == term.OpImplies && ((i == 0 && isFalse) || (i == 1 && isTrue)):
			return value{exact: term.True}, true
		case t.Op == term.OpIte && i == 0 && isTrue:
			return operands[1], true
		case t.Op == term.OpIte && i == 0 && isFalse:
			return operands[2], true
		}
	}
	return value{}, false
}

// agreement returns what must hold for the reads that eval has taken on trust: a
// precondition declares some of their block uniform, and they must be of that part.
func (r reading) agreement(terms ...*term.Term) *term.Term {
	if len(r.declared) == 0 {
		return term.True
	}
	var conds []*term.Term
	for _, t := range terms {
		formula.Visit(t, func(o formula.Occurrence) bool {
			if of, _, keys := formula.Read(o.Term); of != nil && r.declared[r.eval(keys[0]).in(of)] && r.isUniform(o.Term) {
				conds = append(conds, o.Close(term.Eq(o.Term, term.Select(r.first(of), keys...))))
			}
			return o.Term.Has(term.OpSelect)
		})
	}
	return term.And(conds...)
}

// demand returns what must hold for the markers that cond claims to be true.
func (r reading) demand(cond *term.Term) *term.Term {
	return eachMarker(cond, func(operands []*term.Term) *term.Term {
		for _, operand := range operands {
			if !r.isUniform(operand) {
				return term.False
			}
		}
		return r.agreement(operands...)
	}, drop)
}
