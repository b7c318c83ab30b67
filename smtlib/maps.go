package smtlib

import (
	"slices"
	"strconv"

	"vcgen/kernel/term"
)

// isBase reports whether the map m has no structure to read through.
func isBase(m *term.Term) bool {
	return m.Op == term.OpSym || m.Op == term.OpState || m.Op == term.OpApply
}

func (p *Printer) read(m *term.Term, keys []*term.Term) *node {
	switch {
	case m.Op == term.OpSym && p.isFunction(m):
		return p.clamp(m.Sort.Elem, p.cell(m, p.lowerAll(keys)))
	case isBase(m):
		return p.clamp(m.Sort.Elem, p.readHandle(m.Sort, p.lower(m), p.lowerAll(keys)))
	case m.Op == term.OpLambda || isOpen(m):
		return p.lower(readThrough(m, keys))
	}
	n := apply(p.macro(m), p.sort(m.Sort.Elem), p.lowerAll(keys)...)
	n.logical = true
	return n
}

// readThrough takes a read of a compound map one step towards its parts.
func readThrough(m *term.Term, keys []*term.Term) *term.Term {
	at := func(part int) *term.Term { return term.Select(m.Args[part], keys...) }
	switch m.Op {
	case term.OpLambda:
		return term.Open(m, keys, term.Rebuild)
	case term.OpIte:
		return term.Ite(m.Args[0], at(1), at(2))
	case term.OpPatch:
		return term.Ite(at(1), at(2), at(0))
	}
	same := make([]*term.Term, len(keys))
	for i, key := range keys {
		same[i] = term.Eq(key, m.Args[1+i])
	}
	return term.Ite(term.And(same...), m.Args[len(m.Args)-1], at(0))
}

func (p *Printer) macro(m *term.Term) string {
	key := symbol{role: "macro", term: m}
	name, ok := p.functions[key]
	if !ok {
		vars, b := p.enter(m.Sort.Keys, false)
		body := p.lower(readThrough(m, vars))
		p.leave()
		name = p.newName("m", "")
		remember(p, p.functions, key, name)
		p.pending = append(p.pending, command{macro: b, name: name, body: body})
	}
	return name
}

func cellsOf(m *term.Term) symbol { return symbol{role: "cells", term: m} }

func readOf(sort *term.Sort) symbol { return symbol{role: "read", sort: sort.Base()} }

func quantifiedOver(sort *term.Sort) symbol { return symbol{role: "quantified", sort: sort.Base()} }

// isFunction reports whether the map symbol m is read as a function rather than through its handle.
func (p *Printer) isFunction(m *term.Term) bool {
	return p.functions[cellsOf(m)] != "" || !p.done[quantifiedOver(m.Sort)]
}

func (p *Printer) cell(m *term.Term, keys []*node) *node {
	if p.functions[cellsOf(m)] == "" {
		p.onceQuantified(m.Sort, func() {
			p.forall(m.Sort.Keys, func(keys []*node) (*node, [][]*node) {
				direct, indirect := p.cell(m, keys), p.readHandle(m.Sort, p.lower(m), keys)
				return apply("=", "Bool", direct, indirect), [][]*node{{direct}, {indirect}}
			})
		})
	}
	return p.call(cellsOf(m), m.Name, p.sort(m.Sort.Elem), keys...)
}

func (p *Printer) readHandle(sort *term.Sort, handle *node, keys []*node) *node {
	return p.call(readOf(sort), "read", p.sort(sort.Elem), append([]*node{handle}, keys...)...)
}

// findMapVariables looks ahead, so that a map which a quantifier could match is a handle from the start.
func (p *Printer) findMapVariables(ts []*term.Term) {
	walk := term.Walker(func(t *term.Term) bool {
		if t.Op == term.OpForall || t.Op == term.OpExists {
			for _, key := range t.Args[0].Sort.Keys {
				p.quantifyOver(key)
			}
		}
		return t.Has(term.OpForall, term.OpExists) && p.nodes[t] == nil
	})
	for _, t := range ts {
		walk(t)
	}
}

// quantifyOver gives meaning to the handles of a sort, if it is that of a map.
func (p *Printer) quantifyOver(sort *term.Sort) {
	if sort.Kind == term.KindMap && p.first(quantifiedOver(sort)) {
		for _, state := range p.waiting[sort.Base()] {
			state()
		}
	}
}

func (p *Printer) onceQuantified(sort *term.Sort, state func()) {
	if p.done[quantifiedOver(sort)] {
		state()
		return
	}
	before := p.waiting[sort.Base()]
	p.waiting[sort.Base()] = append(before, state)
	p.onPop(func() { p.waiting[sort.Base()] = before })
}

