package interp

import (
	"slices"

	"vcgen/kernel/term"
)

// The longest ranges with literal ends that are expanded: when values are open, and when none is.
const (
	openRangeLimit  = 1 << 10
	fixedRangeLimit = 1 << 18
	// typeLimit is the least magnitude of a literal bound that is taken for a type's, and not for a size.
	typeLimit = 1 << 15
)

// span is a stretch of integers to try.
type span struct {
	low   *term.Term
	count int64
	// covers says that the stretch holds the whole range.
	covers *term.Term
}

// spanOf returns a stretch for the integers that are above all lows and below all highs.
// It reports false if there are too many of them.
func (m *machine) spanOf(lows, highs []*term.Term) (span, bool) {
	if m.observer != nil {
		lows, highs = m.observer.actual(lows), m.observer.actual(highs)
	}
	low := m.greatest(lows)
	result := span{low: low, count: -1, covers: term.True}
	limit := max(openRangeLimit, 2*int64(m.opts.Span))
	if m.opts.Inputs != nil {
		limit = fixedRangeLimit
	}
	var open []*term.Term
	for _, high := range highs {
		extent := m.minus(high, low)
		if !extent.IsLiteral() {
			open = append(open, extent)
		} else if extent.Num.Sign() < 0 {
			result.count = 0
		} else if last, ok := extent.Int64(); ok && last < limit && (result.count < 0 || last < result.count) {
			result.count = last + 1
		}
	}
	if len(open) == 0 || result.count == 0 {
		return result, result.count >= 0
	}
	// Under a quantifier that stays in the term, nothing makes an open range small.
	if m.opts.Inputs != nil && len(m.placeholders) > 0 {
		return result, result.count >= 0
	}
	m.run.Extents = append(m.run.Extents, open...)
	guess := m.estimate(open[0]) + 1
	for _, extent := range open[1:] {
		guess = min(guess, m.estimate(extent)+1)
	}
	if result.count < 0 || guess < result.count {
		result.count = guess
		for i, extent := range open {
			open[i] = m.le(extent, term.IntLit(guess-1))
		}
		result.covers = term.Or(open...)
	}
	return result, true
}

// greatest returns a lower bound from several. It prefers a small literal, which keeps indices literal.
func (m *machine) greatest(lows []*term.Term) *term.Term {
	var literal, open *term.Term
	for _, low := range lows {
		switch {
		case low.IsLiteral():
			if literal == nil || low.Num.Cmp(literal.Num) > 0 {
				literal = low
			}
		case open == nil:
			open = low
		default:
			open = m.ite(m.le(open, low), low, open)
		}
	}
	if open == nil || (literal != nil && literal.Num.Abs().Cmp(term.N(typeLimit)) < 0) {
		return literal
	}
	return open
}

// estimate guesses how large an extent gets when every size in it is within the bound.
func (m *machine) estimate(extent *term.Term) int64 {
	size := int64(m.opts.Span)
	most := max(size*size, 8*size) + size
	var guess func(t *term.Term, depth int) int64
	guess = func(t *term.Term, depth int) int64 {
		switch {
		case t.IsLiteral():
			n, _ := t.Int64()
			if n > most || n < -most {
				return 0
			}
			return n
		case depth > 4:
		case t.Op == term.OpAdd:
			sum := int64(0)
			for _, arg := range t.Args {
				if part := guess(arg, depth+1); part > 0 || arg.IsLiteral() {
					sum += part
				}
			}
			return min(sum, most)
		case t.Op == term.OpMul:
			product := int64(1)
			for _, arg := range t.Args {
				product = max(-most, min(product*guess(arg, depth+1), most))
			}
			return product
		case t.Op == term.OpIte:
			return max(guess(t.Args[1], depth+1), guess(t.Args[2], depth+1))
		case t.Op == term.OpWrap:
			return guess(t.Args[0], depth+1)
		}
		return size
	}
	return max(guess(extent, 0), size-1, 0)
}

