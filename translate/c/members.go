package c

import (
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel"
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

// memberAccess is a use of a member that a profile models.
type memberAccess struct {
	Member
	holder value
	index  *term.Term // nil unless the member is an element of an array
}

// modelledMember reads e, a p->name, p->name.part or element of one, if a profile models the struct that p points to.
func (b *builder) modelledMember(e *cc.PostfixExpression) (place, bool) {
	arrow, suffix := e, ""
	if e.Case == cc.PostfixExpressionIndex {
		if arrow, _ = e.PostfixExpression.(*cc.PostfixExpression); arrow == nil {
			return place{}, false
		}
		suffix = "[]"
	}
	path := arrow.Token2.SrcStr() + suffix
	for arrow.Case == cc.PostfixExpressionSelect {
		if arrow, _ = arrow.PostfixExpression.(*cc.PostfixExpression); arrow == nil {
			return place{}, false
		}
		path = arrow.Token2.SrcStr() + "." + path
	}
	if arrow.Case != cc.PostfixExpressionPSelect || b.modeller(arrow) == nil {
		return place{}, false
	}
	member, _ := b.modeller(arrow).Member(holderName(arrow.PostfixExpression.Type()), path)
	if suffix != "" && member.Value == "" {
		return place{}, false
	}
	access := &memberAccess{Member: member, holder: b.load(b.operand(arrow.PostfixExpression))}
	typ := b.types.of(e.Type().Decay())
	var derived value
	if suffix != "" {
		access.index = b.integerValue(e.ExpressionList).leaf()
		b.at(e.Token)
		b.require(KindBounds, "the index is within the array", within(term.N(0), access.index, term.N(b.types.of(e.PostfixExpression.Type().Undecay()).Len-1)))
		derived = b.readMember(*access, typ)
	} else {
		b.at(arrow.Token)
		derived = b.readPath(arrow, path, access.holder, typ)
	}
	b.require(KindNull, "the pointer is not null", term.Ne(access.holder.leaves[0], term.Zero))
	found := place{typ: derived.typ, value: &derived, modelled: true}
	if member.Writable || member.OnEntry != "" {
		found.member = access
	}
	return found, true
}

// assumeOnEntry assumes what a read of a member may. access is nil for any other read.
func (b *builder) assumeOnEntry(access *memberAccess) {
	if access == nil || access.OnEntry == "" {
		return
	}
	// The state is that of the entry, and the pointer that of the read.
	named, with := memberAccess{holder: value{typ: access.holder.typ}}, map[*term.Term]*term.Term{}
	for i, leaf := range access.holder.leaves {
		named.holder.leaves = append(named.holder.leaves, term.Sym("holder"+strconv.Itoa(i), leaf.Sort))
		with[named.holder.leaves[i]] = leaf
	}
	fact := kernel.At(kernel.Pre, b.memberTerms(access.OnEntry, named)[0])
	b.emit(&kernel.Assume{Pos: b.pos, Cond: term.Substitute(fact, with, term.Rebuild), Reason: access.Why})
}

// memberTerms translates ACSL about an access to a member.
func (b *builder) memberTerms(text string, access memberAccess) []*term.Term {
	local := func(name string) (acsl.Value, bool) {
		if name == "index" && access.index != nil {
			return acsl.Scalar(acsl.Integer, access.index), true
		}
		return acsl.Value{Type: access.holder.typ, Leaves: access.holder.leaves}, name == "holder"
	}
	site := acsl.Site{Scope: &scope{unit: b.unit, inner: b.AST.Scope, mentions: &b.fn.statics, local: local}}
	leaves := must(b.logic.Term(must(acsl.Lex(text, b.pos)), site)).Leaves
	b.noteTerms(&b.fn.footprint, leaves...)
	return leaves
}

// readPath reads a member by its dotted name. One that is a struct is put together from its own members.
func (b *builder) readPath(arrow *cc.PostfixExpression, path string, holder value, typ *ctype) value {
	profile, of := b.modeller(arrow), holderName(arrow.PostfixExpression.Type())
	if member, _ := profile.Member(of, path); member.Value != "" {
		return b.readMember(memberAccess{Member: member, holder: holder}, typ)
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

func (b *builder) readMember(member memberAccess, typ *ctype) value {
	if typ.Kind == acsl.KindArray {
		typ = acsl.PointerTo(typ.Elem)
	}
	leaves := b.memberTerms(member.Value, member)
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
