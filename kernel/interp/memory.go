package interp

import (
	"slices"

	"vcgen/kernel/term"
)

// shape says how a memory is made.
type shape uint8

const (
	source   shape = iota // the cells of symbol
	byAge                 // a global on entry: below for old blocks, and outcomes for new ones
	layer                 // below, with some cells replaced; their keys are literals, unless there is just one
	choice                // above if cond holds, and otherwise below
	patch                 // above in region, and otherwise below
	computed              // a lambda in an environment
	recast                // the bytes of below, which is another view of memory
	observed              // below, as an observer sees the global named by symbol
)

// memory is the value of a map. A read goes down through it, so no term ever holds a store.
type memory struct {
	shape        shape
	sort         *term.Sort
	global       *term.Term // the global that it is a state of, if any
	below, above *memory
	region       *memory
	cond         *term.Term
	symbol       *term.Term
	fixed        *Values // what fixes symbol
	listed       []Cell  // the cells of fixed as this map sees them, once they have been worked out
	lambda       *term.Term
	env          *env

	stored table
	epoch  int // when a layer was made

	known  map[address]*term.Term // earlier reads
	asTerm *term.Term
	name   *term.Term // tells memories apart in the arguments of a logic function
}

func (m *machine) read(from *memory, keys []*term.Term) *term.Term {
	if from.shape == layer {
		if value := from.stored.get(keys); value != nil {
			return value
		}
		if allLiteral(keys) && allLiteral(from.stored.cells[0].Keys) {
			return m.read(from.below, keys)
		}
	}
	at := addressOf(keys)
	value := from.known[at]
	if value == nil {
		m.tick()
		value = m.compute(from, keys)
		from.remember(at, value)
	}
	return value
}

func (mem *memory) remember(at address, value *term.Term) {
	if mem.known == nil {
		mem.known = map[address]*term.Term{}
	}
	mem.known[at] = value
}

func (m *machine) compute(from *memory, keys []*term.Term) *term.Term {
	switch from.shape {
	case source:
		if from.fixed == nil {
			return term.Select(from.symbol, keys...)
		}
		if !allLiteral(keys) {
			return m.lookUp(m.fixedCells(from), keys, func() *term.Term { return term.Default(from.sort.Elem) })
		}
		if value := from.fixed.Get(from.symbol, keys...); value != nil {
			return value
		}
		return m.prog.implied(from.fixed, from.symbol, keys)
	case byAge:
		isOld := m.le(term.Zero, keys[0])
		if isOld != term.True && from.above == nil {
			from.above = m.draw(m.symbol(0, from.global.Name, from.sort, false)).memory
		}
		return m.either(isOld, from.below, from.above, keys)
	case layer:
		return m.lookUp(from.stored.cells, keys, func() *term.Term { return m.read(from.below, keys) })
	case choice:
		return m.either(from.cond, from.above, from.below, keys)
	case recast:
		return m.recast(from, keys)
	case observed:
		return m.observe(from, keys)
	case patch:
		return m.either(m.read(from.region, keys), from.above, from.below, keys)
	}
	return m.scalar(from.lambda.Args[0], from.env.bindScalars(keys))
}

func (m *machine) either(cond *term.Term, then, otherwise *memory, keys []*term.Term) *term.Term {
	switch cond {
	case term.True:
		return m.read(then, keys)
	case term.False:
		return m.read(otherwise, keys)
	}
	return m.ite(cond, m.read(then, keys), m.read(otherwise, keys))
}

// lookUp reads among cells that are distinct from one another.
func (m *machine) lookUp(cells []Cell, keys []*term.Term, otherwise func() *term.Term) *term.Term {
	matches := make([]*term.Term, len(cells))
	for i, cell := range cells {
		m.tick()
		if matches[i] = m.sameKeys(cell.Keys, keys); matches[i] == term.True {
			return cell.Value
		}
	}
	value := otherwise()
	for i, cell := range cells {
		value = m.ite(matches[i], cell.Value, value)
	}
	return value
}

