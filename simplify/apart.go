package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

const (
	// minStack is how many stores make it worth a proof that a read misses them. A solver copes with fewer.
	minStack    = 6
	maxFamilies = 8
)

// stack indexes consecutive stores to a few arrays, as unrolled code makes them.
type stack struct {
	families []family
	height   int
	below    *term.Term // the map before the first of them
}

// family is the stores whose keys differ only in a constant offset.
type family struct {
	first, last []*term.Term           // the keys with the least and the greatest offset
	cells       term.Table[*term.Term] // by the last key
}

func (c *Context) stackAt(store *term.Term) *stack {
	if known := c.stacks[store]; known != nil {
		return known
	}
	keys := keysOf(store)
	isOwn := func(f family) bool { return differByOffset(f.first, keys) }
	s := stack{below: store.Args[0]}
	if s.below.Op == term.OpStore {
		if under := c.stackAt(s.below); len(under.families) < maxFamilies || slices.ContainsFunc(under.families, isOwn) {
			s = stack{slices.Clone(under.families), under.height, under.below}
		}
	}
	i := slices.IndexFunc(s.families, isOwn)
	if i < 0 {
		i, s.families = len(s.families), append(s.families, family{first: keys, last: keys})
	}
	own := &s.families[i]
	if offsetOf(keys).Cmp(offsetOf(own.first)) < 0 {
		own.first = keys
	} else if offsetOf(keys).Cmp(offsetOf(own.last)) > 0 {
		own.last = keys
	}
	own.cells, s.height = own.cells.With(keys[len(keys)-1], valueOf(store)), s.height+1
	if c.stacks == nil {
		c.stacks = map[*term.Term]*stack{}
	}
	c.stacks[store] = &s
	return &s
}

// offsetOf returns the constant that [varyingPart] leaves out of the last key.
func offsetOf(keys []*term.Term) term.Num {
	last := keys[len(keys)-1:]
	if key := last[0]; key.IsLiteral() {
		return key.Num
	} else if key.Op == term.OpAdd && len(varyingPart(last)) < len(key.Args) {
		return key.Args[len(key.Args)-1].Num
	}
	return term.Num{}
}

// readPastStack reads a cell that can be hit only by the stores of its own family, or returns nil.
// Without it, each read of a long copy would be a conditional on all the stores before it.
func (c *Context) readPastStack(store *term.Term, keys []*term.Term) *term.Term {
	if !c.set.Has(Ranges) || keys[len(keys)-1].Sort.Kind != term.KindInt || slices.ContainsFunc(keys, func(key *term.Term) bool { return !key.IsClosed() }) {
		return nil
	}
	s := c.stackAt(store)
	if s.height < minStack {
		return nil
	}
	var value *term.Term
	for _, f := range s.families {
		if differByOffset(f.first, keys) {
			value = f.cells.Get(keys[len(keys)-1])
		} else if !c.misses(keys, f) {
			return nil
		}
	}
	if value != nil {
		return c.Known(value)
	}
	return c.read(s.below, keys)
}

// misses reports whether a cell is shown to lie outside the span of a family.
func (c *Context) misses(keys []*term.Term, f family) bool {
	last := len(keys) - 1
	sameBlock := c.sameKeys(f.first[:last], keys[:last])
	outside := c.Or(c.Not(sameBlock), c.Lt(keys[last], f.first[last]), c.Lt(f.last[last], keys[last]))
	if c.Proves(outside) {
		return true
	}
	known := c.scope.about.Get(sameBlock)
	if known == nil {
		return false
	}
	start := c.scope
	defer c.Enter(start)
	for clause, n := known.excuses, 0; clause != nil && n < rowFanOut; clause, n = clause.next, n+1 {
		if !slices.ContainsFunc(cases(clause.term), func(option *term.Term) bool {
			c.Enter(start)
			return c.Branch(option) && !c.Proves(outside)
		}) {
			return true
		}
	}
	return false
}

// noteExcuses files a disjunction under each equation of blocks that it denies, as that of \separated does.
func (c *Context) noteExcuses(clause *term.Term) {
	if len(atomOf(clause).Args) > flattenLimit {
		return
	}
	for _, option := range cases(clause) {
		if equation := atomOf(option); equation != option && equation.Op == term.OpEq && comparesBlocks(equation) {
			c.update(equation, func(i *info) { i.excuses = &link{clause, i.excuses} })
		}
	}
}

func comparesBlocks(equation *term.Term) bool {
	form := equation.Args[0]
	return form.Sort.IsRef || form.Op == term.OpAdd && form.Args[0].Sort.IsRef
}
