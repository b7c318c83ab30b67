package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// change returns how a sum over the open variables changes on a path.
func (s *search) change(form *term.Term, p bodyPath) *term.Term {
	with := State{s.Count: s.plus(s.Count, 1)}
	for i, v := range s.vars {
		with[v.symbol] = p.values[i]
	}
	return s.cx.Sub(s.putAll(form, with), form)
}

// steps returns the constants by which a sum changes, and whether it changes in no other way.
func (s *search) steps(form *term.Term) (steps []term.Num, all bool) {
	all = true
	for _, p := range s.paths {
		if step := s.change(form, p); !step.IsLiteral() {
			all = false
		} else if !slices.ContainsFunc(steps, func(old term.Num) bool { return old.Cmp(step.Num) == 0 }) {
			steps = append(steps, step.Num)
		}
	}
	slices.SortFunc(steps, term.Num.Cmp)
	return steps, all && len(steps) > 0
}

// direction returns 1 if a slot never falls, -1 if it never rises, and 0 if neither is plain to see.
func (n *inference) direction(v *slot) int {
	if v.symbol.Sort.Kind != term.KindInt {
		return 0
	}
	switch r := n.cx.Range(n.added(n.unwrapped(v.next), v.symbol, State{})); {
	case r.HasLo && r.Lo.Sign() >= 0:
		return 1
	case r.HasHi && r.Hi.Sign() <= 0:
		return -1
	}
	return 0
}

func (s *search) initially(t *term.Term) *term.Term { return s.at(s.entryState(), term.Zero)(t) }

func (s *search) integers() []*term.Term {
	var symbols []*term.Term
	for _, v := range s.vars {
		if v.symbol.Sort.Kind == term.KindInt {
			symbols = append(symbols, v.symbol)
		}
	}
	return symbols
}

// equations returns the linear combinations of the variables that change in the same, known way on all of some paths.
func (s *search) equations(paths []bodyPath) []*term.Term {
	vars := s.integers()
	if len(vars) == 0 || len(paths) == 0 {
		return nil
	}
	var rows [][]term.Num
	for at, p := range paths {
		gaps := make([]simplify.Poly, len(vars))
		var atoms distinct
		constants := make([]term.Num, len(vars))
		for i, v := range vars {
			if gaps[i] = simplify.PolyOf(s.change(v, p)); at > 0 {
				gaps[i] = gaps[i].Minus(simplify.PolyOf(s.change(v, paths[0])))
				constants[i] = gaps[i].Const
			}
			for _, m := range gaps[i].Terms {
				if at > 0 || !s.dependsOnly(m.Atom) {
					atoms.add(m.Atom)
				}
			}
		}
		rows = append(rows, constants)
		for _, atom := range atoms.list {
			row := make([]term.Num, len(vars))
			for i, gap := range gaps {
				row[i] = gap.Coeff(atom)
			}
			rows = append(rows, row)
		}
	}
	var found []*term.Term
	for _, weights := range nullSpace(rows, len(vars)) {
		form := term.Zero
		for i, weight := range weights {
			form = s.cx.Add(form, s.cx.Mul(term.Number(term.Int, weight), vars[i]))
		}
		gap := s.cx.Sub(form, s.summed(recurrence{from: term.Zero, initial: s.initially(form)}, s.change(form, paths[0])))
		found = append(found, s.cx.Eq(gap, term.Zero))
	}
	return found
}

// congruences returns the equations as they hold of integers that wrap around.
func (s *search) congruences() []*term.Term {
	var found []*term.Term
	for _, wrap := range s.collect([]term.Op{term.OpWrap}, s.values()...) {
		for _, equation := range s.equations(s.paths) {
			if equation.Op == term.OpEq && !slices.Contains(s.kept, equation) {
				found = append(found, s.cx.Eq(term.Mod(difference(equation).Term(), term.Number(term.Int, wrap.Sort.Size())), term.Zero))
			}
		}
	}
	return found
}

func (s *search) values() []*term.Term {
	var values []*term.Term
	for _, v := range s.open {
		values = append(values, s.next[v])
	}
	return values
}

