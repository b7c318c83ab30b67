package smtlib

import (
	"math"
	"strconv"
)

// closed is the level of a node with no free variable.
const closed = math.MaxInt

// maxHeight bounds the nesting of the text, since cvc5's parser is recursive.
const maxHeight = 48

// node is a first-order SMT-LIB term.
type node struct {
	head string
	sort string
	args []*node
	// level is that of the outermost binder whose variable is free here.
	level int
	// uninterpreted marks the application of a declared function.
	uninterpreted bool
	// logical marks a node with a connective or macro in it, which no pattern may hold.
	logical bool
	binder  *binder

	name        string // set while a define-fun or let stands for the node
	batch, uses int    // how often the batch being written uses it
	height      int
	planned     bool
}

// binder holds the variables and patterns of a quantifier or macro.
type binder struct {
	vars     []*node
	patterns [][]*node
	lets     []*node
}

func atom(text, sort string) *node { return &node{head: text, sort: sort, level: closed} }

func apply(head, sort string, args ...*node) *node {
	n := &node{head: head, sort: sort, args: args, level: closed, logical: sort == "Bool" || head == "ite"}
	for _, arg := range args {
		n.level = min(n.level, arg.level)
		n.logical = n.logical || arg.logical
	}
	return n
}

// command is an assertion, or the definition of a macro.
type command struct {
	macro *binder // nil for an assertion
	name  string  // may be empty for an assertion
	body  *node
}

// count notes one use of n in the batch being written.
func (p *Printer) count(n *node) {
	if n.name != "" || len(n.args) == 0 {
		return
	}
	if n.batch == p.batch {
		n.uses++
		return
	}
	n.batch, n.uses, n.planned = p.batch, 1, false
	for _, arg := range n.args {
		p.count(arg)
	}
	if n.binder != nil {
		n.binder.lets = nil
	}
}

// plan defines the shared closed nodes below n, and gives the shared open ones
// to their binder. It returns the height of the text that is left for n.
func (p *Printer) plan(n *node, in *binder) int {
	if n.name != "" || len(n.args) == 0 {
		return 0
	}
	if n.planned {
		return n.height
	}
	n.planned, n.height = true, 0
	inner := in
	if n.binder != nil {
		inner = n.binder
	}
	for _, arg := range n.args {
		n.height = max(n.height, p.plan(arg, inner)+1)
	}
	switch {
	case n.uses < 2 && n.height < maxHeight, n.height == 1 && len(n.args) == 1 && n.binder == nil:
	case n.level == closed:
		p.define(n)
	default:
		in.lets = append(in.lets, n)
		n.height = 0
	}
	return n.height
}

func (p *Printer) define(n *node) {
	name := p.newName("t", "")
	p.put("(define-fun ", name, " () ", n.sort, " ")
	p.write(n)
	p.put(")\n")
	n.name, n.height = name, 0
	p.onPop(func() { n.name = "" })
}

func (p *Printer) put(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

func (p *Printer) write(n *node) {
	switch {
	case n.name != "":
		p.put(n.name)
	case len(n.args) == 0:
		p.put(n.head)
	case n.binder != nil:
		p.writeQuantifier(n)
	default:
		p.put("(", n.head)
		for _, arg := range n.args {
			p.put(" ")
			p.write(arg)
		}
		p.put(")")
	}
}

func (p *Printer) writeQuantifier(n *node) {
	p.put("(", n.head, " ")
	p.writeVariables(n.binder)
	if len(n.binder.patterns) == 0 {
		p.put(" ")
		p.writeBody(n.binder, n.args[0])
		p.put(")")
		return
	}
	p.put(" (! ")
	p.writeBody(n.binder, n.args[0])
	for _, pattern := range n.binder.patterns {
		separator := " :pattern ("
		for _, part := range pattern {
			p.put(separator)
			p.write(part)
			separator = " "
		}
		p.put(")")
	}
	p.put("))")
}

func (p *Printer) writeVariables(b *binder) {
	separator := "(("
	for _, v := range b.vars {
		p.put(separator, v.head, " ", v.sort, ")")
		separator = " ("
	}
	p.put(")")
}

func (p *Printer) writeBody(b *binder, body *node) {
	for i, shared := range b.lets {
		name := "l" + b.vars[0].head[1:] + "_" + strconv.Itoa(i)
		p.put("(let ((", name, " ")
		p.write(shared)
		p.put(")) ")
		shared.name = name
	}
	p.write(body)
	for _, shared := range b.lets {
		shared.name = ""
		p.put(")")
	}
}

// flush returns the text of the pending declarations and commands.
func (p *Printer) flush() []byte {
	p.batch++
	for _, c := range p.pending {
		p.count(c.body)
	}
	for _, c := range p.pending {
		p.plan(c.body, c.macro)
		switch {
		case c.name == "":
			p.put("(assert ")
			p.write(c.body)
		case c.macro == nil:
			p.put("(assert (! ")
			p.write(c.body)
			p.put(" :named ", c.name, ")")
		default:
			p.put("(define-fun ", c.name, " ")
			p.writeVariables(c.macro)
			p.put(" ", c.body.sort, " ")
			p.writeBody(c.macro, c.body)
		}
		p.put(")\n")
	}
	text := p.out
	p.out, p.pending = nil, nil
	return text
}
