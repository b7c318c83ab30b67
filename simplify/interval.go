package simplify

import "vcgen/kernel/term"

// Interval is a closed range of numbers. The zero value has no bounds.
type Interval struct {
	Lo, Hi       term.Num
	HasLo, HasHi bool
}

func between(lo, hi term.Num) Interval { return Interval{lo, hi, true, true} }

func exactly(n term.Num) Interval { return between(n, n) }

func (r Interval) isEmpty() bool { return r.HasLo && r.HasHi && r.Lo.Cmp(r.Hi) > 0 }

func (r Interval) within(lo, hi term.Num) bool {
	return r.HasLo && r.HasHi && r.Lo.Cmp(lo) >= 0 && r.Hi.Cmp(hi) <= 0
}

func (r Interval) isNonNegative() bool { return r.HasLo && r.Lo.Sign() >= 0 }

// meet returns the intersection, and whether that is smaller than r.
func (r Interval) meet(s Interval) (Interval, bool) {
	tighter := false
	if s.HasLo && (!r.HasLo || s.Lo.Cmp(r.Lo) > 0) {
		r.Lo, r.HasLo, tighter = s.Lo, true, true
	}
	if s.HasHi && (!r.HasHi || s.Hi.Cmp(r.Hi) < 0) {
		r.Hi, r.HasHi, tighter = s.Hi, true, true
	}
	return r, tighter
}

func (r Interval) hull(s Interval) Interval {
	if r.HasLo = r.HasLo && s.HasLo; r.HasLo && s.Lo.Cmp(r.Lo) < 0 {
		r.Lo = s.Lo
	}
	if r.HasHi = r.HasHi && s.HasHi; r.HasHi && s.Hi.Cmp(r.Hi) > 0 {
		r.Hi = s.Hi
	}
	return r
}

func (r Interval) plus(s Interval) (sum Interval) {
	if sum.HasLo = r.HasLo && s.HasLo; sum.HasLo {
		sum.Lo = r.Lo.Add(s.Lo)
	}
	if sum.HasHi = r.HasHi && s.HasHi; sum.HasHi {
		sum.Hi = r.Hi.Add(s.Hi)
	}
	return sum
}

func (r Interval) scale(k term.Num) Interval {
	switch k.Sign() {
	case 0:
		return exactly(k)
	case -1:
		r = Interval{r.Hi, r.Lo, r.HasHi, r.HasLo}
	}
	return Interval{r.Lo.Mul(k), r.Hi.Mul(k), r.HasLo, r.HasHi}
}

func (r Interval) times(s Interval) Interval {
	switch {
	case s.HasLo && s.HasHi:
		return r.scale(s.Lo).hull(r.scale(s.Hi))
	case r.HasLo && r.HasHi:
		return s.times(r)
	case r.isNonNegative() && s.isNonNegative():
		return Interval{Lo: r.Lo.Mul(s.Lo), HasLo: true}
	}
	return Interval{}
}

// whole returns the range of the integers in r.
func (r Interval) whole() Interval { return Interval{r.Lo.Ceil(), r.Hi.Floor(), r.HasLo, r.HasHi} }

// floors returns the range of the floors of the numbers in r.
func (r Interval) floors() Interval { return Interval{r.Lo.Floor(), r.Hi.Floor(), r.HasLo, r.HasHi} }

// quotients returns the range of the integers in r, which has whole bounds, divided by a positive integer and rounded down.
func (r Interval) quotients(divisor term.Num) Interval {
	r.Lo, _ = r.Lo.DivMod(divisor)
	r.Hi, _ = r.Hi.DivMod(divisor)
	return r
}