// write returns into with one cell replaced. It changes into itself only if nothing else can see that.
func (m *machine) write(into *memory, keys []*term.Term, value *term.Term) *memory {
	literal := allLiteral(keys)
	if literal && into.holdsLiterals() && into.epoch == m.epoch {
		into.stored.set(keys, value)
		into.known, into.asTerm, into.name = nil, nil, nil
		return into
	}
	top := &memory{shape: layer, sort: into.sort, global: into.global, below: into, epoch: m.epoch}
	// Absorbing the layers that are not much larger keeps the stack logarithmic.
	var absorbed []*memory
	for size := 1; literal && top.below.holdsLiterals() && len(top.below.stored.cells) <= 2*size; top.below = top.below.below {
		absorbed = append(absorbed, top.below)
		size += len(top.below.stored.cells)
	}
	for _, old := range slices.Backward(absorbed) {
		for _, cell := range old.stored.cells {
			top.stored.set(cell.Keys, cell.Value)
		}
	}
	top.stored.set(keys, value)
	return top
}

func (mem *memory) holdsLiterals() bool {
	return mem.shape == layer && allLiteral(mem.stored.cells[0].Keys)
}

func patched(old, region, values *memory) *memory {
	return &memory{shape: patch, sort: old.sort, global: old.global, below: old, region: region, above: values}
}

// choose returns cond ? a : b.
func (m *machine) choose(cond *term.Term, a, b value) value {
	switch a.memory {
	case nil:
		return value{scalar: m.ite(cond, a.scalar, b.scalar)}
	case b.memory:
		return a
	}
	return value{memory: &memory{shape: choice, sort: a.memory.sort, global: a.memory.global, cond: cond, above: a.memory, below: b.memory}}
}

// termOf returns a value as an argument for a function that has no definition. The cells of a fixed
// map that were not set are left open there, which can only make a formula harder to decide.
func (m *machine) termOf(v value) *term.Term {
	mem := v.memory
	if mem == nil {
		return v.scalar
	}
	if mem.asTerm != nil {
		return mem.asTerm
	}
	inner := func(part *memory) *term.Term { return m.termOf(value{memory: part}) }
	withCells := func(t *term.Term, cells []Cell) *term.Term {
		for _, cell := range cells {
			t = term.Store(t, cell.Keys, cell.Value)
		}
		return t
	}
	switch mem.shape {
	case source:
		mem.asTerm = mem.symbol
		if mem.fixed != nil {
			mem.asTerm = withCells(mem.symbol, mem.fixed.Cells(mem.symbol))
		}
	case byAge, observed:
		mem.asTerm = inner(mem.below)
	case layer:
		mem.asTerm = withCells(inner(mem.below), mem.stored.cells)
	case choice:
		mem.asTerm = term.Ite(mem.cond, inner(mem.above), inner(mem.below))
	case patch:
		mem.asTerm = term.Make(term.OpPatch, inner(mem.below), inner(mem.region), inner(mem.above))
	case recast:
		mem.asTerm = m.abstract(mem.sort, func(keys []value) *term.Term { return m.read(mem, scalarsOf(keys)) })
	case computed:
		mem.asTerm = m.abstract(mem.sort, func(keys []value) *term.Term { return m.scalar(mem.lambda.Args[0], mem.env.bind(keys)) })
	}
	return mem.asTerm
}

// abstract returns the lambda of a map sort that has the given body.
func (m *machine) abstract(sort *term.Sort, body func(keys []value) *term.Term) *term.Term {
	outer := len(m.placeholders)
	keys := make([]value, len(sort.Keys))
	for i, key := range sort.Keys {
		m.placeholders = append(m.placeholders, m.placeholder(key))
		keys[i] = m.draw(m.placeholders[outer+i])
	}
	result := body(keys)
	vars := m.placeholders[outer:]
	m.placeholders = m.placeholders[:outer]
	return term.Lambda(vars, result)
}
