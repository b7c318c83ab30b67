// Package explain writes inferred invariants as annotations that can be pasted into the source.
//
// An invariant is over symbols, and a user needs names. Each name in scope gives
// an equation, such as i == first + 4*count, which eliminates one symbol. What is
// left is a term over names, or else cannot be written and is only counted.
//
// The wording is not trusted. Each clause is read back, as the contract language
// will read it, and is printed only if it is proved at the head of the loop.
package explain

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
)

// Annotation is what can be said of one loop.
type Annotation struct {
	Invariants []string
	Variant    string // may be empty
	// Omitted counts the facts that the names in scope cannot express.
	Omitted int
}

// Loop puts an inferred invariant into words.
func Loop(cx *simplify.Context, prover lazy.Prover, x *lazy.Explanation) Annotation {
	d := newDictionary(cx, x)
	holds := func(worded *term.Term) bool {
		cx.Enter(x.Scope)
		defer cx.Enter(simplify.Root())
		return prover.Holds(x.Scope, cx.Simplify(d.meaning(worded)))[0]
	}
	var a Annotation
	for _, versions := range slices.Concat(x.Formulas[:1], d.equations, x.Formulas[1:]) {
		isSaid := slices.ContainsFunc(versions, func(formula *term.Term) bool {
			worded := d.word(formula)
			text, ok := d.print(worded)
			if ok = ok && holds(worded); ok && worded != term.True && !slices.Contains(a.Invariants, text) {
				a.Invariants = append(a.Invariants, text)
			}
			return ok
		})
		if !isSaid {
			a.Omitted++
		}
	}
	if x.Variant != nil {
		worded := d.word(x.Variant)
		if text, ok := d.print(worded); ok && holds(term.Eq(worded, x.Variant)) {
			a.Variant = text
		}
	}
	return a
}
