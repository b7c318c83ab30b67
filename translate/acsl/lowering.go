package acsl

import (
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// here labels the current state inside a term that reads another. No finished term has it.
const here = "Here"

// lowering is the context of a term. It is copied, not changed, on the way down.
type lowering struct {
	*Unit
	site  Site
	bound *binding
	// state is the label that an unlabelled state variable stands for.
	state string
	// labels maps the predefined labels that have a meaning here, or a definition's own, to kernel labels.
	labels map[string]string
	// hasResult says that \result is in scope, if the routine has one.
	hasResult bool
	// unrestricted are the leading quantifiers of a lemma. Their C# references range over all blocks, which only strengthens what is proved.
	unrestricted []*node
}

// binding is a logic variable.
type binding struct {
	name  string
	value value
	state string // the label that its unlabelled state variables stand for
	outer *binding
}

// at returns the context of an annotation at a site, with the predefined labels other than Here.
func (u *Unit) at(site Site, labels map[string]string) *lowering {
	labels[here] = here
	return &lowering{Unit: u, site: site, state: here, labels: labels}
}

func (l *lowering) bind(name string, v value) *lowering {
	inner := *l
	inner.bound = &binding{name, v, l.state, l.bound}
	return &inner
}

func (l *lowering) binding(name string) *binding {
	b := l.bound
	for b != nil && b.name != name {
		b = b.outer
	}
	return b
}

func (l *lowering) isCSharp() bool { return l.host.Objects != nil }

func (l *lowering) memory(at kernel.Pos, what string) Memory {
	if l.host.Memory == nil {
		fail(at, "%s has a meaning only in C", what)
	}
	return l.host.Memory
}

func (l *lowering) objects(at kernel.Pos, what string) Objects {
	if l.host.Objects == nil {
		fail(at, "%s has a meaning only in C#", what)
	}
	return l.host.Objects
}

// fresh returns a symbol for a variable that will be bound.
func (t *Theory) fresh(sort *term.Sort) *term.Term {
	t.symbols++
	return term.Sym("acsl."+strconv.Itoa(t.symbols), sort.Base())
}

// freshValue returns a value whose leaves are new symbols, and the condition that they are in range.
func (l *lowering) freshValue(at kernel.Pos, t *Type) (value, *term.Term) {
	v := compound(t)
	var ranges []*term.Term
	for _, sort := range t.sorts(at) {
		leaf := l.fresh(sort)
		v.Leaves, ranges = append(v.Leaves, leaf), append(ranges, term.InRange(sort, leaf))
	}
	return v, term.And(ranges...)
}

// declare binds logic variables, and returns their symbols and the condition that they are of their types.
func (l *lowering) declare(quantifier *node) (inner *lowering, syms []*term.Term, typed *term.Term) {
	inner = l
	var conditions []*term.Term
	for _, b := range quantifier.binders {
		v, inRange := l.freshValue(b.Pos, l.variableType(b.typ))
		if v.Type.Kind == KindRef && !slices.Contains(l.unrestricted, quantifier) {
			// The static type must not be the variable's own yet, or the host would take it for granted.
			typed := l.cast(b.Pos, scalar(l.resolve(&typeExpr{Pos: b.Pos, name: "object"}), v.leaf()), v.Type)
			inRange = term.Or(term.Eq(v.leaf(), term.Zero), term.And(term.Eq(typed.leaf(), v.leaf()), term.Le(kernel.Frontier, v.leaf())))
		}
		inner, syms, conditions = inner.bind(b.name, v), append(syms, v.Leaves...), append(conditions, inRange)
	}
	return inner, syms, term.And(conditions...)
}

// label resolves a label as written to a kernel label.
func (l *lowering) label(at kernel.Pos, name string) string {
	if label, found := l.labels[name]; found {
		return label
	}
	switch name {
	case "Pre", "Old", "Post", here:
		fail(at, "the label %s has no meaning here", name)
	}
	if l.site.Label != nil {
		if label, found := l.site.Label(name); found {
			return label
		}
	}
	if name == "Init" {
		decline(at, "the label Init")
	}
	panic(bad(at, "unknown label %s", name))
}

// inState lowers a term for the state at a label.
func (l *lowering) inState(label string, lower func(*lowering) value) value {
	if label == l.state {
		return lower(l)
	}
	inner := *l
	inner.state = label
	return lower(&inner).pinned(label)
}

// readAt returns a term of the host, which speaks of the current state, as read at a label.
func (l *lowering) readAt(label string, t *term.Term) *term.Term {
	if label == "" || label == l.state {
		return t
	}
	return kernel.At(label, t)
}

// finish drops the label that only this package knows.
func finish(t *term.Term) *term.Term {
	return term.Replacer(func(u *term.Term) *term.Term {
		switch {
		case !u.Has(term.OpState):
			return u
		case u.Op == term.OpState && strings.HasSuffix(u.Name, "@"+here):
			current, _ := kernel.Snapshot(u)
			return current
		}
		return nil
	}, term.Rebuild)(t)
}

var logicTypes = map[string]*Type{"integer": Integer, "real": Real, "boolean": Boolean}

// typeNamed finds a type of the logic or of the host, or returns nil.
func (l *lowering) typeNamed(name string, args []*Type) *Type {
	if t := logicTypes[name]; t != nil {
		return t
	}
	if t := l.logicType(name); t != nil {
		return t
	}
	if t := l.site.Scope.TypeNamed(name, args); t != nil {
		return t
	}
	if name == "complex" || strings.Contains(name, "_Complex") {
		return Complex
	}
	return nil
}

// isType reports whether a name means a type rather than a value.
func (l *lowering) isType(name string) bool {
	if l.typeNamed(name, nil) == nil {
		return false
	}
	_, found, err := l.site.Scope.Lookup(name)
	return !found && err == nil
}

func (l *lowering) resolve(t *typeExpr) *Type {
	switch {
	case t.elem == nil:
		return l.resolveName(t)
	case t.rank == 0:
		l.memory(t.Pos, "a pointer type")
		return PointerTo(l.resolve(t.elem))
	case l.isCSharp():
		return l.host.Objects.ArrayOf(l.resolve(t.elem), t.rank)
	case t.length == nil:
		return ArrayOf(l.resolve(t.elem), -1)
	}
	length, isConstant := l.integer(t.length).Int64()
	if !isConstant || length < 0 || length >= 1<<31 {
		fail(t.length.Pos, "the length of an array must be a constant from 0 to 2^31 - 1")
	}
	return ArrayOf(l.resolve(t.elem), length)
}

func (l *lowering) resolveName(t *typeExpr) *Type {
	if t.name[0] == '\\' || (t.name == "set" && len(t.args) == 1) {
		decline(t.Pos, "the type %s here", t.name)
	}
	var args []*Type
	for _, arg := range t.args {
		args = append(args, l.resolve(arg))
	}
	found := l.typeNamed(t.name, args)
	if found == nil {
		fail(t.Pos, "unknown type %s", t.name)
	}
	return found
}

// variableType resolves the type of a logic variable, in which a C array with no length is a pointer.
func (l *lowering) variableType(t *typeExpr) *Type {
	resolved := l.resolve(t)
	switch {
	case resolved.Kind == KindArray && resolved.Len < 0:
		return PointerTo(resolved.Elem)
	case resolved.Kind == KindVoid:
		fail(t.Pos, "a logic variable cannot have type void")
	}
	return resolved
}
