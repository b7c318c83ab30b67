package simplify

import (
	"slices"
	"sync"
	"sync/atomic"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Theory holds a program's logic definitions, prepared for rewriting. Goroutines may share it.
type Theory struct {
	prog *kernel.Program
	uses map[string][]string
	// named holds the functions that stay applications: the recursive ones, and
	// those by which a lemma or a quantifier finds its instances.
	named     map[string]bool
	recursive map[string]bool
	explosive map[string]bool     // those that are never unfolded: see findExplosive
	takes     map[*term.Sort]bool // the map sorts that named or abstract functions take
	refutes   atomic.Pointer[Refuter]

	simplified cache[inSet, *term.Term]
	templates  cache[inSet, []*template]
	recursions cache[string, *recursion]
	immediate  cache[inSet, bool]
	signs      cache[*kernel.Function, *term.Term]
	inductives cache[*kernel.Function, bool]
}

// Refuter reports whether formulas are proved unsatisfiable.
type Refuter func(formulas []*term.Term) bool

// inSet is a formula as a set of strategies sees it.
type inSet struct {
	formula *term.Term
	set     Set
}

// cache computes each value once.
type cache[K comparable, V any] struct{ entries sync.Map }

func (c *cache[K, V]) get(key K, compute func() V) V {
	entry, ok := c.entries.Load(key)
	if !ok {
		entry, _ = c.entries.LoadOrStore(key, sync.OnceValue(compute))
	}
	value, _ := entry.(func() V)
	return value()
}

// NewTheory analyses the logic functions and lemmas of prog.
func NewTheory(prog *kernel.Program) *Theory {
	t := &Theory{prog: prog, uses: map[string][]string{}, named: map[string]bool{}, recursive: map[string]bool{}, explosive: map[string]bool{}, takes: map[*term.Sort]bool{}}
	triggers := map[string]bool{}
	for _, f := range prog.Functions {
		formulas := f.Cases
		if f.Body != nil {
			formulas = []*term.Term{f.Body}
		}
		for _, application := range term.Collect(term.OpApply, formulas...) {
			t.uses[f.Name] = append(t.uses[f.Name], application.Name)
		}
		for _, application := range term.Collect(term.OpApply, slices.Concat(term.Collect(term.OpForall, formulas...), term.Collect(term.OpExists, formulas...))...) {
			triggers[application.Name] = true
		}
	}
	for _, lemma := range prog.Lemmas {
		for _, application := range term.Collect(term.OpApply, lemma.Formula) {
			triggers[application.Name] = true
		}
	}
	for _, f := range prog.Functions {
		t.recursive[f.Name] = t.reaches(f.Name, f.Name)
	}
	for _, f := range prog.Functions {
		if !triggers[f.Name] {
			continue
		}
		for f != nil && !t.recursive[f.Name] && aliased(f) != "" {
			f = prog.Function(aliased(f))
		}
		if f != nil && t.isIntricate(f) {
			t.named[f.Name] = true
		}
	}
	t.findExplosive()
	for _, f := range prog.Functions {
		if t.named[f.Name] = t.named[f.Name] || t.recursive[f.Name] || t.explosive[f.Name]; t.named[f.Name] || f.Body == nil {
			for _, param := range f.Params {
				t.takes[param.Declared()] = true
			}
		}
	}
	return t
}

// maxUnfolded bounds the nodes that the definitions which a function uses may add to its own.
const maxUnfolded = 50_000

// findExplosive marks a function if unfolding all that it uses would pass that bound,
// as a few definitions do if each applies the last one twice.
func (t *Theory) findExplosive() {
	sizes := map[string]int{}
	var sizeOf func(name string) int
	sizeOf = func(name string) int {
		f := t.prog.Function(name)
		if _, isKnown := sizes[name]; isKnown || f == nil || f.Body == nil || t.recursive[name] {
			return sizes[name]
		}
		size := 0
		for _, used := range t.uses[name] {
			size += sizeOf(used)
		}
		if t.explosive[name] = size > maxUnfolded; t.explosive[name] {
			size = maxUnfolded
		} else {
			term.Walker(func(*term.Term) bool { size++; return true })(f.Body)
		}
		sizes[name] = size
		return size
	}
	for _, f := range t.prog.Functions {
		sizeOf(f.Name)
	}
}

// aliased returns the function that f only passes its arguments to, or "".
func aliased(f *kernel.Function) string {
	if f.Body != nil && f.Body.Op == term.OpLambda && f.Body.Args[0].Op == term.OpApply {
		return f.Body.Args[0].Name
	}
	return ""
}

// isIntricate reports whether the definition of f, unfolded, would be hard to match and to decide.
func (t *Theory) isIntricate(f *kernel.Function) bool {
	return slices.ContainsFunc(append(t.reachable(f.Name), f.Name), func(name string) bool {
		used := t.prog.Function(name)
		if used == nil || used.Body == nil || t.recursive[name] {
			return false
		}
		return used.Body.Has(term.OpForall, term.OpExists, term.OpSum, term.OpProduct, term.OpMaxOf, term.OpMinOf) || IsNonlinear(used.Body)
	})
}

// IsNonlinear reports whether t multiplies or divides by something other than a literal.
func IsNonlinear(t *term.Term) bool {
	found := false
	term.Walker(func(u *term.Term) bool {
		found = found || isNonlinearNode(u)
		return !found && u.Has(term.OpMul, term.OpDiv, term.OpMod, term.OpQuot, term.OpRem, term.OpOver)
	})(t)
	return found
}

func isNonlinearNode(t *term.Term) bool {
	if t.Op == term.OpMul {
		return len(t.Args) > 2 || !t.Args[0].IsLiteral() && !t.Args[1].IsLiteral()
	}
	return t.Op >= term.OpDiv && t.Op <= term.OpOver && !t.Args[1].IsLiteral()
}

// reachable returns the functions that the definitions of some functions use, directly or not.
func (t *Theory) reachable(from ...string) []string {
	var found []string
	seen := map[string]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, next := range t.uses[queue[0]] {
			if !seen[next] {
				seen[next], found, queue = true, append(found, next), append(queue, next)
			}
		}
	}
	return found
}