// describeMap states the bounds of a map symbol, or of a function's result.
func (p *Printer) describeMap(m *term.Term) {
	if !isRanged(m.Sort.Elem) {
		return
	}
	if m.Op == term.OpSym {
		p.onceQuantified(m.Sort, func() { p.assert(p.isBounded(m.Sort, p.lower(m))) })
	} else if p.first(functionOf(m)) {
		p.onceQuantified(m.Sort, func() {
			p.forall(sortsOf(m.Args), func(args []*node) (*node, [][]*node) {
				result := p.call(functionOf(m), "", p.sort(m.Sort), args...)
				return p.isBounded(m.Sort, result), [][]*node{{result}}
			})
		})
	}
}

// boundCells states the bounds of all cells of a base map that is read under a quantifier.
func (p *Printer) boundCells(m *term.Term) {
	switch {
	case !isRanged(m.Sort.Elem):
	case m.Op != term.OpSym || !p.isFunction(m):
		p.quantifyOver(m.Sort)
	case p.first(cellsOf(m)):
		p.axiom(m.Sort.Keys, func(keys []*term.Term) (*term.Term, *term.Term) {
			cell := term.Select(m, keys...)
			return term.InRange(m.Sort.Elem, cell), cell
		})
	}
}

// isBounded says that all cells of a handle lie within the bounds of sort.
func (p *Printer) isBounded(sort *term.Sort, handle *node) *node {
	key := symbol{role: "bounded", sort: sort}
	holds := func(h *node) *node { return p.call(key, "bounded", "Bool", h) }
	if p.first(key) {
		p.forall(append([]*term.Sort{sort.Base()}, sort.Keys...), func(vars []*node) (*node, [][]*node) {
			cell := p.readHandle(sort, vars[0], vars[1:])
			return apply("=>", "Bool", holds(vars[0]), p.within(sort.Elem, cell)), [][]*node{{holds(vars[0]), cell}}
		})
		p.forall([]*term.Sort{sort.Base()}, func(vars []*node) (*node, [][]*node) {
			witness := make([]*node, len(sort.Keys))
			for i, keySort := range sort.Keys {
				witness[i] = p.call(symbol{role: "witness", name: strconv.Itoa(i), sort: sort}, "witness", p.sort(keySort), vars[0])
			}
			cell := p.readHandle(sort, vars[0], witness)
			return apply("=>", "Bool", p.within(sort.Elem, cell), holds(vars[0])), [][]*node{{holds(vars[0])}}
		})
	}
	return holds(handle)
}

// compoundHandle names a compound map by its shape, applied to its parts, so
// that maps with equal parts have equal handles.
func (p *Printer) compoundHandle(m *term.Term) *node {
	shape, parts := shapeOf(m)
	key := symbol{role: "shape", term: shape}
	sorts := sortsOf(parts)
	handle := p.call(key, m.Op.String(), p.sort(m.Sort), p.lowerAll(parts)...)
	if p.first(key) {
		p.onceQuantified(m.Sort, func() {
			vars, b := p.enter(slices.Concat(sorts, m.Sort.Keys), true)
			holes, keys := vars[:len(sorts)], vars[len(sorts):]
			filled := map[*term.Term]*term.Term{}
			for i, v := range holes {
				filled[hole(i, v.Sort)] = v
			}
			cell := p.readHandle(m.Sort, p.call(key, "", handle.sort, p.lowerAll(holes)...), p.lowerAll(keys))
			value := p.lower(readThrough(term.Substitute(shape, filled, term.Rebuild), keys))
			b.patterns = [][]*node{{cell}}
			p.assert(p.closeQuantifier("forall", b, apply("=", "Bool", cell, value)))
		})
	}
	return handle
}

func hole(index int, sort *term.Sort) *term.Term {
	return term.Sym("hole "+strconv.Itoa(index), sort.Base())
}

// shapeOf cuts out of m its largest parts that mention none of its bound variables.
func shapeOf(m *term.Term) (shape *term.Term, parts []*term.Term) {
	cut := func(t *term.Term) *term.Term {
		parts = append(parts, t)
		return hole(len(parts)-1, t.Sort)
	}
	memo := map[*term.Term]*term.Term{}
	var visit func(t *term.Term) *term.Term
	visit = func(t *term.Term) *term.Term {
		switch {
		case t.IsClosed() && t.Op != term.OpLambda:
			return cut(t)
		case memo[t] != nil:
		case t.Op == term.OpAdd:
			fixed, varying := []*term.Term{term.Default(t.Sort)}, []*term.Term(nil)
			for _, arg := range t.Args {
				if arg.IsClosed() {
					fixed = append(fixed, arg)
				} else {
					varying = append(varying, visit(arg))
				}
			}
			memo[t] = term.Add(append(varying, cut(term.Add(fixed...)))...)
		default:
			memo[t] = term.MapArgs(t, func(arg *term.Term) *term.Term {
				if arg.IsLiteral() && t.Op >= term.OpMul && t.Op <= term.OpOver {
					return arg // as a hole, it would make the shape nonlinear
				}
				return visit(arg)
			}, term.Rebuild)
		}
		return memo[t]
	}
	shape = term.MapArgs(m, visit, term.Rebuild)
	return shape, parts
}
