package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// A contract adds up over all columns or rows, and a kernel over the stored entries. That the two
// agree, where the summand is 0 for an entry that is 0, follows from seq_aij by a change of index.
// The prover does not find that step, so it is given as a rule for each sum in the postcondition.

const sumsText = "a sum over the entries of an AIJ matrix equals that over the stored ones, where an entry of 0 adds nothing"

// entrySum is a sum whose summand reads the entry of a matrix at a row and a column, one or both of which it binds.
type entrySum struct {
	*sparseModel
	matrix, row, column, summand *term.Term
}

// sumRules returns the rules for the sums in a kernel's postcondition. They are about the state on entry.
func (s *sparseModel) sumRules(proc *kernel.Proc, matrices []*term.Term) []kernel.Stmt {
	withoutLabels := term.Replacer(func(t *term.Term) *term.Term {
		if t.Op == term.OpState {
			return unlabelled(t)
		}
		return nil
	}, formula.Reduce)
	var rules []kernel.Stmt
	skips := reads(proc.Body, s.filledRows)
	for _, clause := range proc.Contract.Ensures {
		formula.Visit(withoutLabels(clause.Cond), func(at formula.Occurrence) bool {
			if at.Term.Op != term.OpSum || formula.Uses(at.Term, proc.Results...) {
				return at.Term.Has(term.OpSum)
			}
			vars := slices.DeleteFunc(slices.Clone(at.Vars), func(v *term.Term) bool { return !formula.Uses(at.Term, v) })
			for _, matrix := range matrices {
				if e, equations := s.restated(at.Term, matrix, skips); equations != nil {
					given := term.Forall(slices.Concat(vars, e.bound(at.Term)), term.Eq(e.ofZero(), term.Default(at.Term.Sort)))
					rules = append(rules, &kernel.Assume{
						Pos: proc.Pos, Reason: sumsText, Given: kernel.At(kernel.Pre, given), Cond: kernel.At(kernel.Pre, term.Forall(vars, equations)),
					})
					return false
				}
			}
			return true
		})
	}
	return rules
}

// bound returns those of the row and the column that are variables of a sum.
func (e entrySum) bound(sum *term.Term) []*term.Term {
	return slices.DeleteFunc([]*term.Term{e.row, e.column}, func(v *term.Term) bool { return v.Op != term.OpSym || formula.Uses(sum, v) })
}

// restated returns what a sum over a row, a column or all of a matrix is equal to, or nil for another sum.
func (s *sparseModel) restated(sum, matrix *term.Term, skips bool) (entrySum, *term.Term) {
	rows, columns := handle{s.objects, matrix, true}.rows().Count, s.columns(matrix)
	spans := func(sum, count *term.Term) *term.Term {
		return term.And(term.Eq(sum.Args[0], term.Zero), term.Eq(sum.Args[1], term.Sub(count, term.One)))
	}
	vars, summand := formula.Open(sum.Args[2])
	k := vars[0]
	if summand.Op == term.OpSum && !formula.Uses(summand.Args[0], k) && !formula.Uses(summand.Args[1], k) {
		inner, innermost := formula.Open(summand.Args[2])
		if e := (entrySum{s, matrix, k, inner[0], innermost}); e.ofZero() != innermost {
			return e, term.Implies(term.And(spans(sum, rows), spans(summand, columns)), e.equalsEach(sum, skips))
		}
	}
	for _, read := range term.Collect(term.OpSelect, summand) {
		of, _, keys := formula.Read(read)
		if !slices.Contains(s.matrix, of) || keys[0] != matrix || !read.IsClosed() {
			continue
		}
		switch e := (entrySum{s, matrix, keys[1], keys[2], summand}); {
		case e.column == k && !formula.Uses(e.row, k):
			start, end := s.index(s.starts, matrix, e.row), s.index(s.starts, matrix, term.Add(e.row, term.One))
			stored := sumOver(start, end, summand, func(place *term.Term) *term.Term { return e.at(e.row, place, k) })
			return e, term.Implies(term.And(spans(sum, columns), below(e.row, rows)), term.Eq(sum, stored))
		case e.row == k && !formula.Uses(e.column, k):
			return e, term.Implies(term.And(spans(sum, rows), below(e.column, columns)), e.equalsEach(sum, skips))
		}
	}
	return entrySum{}, nil
}

// ofZero returns the summand for an entry of 0.
func (e entrySum) ofZero() *term.Term {
	return e.with(func(int) *term.Term { return term.Default(term.Real) })
}

// with returns the summand with other values for the parts of the entry.
func (e entrySum) with(value func(part int) *term.Term) *term.Term {
	entry := map[*term.Term]*term.Term{}
	for part, image := range e.sparseModel.matrix {
		entry[term.Select(image, e.matrix, e.row, e.column)] = value(part)
	}
	return term.Substitute(e.summand, entry, term.Rebuild)
}

// at returns the summand for the entry at a place in a row.
func (e entrySum) at(row, place *term.Term, bound ...*term.Term) *term.Term {
	stored := e.with(func(part int) *term.Term { return e.value(e.matrix, place, part) })
	column, keys := e.index(e.indices, e.matrix, place), map[*term.Term]*term.Term{}
	if slices.Contains(bound, e.row) {
		keys[e.row] = row
	}
	if slices.Contains(bound, e.column) {
		keys[e.column] = column
	} else {
		stored = term.Ite(term.Eq(column, e.column), stored, term.Default(stored.Sort))
	}
	return term.Substitute(stored, keys, term.Rebuild)
}

// equalsEach equates a sum over all rows with each way to go through the places: at once, by rows, and by filled rows.
func (e entrySum) equalsEach(sum *term.Term, skips bool) *term.Term {
	bound, matrix := e.bound(sum), e.matrix
	byRows := func(count, starts *term.Term, row func(k *term.Term) *term.Term) *term.Term {
		return sumOver(term.Zero, count, sum, func(k *term.Term) *term.Term {
			return sumOver(e.index(starts, matrix, k), e.index(starts, matrix, term.Add(k, term.One)), k, func(place *term.Term) *term.Term {
				return e.at(row(k), place, bound...)
			})
		})
	}
	atOnce := sumOver(term.Zero, term.Select(e.count, matrix), sum, func(place *term.Term) *term.Term {
		return e.at(term.Select(e.rowOf, matrix, place), place, bound...)
	})
	all := byRows(handle{e.objects, matrix, true}.rows().Count, e.starts, func(k *term.Term) *term.Term { return k })
	equations := term.And(term.Eq(sum, atOnce), term.Eq(sum, all))
	if !skips {
		return equations
	}
	filled := byRows(term.Select(e.filledCount, matrix), e.filledStarts, func(k *term.Term) *term.Term { return e.index(e.filledRows, matrix, k) })
	return term.And(equations, term.Implies(term.Select(e.skipsRows, matrix), term.Eq(sum, filled)))
}

// sumOver adds up from start to before end. It counts from 0, as kernels do, with a variable that the term around lacks.
func sumOver(start, end, around *term.Term, summand func(*term.Term) *term.Term) *term.Term {
	k := formula.Fresh(term.Apply("sum", term.Int, start, around), term.Int)
	return term.Make(term.OpSum, term.Zero, term.Sub(term.Sub(end, start), term.One), term.Lambda(k, summand(term.Add(start, k[0]))))
}
