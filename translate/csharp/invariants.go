package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// KindClassInvariant is the obligation that an object's invariant holds or is preserved.
const KindClassInvariant kernel.Kind = "class-invariant"

// invariant is one invariant clause of a type.
type invariant struct {
	kernel.Clause
	owner *types.Type
	// this stands for the object in the clause, and facts are the types of what the clause reads.
	this  value
	facts *term.Term
	// failure is set, and nothing else is, if the type's invariant has no translation.
	failure *acsl.Unsupported
}

func (i *invariant) bind(t *term.Term, object value) *term.Term {
	if i.failure != nil {
		panic(i.failure)
	}
	with := map[*term.Term]*term.Term{}
	for k, leaf := range i.this {
		with[leaf] = object[k]
	}
	return term.Substitute(t, with, term.Rebuild)
}

func declaresInvariant(t *types.Type, p *bind.Program) bool {
	return t.Def != nil && t.Def.Library == "" && t.IsKnown() && (slices.ContainsFunc(t.Def.Notes(), func(note types.ScopedNote) bool { return note.Form() == acsl.FormInvariant }) ||
		slices.ContainsFunc(t.Def.Members(), func(m *types.Member) bool {
			return m.HasAttribute("ContractInvariantMethod") || m.Kind == types.Method && len(p.Function(m).Invariants) > 0
		}))
}

// hasInvariant reports whether a type declares or inherits an invariant.
func (t *translator) hasInvariant(typ *types.Type) bool {
	for ; typ != nil; typ = typ.Base() {
		if len(t.invariants[typ]) > 0 {
			return true
		}
	}
	return false
}

// indexInvariants lowers the invariants of all types.
func (t *translator) indexInvariants() {
	for _, typ := range slices.Clone(t.mentioned.items) {
		if !declaresInvariant(typ, t.Program) {
			continue
		}
		if failure := types.Declined(func() { t.invariants[typ] = t.lowerInvariants(typ) }); failure != nil {
			t.invariants[typ] = []*invariant{{owner: typ, failure: failure}}
			for _, field := range instanceFields(typ) {
				for _, m := range t.fieldPlace(field).maps {
					t.readers[m] = append(t.readers[m], t.invariants[typ]...)
				}
			}
			continue
		}
		for _, own := range t.invariants[typ] {
			for _, v := range term.Collect(term.OpState, own.Cond) {
				if m := t.mapNamed[v.Name]; m != nil && m.class != fixed && !typ.IsValue() {
					t.readers[v] = append(t.readers[v], own)
				}
			}
		}
	}
	for _, typ := range t.mentioned.items {
		if len(t.invariants[typ]) > 0 {
			for _, super := range typ.Supertypes()[1:] {
				t.invariantsBelow[super] = append(t.invariantsBelow[super], t.invariants[typ]...)
			}
		}
	}
}

func (t *translator) lowerInvariants(typ *types.Type) []*invariant {
	var this value
	for _, leaf := range t.layout(typ) {
		this = append(this, term.State("$this"+leaf.path, leaf.sort))
	}
	var clauses []kernel.Clause
	t.facts = nil
	for _, note := range typ.Def.Notes() {
		if note.Form() == acsl.FormInvariant {
			names := &scope{t, note.Scope, typ.Substitution(), func(name string) (acsl.Value, bool) {
				return acsl.Value{Type: t.logicType(typ), Leaves: this}, name == "this"
			}}
			clauses = append(clauses, forInstance(names.subst, t.unit.Invariants, note.Annotation, acsl.Site{Scope: names})...)
		}
	}
	for _, m := range typ.Def.Members() {
		if m.Kind != types.Method || m.Static {
			continue
		}
		l := t.newLowerer(&procedure{Proc: &kernel.Proc{}, key: procKey{role: evaluates, member: m}})
		l.function, l.subst = t.Function(m), typ.Substitution()
		if l.function.Unsupported != nil && m.HasAttribute("ContractInvariantMethod") {
			panic(l.function.Unsupported)
		}
		l.locals[l.function.This] = &variable{leaves: this, typ: typ}
		for _, cond := range l.function.Invariants {
			clauses = append(clauses, kernel.Clause{Pos: cond.Place(), Text: "Contract.Invariant", Cond: l.holds(cond)})
		}
	}
	var invariants []*invariant
	for _, clause := range clauses {
		clause.Kind = KindClassInvariant
		invariants = append(invariants, &invariant{Clause: clause, owner: typ, this: this, facts: term.And(t.facts...)})
	}
	return invariants
}

