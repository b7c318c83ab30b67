package krn

import (
	"strconv"
	"strings"

	"vcgen/kernel"
)

func (p *printer) statements(body []kernel.Stmt) {
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *kernel.Assert:
			p.clause("assert", &s.Clause)
		case *kernel.If:
			p.branch(s)
		case *kernel.Label:
			p.label(s)
		case *kernel.Call:
			p.call(s)
		default:
			p.line(p.simple(stmt), p.place(stmt.Place()), ";")
		}
	}
}

func silently(silent bool) string {
	if silent {
		return "silent "
	}
	return ""
}

func numbers(values []int64) []string {
	return each(values, func(n int64) string { return strconv.FormatInt(n, 10) })
}

// simple returns the text of a statement that has no block.
func (p *printer) simple(stmt kernel.Stmt) string {
	switch s := stmt.(type) {
	case *kernel.Assign:
		if p.program.IsGlobal(s.Var) {
			return p.variable(s.Var) + " := " + p.term(s.Value)
		}
		return "V := upd(V, L(" + p.local(s.Var) + "), " + p.term(s.Value) + ")"
	case *kernel.Write:
		m, keys := p.variable(s.Map), p.terms(s.Keys)
		if len(s.Keys) == 2 {
			keys = "L2(" + keys + ")"
		}
		return silently(s.Silent) + m + " := upd(" + commas([]string{m, keys, p.term(s.Value)}) + ")"
	case *kernel.Fill:
		m, values := p.variable(s.Map), "any"
		if s.Values != nil {
			values = p.term(s.Values)
		}
		return silently(s.Silent) + m + " := patch(" + commas([]string{m, p.term(s.Cells), values}) + ")"
	case *kernel.Havoc:
		if s.Chosen {
			return "choose " + p.terms(s.Vars) + note(s.Event)
		}
		return "havoc " + p.terms(s.Vars)
	case *kernel.Assume:
		return "assume " + p.terms(kernel.Reads(s)) + note(s.Reason)
	case *kernel.NewInstance:
		return "new_instance()"
	case *kernel.Init:
		return "Init(" + quote(s.Class) + ")"
	case *kernel.Catch:
		if s.Types == nil {
			return "catch(" + p.local(s.Into) + ")"
		}
		return "catch(types(" + commas(numbers(s.Types)) + "), " + p.local(s.Into) + ")"
	case *kernel.Goto:
		return "goto " + quote(s.Label)
	case *kernel.Mark:
		return "mark " + quote(s.Label)
	case *kernel.Return:
		return "return"
	case *kernel.Unsupported:
		return "unsupported" + note(s.What)
	}
	panic("krn: a statement has no text form")
}

func (p *printer) branch(s *kernel.If) {
	p.block("if "+p.term(s.Cond)+p.place(s.Pos), func() {
		p.statements(s.Then)
		if len(s.Else) > 0 {
			p.indent--
			p.line("} else {")
			p.indent++
			p.statements(s.Else)
		}
	})
}

func (p *printer) label(s *kernel.Label) {
	head := "label " + quote(s.Name) + p.place(s.Pos)
	if s.Loop == nil {
		p.line(head, ";")
		return
	}
	p.block(head, func() {
		p.clauses("invariant", s.Loop.Invariants)
		p.frame(s.Loop.Frame)
		p.clause("variant", s.Loop.Variant)
	})
}

func (p *printer) call(s *kernel.Call) {
	var head strings.Builder
	head.WriteString(callWords[s.Kind] + " ")
	if len(s.Results) > 0 {
		head.WriteString(p.terms(s.Results) + " := ")
	}
	head.WriteString(quote(s.Callee) + "(" + p.terms(s.Args) + ")" + note(s.Text) + p.place(s.Pos))
	if s.Selector == nil && s.Frame == nil {
		p.line(head.String(), ";")
		return
	}
	p.block(head.String(), func() {
		if s.Selector != nil {
			p.line("on ", p.term(s.Selector), ";")
		}
		p.flag(s.Covered, "covered")
		p.frame(s.Frame)
		for _, target := range s.Targets {
			p.line("target ", commas(append([]string{quote(target.Callee)}, numbers(target.When)...)), ";")
		}
	})
}
