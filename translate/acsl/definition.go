package acsl

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// definition is a predicate or logic function.
type definition struct {
	*definitionSyntax
	at                 kernel.Pos
	scope              Scope
	group              *group
	within             *axiomatic // may be nil
	params             []*Type
	result             *Type // nil if the signature is unsupported
	takesSet, givesSet bool
	isLibrary          bool
	unsupported        *Unsupported

	isRecursive, expanding bool
	// isDue says that this round has yet to lower it.
	isDue bool

	name string // of its kernel function
	// reads are the state variables that it depends on, each at one of its formal labels.
	reads []*term.Term
	// readsWhenUsed is the fewest reads that an application has passed in this round.
	readsWhenUsed int
	functions     []*kernel.Function // one for each leaf of the result
	// frameRule is what its reads clause promises. It may be nil.
	frameRule *term.Term
}

// claim is a lemma or axiom.
type claim struct {
	*lemmaSyntax
	kernel.Pos
	scope       Scope
	within      *axiomatic
	formula     *term.Term
	reads       []*term.Term
	unsupported *Unsupported
}

// axiomatic collects the state variables that its axioms read.
type axiomatic struct{ reads []*term.Term }

// group is the declarations of one annotation, which are lowered together.
type group struct {
	definitions []*definition
	claims      []*claim
	isStarted   bool
}

func (d *definition) binders() []binder {
	if d.Params == nil {
		return nil
	}
	return d.Params.list()
}

func (d *definition) signature() string {
	params := make([]string, len(d.params))
	for i, param := range d.params {
		params[i] = param.String()
	}
	labels := ""
	if len(d.Labels) > 1 {
		labels = "{" + strings.Join(d.Labels, ", ") + "}"
	}
	return d.Name + labels + "(" + strings.Join(params, ", ") + ")"
}

// isExpanded reports whether a use is replaced by the body. No kernel function can take or give a set or a model array.
func (d *definition) isExpanded(args []value) bool {
	return d.Body != nil && ((d.isLibrary && d.within == nil) || d.takesSet || d.givesSet ||
		slices.ContainsFunc(args, func(v value) bool { return v.image != nil }))
}

// resultSorts drops the bounds from a defined function, whose body gives them only for arguments in range.
func (d *definition) resultSorts() []*term.Sort {
	sorts := d.result.sorts(d.at)
	for i, sort := range sorts {
		if d.Body != nil || sort.IsRef {
			sorts[i] = sort.Base()
		}
	}
	return sorts
}

func (d *definition) functionName(leaf int) string {
	if leaf == 0 {
		return d.name
	}
	return d.name + ".part" + strconv.Itoa(leaf+1)
}

// formalLabel is the kernel label of a definition's nth label. Nothing finished has one.
func formalLabel(n int) string { return "#" + strconv.Itoa(n) }

func labelIndex(label string) int {
	n, _ := strconv.Atoi(label[1:])
	return n
}

// noState is in force where there are several labels, and so no default.
const noState = "#none"

func formalLabels(names []string) []string {
	states := make([]string, max(len(names), 1))
	for i := range states {
		states[i] = formalLabel(i)
	}
	return states
}

// inDefinition returns the context of the body of a definition or lemma, whose labels stand for states.
func (u *Unit) inDefinition(scope Scope, labels, states []string) *lowering {
	l := &lowering{Unit: u, site: Site{Scope: scope}, state: noState, labels: map[string]string{}}
	if len(states) == 1 {
		l.state, l.labels[here] = states[0], states[0]
	}
	for i, label := range labels {
		l.labels[label] = states[i]
	}
	return l
}

// requireLabelled fails if terms read memory where no state is in force.
func requireLabelled(at kernel.Pos, terms ...*term.Term) {
	for _, v := range term.Collect(term.OpState, terms...) {
		if _, label := kernel.Snapshot(v); label == noState {
			fail(at, `with several labels, whatever reads memory needs \at or a label of its own`)
		}
	}
}

// labelled gives every state variable in a term of a definition its formal label.
func (l *lowering) labelled(at kernel.Pos, t *term.Term) *term.Term {
	t = kernel.At(l.state, t)
	requireLabelled(at, t)
	return t
}

