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

// modelledMember reads the member of e, if a profile models the struct that holder points to.
func (b *builder) modelledMember(holder value, e *cc.PostfixExpression) (value, bool) {
	for _, profile := range b.profiles {
		if profile.Member == nil || !isPointer(holder.typ) {
			continue
		}
		of, name := holderName(e.PostfixExpression.Type()), e.Token2.SrcStr()
		member, modelled := profile.Member(of, name)
		if !modelled {
			continue
		}
		if member.Value == "" {
			b.decline("the member %s of %s, which the %s profile does not model", name, strings.TrimPrefix(of, "_p_"), profile.Name)
		}
		b.require(KindNull, "the pointer is not null", term.Ne(holder.leaves[0], term.Zero))
		return b.readMember(member, holder, b.types.of(e.Type().Decay())), true
	}
	return nothing, false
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
