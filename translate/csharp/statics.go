package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// Before a class starts, its static fields hold arbitrary values that nothing can see: code starts the class before
// it reads one, an annotation reads the default instead, and the class's SFI begins by writing the defaults.

// staticClass is a class whose initialisation can be observed.
type staticClass struct {
	*kernel.Class
	typ   *types.Type
	start *procedure
	// failed says that the initialisation has thrown. It is nil where a fault there is simply an obligation.
	failed *term.Term
}

func hasStaticConstructor(t *types.Type) bool {
	return t.Def.Library == "" && len(t.Declares(types.StaticConstructorName)) > 0
}

// staticClass returns nil for a class with nothing to initialise, unless an annotation asks whether it has started.
func (t *translator) staticClass(typ *types.Type) *staticClass {
	class, known := t.classes[typ]
	if known {
		return class
	}
	if t.classes[typ] = nil; t.Initialiser(typ, true) == nil && !t.observed.has(typ) {
		return nil
	}
	started, isNew := t.scalar(mapName("started", typ.FullName()), term.Bool)
	if isNew {
		t.startedFlags = append(t.startedFlags, started)
	}
	class = &staticClass{typ: typ, start: t.proc(procKey{role: startsClass, class: typ})}
	class.Class = &kernel.Class{Name: typ.FullName(), Started: started, SFI: class.start.ID}
	throws := slices.ContainsFunc(typ.Declares(types.StaticConstructorName), func(m *types.Member) bool { return m.Source.Holds("throw") })
	if throws || t.caught.has(typ) || t.namesFailure || t.opts.runnable {
		if class.failed, isNew = t.scalar(mapName("failed", typ.FullName()), term.Bool); isNew {
			t.failedFlags = append(t.failedFlags, class.failed)
		}
	}
	t.classes[typ], t.classOrder, t.program.Classes = class, append(t.classOrder, class), append(t.program.Classes, class.Class)
	return class
}

func (t *translator) started(typ *types.Type) *term.Term {
	if class := t.staticClass(typ); class != nil {
		return class.Started
	}
	return term.True
}

// initialises reports whether the procedure is part of a class's own static initialisation.
func (p *procedure) initialises(typ *types.Type) bool {
	m := p.key.member
	return p.key.role == startsClass && p.key.class == typ || m != nil && p.key.function == nil && m.Owner == typ && m.Kind == types.Constructor && m.Static
}

// start is a use of a class that starts its initialisation.
func (l *lowerer) start(at types.Placed, typ *types.Type) {
	class := l.staticClass(typ)
	if class == nil || l.inLogic || l.initialises(typ) {
		return
	}
	if l.isGhost() && hasStaticConstructor(typ) {
		l.leaveUnstarted(at, class)
		return
	}
	if l.handles(nil) && l.handles(l.System(failedClass.exception)) {
		learn(l.world, &l.caught, typ)
	}
	l.emit(&kernel.Init{Pos: at.Place(), Class: class.Name})
	l.callees, l.mutations = append(l.callees, class.start), l.mutations+1
	if class.failed != nil {
		l.require(at, failedClass, term.Not(class.failed), "the initialisation of "+typ.String()+" succeeds")
	}
}

// startIfStrict is a call or creation, which starts only a class with a static constructor.
func (l *lowerer) startIfStrict(at types.Placed, typ *types.Type) {
	if typ.Def != nil && hasStaticConstructor(typ) {
		l.start(at, typ)
	}
}

// namesOwnFlag reports whether a member's contract asks if its own class has started. The
// call is then taken to begin just before that start, and otherwise just after it.
func (t *translator) namesOwnFlag(m *types.Member) bool {
	if m.Contract == nil || t.opts.runnable || !m.Static {
		return false
	}
	tokens := m.Contract.Tokens
	for i := range max(0, len(tokens)-3) {
		if tokens[i].Text == `\class_initialized` && tokens[i+2].Text == m.Owner.Def.Name && tokens[i+3].Text == ")" {
			return true
		}
	}
	return false
}

func (l *lowerer) startsOwnClass() bool {
	return l.key.function == nil && l.namesOwnFlag(l.key.member) && hasStaticConstructor(l.key.member.Owner)
}

// addMainCondition says that no other class with a static constructor has started when Main does,
// apart from those that are used by what runs before it.
func (l *lowerer) addMainCondition() {
	m := l.key.member
	if !isMain(m) {
		return
	}
	for _, d := range l.Defs {
		if d != m.Owner.Def && len(d.Params) == 0 && hasStaticConstructor(d.Self) && !l.early.has(d.Self) {
			clause := kernel.Clause{Pos: l.Pos, Cond: term.Not(l.started(d.Self)), Mode: kernel.Admitted}
			if l.Inline {
				l.Contract.Entry = append(l.Contract.Entry, clause)
				continue
			}
			clause.Kind, clause.Text, clause.Mode = kernel.KindPrecondition, d.Name+" has not started, as on entry to the program", kernel.Proved
			l.Contract.Requires = append(l.Contract.Requires, clause)
		}
	}
}

func isMain(m *types.Member) bool { return m.Static && m.Name == "Main" }

