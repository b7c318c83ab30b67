package simplify

import "vcgen/kernel/term"

// knowledge indexes the consequences of a scope's facts. The functions that
// change it may be called only on a scope that nothing else has seen yet.
type knowledge struct {
	about   term.Table[*info]
	clauses *link // disjunctions that may yet lose all but one of their cases
	dead    bool
}

// info is what is known about one term.
type info struct {
	value  *term.Term // a simpler term that it equals
	bounds Interval
	rows   *link // the bounded sums that it occurs in
	// excuses are, for an equation of two blocks, the disjunctions that say what holds if it does.
	excuses *link
	// joinedAt is, for a conditional that a join has made, the depth of the scope there.
	joinedAt int
}

type link struct {
	term *term.Term
	next *link
}

// clauseWindow bounds the work of one propagation, to keep long paths linear.
const clauseWindow = 32

func (c *Context) update(t *term.Term, change func(*info)) {
	var changed info
	if old := c.scope.about.Get(t); old != nil {
		changed = *old
	}
	change(&changed)
	c.scope.about = c.scope.about.With(t, &changed)
}

// Known returns what the current scope reduces the root of t to.
func (c *Context) Known(t *term.Term) *term.Term {
	if !c.set.Has(Environment) {
		return t
	}
	for range 8 {
		if t.Op == term.OpLiteral || !t.IsClosed() {
			break
		}
		if t.Op == term.OpNot {
			if operand := c.Known(t.Args[0]); operand != t.Args[0] {
				return term.Not(operand)
			}
			break
		}
		if known := c.scope.about.Get(t); known != nil && known.value != nil {
			t = known.value
		} else if t.Op != term.OpIte {
			break
		} else if cond := c.Known(t.Args[0]); cond == term.True {
			t = t.Args[1]
		} else if cond == term.False {
			t = t.Args[2]
		} else {
			break
		}
	}
	return t
}

// learn records that fact has the given truth value. With rename, an equation may define a term.
func (c *Context) learn(fact *term.Term, holds, rename bool) {
	if fact.Op == term.OpNot {
		c.learn(fact.Args[0], !holds, rename)
		return
	}
	if known := c.Known(fact); known.IsLiteral() {
		c.scope.dead = c.scope.dead || known != term.BoolLit(holds)
		return
	}
	c.update(fact, func(i *info) { i.value = term.BoolLit(holds) })
	switch fact.Op {
	case term.OpAnd, term.OpOr:
		if holds != (fact.Op == term.OpAnd) {
			c.scope.clauses = &link{signed(fact, holds), c.scope.clauses}
			c.noteExcuses(c.scope.clauses.term)
			return
		}
		for _, part := range fact.Args {
			c.learn(part, holds, rename)
		}
	case term.OpEq, term.OpLe, term.OpLt:
		if c.set.Has(Ranges) && fact.Args[1].IsNumber() {
			c.learnBound(fact, holds)
		}
		if fact.Op == term.OpEq && holds && fact.Args[0].Op == term.OpMod && fact.Args[1] == term.Zero {
			c.learnHalf(fact.Args[0], rename)
		}
		if fact.Op == term.OpEq && holds && rename {
			c.define(fact.Args[0], fact.Args[1])
		}
	}
}

// learnHalf records that a multiple of a small even number is a multiple of its half, as alignment needs.
func (c *Context) learnHalf(remainder *term.Term, rename bool) {
	if k, ok := remainder.Args[1].Int64(); ok && k > 2 && k <= 16 && k%2 == 0 {
		c.learn(term.Eq(term.Mod(remainder.Args[0], term.IntLit(k/2)), term.Zero), true, rename)
	}
}

func signed(t *term.Term, holds bool) *term.Term {
	if holds {
		return t
	}
	return term.Not(t)
}

