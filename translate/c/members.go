package c

import (
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c/parse"
)

// holderName returns the tag of the struct that a pointer or array leads to, or else its typedef name.
func holderName(pointer cc.Type) string {
	to, ok := pointer.Decay().(*cc.PointerType)
	if !ok {
		return ""
	}
	record, ok := to.Elem().(*cc.StructType)
	if !ok {
		return ""
	}
	if tag := record.Tag(); tag.SrcStr() != "" || record.Typedef() == nil {
		return tag.SrcStr()
	}
	return record.Typedef().Name()
}

// modeller returns the profile that models the struct which e, a p->name, reads from, or nil.
func (b *builder) modeller(e *cc.PostfixExpression) *Profile {
	for _, profile := range b.profiles {
		if profile.Member == nil {
			continue
		}
		if _, modelled := profile.Member(holderName(e.PostfixExpression.Type()), e.Token2.SrcStr()); modelled {
			return profile
		}
	}
	return nil
}

// modelledMember reads e, a p->name or p->name.part, if a profile models the struct that p points to.
func (b *builder) modelledMember(e *cc.PostfixExpression) (place, bool) {
	arrow, path := e, e.Token2.SrcStr()
	for arrow.Case == cc.PostfixExpressionSelect {
		if arrow, _ = arrow.PostfixExpression.(*cc.PostfixExpression); arrow == nil {
			return place{}, false
		}
		path = arrow.Token2.SrcStr() + "." + path
	}
	if arrow.Case != cc.PostfixExpressionPSelect || b.modeller(arrow) == nil {
		return place{}, false
	}
	holder := b.load(b.operand(arrow.PostfixExpression))
	b.at(arrow.Token)
	derived := b.readPath(arrow, path, holder, b.types.of(e.Type().Decay()))
	b.require(KindNull, "the pointer is not null", term.Ne(holder.leaves[0], term.Zero))
	return place{typ: derived.typ, value: &derived, modelled: true}, true
}

// readPath reads a member by its dotted name. One that is a struct is put together from its own members.
func (b *builder) readPath(arrow *cc.PostfixExpression, path string, holder value, typ *ctype) value {
	profile, of := b.modeller(arrow), holderName(arrow.PostfixExpression.Type())
	if member, _ := profile.Member(of, path); member.Value != "" {
		return b.readMember(member, holder, typ)
	}
	if !isRecord(typ) || b.types.shape(typ).rigid {
		b.decline("the member %s of %s, which the %s profile does not model", path, strings.TrimPrefix(of, "_p_"), profile.Name)
	}
	whole := value{typ: typ}
	for _, part := range b.types.record(typ).members {
		whole.leaves = append(whole.leaves, b.readPath(arrow, path+"."+part.name, holder, part.typ).leaves...)
	}
	return whole
}

func (b *builder) readMember(member Member, holder value, typ *ctype) value {
	if typ.Kind == acsl.KindArray {
		typ = acsl.PointerTo(typ.Elem)
	}
	local := func(name string) (acsl.Value, bool) {
		return acsl.Value{Type: holder.typ, Leaves: holder.leaves}, name == "holder"
	}
	site := acsl.Site{Scope: &scope{unit: b.unit, inner: b.AST.Scope, mentions: &b.fn.statics, local: local}}
	leaves := must(b.logic.Term(must(acsl.Lex(member.Value, b.pos)), site)).Leaves
	b.noteTerms(&b.fn.footprint, leaves...)
	if member.Slot != "" {
		// A call goes by the block alone, and a comparison also by the offset.
		slot := b.unknownTarget(typ.Elem, member.Slot)
		b.addressed.add(slot)
		leaves = []*term.Term{term.Ite(term.Eq(leaves[0], term.Zero), term.Zero, slot.static().block), leaves[0]}
	}
	return value{typ: typ, leaves: leaves}
}

// contract returns the library's contract of a function, or nil.
func (l *library) contract(name string) *librarySpec {
	if spec := l.load().contracts[name]; spec != nil || l.derive == nil {
		return spec
	}
	file := &parse.File{Path: "<" + l.name + ">/" + name + ".acsl", Text: l.derive(name), Library: true}
	for _, spec := range parse.Specs(file.Text) {
		l.contracts[name] = &librarySpec{spec, file}
	}
	return l.contracts[name]
}

// derives reports whether the library has made a contract for this very function, so that it applies even to a static one.
func (l *library) derives(name string) bool { return l.derive != nil && l.derive(name) != "" }
