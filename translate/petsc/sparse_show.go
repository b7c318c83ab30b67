package petsc

import (
	"fmt"

	"vcgen/kernel/term"
	"vcgen/translate/c"
)

// compressedRows draws the pattern and the values of a sparse matrix.
func (d *drawing) compressedRows(matrix *term.Term, rows, columns int64) {
	s, number := d.sparse, term.IntLit
	values := d.array(s.values, matrix)
	var indices, lengths, diagonal, filledRows []int64
	starts, filledStarts := []int64{0}, []int64{0}
	// One in so many rows has entries, and one in so many entries of such a row is stored.
	rowOdds, entryOdds := []int{1, 1, 1, 3}[d.IntN(4)], 1+d.IntN(2)
	for i := range rows {
		isFilled, onDiagonal := d.IntN(rowOdds) == 0, int64(-1)
		for j := range columns {
			place := int64(len(indices))
			if !isFilled || d.IntN(entryOdds) != 0 {
				d.set(s.placeOf, number(-1), matrix, number(i), number(j))
				continue
			}
			if indices = append(indices, j); i == j {
				onDiagonal = place
			}
			d.set(s.placeOf, number(place), matrix, number(i), number(j))
			d.set(s.rowOf, number(i), matrix, number(place))
			for part, image := range s.matrix {
				entry := d.entry()
				if !d.plain && d.IntN(5) == 0 {
					entry = term.Default(term.Real)
				}
				d.set(image, entry, matrix, number(i), number(j))
				d.set(s.memory.Real, entry, values, number(place*int64(len(s.matrix))+int64(part)))
			}
		}
		end, filled := int64(len(indices)), int64(-1)
		if onDiagonal < 0 {
			onDiagonal = end
		}
		if end > starts[i] {
			filled, filledRows, filledStarts = int64(len(filledRows)), append(filledRows, i), append(filledStarts, end)
		}
		d.set(s.filledIndex, number(filled), matrix, number(i))
		lengths, diagonal, starts = append(lengths, end-starts[i]), append(diagonal, onDiagonal), append(starts, end)
	}
	for k, elements := range [][]int64{starts, lengths, indices, diagonal, filledStarts, filledRows} {
		block := d.array(s.patternArrays()[k], matrix)
		d.set(s.kind, number(indexKind), block)
		d.set(s.memory.Size, number(intBytes*int64(len(elements))), block)
		for at, element := range elements {
			d.set(s.ints, number(element), block, number(int64(at)))
		}
	}
	filled := int64(len(filledRows))
	d.set(s.memory.Size, number(int64(realBytes*len(s.matrix)*len(indices))), values)
	d.set(s.isCSR, term.True, matrix)
	d.set(s.count, number(int64(len(indices))), matrix)
	d.set(s.filledCount, number(filled), matrix)
	// Assembly lists the filled rows once three in five are empty.
	d.set(s.skipsRows, term.BoolLit(5*(rows-filled) >= 3*rows), matrix)
}

// array makes the block of one of a matrix's arrays.
func (d *drawing) array(field, matrix *term.Term) *term.Term {
	block := d.newBlock()
	d.set(field, block, matrix)
	d.set(d.memory.Storage, term.IntLit(c.Plain), block)
	return block
}

// pattern returns where each row of a sparse matrix starts, and the column of each stored entry. For another object both are nil.
func (s scene) pattern(o shown) (starts, indices []int64) {
	m := s.sparse
	if m == nil || !o.isMatrix || s.grid(o) == nil || s.state.Eval(term.Select(m.isCSR, o.block)) != term.True {
		return nil, nil
	}
	rows, _ := s.shape(o)
	for i := range rows + 1 {
		starts = append(starts, s.number(m.index(m.starts, o.block, term.IntLit(i))))
	}
	for place := range min(starts[rows], maxShown) {
		indices = append(indices, s.number(m.index(m.indices, o.block, term.IntLit(place))))
	}
	return starts, indices
}

// sparsity says which entries of a sparse matrix are stored.
func (s scene) sparsity(o shown) []string {
	starts, indices := s.pattern(o)
	if starts == nil {
		return nil
	}
	var stored []string
	for place, row := 0, 0; place < len(indices); place++ {
		for starts[row+1] <= int64(place) {
			row++
		}
		stored = append(stored, fmt.Sprintf("(%d, %d)", row, indices[place]))
	}
	switch rows, columns := s.shape(o); int64(len(stored)) {
	case 0:
		return []string{o.name + " stores no entry"}
	case rows * columns:
		return []string{o.name + " stores all its entries"}
	}
	return []string{o.name + " stores only " + list(stored)}
}
