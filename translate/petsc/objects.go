package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c"
	"vcgen/translate/petsc/formula"
	"vcgen/translate/petsc/ranks"
)

const (
	objectStruct = "struct _p_PetscObject"
	layoutStruct = "struct _n_PetscLayout"
	vectorStruct = "struct _p_Vec"
	matrixStruct = "struct _p_Mat"
)

// The values of the model field kind.
const (
	vectorKind = 1
	matrixKind = 2
)

// objects holds the maps that describe all objects.
type objects struct {
	memory c.Memory
	// ints is the map of C's ints, which hold index sets too; nil if the program reads none.
	ints *term.Term

	kind, comm, spans, ready, locks, readers, writers        *term.Term
	vectorLayout, rowLayout, columnLayout, dense, operations *term.Term
	blockSize, skipsNegatives                                *term.Term
	// size is by layout. start is by layout and rank, and stride by matrix and rank.
	size, start, stride *term.Term
	// The images have a map for the real parts, and with complex scalars one for the imaginary parts.
	vector, matrix []*term.Term
	sent           []*term.Term
	flags          []flag

	// flat are the maps of a matrix's data, which only name its entries in another way.
	flat []*term.Term
	// aliases gives each model field that is worked out from the maps above, as a lambda over its keys.
	aliases map[*term.Term]*term.Term
}

// newObjects finds the maps of the model fields, and makes those that stand in for some.
func newObjects(unit *acsl.Unit, memory c.Memory) *objects {
	// A unit that lacks a type has none of its fields, and then nothing reads the maps that stand in for them.
	leaves := func(owner, name string, elem *term.Sort, keys int) []*term.Term {
		if maps, err := unit.Model(&acsl.Type{Kind: acsl.KindStruct, Name: owner}, name); err == nil && maps != nil {
			return maps
		}
		return []*term.Term{term.State("V.petsc.unused."+owner[len("struct "):]+"."+name, term.MapOf(elem, slices.Repeat([]*term.Sort{term.Int}, keys)...))}
	}
	first := func(owner, name string) *term.Term { return leaves(owner, name, term.Int, 1)[0] }
	count := term.IntRange(term.N(0), term.TwoTo(31).Sub(term.N(1)))
	o := &objects{
		memory: memory, kind: first(objectStruct, "kind"), comm: first(objectStruct, "comm"), spans: leaves(objectStruct, "spans", term.Bool, 2)[0],
		ready: leaves(objectStruct, "ready", term.Bool, 1)[0], locks: first(objectStruct, "locks"),
		readers: first(objectStruct, "readers"), writers: first(objectStruct, "writers"),
		vectorLayout: first(vectorStruct, "map"), rowLayout: first(matrixStruct, "rmap"), columnLayout: first(matrixStruct, "cmap"),
		dense:      leaves(matrixStruct, "dense", term.Bool, 1)[0],
		operations: leaves(objectStruct, "operations", term.Int, 2)[0],
		blockSize:  first(layoutStruct, "bs"), skipsNegatives: leaves(vectorStruct, "skips_negatives", term.Bool, 1)[0],
		size:  term.State("V.petsc.size", term.MapOf(count, term.Int)),
		start: term.State("V.petsc.start", term.MapOf(count, term.Int, term.Int)), stride: term.State("V.petsc.lda", term.MapOf(count, term.Int, term.Int)),
		vector: leaves(vectorStruct, "data", term.Real, 2), matrix: leaves(matrixStruct, "entry", term.Real, 3), flat: leaves(matrixStruct, "data", term.Real, 2),
		aliases: map[*term.Term]*term.Term{},
	}
	b, i, j := term.Sym("petsc.object", term.Int), term.Sym("petsc.i", term.Int), term.Sym("petsc.j", term.Int)
	alias := func(owner, name string, value *term.Term, keys ...*term.Term) {
		o.aliases[first(owner, name)] = term.Lambda(append([]*term.Term{b}, keys...), value)
	}
	alias(objectStruct, "storage", term.Select(memory.Storage, b))
	alias(objectStruct, "rank", kernel.Rank)
	alias(objectStruct, "ranks", kernel.Ranks)
	alias(layoutStruct, "N", term.Select(o.size, b))
	alias(layoutStruct, "rstart", o.low(b))
	alias(layoutStruct, "rend", o.high(b))
	alias(layoutStruct, "n", term.Sub(o.high(b), o.low(b)))
	alias(matrixStruct, "lda", o.lda(b))
	for name, sort := range map[string]*term.Sort{"sent": term.Real, "sent_imaginary": term.Real, "sent_integer": term.Int} {
		sent := term.State("V.petsc."+name, term.MapOf(sort, term.Int, term.Int))
		o.sent = append(o.sent, sent)
		alias(objectStruct, name, term.Select(sent, i, j), i, j)
	}
	slices.SortFunc(o.sent, term.Compare)
	return o
}