func (t *Theory) reaches(from, to string) bool { return slices.Contains(t.reachable(from), to) }

// Takes reports whether a function that stays an application takes a map of the given sort.
func (t *Theory) Takes(sort *term.Sort) bool { return t.takes[sort.Declared()] }

// UseRefuter lets the theory ask a solver whether a recursive definition terminates.
// Without one, it trusts only those for which the rules show that. The first call counts.
func (t *Theory) UseRefuter(refutes Refuter) { t.refutes.CompareAndSwap(nil, &refutes) }

// IsRecursive reports whether a function's definition uses that function, directly or not.
func (t *Theory) IsRecursive(name string) bool { return t.recursive[name] }

// IsWellDefined reports whether proofs may use a function's definition: its
// recursion is shown to end, or its cases have a least solution.
func (t *Theory) IsWellDefined(name string) bool {
	switch f := t.prog.Function(name); {
	case !t.recursive[name]:
		return true
	case f.Body == nil:
		return t.isInductive(f)
	}
	return t.recursionOf(name) != nil
}

// simplify applies the rules to a closed formula, in the root scope.
func (t *Theory) simplify(formula *term.Term, set Set) *term.Term {
	return t.simplified.get(inSet{formula, set}, func() *term.Term { return NewContext(set, t).Simplify(formula) })
}

func (c *Context) apply(application *term.Term) *term.Term {
	if c.set.Has(Unfold) && !c.theory.named[application.Name] {
		if unfolded := c.Unfold(application); unfolded != nil {
			return unfolded
		}
	}
	return c.Known(application)
}

// Unfold returns the definition of a function at the arguments of an application.
// It returns nil if there is none, or if that is too large or not well defined.
func (c *Context) Unfold(application *term.Term) *term.Term {
	f := c.theory.prog.Function(application.Name)
	if f == nil || f.Body == nil || c.theory.explosive[f.Name] || !c.theory.IsWellDefined(f.Name) {
		return nil
	}
	body := c.theory.simplify(f.Body, c.set)
	if len(application.Args) > 0 {
		body = c.Open(body, application.Args...)
	}
	if c.theory.recursive[f.Name] && c.theory.recursionOf(f.Name).needsRanges {
		return c.Ite(c.Simplify(withinParams(f, application.Args)), body, application)
	}
	return body
}
