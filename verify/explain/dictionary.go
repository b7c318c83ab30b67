package explain

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
)

// dictionary turns terms over symbols into terms over words. A word is a symbol
// for a scalar expression of the source, or a function for one of its arrays.
type dictionary struct {
	cx          *simplify.Context
	x           *lazy.Explanation
	scalars     map[*term.Term]scalar // by word
	arrays      []*array
	definitions []definition
	// equations give the values of the names that the loop changes.
	equations [][]*term.Term
	taken     map[string]bool
}

type scalar struct {
	text  string
	value *term.Term // nil for a bound variable
}

// definition says that atom is worded, divided by a constant.
type definition struct {
	atom, worded *term.Term
	divisor      term.Num
}

// array is one array of the source, in one state.
type array struct {
	kernel.Name
	word, label string
	contents    *term.Term   // the map in that state
	keys        []*term.Term // of element 0
	sources     []*term.Term // the symbols whose cells are its elements
}

// moment is a state that annotations can name. Here has no label.
type moment struct {
	label string
	value func(*term.Term) *term.Term
}

func at(text, label string) string {
	if label == "" {
		return text
	}
	return `\at(` + text + ", " + label + ")"
}

func newDictionary(cx *simplify.Context, x *lazy.Explanation) *dictionary {
	d := &dictionary{cx: cx, x: x, scalars: map[*term.Term]scalar{}, taken: map[string]bool{}}
	cx.Enter(x.Scope)
	moments := []moment{{"", cx.Rewriter(x.Here)}, {"LoopEntry", cx.Rewriter(x.LoopEntry)}}
	if x.Pre != nil {
		moments = append(moments, moment{kernel.Pre, cx.Rewriter(x.Pre)})
	}
	var steady, earlier, changing []scalar
	for _, name := range x.Names {
		if d.taken[name.Text] = true; name.Strides != nil {
			d.addArray(name, moments)
			continue
		}
		now := moments[0].value(name.Value)
		// Facts speak of an open variable by its symbol, even if one of them gives its value.
		if name.Value.Op == term.OpState && d.isOpen(x.Here(name.Value)) {
			now = x.Here(name.Value)
		}
		if now == moments[1].value(name.Value) {
			steady = append(steady, scalar{name.Text, now})
		} else {
			changing = append(changing, scalar{name.Text, now})
		}
		for _, m := range moments[1:] {
			earlier = append(earlier, scalar{at(name.Text, m.label), m.value(name.Value)})
		}
	}
	changing = append(changing, d.movingPointers(moments)...)
	cx.Enter(simplify.Root())
	for _, s := range slices.Concat(steady, earlier) {
		d.define(s, func(atom *term.Term) bool { return !atom.Has(term.OpState) && len(simplify.Factors(atom)) == 1 })
	}
	// A counter with a step of one gives the plainest words for the count.
	slices.SortStableFunc(changing, func(a, b scalar) int { return d.step(a).Cmp(d.step(b)) })
	for _, s := range changing {
		word := d.define(s, func(atom *term.Term) bool { return atom == x.Count || atom == s.value && atom.Op == term.OpSym })
		if !d.isOpen(s.value) {
			d.equations = append(d.equations, []*term.Term{term.Eq(word, s.value)})
		}
	}
	return d
}

// isOpen reports whether a value at the head is arbitrary.
func (d *dictionary) isOpen(value *term.Term) bool {
	return value.Op == term.OpSym && simplify.Generation(value) > simplify.Generation(d.x.Count)
}

func (d *dictionary) step(s scalar) term.Num {
	if !s.value.Sort.IsNumeric() {
		return term.N(0)
	}
	return simplify.PolyOf(s.value).Coeff(d.x.Count).Abs()
}

func (d *dictionary) addArray(name kernel.Name, moments []moment) {
	read := name.Read()
	for _, m := range moments {
		if read == nil {
			return
		}
		a := &array{Name: name, word: "array " + strconv.Itoa(len(d.arrays)), label: m.label, contents: m.value(read.Args[0])}
		for _, key := range read.Args[1:] {
			a.keys = append(a.keys, m.value(key))
		}
		somewhere := slices.Clone(a.keys)
		somewhere[len(somewhere)-1] = d.cx.Skolem(term.Int)
		if plain := d.cx.Select(a.contents, somewhere...); plain.Op == term.OpSelect {
			a.sources = append(a.sources, plain.Args[0])
		}
		if current := d.x.Current[read.Args[0]]; current != nil && m.label == "" {
			a.sources = append(a.sources, current)
		}
		d.arrays = append(d.arrays, a)
	}
}

