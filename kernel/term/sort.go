package term

import (
	"strings"
	"sync"
)

// Kind is the family of a sort.
type Kind uint8

// The families of sorts.
const (
	KindBool Kind = iota
	KindInt
	KindReal
	KindFloat
	KindMap
)

// Sort is the interned type of a term. Compare sorts by pointer.
//
// An integer sort may have bounds. They are a promise about the values of a
// variable, a function result or a map's cells, which the levels rely on:
// whoever assigns to one must keep within them. Arithmetic ignores bounds.
type Sort struct {
	Kind   Kind
	Lo, Hi *Num    // inclusive bounds of an integer sort; nil where there is none
	IsRef  bool    // the integer is a block number
	Bits   int     // 32 or 64, for a float
	Keys   []*Sort // the indices of a map
	Elem   *Sort   // the cells of a map

	name           string
	hash           uint64
	base, declared *Sort
}

var sorts sync.Map

// The sorts that take no parameter.
var (
	Bool    = internSort(&Sort{Kind: KindBool, name: "bool"})
	Int     = internSort(&Sort{Kind: KindInt, name: "int"})
	Real    = internSort(&Sort{Kind: KindReal, name: "real"})
	Float32 = internSort(&Sort{Kind: KindFloat, Bits: 32, name: "f32"})
	Float64 = internSort(&Sort{Kind: KindFloat, Bits: 64, name: "f64"})
	// Ref holds block numbers: 0 is null, blocks that exist on entry are
	// positive, and blocks made since are negative.
	Ref = internSort(&Sort{Kind: KindInt, IsRef: true, name: "ref", base: Int})
)

func internSort(s *Sort) *Sort {
	s.hash = hashString(s.name)
	if s.base == nil {
		s.base = s
	}
	if s.declared == nil {
		s.declared = s
	}
	known, _ := sorts.LoadOrStore(s.name, s)
	interned, _ := known.(*Sort)
	return interned
}

// IntRange returns the integers from lo to hi inclusive.
func IntRange(lo, hi Num) *Sort {
	return internSort(&Sort{Kind: KindInt, Lo: &lo, Hi: &hi, base: Int, name: "int[" + lo.String() + "," + hi.String() + "]"})
}

// MachineInt returns the range of a two's complement or unsigned integer.
func MachineInt(bits int, signed bool) *Sort {
	if signed {
		return IntRange(TwoTo(bits-1).Neg(), TwoTo(bits-1).Sub(N(1)))
	}
	return IntRange(N(0), TwoTo(bits).Sub(N(1)))
}

// MapOf returns the sort of total maps from keys to elem, which is not a map.
func MapOf(elem *Sort, keys ...*Sort) *Sort {
	var name strings.Builder
	name.WriteString("map(")
	for i, key := range keys {
		if i > 0 {
			name.WriteByte(',')
		}
		name.WriteString(key.name)
	}
	name.WriteString(")" + elem.name)
	if known, ok := sorts.Load(name.String()); ok {
		interned, _ := known.(*Sort)
		return interned
	}
	s := &Sort{Kind: KindMap, Keys: append([]*Sort(nil), keys...), Elem: elem, name: name.String()}
	if elem.base != elem {
		s.base = MapOf(elem.base, keys...)
	}
	if elem.declared != elem {
		s.declared = MapOf(elem.declared, keys...)
	}
	return internSort(s)
}

// WithFloor narrows the block numbers in s to those at or above floor, which
// says that they were allocated already. Other sorts are unchanged.
func (s *Sort) WithFloor(floor Num) *Sort {
	switch {
	case s.IsRef:
		return internSort(&Sort{Kind: KindInt, IsRef: true, Lo: &floor, base: Int, declared: Ref, name: "ref[" + floor.String() + "]"})
	case s.Kind == KindMap && s.Elem.IsRef:
		return MapOf(s.Elem.WithFloor(floor), s.Keys...)
	}
	return s
}

// Base returns s with no bounds. Terms combine when their base sorts agree.
func (s *Sort) Base() *Sort { return s.base }

// Declared undoes [Sort.WithFloor].
func (s *Sort) Declared() *Sort { return s.declared }

// IsNumeric reports whether s is an integer or real sort.
func (s *Sort) IsNumeric() bool { return s.Kind == KindInt || s.Kind == KindReal }

func (s *Sort) String() string { return s.name }
