package smtlib

import (
	"slices"

	"vcgen/kernel/term"
)

// Ask gets from a solver the text of the value of each SMT-LIB term.
type Ask func(terms []string) ([]string, error)

// Values returns the literal value of each closed scalar term in the solver's
// model, or nil where the model gives none: for a quantifier, an irrational
// number, or a fold that was never asserted. What the assertions never mention
// has its default value.
//
// A declaration would discard the model, so the terms are evaluated here, in
// rounds, and the solver is asked only about what it knows.
func (p *Printer) Values(ts []*term.Term, ask Ask) ([]*term.Term, error) {
	ts = withoutState(ts)
	m := &model{printer: p, values: map[*term.Term]*term.Term{}}
	for {
		m.blocked, m.wanted, m.texts = map[*term.Term]bool{}, nil, nil
		values := make([]*term.Term, len(ts))
		for i, t := range ts {
			values[i], _ = m.value(t)
		}
		if len(m.wanted) == 0 {
			return values, nil
		}
		answers, err := ask(m.texts)
		if err != nil {
			return nil, err
		}
		for i, t := range m.wanted {
			m.values[t] = admissible(t, ParseValue(answers[i], t.Sort))
		}
	}
}

// admissible replaces the value of a cell or result that no fact kept within its sort.
func admissible(t, value *term.Term) *term.Term {
	if value != nil && term.InRange(t.Sort, value) != term.True {
		return term.Default(t.Sort)
	}
	return value
}

type model struct {
	printer *Printer
	values  map[*term.Term]*term.Term // nil for a term with no value
	blocked map[*term.Term]bool       // the terms that wait for this round's answers
	wanted  []*term.Term
	texts   []string
}

// value returns the value of t, and false if that must wait for the solver.
func (m *model) value(t *term.Term) (*term.Term, bool) {
	if t.IsLiteral() {
		return t, true
	}
	if value, ok := m.values[t]; ok || m.blocked[t] {
		return value, ok
	}
	value, ready := m.compute(t)
	if ready {
		m.values[t] = value
	} else {
		m.blocked[t] = true
	}
	return value, ready
}

func (m *model) compute(t *term.Term) (*term.Term, bool) {
	n := m.printer.nodes[t]
	if v := m.printer.vectors[t]; v != nil {
		n = v.node
	}
	switch {
	case t.Sort.Kind == term.KindFloat && m.printer.options.Encoding == RoundedReals:
		return nil, true
	case t.Sort.Kind == term.KindMap || t.Op == term.OpForall || t.Op == term.OpExists:
		return nil, true
	case n != nil && (n.uninterpreted || m.printer.options.Encoding == RoundedReals && t.Op >= term.OpFAdd && t.Op <= term.OpFloatToReal) && !t.Has(term.OpForall, term.OpExists):
		return m.want(t, n)
	case t.Op == term.OpSym:
		return term.Default(t.Sort), true
	case t.Op == term.OpSelect && !isBase(t.Args[0]):
		return m.value(readThrough(t.Args[0], t.Args[1:]))
	case t.Op == term.OpIte:
		condition, ready := m.value(t.Args[0])
		if condition == nil {
			return nil, ready
		}
		return m.value(term.Ite(condition, t.Args[1], t.Args[2]))
	}
	args, ready := slices.Clone(t.Args), true
	for i, arg := range args {
		if arg.Sort.Kind != term.KindMap {
			value, known := m.value(arg)
			args[i], ready = value, ready && known
		}
	}
	switch {
	case t.Op == term.OpAnd && slices.Contains(args, term.False):
		return term.False, true
	case t.Op == term.OpOr && slices.Contains(args, term.True):
		return term.True, true
	case !ready || slices.Contains(args, nil):
		return nil, ready
	}
	ground := term.Rebuild(t, args)
	switch {
	case ground.IsLiteral():
		return ground, true
	case t.Op == term.OpSelect || t.Op == term.OpApply:
		return m.application(t, args)
	case n != nil && !t.Has(term.OpForall, term.OpExists):
		return m.want(t, n)
	}
	return nil, true
}

// application asks for a cell or a function's result at literal operands.
func (m *model) application(t *term.Term, args []*term.Term) (*term.Term, bool) {
	p, key := m.printer, functionOf(t)
	if t.Op == term.OpSelect {
		if key = readOf(args[0].Sort); p.functions[cellsOf(args[0])] != "" {
			key, args = cellsOf(args[0]), args[1:]
		}
	}
	if p.functions[key] == "" {
		return term.Default(t.Sort), true
	}
	nodes := make([]*node, len(args))
	for i, arg := range args {
		if nodes[i] = p.nodes[arg]; arg.IsLiteral() {
			nodes[i] = atom(literal(arg), "")
		} else if nodes[i] == nil && t.Op == term.OpSelect {
			return term.Default(t.Sort), true
		} else if nodes[i] == nil || arg.Has(term.OpForall, term.OpExists) {
			return nil, true
		}
	}
	return m.want(t, apply(p.functions[key], "", nodes...))
}

func (m *model) want(t *term.Term, n *node) (*term.Term, bool) {
	m.printer.write(n)
	m.wanted, m.texts = append(m.wanted, t), append(m.texts, string(m.printer.out))
	m.printer.out = nil
	return nil, false
}
