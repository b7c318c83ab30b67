package civl

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"vcgen/driver/internal/code"
	"vcgen/translate/acsl"
)

// compiler prints the terms of one contract. A term becomes an expression, after any statements that it needs.
type compiler struct {
	*library
	*routine
	w *code.Writer
	// moment is the index of the snapshot that \old reads.
	moment int
	serial int
}

// scope says what names mean, and whether the term is under \old.
type scope struct {
	names map[string]string
	old   bool
	depth int // of the definitions being expanded
}

const maxExpansions = 32

func (s scope) with(name, value string) scope {
	s.names = maps.Clone(s.names)
	if s.names == nil {
		s.names = map[string]string{}
	}
	s.names[name] = value
	return s
}

func (c *compiler) fresh(stem string) string {
	c.serial++
	return stem + strconv.Itoa(c.serial)
}

var constants = map[string]string{`\result`: "vc_result", `\null`: "NULL", `\true`: "$true", `\false`: "$false"}

// trivial are the words that always hold in the model, where CIVL itself checks each access.
var trivial = []string{`\valid`, `\valid_read`, `\separated`, `\uniform`, `\exchanges`, "logically_collective"}

func isInModel(name string) bool {
	return strings.Contains(model, "#define "+name+"(") || strings.Contains(model, "#define "+name+" ")
}

func (c *compiler) term(t *acsl.Tree, s scope) string {
	arg := func(i int) string { return c.term(t.Args[i], s) }
	switch t.Op {
	case acsl.TreeName:
		return c.name(t, s)
	case acsl.TreeNumber:
		return t.Text
	case acsl.TreeUnary:
		return "(" + t.Text + arg(0) + ")"
	case acsl.TreeBinary:
		return c.binary(t, s)
	case acsl.TreeConditional:
		return c.conditional(t, s)
	case acsl.TreeCast:
		return c.cast(t, s)
	case acsl.TreeArrow:
		return arg(0) + "->" + t.Text
	case acsl.TreeIndex:
		return c.index(t, s)
	case acsl.TreeCall:
		return c.call(t, s)
	case acsl.TreeLet:
		return c.term(t.Args[1], s.with(t.Text, arg(0)))
	case acsl.TreeBinder:
		return c.quantifier(t, s)
	}
	refuse(t.Pos, "this term")
	return ""
}

