package c

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

type address = acsl.Address

// tracked is the storage of a local that starts uninitialised and is reached through pointers.
const tracked = Heap + 1

// memory holds the global maps of a run. It is the [acsl.Memory] of annotations too.
type memory struct {
	types   *types
	statics *statics

	size, storage *term.Term
	initialized   *term.Term // by block and byte offset; meaningful only for new blocks
	cells         [viewCount][]*term.Term
	viewNamed     map[*term.Term]view
	// asksInitialized is set once an annotation uses \initialized, so that every store must be tracked.
	asksInitialized bool
	// bitStores is nil until a frame names a bit-field. Each store to one then writes it, by block and [bitKey].
	bitStores *term.Term
	// validated, if not nil, collects the ranges that the contract being lowered calls valid.
	validated *[]extent
}

// extent is some consecutive objects of one type.
type extent struct {
	typ  *ctype
	at   address
	size *term.Term
}

func newMemory(ts *types, statics *statics) *memory {
	return &memory{
		types: ts, statics: statics, viewNamed: map[*term.Term]view{},
		size:        term.State("V.size", term.MapOf(term.IntRange(term.N(0), *ts.long.Sort.Hi), term.Int)),
		storage:     term.State("V.storage", term.MapOf(term.IntRange(term.N(Dead), term.N(tracked)), term.Int)),
		initialized: term.State("V.init", term.MapOf(term.Bool, term.Int, term.Int)),
	}
}

// maps returns the map of a view. Pointers have a second, for their offsets.
func (m *memory) maps(v view) []*term.Term {
	if m.cells[v] == nil {
		m.cells[v] = []*term.Term{term.State("V."+viewNames[v], term.MapOf(v.sort(), term.Int, term.Int))}
		if v == viewPointer {
			m.cells[v] = append(m.cells[v], term.State("V.offset", term.MapOf(term.Int, term.Int, term.Int)))
		}
		for _, cells := range m.cells[v] {
			m.viewNamed[cells] = v
		}
	}
	return m.cells[v]
}

func shifted(at address, bytes int64) address {
	return address{Block: at.Block, Offset: plus(at.Offset, bytes)}
}

// plus adds a constant, and keeps it as one last operand.
func plus(t *term.Term, n int64) *term.Term {
	base, constant := splitConstant(t)
	return term.Add(base, term.Number(term.Int, constant.Add(term.N(n))))
}

func splitConstant(t *term.Term) (*term.Term, term.Num) {
	if t.IsLiteral() {
		return term.Zero, t.Num
	}
	if t.Op == term.OpAdd && len(t.Args) == 2 && t.Args[1].IsLiteral() {
		return t.Args[0], t.Args[1].Num
	}
	return t, term.N(0)
}

func cellIndex(v view, at address) *term.Term { return term.Div(at.Offset, term.IntLit(v.width())) }

// cell is one leaf in memory.
type cell struct {
	of   *term.Term
	keys []*term.Term
}

func (c cell) read() *term.Term { return term.Select(c.of, c.keys...) }

// cellsOf returns the cells of a scalar, one for each leaf.
func (m *memory) cellsOf(scalar *ctype, at address) []cell {
	v := viewOf(scalar)
	maps, index := m.maps(v), cellIndex(v, at)
	cells := []cell{{maps[0], []*term.Term{at.Block, index}}}
	switch scalar.Kind {
	case acsl.KindPointer:
		cells = append(cells, cell{maps[1], cells[0].keys})
	case acsl.KindComplex:
		cells = append(cells, cell{maps[0], []*term.Term{at.Block, plus(index, 1)}})
	}
	return cells
}

// Load reads the leaves of a scalar.
func (m *memory) Load(scalar *ctype, at address) []*term.Term {
	if leaves := m.statics.constantAt(scalar, at); leaves != nil {
		return leaves
	}
	var leaves []*term.Term
	for _, c := range m.cellsOf(scalar, at) {
		leaves = append(leaves, c.read())
	}
	if isInteger(scalar) {
		leaves[0] = wrap(scalar.Sort, leaves[0])
	}
	return leaves
}

// asStored returns a leaf of a scalar as its view keeps it.
func asStored(scalar *ctype, leaf *term.Term) *term.Term {
	if isInteger(scalar) {
		return wrap(viewOf(scalar).sort(), leaf)
	}
	return leaf
}