// movingPointers returns how far each pointer has moved, from an array that starts where it did if there is one.
func (d *dictionary) movingPointers(moments []moment) []scalar {
	var distances []scalar
	for i := 0; i+1 < len(d.arrays); i += len(moments) {
		now, first := d.arrays[i], d.arrays[i+1]
		last := len(now.keys) - 1
		if slices.Equal(now.keys, first.keys) || !slices.Equal(now.keys[:last], first.keys[:last]) || !slices.Equal(now.Strides, []int64{1}) {
			continue
		}
		origin := at(now.Text, first.label)
		for _, other := range d.arrays {
			if other.label == "" && slices.Equal(other.keys, first.keys) && other.Value.Sort == now.Value.Sort {
				origin = other.Text
			}
		}
		distances = append(distances, scalar{"(" + now.Text + " - " + origin + ")", d.cx.Sub(now.keys[last], first.keys[last])})
	}
	return distances
}

func (d *dictionary) newWord(s scalar, sort *term.Sort) *term.Term {
	if !sort.IsRef {
		sort = sort.Base()
	}
	word := term.Sym("word "+strconv.Itoa(len(d.scalars)), sort.Declared())
	d.scalars[word] = s
	return word
}

// define makes a word for a name, and uses it to eliminate the newest atom of its value that may be.
func (d *dictionary) define(s scalar, mayGo func(*term.Term) bool) *term.Term {
	word, value := d.newWord(s, s.value.Sort), d.rewritten(s.value)
	if !value.Sort.IsNumeric() {
		if !value.IsLiteral() && !d.isWorded(value) && mayGo(value) {
			d.definitions = append(d.definitions, definition{value, word, term.N(1)})
		}
		return word
	}
	p := simplify.PolyOf(value)
	var best simplify.Monomial
	for _, m := range p.Terms {
		if !d.isWorded(m.Atom) && mayGo(m.Atom) && (best.Atom == nil || simplify.Generation(m.Atom) > simplify.Generation(best.Atom)) {
			best = m
		}
	}
	if best.Atom != nil {
		worded := simplify.PolyOf(word).Minus(p).Plus(simplify.PolyOf(best.Atom).Scale(best.Coeff))
		d.definitions = append(d.definitions, definition{best.Atom, worded.Scale(term.N(int64(best.Coeff.Sign()))).Term(), best.Coeff.Abs()})
	}
	return word
}

func (d *dictionary) isWorded(t *term.Term) bool {
	return !slices.ContainsFunc(term.Collect(term.OpSym, t), func(symbol *term.Term) bool { return d.scalars[symbol].text == "" })
}

// rewritten applies the definitions in turn.
func (d *dictionary) rewritten(t *term.Term) *term.Term {
	for _, def := range d.definitions {
		multiple := func(k term.Num) *term.Term {
			if factor := k.Over(def.divisor); factor.IsInt() || def.atom.Sort == term.Real {
				return d.cx.Mul(term.Number(def.atom.Sort, factor), def.worded)
			}
			return d.cx.Mul(term.Number(term.Int, k), term.Make(term.OpQuot, def.worded, term.Number(term.Int, def.divisor)))
		}
		t = term.Replacer(func(u *term.Term) *term.Term {
			switch {
			case u == def.atom && def.divisor.Is(1):
				return def.worded
			case u == def.atom:
				return multiple(term.N(1))
			case u.Op == term.OpMul && len(u.Args) == 2 && u.Args[0].IsLiteral() && u.Args[1] == def.atom:
				return multiple(u.Args[0].Num)
			}
			return nil
		}, d.make)(t)
	}
	return t
}

// make simplifies, but keeps the source's own division.
func (d *dictionary) make(like *term.Term, args []*term.Term) *term.Term {
	if like.Op == term.OpQuot {
		return term.Rebuild(like, args)
	}
	return d.cx.Make(like, args)
}

// word returns a term with words in place of all the symbols that have one.
func (d *dictionary) word(t *term.Term) *term.Term {
	if t.Op == term.OpEq && d.scalars[t.Args[0]].text != "" {
		name, value := t.Args[0], d.word(t.Args[1])
		if name != value {
			return term.Eq(name, value)
		}
		// The equation of the counter that stands for the count says only that its step divides.
		for _, def := range d.definitions {
			if def.atom == d.x.Count && !def.divisor.Is(1) && term.Contains(def.worded, name) {
				return term.Eq(term.Make(term.OpRem, def.worded, term.Number(term.Int, def.divisor)), term.Zero)
			}
		}
		return term.True
	}
	t = d.rewritten(t)
	for _, def := range d.definitions {
		// A counter that steps by four is bounded in its own units.
		if def.atom == d.x.Count && !def.divisor.Is(1) {
			t = d.scaledUp(t, term.Make(term.OpQuot, def.worded, term.Number(term.Int, def.divisor)))
		}
	}
	return d.withArrays(t)
}

