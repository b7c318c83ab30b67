package smtlib

import (
	"strconv"

	"vcgen/kernel/term"
)

// scope is the body of a quantifier or macro. Its variables are opened as state
// variables, which occur nowhere else, so that isOpen takes constant time.
type scope struct {
	outer      *scope
	level      int
	quantified bool // false in a macro, where no axiom may be added
	vars       map[*term.Term]*node
	nodes      map[*term.Term]*node
}

func isOpen(t *term.Term) bool { return t.Has(term.OpState) }

func (s *scope) variable(v *term.Term) *node {
	for s.vars[v] == nil {
		s = s.outer
	}
	return s.vars[v]
}

func (p *Printer) enter(sorts []*term.Sort, quantified bool) ([]*term.Term, *binder) {
	for _, sort := range sorts {
		if quantified {
			p.quantifyOver(sort)
		}
	}
	s := &scope{outer: p.scope, level: p.scope.level + 1, quantified: quantified, vars: map[*term.Term]*node{}, nodes: map[*term.Term]*node{}}
	vars, b := make([]*term.Term, len(sorts)), &binder{}
	for i, sort := range sorts {
		if sort.Kind != term.KindMap {
			sort = sort.Base()
		}
		name := "x" + strconv.Itoa(s.level) + "_" + strconv.Itoa(i)
		vars[i] = term.State(name, sort)
		s.vars[vars[i]] = &node{head: name, sort: p.sort(sort), level: s.level}
		b.vars = append(b.vars, s.vars[vars[i]])
	}
	p.scope = s
	return vars, b
}

func (p *Printer) leave() { p.scope = p.scope.outer }

// closeQuantifier leaves the scope of b.
func (p *Printer) closeQuantifier(head string, b *binder, body *node) *node {
	level := p.scope.level
	p.leave()
	if len(b.vars) == 0 {
		return body
	}
	p.needs.quantifiers = true
	n := apply(head, "Bool", body)
	for _, pattern := range b.patterns {
		for _, part := range pattern {
			n.level = min(n.level, part.level)
		}
	}
	if n.binder = b; n.level >= level {
		n.level = closed
	}
	return n
}

// forall asserts an axiom that is given as nodes, with its patterns.
func (p *Printer) forall(sorts []*term.Sort, state func(vars []*node) (*node, [][]*node)) {
	_, b := p.enter(sorts, true)
	var body *node
	body, b.patterns = state(b.vars)
	p.assert(p.closeQuantifier("forall", b, body))
}

// axiom asserts an axiom that is given as a term, with its trigger.
func (p *Printer) axiom(sorts []*term.Sort, state func(vars []*term.Term) (body, trigger *term.Term)) {
	vars, b := p.enter(sorts, true)
	body, trigger := state(vars)
	p.addPattern(b, []*term.Term{trigger})
	p.assert(p.closeQuantifier("forall", b, p.lower(body)))
}

func (p *Printer) quantifier(t *term.Term) *node {
	lambda := t.Args[0]
	vars, b := p.enter(lambda.Sort.Keys, true)
	body := rebase(term.Open(lambda, vars, term.Rebuild), vars)
	n := p.lower(body)
	connective := "=>"
	if t.Op == term.OpExists {
		connective = "and"
	}
	for i, v := range vars {
		if v.Sort.Kind == term.KindMap && isRanged(v.Sort.Elem) {
			n = apply(connective, "Bool", p.isBounded(v.Sort, b.vars[i]), n)
		}
	}
	for _, trigger := range triggers(body, vars) {
		p.addPattern(b, trigger)
	}
	return p.closeQuantifier(t.Op.String(), b, n)
}

// addPattern gives b a pattern, unless the solvers would refuse it.
func (p *Printer) addPattern(b *binder, trigger []*term.Term) {
	pattern := make([]*node, len(trigger))
	for i, t := range trigger {
		if pattern[i] = p.patternPart(p.lower(t)); pattern[i] == nil || !pattern[i].uninterpreted {
			return
		}
	}
	b.patterns = append(b.patterns, pattern)
}

// patternPart copies n, since a pattern lies outside the lets of its quantifier.
// A constant stands in for each closed operand that is compound.
func (p *Printer) patternPart(n *node) *node {
	switch {
	case len(n.args) == 0:
		return n
	case n.level == closed:
		return p.alias(n)
	case !n.uninterpreted && n.logical:
		return nil
	}
	args := make([]*node, len(n.args))
	for i, arg := range n.args {
		if args[i] = p.patternPart(arg); args[i] == nil {
			return nil
		}
	}
	part := apply(n.head, n.sort, args...)
	part.uninterpreted = n.uninterpreted
	return part
}

func (p *Printer) alias(n *node) *node {
	key := symbol{role: "alias", node: n}
	constant := p.call(key, "", n.sort)
	if p.first(key) {
		p.assert(apply("=", "Bool", constant, n))
	}
	return constant
}
