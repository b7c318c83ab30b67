package acsl

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

var modes = map[string]kernel.Mode{"": kernel.Proved, "check": kernel.CheckOnly, "admit": kernel.Admitted}

// behavior is the clauses of a named behavior, or those before the first, which have no name.
type behavior struct {
	name    string
	clauses []*clause
	assumes *term.Term
	frame   *footprint // nil if there is no assigns clause
}

// contractLowering lowers one contract.
type contractLowering struct {
	*Spec
	entry, exit *lowering
	old         string
	behaviors   []*behavior
	covers      []*clause
	admitted    []*term.Term
}

// Contract lowers the contract of a routine or statement.
func (u *Unit) Contract(a Annotation, site Site) (spec *Spec, err error) {
	defer catch(&err)
	u.spent = 0
	c := contractLowering{Spec: &Spec{Contract: &kernel.Contract{Pos: a.Pos}, assumes: map[string]*term.Term{}}, old: site.Old}
	pre := kernel.Pre
	if site.Old == "" {
		c.old, pre = kernel.Pre, here
	}
	c.entry = u.at(site, map[string]string{"Pre": pre})
	c.exit = u.at(site, map[string]string{"Pre": kernel.Pre, "Old": c.old, "Post": here})
	c.exit.hasResult = true
	c.sort(parseClauses(a, FormContract, c.entry.isType))
	for _, b := range c.behaviors {
		c.lowerBehavior(b)
	}
	for _, cover := range c.covers {
		c.lowerCover(cover)
	}
	c.Assigns = c.frame()
	c.Contract.Frame = c.Assigns.Frame
	if c.entry.isCSharp() {
		c.Admitted = term.Or(append(c.admitted, noException())...)
	}
	return c.Spec, nil
}

func noException() *term.Term { return term.Eq(kernel.E, term.Zero) }

// sort divides the clauses among the behaviors.
func (c *contractLowering) sort(clauses []*clause) {
	current := &behavior{}
	c.behaviors = []*behavior{current}
	for _, clause := range clauses {
		switch {
		case clause.For != nil:
			decline(clause.at, "a contract for some behaviors only")
		case clause.Behavior != "":
			if c.behavior(clause.Behavior) != nil {
				fail(clause.at, "there is already a behavior %s", clause.Behavior)
			}
			current = &behavior{name: clause.Behavior}
			c.behaviors = append(c.behaviors, current)
		case clause.Cover != "":
			c.covers, current = append(c.covers, clause), nil
		case current == nil && (clause.keyword == "terminates" || clause.keyword == "decreases"):
			c.behaviors[0].clauses = append(c.behaviors[0].clauses, clause)
		case current == nil:
			fail(clause.at, "%s belongs to no behavior here; put it before the first, or in one", clause.keyword)
		case clause.keyword == "assumes" && current.name == "":
			fail(clause.at, "assumes can stand only in a behavior")
		default:
			current.clauses = append(current.clauses, clause)
		}
		if clause.keyword == "allocates" && !listsNothing(clause) {
			c.Contract.Allocates = true
		}
	}
}

func (c *contractLowering) behavior(name string) *behavior {
	if i := slices.IndexFunc(c.behaviors, func(b *behavior) bool { return b.name == name }); i >= 0 {
		return c.behaviors[i]
	}
	return nil
}

func listsNothing(c *clause) bool { return len(c.Terms) == 1 && c.Terms[0].root().text == `\nothing` }

// only returns the one term of a clause.
func (c *clause) only() *node {
	switch {
	case c.Relation != "":
		decline(c.at, "a measure with an ordering of its own")
	case len(c.Terms) != 1 || c.From != nil:
		fail(c.at, "syntax error: %s takes one term", c.keyword)
	}
	return c.Terms[0].root()
}

func (c *clause) lowered(kind kernel.Kind, cond *term.Term) kernel.Clause {
	return kernel.Clause{Pos: c.at, Kind: kind, Text: c.text, Cond: finish(cond), Mode: modes[c.Mode]}
}

