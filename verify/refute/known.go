package refute

import (
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
)

// knowledge reads formulas in three-valued logic. The third value is that of a range or recursion
// that went past the bound, and of a division by zero. A candidate must not rest on one.
type knowledge struct {
	gaps    map[*term.Term]bool
	sure    map[signed]*term.Term
	defined map[*term.Term]*term.Term
}

// signed is a formula with the truth value that is wanted of it.
type signed struct {
	formula *term.Term
	wanted  bool
}

func (f signed) term() *term.Term {
	if f.wanted {
		return f.formula
	}
	return term.Not(f.formula)
}

func newKnowledge() *knowledge {
	return &knowledge{map[*term.Term]bool{}, map[signed]*term.Term{}, map[*term.Term]*term.Term{}}
}

var divisions = []term.Op{term.OpDiv, term.OpMod, term.OpQuot, term.OpRem, term.OpOver}

// total says that the root of t has a value if its operands do.
func total(t *term.Term) *term.Term {
	switch t.Op {
	case term.OpDiv, term.OpMod, term.OpQuot, term.OpRem, term.OpOver:
		return term.Ne(t.Args[1], term.Number(t.Sort, term.N(0)))
	}
	return term.BoolLit(!interp.IsUnknown(t))
}

// hasGap reports whether some part of t may lack a value.
func (k *knowledge) hasGap(t *term.Term) bool {
	if !t.Has(term.OpApply) && !t.Has(divisions...) {
		return false
	}
	gap, ok := k.gaps[t]
	if !ok {
		gap = total(t) != term.True
		for _, arg := range t.Args {
			gap = gap || k.hasGap(arg)
		}
		k.gaps[t] = gap
	}
	return gap
}

// surely says that f has the wanted value, whatever the parts with no value are.
func (k *knowledge) surely(f *term.Term, wanted bool) *term.Term {
	key := signed{f, wanted}
	if !k.hasGap(f) {
		return key.term()
	}
	if k.sure[key] != nil {
		return k.sure[key]
	}
	result := pushSign(key, k.surely)
	switch {
	case result != nil:
	case f.Op == term.OpForall || f.Op == term.OpExists:
		op, lambda := term.OpExists, f.Args[0]
		if (f.Op == term.OpForall) == wanted {
			op = term.OpForall
		}
		result = term.Make(op, term.Bind(lambda.Sort.Keys, k.surely(lambda.Args[0], wanted)))
	default:
		result = term.And(k.operandsDefined(f), key.term())
	}
	k.sure[key] = result
	return result
}

// pushSign says that a connective has the wanted value, given how to say so of its operands.
// It returns nil for any other formula.
func pushSign(f signed, part func(*term.Term, bool) *term.Term) *term.Term {
	args := f.formula.Args
	switch op := f.formula.Op; {
	case op == term.OpNot:
		return part(args[0], !f.wanted)
	case op == term.OpImplies:
		return part(term.Or(term.Not(args[0]), args[1]), f.wanted)
	case op == term.OpIte:
		return term.Or(term.And(part(args[0], true), part(args[1], f.wanted)), term.And(part(args[0], false), part(args[2], f.wanted)))
	case op == term.OpEq && args[0].Sort == term.Bool:
		return part(term.Ite(args[0], args[1], term.Not(args[1])), f.wanted)
	case op == term.OpAnd || op == term.OpOr:
		parts := make([]*term.Term, len(args))
		for i, arg := range args {
			parts[i] = part(arg, f.wanted)
		}
		if (op == term.OpAnd) == f.wanted {
			return term.And(parts...)
		}
		return term.Or(parts...)
	}
	return nil
}

// isDefined says that t has a value.
func (k *knowledge) isDefined(t *term.Term) *term.Term {
	if !k.hasGap(t) {
		return term.True
	}
	if k.defined[t] != nil {
		return k.defined[t]
	}
	var result *term.Term
	switch {
	case t.Sort == term.Bool:
		result = term.Or(k.surely(t, true), k.surely(t, false))
	case t.Op == term.OpIte:
		result = term.And(k.isDefined(t.Args[0]), term.Ite(t.Args[0], k.isDefined(t.Args[1]), k.isDefined(t.Args[2])))
	case t.Op == term.OpLambda:
		result = term.True
	default:
		result = k.operandsDefined(t)
	}
	k.defined[t] = result
	return result
}

func (k *knowledge) operandsDefined(t *term.Term) *term.Term {
	parts := []*term.Term{total(t)}
	for _, arg := range t.Args {
		parts = append(parts, k.isDefined(arg))
	}
	return term.And(parts...)
}