// ownInvariants returns the clauses that the procedure's type declares and inherits, about this.
func (l *lowerer) ownInvariants() []kernel.Clause {
	var clauses []kernel.Clause
	if !l.hasInvariant(l.key.member.Owner) {
		return nil
	}
	this, _ := l.parameters[0].read(l.translator)
	for typ := l.key.member.Owner; typ != nil; typ = typ.Base() {
		for _, own := range l.invariants[typ] {
			clause := own.Clause
			clause.Cond = own.bind(own.Cond, this)
			clauses, l.facts = append(clauses, clause), append(l.facts, own.bind(own.facts, this))
		}
	}
	return clauses
}

// keepsInvariant reports whether a method assumes and restores the invariant of its receiver. An automatic accessor counts as a field.
func keepsInvariant(m *types.Member) bool {
	return m.Kind == types.Method && !m.Static && m.Access == types.Public && m.Backing == nil
}

// addInvariants extends the contract of a constructor or public method.
func (l *lowerer) addInvariants() {
	m, c := l.key.member, l.Contract
	l.facts = nil
	defer l.addFacts()
	if l.isConstructor() {
		for _, clause := range l.ownInvariants() {
			clause.Cond = term.Implies(isNull(kernel.E), clause.Cond)
			c.Ensures = append(c.Ensures, clause)
		}
	}
	if !keepsInvariant(m) || m.InLibrary() {
		return
	}
	clauses := l.ownInvariants()
	// This may be an instance of a subclass, with an invariant of its own.
	for _, below := range l.invariantsBelow[m.Owner] {
		if clause := below.Clause; !below.owner.IsValue() {
			clause.Cond = term.Implies(l.instanceOf(l.self, below.owner), below.bind(below.Cond, value{l.self}))
			clauses = append(clauses, clause)
		}
	}
	c.Requires, c.Ensures = slices.Concat(clauses, c.Requires), append(c.Ensures, clauses...)
}

func (l *lowerer) assertInvariants(at types.Placed, clauses []kernel.Clause, when *term.Term) {
	for _, clause := range clauses {
		l.assert(at, clause.Kind, term.Implies(when, clause.Cond), "the constructor establishes "+clause.Text)
	}
}

// exempt returns the object whose invariant the code at hand may break for a while, or null.
func (l *lowerer) exempt() *term.Term {
	if l.self == nil || l.key.role != runsCode || l.key.function != nil {
		return term.Zero
	}
	return l.self
}

func (l *lowerer) readersOf(maps []*term.Term) []*invariant {
	var found set[*invariant]
	for _, m := range maps {
		for _, reader := range l.readers[m] {
			found.add(reader)
		}
	}
	return found.items
}

// checkWrite asserts that a write preserves the invariant of every other object.
func (l *lowerer) checkWrite(at types.Placed, maps, keys []*term.Term, v value) {
	if l.key.member == nil || l.key.member.InLibrary() {
		return
	}
	for _, reader := range l.readersOf(maps) {
		if reader.failure != nil && keys[0] == l.exempt() {
			continue
		}
		written := map[*term.Term]*term.Term{}
		for i, m := range maps {
			written[m] = term.Store(m, keys, v[i])
		}
		preserved := func(object *term.Term) *term.Term {
			before := reader.bind(reader.Cond, value{object})
			after := reader.bind(term.Substitute(reader.Cond, written, term.Rebuild), value{object})
			return term.Implies(before, after)
		}
		if reader.failure == nil && !readsOnlyAt(reader.Cond, maps, reader.this[0]) {
			l.assertOthers(at, reader, preserved)
		} else if keys[0] != l.exempt() {
			l.assertPreserved(at, reader, term.Implies(l.isOther(keys[0], reader), preserved(keys[0])))
		}
	}
}

// readsOnlyAt reports whether a formula reads some maps in one block alone.
func readsOnlyAt(formula *term.Term, maps []*term.Term, block *term.Term) bool {
	only := true
	term.Walker(func(t *term.Term) bool {
		for i, arg := range t.Args {
			only = only && (!slices.Contains(maps, arg) || t.Op == term.OpSelect && i == 0 && t.Args[1] == block)
		}
		return only
	})(formula)
	return only
}

func (l *lowerer) isOther(object *term.Term, reader *invariant) *term.Term {
	return term.And(term.Ne(object, l.exempt()), l.instanceOf(object, reader.owner))
}

func (l *lowerer) assertPreserved(at types.Placed, reader *invariant, cond *term.Term) {
	l.emit(&kernel.Assert{Clause: kernel.Clause{
		Pos: at.Place(), Kind: KindClassInvariant, Cond: cond, Mode: kernel.CheckOnly,
		Text: "any other " + reader.owner.String() + " keeps " + reader.Text,
	}})
}

