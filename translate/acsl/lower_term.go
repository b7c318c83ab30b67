package acsl

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// lower returns the value of a term. What lies in memory is not loaded yet.
func (l *lowering) lower(n *node) value {
	if l.depth > maxHeight {
		fail(n.Pos, "the term, with the definitions that it uses, is more than %d operators deep", maxHeight)
	}
	l.depth++
	defer func() { l.depth-- }()
	switch n.shape {
	case shapeName:
		return l.name(n)
	case shapeNumber:
		return l.number(n)
	case shapeChar:
		return l.char(n)
	case shapeString:
		return l.text(n)
	case shapeUnary:
		return l.lift(n, n.args, func(v []value) value { return l.unary(n, v[0]) })
	case shapeBinary:
		return l.binary(n)
	case shapeChain:
		return boolean(l.chain(n))
	case shapeConditional:
		return l.conditional(n)
	case shapeCast:
		to := l.resolve(n.typ)
		return l.lift(n, n.args, func(v []value) value { return l.cast(n.Pos, v[0], to) })
	case shapeIs:
		is, err := l.objects(n.Pos, "is").Is(l.operand(n.args[0]).Value, l.resolve(n.typ))
		check(n.Pos, err)
		return boolean(is)
	case shapeMember, shapeArrow:
		return l.selection(n)
	case shapeIndex:
		return l.subscript(n)
	case shapeCall:
		return l.call(n)
	case shapeBinder:
		return l.binder(n)
	case shapeLet:
		return l.bind(n.text, l.lower(n.args[0])).lower(n.args[1])
	case shapeRange:
		return l.interval(n, nil)
	case shapeSet:
		return l.union(n.Pos, l.lowerEach(n.args))
	case shapeComprehension:
		return l.comprehension(n)
	case shapeUpdate:
		return l.update(n)
	default:
		panic(bad(n.Pos, "a type is not a term"))
	}
}

func (l *lowering) lowerEach(nodes []*node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = l.lower(n)
	}
	return values
}

// operand returns the loaded value of a term that is not a set.
func (l *lowering) operand(n *node) value { return l.load(n.Pos, l.lower(n)) }

// predicate returns the truth of a term.
func (l *lowering) predicate(n *node) *term.Term { return l.truth(n.Pos, l.lower(n)) }

// integer returns the value of a term that must be an integer.
func (l *lowering) integer(n *node) *term.Term { return l.integerOf(n.Pos, l.lower(n)) }