// measure lowers a variant or a decreases clause, of which there may be one.
func (l *lowering) measure(c *clause, kind kernel.Kind, earlier *kernel.Clause) *kernel.Clause {
	if earlier != nil {
		fail(c.at, "there is already a %s clause", c.keyword)
	}
	measure := c.lowered(kind, l.integer(c.only()))
	return &measure
}

func (c *contractLowering) lowerBehavior(b *behavior) {
	b.assumes = term.True
	for _, clause := range b.clauses {
		if clause.keyword == "assumes" {
			b.assumes = term.And(b.assumes, finish(c.entry.predicate(clause.only())))
		}
	}
	c.assumes[b.name] = kernel.At(c.old, b.assumes)
	for _, clause := range b.clauses {
		c.lowerClause(b, clause)
	}
	if b.frame != nil {
		b.frame.when = b.assumes
	}
}

func (c *contractLowering) lowerClause(b *behavior, clause *clause) {
	contract, assumed := c.Contract, c.assumes[b.name]
	switch clause.keyword {
	case "assumes":
	case "requires":
		cond := term.Implies(b.assumes, c.entry.predicate(clause.only()))
		contract.Requires = append(contract.Requires, clause.lowered(kernel.KindPrecondition, cond))
	case "ensures":
		if c.exit.isCSharp() {
			assumed = term.And(noException(), assumed)
		}
		cond := term.Implies(assumed, c.exit.predicate(clause.only()))
		contract.Ensures = append(contract.Ensures, clause.lowered(kernel.KindPostcondition, cond))
		// A promise of a new block would be a contradiction in a routine that makes none.
		contract.Allocates = contract.Allocates || term.Contains(cond, kernel.At(c.old, kernel.Frontier))
	case "exits":
		abrupt := *c.exit
		abrupt.hasResult = false
		c.Exits = append(c.Exits, clause.lowered(kernel.KindPostcondition, term.Implies(assumed, abrupt.predicate(clause.only()))))
	case "signals":
		c.lowerSignals(assumed, clause)
	case "assigns", "pure":
		c.Pure = c.Pure || clause.Pure
		b.frame = c.inFrame().addLocations(b.frame, clause, contract.Allocates)
	case "allocates", "frees":
		c.exit.allocation(clause)
		if clause.keyword == "frees" {
			c.lowerFrees(b, clause)
		}
	case "decreases":
		contract.Decreases = c.entry.measure(clause, kernel.KindTermination, contract.Decreases)
	case "terminates":
		if contract.Terminates != nil {
			fail(clause.at, "there is already a terminates clause")
		}
		terminates := clause.lowered(kernel.KindTermination, c.entry.predicate(clause.only()))
		contract.Terminates = &terminates
	default:
		decline(clause.at, "a %s clause", clause.keyword)
	}
}

// inFrame returns the context of a frame, which is read on entry.
func (c *contractLowering) inFrame() *lowering {
	l := c.entry.at(c.entry.site, map[string]string{"Pre": c.entry.labels["Pre"], "Old": here})
	l.hasResult = true
	return l
}

// allocation checks the terms of an allocates or frees clause.
func (l *lowering) allocation(c *clause) {
	for _, syntax := range c.Terms {
		l.lower(syntax.root())
	}
	if c.Word == "allocates" {
		l.warn(c.at, "allocates clauses are not checked: code may always allocate")
	}
}

func (c *contractLowering) lowerFrees(b *behavior, frees *clause) {
	block := term.Sym("acsl.block", term.Int)
	for _, syntax := range frees.Terms {
		for _, m := range c.inFrame().pointees(syntax.root(), "frees") {
			m = m.rewrite(finish)
			isFreed := exists(m.vars, term.And(b.assumes, m.guard, term.Eq(block, m.elem.Address.Block)))
			c.Frees = append(c.Frees, term.Lambda([]*term.Term{block}, isFreed))
		}
	}
}