// quantify evaluates a quantifier whose body is given as a function. Its plan is read in e.
func (m *machine) quantify(op term.Op, p *plan, e *env, body func(keys []value) *term.Term) *term.Term {
	wanted := term.BoolLit(op == term.OpExists)
	var found []*term.Term // each says that some key gives the wanted value
	certain := false
	covers, ok := m.enumerate(p, e, func(keys []value) bool {
		instance := body(keys)
		if op == term.OpForall {
			instance = term.Not(instance)
		}
		if certain = instance == term.True; !instance.IsLiteral() {
			found = append(found, instance)
		}
		return !certain
	})
	switch {
	case certain:
		return wanted
	case !ok:
		lambda := m.abstract(p.sort, body)
		if lambda.Args[0].IsClosed() {
			return lambda.Args[0]
		}
		return term.Make(op, lambda)
	case covers != term.True:
		found = append(found, term.And(term.Not(covers), m.unknown(term.Bool)))
	}
	if op == term.OpExists {
		return term.Or(found...)
	}
	for i, instance := range found {
		found[i] = term.Not(instance)
	}
	return term.And(found...)
}

// enumerate calls visit on keys that fill the boxes of a plan, until it returns false.
// It returns the condition under which they do fill them, and false if they are too many.
func (m *machine) enumerate(p *plan, e *env, visit func(keys []value) bool) (covers *term.Term, ok bool) {
	if !p.bounded {
		return nil, false
	}
	var conditions []*term.Term
	ok = true
	keys := make([]value, len(p.sort.Keys))
	var walk func(box []axis, inside *term.Term) bool
	walk = func(box []axis, inside *term.Term) bool {
		if len(box) == 0 {
			m.tick()
			return visit(slices.Clone(keys))
		}
		key := &keys[box[0].key].scalar
		if len(box[0].lows) == 0 {
			return !slices.ContainsFunc([]*term.Term{term.False, term.True}, func(b *term.Term) bool { *key = b; return !walk(box[1:], inside) })
		}
		scope := e.bind(keys)
		highs := m.scalars(box[0].highs, scope)
		var stretch span
		if stretch, ok = m.spanOf(m.scalars(box[0].lows, scope), highs); !ok {
			return false
		}
		conditions = append(conditions, term.Implies(inside, stretch.covers))
		for i := range stretch.count {
			*key = m.plus(stretch.low, i)
			within := inside
			for _, high := range highs {
				if len(box) > 1 {
					within = term.And(within, m.le(*key, high))
				}
			}
			if !walk(box[1:], within) {
				return false
			}
		}
		return true
	}
	for _, box := range p.boxes {
		if !walk(box, term.True) {
			break
		}
	}
	return term.And(conditions...), ok
}

// fold evaluates a sum, a product, a maximum or a minimum.
func (m *machine) fold(t *term.Term, e *env) *term.Term {
	low, high := m.scalar(t.Args[0], e), m.scalar(t.Args[1], e)
	item := func(keys []value) *term.Term { return m.scalar(t.Args[2].Args[0], e.bind(keys)) }
	stretch, ok := m.spanOf([]*term.Term{low}, []*term.Term{high})
	if !ok {
		return m.unknown(t.Sort)
	}
	var total *term.Term
	switch t.Op {
	case term.OpSum:
		total = term.Number(t.Sort, term.N(0))
	case term.OpProduct:
		total = term.Number(t.Sort, term.N(1))
	default:
		total = m.unknown(t.Sort)
	}
	// Choosing among the totals of the prefixes gives the terms that a loop over the range gives.
	result := total
	for i := range stretch.count {
		m.tick()
		key := m.plus(low, i)
		switch next := item([]value{{scalar: key}}); {
		case t.Op == term.OpSum:
			total = m.tidy(term.Make(term.OpAdd, total, next))
		case t.Op == term.OpProduct:
			total = m.tidy(term.Make(term.OpMul, total, next))
		case i == 0:
			total = next
		case t.Op == term.OpMaxOf:
			total = m.ite(m.le(next, total), total, next)
		default:
			total = m.ite(m.le(total, next), total, next)
		}
		result = m.ite(m.le(key, high), total, result)
	}
	if stretch.covers != term.True {
		result = m.ite(stretch.covers, result, m.unknown(t.Sort))
	}
	return result
}
