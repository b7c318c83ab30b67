package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// place is what an expression designates: part of a local, part of memory, or a plain value.
type place struct {
	typ *ctype
	// object is the variable that the place is part of. It is nil behind a pointer.
	object    *object
	firstLeaf int
	at        address
	// value is set for an expression that designates no object.
	value *value
	// modelled is set for a member that a profile computes.
	modelled bool
	// member is set for one that can be assigned, or that comes with an assumption.
	member *memberAccess

	// indexed says that each array index on the way is in range.
	indexed *term.Term
	// inBounds says that the access needs no check beyond indexed.
	inBounds bool
	// declared says that the memory has the type of the place: it is a variable or a member.
	declared bool
	bitField *member
	volatile bool
	// root is the variable from which a pointer on the way was read, for the rules of ghost code.
	root *object
}

func (p place) inMemory() bool { return p.at.Block != nil }

func valuePlace(v value) place { return place{typ: v.typ, value: &v} }

func (b *builder) placeOf(o *object) place {
	p := place{typ: o.typ, object: o, indexed: term.True, inBounds: true, declared: true}
	if o.block != nil {
		p.at = o.start()
	}
	if o.static != nil {
		b.fn.statics.add(o.static)
	}
	return p
}

func (b *builder) dereference(v value) place {
	if !isPointer(v.typ) {
		b.reject("a value of type %v is not a pointer", v.typ)
	}
	return place{typ: v.typ.Elem, at: v.target(), indexed: term.True}
}

// addressOf returns a pointer of type t to a place.
func (b *builder) addressOf(p place, t *ctype) value {
	if p.modelled {
		b.decline("the address of a member that a profile models")
	}
	if p.value != nil || p.bitField != nil {
		b.reject("this expression has no address")
	}
	if o := p.object; o != nil {
		o.escapes = true
		b.needKnown(o)
		if b.lending {
			b.demand(o, lent)
		} else {
			b.demand(o, aliased)
		}
		if o.static != nil && o.static.function != nil {
			b.addressed.add(o.static.function)
		}
	}
	if !p.inMemory() {
		return b.temporary(t) // the next pass puts the local in memory
	}
	v := pointer(t, p.at)
	v.actual = p.object != nil && !p.object.ghost || p.root != nil && !p.root.ghostTarget
	return v
}

// element returns array[index].
func (b *builder) element(array place, index *term.Term) place {
	p := array
	p.typ = array.typ.Elem
	p.at.Offset = term.Add(array.at.Offset, b.scaled(index, p.typ))
	if array.typ.Len > 0 {
		p.indexed = term.And(array.indexed, within(term.N(0), index, term.N(array.typ.Len-1)))
	} else {
		p.inBounds = false
	}
	return p
}

// scaled returns the bytes in count objects of a type.
func (b *builder) scaled(count *term.Term, t *ctype) *term.Term {
	if t.Size == 0 {
		b.decline("arithmetic on a pointer to %v, which has no constant size", t)
	}
	return term.Mul(term.IntLit(t.Size), count)
}

func (b *builder) memberOf(p place, name string) place {
	if !isRecord(p.typ) {
		b.reject("a value of type %v has no members", p.typ)
	}
	path := b.types.memberPath(p.typ, name)
	if path == nil {
		b.reject("%v has no member named %s", p.typ, name)
	}
	if p.value != nil && b.types.shape(p.typ).rigid {
		p = b.spill(*p.value)
	}
	for _, i := range path {
		r := b.types.record(p.typ)
		m := &r.members[i]
		if r.overlaps {
			b.types.overlapsIn(p.typ, &b.fn.puns)
		}
		p.typ, p.declared = m.typ, true
		if m.unit != nil {
			p.bitField = m
		}
		if p.inMemory() {
			p.at = shifted(p.at, m.offset)
			continue
		}
		for _, earlier := range r.members[:i] {
			p.firstLeaf += int(b.types.shape(earlier.typ).leaves)
		}
	}
	return p
}

