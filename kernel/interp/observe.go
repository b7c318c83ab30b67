package interp

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Observation is a formula about what another implementation leaves behind, given the same input.
type Observation struct {
	// Formula is over symbols, each of which stands for the final value of a place.
	Formula *term.Term
	// Places gives the place of each symbol: a variable, or a read of a global map at literal keys.
	Places map[*term.Term]*term.Term
	// Values gives the value that each symbol has in this run.
	Values map[*term.Term]*term.Term
	// Given are the equations under which Formula is right: the addresses and ranges that depend on symbols are as in this run.
	Given []*term.Term
}

// observer replaces the places that a formula reads by symbols.
type observer struct {
	Observation
	visible func(place *term.Term) bool
	symbols map[*term.Term]*term.Term // by place
}

// Observe evaluates a formula as far as it can without the present values of the visible places.
// Addresses and ranges are taken to be as in this run. It returns nil if the formula takes too long.
func (v *View) Observe(formula *term.Term, visible func(place *term.Term) bool) *Observation {
	m := v.m
	o := &observer{visible: visible, symbols: map[*term.Term]*term.Term{}}
	o.Places, o.Values = map[*term.Term]*term.Term{}, map[*term.Term]*term.Term{}
	m.observer = o
	defer func() { m.observer = nil }()
	scope := m.frozen(v.env)
	for _, variable := range m.prog.variables(formula) {
		actual := m.variable(variable, v.env)
		switch _, label := kernel.Snapshot(variable); {
		case label != "" || variable == kernel.Frontier:
		case actual.memory != nil:
			m.set(scope.now, variable, value{memory: &memory{shape: observed, sort: variable.Sort, symbol: variable, below: actual.memory}})
		default:
			m.set(scope.now, variable, value{scalar: o.watch(variable, actual.scalar)})
		}
	}
	if o.Formula = (&View{m, scope}).Term(formula); o.Formula == nil {
		return nil
	}
	return &o.Observation
}

func (o *observer) watch(place, actual *term.Term) *term.Term {
	if o.symbols[place] == nil {
		if !actual.IsLiteral() || !o.visible(place) {
			return actual
		}
		symbol := term.Sym("observed!"+strconv.Itoa(len(o.symbols)), place.Sort.Base())
		o.symbols[place], o.Places[symbol], o.Values[symbol] = symbol, place, actual
	}
	return o.symbols[place]
}

// actual returns the values that terms have in the run.
func (o *observer) actual(ts []*term.Term) []*term.Term {
	values := make([]*term.Term, len(ts))
	for i, t := range ts {
		values[i] = term.Substitute(t, o.Values, term.Rebuild)
		if given := term.Eq(t, values[i]); t != values[i] && !slices.Contains(o.Given, given) {
			o.Given = append(o.Given, given)
		}
	}
	return values
}

func (m *machine) observe(from *memory, keys []*term.Term) *term.Term {
	actual := m.observer.actual(keys)
	if !allLiteral(actual) {
		return m.unknown(from.sort.Elem)
	}
	return m.observer.watch(term.Select(from.symbol, actual...), m.read(from.below, actual))
}