func (c *contractLowering) lowerSignals(assumed *term.Term, clause *clause) {
	objects := c.exit.objects(clause.at, "signals")
	if clause.Thrown == nil {
		fail(clause.at, "syntax error: expected signals (Type name) predicate;")
	}
	t := c.exit.resolve(clause.Thrown.spelled())
	if t.Kind != KindRef {
		fail(clause.at, "%s is not an exception type", t)
	}
	// The static type must not be t yet, or the host could take the test for granted.
	thrown, err := objects.Is(Scalar(c.exit.resolve(&typeExpr{Pos: clause.at, name: "object"}), kernel.E), t)
	check(clause.at, err)
	thrown = term.And(thrown, assumed)
	l := c.exit.bind(clause.Name, scalar(t, kernel.E))
	l.hasResult = false
	cond := term.Implies(thrown, l.predicate(clause.When.root()))
	c.Contract.Ensures = append(c.Contract.Ensures, clause.lowered(kernel.KindPostcondition, cond))
	c.Contract.Sets = []*term.Term{kernel.E}
	c.Signals, c.admitted = append(c.Signals, t), append(c.admitted, thrown)
}

// covered returns the behaviors that a complete or disjoint clause names.
func (c *contractLowering) covered(cover *clause) []*behavior {
	if cover.Covered == nil {
		return c.behaviors[1:]
	}
	var named []*behavior
	for _, name := range cover.Covered {
		b := c.behavior(name)
		if b == nil {
			fail(cover.at, "unknown behavior %s", name)
		}
		named = append(named, b)
	}
	return named
}

func (c *contractLowering) lowerCover(cover *clause) {
	some, atMostOne := term.False, term.True
	covered := c.covered(cover)
	for _, b := range covered {
		some, atMostOne = term.Or(some, b.assumes), term.And(atMostOne, term.Not(term.And(some, b.assumes)))
	}
	claim := cover.lowered(kernel.KindBehaviors, atMostOne)
	if cover.Cover == "complete" && len(covered) > 0 {
		claim.Cond = some
	} else if cover.Cover == "complete" {
		return
	}
	claim.Mode = kernel.CheckOnly
	c.Contract.Entry = append(c.Contract.Entry, claim)
}

// frame combines the assigns clauses. Those of a behavior bind where its assumptions hold.
func (c *contractLowering) frame() Assigns {
	var all []*footprint
	for _, b := range c.behaviors {
		if b.frame != nil {
			all = append(all, b.frame)
		}
	}
	if i := slices.IndexFunc(all, func(f *footprint) bool { return f.when == term.True }); i >= 0 {
		return assignsOf(all[i:i+1], all)
	}
	isComplete := slices.ContainsFunc(c.covers, func(cover *clause) bool {
		return cover.Cover == "complete" && !slices.ContainsFunc(c.covered(cover), func(b *behavior) bool { return b.frame == nil })
	})
	if len(all) == 0 || isComplete {
		return assignsOf(all, all)
	}
	return c.partialFrame(all)
}

// partialFrame is for behaviors that leave some calls free to write anywhere.
func (c *contractLowering) partialFrame(all []*footprint) Assigns {
	conditions := make([]*term.Term, len(all))
	for i, f := range all {
		conditions[i] = term.Not(f.when)
	}
	if c.entry.isCSharp() || len(c.entry.Globals) > 0 {
		decline(all[0].Pos, "assigns clauses in behaviors that are not declared complete, with none outside them")
	}
	anywhere := Span{c.entry.resolve(&typeExpr{Pos: all[0].Pos, name: "char"}), true, nil, func(int64, *term.Term, *term.Term) *term.Term { return term.True }}
	return assignsOf(append(all, &footprint{when: term.And(conditions...), spans: []Span{anywhere}}), all)
}
