package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel/term"
)

// maxConstantScalars bounds the constants whose contents are stated.
const maxConstantScalars = 1 << 16

// evaluateContents works out the value of a static, if it is a constant. The initialiser may be nil.
func (u *unit) evaluateContents(s *static, initializer *cc.Initializer, b *builder) {
	if s.storage != ReadOnly {
		return
	}
	shape := u.types.shape(s.typ)
	given, bytes := map[int64]value{}, image{}
	s.unknowable = shape.opaque != nil || shape.scalars > maxConstantScalars
	if initializer != nil && !s.unknowable {
		declined := attempt(func() {
			b.initializers(initializer, func(part initial) {
				for offset, v := range u.types.split(part.value) {
					given[part.offset+offset] = v
					if slices.ContainsFunc(v.leaves, func(leaf *term.Term) bool { return !leaf.IsLiteral() }) {
						s.unknowable = true
					} else if shape.overlaps {
						bytes.put(part.offset+offset, part.field, v)
					}
				}
			})
		})
		s.unknowable = s.unknowable || declined != nil
		s.mentions.add(b.fn.statics.items...)
	}
	if s.unknowable {
		return
	}
	s.contents = map[constantKey]value{}
	for _, slot := range u.types.slots(s.typ) {
		v, found := given[slot.offset]
		switch {
		case found && !isInteger(slot.typ) && viewOf(v.typ) == viewOf(slot.typ), found && !shape.overlaps:
		case shape.overlaps:
			if v, found = bytes.get(u.types, slot); !found {
				continue
			}
		default:
			v = value{typ: slot.typ, leaves: u.types.zero(slot.typ)}
		}
		s.contents[constantKey{slot.offset, viewOf(slot.typ)}] = v
	}
}

// constantKey names a scalar of a constant.
type constantKey struct {
	offset int64
	view   view
}

// image holds the bits of a constant whose members overlap, by their number. Those of anything but an integer are unknown.
type image map[int64]bit

type bit uint8

const (
	zeroBit bit = iota
	oneBit
	unknownBit
)

func (im image) put(offset int64, bitField *cc.Field, v value) {
	first, count := 8*offset, 8*v.typ.Size
	if bitField != nil {
		first, count = first+int64(bitField.OffsetBits()), bitField.ValueBits()
	}
	for i := range count {
		if im[first+i] = unknownBit; isInteger(v.typ) {
			im[first+i] = bit(v.leaf().Num.Big().Bit(int(i)))
		}
	}
}

func (im image) get(ts *types, s slot) (v value, known bool) {
	var n term.Num
	for i := range 8 * s.typ.Size {
		switch im[8*s.offset+i] {
		case unknownBit:
			return nothing, false
		case oneBit:
			n = n.Add(term.TwoTo(int(i)))
		}
	}
	if isInteger(s.typ) {
		return scalar(s.typ, wrap(s.typ.Sort, term.Number(term.Int, n))), true
	}
	return value{typ: s.typ, leaves: ts.zero(s.typ)}, n.Is(0)
}