// assertOthers asserts something of an arbitrary other object, which a counterexample may pick.
func (l *lowerer) assertOthers(at types.Placed, reader *invariant, claim func(object *term.Term) *term.Term) {
	other := l.arbitrary(at, term.Ref, true)
	exists := term.And(term.Not(isNull(other)), term.Le(kernel.Frontier, other), l.isOther(other, reader))
	if self := l.exempt(); self != term.Zero && l.key.member.Owner.IsSubtypeOf(reader.owner) {
		for _, field := range instanceFields(reader.owner) {
			if field.Type.IsReference() && l.isOwned(field) {
				m := l.fieldPlace(field).maps[0]
				exists = term.And(exists, term.Or(isNull(term.Select(m, other)), term.Ne(term.Select(m, other), term.Select(m, self))))
			}
		}
	}
	l.assertPreserved(at, reader, term.Implies(term.And(exists, reader.bind(reader.facts, value{other})), claim(other)))
}

// watch is an invariant that a call must preserve, of one object or, if that is nil, of all others.
type watch struct {
	*invariant
	object *term.Term
}

// watchesOf lists what a method may break without a check of its own. The library's writes
// are not checked, and a method that is not public may leave its receiver's invariant broken.
func (l *lowerer) watchesOf(at types.Placed, m *types.Member, args []operand) []watch {
	var watches []watch
	switch {
	case len(l.readers) == 0:
	case m.InLibrary():
		for _, reader := range l.readersOf(l.libraryWrites(m, args)) {
			watches = append(watches, watch{reader, nil})
		}
	case !m.Static && m.Kind == types.Method && !keepsInvariant(m) && !m.Owner.IsValue() && args[0].value[0] != l.exempt():
		l.pinOperand(at, &args[0])
		affected := slices.Clone(l.invariantsBelow[m.Owner])
		for typ := m.Owner; typ != nil; typ = typ.Base() {
			affected = append(affected, l.invariants[typ]...)
		}
		for _, reader := range affected {
			if !reader.owner.IsValue() {
				watches = append(watches, watch{reader, args[0].value[0]})
			}
		}
	}
	return watches
}

// watchesOn lists the invariants that read a cell. Whoever passes it by reference answers for the writes to it.
func (l *lowerer) watchesOn(c cell) []watch {
	var watches []watch
	for _, reader := range l.readersOf(c.maps) {
		if reader.failure == nil && !readsOnlyAt(reader.Cond, c.maps, reader.this[0]) {
			watches = append(watches, watch{reader, nil})
		} else if c.keys[0] != l.exempt() {
			watches = append(watches, watch{reader, c.keys[0]})
		}
	}
	return watches
}

// preserving runs some statements, and asserts that they preserve some invariants.
func (l *lowerer) preserving(at types.Placed, watches []watch, run func()) {
	if len(watches) == 0 || l.inLogic || l.key.member != nil && l.key.member.InLibrary() && l.key.role != callsTarget {
		run()
		return
	}
	for i, w := range watches {
		if w.object != nil {
			watches[i].object = l.keep(at, value{w.object})[0]
		}
	}
	before, anyObject := l.labelName(&bind.Label{Name: "call"}), term.Sym("object", term.Ref)
	l.emit(&kernel.Mark{Pos: at.Place(), Label: before})
	run()
	for _, w := range watches {
		preserved := func(object *term.Term) *term.Term {
			earlier := term.Substitute(kernel.At(before, w.bind(w.Cond, value{anyObject})), map[*term.Term]*term.Term{anyObject: object}, term.Rebuild)
			return term.Implies(term.And(term.Not(kernel.FreshSince(before, object)), earlier), w.bind(w.Cond, value{object}))
		}
		if w.object == nil {
			l.assertOthers(at, w.invariant, preserved)
		} else {
			l.assertPreserved(at, w.invariant, term.Implies(l.isOther(w.object, w.invariant), preserved(w.object)))
		}
	}
}

// libraryWrites returns the maps that a call of the library may write in objects that exist already.
func (l *lowerer) libraryWrites(m *types.Member, args []operand) []*term.Term {
	var maps []*term.Term
	for _, arg := range args {
		switch {
		case m.Of != nil && m == m.Of.Getter.In(m.Owner) || m.Kind == types.Constructor || arg.typ == nil:
		case arg.location != nil:
		case arg.typ.Kind == types.Array:
			maps = append(maps, l.elementPlace(arg.typ).maps...)
		case arg.typ.Kind == types.Class && arg.typ.IsSubtypeOf(m.Owner):
			for _, field := range m.Owner.Fields(false) {
				maps = append(maps, l.fieldPlace(field).maps...)
			}
		}
	}
	return maps
}
