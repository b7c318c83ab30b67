package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// Cell is one cell of a map, under a condition.
type Cell struct {
	Keys []*term.Term
	When *term.Term
}

// Cells takes a simplified set of cells apart, into those that it names one
// by one and a lambda for the rest, which is nil if there are none.
func (c *Context) Cells(set *term.Term) (single []Cell, rest *term.Term) {
	vars := make([]*term.Term, len(set.Sort.Keys))
	for i, sort := range set.Sort.Keys {
		vars[i] = variable(i, sort)
	}
	var others []*term.Term
	for _, option := range cases(c.Select(set, vars...)) {
		if cell, ok := c.onlyCell(vars, option); ok {
			single = append(single, cell)
		} else if option != term.False {
			others = append(others, option)
		}
	}
	if others != nil {
		rest = c.Lambda(vars, c.Or(others...))
	}
	return single, rest
}

// Lambda binds symbols in a simplified body, and keeps it in normal form.
func (c *Context) Lambda(vars []*term.Term, body *term.Term) *term.Term {
	return term.LambdaWith(vars, body, c.Make)
}

func mentionsAny(t *term.Term, vars []*term.Term) bool {
	return slices.ContainsFunc(vars, func(v *term.Term) bool { return term.Contains(t, v) })
}

func (c *Context) onlyCell(vars []*term.Term, formula *term.Term) (Cell, bool) {
	cell := Cell{Keys: make([]*term.Term, len(vars))}
	conjuncts := operandsOf(term.OpAnd, formula)
	for _, part := range conjuncts {
		pins := part.Op == term.OpEq
		if part.Op == term.OpLe && part.Args[1].IsLiteral() && part.Args[0].Sort.Kind == term.KindInt {
			pins = slices.Contains(conjuncts, term.Not(term.Le(part.Args[0], term.Sub(part.Args[1], term.One))))
		}
		for i, v := range vars {
			if pins && cell.Keys[i] == nil {
				if value := Solve(part, v); value != nil && !mentionsAny(value, vars) {
					cell.Keys[i] = value
				}
			}
		}
	}
	if slices.Contains(cell.Keys, nil) {
		return cell, false
	}
	cell.When = c.Open(c.Lambda(vars, formula), cell.Keys...)
	return cell, true
}

// Solve returns the value of atom that makes the two sides of a comparison
// equal, or nil unless the atom is a summand that occurs nowhere else.
func Solve(comparison, atom *term.Term) *term.Term {
	left, right := comparison.Args[0], comparison.Args[1]
	var value *term.Term
	switch {
	case !left.Sort.IsNumeric() && left == atom:
		value = right
	case !left.Sort.IsNumeric() && right == atom:
		value = left
	case left.Sort.IsNumeric():
		p := PolyOf(left).Minus(PolyOf(right))
		if coeff := p.Coeff(atom); coeff.Abs().Is(1) || (p.Sort == term.Real && !coeff.Is(0)) {
			value = p.Scale(term.N(-1).Over(coeff)).Plus(PolyOf(atom)).Term()
		}
	}
	if value == nil || term.Contains(value, atom) {
		return nil
	}
	return value
}

// Elementwise reads a fact of the form "for all k, guard ==> m[k + offset] ==
// value" as a definition of part of the map symbol m. It returns lambdas for
// the cells that are defined and for their values, which do not mention m, or nil.
func (c *Context) Elementwise(fact, m *term.Term) (cells, values *term.Term) {
	defer c.Enter(c.scope)
	outer := c.scope
	var bound, guards []*term.Term
	for {
		if options := cases(fact); len(options) > 1 {
			for _, option := range options[:len(options)-1] {
				guards = append(guards, c.Not(option))
			}
			fact = options[len(options)-1]
		} else if fact.Op == term.OpForall {
			vars := c.Skolems(fact.Args[0].Sort)
			bound, fact = append(bound, vars...), c.Open(fact.Args[0], vars...)
		} else {
			break
		}
	}
	guard := c.And(guards...)
	if bound == nil || !c.Branch(guard) {
		return nil, nil
	}
	fact = c.Simplify(fact)
	reads := slices.DeleteFunc(term.Collect(term.OpSelect, fact), func(read *term.Term) bool { return read.Args[0] != m })
	if fact.Op != term.OpEq || len(reads) != 1 || !reads[0].IsClosed() {
		return nil, nil
	}
	value := Solve(fact, reads[0])
	if value == nil {
		return nil, nil
	}
	c.Enter(outer)
	keys, inverse := c.Skolems(m.Sort), map[*term.Term]*term.Term{}
	for i, key := range reads[0].Args[1:] {
		j := slices.IndexFunc(bound, func(v *term.Term) bool { return inverse[v] == nil && term.Contains(key, v) })
		if j < 0 {
			guard = c.And(c.Eq(keys[i], key), guard)
			continue
		}
		solved := Solve(term.Eq(key, keys[i]), bound[j])
		if solved == nil || mentionsAny(solved, bound) {
			return nil, nil
		}
		inverse[bound[j]] = solved
	}
	guard, value = term.Substitute(guard, inverse, c.Make), term.Substitute(value, inverse, c.Make)
	if len(inverse) < len(bound) || term.Contains(guard, m) || term.Contains(value, m) {
		return nil, nil
	}
	return c.Lambda(keys, guard), c.Lambda(keys, value)
}
