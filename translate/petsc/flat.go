package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// pairing rewrites flat indices into matrices as a row and a column.
type pairing struct {
	*objects
	done map[*term.Term]*term.Term
}

// entries returns the map of entries that a variable names by flat index, or nil for another term.
func (o *objects) entries(v *term.Term) *term.Term {
	if v.Op != term.OpState {
		return nil
	}
	of, label := kernel.Snapshot(v)
	if i := slices.Index(o.flat, of); i >= 0 {
		return formula.At(label, o.matrix[i])
	}
	return nil
}

func (o *objects) isFlat(v *term.Term) bool { return o.entries(v) != nil }

func (p *pairing) rewrite(t *term.Term) *term.Term {
	if known := p.done[t]; known != nil {
		return known
	}
	result := t
	if formula.Mentions(t, term.OpState, p.isFlat) {
		result = p.step(t)
	}
	p.done[t] = result
	return result
}

func (p *pairing) step(t *term.Term) *term.Term {
	switch {
	case t.Op == term.OpState:
		keys := formula.Fresh(t, term.Int, term.Int)
		return term.Lambda(keys, p.read(t, keys[0], keys[1]))
	case t.Op == term.OpSelect && p.isFlat(t.Args[0]):
		return p.read(t.Args[0], p.rewrite(t.Args[1]), p.rewrite(t.Args[2]))
	case t.Op == term.OpForall || t.Op == term.OpExists:
		t = p.splitQuantifier(t)
	case formula.IsFold(t):
		t = p.splitFold(t)
	}
	return formula.Descend(t, p.rewrite)
}

// read returns the entry at a flat index. One of the form i*N + j is that at i and j, if N is the number of columns.
func (p *pairing) read(flat, matrix, index *term.Term) *term.Term {
	row, width, column := p.strided(index)
	if width == nil {
		return p.divided(flat, matrix, index)
	}
	return term.Ite(below(column, width), p.paired(flat, matrix, row, width, column), p.divided(flat, matrix, index))
}

func (p *pairing) divided(flat, matrix, index *term.Term) *term.Term {
	return term.Select(p.entries(flat), matrix, term.Div(index, p.columns(matrix)), term.Mod(index, p.columns(matrix)))
}

// paired returns the entry at row*width + column, where the column is below the width.
func (p *pairing) paired(flat, matrix, row, width, column *term.Term) *term.Term {
	entry := term.Select(p.entries(flat), matrix, row, column)
	if width == p.columns(matrix) {
		return entry
	}
	return term.Ite(term.Eq(width, p.columns(matrix)), entry, p.divided(flat, matrix, term.Add(term.Mul(row, width), column)))
}

// strided takes apart row*width + column, where width is the size of some layout.
func (p *pairing) strided(index *term.Term) (row, width, column *term.Term) {
	summands := operands(term.OpAdd, index)
	for i, summand := range summands {
		if row, width = p.factor(summand); width != nil {
			return row, width, term.Add(append(slices.Delete(summands, i, i+1), term.Zero)...)
		}
	}
	return nil, nil, nil
}

// factor takes a size out of a product. It prefers a number of columns.
func (p *pairing) factor(product *term.Term) (rest, width *term.Term) {
	factors, best := operands(term.OpMul, product), -1
	for i, factor := range factors {
		if of, _, keys := formula.Read(factor); of == p.size && len(factors) > 1 {
			if layout, _, _ := formula.Read(keys[0]); layout == p.columnLayout || best < 0 {
				best = i
			}
		}
	}
	if best < 0 {
		return nil, nil
	}
	width = factors[best]
	return term.Mul(slices.Delete(factors, best, best+1)...), width
}

func operands(op term.Op, t *term.Term) []*term.Term {
	if t.Op != op {
		return []*term.Term{t}
	}
	var all []*term.Term
	for _, arg := range t.Args {
		all = append(all, operands(op, arg)...)
	}
	return all
}

// shape reads last as height*width - 1.
func (p *pairing) shape(last *term.Term) (height, width *term.Term) {
	summands := operands(term.OpAdd, last)
	if len(summands) != 2 || summands[1] != term.IntLit(-1) {
		return nil, nil
	}
	return p.factor(summands[0])
}