// leavesOf returns the part of list that belongs to a place which is not in memory.
func (b *builder) leavesOf(p place, list []*term.Term) []*term.Term {
	if list == nil {
		return nil
	}
	return list[p.firstLeaf : p.firstLeaf+int(b.types.shape(p.typ).leaves)]
}

// flagsOf returns the flags of a place: one for a scalar variable, and one for each leaf of a struct.
func (b *builder) flagsOf(p place) []*term.Term {
	switch {
	case p.object == nil:
		return nil
	case isRecord(p.object.typ):
		return b.leavesOf(p, p.object.flags)
	}
	return p.object.flags
}

// stored is the type of the memory that holds a place.
func (p place) stored() *ctype {
	if p.bitField != nil {
		return p.bitField.unit
	}
	return p.typ
}

// needKnown declines a constant whose value could not be worked out, since it must not pass for an input.
func (b *builder) needKnown(o *object) {
	if o != nil && o.static != nil && o.static.unknowable {
		b.decline("the value of the constant %s", o.name)
	}
}

// access emits the obligations for reading or writing a place.
func (b *builder) access(p place, write bool) {
	if o := p.object; write && o != nil && (o.readOnly || o.static != nil && o.static.storage == ReadOnly && !o.literal) {
		b.reject("%s is read-only", o.name)
	}
	if !p.inMemory() {
		return
	}
	b.require(KindBounds, "the index is within the array", p.indexed)
	b.needKnown(p.object)
	if p.inBounds && (!write || !p.object.literal) {
		return
	}
	for _, r := range b.memory.requirements(extent{p.stored(), p.at, term.IntLit(p.stored().Size)}, write) {
		b.require(r.kind, r.text, r.cond)
	}
}

// load returns the value of a place. An array or function gives its address.
func (b *builder) load(p place) value {
	switch {
	case p.value != nil:
		b.assumeOnEntry(p.member)
		return b.partOfValue(p)
	case p.typ.Kind == acsl.KindArray || p.typ.Kind == acsl.KindFunction:
		return b.addressOf(p, decayed(p.typ))
	case p.typ.Kind == acsl.KindVoid:
		return nothing
	}
	b.needValue(p.typ)
	b.access(p, false)
	flags := b.flagsOf(p)
	v := value{typ: p.typ, actual: isPointer(p.typ) && p.object != nil && !p.object.ghostTarget}
	switch {
	case p.object != nil && p.object.filling:
		b.decline("a read of %s in its own initialiser", p.object.name)
	case p.object != nil && p.object.unset:
		b.require(KindUninitialized, p.object.name+" is initialised", term.False)
	case isRecord(p.typ):
		b.loadDefinedness(p, &v)
	case flags != nil:
		b.require(KindUninitialized, p.object.name+" is initialised", flags[0])
	case p.inMemory():
		b.emit(&pendingRead{Pos: b.pos, from: p, guard: term.True})
	}
	if !isRecord(p.typ) {
		b.noteParamRead(p)
	}
	switch {
	case p.inMemory() && (p.volatile || b.types.hasVolatile(p.typ)):
		return b.arbitrary(p.typ)
	case !p.inMemory():
		v.leaves = b.leavesOf(p, p.object.leaves)
	case p.bitField != nil:
		v = b.bitFieldValue(p.bitField, extractBits(p.bitField, b.fetch(p.bitField.unit, p.at)[0]))
	default:
		b.fetchAll(p, &v)
	}
	read := event{site: siteOf(p)}
	if p.inMemory() {
		read.cells = v.leaves
	}
	b.record(read)
	return v
}

func (b *builder) partOfValue(p place) value {
	if p.typ == p.value.typ {
		return *p.value
	}
	v := value{typ: p.typ, leaves: b.leavesOf(p, p.value.leaves)}
	if defined := b.leavesOf(p, p.value.defined); isRecord(p.typ) {
		v.defined, v.partial = defined, p.value.partial
	} else if defined != nil {
		b.require(KindUninitialized, "the member is initialised", defined[0])
	}
	return v
}

