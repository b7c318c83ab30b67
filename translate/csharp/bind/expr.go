package bind

import (
	"slices"
	"strings"

	"vcgen/kernel/term"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// value binds an expression that must have a type of its own.
func (b *binder) value(written syntax.Expr) Expr { return b.settled(b.expr(written)) }

func (b *binder) settled(e Expr) Expr { return b.convert(e, b.typeOf(e)) }

// operand binds an expression whose type may come from the other operand.
func (b *binder) operand(written syntax.Expr) Expr {
	e := b.expr(written)
	if e.Type() != nil {
		return b.settled(e)
	}
	return e
}

// expr binds an expression, which may be pending until it is converted.
func (b *binder) expr(written syntax.Expr) Expr {
	switch e := written.(type) {
	case *syntax.Name, *syntax.Select:
		return b.readable(b.entity(e, alone))
	case *syntax.Literal:
		return b.literal(e)
	case *syntax.StringLiteral:
		if e.IsChar {
			return &Literal{as(e, b.Char), term.IntLit(int64(e.Value.Units()[0]))}
		}
		return &Text{as(e, b.String), e.Value}
	case *syntax.Interpolation:
		return b.interpolation(e)
	case *syntax.Call:
		return b.call(e)
	case *syntax.Index:
		return b.readable(b.index(e))
	case *syntax.IfPresent:
		return b.ifPresent(e)
	case *syntax.Present:
		return b.present
	case *syntax.Unary:
		return b.prefixOrPostfix(e)
	case *syntax.Binary:
		return b.infix(e)
	case *syntax.Assign:
		return b.assignment(e)
	case *syntax.Conditional:
		cond := b.condition(b.expr(e.Cond))
		return b.choice(e, []Expr{b.expr(e.Then), b.expr(e.Else)}, func(t *types.Type, arms []Expr) Expr {
			return b.conditional(e, t, cond, arms[0], arms[1])
		})
	case *syntax.TypeOp:
		return b.typeOp(e)
	case *syntax.Is:
		return b.let(b.value(e.Value), func(value Expr) Expr { return b.pattern(value, e.Pattern) })
	case *syntax.Match:
		natural, _ := b.match(e)
		return natural
	case *syntax.New:
		return b.creation(e)
	case *syntax.NewArray:
		return b.newArray(e)
	case *syntax.Collection:
		return b.collection(e)
	case *syntax.Lambda:
		return &lambda{typed: as(e, nil), written: e, site: *b}
	case *syntax.Tuple:
		return b.tupleLiteral(e, true)
	case *syntax.Untranslated:
		types.Decline(e, "%s", e.What)
	}
	types.Fail(written, "an expression is expected here")
	return nil
}

func (b *binder) interpolation(e *syntax.Interpolation) Expr {
	result := b.value(e.Parts[0])
	for _, part := range e.Parts[1:] {
		if literal, ok := part.(*syntax.StringLiteral); !ok || literal.Value != "" {
			result = b.concat(e, result, b.formattedText(b.value(part)))
		}
	}
	return result
}

func (b *binder) infix(e *syntax.Binary) Expr {
	x, y := b.operand(e.Left), b.operand(e.Right)
	switch e.Op {
	case "&&", "||":
		return b.logical(e, e.Op, x, y)
	case "??":
		return b.coalesce(e, x, y)
	}
	return b.binary(e, e.Op, x, y)
}

func (b *binder) prefixOrPostfix(e *syntax.Unary) Expr {
	switch e.Op {
	case "++", "--":
		return b.increment(e)
	case "()":
		return b.expr(e.Operand)
	case "checked", "unchecked":
		inner := *b
		inner.checked, inner.unchecked = e.Op == "checked", e.Op == "unchecked"
		return inner.expr(e.Operand)
	case "throw":
		exception := b.exception(e.Operand)
		return &pending{as(e, nil), "a throw expression", func(t *types.Type) Expr { return &Throw{as(e, t), exception} }}
	case "^":
		types.Decline(e, "an index from the end")
	}
	if e.Postfix {
		return b.expr(e.Operand)
	}
	operand := b.value(e.Operand)
	// The least int and the least long have no positive literal of their type.
	if written, ok := e.Operand.(*syntax.Literal); ok && e.Op == "-" && !strings.ContainsAny(written.Text, "uU") {
		t := map[*types.Type]*types.Type{b.UInt: b.Int, b.ULong: b.Long}[operand.Type()]
		if literal, _ := operand.(*Literal); t != nil && literal.Value == term.Number(term.Int, t.Sort.Lo.Neg()) {
			return &Literal{as(e, t), term.Number(term.Int, *t.Sort.Lo)}
		}
	}
	return b.unary(e, e.Op, operand)
}

func (b *binder) exception(written syntax.Expr) Expr {
	return b.convert(b.expr(written), b.System("Exception"))
}

func (b *binder) throwNew(at types.Placed, t *types.Type, exception string) Expr {
	return &Throw{as(at, t), &New{typed: as(at, b.Library(exception))}}
}

func (b *binder) typeOp(e *syntax.TypeOp) Expr {
	switch {
	case e.Op == "typeof":
		types.Decline(e, "reflection")
	case e.Type == nil:
		return &pending{as(e, nil), "default", func(t *types.Type) Expr { return defaultOf(e, t) }}
	}
	t := b.resolve(e.Type)
	switch e.Op {
	case "default":
		return defaultOf(e, t)
	case "sizeof":
		return b.sizeOf(e, t.Underlying())
	case "cast":
		return b.cast(e, b.expr(e.Operand), t)
	}
	if t.IsValue() && t.NullableOf() == nil {
		types.Fail(e, "as needs a type that has null, not %s", t)
	}
	return b.let(b.value(e.Operand), func(value Expr) Expr {
		test, narrowed := b.typeTest(e, value, unwrapped(t))
		return &Cond{as(e, t), test, b.convert(narrowed, t), defaultOf(e, t)}
	})
}

func (b *binder) sizeOf(at types.Placed, t *types.Type) Expr {
	switch t.Kind {
	case types.Bool:
		return b.integer(at, 1)
	case types.Float:
		return b.integer(at, t.Sort.Bits/8)
	case types.Integer:
		return b.integer(at, t.Sort.Hi.Sub(*t.Sort.Lo).Big().BitLen()/8)
	}
	types.Decline(at, "unsafe code")
	return nil
}

func (b *binder) ifPresent(e *syntax.IfPresent) Expr {
	subject, keep := b.value(e.Of), b.let
	if t := subject.Type(); t.Kind == types.Parameter && !t.IsReference() && b.isVariable(subject) {
		// It may be a struct, which the call changes in place.
		b.receiver(subject, b.Object.Declares("ToString")...)
		keep = b.alias
	}
	return keep(subject, func(of Expr) Expr {
		inner := *b
		inner.present = present(of)
		then := inner.value(e.Then)
		t := then.Type()
		if t.IsValue() && t.NullableOf() == nil {
			t = b.Nullable(t)
		}
		return &Cond{as(e, t), b.isNull(of), &Default{as(e, t)}, b.convert(then, t)}
	})
}

// tableName is the library's type of a field that holds a cell for each key.
const tableName = "System.Runtime.Table`2"

// IsTable reports whether a field is a table of the library model.
func IsTable(field *types.Member) bool { return field.Type.Is(tableName) }

func (b *binder) index(e *syntax.Index) Expr {
	of := b.readable(b.entity(e.Of, qualifier))
	t := b.typeOf(of)
	if table, ok := of.(*FieldRef); ok && IsTable(table.Field) {
		return &FieldRef{as(e, t.Args[1]), table.Of, table.Field, b.convert(b.expr(e.Args[0].Value), t.Args[0])}
	}
	if t = searchedType(of); t.Kind == types.Array {
		return b.element(e, of)
	}
	indexers, args := t.Lookup(types.IndexerName, b.visibleThrough(of)), b.actuals(e.Args)
	best := b.best(e, seenFrom(t, indexers), nil, args)
	if best == nil {
		b.noOverload(e, t.String()+"'s indexer", mayHaveMore(t, ""), args)
	}
	best.method.Type.Known(e)
	return b.property(e, of, best.method.Slot(), b.arguments(e, best, args))
}

func (b *binder) element(e *syntax.Index, array Expr) Expr {
	t := array.Type()
	if len(e.Args) != t.Rank {
		types.Fail(e, "%s takes %d indices", t, t.Rank)
	}
	if back, ok := e.Args[0].Value.(*syntax.Unary); ok && back.Op == "^" && t.Rank == 1 {
		return b.fromEnd(e, array, back)
	}
	element := &Element{typed: as(e, t.Elem), Of: array}
	for _, arg := range e.Args {
		element.Indices = append(element.Indices, b.size(arg.Value))
	}
	return element
}

// fromEnd binds array[^n].
func (b *binder) fromEnd(at types.Placed, array Expr, back *syntax.Unary) Expr {
	kept := b.temporary(at, array.Type())
	length := b.memberOf(at, b.use(at, kept), "Length", nil, alone)
	index := &Binary{typed: as(at, b.Int), Op: "-", Left: length, Right: b.convert(b.expr(back.Operand), b.Int)}
	if _, isConstant := index.Right.(*Literal); !isConstant {
		types.Decline(back, "an index from the end that is not a constant")
	}
	return &Element{as(at, array.Type().Elem), &Let{as(at, array.Type()), kept, array, b.use(at, kept)}, []Expr{index}}
}

// size binds an index or a length.
func (b *binder) size(written syntax.Expr) Expr {
	e := b.expr(written)
	if t := b.promoted(b.integers(), e); t != nil {
		return b.convert(e, t)
	}
	return b.convert(e, b.Int)
}

// initialValue binds the initialiser of a variable, which may be the items of an array.
func (b *binder) initialValue(written syntax.Expr, t *types.Type) Expr {
	braces, ok := written.(*syntax.Braces)
	if !ok {
		return b.convert(b.forDeclaredType(written), t)
	}
	if t.Kind != types.Array {
		types.Fail(written, "only an array can be initialised with braces")
	}
	return b.filledArray(braces, t.Elem, t.Rank)
}

func (b *binder) newArray(e *syntax.NewArray) Expr {
	var elem *types.Type
	if e.Elem != nil {
		elem = b.resolve(e.Elem)
	}
	var sizes []Expr
	for _, size := range e.Sizes {
		sizes = append(sizes, b.size(size))
	}
	if e.Init == nil {
		if len(sizes) == 0 {
			types.Fail(e, "the array needs a size")
		}
		return &NewArray{as(e, elem.ArrayOf(e.Rank).Known(e)), sizes, nil}
	}
	array := b.filledArray(e.Init, elem, e.Rank)
	for i, size := range sizes {
		written, isLiteral := size.(*Literal)
		if counted, _ := array.Sizes[i].(*Literal); !isLiteral || written.Value != counted.Value {
			types.Fail(size, "the size must be the constant %v", counted.Value)
		}
	}
	return array
}

// filledArray binds nested braces. With a nil elem the items give the type.
func (b *binder) filledArray(braces *syntax.Braces, elem *types.Type, rank int) *NewArray {
	array := &NewArray{}
	for level := []syntax.Expr{braces}; ; {
		if len(array.Sizes) == rank {
			for _, item := range level {
				array.Items = append(array.Items, b.expr(item))
			}
			break
		}
		var next []syntax.Expr
		count := 0
		for i, row := range level {
			items, ok := row.(*syntax.Braces)
			if !ok || i > 0 && len(items.Items) != count {
				types.Fail(row, "a row in braces, as long as the others, is expected here")
			}
			next, count = append(next, items.Items...), len(items.Items)
		}
		level, array.Sizes = next, append(array.Sizes, b.integer(braces, count))
	}
	if elem == nil {
		if elem = b.commonType(array.Items...); elem == nil {
			types.Fail(braces, "the items have no common type")
		}
	}
	for i, item := range array.Items {
		array.Items[i] = b.convert(item, elem)
	}
	array.typed = as(braces, elem.ArrayOf(rank).Known(braces))
	return array
}

// collection binds a collection expression, which can become an array or a list.
func (b *binder) collection(e *syntax.Collection) Expr {
	var items []Expr
	for _, item := range e.Items {
		items = append(items, b.expr(item))
	}
	site := *b
	return &pending{as(e, nil), "the collection", func(t *types.Type) Expr {
		arrayType := t
		if t.Is(listName) {
			arrayType = t.Args[0].ArrayOf(1)
		} else if t.Kind != types.Array || t.Rank != 1 || len(items) == 0 {
			// An empty array may be one that is shared, and so not new.
			types.Decline(e, "this collection expression for %s", t)
		}
		array := &NewArray{as(e, arrayType), []Expr{site.integer(e, len(items))}, make([]Expr, len(items))}
		for i, item := range items {
			if array.Items[i] = site.implicit(item, arrayType.Elem); array.Items[i] == nil {
				return nil
			}
		}
		if t == arrayType {
			return array
		}
		return &New{as(e, t), site.best(e, t.Declares(types.ConstructorName), nil, plain([]Expr{array})).method, []Argument{{0, array}}}
	}}
}

func (b *binder) creation(e *syntax.New) Expr {
	if e.Type != nil {
		return b.create(e, b.resolve(e.Type))
	}
	site := *b
	return &pending{as(e, nil), "new with no type", func(t *types.Type) Expr {
		site.attempt(e)
		return site.convert(site.create(e, unwrapped(t)), t)
	}}
}

func (b *binder) create(e *syntax.New, t *types.Type) Expr {
	if t.Kind == types.Delegate {
		if len(e.Args) != 1 {
			types.Fail(e, "a delegate is made from one method")
		}
		target := b.expr(e.Args[0].Value)
		if from := target.Type(); from != nil && from.Kind == types.Delegate {
			target = b.memberOf(e, target, types.InvokeName, nil, invoked)
		}
		return b.convert(target, t)
	}
	if t == b.String {
		return b.invoke(e, &methodGroup{name: "the constructor of string", methods: t.Declares("Make")}, b.actuals(e.Args))
	}
	if t.Kind == types.Parameter && !t.Bound.HasDefaultCtor || t.Kind != types.Parameter && (t.Def == nil || t.Def.IsAbstract()) {
		types.Fail(e, "%s cannot be instantiated", t)
	}
	var made Expr = b.construct(e, t, e.Args)
	if e.Init == nil {
		return made
	}
	return b.let(made, func(object Expr) Expr { return sequence(append(b.initialiseMembers(object, e.Init), object)...) })
}

// construct picks a constructor. The exceptions of the library take any arguments, and only allocate.
func (b *binder) construct(at types.Placed, t *types.Type, written []*syntax.Arg) *New {
	made, args := &New{typed: as(at, t)}, b.actuals(written)
	if t.Def != nil && t.Def.Library != "" && t.IsException() {
		for _, arg := range args {
			made.Args = append(made.Args, Argument{Value: b.settled(arg.value)})
		}
		return made
	}
	constructors := slices.DeleteFunc(slices.Clone(t.Declares(types.ConstructorName)), func(m *types.Member) bool { return !b.visible(m) })
	hasDefault := slices.ContainsFunc(constructors, func(m *types.Member) bool { return len(m.Params) == 0 })
	if len(args) == 0 && (t.Kind != types.Class && !hasDefault || t == b.Object) {
		return made
	}
	best := b.best(at, constructors, nil, args)
	if best == nil {
		b.noOverload(at, "the constructor of "+t.String(), t.Def != nil && t.Def.Library != "", args)
	}
	b.noteCall(best.method)
	made.Constructor, made.Args = best.method, b.arguments(at, best, args)
	return made
}

// initialiseMembers binds an object or collection initialiser.
func (b *binder) initialiseMembers(object Expr, braces *syntax.Braces) []Expr {
	var steps []Expr
	for _, item := range braces.Items {
		assign, isAssign := item.(*syntax.Assign)
		if !isAssign {
			elements := []syntax.Expr{item}
			if several, ok := item.(*syntax.Braces); ok {
				elements = several.Items
			}
			var args []Expr
			for _, element := range elements {
				args = append(args, b.expr(element))
			}
			steps = append(steps, b.callMethod(item, object, "Add", args...))
			continue
		}
		target := b.initialisedMember(object, assign.Target)
		if nested, ok := assign.Value.(*syntax.Braces); ok {
			steps = append(steps, b.withIndicesKept(b.readable(target), func(member Expr) Expr {
				return sequence(append(b.initialiseMembers(member, nested), object)...)
			}))
		} else {
			target = b.target(target)
			steps = append(steps, b.store(assign, target, b.convert(b.expr(assign.Value), target.Type())))
		}
	}
	return steps
}

// withIndicesKept evaluates the indices of an element or indexer once, for a body that reads it again and again.
func (b *binder) withIndicesKept(member Expr, body func(Expr) Expr) Expr {
	var indices []*Expr
	switch e := member.(type) {
	case *Element:
		for i := range e.Indices {
			indices = append(indices, &e.Indices[i])
		}
	case *Accessor:
		for i := range e.Args {
			indices = append(indices, &e.Args[i].Value)
		}
	}
	var from func(i int) Expr
	from = func(i int) Expr {
		if i == len(indices) {
			return body(member)
		}
		return b.let(*indices[i], func(kept Expr) Expr { *indices[i] = kept; return from(i + 1) })
	}
	return from(0)
}

func (b *binder) initialisedMember(object Expr, written syntax.Expr) Expr {
	if name, ok := written.(*syntax.Name); ok {
		return b.memberOf(name, object, name.Name, nil, alone)
	}
	inner := *b
	inner.present = object
	return inner.entity(written, alone)
}
