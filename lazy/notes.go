package lazy

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/lazy/infer"
	"vcgen/simplify"
)

// Prover is all that level 3 sees of the solvers.
type Prover = infer.Prover

// LoopNote describes the refinement of one loop.
type LoopNote struct {
	kernel.Pos
	Proc     *kernel.Proc
	Written  bool // the user gave an invariant
	Unrolled bool // its iterations were run one by one
	// Before is the last loop that the path to this one rests on, or nil.
	Before *LoopNote
	// Explanation is nil unless [Options] asks for it.
	Explanation *Explanation

	lacks []*term.Term
	names func() []kernel.Name
}

// Lacks returns the source names of what the loop changes in a way for which no closed form was found.
func (n *LoopNote) Lacks() []string {
	if n.names == nil || len(n.lacks) == 0 {
		return nil
	}
	var texts []string
	for _, name := range n.names() {
		subject := name.Value
		if read := name.Read(); read != nil {
			subject = read.Args[0]
		}
		switch {
		case !slices.Contains(n.lacks, subject):
		case name.Strides != nil:
			texts = append(texts, name.Text+"[..]")
		default:
			texts = append(texts, name.Text)
		}
	}
	return texts
}

// Explanation is an inferred invariant, with what is needed to put it in the user's terms.
type Explanation struct {
	// Scope holds at the head, and Count is the number of finished iterations there.
	Scope *simplify.Scope
	Count *term.Term
	// Formulas are as [infer.Summary.Formulas] gives them, and Variant may be nil.
	Formulas [][]*term.Term
	Variant  *term.Term
	Names    []kernel.Name
	// Current gives, for a global map, the symbol that stands for it in Formulas.
	Current map[*term.Term]*term.Term
	// Here, LoopEntry and Pre give the values of variables. Pre is nil in an inlined body.
	Here, LoopEntry, Pre func(variable *term.Term) *term.Term
}

// explain infers the invariant once more, for any contents of the maps that are
// patched on entry. So it reads the arrays that the loop names, and not their sources.
func (c *cycle) explain() *Explanation {
	defer c.setAside(false)()
	defer func(entry path, depth int) { c.entry, c.inference.depth = entry, depth }(c.entry, c.inference.depth)
	c.inference.depth++
	c.inference.nested = 0
	for _, m := range c.maps {
		if c.get(c.act, c.entry, m).Has(term.OpPatch) && c.print.indexed[m] != nil {
			c.set(&c.entry, m, c.arbitrary(m))
		}
	}
	start, loop := c.summarise(false)
	x := &Explanation{
		Scope: start.scope, Count: loop.Count, Formulas: start.summary.Formulas(), Variant: start.summary.Variant(),
		Current: map[*term.Term]*term.Term{}, Here: c.view(c.act, start.path).leaf, LoopEntry: c.view(c.act, c.entry).leaf,
	}
	if c.loop.Spec.Names != nil {
		x.Names = c.loop.Spec.Names()
	}
	if len(c.stack) == 1 {
		x.Pre = func(v *term.Term) *term.Term {
			if c.isGlobal(v) || slices.Contains(c.root.Params, v) {
				return c.input(v)
			}
			return v
		}
	}
	for _, m := range loop.Maps {
		x.Current[m.Var] = m.Any
	}
	return x
}