func (l *lowering) name(n *node) value {
	if n.labels != nil {
		return l.apply(n, nil)
	}
	if b := l.binding(n.text); b != nil {
		v := l.renamed(b.value)
		if b.state != l.state {
			v = v.pinned(b.state)
		}
		return v
	}
	switch n.text {
	case `\true`, `\false`:
		return boolean(term.BoolLit(n.text == `\true`))
	case `\null`:
		return compound(Null)
	case `\nothing`, `\empty`:
		return l.union(n.Pos, nil)
	case `\plus_infinity`, `\minus_infinity`, `\NaN`:
		return l.specialFloat(n)
	case `\result`:
		return l.result(n.Pos)
	case "true", "false", "null":
		if l.isCSharp() {
			return l.name(newNode(n.Pos, shapeName, `\`+n.text))
		}
	}
	if v, found := l.lookup(n); found {
		return v
	}
	return l.apply(n, nil)
}

func (l *lowering) lookup(n *node) (value, bool) {
	v, found, err := l.site.Scope.Lookup(n.text)
	check(n.Pos, err)
	return value{Value: v}, found
}

func (l *lowering) result(at kernel.Pos) value {
	switch {
	case !l.hasResult:
		fail(at, `\result has a meaning only in a postcondition`)
	case l.site.Result == nil:
		fail(at, `\result has no meaning where nothing is returned`)
	}
	// The result is the same in every state, \old's too.
	result := value{Value: *l.site.Result}
	if l.state != here {
		return result.pinned(here)
	}
	return result
}

// dottedName returns the text of a.b.c, or "" if n is anything else.
func dottedName(n *node) (root *node, name string) {
	var parts []string
	for ; n.shape == shapeMember; n = n.args[0] {
		if parts = append(parts, n.text); len(parts) > maxTypeTokens {
			return n, ""
		}
	}
	if n.shape != shapeName {
		return n, ""
	}
	parts = append(parts, n.text)
	slices.Reverse(parts)
	return n, strings.Join(parts, ".")
}

// namedType returns the type that a term spells, unless it starts with the name of a value.
func (l *lowering) namedType(n *node) *Type {
	if n.shape == shapeType {
		return l.resolve(n.typ)
	}
	root, name := dottedName(n)
	if name == "" || name[0] == '\\' || l.binding(root.text) != nil {
		return nil
	}
	if _, found := l.lookup(root); found {
		return nil
	}
	return l.typeNamed(name, nil)
}

func (l *lowering) binder(n *node) value {
	if n.text == `\lambda` {
		return value{Value: Value{Type: Void}, lambda: &closure{n, l}}
	}
	inner, syms, typed := l.declare(n)
	body := inner.predicate(n.args[0])
	if n.text == `\forall` {
		return boolean(term.Forall(syms, term.Implies(typed, body)))
	}
	return boolean(term.Exists(syms, term.And(typed, body)))
}

// applyClosure lowers the body of a \lambda for some arguments.
func (l *lowering) applyClosure(at kernel.Pos, f *closure, args []value) value {
	binders := f.syntax.binders
	if len(args) != len(binders) {
		fail(at, "the function takes %d arguments, not %d", len(binders), len(args))
	}
	l.spend(at)
	inner := f.env
	for i, b := range binders {
		inner = inner.bind(b.name, l.convert(at, args[i], f.env.variableType(b.typ)))
		inner.bound.state = l.state
	}
	result := inner.lower(f.syntax.args[0])
	if inner.state != l.state {
		return result.pinned(inner.state)
	}
	return result
}

func (l *lowering) conditional(n *node) value {
	condition, a, b := l.predicate(n.args[0]), l.lower(n.args[1]), l.lower(n.args[2])
	if a.set != nil || b.set != nil {
		return l.union(n.Pos, []value{guarded(condition, a), guarded(term.Not(condition), b)})
	}
	a, b = l.load(n.Pos, a), l.load(n.Pos, b)
	t := l.commonType(n.Pos, a, b)
	a, b = l.convert(n.Pos, a, t), l.convert(n.Pos, b, t)
	return choose(condition, a, b)
}

// choose returns a or b, which are loaded and of one type.
func choose(condition *term.Term, a, b value) value {
	chosen := compound(a.Type)
	for i := range a.Leaves {
		chosen.Leaves = append(chosen.Leaves, term.Ite(condition, a.Leaves[i], b.Leaves[i]))
	}
	return chosen
}

func (l *lowering) binary(n *node) value {
	switch n.text {
	case "&&", "||":
		parts := make([]*term.Term, len(n.args))
		for i, arg := range n.args {
			parts[i] = l.predicate(arg)
		}
		if n.text == "&&" {
			return boolean(term.And(parts...))
		}
		return boolean(term.Or(parts...))
	case "==>":
		return boolean(term.Implies(l.predicate(n.args[0]), l.predicate(n.args[1])))
	case "<==>":
		return boolean(term.Eq(l.predicate(n.args[0]), l.predicate(n.args[1])))
	case "^^":
		return boolean(term.Ne(l.predicate(n.args[0]), l.predicate(n.args[1])))
	case `\in`:
		return boolean(l.subset(n.Pos, l.lower(n.args[0]), l.lower(n.args[1])))
	}
	return l.lift(n, n.args, func(v []value) value { return l.arithmetic(n.Pos, n.text, v[0], v[1]) })
}