// define uses the equation left == right to replace one of its atoms from now on.
func (c *Context) define(left, right *term.Term) {
	if !left.Sort.IsNumeric() {
		if outranks(right, left) {
			left, right = right, left
		}
		if left.Op == term.OpSym && !term.Contains(right, left) {
			c.update(left, func(i *info) { i.value = right })
		}
		return
	}
	if !c.set.Has(Arithmetic) {
		return
	}
	p := PolyOf(left).Minus(PolyOf(right))
	var best *Monomial
	for i, m := range p.Terms {
		isRenaming := len(p.Terms) == 1 || (len(p.Terms) == 2 && p.Const.Is(0) && p.Terms[1-i].Coeff.Cmp(m.Coeff.Neg()) == 0)
		replaceable := Generation(m.Atom) > 0 || (isRenaming && isVariable(m.Atom))
		if replaceable && (p.Sort == term.Real || m.Coeff.Abs().Is(1)) && (best == nil || outranks(m.Atom, best.Atom)) {
			best = &p.Terms[i]
		}
	}
	if best == nil {
		return
	}
	value := p.Scale(term.N(-1).Over(best.Coeff)).Plus(PolyOf(best.Atom)).Term()
	if term.Contains(value, best.Atom) {
		return
	}
	if c.set.Has(Ranges) {
		c.bound(value, c.Range(best.Atom), 1)
	}
	c.update(best.Atom, func(i *info) { i.value = value })
}

func isVariable(t *term.Term) bool {
	return t.Op == term.OpSym || t.Op == term.OpSelect || t.Op == term.OpApply
}

// Generation returns the serial number after the '!' in the name of a symbol,
// or of the map that a cell is read from. An input has none, and gets 0.
func Generation(t *term.Term) int {
	if t.Op == term.OpSelect {
		t = t.Args[0]
	}
	if t.Op != term.OpSym {
		return 0
	}
	serial, scale := 0, 1
	for i := len(t.Name) - 1; i >= 0; i-- {
		switch digit := t.Name[i]; {
		case digit == '!':
			return serial
		case digit < '0' || digit > '9':
			return 0
		default:
			serial, scale = serial+scale*int(digit-'0'), scale*10
		}
	}
	return 0
}

// outranks reports whether a should be replaced by b rather than b by a: newer terms give way to older.
func outranks(a, b *term.Term) bool {
	if ga, gb := Generation(a), Generation(b); ga != gb {
		return ga > gb
	}
	if (a.Op == term.OpSym) != (b.Op == term.OpSym) {
		return b.Op == term.OpSym
	}
	return term.Compare(a, b) > 0
}

// cases returns the operands of a disjunction, which may be written as a negated conjunction.
func cases(t *term.Term) []*term.Term { return operandsOf(term.OpOr, t) }

// operandsOf views t as an application of op, which is OpAnd or OpOr.
func operandsOf(op term.Op, t *term.Term) []*term.Term {
	if t.Op == op {
		return t.Args
	}
	if t.Op != term.OpNot || t.Args[0].Op != term.OpAnd+term.OpOr-op {
		return []*term.Term{t}
	}
	negated := make([]*term.Term, len(t.Args[0].Args))
	for i, part := range t.Args[0].Args {
		negated[i] = term.Not(part)
	}
	return negated
}

// propagate learns the last case of each recent disjunction whose other cases are false.
func (c *Context) propagate() {
	clause := c.scope.clauses
	for range clauseWindow {
		if clause == nil || c.scope.dead {
			return
		}
		var open *term.Term
		count := 0
		for _, option := range cases(clause.term) {
			if value := c.decide(option, 1); value == term.True {
				count = 2
			} else if value != term.False {
				open = option
				count++
			}
			if count > 1 {
				break
			}
		}
		switch count {
		case 0:
			c.scope.dead = true
		case 1:
			c.learn(open, true, false)
		}
		clause = clause.next
	}
}

// decide returns the truth value of a formula if look-ups and ranges give it, and otherwise some other term.
func (c *Context) decide(t *term.Term, depth int) *term.Term {
	switch t = c.Known(t); t.Op {
	case term.OpNot:
		if value := c.decide(t.Args[0], depth); value.IsLiteral() {
			return term.Not(value)
		}
	case term.OpEq, term.OpLe, term.OpLt:
		if value := c.decideByRange(t.Op, t.Args[0], t.Args[1]); value != nil {
			return value
		}
	case term.OpAnd, term.OpOr:
		absorbing := term.BoolLit(t.Op == term.OpOr)
		for _, part := range t.Args {
			if depth > 0 && len(t.Args) <= flattenLimit && c.decide(part, depth-1) == absorbing {
				return absorbing
			}
		}
	}
	return t
}
