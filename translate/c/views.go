package c

import (
	"iter"
	"math/bits"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// view is a way to read memory: as scalars of one class and width.
type view uint8

const (
	viewByte view = iota
	viewShort
	viewInt
	viewLong
	viewInt128
	viewBool
	viewFloat
	viewDouble
	viewExactFloat
	viewExactDouble
	viewExactLongDouble
	viewPointer
	viewCount
)

var (
	viewNames  = [viewCount]string{"i8", "i16", "i32", "i64", "i128", "bool", "f32", "f64", "real4", "real", "real16", "block"}
	viewWidths = [viewCount]int64{1, 2, 4, 8, 16, 1, 4, 8, 4, 8, 16, 8}
)

func (v view) width() int64        { return viewWidths[v] }
func (v view) isInteger() bool     { return v <= viewBool }
func (v view) isWideInteger() bool { return v > viewByte && v < viewBool }
func (v view) set() viewSet        { return 1 << v }

// sort is that of the view's cells. Integers are kept signed.
func (v view) sort() *term.Sort {
	switch {
	case v == viewBool:
		return term.MachineInt(1, false)
	case v.isInteger():
		return term.MachineInt(int(8*v.width()), true)
	case v == viewFloat:
		return term.Float32
	case v == viewDouble:
		return term.Float64
	case v == viewPointer:
		return term.Ref
	}
	return term.Real
}

func viewOf(scalar *ctype) view {
	log := view(bits.TrailingZeros64(uint64(scalar.Size)))
	switch {
	case isBool(scalar):
		return viewBool
	case isInteger(scalar):
		return viewByte + log
	case scalar.Kind == acsl.KindFloat:
		return viewFloat + log - 2
	case scalar.Kind == acsl.KindReal:
		return viewExactFloat + log - 2
	case scalar.Kind == acsl.KindComplex:
		return viewExactFloat + log - 3
	}
	return viewPointer
}

type viewSet uint16

const allViews viewSet = 1<<viewCount - 1

func (s viewSet) has(v view) bool { return s&v.set() != 0 }

func (s viewSet) all() iter.Seq[view] {
	return func(yield func(view) bool) {
		for v := range viewCount {
			if s.has(v) && !yield(v) {
				return
			}
		}
	}
}

// aliasing gives, for each view, the others that unions or casts lay over it.
type aliasing [viewCount]viewSet

func (a *aliasing) join(left, right viewSet) {
	for v := range left.all() {
		a[v] |= right &^ v.set()
	}
	for v := range right.all() {
		a[v] |= left &^ v.set()
	}
}

// of returns the views that may share bytes with v. Bytes may with any.
func (a *aliasing) of(v view) viewSet {
	if v == viewByte {
		return allViews &^ v.set()
	}
	return a[v] | viewByte.set()
}
