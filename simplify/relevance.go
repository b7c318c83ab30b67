package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// model is a solver's model of the facts so far, cut down to the terms that make them true.
// Only those need instances: the rest could have any value.
type model struct {
	g        *Grounder
	answers  map[*term.Term]value
	relevant map[*term.Term]bool
	// table holds the relevant opaque terms by the values of their operands, and places the keys that are read.
	table  map[uint64]value
	places map[uint64]bool

	entries   map[head][]*entry
	recurs    []*entry            // the folds and recursive applications
	equations []*term.Term        // the relevant ones that are true and mention a logic function or fold
	holds     map[*term.Term]bool // the relevant quantifiers that are true
	// followed counts the consequences of each premise that are marked, and roots the unconditional facts.
	followed map[*term.Term]int
	premises []*term.Term
	roots    int

	actual, strict evaluator
}

// entry is a relevant term that a pattern may match. No two have the same head and operands.
type entry struct {
	ground
	operands []uint64
	value    value
}

func newModel(g *Grounder, answers map[*term.Term]value) *model {
	m := &model{
		g: g, answers: answers, relevant: map[*term.Term]bool{}, table: map[uint64]value{}, places: map[uint64]bool{},
		entries: map[head][]*entry{}, holds: map[*term.Term]bool{}, followed: map[*term.Term]int{},
	}
	m.actual = evaluator{model: m, trusting: true, memo: map[*term.Term]value{}}
	m.strict = evaluator{model: m, memo: map[*term.Term]value{}}
	return m
}

// update marks the facts that are new since the last call.
func (m *model) update() {
	for ; m.roots < len(m.g.roots); m.roots++ {
		m.mark(m.g.roots[m.roots])
	}
	for i := 0; i < len(m.premises); i++ {
		premise := m.premises[i]
		for _, consequence := range m.g.consequences[premise][m.followed[premise]:] {
			m.mark(consequence)
		}
		m.followed[premise] = len(m.g.consequences[premise])
	}
	clear(m.strict.memo)
}

func (m *model) valueOf(t *term.Term) value { return m.actual.of(t, nil, nil) }

func (m *model) mark(t *term.Term) {
	if m.relevant[t] || t.IsLiteral() || t.Sort.Kind == term.KindMap {
		return
	}
	m.relevant[t] = true
	switch t.Op {
	case term.OpAnd, term.OpOr, term.OpImplies:
		m.markJunction(t)
		return
	case term.OpIte:
		if m.mark(t.Args[0]); m.valueOf(t.Args[0]).known {
			m.mark(t.Args[2-m.valueOf(t.Args[0]).Sign()])
			return
		}
	}
	for _, arg := range t.Args {
		m.mark(arg)
	}
	if t.Op == term.OpEq && t.Args[0].Sort.IsNumeric() && t.Has(term.OpApply, term.OpSum, term.OpProduct) && m.valueOf(t).is(true) {
		m.equations = append(m.equations, t)
	}
	if !isOpaque(t) {
		return
	}
	v := m.valueOf(t)
	if t.Sort != term.Bool || !v.is(false) {
		m.premises = append(m.premises, t)
		m.holds[t] = t.Sort == term.Bool && v.known
	}
	if t.Sort == term.Bool && !v.is(true) {
		m.premises = append(m.premises, term.Not(t))
	}
	if h := headOf(t); h != (head{}) {
		m.enter(t, h, v)
	}
}

// markJunction marks one operand that decides t, or else all that are not known to be idle.
func (m *model) markJunction(t *term.Term) {
	var best *term.Term
	weight := func(arg *term.Term) int {
		switch {
		case m.relevant[arg]:
			return 0
		case !arg.Has(term.OpSelect, term.OpApply, term.OpLambda):
			return 1
		case !arg.Has(term.OpApply, term.OpLambda):
			return 2
		}
		return 3
	}
	for i, arg := range t.Args {
		deciding := t.Op == term.OpOr || t.Op == term.OpImplies && i == 1
		if m.valueOf(arg).is(deciding) && (best == nil || weight(arg) < weight(best)) {
			best = arg
		}
	}
	if best != nil {
		m.mark(best)
		return
	}
	for _, arg := range t.Args {
		m.mark(arg)
	}
}

func (m *model) entryFor(t *term.Term) *entry {
	e := &entry{ground: ground{t, m.g.born[t]}, operands: make([]uint64, len(t.Args)), value: m.valueOf(t)}
	for i, arg := range t.Args {
		var known bool
		if e.operands[i], known = m.actual.operandKey(arg); !known {
			e.operands[i] = arg.Hash()
		}
	}
	return e
}

func (m *model) enter(t *term.Term, h head, v value) {
	e := m.entryFor(t)
	key, complete := m.actual.keyOf(t)
	if old, present := m.table[key]; complete && present {
		if i := slices.IndexFunc(m.entries[h], func(twin *entry) bool { return slices.Equal(twin.operands, e.operands) }); i >= 0 {
			if twin := m.entries[h][i]; e.generation < twin.generation && old.known == v.known {
				twin.ground = e.ground
			}
			return
		}
	}
	if complete {
		m.table[key] = v
	}
	m.entries[h] = append(m.entries[h], e)
	if t.Op == term.OpSelect {
		place := uint64(0)
		for _, operand := range e.operands[1:] {
			place = mixKey(place, operand)
		}
		m.places[place] = true
		anyMap := head{op: t.Op, sort: t.Args[0].Sort.Declared()}
		m.entries[anyMap] = append(m.entries[anyMap], e)
	} else if m.g.recurs(t) {
		m.recurs = append(m.recurs, e)
	}
}
