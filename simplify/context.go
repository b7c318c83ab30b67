package simplify

import (
	"strconv"

	"vcgen/kernel/term"
)

// Context rewrites terms under the facts of its current scope. It serves one
// goroutine; scopes are immutable, and any context may enter any of them.
type Context struct {
	set    Set
	theory *Theory
	scope  *Scope

	reads   map[read]resolved
	runs    map[*term.Term]*run
	stacks  map[*term.Term]*stack
	lifting int // how deep comparisons are being pushed into conditionals
	skolems int
}

// NewContext returns a context at the root scope, where nothing is known.
func NewContext(set Set, theory *Theory) *Context {
	return &Context{set: set, theory: theory, scope: root}
}

// Fork returns a context for another goroutine, at the same scope.
func (c *Context) Fork() *Context {
	return &Context{set: c.set, theory: c.theory, scope: c.scope, skolems: c.skolems}
}

// Strategies returns the set that is switched on.
func (c *Context) Strategies() Set { return c.set }

// Theory returns the logic definitions.
func (c *Context) Theory() *Theory { return c.theory }

// Skolem returns a constant that this context has not used before. Its name
// is unique to the context, so it must not enter a scope that another will read.
func (c *Context) Skolem(sort *term.Sort) *term.Term {
	c.skolems++
	return term.Sym("sk!"+strconv.Itoa(c.skolems), sort)
}

// Skolems returns a new constant for each key of a map sort.
func (c *Context) Skolems(m *term.Sort) []*term.Term {
	keys := make([]*term.Term, len(m.Keys))
	for i, sort := range m.Keys {
		keys[i] = c.Skolem(sort)
	}
	return keys
}

// Make is the [term.Maker] that applies the rules. Its operands should be simplified already.
func (c *Context) Make(like *term.Term, args []*term.Term) *term.Term {
	switch like.Op {
	case term.OpApply:
		return c.apply(term.Rebuild(like, args))
	case term.OpWrap:
		return c.wrap(like.Sort, args[0])
	case term.OpLambda, term.OpToFloat:
		return term.Rebuild(like, args)
	}
	return c.Op(like.Op, args...)
}

// Op is [term.Make] with the rules applied.
func (c *Context) Op(op term.Op, args ...*term.Term) *term.Term {
	var result *term.Term
	switch {
	case op >= term.OpNot && op <= term.OpIte, op == term.OpForall, op == term.OpExists:
		if c.set.Has(Environment) {
			result = c.logical(op, args)
		}
	case op == term.OpEq || op == term.OpLe || op == term.OpLt:
		result = c.compare(op, args[0], args[1])
	case op >= term.OpAdd && op <= term.OpBitXor:
		if c.set.Has(Arithmetic) {
			result = c.arithmetic(op, args)
		}
	case op >= term.OpSelect && op <= term.OpPatch:
		if c.set.Has(Resolve) {
			result = c.memory(op, args)
		}
	}
	if result == nil {
		result = term.Make(op, args...)
	}
	return c.Known(result)
}

// Rewriter returns a memoised function that simplifies a term from the leaves
// up. Each variable and symbol is replaced by leaf's result, which is taken as simplified.
func (c *Context) Rewriter(leaf func(*term.Term) *term.Term) func(*term.Term) *term.Term {
	memo := map[*term.Term]*term.Term{}
	var visit func(*term.Term) *term.Term
	visit = func(t *term.Term) *term.Term {
		switch t.Op {
		case term.OpLiteral, term.OpBound:
			return t
		case term.OpState, term.OpSym:
			return c.Known(leaf(t))
		}
		result, ok := memo[t]
		if !ok {
			result = c.rewriteNode(t, visit)
			memo[t] = result
		}
		return c.Known(result)
	}
	return visit
}

func (c *Context) rewriteNode(t *term.Term, visit func(*term.Term) *term.Term) *term.Term {
	args := make([]*term.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = visit(arg)
		// A decided condition spares the branch that is not taken.
		if i == 0 && t.Op == term.OpIte && args[0].IsLiteral() && c.set.Has(Environment) {
			if args[0] == term.True {
				return visit(t.Args[1])
			}
			return visit(t.Args[2])
		}
	}
	return c.Make(t, args)
}

// Simplify applies the rules throughout t.
func (c *Context) Simplify(t *term.Term) *term.Term {
	return c.Rewriter(func(leaf *term.Term) *term.Term { return leaf })(t)
}

// Open applies a simplified lambda to simplified values.
func (c *Context) Open(lambda *term.Term, values ...*term.Term) *term.Term {
	return c.Known(term.Open(lambda, values, c.Make))
}

// Not returns the simplified negation.
func (c *Context) Not(t *term.Term) *term.Term { return c.Op(term.OpNot, t) }

// And returns the simplified conjunction.
func (c *Context) And(ts ...*term.Term) *term.Term { return c.junction(term.OpAnd, ts) }

// Or returns the simplified disjunction.
func (c *Context) Or(ts ...*term.Term) *term.Term { return c.junction(term.OpOr, ts) }

// Implies returns a ==> b, simplified.
func (c *Context) Implies(a, b *term.Term) *term.Term { return c.Or(c.Not(a), b) }

// Ite returns cond ? a : b, simplified.
func (c *Context) Ite(cond, a, b *term.Term) *term.Term { return c.Op(term.OpIte, cond, a, b) }

// Eq returns a == b, simplified.
func (c *Context) Eq(a, b *term.Term) *term.Term { return c.Op(term.OpEq, a, b) }

// Le returns a <= b, simplified.
func (c *Context) Le(a, b *term.Term) *term.Term { return c.Op(term.OpLe, a, b) }

// Lt returns a < b, simplified.
func (c *Context) Lt(a, b *term.Term) *term.Term { return c.Op(term.OpLt, a, b) }

// Add returns a + b, simplified.
func (c *Context) Add(a, b *term.Term) *term.Term { return c.Op(term.OpAdd, a, b) }

// Mul returns a * b, simplified.
func (c *Context) Mul(a, b *term.Term) *term.Term { return c.Op(term.OpMul, a, b) }

// Neg returns -t, simplified.
func (c *Context) Neg(t *term.Term) *term.Term { return c.Mul(term.Number(t.Sort, term.N(-1)), t) }

// Sub returns a - b, simplified.
func (c *Context) Sub(a, b *term.Term) *term.Term { return c.Add(a, c.Neg(b)) }

// Select returns a cell of m, simplified.
func (c *Context) Select(m *term.Term, keys ...*term.Term) *term.Term {
	return c.Op(term.OpSelect, append([]*term.Term{m}, keys...)...)
}

// Store returns m with one cell replaced, simplified.
func (c *Context) Store(m *term.Term, keys []*term.Term, value *term.Term) *term.Term {
	return c.Op(term.OpStore, append(append([]*term.Term{m}, keys...), value)...)
}
