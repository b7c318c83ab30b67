package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// A contract adds up over all columns or rows, and a kernel over the stored entries. That the two
// agree, where the summand is 0 for an entry that is 0, follows from seq_aij by a change of index.
// The prover does not find that step, so it is given as a rule for each sum in the postcondition.

const sumsText = "a sum over the entries of an AIJ matrix equals that over the stored ones, where an entry of 0 adds nothing"

// entrySum is a sum whose summand reads the entry of a matrix at a row and a column.
type entrySum struct {
	*sparseModel
	matrix, row, column, summand *term.Term
	// bound are those of the row and the column that the sum runs over, and whole says that it runs over all there are.
	bound []*term.Term
	whole *term.Term
}

// restatement is another way to write a sum, under a condition on the matrix.
type restatement struct{ when, value *term.Term }

// traversal says how a kernel may go through all places. Each rule that it does not need slows its proof.
type traversal struct{ atOnce, byRows, byFilledRows bool }

// traversalOf goes by the loops: a nest is likely to take row after row, and a single one all places at once.
func (s *sparseModel) traversalOf(prog *kernel.Program, proc *kernel.Proc) traversal {
	loops := flow.Build(prog, proc).Loops
	var ways traversal
	for _, loop := range loops {
		isOuter := slices.ContainsFunc(loops, func(inner *flow.Loop) bool { return inner.Parent == loop })
		ways.byRows, ways.atOnce = ways.byRows || isOuter, ways.atOnce || !isOuter && loop.Parent == nil
	}
	return traversal{ways.atOnce || !ways.byRows, ways.byRows || len(loops) == 0, reads(proc.Body, s.filledRows)}
}

// sumRules returns the rules for the sums in a kernel's postcondition. They are about the state on entry.
func (s *sparseModel) sumRules(prog *kernel.Program, proc *kernel.Proc, matrices []*term.Term) []kernel.Stmt {
	withoutLabels := term.Replacer(func(t *term.Term) *term.Term {
		if t.Op == term.OpState {
			return unlabelled(t)
		}
		return nil
	}, formula.Reduce)
	var rules []kernel.Stmt
	ways := s.traversalOf(prog, proc)
	for _, clause := range proc.Contract.Ensures {
		formula.Visit(withoutLabels(clause.Cond), func(at formula.Occurrence) bool {
			if !formula.IsFold(at.Term) || formula.Uses(at.Term, proc.Results...) {
				return at.Term.Has(term.OpSum)
			}
			vars := slices.DeleteFunc(slices.Clone(at.Vars), func(v *term.Term) bool { return !formula.Uses(at.Term, v) })
			for _, matrix := range matrices {
				if given, equations := s.ruleFor(at.Term, matrix, ways); equations != nil {
					closed := func(t *term.Term) *term.Term { return kernel.At(kernel.Pre, term.Forall(vars, t)) }
					rules = append(rules, &kernel.Assume{Pos: proc.Pos, Reason: sumsText, Given: closed(given), Cond: closed(equations)})
					return false
				}
			}
			return true
		})
	}
	return rules
}

// ruleFor returns what a sum of entries, or the greatest or least of such sums, is equal to, and what that rests on. For another fold both are nil.
func (s *sparseModel) ruleFor(fold, matrix *term.Term, ways traversal) (given, equations *term.Term) {
	sum, outer := fold, []*term.Term(nil)
	if fold.Op != term.OpSum {
		outer, sum = formula.Open(fold.Args[2])
	}
	e, ok := s.entrySum(sum, matrix)
	if !ok {
		return nil, nil
	}
	given, equations = term.Forall(slices.Concat(outer, e.bound), term.Eq(e.ofZero(), term.Default(sum.Sort))), term.True
	for _, other := range e.restatements(ways) {
		if outer != nil {
			other.value = term.Make(fold.Op, fold.Args[0], fold.Args[1], term.Lambda(outer, other.value))
		}
		equations = term.And(equations, term.Implies(other.when, term.Eq(fold, other.value)))
	}
	if outer != nil {
		return term.And(given, term.Forall(outer, term.Implies(term.Between(fold.Args[0], outer[0], fold.Args[1]), e.whole))), equations
	}
	return given, term.Implies(e.whole, equations)
}

