package acsl

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// inCode returns the context of an annotation inside a body.
func (u *Unit) inCode(site Site) *lowering {
	u.spent = 0
	l := u.at(site, map[string]string{"Pre": kernel.Pre})
	if l.isCSharp() {
		l.labels["Old"] = kernel.Pre
	}
	return l
}

// claim lowers the predicate of a clause, which "for b:" limits to some behaviors.
func (l *lowering) claim(c *clause, kind kernel.Kind) kernel.Clause {
	applies := term.BoolLit(c.For == nil)
	for _, name := range c.For {
		if l.site.Enclosing == nil || l.site.Enclosing.assumes[name] == nil {
			fail(c.at, "unknown behavior %s", name)
		}
		applies = term.Or(applies, l.site.Enclosing.assumes[name])
	}
	return c.lowered(kind, term.Implies(applies, l.predicate(c.only())))
}

// Loop lowers the annotation of a loop.
func (u *Unit) Loop(a Annotation, site Site) (spec *LoopSpec, err error) {
	defer catch(&err)
	l, loop := u.inCode(site), &kernel.Loop{}
	var frame *footprint
	var behaviors []string
	for _, c := range parseClauses(a, FormLoop, l.isType) {
		if c.For != nil {
			behaviors = c.For // in force for the clauses that follow, too
		}
		switch c.For = behaviors; {
		case c.Word == "invariant":
			loop.Invariants = append(loop.Invariants, l.claim(c, kernel.KindInvariantPreserved))
		case c.Word == "variant":
			loop.Variant = l.measure(c, kernel.KindVariant, loop.Variant)
		case c.Word == "assigns" && behaviors != nil:
			decline(c.at, "loop assigns for some behaviors only")
		case c.Word == "assigns":
			frame = l.addLocations(frame, c, false)
		case c.Word == "allocates", c.Word == "frees" && listsNothing(c):
			l.allocation(c)
		case c.Word == "frees":
			decline(c.at, "loop frees")
		case c.Word == "unroll":
			l.warn(c.at, "the hint loop unroll states nothing, and is passed over")
		default:
			fail(c.at, "unknown clause %q", c.keyword)
		}
	}
	spec = &LoopSpec{Loop: loop}
	if frame != nil {
		spec.Assigns = assignsOf([]*footprint{frame}, nil)
		loop.Frame = spec.Assigns.Frame
	}
	return spec, nil
}

// Statements lowers assert, check, admit and calls clauses.
func (u *Unit) Statements(a Annotation, site Site) (statements *Statements, err error) {
	defer catch(&err)
	l, lowered := u.inCode(site), &Statements{}
	for _, c := range parseClauses(a, FormStatement, l.isType) {
		if c.keyword == "calls" {
			for _, syntax := range c.Terms {
				lowered.Calls = append(lowered.Calls, l.function(syntax.root()))
			}
			continue
		}
		assertion := l.claim(c, kernel.KindAssertion)
		assertion.Mode = modes[c.keyword]
		lowered.Stmts = append(lowered.Stmts, &kernel.Assert{Clause: assertion})
	}
	return lowered, nil
}

func (l *lowering) function(n *node) Value {
	pointer := l.operand(n)
	if pointer.Type.Kind != KindPointer || pointer.Type.Elem.Kind != KindFunction {
		fail(n.Pos, "calls needs a function, not %s", pointer.Type)
	}
	return pointer.Value
}

// Invariants lowers the invariant clauses of a class, in the current state.
func (u *Unit) Invariants(a Annotation, site Site) (invariants []kernel.Clause, err error) {
	defer catch(&err)
	u.spent = 0
	l := u.at(site, map[string]string{})
	var lowered []kernel.Clause
	for _, c := range parseClauses(a, FormInvariant, l.isType) {
		lowered = append(lowered, l.claim(c, KindClassInvariant))
	}
	return lowered, nil
}

// KindClassInvariant is the kind of the clauses that [Unit.Invariants] returns.
const KindClassInvariant kernel.Kind = "class-invariant"

// Term lowers an annotation that is one bare term or predicate, in the current state, with its leaves loaded.
// It may use \old, and the site's result.
func (u *Unit) Term(a Annotation, site Site) (v Value, err error) {
	defer catch(&err)
	l := u.inCode(site)
	l.labels["Old"], l.hasResult = kernel.Pre, true
	if len(a.Tokens) == 0 {
		fail(a.Pos, "syntax error: expected a term")
	}
	p := &parser{in: stream(a.Tokens, l.isType)}
	n := p.term()
	if !p.in.Peek().EOF() {
		panic(p.expected("the end of the term"))
	}
	return l.operand(n).rewrite(finish).Value, nil
}
