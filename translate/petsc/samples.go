package petsc

import (
	"iter"
	"math/rand/v2"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/c"
	"vcgen/translate/petsc/formula"
)

// stage is a family of samples.
type stage struct {
	count, ranks int
	// Sizes and counts lie between least and most.
	least, most int
	// square asks for one shape throughout, which other stages have now and then.
	padded, square bool
	// alone runs only one of the ranks.
	alone bool
}

// The stages go from the inputs that are easiest to read to those that only an unrolled loop gets wrong.
var stages = []stage{
	{count: 24, ranks: 1, least: 1, most: 1},
	{count: 24, ranks: 1, least: 1, most: 2},
	{count: 12, ranks: 1, least: 0, most: 1},
	{count: 12, ranks: 1, least: 1, most: 2, padded: true},
	{count: 24, ranks: 2, least: 1, most: 2},
	{count: 12, ranks: 1, least: 3, most: 4},
	{count: 12, ranks: 1, least: 4, most: 6},
	{count: 12, ranks: 2, least: 2, most: 3, padded: true},
	{count: 60, ranks: 1, least: 0, most: 3, padded: true},
	{count: 40, ranks: 2, least: 0, most: 4, padded: true},
	{count: 20, ranks: 3, least: 1, most: 4},
	{count: 24, ranks: 1, least: 5, most: 9},
}

const intBytes = 4

// firstSampleBlock is above the constant blocks of globals.
const firstSampleBlock = 1 << 20

// sampler draws inputs for one routine.
type sampler struct {
	*objects
	*routine
	*rand.Rand
	sparse   *sparseModel
	required []required
	// leader maps a layout to another that the precondition gives the same size.
	leader map[*term.Term]*term.Term
	// pinned are the values that the precondition compares each integer parameter with.
	pinned map[*term.Term][]*term.Term
	// bytes gives the size that it asks of the block of a pointer parameter.
	bytes map[*term.Term]int64
	// separate are the handles that it separates from some other.
	separate []*term.Term
	reals    []*term.Term
}

// samples returns small inputs for a routine on vectors and matrices, or nil for any other.
func (l *linker) samples(r *routine) iter.Seq[kernel.Sample] {
	if !slices.ContainsFunc(r.params, param.isHandle) {
		return nil
	}
	return func(yield func(kernel.Sample) bool) {
		s := &sampler{objects: l.objects, routine: r, sparse: l.sparse, Rand: rand.New(rand.NewPCG(1, 1))}
		s.study()
		constants := l.constantCells(r.proc)
		for _, each := range s.stages() {
			for n := range each.count {
				sample := s.draw(each, n)
				if sample.Settings = append(sample.Settings, constants...); !yield(sample) {
					return
				}
			}
		}
	}
}

// study reads from the precondition what most draws should respect.
func (s *sampler) study() {
	s.required, s.leader, s.pinned = s.requiredBy(s.proc.Contract), map[*term.Term]*term.Term{}, map[*term.Term][]*term.Term{}
	s.bytes = map[*term.Term]int64{}
	for _, clause := range s.proc.Contract.Requires {
		if !slices.Contains([]string{layoutsText, apartText, arraysApartText}, clause.Text) {
			s.studyClause(clause.Cond)
		}
	}
	for _, n := range []int64{0, 1, -1, 2, -2, 3, 5} {
		s.reals = append(s.reals, term.Number(term.Real, term.N(n)))
	}
	kernel.Walk(s.proc.Body, func(stmt kernel.Stmt) {
		if branch, ok := stmt.(*kernel.If); ok {
			for _, literal := range term.Collect(term.OpLiteral, branch.Cond) {
				if literal.Sort == term.Real && greatestReal([]kernel.Stmt{branch}) == nil {
					s.reals = append(s.reals, literal)
				}
			}
		}
	})
}

func (s *sampler) studyClause(cond *term.Term) {
	formula.Visit(cond, func(at formula.Occurrence) bool {
		t := at.Term
		if t.Op == term.OpNot && t.Args[0].Op == term.OpEq && t.Args[0].Args[0].Sort.IsRef && t.Args[0].Args[1].Sort.IsRef {
			s.separate = append(s.separate, t.Args[0].Args...)
		}
		if t.Op == term.OpLe {
			s.studyExtent(t.Args[0], t.Args[1])
		}
		if t.Op != term.OpEq {
			return t.Op != term.OpNot && t.Sort == term.Bool
		}
		left, _, a := formula.Read(t.Args[0])
		right, _, b := formula.Read(t.Args[1])
		switch {
		case left == s.size && right == s.size && s.lead(a[0]) != s.lead(b[0]):
			s.leader[s.lead(a[0])] = s.lead(b[0])
		case t.Args[0].Op == term.OpState && t.Args[1].IsLiteral():
			s.pinned[t.Args[0]] = append(s.pinned[t.Args[0]], t.Args[1])
		}
		return false
	})
}