// nullSpace returns a basis, in integers, of the vectors that every row sends to 0.
func nullSpace(rows [][]term.Num, width int) [][]term.Num {
	pivots := make([][]term.Num, width)
	subtract := func(row, pivot []term.Num, column int) {
		factor := row[column]
		for j := range row {
			row[j] = row[j].Sub(factor.Mul(pivot[j]))
		}
	}
	for _, row := range rows {
		for column, pivot := range pivots {
			if pivot != nil {
				subtract(row, pivot, column)
			}
		}
		column := slices.IndexFunc(row, func(x term.Num) bool { return !x.Is(0) })
		if column < 0 {
			continue
		}
		lead := row[column]
		for j := range row {
			row[j] = row[j].Over(lead)
		}
		for _, pivot := range pivots {
			if pivot != nil {
				subtract(pivot, row, column)
			}
		}
		pivots[column] = row
	}
	var basis [][]term.Num
	for free, own := range pivots {
		if own != nil {
			continue
		}
		vector, scale := make([]term.Num, width), term.N(1)
		vector[free] = term.N(1)
		for column, pivot := range pivots {
			if pivot != nil {
				vector[column] = pivot[free].Neg()
				scale = scale.Mul(term.NumOfBig(vector[column].Mul(scale).Rat().Denom()))
			}
		}
		for j := range vector {
			vector[j] = vector[j].Mul(scale)
		}
		basis = append(basis, vector)
	}
	return basis
}

// around returns the two bounds of form by a value.
func (s *search) around(form, value *term.Term) []*term.Term {
	return []*term.Term{s.cx.Le(form, value), s.cx.Le(value, form)}
}

// drift bounds a sum by its first value, and by how fast it can move.
func (s *search) drift(form *term.Term) []*term.Term {
	cx, first := s.cx, s.initially(form)
	found := s.around(form, first)
	steps, all := s.steps(form)
	if len(steps) == 0 || form.Sort.Kind != term.KindInt {
		return found
	}
	after := func(step term.Num) *term.Term { return cx.Add(first, cx.Mul(term.Number(term.Int, step), s.Count)) }
	found = append(found, cx.Le(after(steps[0]), form), cx.Le(form, after(steps[len(steps)-1])))
	period := term.N(0)
	for _, step := range steps {
		period = period.GCD(step.Sub(steps[0]))
	}
	if all && period.Cmp(term.N(1)) > 0 {
		found = append(found, cx.Eq(cx.Op(term.OpMod, cx.Sub(form, after(steps[0])), term.Number(term.Int, period)), term.Zero))
	}
	return found
}

// nearby returns the bounds that a test suggests: its own, and those one step beyond.
func (s *search) nearby(test *term.Term) []*term.Term {
	found := []*term.Term{test, term.Not(test)}
	if len(test.Args) != 2 || !test.Args[0].Sort.IsNumeric() || test.Op > term.OpLt || s.comparesBlocks(test) {
		return found
	}
	form, limit := test.Args[0], test.Args[1]
	if found = append(found, s.around(form, limit)...); form.Sort.Kind != term.KindInt {
		return found
	}
	steps, _ := s.steps(form)
	for _, step := range append(steps[:min(len(steps), 4)], term.N(1), term.N(-1)) {
		beyond := s.cx.Add(limit, term.Number(term.Int, step))
		switch {
		case step.Sign() > 0:
			found = append(found, s.cx.Le(form, beyond))
		case test.Op == term.OpLe:
			found = append(found, s.cx.Lt(beyond, form))
		default:
			found = append(found, s.cx.Le(beyond, form))
		}
	}
	return found
}

// comparesBlocks reports whether a test may be about block numbers, which have no order that an invariant may rely on.
func (n *inference) comparesBlocks(test *term.Term) bool {
	found := false
	n.walk(func(t *term.Term) bool {
		found = found || t.Sort.IsRef
		return t.Op != term.OpSelect
	}, test)
	return found
}

