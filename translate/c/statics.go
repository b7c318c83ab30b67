package c

import (
	"strconv"

	"modernc.org/cc/v4"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// static is a block that exists for the whole run: a global, a static local, a literal or a function.
type static struct {
	name    string
	typ     *ctype
	block   *term.Term // a positive literal
	storage int64
	native  cc.Type
	ghost   bool
	// secluded marks a static local whose address is never taken, so that no valid pointer leads to it.
	secluded bool
	// function is set if the block is one.
	function *function
	// unknowable says that a constant has a value which could not be worked out.
	unknowable bool
	contents   map[constantKey]value // of a constant
	mentions   orderedSet[*static]
}

type statics struct {
	all      []*static
	literals map[string]*static
	byName   map[string]*static // those with external linkage
	// inLogic are those that logic definitions mention, which any function may need.
	inLogic orderedSet[*static]
}

// orderedSet keeps the order of insertion, so that output repeats from run to run.
type orderedSet[Item comparable] struct {
	items []Item
	has   map[Item]bool
}

func (s *orderedSet[Item]) add(items ...Item) {
	for _, item := range items {
		if !s.has[item] {
			if s.has == nil {
				s.has = map[Item]bool{}
			}
			s.has[item] = true
			s.items = append(s.items, item)
		}
	}
}

func (ss *statics) add(s *static) *static {
	ss.all = append(ss.all, s)
	s.block = term.IntLit(int64(len(ss.all)))
	return s
}

// at returns the static that a block plainly is, or nil.
func (ss *statics) at(block *term.Term) *static {
	if n, ok := block.Int64(); ok && n >= 1 && n <= int64(len(ss.all)) {
		return ss.all[n-1]
	}
	return nil
}

// literal returns the array of a string, whose bytes include the final 0.
func (ss *statics) literal(bytes string, ts *types) *static {
	if s := ss.literals[bytes]; s != nil {
		return s
	}
	s := ss.add(&static{
		name: strconv.QuoteToASCII(bytes[:len(bytes)-1]), typ: acsl.ArrayOf(ts.char, int64(len(bytes))),
		storage: ReadOnly, contents: map[constantKey]value{},
	})
	for i := range len(bytes) {
		s.contents[constantKey{int64(i), viewByte}] = scalar(ts.char, term.IntLit(int64(int8(bytes[i]))))
	}
	ss.literals[bytes] = s
	return s
}

// constantAt returns the leaves of a scalar of a constant, or nil.
func (ss *statics) constantAt(t *ctype, at address) []*term.Term {
	s := ss.at(at.Block)
	if offset, ok := at.Offset.Int64(); ok && s != nil {
		if v, found := s.contents[constantKey{offset, viewOf(t)}]; found && sameRepresentation(v.typ, t) {
			return v.leaves
		}
	}
	return nil
}

// definition is a declaration of a variable that has an initialiser.
type definition struct {
	*cc.InitDeclarator
	unit *unit
}

// global returns the variable that a name has at file scope, or that a declaration with "extern" gives it.
func (u *unit) global(d *cc.Declarator) *static {
	name := d.Name()
	if s := u.globals[name]; s != nil {
		return s
	}
	internal := u.isInternal(name)
	if s := u.statics.byName[name]; s != nil && !internal {
		return s
	}
	defined, tentative := definition{}, internal
	for _, other := range u.units {
		if other != u && (internal || other.isInternal(name)) {
			continue
		}
		for _, declared := range other.declarators(name) {
			if a := declared.Type().Attributes(); a != nil && a.Alias() != "" {
				decline(other.PosOf(declared.NameTok()), "%s, which is an alias of another variable", name)
			}
			tentative = tentative || !declared.IsTypename() && !declared.IsExtern()
			if defines := !declared.IsExtern() && u.types.of(declared.Type()).Size > 0; !declared.IsTypename() && defined.unit == nil && (defines || u.types.of(d.Type()).Size == 0) {
				d = declared
			}
		}
		if found, ok := other.initializers[name]; ok {
			defined, d = found, found.Declarator
		}
	}
	if defined.unit != nil && u.types.holdsLostBytes(d, defined.Initializer) {
		decline(defined.unit.PosOf(d.NameTok()), notUTF8)
	}
	s := u.newStatic(name, d)
	s.ghost = u.ghosts[name]
	u.globals[name] = s
	if !internal {
		u.statics.byName[name] = s
	}
	if defined.unit != nil {
		defined.unit.evaluateContents(s, defined.Initializer, newBuilder(&function{unit: defined.unit}, nil))
	} else if tentative {
		u.evaluateContents(s, nil, nil)
	}
	return s
}

func (t *translator) newStatic(name string, d *cc.Declarator) *static {
	s := t.statics.add(&static{name: name, typ: t.types.of(d.Type()), native: d.Type(), storage: Plain})
	if isConst(d) && !isVolatile(d.Type()) {
		s.storage = ReadOnly
	}
	return s
}

// facts says what is always true of a block, in the views that are read.
func (m *memory) facts(s *static, views viewSet) *term.Term {
	if s.function != nil || s.secluded {
		return term.Eq(term.Select(m.storage, s.block), term.IntLit(Dead))
	}
	facts := []*term.Term{term.Eq(term.Select(m.storage, s.block), term.IntLit(s.storage))}
	if s.typ.Size > 0 {
		facts = append(facts, term.Eq(term.Select(m.size, s.block), term.IntLit(s.typ.Size)))
	}
	if s.contents == nil || m.types.shape(s.typ).views&views == 0 && !views.has(viewByte) {
		return term.And(facts...)
	}
	for _, slot := range m.types.slots(s.typ) {
		v, known := s.contents[constantKey{slot.offset, viewOf(slot.typ)}]
		if !known || len(v.leaves) != len(leafSorts(slot.typ)) {
			continue
		}
		at := address{Block: s.block, Offset: term.IntLit(slot.offset)}
		if views.has(viewOf(slot.typ)) {
			for i, c := range m.cellsOf(slot.typ, at) {
				facts = append(facts, term.Eq(c.read(), asStored(slot.typ, v.leaves[i])))
			}
		}
		if isInteger(slot.typ) && !isByte(slot.typ) && views.has(viewByte) {
			for _, w := range m.narrowed(viewOf(slot.typ), viewByte, at, v.leaves[0]) {
				facts = append(facts, term.Eq(w.read(), w.value))
			}
		}
	}
	return term.And(facts...)
}
