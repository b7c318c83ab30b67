package c

import (
	"fmt"
	"maps"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

type builtin = func([]acsl.Value) (acsl.Value, error)

// The predicates on raw bytes are stated for each view, once the views in use are known.
const (
	bytesCopied = `\bytes_copied`
	bytesSet    = `\bytes_set`
)

// builtins returns the functions that annotations have from C, and from the profiles.
func (u *unit) builtins() map[string]builtin {
	m := u.memory
	all := map[string]builtin{
		`\freeable`: predicate("p", func(x []*term.Term) *term.Term { return m.freeable(address{Block: x[0], Offset: x[1]}) }),
		`\valid_function`: predicate("p", func(x []*term.Term) *term.Term {
			return term.And(term.Lt(term.Zero, x[0]), m.stores(x[0], Dead), term.Eq(x[1], term.Zero))
		}),
		bytesCopied:  predicate("ppi", func(x []*term.Term) *term.Term { return term.Apply(bytesCopied, term.Bool, x...) }),
		bytesSet:     predicate("pii", func(x []*term.Term) *term.Term { return term.Apply(bytesSet, term.Bool, x...) }),
		`\identical`: predicate("ff", func(x []*term.Term) *term.Term { return term.Eq(x[0], x[1]) }),
		`\is_magnitude`: predicate("ff", func(x []*term.Term) *term.Term {
			if x[1].Sort.Kind == term.KindFloat {
				return term.Eq(x[0], term.Make(term.OpFAbs, x[1]))
			}
			return term.Eq(x[0], term.Ite(term.Lt(x[1], term.Default(term.Real)), term.Neg(x[1]), x[1]))
		}),
		`\has_square_root`: predicate("f", func(x []*term.Term) *term.Term {
			if x[0].Sort.Kind == term.KindFloat {
				return term.True
			}
			return term.Le(term.Default(term.Real), x[0])
		}),
		`\is_square_root`: predicate("ff", func(x []*term.Term) *term.Term {
			if x[1].Sort.Kind == term.KindFloat {
				return term.Eq(x[0], term.Make(term.OpFSqrt, x[1]))
			}
			return term.And(term.Le(term.Default(term.Real), x[0]), term.Eq(term.Mul(x[0], x[0]), x[1]))
		}),
		`\dangling`: func(args []acsl.Value) (acsl.Value, error) {
			if len(args) != 1 || !isPointer(args[0].Type) || !isPointer(args[0].Type.Elem) {
				return acsl.Value{}, acsl.Unsupportedf(`\dangling of anything but the address of a pointer`)
			}
			block := m.Load(args[0].Type.Elem, value{leaves: args[0].Leaves}.target())[0]
			return acsl.Scalar(acsl.Boolean, term.And(term.Ne(block, term.Zero), m.stores(block, Dead))), nil
		},
	}
	for _, profile := range u.profiles {
		maps.Copy(all, profile.Builtins)
	}
	return all
}

// predicate makes a builtin of a function on leaves. Its parameters are each
// p for a pointer, i for an integer, or f for a floating type, the same for all.
func predicate(params string, meaning func(leaves []*term.Term) *term.Term) builtin {
	return func(args []acsl.Value) (acsl.Value, error) {
		if len(args) != len(params) {
			return acsl.Value{}, fmt.Errorf("this predicate takes %d arguments", len(params))
		}
		var leaves []*term.Term
		for i, arg := range args {
			if arg.Type.Kind == acsl.KindNull {
				arg = acsl.Value{Type: acsl.PointerTo(acsl.Void), Leaves: []*term.Term{term.Zero, term.Zero}}
			}
			floating := (arg.Type.Kind == acsl.KindFloat || arg.Type.Kind == acsl.KindReal) && arg.Type.Sort == args[0].Type.Sort
			if suits := params[i] == 'p' && isPointer(arg.Type) || params[i] == 'i' && isInteger(arg.Type) || params[i] == 'f' && floating; !suits {
				return acsl.Value{}, fmt.Errorf("argument %d of this predicate cannot have the type %v", i+1, arg.Type)
			}
			leaves = append(leaves, arg.Leaves...)
		}
		return acsl.Scalar(acsl.Boolean, meaning(leaves)), nil
	}
}

// stateBytes replaces the predicates on raw bytes by what they say of each view.
func (m *memory) stateBytes(cond *term.Term, views viewSet) *term.Term {
	return term.Replacer(func(t *term.Term) *term.Term {
		if !t.Has(term.OpApply) {
			return t
		}
		if t.Op != term.OpApply || t.Name != bytesCopied && t.Name != bytesSet {
			return nil
		}
		to, size := value{leaves: t.Args}.target(), t.Args[len(t.Args)-1]
		var facts []*term.Term
		for v := range views.all() {
			width := term.IntLit(v.width())
			covered := term.And(term.Le(term.Div(plus(to.Offset, v.width()-1), width), anyIndex()),
				term.Lt(anyIndex(), term.Div(term.Add(to.Offset, size), width)))
			if v.isWideInteger() && views.has(viewByte) && t.Name == bytesCopied {
				// A source that is out of step with the target is known only by its bytes.
				each := term.Implies(covered, m.agreesWithBytes(v, to.Block, anyIndex()))
				facts = append(facts, term.Forall([]*term.Term{anyIndex()}, each))
			}
			for _, cells := range m.maps(v) {
				given, holds := term.True, term.Default(cells.Sort.Elem)
				if t.Name == bytesCopied {
					given = term.Eq(term.Mod(t.Args[3], width), term.Mod(to.Offset, width))
					holds = term.Select(kernel.At(kernel.Pre, cells), t.Args[2],
						term.Add(anyIndex(), term.Sub(term.Div(t.Args[3], width), term.Div(to.Offset, width))))
				} else if filler := wrap(term.MachineInt(8, false), t.Args[2]); v.isInteger() && v != viewBool {
					ones := term.TwoTo(int(8 * v.width())).Sub(term.N(1)).Over(term.N(255))
					holds = wrap(v.sort(), term.Mul(term.Number(term.Int, ones), filler))
				} else {
					given = term.Eq(filler, term.Zero)
				}
				if v.width() == 1 && t.Name == bytesCopied {
					given = term.True
				}
				each := term.Implies(covered, term.Eq(term.Select(cells, to.Block, anyIndex()), holds))
				facts = append(facts, term.Implies(given, term.Forall([]*term.Term{anyIndex()}, each)))
			}
		}
		return term.And(facts...)
	}, term.Rebuild)(cond)
}
