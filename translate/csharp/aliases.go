package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// aliases are the places that the reference parameters of some code may designate. Code that passes references
// on shares them with its callees. Other code does not, or each use of a reference would cost as much as the program.
type aliases struct {
	places set[*place]
	ofType map[*types.Type][]*place
	// united is the set that has taken this one's place, or nil.
	united *aliases
}

// codeKey identifies code apart from its type arguments and its procedures.
type codeKey struct {
	member   *types.Declared
	function *bind.Function
}

func (a *aliases) current() *aliases {
	for a.united != nil {
		a = a.united
	}
	return a
}

// sharedAliases gives some procedures one set of aliases, and returns it.
func (m *memory) sharedAliases(procs ...*procedure) (shared *aliases) {
	for _, p := range procs {
		key := codeKey{p.key.member.Declared, p.key.function}
		if m.aliases[key] == nil {
			m.aliases[key] = &aliases{ofType: map[*types.Type][]*place{}}
		}
		if shared == nil {
			shared = m.aliases[key]
		}
		m.unite(shared, m.aliases[key])
	}
	return shared.current()
}

func (m *memory) unite(a, b *aliases) {
	if a, b = a.current(), b.current(); a == b {
		return
	}
	if len(a.places.items) < len(b.places.items) {
		a, b = b, a
	}
	b.united, m.w.grew = a, true
	for _, p := range b.places.items {
		m.admit(a, p)
	}
}

// admit lets references designate a place, and reports whether the language lets them.
func (m *memory) admit(a *aliases, p *place) bool {
	if p.kind == inTable || p.field != nil && (p.field.Of != nil && p.field.Of.Kind == types.Property || p.field.InLibrary()) || m.mapNamed[p.maps[0].Name].class == fixed {
		return false
	}
	if a = a.current(); a.places.add(p) {
		a.ofType[p.typ], m.maxRank, m.w.grew = append(a.ofType[p.typ], p), max(m.maxRank, p.indices()), true
	}
	return true
}

// cellsOf returns the cells that a reference may designate. There is at least one.
func (t *translator) cellsOf(r reference) []cell {
	t.admit(r.aliases, t.cellPlace(nil, r.whole))
	var cells []cell
	for _, p := range r.aliases.current().ofType[r.whole] {
		cells = append(cells, cell{t.places[p.number+r.offset], padded(r.keys, p.indices())})
	}
	return cells
}

// admitAliases lets references designate the places that code with a reference parameter uses. A reference into any other
// place that is never passed behaves just as one to a local of the caller, so the latter stands for them all.
func (t *translator) admitAliases() {
	var groups set[*aliases]
	roots := map[*aliases][]*procedure{}
	for _, p := range t.queue {
		if slices.ContainsFunc(p.lowerer.parameters, func(param parameter) bool { return isReference(param.location) }) {
			group := t.sharedAliases(p)
			groups.add(group)
			roots[group] = append(roots[group], p)
		}
	}
	if len(roots) == 0 {
		return
	}
	placesIn := map[*term.Term][]*place{}
	for _, p := range t.places {
		for _, m := range p.maps {
			placesIn[m] = append(placesIn[m], p)
		}
	}
	for _, group := range groups.items {
		used := t.usedBy(roots[group])
		for _, m := range slices.Concat(used.reads.items, used.writes.items) {
			for _, p := range placesIn[m] {
				t.admit(group, p)
			}
		}
	}
}

// usedBy returns what some procedures and their callees touch, or name in a contract or frame.
func (t *translator) usedBy(roots []*procedure) *footprint {
	used := &footprint{}
	for _, p := range reachable(roots...) {
		kernel.Walk(p.Body, func(stmt kernel.Stmt) { t.touch(used, stmt) })
		t.readAll(used, p.Contract.Terms())
		for _, frame := range p.frames {
			for _, region := range frame.Regions {
				used.writes.add(region.Map)
			}
		}
	}
	return used
}
