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
			other = term.Make(fold.Op, fold.Args[0], fold.Args[1], term.Lambda(outer, other))
		}
		equations = term.And(equations, term.Eq(fold, other))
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

// at returns what the entry at a place adds to the sum. If that is over all rows, inRow puts the right one in a term.
func (e entrySum) at(place *term.Term, inRow func(*term.Term) *term.Term) *term.Term {
	stored := inRow(e.with(func(part int) *term.Term { return e.value(e.matrix, place, part) }))
	column := e.index(e.indices, e.matrix, place)
	if slices.Contains(e.bound, e.column) {
		return put(stored, e.column, column)
	}
	return term.Ite(term.Eq(column, e.column), stored, term.Default(stored.Sort))
}

func put(t, variable, value *term.Term) *term.Term {
	return term.Substitute(t, map[*term.Term]*term.Term{variable: value}, term.Rebuild)
}

// restatements returns the sum over the places of its one row, or else over all: at once, and row after row.
// They are written as a kernel's loops would come out, which spares the prover a comparison of sums.
func (e entrySum) restatements(ways traversal) []*term.Term {
	starts := term.Select(e.starts, e.matrix)
	if !slices.Contains(e.bound, e.row) {
		return []*term.Term{e.overRow(starts, e.row, func(t *term.Term) *term.Term { return t })}
	}
	var all []*term.Term
	if ways.atOnce {
		all = append(all, e.sumOver(term.Select(e.count, e.matrix), func(place *term.Term) *term.Term {
			return e.at(place, func(t *term.Term) *term.Term { return put(t, e.row, term.Select(e.rowOf, e.matrix, place)) })
		}))
	}
	if !ways.byRows {
		return all
	}
	skips := term.And(term.BoolLit(ways.byFilledRows), term.Select(e.skipsRows, e.matrix))
	count := term.Ite(skips, term.Select(e.filledCount, e.matrix), handle{e.objects, e.matrix, true}.rows().Count)
	return append(all, e.sumOver(count, func(k *term.Term) *term.Term {
		return e.overRow(term.Ite(skips, term.Select(e.filledStarts, e.matrix), starts), k, term.Replacer(func(t *term.Term) *term.Term {
			if t != e.row && (t.Op != term.OpSelect || !formula.Uses(t, e.row)) {
				return nil
			}
			return term.Ite(skips, put(t, e.row, e.index(e.filledRows, e.matrix, k)), put(t, e.row, k))
		}, term.Rebuild))
	}))
}

// overRow adds up the places from one element of an array of starts to the next.
func (e entrySum) overRow(starts, k *term.Term, inRow func(*term.Term) *term.Term) *term.Term {
	start := term.Select(e.ints, starts, k)
	length := term.Sub(term.Select(e.ints, starts, term.Add(k, term.One)), start)
	return e.sumOver(term.Ite(term.Lt(length, term.Zero), term.Zero, length), func(offset *term.Term) *term.Term { return e.at(term.Add(start, offset), inRow) })
}

// sumOver adds up from 0 to before count.
func (e entrySum) sumOver(count *term.Term, summand func(*term.Term) *term.Term) *term.Term {
	k := formula.Fresh(term.Apply("sum", term.Int, count, e.summand), term.Int)
	return term.Make(term.OpSum, term.Zero, term.Sub(count, term.One), term.Lambda(k, summand(k[0])))
}