func (l *lowering) asResult(at kernel.Pos, v value, result *Type) value {
	if result.Kind == KindBool {
		return boolean(l.truth(at, v))
	}
	return l.convert(at, v, result)
}

// compile lowers a group into the theory. What a definition reads depends on what those that it
// applies read, so the group is lowered again until no application has passed too little.
func (u *Unit) compile(g *group) {
	if g.isStarted {
		return
	}
	g.isStarted = true
	for variant := 1; variant == 1 || u.clashesWith(g); variant++ {
		for _, d := range g.definitions {
			d.name = u.nameFor(strings.Replace(d.Name, `\`, "acsl.", 1), numbered(d.signature()+strconv.FormatBool(d.isLibrary), variant))
		}
		for u.lowerGroup(g) {
			continue
		}
	}
	for _, d := range g.definitions {
		for _, f := range d.functions {
			u.addFunction(f)
		}
		if d.frameRule != nil && d.unsupported == nil {
			u.addClaim(&claim{lemmaSyntax: &lemmaSyntax{IsAxiom: true, Claim: caseSyntax{Name: "reads_of_" + d.Name}}, Pos: d.at, formula: d.frameRule})
		}
	}
	for _, c := range g.claims {
		u.addClaim(c)
	}
}

func (u *Unit) clashesWith(g *group) bool {
	return slices.ContainsFunc(g.definitions, func(d *definition) bool { return slices.ContainsFunc(d.functions, u.clashes) })
}

// lowerGroup makes one round, and reports whether another is needed.
func (u *Unit) lowerGroup(g *group) (again bool) {
	for _, d := range g.definitions {
		d.readsWhenUsed, d.isDue = math.MaxInt, d.unsupported == nil
	}
	for _, d := range g.definitions {
		u.lowerIfDue(d)
	}
	for _, c := range g.claims {
		c.unsupported = attempt(func() {
			c.formula, c.reads = u.closedFormula(c.scope, c.Claim, !c.IsAxiom && c.Mode != "admit")
			if c.within != nil && c.IsAxiom {
				known := len(c.within.reads)
				for _, read := range c.reads {
					current, _ := kernel.Snapshot(read)
					c.within.reads = withAll(c.within.reads, current)
				}
				again = again || len(c.within.reads) > known
			}
		})
	}
	return again || slices.ContainsFunc(g.definitions, func(d *definition) bool {
		return d.readsWhenUsed < len(d.reads) || (d.unsupported != nil && d.readsWhenUsed != math.MaxInt)
	})
}

// lowerIfDue is called at each use too, so that only recursion needs another round.
func (u *Unit) lowerIfDue(d *definition) {
	if d.isDue {
		d.isDue = false
		if d.unsupported = attempt(func() { u.lowerDefinition(d) }); d.unsupported != nil {
			d.functions = nil
		}
	}
}

// withAll adds to a list the terms that it lacks.
func withAll(list []*term.Term, terms ...*term.Term) []*term.Term {
	for _, t := range terms {
		if !slices.Contains(list, t) {
			list = append(list, t)
		}
	}
	return list
}

// closedFormula lowers a lemma, axiom or case, and quantifies it over the state that it reads.
func (u *Unit) closedFormula(scope Scope, c caseSyntax, isProved bool) (formula *term.Term, reads []*term.Term) {
	l := u.inDefinition(scope, c.Labels, formalLabels(c.Labels))
	if isProved {
		l.unrestricted = leadingQuantifiers(c.Formula.root())
	}
	body := l.labelled(placeOf(c.Pos), l.predicate(c.Formula.root()))
	reads = term.Collect(term.OpState, body)
	var syms []*term.Term
	for len(reads) > 0 && body.Op == term.OpForall { // one quantifier gives solvers better triggers than two
		lambda, start := body.Args[0], len(syms)
		for _, key := range lambda.Sort.Keys {
			syms = append(syms, u.fresh(key))
		}
		body = term.Open(lambda, syms[start:], term.Rebuild)
	}
	return term.Forall(slices.Concat(reads, syms), body), reads
}

func (u *Unit) addClaim(c *claim) {
	if c.unsupported != nil {
		u.addUnsupported(c.Pos, c.Claim.Name, c.unsupported)
		return
	}
	mode := modes[c.Mode]
	if c.IsAxiom {
		mode = kernel.Admitted
	}
	lemma := &kernel.Lemma{Pos: c.Pos, Name: c.Claim.Name, Formula: c.formula, Mode: mode, Earlier: u.Lemmas()}
	if mode != kernel.Admitted {
		lemma.Variables = u.variableNames(c)
	}
	lemma = u.addLemma(lemma)
	if mode != kernel.CheckOnly && !slices.Contains(u.inScope, lemma) {
		u.inScope = append(u.inScope, lemma)
	}
}

// leadingQuantifiers returns the universal quantifiers that a formula starts with, and those after its premises.
func leadingQuantifiers(formula *node) []*node {
	var found []*node
	for n := formula; n.text == `\forall` || n.text == "==>"; n = n.args[len(n.args)-1] {
		if n.binders != nil {
			found = append(found, n)
		}
	}
	return found
}

// variableNames names what the leading quantifiers of a claim bind: the state, and then each leaf of each variable.
func (u *Unit) variableNames(c *claim) []string {
	var names []string
	add := func(name string) {
		for slices.Contains(names, name) {
			name += "'"
		}
		names = append(names, name)
	}
	for _, read := range c.reads {
		current, _ := kernel.Snapshot(read)
		add(current.Name + " there")
	}
	l := u.inDefinition(c.scope, nil, formalLabels(nil))
	for _, n := range leadingQuantifiers(c.Claim.Formula.root()) {
		for _, b := range n.binders {
			t := l.variableType(b.typ)
			switch leaves := len(t.sorts(b.Pos)); {
			case t.Kind == KindPointer:
				add("the block of " + b.name)
				add(`\offset(` + b.name + ")")
			case leaves == 1:
				add(b.name)
			default:
				for i := range leaves {
					add("part " + strconv.Itoa(i+1) + " of " + b.name)
				}
			}
		}
	}
	return names
}

func (u *Unit) lowerDefinition(d *definition) {
	l := u.inDefinition(d.scope, d.Labels, formalLabels(d.Labels))
	var params []value
	var syms []*term.Term
	for i, b := range d.binders() {
		v, _ := l.freshValue(b.Pos, d.params[i])
		params, syms = append(params, v), append(syms, v.Leaves...)
		if _, isSet := elementOf(b.typ); isSet {
			v = setOf(v.Type, v.members()...)
		}
		l = l.bind(b.name, v)
	}
	if d.givesSet || d.takesSet {
		if d.Body != nil {
			l.lower(d.Body.root()) // for its errors: each use is expanded
		}
		return
	}
	var bodies, cases []*term.Term
	switch {
	case d.Body != nil:
		body := d.Body.root()
		bodies = mapEach(l.asResult(body.Pos, l.lower(body), d.result).Leaves, func(t *term.Term) *term.Term { return l.labelled(body.Pos, t) })
		d.reads = withAll(d.reads, term.Collect(term.OpState, bodies...)...)
	case d.Reads != nil:
		l.addDeclaredReads(d)
		_ = attempt(func() { d.frameRule = l.frameRule(d, syms) }) // without it, less is provable
	case d.Cases != nil:
		for _, c := range d.Cases {
			formula, reads := u.closedFormula(d.scope, c, false)
			cases = append(cases, formula)
			d.readAtEachLabel(reads)
		}
	default:
		l.addImpliedReads(d, params)
	}
	d.functions = nil
	formals := slices.Concat(d.reads, syms)
	for i, sort := range d.resultSorts() {
		f := &kernel.Function{Pos: d.at, Name: d.functionName(i), Result: sort, Cases: cases, Params: term.Lambda(formals, term.True).Sort.Keys}
		if bodies != nil {
			if f.Body = bodies[i]; len(formals) > 0 {
				f.Body = term.Lambda(formals, bodies[i])
			}
		}
		d.functions = append(d.functions, f)
	}
}