// entrySum reads a term as a sum over a row, a column or all of a matrix.
func (s *sparseModel) entrySum(sum, matrix *term.Term) (entrySum, bool) {
	if sum.Op != term.OpSum {
		return entrySum{}, false
	}
	rows, columns := handle{s.objects, matrix, true}.rows().Count, s.columns(matrix)
	spans := func(sum, count *term.Term) *term.Term {
		return term.And(term.Eq(sum.Args[0], term.Zero), term.Eq(sum.Args[1], term.Sub(count, term.One)))
	}
	vars, summand := formula.Open(sum.Args[2])
	k := vars[0]
	if summand.Op == term.OpSum && !formula.Uses(summand.Args[0], k) && !formula.Uses(summand.Args[1], k) {
		inner, innermost := formula.Open(summand.Args[2])
		e := entrySum{s, matrix, k, inner[0], innermost, []*term.Term{k, inner[0]}, term.And(spans(sum, rows), spans(summand, columns))}
		if e.ofZero() != innermost {
			return e, true
		}
	}
	for _, read := range term.Collect(term.OpSelect, summand) {
		of, _, keys := formula.Read(read)
		switch {
		case !slices.Contains(s.matrix, of) || keys[0] != matrix || !read.IsClosed():
		case keys[2] == k && !formula.Uses(keys[1], k):
			return entrySum{s, matrix, keys[1], k, summand, vars, term.And(spans(sum, columns), below(keys[1], rows))}, true
		case keys[1] == k && !formula.Uses(keys[2], k):
			return entrySum{s, matrix, k, keys[2], summand, vars, term.And(spans(sum, rows), below(keys[2], columns))}, true
		}
	}
	return entrySum{}, false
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

// at returns what the entry at a place in a row adds to the sum.
func (e entrySum) at(row, place *term.Term) *term.Term {
	stored := e.with(func(part int) *term.Term { return e.value(e.matrix, place, part) })
	column, keys := e.index(e.indices, e.matrix, place), map[*term.Term]*term.Term{}
	if slices.Contains(e.bound, e.row) {
		keys[e.row] = row
	}
	if slices.Contains(e.bound, e.column) {
		keys[e.column] = column
		return term.Substitute(stored, keys, term.Rebuild)
	}
	return term.Ite(term.Eq(column, e.column), term.Substitute(stored, keys, term.Rebuild), term.Default(stored.Sort))
}

// restatements returns the ways to go through the places: those of the one row, or else all at once, by rows, and by filled rows.
func (e entrySum) restatements(ways traversal) []restatement {
	matrix := e.matrix
	ofRow := func(starts, k, row *term.Term) *term.Term {
		return e.sumOver(e.index(starts, matrix, k), e.index(starts, matrix, term.Add(k, term.One)), func(place *term.Term) *term.Term { return e.at(row, place) })
	}
	if !slices.Contains(e.bound, e.row) {
		return []restatement{{term.True, ofRow(e.starts, e.row, e.row)}}
	}
	var all []restatement
	if ways.atOnce {
		all = append(all, restatement{term.True, e.sumOver(term.Zero, term.Select(e.count, matrix), func(place *term.Term) *term.Term {
			return e.at(term.Select(e.rowOf, matrix, place), place)
		})})
	}
	if ways.byRows {
		all = append(all, restatement{term.True, e.sumOver(term.Zero, handle{e.objects, matrix, true}.rows().Count, func(k *term.Term) *term.Term {
			return ofRow(e.starts, k, k)
		})})
	}
	if ways.byFilledRows {
		all = append(all, restatement{term.Select(e.skipsRows, matrix), e.sumOver(term.Zero, term.Select(e.filledCount, matrix), func(k *term.Term) *term.Term {
			return ofRow(e.filledStarts, k, e.index(e.filledRows, matrix, k))
		})})
	}
	return all
}

// sumOver adds up from start to before end. It counts from 0, as kernels do.
func (e entrySum) sumOver(start, end *term.Term, summand func(*term.Term) *term.Term) *term.Term {
	k := formula.Fresh(term.Apply("sum", term.Int, start, e.summand), term.Int)
	return term.Make(term.OpSum, term.Zero, term.Sub(term.Sub(end, start), term.One), term.Lambda(k, summand(term.Add(start, k[0]))))
}
