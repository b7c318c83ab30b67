package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/translate/acsl"
)

// A compiler sees one unit at a time, so it uses a name as that unit declares it. Where
// the definition in another unit differs, the model has no account of what then happens.

// needAgreeingVariable declines a global that is declared here with another type than it has.
func (b *builder) needAgreeingVariable(d *cc.Declarator, s *static) {
	declared, actual := b.types.of(d.Type()), s.typ
	for declared.Kind == acsl.KindArray && actual.Kind == acsl.KindArray && (declared.Len < 0 || actual.Len < 0 || declared.Len == actual.Len) {
		declared, actual = declared.Elem, actual.Elem
	}
	if declared.Size > 0 && actual.Size > 0 && (declared.Kind == acsl.KindArray || !sameRepresentation(declared, actual)) {
		b.decline("%s, which has the type %v here and %v in another file", s.name, b.types.of(d.Type()), s.typ)
	}
}

// needAgreeingFunction is the same for a function. It also declines a weak or inline definition that another may replace.
func (b *builder) needAgreeingFunction(d *cc.Declarator, fn *function) {
	if fn.definition == nil {
		return
	}
	if declared := b.types.signature(b.types.of(d.Type())); fn.unit != b.unit && !declared.unspecified && !declared.passesLike(fn.signature) {
		b.decline("%s, which has the type %v here and %v in another file", fn.name, declared, fn.signature)
	}
	own := fn.definition.Declarator
	isRival := func(other *unit) bool {
		if other.isInternal(fn.name) {
			return false
		}
		theirs := other.entries[fn.name]
		return theirs.file.Identity() != fn.file.Identity() || other.PosOf(theirs.definition.Declarator.NameTok()).Line != fn.pos.Line
	}
	a := own.Type().Attributes()
	if mayYield := own.IsInline() || a != nil && a.Weak(); mayYield && !fn.internal && slices.ContainsFunc(b.definers[fn.name], isRival) {
		b.decline("%s, which another file defines too", fn.name)
	}
}

// needAgreeingArgument declines an argument of a call with no prototype, unless it is passed as the definition expects it.
func (b *builder) needAgreeingArgument(arg value, param *ctype) {
	given, taken := b.types.promoted(arg.typ), b.types.promoted(param)
	if given.Kind != taken.Kind || given.Size != taken.Size && given.Kind != acsl.KindFloat {
		b.decline("a call with no prototype that passes %v for %v", arg.typ, param)
	}
}