// wholeRange finds, among conditions, 0 <= k and k < height*width, and returns the others.
func (p *pairing) wholeRange(conds []*term.Term, k *term.Term) (height, width *term.Term, others []*term.Term) {
	starts := false
	for _, cond := range conds {
		var h, w *term.Term
		switch {
		case cond == term.Le(term.Zero, k):
			starts = true
			continue
		case cond.Op == term.OpLt && cond.Args[0] == k:
			h, w = p.factor(cond.Args[1])
		case cond.Op == term.OpLe && cond.Args[0] == k:
			h, w = p.shape(cond.Args[1])
		}
		if w != nil && width == nil && !formula.Uses(cond.Args[1], k) {
			height, width = h, w
		} else {
			others = append(others, cond)
		}
	}
	if !starts {
		return nil, nil, nil
	}
	return height, width, others
}

func below(k, limit *term.Term) *term.Term { return term.And(term.Le(term.Zero, k), term.Lt(k, limit)) }

// substitute puts i*width + j for k in t, where j is known to be below width and neither is negative.
func (p *pairing) substitute(t, k, i, j, width *term.Term) *term.Term {
	index := term.Add(term.Mul(i, width), j)
	return term.Replacer(func(u *term.Term) *term.Term {
		if u == k {
			return index
		}
		if len(u.Args) < 2 || !u.Args[1].IsClosed() || formula.Uses(u.Args[1], k) {
			return nil
		}
		switch {
		case u.Op == term.OpSelect && p.isFlat(u.Args[0]) && u.Args[2] == k:
			return p.paired(u.Args[0], u.Args[1], i, width, j)
		case (u.Op == term.OpDiv || u.Op == term.OpQuot) && u.Args[0] == k:
			return term.Ite(term.Eq(u.Args[1], width), i, term.Make(u.Op, index, u.Args[1]))
		case (u.Op == term.OpMod || u.Op == term.OpRem) && u.Args[0] == k:
			return term.Ite(term.Eq(u.Args[1], width), j, term.Make(u.Op, index, u.Args[1]))
		}
		return nil
	}, term.Rebuild)(t)
}

// splitQuantifier turns each variable that ranges over a whole matrix into a row and a column.
func (p *pairing) splitQuantifier(t *term.Term) *term.Term {
	vars, body := formula.Open(t.Args[0])
	guard, claim := body, term.True
	if t.Op == term.OpForall {
		guard, claim = formula.Guarded(body)
	}
	for n, k := range vars {
		if k.Sort != term.Int {
			continue
		}
		height, width, others := p.wholeRange(term.Conjuncts(guard), k)
		if width == nil {
			continue
		}
		pair := formula.Fresh(t, term.Int, term.Int)
		i, j := pair[0], pair[1]
		vars = slices.Concat(vars[:n], pair, vars[n+1:])
		guard = term.And(below(i, height), below(j, width), p.substitute(term.And(others...), k, i, j, width))
		if t.Op == term.OpExists {
			return p.splitQuantifier(term.Exists(vars, guard))
		}
		return p.splitQuantifier(term.Forall(vars, term.Implies(guard, p.substitute(claim, k, i, j, width))))
	}
	return t
}

// splitFold turns a fold over a whole matrix into one over rows of one over columns.
func (p *pairing) splitFold(t *term.Term) *term.Term {
	height, width := p.shape(t.Args[1])
	if width == nil || t.Args[0] != term.Zero {
		return t
	}
	vars, body := formula.Open(t.Args[2])
	pair := formula.Fresh(t, term.Int, term.Int)
	inner := term.Lambda(pair[1:], p.substitute(body, vars[0], pair[0], pair[1], width))
	row := term.Make(t.Op, term.Zero, term.Sub(width, term.One), inner)
	return term.Make(t.Op, term.Zero, term.Sub(height, term.One), term.Lambda(pair[:1], row))
}

// regions moves the flat regions of a frame to the maps of entries.
func (p *pairing) regions(frame *kernel.Frame) {
	for n, region := range frame.Regions {
		entries := p.entries(region.Map)
		if entries == nil {
			continue
		}
		keys, parts := formula.Parts(region.Cells)
		pair := formula.Fresh(region.Cells.Args[0], term.Int, term.Int)
		i, j := pair[0], pair[1]
		var cases []*term.Term
		for _, part := range parts {
			columns := p.columns(keys[0])
			if part.Block != nil {
				columns = p.columns(part.Block)
			}
			if height, width, others := p.wholeRange(part.Rest, keys[1]); width == columns {
				part.Rest = append(others, below(i, height))
			}
			cell := term.Substitute(part.Holds(keys[0]), map[*term.Term]*term.Term{keys[1]: term.Add(term.Mul(i, columns), j)}, term.Rebuild)
			cases = append(cases, term.And(cell, below(j, columns)))
		}
		frame.Regions[n].Map, frame.Regions[n].Cells = entries, term.Lambda([]*term.Term{keys[0], i, j}, term.Or(cases...))
	}
}