func (b *builder) fetch(scalar *ctype, at address) []*term.Term {
	b.fn.reads |= viewOf(scalar).set()
	return b.memory.Load(scalar, at)
}

func (b *builder) fetchAll(p place, v *value) {
	b.types.overlapsIn(p.typ, &b.fn.puns)
	for _, s := range b.types.slots(p.typ) {
		at := shifted(p.at, s.offset)
		leaves := b.fetch(s.typ, at)
		v.leaves = append(v.leaves, leaves...)
		if isRecord(p.typ) && p.object != nil && p.object.tracked {
			v.defined = append(v.defined, slices.Repeat([]*term.Term{term.Select(b.memory.initialized, at.Block, at.Offset)}, len(leaves))...)
		}
	}
}

func bitSort(m *member) *term.Sort { return term.MachineInt(m.bits, isSigned(m.typ)) }

func twoTo(n int) *term.Term { return term.Number(term.Int, term.TwoTo(n)) }

func extractBits(m *member, unit *term.Term) *term.Term { return term.Div(unit, twoTo(m.firstBit)) }

// bitFieldValue cuts bits to the width of a bit-field, which is promoted by that width and not by its type.
func (b *builder) bitFieldValue(m *member, bits *term.Term) value {
	t := m.typ
	if m.bits < 32 || m.bits == 32 && isSigned(t) {
		t = b.types.int
	} else if int64(m.bits) != 8*t.Size {
		b.decline("a bit-field that is wider than int and narrower than its type")
	}
	return scalar(t, wrap(bitSort(m), bits))
}

// store checks and writes a value of the place's type.
func (b *builder) store(p place, v value) {
	b.prepareStore(p)
	b.put(p, v)
}

func (b *builder) prepareStore(p place) {
	if p.member != nil && p.member.Writable {
		return
	}
	if p.modelled {
		b.decline("a write to a member that a profile models")
	}
	if p.value != nil || p.typ.Kind == acsl.KindArray || p.typ.Kind == acsl.KindFunction {
		b.reject("this expression cannot be assigned")
	}
	if p.object != nil && p.object.unset {
		b.decline("a write to %s in its own initialiser", p.object.name)
	}
	b.checkGhostStore(p)
	b.access(p, true)
	write := event{site: siteOf(p), writes: true}
	if o := p.object; o == nil || o.static != nil || o.escapes {
		write.stored = b.types.shape(p.stored()).views
	}
	if p.object == nil || p.object.static != nil {
		b.fn.escaping |= write.stored
	}
	b.record(write)
}

// put writes with no check.
func (b *builder) put(p place, v value) {
	b.effects++
	if p.member != nil {
		field := p.value.leaf()
		b.emit(&kernel.Write{Pos: b.pos, Map: field.Args[0], Keys: field.Args[1:], Value: v.leaf(), Silent: true})
		return
	}
	if m := p.bitField; m != nil {
		unit, mask := b.fetch(m.unit, p.at)[0], term.MachineInt(m.bits, false)
		change := term.Sub(wrap(mask, v.leaf()), wrap(mask, extractBits(m, unit)))
		v = scalar(m.unit, term.Add(unit, term.Mul(twoTo(m.firstBit), change)))
	}
	if p.inMemory() {
		b.types.overlapsIn(v.typ, &b.fn.puns)
		if p.object != nil {
			b.types.overlapsIn(p.object.typ, &b.fn.puns)
		}
		b.fn.writes |= b.types.shape(v.typ).views
		b.emit(&pendingStore{b.pos, p, v})
	} else {
		b.noteAssigned(p.object, b.leavesOf(p, p.object.leaves))
		b.assignAll(b.leavesOf(p, p.object.leaves), v.leaves)
	}
	if b.setFlags(b.flagsOf(p), v.defined); v.partial {
		b.receivePartial(p.object)
	}
}