// bounds returns the inequalities and congruences over one or two variables.
func (s *search) bounds() []*term.Term {
	cx := s.cx
	var found []*term.Term
	for _, v := range s.open {
		switch found = append(found, cx.Eq(v.symbol, v.entry)); {
		case v.symbol.Sort == term.Bool:
			found = append(found, v.symbol, term.Not(v.symbol))
		case v.symbol.Sort.IsRef:
			found = append(found, cx.Not(cx.Eq(v.symbol, term.Zero)))
		}
	}
	for i, v := range s.vars {
		x, zero := v.symbol, term.Default(v.symbol.Sort.Base())
		found = slices.Concat(found, s.drift(x), s.around(x, zero), []*term.Term{cx.Lt(zero, x)})
		var assigned distinct
		for _, p := range s.paths {
			if value := p.values[i]; s.isVisible(value) && !s.mentions(value, x) {
				assigned.add(s.put(value, s.Count, s.plus(s.Count, -1)), s.put(value, s.Count, term.Zero))
			}
		}
		for _, value := range assigned.list {
			for _, bound := range s.around(x, value) {
				found = append(found, bound, cx.Or(cx.Eq(x, v.entry), bound))
			}
		}
		if x.Sort.Kind == term.KindInt && slices.ContainsFunc(s.tests.list, func(test *term.Term) bool { return test.Has(term.OpMod) }) {
			found = append(found, cx.Eq(cx.Op(term.OpMod, cx.Sub(x, v.entry), term.IntLit(2)), term.Zero))
		}
	}
	vars := s.integers()
	vars = vars[:min(len(vars), maxRelated)]
	for i, x := range vars {
		for _, y := range vars[:i] {
			found = slices.Concat(found, s.drift(cx.Sub(x, y)), s.drift(cx.Add(x, y)))
		}
		for _, y := range append(s.counters(), vars[:i]...) {
			found = append(found, cx.Le(x, y), cx.Lt(x, y), cx.Le(y, x), cx.Lt(y, x))
		}
	}
	for _, test := range s.tests.list {
		found = append(found, s.nearby(test)...)
	}
	return found
}

// counters returns the closed forms that are lines, and the count if there is none.
func (n *inference) counters() []*term.Term {
	var lines distinct
	for _, v := range n.slots {
		if n.isLine(v) && len(lines.list) < maxRelated/2 {
			lines.add(v.form)
		}
	}
	if len(lines.list) == 0 {
		lines.add(n.Count)
	}
	return lines.list
}

// slopes returns the bounds that run along the direction in which some path moves two variables.
func (s *search) slopes() []*term.Term {
	cx := s.cx
	vars := append(s.integers(), s.Count)
	var forms distinct
	for i, x := range vars[:min(len(vars), maxRelated)] {
		for _, y := range vars[:i] {
			for _, p := range s.paths {
				if dx, dy := s.change(x, p), s.change(y, p); dx.IsLiteral() && dy.IsLiteral() && dx != term.Zero && dy != term.Zero {
					forms.add(cx.Sub(cx.Mul(dy, x), cx.Mul(dx, y)))
				}
			}
			if len(vars) <= 4 {
				for _, k := range []int64{2, 3} {
					forms.add(cx.Sub(x, cx.Mul(term.IntLit(k), y)), cx.Sub(y, cx.Mul(term.IntLit(k), x)))
				}
			}
			for _, z := range vars[:slices.Index(vars, y)] {
				if len(vars) <= 5 {
					forms.add(cx.Op(term.OpAdd, x, y, z), cx.Sub(cx.Add(x, y), z), cx.Sub(cx.Add(x, z), y), cx.Sub(cx.Add(y, z), x))
				}
			}
		}
	}
	var found []*term.Term
	for _, form := range forms.list {
		found = slices.Concat(found, s.around(form, s.initially(form)), s.around(form, term.Zero))
	}
	return found
}

// implications returns the clauses of two literals, for loops with phases or modes.
func (s *search) implications() []*term.Term {
	cx := s.cx
	var literals, conclusions distinct
	for _, test := range s.tests.list {
		literals.add(test, term.Not(test))
		if first := s.initially(test); !first.IsLiteral() {
			literals.add(first, term.Not(first))
		}
		conclusions.add(s.nearby(test)...)
		for _, side := range []*term.Term{test, term.Not(test)} {
			taken := slices.DeleteFunc(slices.Clone(s.paths), func(p bodyPath) bool { return slices.Contains(p.conds, term.Not(side)) })
			if len(taken) < len(s.paths) {
				conclusions.add(s.equations(taken)...)
			}
		}
	}
	vars := s.integers()
	for i, x := range vars[:min(len(vars), maxRelated/2)] {
		literals.add(cx.Eq(x, s.initially(x)))
		conclusions.add(cx.Eq(x, s.initially(x)), cx.Le(term.Zero, x))
		conclusions.add(s.around(x, s.initially(x))...)
		for _, y := range append(s.counters(), vars[:i]...) {
			conclusions.add(s.around(x, y)...)
		}
	}
	var found []*term.Term
	for _, conclusion := range conclusions.list {
		for _, literal := range literals.list {
			if len(found) < 2*maxCandidates && !slices.Contains(s.kept, literal) && !slices.Contains(s.kept, conclusion) {
				found = append(found, cx.Or(slices.SortedFunc(slices.Values([]*term.Term{literal, conclusion}), term.Compare)...))
			}
		}
	}
	return found
}
