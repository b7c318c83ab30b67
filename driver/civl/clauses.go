package civl

import (
	"fmt"
	"slices"
	"strings"

	"vcgen/driver/internal/code"
	"vcgen/translate/acsl"
)

// claims takes a formula apart, and gives state each of its plain claims, under its loops and conditions.
func (c *compiler) claims(t *acsl.Tree, s scope, state func(claim *acsl.Tree, s scope)) {
	switch {
	case t.Op == acsl.TreeBinary && t.Text == "&&":
		for _, part := range t.Args {
			c.claims(part, s, state)
		}
	case t.Op == acsl.TreeBinary && t.Text == "==>":
		c.where(t.Args[:1], s, func() { c.claims(t.Args[1], s, state) })
	case t.Op == acsl.TreeBinder && t.Text == `\forall`:
		c.instances(t, s, func(claim *acsl.Tree, s scope) { c.claims(claim, s, state) })
	case t.Op != acsl.TreeCall || !slices.Contains(trivial, t.Text):
		state(t, s)
	}
}

func (c *compiler) assume(claim *acsl.Tree, s scope) { c.w.Line("$assume(%s);", c.term(claim, s)) }

// assert writes assertions of the clauses that have a keyword.
func (c *compiler) assert(keyword string) {
	for _, clause := range c.clauses {
		if clause.Keyword != keyword {
			continue
		}
		// The message is a format.
		message := code.Quoted(strings.ReplaceAll(c.routine.name+": "+clause.Text, "%", " mod "))
		c.claims(clause.Terms[0], scope{}, func(claim *acsl.Tree, s scope) { c.w.Line("$assert(%s, %s);", c.term(claim, s), message) })
	}
}

// places writes body for each cell of a location of an assigns clause.
func (c *compiler) places(t *acsl.Tree, s scope, body func(place *acsl.Tree, s scope)) {
	if t.Op == acsl.TreeComprehension && t.Args[1] != nil {
		c.each(t, t.Vars, conjuncts(t.Args[1]), s, func(s scope, rest []*acsl.Tree) { c.where(rest, s, func() { c.places(t.Args[0], s, body) }) })
		return
	}
	if t.Text == `\nothing` {
		return
	}
	name := c.fresh("range")
	single, span := withoutRange(t, name)
	if span == nil {
		body(t, s)
		return
	}
	if span.Args[0] == nil || span.Args[1] == nil {
		refuse(span.Pos, "a range with no end")
	}
	c.loop("k", c.term(span.Args[0], s), c.term(span.Args[1], s), func(k string) { c.places(single, s.with(name, k), body) })
}

// withoutRange returns t with a name in place of its first range, and that range, which is nil if there is none.
func withoutRange(t *acsl.Tree, name string) (single, span *acsl.Tree) {
	if t.Op == acsl.TreeRange {
		return &acsl.Tree{Op: acsl.TreeName, Text: name}, t
	}
	for i, arg := range t.Args {
		if arg == nil {
			continue
		}
		if single, span = withoutRange(arg, name); span != nil {
			changed := *t
			changed.Args = slices.Replace(slices.Clone(t.Args), i, i+1, single)
			return &changed, span
		}
	}
	return t, nil
}

// length returns how many elements the precondition says are valid behind a pointer, or "" if it does not say.
func (c *compiler) length(p param) string {
	var find func(t *acsl.Tree) string
	find = func(t *acsl.Tree) string {
		if t == nil {
			return ""
		}
		if t.Op == acsl.TreeCall && strings.HasPrefix(t.Text, `\valid`) {
			switch at := t.Args[0]; {
			case at.Op == acsl.TreeName && at.Text == p.name:
				return "1"
			case at.Text == "+" && at.Args[0].Text == p.name && at.Args[1].Op == acsl.TreeRange && at.Args[1].Args[1] != nil:
				return fmt.Sprintf("PetscMax(%s + 1, 0)", c.term(at.Args[1].Args[1], scope{}))
			}
		}
		for _, arg := range t.Args {
			if length := find(arg); length != "" {
				return length
			}
		}
		return ""
	}
	return find(&acsl.Tree{Args: c.routine.terms("requires")})
}

