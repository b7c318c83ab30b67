package petsc

import (
	"fmt"
	"slices"

	"vcgen/kernel/term"
	"vcgen/translate/c"
)

// pattern is the stored entries of a matrix: where each row starts, and the column at each place.
type pattern struct{ starts, indices []int64 }

func (p pattern) rows() int64 { return int64(len(p.starts) - 1) }

func (p pattern) row(i int64) []int64 { return p.indices[p.starts[i]:p.starts[i+1]] }

// stages returns the families of samples. A sequential sparse matrix has no padding and one rank, but many patterns.
func (s *sampler) stages() []stage {
	if len(s.sparse.requiredIn(s.proc.Contract)) == 0 {
		return stages
	}
	return []stage{
		{count: 30, ranks: 1, least: 1, most: 1}, {count: 30, ranks: 1, least: 1, most: 2}, {count: 36, ranks: 1, least: 2, most: 2, square: true},
		{count: 6, ranks: 1, least: 0, most: 1}, {count: 30, ranks: 1, least: 3, most: 5}, {count: 120, ranks: 1, least: 0, most: 6},
	}
}

// isSparse reports whether the precondition makes a matrix an AIJ one.
func (d *drawing) isSparse(matrix *term.Term) bool {
	return slices.Contains(slices.Concat(d.sparse.requiredIn(d.proc.Contract), d.sparse.inBlocksIn(d.proc.Contract)), matrix)
}

// sparseMatrix draws a matrix for a parameter, given how the ranks divide its rows and its columns.
func (d *drawing) sparseMatrix(param, matrix *term.Term, rowCuts, columnCuts []int64) {
	s, number := d.sparse, term.IntLit
	drawn, values := d.drawPattern(rowCuts[d.ranks], columnCuts[d.ranks]), d.array(s.values, matrix)
	zeroOdds := []int{2, 8}[d.IntN(2)]
	for i := range drawn.rows() {
		for j := range columnCuts[d.ranks] {
			at := slices.Index(drawn.row(i), j)
			if at < 0 {
				d.set(s.placeOf, number(-1), matrix, number(i), number(j))
				continue
			}
			place := drawn.starts[i] + int64(at)
			d.set(s.placeOf, number(place), matrix, number(i), number(j))
			d.set(s.rowOf, number(i), matrix, number(place))
			for part, image := range s.matrix {
				entry := d.entry()
				if !d.plain && d.IntN(zeroOdds) == 0 {
					entry = term.Default(term.Real)
				}
				d.set(image, entry, matrix, number(i), number(j))
				d.set(s.memory.Real, entry, values, number(place*int64(len(s.matrix))+int64(part)))
			}
		}
	}
	d.set(s.memory.Size, number(int64(realBytes*len(s.matrix)*len(drawn.indices))), values)
	d.set(s.count, number(int64(len(drawn.indices))), matrix)
	if slices.Contains(s.inBlocksIn(d.proc.Contract), param) {
		d.twoBlocks(matrix, drawn, rowCuts, columnCuts)
	} else {
		d.compressedRows(matrix, drawn)
	}
}

// drawPattern returns a new pattern, or now and then the last one again.
func (d *drawing) drawPattern(rows, columns int64) pattern {
	fits := d.lastPattern.rows() == rows && !slices.ContainsFunc(d.lastPattern.indices, func(j int64) bool { return j >= columns })
	if fits && d.IntN(3) == 0 {
		return d.lastPattern
	}
	drawn := pattern{starts: []int64{0}}
	// One in so many rows has entries, and one in so many entries of such a row is stored.
	rowOdds, entryOdds := []int{1, 1, 2, 3}[d.IntN(4)], 1+d.IntN(2)
	for range rows {
		isFilled := d.IntN(rowOdds) == 0
		for j := range columns {
			if isFilled && d.IntN(entryOdds) == 0 {
				drawn.indices = append(drawn.indices, j)
			}
		}
		drawn.starts = append(drawn.starts, int64(len(drawn.indices)))
	}
	d.lastPattern = drawn
	return drawn
}

