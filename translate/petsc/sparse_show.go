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
// A parallel one is also run as one rank of two, since the other may get to code with no model.
func (s *sampler) stages() []stage {
	if len(s.sparse.inBlocksIn(s.proc.Contract)) > 0 {
		return slices.Concat([]stage{
			{count: 6, ranks: 1, least: 1, most: 1}, {count: 60, ranks: 2, least: 1, most: 1, alone: true}, {count: 24, ranks: 2, least: 1, most: 2},
		}, stages)
	}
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

// storedEntry is an entry of a sparse matrix that has a place.
type storedEntry struct {
	column int64
	parts  []*term.Term
}

// sparseMatrix draws a matrix for a parameter, given how the ranks divide its rows and its columns.
func (d *drawing) sparseMatrix(param, matrix *term.Term, rowCuts, columnCuts []int64) {
	s, number := d.sparse, term.IntLit
	drawn, values := pattern{starts: []int64{0}}, d.array(s.values, matrix)
	for i, row := range d.drawRows(rowCuts[d.ranks], columnCuts[d.ranks]) {
		at := number(int64(i))
		for j := range columnCuts[d.ranks] {
			if !slices.ContainsFunc(row, func(entry storedEntry) bool { return entry.column == j }) {
				d.set(s.placeOf, number(-1), matrix, at, number(j))
			}
		}
		for _, entry := range row {
			place := int64(len(drawn.indices))
			d.set(s.placeOf, number(place), matrix, at, number(entry.column))
			d.set(s.rowOf, at, matrix, number(place))
			for part, value := range entry.parts {
				d.set(s.matrix[part], value, matrix, at, number(entry.column))
				d.set(s.memory.Real, value, values, number(place*int64(len(s.matrix))+int64(part)))
			}
			drawn.indices = append(drawn.indices, entry.column)
		}
		drawn.starts = append(drawn.starts, int64(len(drawn.indices)))
	}
	d.set(s.memory.Size, number(int64(realBytes*len(s.matrix)*len(drawn.indices))), values)
	d.set(s.count, number(int64(len(drawn.indices))), matrix)
	if slices.Contains(s.inBlocksIn(d.proc.Contract), param) {
		d.twoBlocks(matrix, drawn, rowCuts, columnCuts)
	} else {
		d.compressedRows(matrix, drawn)
	}
}

// drawRows returns the stored entries of each row. A second matrix of one shape is often much like the first:
// it has the same pattern, or the same entries with the columns in reverse.
func (d *drawing) drawRows(count, columns int64) [][]storedEntry {
	// One in so many rows has entries, one in so many entries of such a row is stored, and one in so many of those is 0.
	rowOdds, entryOdds, zeroOdds := []int{1, 1, 2, 3}[d.IntN(4)], []int{1, 2, 2}[d.IntN(3)], []int{1, 2, 8, 8}[d.IntN(4)]
	entryAt := func(column int64) storedEntry {
		entry := storedEntry{column: column}
		for range d.sparse.matrix {
			if entry.parts = append(entry.parts, d.entry()); zeroOdds == 1 || !d.plain && d.IntN(zeroOdds) == 0 {
				entry.parts[len(entry.parts)-1] = term.Default(term.Real)
			}
		}
		return entry
	}
	rows, likeness := make([][]storedEntry, count), d.IntN(3)
	for i := range rows {
		switch {
		case likeness == 0 || len(d.lastRows) != len(rows) || d.lastColumns != columns:
			isFilled := d.IntN(rowOdds) == 0
			for j := range columns {
				if isFilled && d.IntN(entryOdds) == 0 {
					rows[i] = append(rows[i], entryAt(j))
				}
			}
		case likeness == 1:
			for _, entry := range d.lastRows[i] {
				rows[i] = append(rows[i], entryAt(entry.column))
			}
		default:
			for _, entry := range slices.Backward(d.lastRows[i]) {
				rows[i] = append(rows[i], storedEntry{columns - 1 - entry.column, entry.parts})
			}
		}
	}
	d.lastRows, d.lastColumns = rows, columns
	return rows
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