func underOld(t *acsl.Tree, name string) bool {
	return t != nil && ((t.Op == acsl.TreeCall && t.Text == `\old` && mentions(t, []string{name})) ||
		slices.ContainsFunc(t.Args, func(arg *acsl.Tree) bool { return underOld(arg, name) }))
}

// remember takes the snapshots that \old reads, of the pointers for which wanted holds. It returns the statements that free them.
func (c *compiler) remember(wanted func(param) bool) (frees []string) {
	c.w.Line("vc_remember(%d);", c.moment)
	for _, p := range c.params {
		if !p.isPointer() || !wanted(p) {
			continue
		}
		length := c.length(p)
		if length == "" {
			refuse(c.clauses[0].Pos, `the parameter %s, for which there is no \valid clause`, p.name)
		}
		c.w.Line("%s *old_%s = NULL;", p.element(), p.name)
		c.w.Block("if ("+p.name+" != NULL)", func() {
			c.w.Line("old_%s = (%s *)malloc(%s * sizeof(%[2]s));", p.name, p.element(), length)
			c.w.Line("for (int k = 0; k < %s; k++) old_%s[k] = %[2]s[k];", length, p.name)
		})
		frees = append(frees, fmt.Sprintf("if (old_%s != NULL) free(old_%[1]s);", p.name))
	}
	return frees
}

func (c *compiler) prototype() string {
	declarations := make([]string, len(c.params))
	for i, p := range c.params {
		declarations[i] = p.typ + " " + p.name
	}
	return fmt.Sprintf("%s %s(%s)", c.result, c.routine.name, strings.Join(declarations, ", "))
}

// standIn writes a function that acts as its contract says.
func (c *compiler) standIn() {
	c.w.Block(c.prototype(), func() {
		c.assert("requires")
		ensures := &acsl.Tree{Args: c.routine.terms("ensures")}
		frees := c.remember(func(p param) bool { return underOld(ensures, p.name) })
		// Pointers and handles get their values from the postcondition.
		for _, location := range c.routine.terms("assigns") {
			c.places(location, scope{}, func(place *acsl.Tree, s scope) {
				if p, _ := c.param(rootOf(place)); place.Op == acsl.TreeArrow || !p.isPointer() || !holdsAddress(p.element()) {
					c.w.Line("$havoc(&%s);", c.term(place, s))
				}
			})
		}
		if c.result != "void" {
			c.w.Line("%s vc_result; $havoc(&vc_result);", c.result)
		}
		for _, t := range ensures.Args {
			c.claims(t, scope{}, c.establish)
		}
		if c.w.Lines(frees); c.result != "void" {
			c.w.Line("return vc_result;")
		}
	})
	c.w.Line("")
}

func holdsAddress(typ string) bool { return param{typ: typ}.isHandle() || param{typ: typ}.isPointer() }

func rootOf(t *acsl.Tree) string {
	for len(t.Args) > 0 {
		t = t.Args[0]
	}
	return t.Text
}

// establish makes a claim of a postcondition true. It assigns where it can, which keeps sizes and pointers concrete.
func (c *compiler) establish(claim *acsl.Tree, s scope) {
	if effect := "do_" + strings.TrimPrefix(claim.Text, `\`); claim.Op == acsl.TreeCall && isInModel(effect) {
		c.w.Line("%s(%s);", effect, strings.Join(c.terms(claim.Args, s), ", "))
		return
	}
	if claim.Op == acsl.TreeBinary && claim.Text == "==" {
		left := claim.Args[0]
		isOutput := left.Op == acsl.TreeUnary && left.Text == "*" && slices.ContainsFunc(c.routine.terms("assigns"), func(t *acsl.Tree) bool { return rootOf(t) == rootOf(left) })
		if isOutput || left.Text == `\result` {
			c.w.Line("%s = %s;", c.term(left, s), c.term(claim.Args[1], s))
			return
		}
	}
	c.assume(claim, s)
}