// studyExtent notes how many bytes a pointer needs, if end <= limit says so: -1 if that depends on the input.
func (s *sampler) studyExtent(end, limit *term.Term) {
	of, _, keys := formula.Read(limit)
	if of != s.memory.Size || s.bytes[keys[0]] < 0 {
		return
	}
	var constant int64
	open := 0
	for _, summand := range operands(term.OpAdd, end) {
		n, isNumber := summand.Int64()
		if constant += n; !isNumber {
			open++
		}
	}
	if s.bytes[keys[0]] = max(s.bytes[keys[0]], constant); open > 1 {
		s.bytes[keys[0]] = -1
	}
}

func (s *sampler) lead(layout *term.Term) *term.Term {
	for s.leader[layout] != nil {
		layout = s.leader[layout]
	}
	return layout
}

// drawing is one sample in the making.
type drawing struct {
	*sampler
	stage
	kernel.Sample
	// plain asks for the most readable numbers, and square for one shape throughout.
	plain, square bool
	blocks        int64
	shapes        map[*term.Term]*term.Term // the block of each leading layout
	sizes         map[*term.Term][]int64    // the shares of each such block
	made          []made
	// lastRows and lastColumns are those of the latest sparse matrix.
	lastRows    [][]storedEntry
	lastColumns int64
	serial      int64
}

type made struct {
	block   *term.Term
	layouts []*term.Term
}

func (s *sampler) draw(each stage, n int) kernel.Sample {
	d := &drawing{
		sampler: s, stage: each, plain: n < each.count/3, square: s.IntN(3) == 0 || each.square, blocks: firstSampleBlock,
		shapes: map[*term.Term]*term.Term{}, sizes: map[*term.Term][]int64{},
	}
	if d.set(kernel.Ranks, term.IntLit(int64(each.ranks))); each.alone {
		d.set(kernel.Rank, term.IntLit(int64(n%each.ranks)))
	} else if each.ranks > 1 {
		d.Ranks = each.ranks
	}
	d.set(s.spans, term.True, term.Zero, term.IntLit(sampleComm))
	for _, p := range s.params {
		d.parameter(p)
	}
	return d.Sample
}

// sampleComm is the communicator of every object. It is none of those that the headers name.
const sampleComm = 7

func (d *drawing) set(v, value *term.Term, keys ...*term.Term) {
	d.Settings = append(d.Settings, kernel.Setting{Var: v, Keys: keys, Value: value})
}

func (d *drawing) newBlock() *term.Term {
	d.blocks++
	return term.IntLit(d.blocks)
}

func (d *drawing) anyCount() int64 { return int64(d.least + d.IntN(d.most-d.least+1)) }

// inBlocks is the word by which a contract speaks of block sizes.
const inBlocks = "in_blocks"

func (d *drawing) anyDivisor(n int64) int64 {
	divisor := int64(1 + d.IntN(3))
	for n%divisor != 0 {
		divisor--
	}
	return divisor
}

// entry returns 1, 2, 3 and so on in a plain sample.
func (d *drawing) entry() *term.Term {
	if d.serial++; d.plain || d.IntN(4) == 0 {
		return term.Number(term.Real, term.N(d.serial))
	}
	return d.reals[d.IntN(len(d.reals))]
}

func (d *drawing) parameter(p param) {
	switch {
	case p.isPointer():
		d.pointer(p)
		return
	case p.Type == "MPI_Comm" && len(p.Scalars) == 1:
		d.set(p.Scalars[0], term.IntLit(sampleComm))
		return
	}
	for _, v := range p.Scalars {
		switch pinned := d.pinned[v]; {
		case len(pinned) > 0:
			d.set(v, pinned[d.IntN(len(pinned))])
		case v.Sort == term.Real && d.plain:
			d.set(v, term.Number(term.Real, term.N(3+int64(slices.Index(d.proc.Params, v)/3))))
		case v.Sort == term.Real:
			d.set(v, d.reals[d.IntN(len(d.reals))])
		case v.Sort.Kind == term.KindInt:
			if n := term.IntLit(max(0, d.anyCount()-int64(d.IntN(2)))); term.InRange(v.Sort, n) == term.True {
				d.set(v, n)
			}
		}
	}
}