func (o *objects) low(layout *term.Term) *term.Term { return term.Select(o.start, layout, kernel.Rank) }

func (o *objects) high(layout *term.Term) *term.Term {
	return term.Select(o.start, layout, term.Add(kernel.Rank, term.One))
}

func (o *objects) lda(matrix *term.Term) *term.Term {
	return term.Select(o.stride, matrix, kernel.Rank)
}

func (o *objects) columns(matrix *term.Term) *term.Term {
	return term.Select(o.size, term.Select(o.columnLayout, matrix))
}

// handle is the block of a vector or matrix.
type handle struct {
	*objects
	block    *term.Term
	isMatrix bool
}

func (h handle) images() []*term.Term {
	if h.isMatrix {
		return h.matrix
	}
	return h.vector
}

// layouts returns that of the rows, and for a matrix also that of the columns.
func (h handle) layouts() []*term.Term {
	if h.isMatrix {
		return []*term.Term{term.Select(h.rowLayout, h.block), term.Select(h.columnLayout, h.block)}
	}
	return []*term.Term{term.Select(h.vectorLayout, h.block)}
}

func (h handle) kindNumber() int64 {
	if h.isMatrix {
		return matrixKind
	}
	return vectorKind
}

func (h handle) rows() ranks.Rows {
	layout := h.layouts()[0]
	return ranks.Rows{
		Divided: term.Eq(term.Select(h.kind, h.block), term.IntLit(h.kindNumber())),
		Low:     h.low(layout), High: h.high(layout), Count: term.Select(h.size, layout),
	}
}

func (h handle) ownRows() *term.Term { return term.Sub(h.rows().High, h.rows().Low) }

// fixed lists the maps that nothing changes in an object that exists.
func (o *objects) fixed() []*term.Term {
	return []*term.Term{o.comm, o.spans, o.vectorLayout, o.rowLayout, o.columnLayout, o.dense, o.operations, o.blockSize, o.skipsNegatives, o.size, o.start, o.stride}
}

// spelling returns the rewrite that puts a lambda for each of some maps, at the labels that applies admits.
// It takes the label off all that never changes.
func (o *objects) spelling(lambdas map[*term.Term]*term.Term, applies func(label string) bool) formula.Rewrite {
	constant := append(o.fixed(), kernel.Rank, kernel.Ranks)
	return term.Replacer(func(t *term.Term) *term.Term {
		if !t.Has(term.OpState) {
			return t
		}
		if t.Op != term.OpState {
			return nil
		}
		switch of, label := kernel.Snapshot(t); {
		case slices.Contains(constant, of):
			return of
		case lambdas[of] != nil && applies(label):
			return o.spelling(nil, nil)(formula.At(label, lambdas[of]))
		}
		return t
	}, formula.Reduce)
}

// resolveRegions moves the regions of aliases to the maps behind them. Only the operands of a reduction can be assigned.
func (o *objects) resolveRegions(frame *kernel.Frame) bool {
	for i, region := range frame.Regions {
		alias := o.aliases[region.Map]
		if alias == nil {
			continue
		}
		keys, read := formula.Open(alias)
		if read.Op != term.OpSelect || !slices.Contains(o.sent, read.Args[0]) {
			return false
		}
		frame.Regions[i].Map = read.Args[0]
		frame.Regions[i].Cells = term.Lambda(keys[1:], term.True)
	}
	return true
}
