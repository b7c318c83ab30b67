package refute

import (
	"slices"

	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

func symbolOf(leaf *term.Term) *term.Term {
	if leaf.Op == term.OpSelect {
		return leaf.Args[0]
	}
	return leaf
}

func keysOf(leaf *term.Term) []*term.Term {
	if leaf.Op == term.OpSelect {
		return leaf.Args[1:]
	}
	return nil
}

// isLeaf reports whether t is an input or an outcome: a scalar symbol, or a read of a map symbol.
func isLeaf(t *term.Term) bool {
	symbol := symbolOf(t)
	return symbol.Op == term.OpSym && t.IsClosed() && t.Sort.Kind != term.KindMap && (interp.IsInput(symbol) || interp.IsOutcome(symbol))
}

// model is the values of some terms.
type model map[*term.Term]*term.Term

// readModel returns the values of terms and of their keys or operands, or nil if one is not rational.
func readModel(session *solver.Session, terms []*term.Term) (model, error) {
	var asked []*term.Term
	values := model{}
	for _, t := range terms {
		for _, part := range append([]*term.Term{t}, t.Args...) {
			if values[part] == nil && part.Sort.Kind != term.KindMap {
				if values[part] = part; !part.IsLiteral() {
					asked = append(asked, part)
				}
			}
		}
	}
	answers, err := session.Values(asked...)
	if err != nil || slices.Contains(answers, nil) {
		return nil, err
	}
	for i, t := range asked {
		values[t] = answers[i]
	}
	return values, nil
}

func (m model) all(ts []*term.Term) []*term.Term {
	values := make([]*term.Term, len(ts))
	for i, t := range ts {
		values[i] = m[t]
	}
	return values
}

// cell returns a leaf with literal keys.
func (m model) cell(leaf *term.Term) *term.Term {
	if leaf.Op != term.OpSelect {
		return leaf
	}
	return term.Select(leaf.Args[0], m.all(keysOf(leaf))...)
}

// pins says that terms have their values.
func (m model) pins(ts []*term.Term) *term.Term {
	equations := make([]*term.Term, len(ts))
	for i, t := range ts {
		equations[i] = term.Eq(t, m[t])
	}
	return term.And(equations...)
}