// requirement is one of the conditions for an access.
type requirement struct {
	kind kernel.Kind
	text string
	cond *term.Term
}

func (m *memory) requirements(e extent, write bool) []requirement {
	storage, aligned := m.storageOf(e.at.Block), term.True
	if align := m.types.align(e.typ); align > 1 {
		aligned = term.Eq(term.Mod(e.at.Offset, term.IntLit(align)), term.Zero)
	}
	list := []requirement{
		{KindNull, "the pointer is not null", term.Ne(e.at.Block, term.Zero)},
		{KindDangling, "the pointer is to a live object", term.Le(term.IntLit(ReadOnly), storage)},
		{KindBounds, "the access is within its object", term.And(
			term.Le(term.Zero, e.at.Offset), term.Le(term.Add(e.at.Offset, e.size), m.BlockLength(e.at.Block)))},
		{KindAlignment, "the pointer is aligned", aligned},
	}
	if write {
		list = append(list, requirement{KindReadOnly, "the object may be written", term.Le(term.IntLit(Private), storage)})
	}
	return list
}

// Valid says that some bytes may be read, or also written.
func (m *memory) Valid(t *ctype, at address, size *term.Term, write bool) *term.Term {
	if m.validated != nil {
		*m.validated = append(*m.validated, extent{t, at, size})
	}
	var conds []*term.Term
	for _, r := range m.requirements(extent{t, at, size}, write) {
		conds = append(conds, r.cond)
	}
	return term.And(conds...)
}

// BlockLength is the size of a block in bytes.
func (m *memory) BlockLength(block *term.Term) *term.Term {
	if s := m.statics.at(block); s != nil && s.typ.Size > 0 {
		return term.IntLit(s.typ.Size)
	}
	return term.Select(m.size, block)
}

func (m *memory) storageOf(block *term.Term) *term.Term {
	if s := m.statics.at(block); s != nil {
		return term.IntLit(s.storage)
	}
	return term.Select(m.storage, block)
}

func (m *memory) stores(block *term.Term, storage int64) *term.Term {
	return term.Eq(m.storageOf(block), term.IntLit(storage))
}

// Initialized says that the scalar at an address has been given a value.
func (m *memory) Initialized(_ *ctype, at address) *term.Term {
	m.asksInitialized = true
	return term.Or(term.And(m.untracked(at.Block), term.Not(term.And(isNew(at.Block), m.stores(at.Block, Heap)))),
		term.Select(m.initialized, at.Block, at.Offset))
}

func isNew(block *term.Term) *term.Term { return term.Lt(block, term.Zero) }

// untracked says that a block is no local that started uninitialised.
func (m *memory) untracked(block *term.Term) *term.Term {
	return term.Not(term.And(isNew(block), m.stores(block, tracked)))
}

// String returns the array of a literal in an annotation.
func (m *memory) String(bytes string) acsl.Value {
	s := m.statics.literal(bytes+"\x00", m.types)
	m.statics.inLogic.add(s)
	return acsl.Value{Type: s.typ, Address: &address{Block: s.block, Offset: term.Zero}}
}

// anyBlock and anyIndex are the keys of the lambdas that describe regions.
func anyBlock() *term.Term { return term.Sym("block", term.Int) }
func anyIndex() *term.Term { return term.Sym("index", term.Int) }

func overCells(body *term.Term) *term.Term {
	return term.Lambda([]*term.Term{anyBlock(), anyIndex()}, body)
}

func wholeBlock(block *term.Term) *term.Term { return overCells(term.Eq(anyBlock(), block)) }

// overlapping returns the cells of a width that share a byte with the size bytes from at. The size is positive.
func overlapping(at address, size *term.Term, width int64) *term.Term {
	first, last := at.Offset, plus(term.Add(at.Offset, size), -1)
	return overCells(term.And(term.Eq(anyBlock(), at.Block),
		term.Between(term.Div(first, term.IntLit(width)), anyIndex(), term.Div(last, term.IntLit(width)))))
}

func isNull(at address) *term.Term {
	return term.And(term.Eq(at.Block, term.Zero), term.Eq(at.Offset, term.Zero))
}

// freeable says that a pointer is to the start of a live heap block.
func (m *memory) freeable(at address) *term.Term {
	return term.And(term.Ne(at.Block, term.Zero), m.stores(at.Block, Heap), term.Eq(at.Offset, term.Zero))
}
