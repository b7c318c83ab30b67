package c

import (
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// scope is the [acsl.Scope] of one place.
type scope struct {
	*unit
	inner *cc.Scope
	local func(name string) (acsl.Value, bool) // may be nil
	// mentions collects the statics that are named. It is nil in logic definitions.
	mentions *orderedSet[*static]
}

func exitStatus() *term.Term { return term.State("V.exit_status", term.MachineInt(32, true)) }

func (s *scope) Lookup(name string) (v acsl.Value, found bool, err error) {
	defer catch(&err)
	if s.local != nil {
		if v, found = s.local(name); found {
			return v, true, nil
		}
	}
	if name == `\exit_status` {
		return acsl.Scalar(s.types.int, exitStatus()), true, nil
	}
	if e, ok := findNode(s.inner, name, isEnumerator).(*cc.Enumerator); ok {
		constant := s.enumerator(e)
		return acsl.Scalar(constant.typ, constant.leaf()), true, nil
	}
	declarators := s.declarators(name)
	if len(declarators) == 0 || declarators[0].IsTypename() {
		return acsl.Value{}, false, nil
	}
	var block *static
	if d := declarators[0]; d.Type().Kind() == cc.Function {
		block = s.functionNamed(d).static()
		s.addressed.add(block.function)
	} else if block = s.global(d); block.unknowable {
		return v, true, acsl.Unsupportedf("the value of the constant %s", name)
	}
	if s.mentions != nil {
		s.mentions.add(block)
	} else {
		s.statics.inLogic.add(block)
	}
	return acsl.Value{Type: block.typ, Address: &address{Block: block.block, Offset: term.Zero}}, true, nil
}

func (s *scope) TypeNamed(name string, _ []*ctype) *ctype {
	if t := s.types.named(name); t != nil {
		return t
	}
	keyword, tag, tagged := strings.Cut(name, " ")
	if !tagged {
		if d := s.typedef(s.inner, name); d != nil && !s.hides(name) {
			return s.types.of(d.Type())
		}
		return nil
	}
	var found *ctype
	findNode(s.inner, tag, func(n cc.Node) bool {
		switch specifier := n.(type) {
		case *cc.EnumSpecifier:
			if keyword == "enum" {
				found = s.types.of(specifier.Type())
			}
		case *cc.StructOrUnionSpecifier:
			if t := s.types.of(specifier.Type()); t.Name == name {
				found = t
			}
		}
		return found != nil && found.Size > 0
	})
	if found == nil && keyword == "struct" {
		return &ctype{Kind: acsl.KindStruct, Name: name, Fields: func() []acsl.Field { return nil }}
	}
	return found
}

func (s *scope) hides(name string) bool {
	if s.local == nil {
		return false
	}
	_, found := s.local(name)
	return found
}

// namesInScope returns what lists the variables that a loop invariant could name here.
func (b *builder) namesInScope() func() []kernel.Name {
	fn, last, m := b.fn, b.live, b.memory
	return func() []kernel.Name {
		var list []kernel.Name
		seen := map[string]bool{}
		add := func(o *object) {
			if !seen[o.name] && !o.literal {
				seen[o.name] = true
				list = m.appendNames(list, o.name, place{typ: o.typ, at: o.start()}, o.leaves, true)
			}
		}
		for o := last; o != nil; o = o.outer {
			if o.declarator != nil {
				add(o)
			}
		}
		for _, s := range fn.statics.items {
			if s.native != nil && !strings.Contains(s.name, "::") {
				add(staticObject(s))
			}
		}
		return list
	}
}

// appendNames names a variable, which has leaves or is in memory, and with members one level of those.
func (m *memory) appendNames(list []kernel.Name, text string, p place, leaves []*term.Term, members bool) []kernel.Name {
	t, separator := p.typ, "."
	if isScalar(t) && leaves == nil {
		leaves = m.peek(t, p.at)
	}
	var strides []int64
	if isPointer(t) && leaves != nil {
		t, p.at, leaves, separator, strides = t.Elem, value{leaves: leaves}.target(), nil, "->", []int64{1}
	}
	for ; t.Kind == acsl.KindArray; t = t.Elem {
		for i := range strides {
			strides[i] *= t.Len
		}
		strides, members = append(strides, 1), false
	}
	if isArithmetic(t) && leaves == nil {
		leaves = m.peek(t, p.at)
	}
	switch {
	case isArithmetic(t) && len(leaves) == 1:
		list = append(list, kernel.Name{Text: text, Value: leaves[0], Strides: strides})
	case t.Kind == acsl.KindStruct && members:
		for _, member := range m.types.record(t).members {
			if count := m.types.shape(member.typ).leaves; leaves != nil {
				list, leaves = m.appendNames(list, text+separator+member.name, place{typ: member.typ}, leaves[:count], false), leaves[count:]
			} else if member.unit == nil && p.at.Block != nil {
				list = m.appendNames(list, text+separator+member.name, place{typ: member.typ, at: shifted(p.at, member.offset)}, nil, false)
			}
		}
	}
	return list
}

// peek is Load for a finished program, which it does not change. It returns nil if the program has no such view.
func (m *memory) peek(scalar *ctype, at address) []*term.Term {
	if at.Block == nil || m.cells[viewOf(scalar)] == nil {
		return nil
	}
	return m.Load(scalar, at)
}
