package c

import (
	"math"
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// intrinsic translates a call to something that is part of the language or of its memory model.
type intrinsic func(b *builder, args []cc.ExpressionNode) value

// intrinsicFor returns nil for an ordinary function. The user's own body or contract comes first.
func intrinsicFor(fn *function) intrinsic {
	if fn.definition != nil || len(fn.notes) > 0 {
		return nil
	}
	switch fn.name {
	case "__vcgen_assert", "assert":
		return (*builder).assertMacro
	case "__builtin_unreachable":
		return func(b *builder, _ []cc.ExpressionNode) value {
			b.require(KindUnreachable, "this point is never reached", term.False)
			return nothing
		}
	case "__assert_fail": // what assert calls in glibc's own header
		return func(b *builder, _ []cc.ExpressionNode) value {
			b.require(kernel.KindAssertion, "the assertion holds", term.False)
			return nothing
		}
	case "malloc", "calloc", "realloc":
		return func(b *builder, args []cc.ExpressionNode) value { return b.allocation(fn.name, args) }
	case "free":
		return (*builder).free
	case "__vcgen_complex":
		return func(b *builder, args []cc.ExpressionNode) value {
			t, part := b.types.named("double _Complex"), b.types.named("double")
			b.needValue(t)
			return value{typ: t, leaves: b.operands(args, part, part)}
		}
	case "__vcgen_infinity", "__vcgen_nan", "__vcgen_is_nan", "__vcgen_is_infinite", "__vcgen_is_finite":
		return func(b *builder, args []cc.ExpressionNode) value { return b.floatSpecial(fn.name, args) }
	case "setjmp", "longjmp", "alloca", "aligned_alloc", "posix_memalign", "fork", "pthread_create", "thrd_create":
		return declining("a call to " + fn.name)
	}
	if name, ours := strings.CutPrefix(fn.name, "__vcgen_"); ours {
		return declining("the " + strings.ReplaceAll(name, "_", " ") + " macro")
	}
	if strings.HasPrefix(fn.name, "__builtin_") || strings.HasPrefix(fn.name, "__atomic_") || strings.HasPrefix(fn.name, "__sync_") {
		return declining("a call to " + fn.name)
	}
	return nil
}

func declining(what string) intrinsic {
	return func(b *builder, _ []cc.ExpressionNode) value {
		b.decline("%s", what)
		return nothing
	}
}

// operands evaluates arguments, converts them, and returns all their leaves.
func (b *builder) operands(args []cc.ExpressionNode, params ...*ctype) []*term.Term {
	at, since := b.pos, len(b.events)
	if len(args) != len(params) {
		b.reject("the number of arguments of this function is %d, not %d", len(params), len(args))
	}
	var leaves []*term.Term
	for i, n := range args {
		var v value
		leaves = b.unordered(since, leaves, func() {
			v = b.value(n)
			b.pos, b.handsBytes = at, true
			v = b.assignable(v, params[i])
			b.handsBytes = false
		})
		leaves = append(leaves, v.leaves...)
	}
	return leaves
}

func (b *builder) assertMacro(args []cc.ExpressionNode) value {
	at, text := b.pos, "the assertion holds"
	if len(args) == 0 {
		b.reject("assert needs an argument")
	}
	if literal, ok := unparenthesized(args[len(args)-1]).(*cc.PrimaryExpression); ok && literal.Case == cc.PrimaryExpressionString {
		text = "assert(" + strings.TrimSuffix(b.stringBytes(literal), "\x00") + ")"
	}
	cond := b.condition(args[0])
	b.emit(assertion(at, kernel.KindAssertion, text, cond))
	return nothing
}

func (b *builder) floatSpecial(name string, args []cc.ExpressionNode) value {
	double := b.types.named("double")
	if name == "__vcgen_infinity" || name == "__vcgen_nan" {
		if b.types.exact {
			b.decline("an infinity or NaN under exact arithmetic")
		} else if name == "__vcgen_nan" {
			return scalar(double, term.FloatLit(double.Sort, math.NaN()))
		}
		return scalar(double, term.FloatLit(double.Sort, math.Inf(1)))
	}
	x := b.operands(args, double)[0]
	switch {
	case b.types.exact:
		return b.boolean(term.BoolLit(name == "__vcgen_is_finite"))
	case name == "__vcgen_is_nan":
		return b.boolean(term.Make(term.OpIsNaN, x))
	case name == "__vcgen_is_finite":
		return b.boolean(isFinite(x))
	}
	sign := term.Ite(term.Make(term.OpFLt, x, term.Default(x.Sort)), term.IntLit(-1), term.One)
	return scalar(b.types.int, term.Ite(term.Make(term.OpIsInf, x), sign, term.Zero))
}

// allocation translates malloc, calloc and realloc, each of which may fail.
func (b *builder) allocation(name string, args []cc.ExpressionNode) value {
	voidPointer := acsl.PointerTo(acsl.Void)
	birth := &pendingBirth{Pos: b.pos, zeroed: name == "calloc"}
	var old address
	switch name {
	case "malloc":
		birth.size = b.operands(args, b.types.size)[0]
	case "calloc":
		birth.size = term.Mul(b.operands(args, b.types.size, b.types.size)...)
	default:
		leaves := b.operands(args, voidPointer, b.types.size)
		old, birth.size = address{Block: b.saved(leaves[0]), Offset: leaves[1]}, leaves[2]
		birth.source = old.Block
		b.needFreeable(old)
	}
	birth.size, birth.block = b.saved(birth.size), b.variable("allocated", term.Ref)
	fails := b.variable("allocation_fails", term.Bool)
	b.emit(&kernel.Havoc{Pos: b.pos, Vars: []*term.Term{fails}, Chosen: true, Event: "the allocation fails"})
	b.branch(term.Or(fails, term.Not(fits(b.types.long.Sort, birth.size))),
		b.nested(func() {
			b.assign(birth.block, term.Zero)
			if old.Block != nil {
				b.release(old, term.Eq(birth.size, term.Zero))
			}
		}),
		b.nested(func() {
			b.emit(&kernel.NewInstance{Pos: b.pos})
			b.assign(birth.block, kernel.V0)
			if b.emit(birth); old.Block != nil {
				b.release(old, term.True)
			}
		}))
	return value{typ: voidPointer, leaves: []*term.Term{birth.block, term.Zero}, allocated: true}
}

func (b *builder) free(args []cc.ExpressionNode) value {
	at := value{leaves: b.operands(args, acsl.PointerTo(acsl.Void))}.target()
	b.needFreeable(at)
	b.release(at, term.True)
	return nothing
}

func (b *builder) needFreeable(at address) {
	b.require(KindFree, "the pointer is null, or came from malloc and is not yet freed", term.Or(isNull(at), b.memory.freeable(at)))
}

func (b *builder) release(at address, when *term.Term) {
	if cond := term.And(when, term.Ne(at.Block, term.Zero)); cond != term.False {
		b.effects++
		b.fn.mayFree = true
		b.branch(cond, []kernel.Stmt{&kernel.Write{Pos: b.pos, Map: b.memory.storage, Keys: []*term.Term{at.Block}, Value: term.IntLit(Dead)}}, nil)
	}
}