// noteEarlyStarts learns which classes are used by module initialisers, or by the initialisation of the class of Main.
func (t *translator) noteEarlyStarts() {
	var roots []*procedure
	for _, p := range t.queue {
		if p.key.role == startsClass && slices.ContainsFunc(p.key.class.Declares("Main"), isMain) || p.key.role == runsCode && p.key.member.HasAttribute("ModuleInitializer") {
			roots = append(roots, p)
		}
	}
	for _, p := range reachable(roots...) {
		if p.key.role == startsClass {
			learn(t.world, &t.early, p.key.class)
		} else if p.key.member.HasAttribute("ModuleInitializer") {
			learn(t.world, &t.early, p.key.member.Owner)
		}
	}
}

// requireNoFailedClass makes callers show what a method's own proof takes for granted: that no class it uses has failed to start.
func (t *translator) requireNoFailedClass() {
	for _, p := range t.queue {
		if len(t.failedFlags) == 0 || p.Inline || !p.HasBody {
			continue
		}
		for _, callee := range reachable(p) {
			if class := t.classes[callee.key.class]; callee.key.role == startsClass && class.failed != nil {
				p.Contract.Requires = append(p.Contract.Requires, kernel.Clause{
					Pos: p.Pos, Kind: kernel.KindPrecondition, Text: "the initialisation of " + class.typ.String() + " has not failed", Cond: term.Not(class.failed),
				})
			}
		}
	}
}

// startClass is the body of a class's SFI.
func (l *lowerer) startClass() {
	typ := l.key.class
	for _, field := range typ.Fields(true) {
		l.clear(l, l.fieldPlace(field), staticBlock)
	}
	initialiser, failed := l.Initialiser(typ, true), l.staticClass(typ).failed
	if initialiser == nil {
		return
	}
	handler := &bind.Label{Name: "failed"}
	if failed != nil {
		l.tries = []*try{{catches: []*types.Type{l.System("Exception")}, handler: handler}}
	}
	if l.dispatch(l, initialiser, nil, nil, true); failed != nil {
		l.emit(&kernel.Return{Pos: l.Pos})
		l.placeLabel(l, handler)
		l.assign(l, value{kernel.E, failed}, value{term.Zero, term.True})
	}
}

// settledValue returns the one expression that a readonly static field ever receives, if no code can see the field before that.
func (t *translator) settledValue(field *types.Member) bind.Expr {
	stores := t.Stores(field)
	if !field.ReadOnly || len(stores) != 1 || field.Value == nil || t.unsettled.has(field) {
		return nil
	}
	return stores[0]
}

// settled adds to a read of a static field what its initialiser says of it.
func (t *translator) settled(field *types.Member, v value) (known value, fact *term.Term, isConstant bool) {
	switch stored := t.settledValue(field).(type) {
	case nil:
	case *bind.Literal:
		return value{stored.Value}, term.True, true
	case *bind.Text:
		object, fact := t.literal(stored.Value)
		return value{object}, fact, true
	default:
		if creation(stored) != nil {
			return v, term.And(term.Not(isNull(v[0])), t.madeAs(field, v[0])), false
		}
	}
	return v, term.True, false
}

func (l *lowerer) loadStatic(at types.Placed, c cell, v value, fact *term.Term) value {
	l.statics = append(l.statics, c.field)
	more, isConstant := term.True, false
	if !l.initialises(c.holder) && c.typ == c.field.Type {
		v, more, isConstant = l.settled(c.field, v)
	}
	started := l.started(c.holder)
	if l.inLogic && !isConstant {
		l.assume(at, term.Implies(started, term.And(fact, more)))
		return choose(started, v, l.defaultOf(c.typ))
	}
	if l.assume(at, term.And(fact, more)); started == term.True {
		return v
	}
	// Another class may start between this read and the use of its value.
	return l.keep(at, v)
}

// staticValue reads a constant, static field or static property in an annotation.
func (t *translator) staticValue(m *types.Member) acsl.Value {
	if m.Backing != nil {
		m = m.Backing.In(m.Owner)
	}
	switch {
	case m.Kind == types.Constant:
		return t.constantValue(t.Constant(m), m.Type)
	case m.Kind == types.Property && m.Getter != nil:
		return t.evaluate(m.Getter.In(m.Owner), nil, nil)
	case m.Kind != types.Field:
		types.Fail(nowhere, "%s has no value", m)
	}
	cells, fact := cell{t.fieldPlace(m), value{staticBlock}}.read(t)
	v, more, isConstant := t.settled(m, cells)
	if started := t.started(m.Owner); !isConstant {
		v, more = choose(started, v, t.defaultOf(m.Type)), term.Implies(started, term.And(fact, more))
	}
	t.note(more)
	return acsl.Value{Type: t.logicType(m.Type), Leaves: v, Cells: cells}
}

// noteInitialising learns which readonly static fields can be read before their class has finished starting.
func (t *translator) noteInitialising() {
	for _, class := range t.classOrder {
		fields := slices.DeleteFunc(class.typ.Fields(true), func(field *types.Member) bool { return !field.ReadOnly })
		if len(fields) == 0 {
			continue
		}
		for _, p := range reachable(class.start) {
			for _, field := range fields {
				if p.isUnknownCode() || !p.initialises(class.typ) && slices.Contains(p.statics, field) {
					learn(t.world, &t.unsettled, field)
				}
			}
		}
	}
}

// isUnknownCode reports whether the procedure stands for code of the program, or beyond it, that cannot be seen.
func (p *procedure) isUnknownCode() bool {
	if p.HasBody {
		return len(p.Body) == 1 && slices.ContainsFunc(p.Body, func(s kernel.Stmt) bool { _, ok := s.(*kernel.Unsupported); return ok })
	}
	return !p.key.member.InLibrary() || p.key.member.Contract == nil
}