// scaledUp multiplies out an exact quotient in each comparison that has it as a summand.
func (d *dictionary) scaledUp(t, quotient *term.Term) *term.Term {
	return term.Replacer(func(u *term.Term) *term.Term {
		gap, isComparison := simplify.GapOf(u)
		if !isComparison {
			return nil
		}
		coeff := gap.Coeff(quotient)
		if coeff.Is(0) {
			return nil
		}
		gap = gap.Minus(simplify.PolyOf(quotient).Scale(coeff)).Scale(quotient.Args[1].Num).Plus(simplify.PolyOf(quotient.Args[0]).Scale(coeff))
		return d.cx.Le(gap.Term(), term.Zero)
	}, d.make)(t)
}

// withArrays puts elements of named arrays in place of reads.
func (d *dictionary) withArrays(t *term.Term) *term.Term {
	return term.Replacer(func(u *term.Term) *term.Term {
		if u.Op == term.OpLambda {
			return d.underBinder(u, false)
		}
		if u.Op == term.OpForall {
			return d.cx.Op(term.OpForall, d.underBinder(u.Args[0], true))
		}
		if a, offsets := d.arrayOf(u); a != nil {
			for i, offset := range offsets {
				offsets[i] = d.withArrays(offset)
			}
			return term.Apply(a.word, a.Value.Sort.Base(), offsets...)
		}
		return nil
	}, d.make)(t)
}

// underBinder is withArrays for a lambda. A quantified key may be shifted, to count from the start of its array.
func (d *dictionary) underBinder(lambda *term.Term, mayShift bool) *term.Term {
	vars := make([]*term.Term, len(lambda.Sort.Keys))
	for i, sort := range lambda.Sort.Keys {
		vars[i] = d.newWord(scalar{text: "bound"}, sort)
	}
	body := term.Open(lambda, vars, d.make)
	for _, v := range vars {
		for _, read := range term.Collect(term.OpSelect, body) {
			if _, offsets := d.arrayOf(read); mayShift && offsets != nil && simplify.PolyOf(offsets[len(offsets)-1]).Coeff(v).Is(1) {
				unnamed := simplify.PolyOf(offsets[len(offsets)-1])
				unnamed.Terms, unnamed.Const = slices.DeleteFunc(unnamed.Terms, func(m simplify.Monomial) bool { return d.isWorded(m.Atom) || term.Contains(m.Atom, v) }), term.Num{}
				body = term.Substitute(body, map[*term.Term]*term.Term{v: d.cx.Sub(v, unnamed.Term())}, d.make)
				break
			}
		}
	}
	return term.LambdaWith(vars, d.withArrays(body), term.Rebuild)
}

// arrayOf returns the array that a read is an element of, and how far each of its keys but the block is from element 0.
func (d *dictionary) arrayOf(t *term.Term) (best *array, offsets []*term.Term) {
	read := kernel.Name{Value: t}.Read()
	if read == nil || !read.IsClosed() {
		return nil, nil
	}
	least := 0
	for _, a := range d.arrays {
		if a.Value.Op != t.Op || (t.Op == term.OpWrap && a.Value.Sort != t.Sort) || !slices.Contains(a.sources, read.Args[0]) || d.rewritten(a.keys[0]) != read.Args[1] {
			continue
		}
		var own []*term.Term
		cost := 0
		for i, key := range a.keys[1:] {
			own = append(own, d.cx.Sub(read.Args[i+2], d.rewritten(key)))
			cost += len(simplify.PolyOf(own[i]).Terms)
			if term.Contains(key, d.x.Count) || !d.isWorded(own[i]) && !d.isWorded(read.Args[i+2]) {
				cost += 4
			}
		}
		if len(own) > 0 && (best == nil || cost < least) {
			best, offsets, least = a, own, cost
		}
	}
	return best, offsets
}

func (d *dictionary) arrayNamed(word string) *array {
	if i := slices.IndexFunc(d.arrays, func(a *array) bool { return a.word == word }); i >= 0 {
		return d.arrays[i]
	}
	return nil
}

// meaning reads words back as the contract language will, in which division truncates.
func (d *dictionary) meaning(worded *term.Term) *term.Term {
	var read func(*term.Term) *term.Term
	read = func(t *term.Term) *term.Term {
		if value := d.scalars[t].value; value != nil {
			return value
		}
		t = term.MapArgs(t, read, term.Rebuild)
		switch a := d.arrayNamed(t.Name); {
		case t.Op == term.OpDiv:
			return term.Make(term.OpQuot, t.Args...)
		case t.Op == term.OpMod:
			return term.Make(term.OpRem, t.Args...)
		case t.Op == term.OpApply && a != nil:
			keys := slices.Clone(a.keys)
			for i, offset := range t.Args {
				keys[i+1] = term.Add(keys[i+1], offset)
			}
			if a.Value.Op == term.OpWrap {
				return term.Wrap(a.Value.Sort, term.Select(a.contents, keys...))
			}
			return term.Select(a.contents, keys...)
		}
		return t
	}
	return read(worded)
}