func (d *drawing) pointer(p param) {
	i := slices.IndexFunc(d.required, func(r required) bool { return term.Contains(r.block, p.block()) })
	switch {
	case p.isHandle() && i < 0, slices.Contains(d.pinned[p.block()], term.Zero) && d.IntN(3) == 0:
		return
	case p.isHandle():
		d.set(p.block(), d.object(d.required[i].handle))
		return
	}
	block := d.newBlock()
	d.set(p.block(), block)
	d.set(d.memory.Storage, term.IntLit(c.Plain), block)
	bytes := d.bytes[p.block()]
	if p.Type == "IS" {
		bytes = intBytes * d.anyCount()
	} else if bytes <= 0 {
		bytes = int64(d.most * len(d.vector) * realBytes)
	}
	d.set(d.memory.Size, term.IntLit(bytes), block)
	for k := range min(bytes/intBytes, maxShown) {
		cell := []*term.Term{block, term.IntLit(k)}
		switch {
		case i >= 0 && d.required[i].block.Op == term.OpSelect:
			if k < int64(d.most) {
				d.set(d.required[i].block.Args[0], d.object(d.required[i].handle), cell...)
			}
		case p.Type == "PetscInt *" || p.Type == "IS":
			index := int64(d.IntN(d.most+1) - 1)
			if d.plain && p.Type != "IS" {
				index = 0 // a list of rows admits no negative one
			}
			if d.ints != nil {
				d.set(d.ints, term.IntLit(index), cell...)
			}
		default:
			d.set(d.memory.Real, d.reals[1+d.IntN(len(d.reals)-1)], cell...)
		}
	}
}

// layout returns the block of a layout, and makes it at its first use.
func (d *drawing) layout(place *term.Term) *term.Term {
	if place = d.lead(place); d.square {
		place = term.Zero
	}
	if d.shapes[place] != nil {
		return d.shapes[place]
	}
	block, size := d.newBlock(), d.anyCount()
	cuts := []int64{0, size}
	for range d.ranks - 1 {
		cuts = append(cuts, int64(d.IntN(int(size)+1)))
	}
	slices.Sort(cuts)
	for rank, cut := range cuts {
		d.set(d.start, term.IntLit(cut), block, term.IntLit(int64(rank)))
	}
	d.set(d.size, term.IntLit(size), block)
	if d.names(inBlocks) {
		d.set(d.blockSize, term.IntLit(d.anyDivisor(size)), block)
	}
	d.shapes[place], d.sizes[block] = block, cuts
	return block
}

// object returns the block of a new object like h, or now and then that of an earlier one.
func (d *drawing) object(h handle) *term.Term {
	var layouts []*term.Term
	for _, place := range h.layouts() {
		layouts = append(layouts, d.layout(place))
	}
	alike := slices.DeleteFunc(slices.Clone(d.made), func(m made) bool { return !slices.Equal(m.layouts, layouts) })
	if len(alike) > 0 && d.IntN(3) == 0 && (!slices.Contains(d.separate, h.block) || d.IntN(3) == 0) {
		return alike[d.IntN(len(alike))].block
	}
	block := d.newBlock()
	d.made = append(d.made, made{block, layouts})
	d.set(d.kind, term.IntLit(h.kindNumber()), block)
	d.set(d.comm, term.IntLit(sampleComm), block)
	d.set(d.ready, term.True, block)
	for i, place := range h.layouts() {
		d.set(place.Args[0], layouts[i], block)
	}
	cuts, columns, isSparse := d.sizes[layouts[0]], int64(1), d.isSparse(h.block)
	if h.isMatrix {
		columns = d.sizes[layouts[1]][d.ranks]
		d.set(d.dense, term.BoolLit(!isSparse), block)
		var padding int64 // the same on all ranks, as a report says
		if d.padded {
			padding = int64(d.IntN(2))
		}
		for rank := range d.ranks {
			d.set(d.stride, term.IntLit(cuts[rank+1]-cuts[rank]+padding), block, term.IntLit(int64(rank)))
		}
	}
	if isSparse {
		d.sparseMatrix(h.block, block, cuts, d.sizes[layouts[1]])
		return block
	}
	for k := range cuts[d.ranks] * columns {
		keys := []*term.Term{block, term.IntLit(k / columns), term.IntLit(k % columns)}
		for _, image := range h.images() {
			d.set(image, d.entry(), keys[:len(image.Sort.Keys)]...)
		}
	}
	if h.isMatrix {
		d.drawFlags(block, cuts[d.ranks], columns)
		d.drawOperations(block)
	}
	return block
}
