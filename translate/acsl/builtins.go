package acsl

import (
	"math"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// arities gives the least and greatest number of arguments of each function that is built in here.
var arities = map[string][2]int{
	`\old`: {1, 1}, `\at`: {2, 2}, "sizeof": {1, 1},
	`\valid`: {1, 1}, `\valid_read`: {1, 1}, `\initialized`: {1, 1}, `\separated`: {1, math.MaxInt},
	`\valid_index`: {2, 2}, `\valid_range`: {3, 3},
	`\base_addr`: {1, 1}, `\offset`: {1, 1}, `\block_length`: {1, 1}, `\fresh`: {1, 2},
	`\union`: {0, math.MaxInt}, `\inter`: {1, math.MaxInt}, `\subset`: {2, 2},
	`\sum`: {3, 3}, `\product`: {3, 3}, `\numof`: {3, 3}, `\max`: {2, 3}, `\min`: {2, 3},
	`\abs`: {1, 1}, `\floor`: {1, 1}, `\ceil`: {1, 1}, `\truncate`: {1, 1},
	`\creal`: {1, 1}, `\cimag`: {1, 1}, `\conj`: {1, 1}, `\complex`: {2, 2},
	`\is_finite`: {1, 1}, `\is_NaN`: {1, 1}, `\is_infinite`: {1, 1}, `\is_plus_infinity`: {1, 1}, `\is_minus_infinity`: {1, 1},
	`\eq_float`: {2, 2}, `\ne_float`: {2, 2}, `\lt_float`: {2, 2}, `\le_float`: {2, 2}, `\gt_float`: {2, 2}, `\ge_float`: {2, 2},
	`\eq_double`: {2, 2}, `\ne_double`: {2, 2}, `\lt_double`: {2, 2}, `\le_double`: {2, 2}, `\gt_double`: {2, 2}, `\ge_double`: {2, 2},
	`\round_float`: {2, 2}, `\round_double`: {2, 2},
	`\typeof`: {1, 1}, `\type`: {1, 1}, `\class_initialized`: {1, 1},
}

// unsupportedBuiltins are valid ACSL with no translation, unless the host gives one.
var unsupportedBuiltins = []string{
	`\allocable`, `\allocation`, `\freeable`, `\dangling`, `\valid_function`, `\object_pointer`, `\aligned`,
	`\exact`, `\model`, `\round_error`, `\total_error`, `\relative_error`, `\sign`,
	`\Cons`, `\Nil`, `\nth`, `\length`, `\concat`, `\repeat`,
}

func (l *lowering) builtin(function *node, args []*node) value {
	name, at := function.text, function.Pos
	if arity := arities[name]; len(args) < arity[0] || len(args) > arity[1] {
		fail(at, "%s cannot take %d arguments", name, len(args))
	}
	switch name {
	case `\valid`, `\valid_read`, `\valid_index`, `\valid_range`, `\initialized`, `\block_length`, `\base_addr`, `\offset`:
		return l.memoryBuiltin(function, args)
	case `\fresh`:
		return boolean(l.isFresh(function, args))
	}
	if function.labels != nil {
		fail(at, "%s takes no label", name)
	}
	switch name {
	case `\old`:
		if _, found := l.labels["Old"]; !found {
			fail(at, `\old has a meaning only in a postcondition; in code, write \at(..., Pre)`)
		}
		return l.earlier(l.labels["Old"], args[0])
	case `\at`:
		if args[1].shape != shapeName {
			fail(args[1].Pos, `the second argument of \at must be a label`)
		}
		return l.earlier(l.label(args[1].Pos, args[1].text), args[0])
	case "sizeof":
		t := l.namedType(args[0])
		if t == nil {
			t = l.lower(args[0]).Type
		}
		return integer(sizeOf(at, t))
	case `\round_float`, `\round_double`:
		if args[0].text != `\NearestEven` {
			decline(args[0].Pos, `a rounding mode other than \NearestEven`)
		}
		return l.cast(at, l.lower(args[1]), l.resolve(&typeExpr{Pos: at, name: strings.TrimPrefix(name, `\round_`)}))
	case `\separated`:
		return boolean(l.separated(args))
	case `\union`:
		return l.union(at, l.lowerEach(args))
	case `\inter`:
		return l.intersection(at, l.lowerEach(args))
	case `\subset`:
		return boolean(l.subset(at, l.lower(args[0]), l.lower(args[1])))
	case `\typeof`, `\type`, `\class_initialized`:
		return l.classBuiltin(function, args[0])
	}
	if len(args) == 3 {
		return l.fold(function, args)
	}
	return l.numberBuiltin(function, l.lowerEach(args))
}

// earlier lowers a term for another state. What is not an aggregate is loaded there.
func (l *lowering) earlier(label string, n *node) value {
	return l.inState(label, func(inner *lowering) value {
		return inner.lift(n, []*node{n}, func(v []value) value {
			if v[0].Type.isAggregate() || v[0].lambda != nil || label == l.state {
				return v[0]
			}
			return inner.load(n.Pos, v[0])
		})
	})
}

func (l *lowering) memoryBuiltin(function *node, args []*node) value {
	name, at, label := function.text, function.Pos, ""
	if len(function.labels) > 1 {
		fail(at, "%s takes one label", name)
	}
	if function.labels != nil {
		label = l.label(at, function.labels[0])
	}
	switch name {
	case `\valid`, `\valid_read`:
		return boolean(l.valid(args[0], name, label))
	case `\valid_index`, `\valid_range`:
		indices := newNode(at, shapeRange, "", args[1], args[len(args)-1])
		return boolean(l.valid(newNode(at, shapeBinary, "+", args[0], indices), `\valid`, label))
	case `\initialized`:
		return boolean(l.initialized(args[0], label))
	}
	address := l.address(args[0], name)
	switch name {
	case `\base_addr`:
		return compound(PointerTo(l.resolve(&typeExpr{Pos: at, name: "char"})), address.Block, term.Zero)
	case `\offset`:
		return integer(address.Offset)
	}
	return integer(l.blockLength(label, address.Block))
}

func (l *lowering) address(n *node, what string) Address {
	pointed := l.pointees(n, what)
	if len(pointed) != 1 || len(pointed[0].vars) > 0 || pointed[0].guard != term.True {
		fail(n.Pos, "%s needs one pointer, not a set", what)
	}
	return *pointed[0].elem.Address
}

func (l *lowering) blockLength(label string, block *term.Term) *term.Term {
	return l.askAt(label, []*term.Term{block}, func(args []*term.Term) *term.Term { return l.host.Memory.BlockLength(args[0]) })
}

// isFresh lowers \fresh{Old, Here}(p, n). With no size, it says only that the block is new.
func (l *lowering) isFresh(function *node, args []*node) *term.Term {
	at, before, after := function.Pos, l.labels["Old"], l.state
	switch {
	case len(function.labels) == 2:
		before, after = l.label(at, function.labels[0]), l.label(at, function.labels[1])
	case function.labels != nil || before == "":
		fail(at, `\fresh needs two labels here`)
	}
	var address Address
	if l.isCSharp() {
		object := l.operand(args[0])
		if object.Type.Kind != KindRef || len(args) > 1 {
			fail(at, `\fresh needs one reference`)
		}
		address = Address{object.leaf(), term.Zero}
	} else {
		address = l.address(args[0], `\fresh`)
	}
	made := term.And(kernel.FreshSince(before, address.Block), term.Le(l.readAt(after, kernel.Frontier), address.Block),
		term.Eq(address.Offset, term.Zero))
	if len(args) == 1 {
		return made
	}
	size := l.integer(args[1])
	return term.And(made, term.Eq(l.blockLength(after, address.Block), size),
		term.Implies(term.Lt(term.Zero, size), l.validAt(after, Void, address, size, true)))
}

func (l *lowering) classBuiltin(function, arg *node) value {
	at := function.Pos
	if !l.isCSharp() && function.text != `\class_initialized` {
		decline(at, "%s in C", function.text)
	}
	objects := l.objects(at, function.text)
	switch function.text {
	case `\type`:
		tag, err := objects.Tag(l.resolve(arg.typ))
		check(at, err)
		return scalar(typeTag, tag)
	case `\class_initialized`:
		started, err := objects.ClassInitialized(l.resolve(arg.typ))
		check(at, err)
		return boolean(started)
	}
	object := l.operand(arg)
	if object.Type.Kind != KindRef {
		fail(arg.Pos, `\typeof needs a reference, not %s`, object.Type)
	}
	return scalar(typeTag, term.Select(kernel.T, object.leaf()))
}