func (c *compiler) name(t *acsl.Tree, s scope) string {
	p, isParam := c.param(t.Text)
	switch _, defined := c.definitions[t.Text]; {
	case s.names[t.Text] != "":
		return s.names[t.Text]
	case isParam && s.old && p.isPointer():
		return "old_" + p.name
	case isParam:
		return p.name
	case constants[t.Text] != "":
		return constants[t.Text]
	case strings.HasPrefix(t.Text, `\`):
		refuse(t.Pos, "%s", t.Text)
	case defined && !isInModel(t.Text):
		return c.expand(t, s)
	}
	return t.Text
}

// needsStatements reports whether the expression for t may come after statements, which must then be guarded.
func (c *compiler) needsStatements(t *acsl.Tree, s scope) bool {
	trial := *c
	trial.w = &code.Writer{}
	trial.term(t, s)
	return trial.w.Len() > 0
}

func (c *compiler) binary(t *acsl.Tree, s scope) string {
	left := c.term(t.Args[0], s)
	for _, operand := range t.Args[1:] {
		op, goesOn := t.Text, left
		switch op {
		case "==>":
			op, left = "||", "!"+left
		case "||":
			goesOn = "!" + left
		case "<==>":
			op, left = "==", "!"+left
			operand = &acsl.Tree{Pos: operand.Pos, Op: acsl.TreeUnary, Text: "!", Args: []*acsl.Tree{operand}}
		case "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%":
		default:
			refuse(t.Pos, "the operator %s", op)
		}
		if (op != "&&" && op != "||") || !c.needsStatements(operand, s) {
			left = "(" + left + " " + op + " " + c.term(operand, s) + ")"
			continue
		}
		holds := c.fresh("holds")
		c.w.Line("_Bool %s = %s;", holds, left)
		c.w.Block("if ("+goesOn+")", func() { c.w.Line("%s = %s;", holds, c.term(operand, s)) })
		left = holds
	}
	return left
}

func (c *compiler) conditional(t *acsl.Tree, s scope) string {
	cond := c.term(t.Args[0], s)
	if !c.needsStatements(t.Args[1], s) && !c.needsStatements(t.Args[2], s) {
		return fmt.Sprintf("(%s ? %s : %s)", cond, c.term(t.Args[1], s), c.term(t.Args[2], s))
	}
	chosen := c.fresh("chosen")
	c.w.Line("double %s;", chosen)
	c.w.Block("if ("+cond+")", func() { c.w.Line("%s = %s;", chosen, c.term(t.Args[1], s)) })
	c.w.Block("else", func() { c.w.Line("%s = %s;", chosen, c.term(t.Args[2], s)) })
	return chosen
}

// cast reads a handle that is cast to a pointer as its storage, as the contracts of loans do.
func (c *compiler) cast(t *acsl.Tree, s scope) string {
	operand := c.term(t.Args[0], s)
	switch p, _ := c.param(operand); {
	case p.isHandle() && strings.HasSuffix(t.Text, "*"):
		return operand + "->array"
	case t.Text == "PetscObject" || t.Text == "integer":
		return operand
	case t.Text == "real":
		return "((double)" + operand + ")"
	}
	return "((" + t.Text + ")" + operand + ")"
}

func (c *compiler) entry(object, place string, s scope) string {
	if s.old {
		return fmt.Sprintf("%s->before[%d][%s]", object, c.moment, place)
	}
	return object + "->array[" + place + "]"
}

func (c *compiler) index(t *acsl.Tree, s scope) string {
	of, key := t.Args[0], c.term(t.Args[1], s)
	switch {
	case of.Op == acsl.TreeArrow && of.Text == "data":
		object := c.term(of.Args[0], s)
		return c.entry(object, fmt.Sprintf("vc_image(%s, %s)", object, key), s)
	case of.Op == acsl.TreeIndex && of.Args[0].Op == acsl.TreeArrow && of.Args[0].Text == "entry":
		object := c.term(of.Args[0].Args[0], s)
		return c.entry(object, fmt.Sprintf("vc_at(%s, %s, %s)", object, c.term(of.Args[1], s), key), s)
	}
	return c.term(of, s) + "[" + key + "]"
}

func (c *compiler) terms(ts []*acsl.Tree, s scope) []string {
	texts := make([]string, len(ts))
	for i, t := range ts {
		texts[i] = c.term(t, s)
	}
	return texts
}

func (c *compiler) call(t *acsl.Tree, s scope) string {
	switch name := t.Text; {
	case name == `\old`:
		s.old = true
		return c.term(t.Args[0], s)
	case slices.Contains(trivial, name):
		return "$true"
	case len(t.Args) == 3 && t.Args[2].Text == `\lambda`:
		return c.fold(t, s)
	case name == `\base_addr` && c.isHandle(t.Args[0], s): // the model has no handle on a part of an object
		return c.term(t.Args[0], s)
	case name == `\offset` && c.isHandle(t.Args[0], s):
		return "0"
	case name == `\abs`:
		return "PetscAbs(" + c.term(t.Args[0], s) + ")"
	case name == `\max` || name == `\min`:
		return "PetscM" + name[2:] + "(" + strings.Join(c.terms(t.Args, s), ", ") + ")"
	case name == `\sqrt`:
		root, square := c.fresh("root"), c.term(t.Args[0], s)
		c.w.Line("double %s; $havoc(&%[1]s); $assume(%[1]s >= 0 && %[1]s * %[1]s == %s);", root, square)
		return root
	case isInModel(name):
		return name + "(" + strings.Join(c.terms(t.Args, s), ", ") + ")"
	}
	return c.expand(t, s)
}

func (c *compiler) isHandle(t *acsl.Tree, s scope) bool {
	p, _ := c.param(c.term(t, s))
	return p.isHandle()
}

// expand prints a definition's body in place of its use.
func (c *compiler) expand(t *acsl.Tree, s scope) string {
	definition, ok := c.definitions[t.Text]
	if !ok || len(definition.Params) != len(t.Args) || s.depth > maxExpansions {
		refuse(t.Pos, "%s", t.Text)
	}
	inner := scope{old: s.old, depth: s.depth + 1}
	for i, name := range definition.Params {
		inner = inner.with(name, c.term(t.Args[i], s))
	}
	return c.term(definition.Body, inner)
}

// loop writes a loop over an inclusive range, and gives its counter to body.
func (c *compiler) loop(stem, low, high string, body func(counter string)) {
	counter := c.fresh(stem + "_")
	c.w.Block(fmt.Sprintf("for (int %s = %s; %[1]s <= %[3]s; %[1]s++)", counter, low, high), func() { body(counter) })
}

func (c *compiler) fold(t *acsl.Tree, s scope) string {
	steps := map[string][2]string{ // the first value, and the next
		`\sum`: {"0", "TOTAL + ITEM"}, `\product`: {"1", "TOTAL * ITEM"}, `\numof`: {"0", "TOTAL + (ITEM ? 1 : 0)"},
		`\max`: {"0", "FIRST ? ITEM : PetscMax(TOTAL, ITEM)"}, `\min`: {"0", "FIRST ? ITEM : PetscMin(TOTAL, ITEM)"},
	}
	step, ok := steps[t.Text]
	if !ok {
		refuse(t.Pos, "%s", t.Text)
	}
	total, lambda, low, high := c.fresh("total"), t.Args[2], c.term(t.Args[0], s), c.term(t.Args[1], s)
	c.w.Line("double %s = %s;", total, step[0])
	c.loop(lambda.Vars[0], low, high, func(k string) {
		item := c.term(lambda.Args[0], s.with(lambda.Vars[0], k))
		c.w.Line("%s = %s;", total, strings.NewReplacer("TOTAL", total, "ITEM", item, "FIRST", k+" == "+low).Replace(step[1]))
	})
	return total
}

func conjuncts(t *acsl.Tree) (parts []*acsl.Tree) {
	if t.Op != acsl.TreeBinary || t.Text != "&&" {
		return []*acsl.Tree{t}
	}
	for _, arg := range t.Args {
		parts = append(parts, conjuncts(arg)...)
	}
	return parts
}

func mentions(t *acsl.Tree, names []string) bool {
	return t != nil && ((t.Op == acsl.TreeName && slices.Contains(names, t.Text)) ||
		slices.ContainsFunc(t.Args, func(arg *acsl.Tree) bool { return mentions(arg, names) }))
}

// each writes loops over the values of some variables that a guard admits. It gives body the parts of the guard that are not bounds.
func (c *compiler) each(at *acsl.Tree, vars []string, guard []*acsl.Tree, s scope, body func(s scope, rest []*acsl.Tree)) {
	if len(vars) == 0 {
		body(s, guard)
		return
	}
	var bounds [2]string // the least value and the greatest
	rest := slices.DeleteFunc(slices.Clone(guard), func(part *acsl.Tree) bool {
		if part.Op != acsl.TreeBinary || (part.Text != "<" && part.Text != "<=") {
			return false
		}
		for side, gap := range []string{" + 1", " - 1"} {
			if own := part.Args[1-side]; bounds[side] == "" && own.Op == acsl.TreeName && own.Text == vars[0] && !mentions(part.Args[side], vars) {
				if bounds[side] = c.term(part.Args[side], s); part.Text == "<" {
					bounds[side] += gap
				}
				return true
			}
		}
		return false
	})
	if bounds[0] == "" || bounds[1] == "" {
		refuse(at.Pos, "a quantifier that does not bound %s on both sides", vars[0])
	}
	c.loop(vars[0], bounds[0], bounds[1], func(k string) { c.each(at, vars[1:], rest, s.with(vars[0], k), body) })
}

// where writes body under the parts of a guard.
func (c *compiler) where(guard []*acsl.Tree, s scope, body func()) {
	if len(guard) == 0 {
		body()
		return
	}
	c.w.Block("if ("+c.term(&acsl.Tree{Op: acsl.TreeBinary, Text: "&&", Args: guard}, s)+")", body)
}

// instances writes body for each instance of the claim of a universal quantifier.
func (c *compiler) instances(t *acsl.Tree, s scope, body func(claim *acsl.Tree, s scope)) {
	claim := t.Args[0]
	var guard []*acsl.Tree
	for claim.Op == acsl.TreeBinary && claim.Text == "==>" {
		guard, claim = append(guard, conjuncts(claim.Args[0])...), claim.Args[1]
	}
	c.each(t, t.Vars, guard, s, func(s scope, rest []*acsl.Tree) { c.where(rest, s, func() { body(claim, s) }) })
}

func (c *compiler) quantifier(t *acsl.Tree, s scope) string {
	holds := c.fresh("holds")
	switch t.Text {
	case `\forall`:
		c.w.Line("_Bool %s = $true;", holds)
		c.instances(t, s, func(claim *acsl.Tree, s scope) { c.w.Line("%s = %[1]s && %s;", holds, c.term(claim, s)) })
	case `\exists`:
		c.w.Line("_Bool %s = $false;", holds)
		c.each(t, t.Vars, conjuncts(t.Args[0]), s, func(s scope, rest []*acsl.Tree) {
			c.where(rest, s, func() { c.w.Line("%s = $true;", holds) })
		})
	default:
		refuse(t.Pos, "%s here", t.Text)
	}
	return holds
}