// twoBlocks gives a parallel matrix its blocks.
func (d *drawing) twoBlocks(matrix *term.Term, p pattern, rowCuts, columnCuts []int64) {
	s, number := d.sparse, term.IntLit
	d.set(s.inTwoBlocks, term.True, matrix)
	for _, field := range []*term.Term{s.diagonalBlock, s.outerBlock} {
		block := d.newBlock()
		d.set(field, block, matrix)
		d.set(s.kind, number(blockKind), block)
		d.set(s.owner, matrix, block)
	}
	for rank := range int64(d.ranks) {
		stored := slices.Sorted(slices.Values(p.indices[p.starts[rowCuts[rank]]:p.starts[rowCuts[rank+1]]]))
		outer := slices.DeleteFunc(slices.Compact(stored), func(j int64) bool { return columnCuts[rank] <= j && j < columnCuts[rank+1] })
		d.set(s.outerCount, number(int64(len(outer))), matrix, number(rank))
		for k, j := range outer {
			d.set(s.outerColumn, number(j), matrix, number(rank), number(int64(k)))
		}
	}
}

// compressedRows gives a sequential matrix the arrays of its pattern.
func (d *drawing) compressedRows(matrix *term.Term, p pattern) {
	s, number := d.sparse, term.IntLit
	var lengths, diagonal, filledRows []int64
	filledStarts := []int64{0}
	for i := range p.rows() {
		onDiagonal, filled := p.starts[i+1], int64(-1)
		if at := slices.Index(p.row(i), i); at >= 0 {
			onDiagonal = p.starts[i] + int64(at)
		}
		if len(p.row(i)) > 0 {
			filled, filledRows, filledStarts = int64(len(filledRows)), append(filledRows, i), append(filledStarts, p.starts[i+1])
		}
		d.set(s.filledIndex, number(filled), matrix, number(i))
		lengths, diagonal = append(lengths, int64(len(p.row(i)))), append(diagonal, onDiagonal)
	}
	for k, elements := range [][]int64{p.starts, lengths, p.indices, diagonal, filledStarts, filledRows} {
		block := d.array(s.patternArrays()[k], matrix)
		d.set(s.kind, number(indexKind), block)
		d.set(s.memory.Size, number(intBytes*int64(len(elements))), block)
		for at, element := range elements {
			d.set(s.ints, number(element), block, number(int64(at)))
		}
	}
	filled := int64(len(filledRows))
	d.set(s.isCSR, term.True, matrix)
	d.set(s.filledCount, number(filled), matrix)
	// Assembly lists the filled rows once three in five are empty.
	d.set(s.skipsRows, term.BoolLit(5*(p.rows()-filled) >= 3*p.rows()), matrix)
}

// array makes the block of one of a matrix's arrays.
func (d *drawing) array(field, matrix *term.Term) *term.Term {
	block := d.newBlock()
	d.set(field, block, matrix)
	d.set(d.memory.Storage, term.IntLit(c.Plain), block)
	return block
}

// pattern returns that of a sparse matrix. It reports false for any other object.
func (s scene) pattern(o shown) (pattern, bool) {
	m := s.sparse
	if m == nil || !o.isMatrix || s.grid(o) == nil || s.state.Eval(term.Or(term.Select(m.isCSR, o.block), term.Select(m.inTwoBlocks, o.block))) != term.True {
		return pattern{}, false
	}
	p := pattern{starts: []int64{0}}
	rows, columns := s.shape(o)
	for i := range rows {
		for j := range columns {
			if s.number(term.Select(m.placeOf, o.block, term.IntLit(i), term.IntLit(j))) >= 0 {
				p.indices = append(p.indices, j)
			}
		}
		p.starts = append(p.starts, int64(len(p.indices)))
	}
	return p, true
}

// sparsity says which entries of a sparse matrix are stored.
func (s scene) sparsity(o shown) []string {
	p, isSparse := s.pattern(o)
	if !isSparse {
		return nil
	}
	var stored []string
	for i := range p.rows() {
		for _, j := range p.row(i) {
			stored = append(stored, fmt.Sprintf("(%d, %d)", i, j))
		}
	}
	switch rows, columns := s.shape(o); int64(len(stored)) {
	case 0:
		return []string{o.name + " stores no entry"}
	case rows * columns:
		return []string{o.name + " stores all its entries"}
	}
	return []string{o.name + " stores only " + list(stored)}
}
