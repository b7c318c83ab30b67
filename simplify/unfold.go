package simplify

import (
	"sync"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Theory holds a program's logic definitions, prepared for rewriting. Goroutines may share it.
type Theory struct {
	prog *kernel.Program
	// named holds the functions that stay applications: the recursive ones, and
	// those that a lemma speaks of, which is how the lemma finds its instances.
	named     map[string]bool
	recursive map[string]bool
	takes     map[*term.Sort]bool // the map sorts that named or abstract functions take
	bodies    sync.Map            // definition -> *term.Term
}

type definition struct {
	name string
	set  Set
}

// NewTheory analyses the logic functions and lemmas of prog.
func NewTheory(prog *kernel.Program) *Theory {
	t := &Theory{prog: prog, named: map[string]bool{}, recursive: map[string]bool{}, takes: map[*term.Sort]bool{}}
	uses := map[string][]string{}
	for _, f := range prog.Functions {
		if f.Body != nil {
			for _, application := range term.Collect(term.OpApply, f.Body) {
				uses[f.Name] = append(uses[f.Name], application.Name)
			}
		}
	}
	for _, lemma := range prog.Lemmas {
		for _, application := range term.Collect(term.OpApply, lemma.Formula) {
			t.named[application.Name] = true
		}
	}
	for _, f := range prog.Functions {
		if reaches(uses, f.Name, f.Name, map[string]bool{}) {
			t.named[f.Name], t.recursive[f.Name] = true, true
		}
		if t.named[f.Name] || f.Body == nil {
			for _, param := range f.Params {
				t.takes[param.Declared()] = true
			}
		}
	}
	return t
}

func reaches(edges map[string][]string, from, to string, seen map[string]bool) bool {
	for _, next := range edges[from] {
		if next == to {
			return true
		}
		if !seen[next] {
			if seen[next] = true; reaches(edges, next, to, seen) {
				return true
			}
		}
	}
	return false
}

// IsRecursive reports whether a function's definition uses that function, directly or not.
func (t *Theory) IsRecursive(name string) bool { return t.recursive[name] }

// Takes reports whether a logic function that stays an application has a parameter of a map sort.
func (t *Theory) Takes(m *term.Sort) bool { return t.takes[m.Declared()] }

// body returns the simplified definition of a function, or nil.
func (t *Theory) body(name string, set Set) *term.Term {
	f := t.prog.Function(name)
	if f == nil || f.Body == nil {
		return nil
	}
	known, ok := t.bodies.Load(definition{name, set})
	if !ok {
		known, _ = t.bodies.LoadOrStore(definition{name, set}, NewContext(set, t).Simplify(f.Body))
	}
	body, _ := known.(*term.Term)
	return body
}

func (c *Context) apply(application *term.Term) *term.Term {
	if c.set.Has(Unfold) && !c.theory.named[application.Name] {
		if unfolded := c.Unfold(application); unfolded != nil {
			return unfolded
		}
	}
	return c.Known(application)
}

// Unfold returns the definition of a function at the arguments of an application, or nil if it has none.
func (c *Context) Unfold(application *term.Term) *term.Term {
	body := c.theory.body(application.Name, c.set)
	if body == nil || len(application.Args) == 0 {
		return body
	}
	return c.Open(body, application.Args...)
}
