package csharp

import (
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// This file says what type safety guarantees of a value. Each fact is assumed where the value is
// read, which needs no quantifier, and makes a counterexample's objects ones that can exist.

// wellTyped says that the references in a value fit their static types.
func (t *translator) wellTyped(typ *types.Type, v value) *term.Term {
	fact := term.True
	for i, leaf := range t.layout(typ) {
		if leaf.sort.IsRef && leaf.typ.IsKnown() && leaf.typ.Kind != types.Null && v[i] != term.Zero {
			fact = term.And(fact, term.Or(isNull(v[i]), t.objectFacts(leaf.typ, v[i])))
		}
	}
	if typ.NullableOf() != nil {
		fact = term.And(fact, term.Or(v[0], equalValues(v[1:], t.defaultOf(typ.NullableOf()))))
	}
	return fact
}

func (t *translator) objectFacts(typ *types.Type, object *term.Term) *term.Term {
	fact := t.instanceOf(object, typ)
	switch {
	case typ.Kind == types.Delegate:
		// The targets of an input are not known, whatever they are.
		return term.And(fact, term.Or(term.Lt(object, term.Zero), term.Eq(t.codeOf(object), term.Zero)))
	case typ.Kind == types.Class && hasStaticConstructor(typ):
		return term.And(fact, t.staticClass(typ).Started)
	}
	return fact
}

func equalValues(a, b value) *term.Term {
	equal := make([]*term.Term, len(a))
	for i := range a {
		equal[i] = term.Eq(a[i], b[i])
	}
	return term.And(equal...)
}

// cellFacts is wellTyped for the contents of a cell, with what its place adds.
func (t *translator) cellFacts(c cell, v value) *term.Term {
	fact := t.wellTyped(c.typ, v)
	switch {
	case !v[0].Sort.IsRef || c.typ.IsValue():
	case c.kind == inArray && c.typ == c.holder.Elem:
		return term.And(fact, t.accepts(c.holder, c.keys[0], v[0]))
	case c.kind == inField && c.typ == c.field.Type && t.isOwned(c.field):
		return term.And(fact, term.Or(isNull(v[0]), t.madeAs(c.field, v[0])))
	}
	return fact
}

// isOwned reports whether a readonly field only ever receives new objects, so that no two objects share its value.
func (t *translator) isOwned(field *types.Member) bool {
	if !field.ReadOnly || field.InLibrary() {
		return false
	}
	for _, stored := range t.Stores(field) {
		if creation(stored) == nil {
			return false
		}
	}
	return true
}

// creation returns the new object or array that an expression is, or nil.
func creation(e bind.Expr) bind.Expr {
	switch e := e.(type) {
	case *bind.New, *bind.NewArray:
		if e.Type().IsReference() {
			return e
		}
	case *bind.Convert:
		if e.Kind == bind.Upcast {
			return creation(e.Operand)
		}
	}
	return nil
}

// madeAs says that an object has the type, and any constant length, of one that is stored in an owned field.
func (t *translator) madeAs(field *types.Member, object *term.Term) *term.Term {
	options := term.False
	for _, stored := range t.Stores(field) {
		made := creation(stored)
		typ := field.Substitution().Type(made.Type())
		fact := term.Eq(typeOf(object), t.tag(typ))
		if array, ok := made.(*bind.NewArray); ok {
			for d, size := range array.Sizes {
				if literal, ok := size.(*bind.Literal); ok {
					fact = term.And(fact, term.Eq(term.Select(t.extents(typ, d), object), literal.Value))
				}
			}
		}
		options = term.Or(options, fact)
	}
	return options
}

// firstLiteralBlock is far from the small numbers that a solver picks for other inputs.
const firstLiteralBlock = 1_000_000

// literal returns the interned object of a constant string, and what is known of it.
func (t *translator) literal(text syntax.Text) (object, fact *term.Term) {
	object = term.IntLit(int64(firstLiteralBlock + learn(t.world, &t.literals, text)))
	units := text.Units()
	facts := []*term.Term{term.Eq(typeOf(object), t.tag(t.String)), term.Eq(term.Select(t.lengths(), object), term.IntLit(int64(len(units))))}
	for i, unit := range units {
		if t.readsText {
			facts = append(facts, term.Eq(term.Select(t.characters(), object, term.IntLit(int64(i))), term.IntLit(int64(unit))))
		}
	}
	return object, term.And(facts...)
}

// firstEmptyArray is the block of the first shared empty array. No program has enough strings to reach it.
const firstEmptyArray = 1_000_000_000

// emptyArray returns the array with no items that the runtime keeps for a type, and what is known of it.
func (t *translator) emptyArray(typ *types.Type) (object, fact *term.Term) {
	object = term.IntLit(int64(firstEmptyArray + learn(t.world, &t.emptyArrays, typ)))
	return object, term.And(term.Eq(typeOf(object), t.tag(typ)), term.Eq(term.Select(t.lengths(), object), term.Zero))
}

// character reads a string.
func (t *translator) character(text, index *term.Term) *term.Term {
	t.grew, t.readsText = t.grew || !t.readsText, true
	return term.Select(t.characters(), text, index)
}

// literalText returns the text of a term that is the object of a constant string.
func (w *world) literalText(object *term.Term) (syntax.Text, bool) {
	n, isNumber := object.Int64()
	if n -= firstLiteralBlock; !isNumber || n < 0 || n >= int64(len(w.literals.items)) {
		return "", false
	}
	return w.literals.items[n], true
}

// sameText says that two strings are both null or have the same characters. Against a literal that needs no quantifier.
func (t *translator) sameText(a, b *term.Term) *term.Term {
	if _, isLiteral := t.literalText(a); isLiteral {
		a, b = b, a
	}
	length := term.Select(t.lengths(), a)
	if text, isLiteral := t.literalText(b); isLiteral {
		same := []*term.Term{term.Not(isNull(a)), term.Eq(length, term.IntLit(int64(len(text.Units()))))}
		for i, unit := range text.Units() {
			same = append(same, term.Eq(t.character(a, term.IntLit(int64(i))), term.IntLit(int64(unit))))
		}
		return term.And(same...)
	}
	i := term.Sym("character", term.Int)
	each := term.Forall([]*term.Term{i}, term.Implies(inRange(term.Zero, i, length), term.Eq(t.character(a, i), t.character(b, i))))
	return term.Or(term.Eq(a, b), term.And(term.Not(isNull(a)), term.Not(isNull(b)), term.Eq(length, term.Select(t.lengths(), b)), each))
}

// inRange says lo <= i < hi.
func inRange(lo, i, hi *term.Term) *term.Term { return term.And(term.Le(lo, i), term.Lt(i, hi)) }

// referenceFacts says that a reference designates a location that exists.
func (t *translator) referenceFacts(r reference, writable bool) *term.Term {
	var options []*term.Term
	for _, c := range t.cellsOf(r) {
		p, block := c.place, r.keys[0]
		if writable && p.field != nil && p.field.ReadOnly && !t.IsLent(p.field) {
			continue
		}
		fact := term.Eq(r.number, term.IntLit(p.number))
		switch p.kind {
		case inStatic:
			fact = term.And(fact, term.Eq(block, staticBlock), t.started(p.holder))
		case inField:
			fact = term.And(fact, t.instanceOf(block, p.holder))
		case inArray, inBox:
			fact = term.And(fact, term.Eq(typeOf(block), t.tag(p.holder)))
		}
		for d, index := range r.keys[1:min(len(r.keys), 1+p.indices())] {
			fact = term.And(fact, inRange(term.Zero, index, term.Select(t.extents(p.holder, d), block)))
		}
		options = append(options, fact)
	}
	return term.And(term.Not(isNull(r.keys[0])), term.Or(options...))
}
