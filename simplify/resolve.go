package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// mergeLimit is the most stores on one side of a join that are merged cell by cell.
const mergeLimit = 8

// read is a cell of a map with at most three keys.
type read struct {
	m    *term.Term
	keys [3]*term.Term
}

// resolved is the value of a read in a scope and in those after it.
type resolved struct {
	scope *Scope
	value *term.Term
}

// run indexes consecutive stores whose keys differ only in a constant offset,
// so that a read need not walk through them.
type run struct {
	cells term.Table[*term.Term] // by the last key
	below *term.Term             // the map before the first of them
}

// memory holds the rules for maps. It returns nil if none applies.
func (c *Context) memory(op term.Op, args []*term.Term) *term.Term {
	m := args[0]
	switch op {
	case term.OpSelect:
		if m.Op == term.OpStore {
			if value := c.readPastStack(m, args[1:]); value != nil {
				return value
			}
		}
		return c.read(m, args[1:])
	case term.OpStore:
		keys := args[1 : len(args)-1]
		if m.Op == term.OpStore && slices.Equal(keysOf(m), keys) {
			return c.Store(m.Args[0], keys, args[len(args)-1])
		}
	case term.OpPatch:
		if cells := args[1]; cells.Op == term.OpLambda && cells.Args[0] == term.False {
			return m
		} else if cells.Op == term.OpLambda && cells.Args[0] == term.True && args[2].Sort.Declared() == m.Sort.Declared() {
			return args[2]
		}
	}
	return nil
}

func keysOf(store *term.Term) []*term.Term { return store.Args[1 : len(store.Args)-1] }

func valueOf(store *term.Term) *term.Term { return store.Args[len(store.Args)-1] }

// read pushes a read down to the maps that are variables.
func (c *Context) read(m *term.Term, keys []*term.Term) *term.Term {
	if m.Op == term.OpLambda {
		return c.Open(m, keys...)
	}
	if m.Op != term.OpStore && m.Op != term.OpPatch && m.Op != term.OpIte {
		return c.Known(term.Select(m, keys...))
	}
	key := read{m: m}
	if copy(key.keys[:], keys) < len(keys) {
		return c.readThrough(m, keys)
	}
	if earlier, ok := c.reads[key]; ok && c.scope.Within(earlier.scope) {
		return c.Known(earlier.value)
	}
	value := c.readThrough(m, keys)
	if c.reads == nil {
		c.reads = map[read]resolved{}
	}
	c.reads[key] = resolved{c.scope, value}
	return value
}

func (c *Context) readThrough(m *term.Term, keys []*term.Term) *term.Term {
	var cond, older *term.Term
	var newer func() *term.Term
	switch m.Op {
	case term.OpIte:
		cond, older, newer = c.Known(m.Args[0]), m.Args[2], func() *term.Term { return c.read(m.Args[1], keys) }
	case term.OpPatch:
		cond, older, newer = c.read(m.Args[1], keys), m.Args[0], func() *term.Term { return c.read(m.Args[2], keys) }
	default:
		if differByOffset(keysOf(m), keys) {
			stores := c.runAt(m)
			if value := stores.cells.Get(keys[len(keys)-1]); value != nil {
				return c.Known(value)
			}
			return c.read(stores.below, keys)
		}
		cond, older, newer = c.sameKeys(keysOf(m), keys), m.Args[0], func() *term.Term { return c.Known(valueOf(m)) }
		if cond == term.False && len(keys) > 1 && c.Eq(m.Args[1], keys[0]) == term.False {
			older = c.runAt(m).below
		}
	}
	switch cond {
	case term.True:
		return newer()
	case term.False:
		return c.read(older, keys)
	}
	return c.Ite(cond, newer(), c.read(older, keys))
}

func (c *Context) sameKeys(a, b []*term.Term) *term.Term {
	same := term.True
	for i := range a {
		if a[i] != b[i] && same != term.False {
			same = c.And(same, c.Eq(a[i], b[i]))
		}
	}
	return same
}

// differByOffset reports whether two lists of keys are the same but for a constant in the last.
// It holds only if the cells are equal exactly when the last keys are one term.
func differByOffset(a, b []*term.Term) bool {
	last := len(a) - 1
	return a[last].Sort.Kind == term.KindInt && slices.Equal(a[:last], b[:last]) && slices.Equal(varyingPart(a[last:]), varyingPart(b[last:]))
}

// varyingPart returns the summands of the one term in key, less a constant that is not zero.
func varyingPart(key []*term.Term) []*term.Term {
	t := key[0]
	if t.IsLiteral() {
		return nil
	}
	if t.Op != term.OpAdd {
		return key
	}
	if last := t.Args[len(t.Args)-1]; last.IsLiteral() && !last.Num.Is(0) && t.Args[0].Op != term.OpAdd {
		return t.Args[:len(t.Args)-1]
	}
	return t.Args
}

func (c *Context) runAt(store *term.Term) *run {
	if known := c.runs[store]; known != nil {
		return known
	}
	keys := keysOf(store)
	stores := run{below: store.Args[0]}
	if stores.below.Op == term.OpStore && differByOffset(keysOf(stores.below), keys) {
		stores = *c.runAt(stores.below)
	}
	stores.cells = stores.cells.With(keys[len(keys)-1], valueOf(store))
	if c.runs == nil {
		c.runs = map[*term.Term]*run{}
	}
	c.runs[store] = &stores
	return &stores
}

// mergeMaps joins two versions of a map. If each is a few stores on a common
// one, the result is a chain of stores too, which later reads pass quickly.
func (c *Context) mergeMaps(selector, a, b *term.Term) *term.Term {
	layers := func(m *term.Term) []*term.Term {
		found := []*term.Term{m}
		for m.Op == term.OpStore && len(found) <= mergeLimit {
			m = m.Args[0]
			found = append(found, m)
		}
		return found
	}
	// A map that a logic function takes must stay recognisable as one of the two.
	if c.set.Has(Resolve) && !c.theory.Takes(a.Sort) {
		inA, inB := layers(a), layers(b)
		for i, common := range inA {
			j := slices.Index(inB, common)
			if j < 0 {
				continue
			}
			for _, store := range slices.Backward(slices.Concat(inA[:i], inB[:j])) {
				keys := keysOf(store)
				common = c.Store(common, keys, c.Ite(selector, c.read(a, keys), c.read(b, keys)))
			}
			return common
		}
	}
	return c.Ite(selector, a, b)
}
