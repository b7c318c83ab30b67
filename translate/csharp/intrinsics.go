package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// intrinsic lowers one of the few members of the library model that C# cannot express. The receiver is the first operand.
func (l *lowerer) intrinsic(at types.Placed, m *types.Member, args []operand) value {
	if m.Name == "Empty" {
		array, fact := l.emptyArray(m.Type)
		l.assume(at, fact)
		l.obtained = append(l.obtained, m.Type)
		return value{array}
	}
	first := args[0].value[0]
	switch m.Name {
	case "get_Length":
		length, fact := l.length(args[0].typ, first)
		l.assume(at, fact)
		return value{length}
	case "GetLength":
		t := args[0].typ
		if t.Kind != types.Array {
			types.Decline(at, "GetLength on an array whose rank is not known")
		}
		l.require(at, badIndex, inRange(term.Zero, args[1].value[0], term.IntLit(int64(t.Rank))), "the array has this dimension")
		return value{l.extent(t, first, args[1].value[0])}
	case "get_Rank":
		if args[0].typ.Kind != types.Array {
			types.Decline(at, "Rank on an array whose rank is not known")
		}
		return value{term.IntLit(int64(args[0].typ.Rank))}
	case "get_Item":
		index := args[1].value[0]
		l.require(at, badIndex, inRange(term.Zero, index, term.Select(l.lengths(), first)), "the index is within the string")
		return value{l.character(first, index)}
	case "Equals":
		return value{l.sameText(first, args[1].value[0])}
	case "Same":
		return value{l.same(at, m.TypeArgs[0], args[0].value, args[1].value)}
	case "NewString":
		length := l.keep(at, args[0].value)[0]
		text := l.allocate(at, l.String)
		l.set(at, l.lengths(), length, text)
		return value{text}
	case "Sqrt":
		return value{term.Make(term.OpFSqrt, first)}
	case "Abs":
		return value{term.Make(term.OpFAbs, first)}
	}
	panic("the library model declares an unknown intrinsic: " + m.Name)
}

// length returns the number of items of an array or string, and what links it to the extents of a rectangular array.
func (t *translator) length(typ *types.Type, object *term.Term) (length, fact *term.Term) {
	length, product := term.Select(t.lengths(), object), term.One
	if typ.Rank < 2 {
		return length, term.True
	}
	for d := range typ.Rank {
		product = term.Mul(product, term.Select(t.extents(typ, d), object))
	}
	return length, term.Or(isNull(object), term.Eq(length, product))
}

func (t *translator) extent(typ *types.Type, array, dimension *term.Term) *term.Term {
	extent := term.Select(t.extents(typ, 0), array)
	for d := 1; d < typ.Rank; d++ {
		extent = term.Ite(term.Eq(dimension, term.IntLit(int64(d))), term.Select(t.extents(typ, d), array), extent)
	}
	return extent
}

// same is the default equality comparer, where that runs none of the program's code.
func (l *lowerer) same(at types.Placed, t *types.Type, a, b value) *term.Term {
	switch t.Kind {
	case types.Bool, types.Integer, types.Enum:
		return term.Eq(a[0], b[0])
	case types.Class, types.Interface, types.Array:
		if t == l.String {
			return l.sameText(a[0], b[0])
		}
		equals := l.Object.Declares("Equals")[0]
		if !slices.ContainsFunc(l.subtypes(t), func(number int64) bool {
			d := l.dynamicOf(number)
			return d.foreign || d.typ.Implementation(equals) != equals || isEquatable(d.typ)
		}) {
			return term.Eq(a[0], b[0])
		}
	}
	types.Decline(at, "the default equality of %s", t)
	return nil
}

// tabulate sets many items at once.
func (l *lowerer) tabulate(e *bind.Tabulate) {
	var maps []*term.Term
	owner, t := e.Target, l.typ(e.Target)
	if field, ok := owner.(*bind.FieldRef); ok && bind.IsTable(field.Field) {
		owner, maps = field.Of, l.fieldPlace(l.subst.Member(field.Field)).maps
	} else if t == l.String {
		maps = []*term.Term{l.characters()}
	} else {
		maps = l.elementPlace(t).maps
	}
	operands := l.keep(e, slices.Concat(l.values(owner, e.Lo, e.Hi)...))
	block, index := operands[0], l.boundVariable(e.Local)
	items, _ := l.pureValue(e.Body)
	within := inRange(operands[1], index, operands[2])
	if t.Kind == types.Array && !t.Elem.IsValue() {
		// What the real routine throws, and how much it has copied by then, depends on the runtime.
		admitted := term.Forall(value{index}, term.Implies(within, l.accepts(t, block, items[0])))
		if from, ok := e.Body.(*bind.Element); ok {
			source, _ := l.pureValue(from.Of)
			admitted = term.Or(term.Eq(typeOf(source[0]), typeOf(block)), admitted)
		}
		l.when(e, term.Not(term.Or(term.Eq(typeOf(block), l.tag(t)), admitted)), func() {
			l.emit(&kernel.Unsupported{Pos: e.Pos, What: "a bulk copy into an array that may be covariant"})
		})
	}
	at := func(t *term.Term) func([]*term.Term) *term.Term {
		return func(keys []*term.Term) *term.Term {
			return term.Substitute(t, map[*term.Term]*term.Term{index: keys[0]}, term.Rebuild)
		}
	}
	// An item reads only its own leaf of other cells, so the leaves can be set one after another.
	for i, m := range maps {
		l.fill(e, m, block, at(within), at(items[i]))
	}
}
