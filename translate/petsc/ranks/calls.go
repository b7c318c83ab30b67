package ranks

import (
	"maps"
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// callee is one of the procedures that a call may run.
type callee struct {
	call *kernel.Call
	*Routine
}

// instance is the contract of a callee, with the arguments in place.
type instance struct {
	marked  []kernel.Clause // the preconditions that hold markers
	ensures []*term.Term
	regions []kernel.Region
	results []*term.Term
}

// A call sets at most this many leading cells one by one.
const trackedCells = 8

func (p *pass) instance(c callee) *instance {
	if known := p.calls[c]; known != nil {
		return known
	}
	made, contract := &instance{}, c.Proc.Contract
	with := formula.Instantiate(c.Proc, c.call.Args)
	// The results are renamed, since in a recursive call they are the caller's too.
	renamed := map[*term.Term]*term.Term{}
	for i, result := range c.Proc.Results {
		renamed[result] = term.State("ranks.result."+strconv.Itoa(i), result.Sort)
		made.results = append(made.results, renamed[result])
	}
	for _, clause := range contract.Requires {
		if formula.Calls(clause.Cond, Uniform) {
			clause.Cond = with(eachMarker(clause.Cond, func(operands []*term.Term) *term.Term {
				return term.Apply(Uniform, term.Bool, operands...)
			}, drop))
			made.marked = append(made.marked, clause)
		}
	}
	for _, clause := range contract.Ensures {
		if clause.Mode != kernel.CheckOnly {
			made.ensures = append(made.ensures, with(term.Substitute(clause.Cond, renamed, term.Rebuild)))
		}
	}
	if contract.Frame != nil {
		for _, region := range contract.Frame.Regions {
			made.regions = append(made.regions, kernel.Region{Map: region.Map, Cells: with(region.Cells)})
		}
	}
	p.calls[c] = made
	return made
}

// call returns the state after a call, or nil if it does not return.
func (s step) call(call *kernel.Call) *state {
	if len(s.stack) == 1 {
		s.meeting = &meeting{}
		if s.meets(call) {
			s.meeting.before = s.now.clone()
			s.meetings[call] = s.meeting
		}
	}
	if call.Selector != nil && !s.isUniform(call.Selector) {
		s.apart = true
	}
	var after *state
	ids := s.targets(call)
	for i, id := range ids {
		each := s
		if i < len(ids)-1 {
			each.now = s.now.clone()
		}
		switch out := each.callOne(callee{call, s.Routines[id]}); {
		case after == nil:
			after = out
		case out != nil:
			after.absorb(out)
		}
	}
	if len(s.stack) == 1 && s.meeting.before != nil && after != nil {
		s.meeting.after = after.clone()
	}
	return after
}

// targets returns the IDs of the procedures that a call may run here. A call of null is a fault of its own.
func (s step) targets(call *kernel.Call) []string {
	if call.Selector != nil {
		if choice := s.eval(call.Selector).choice(); choice != nil {
			n, _ := choice.Int64()
			if i := slices.IndexFunc(call.Targets, func(t kernel.Target) bool { return slices.Contains(t.When, n) }); i >= 0 {
				return []string{call.Targets[i].Callee}
			}
		}
		if ids := s.chosenTargets(call); len(ids) > 0 {
			return ids
		}
	}
	return formula.Callees(call)
}

func (s step) callOne(c callee) *state {
	if c.inlined() && !slices.Contains(s.stack, c.Routine) {
		return s.inline(c)
	}
	if s.collective(c.Routine) {
		s.meet(c)
	} else if c.Counted && s.apart && s.root.CountsAlike && s.collective(s.root) {
		owe(&s.edits.at(c.call).before, c.call.Pos, "every rank raises the state counter by this call of "+c.Proc.Name, term.False)
	}
	if c.inlined() || c.Proc.Contract == nil {
		s.lose()
		s.setResults(c, func(int) value { return unknown })
		return s.now
	}
	s.applyContract(c)
	return s.now
}

func (s step) setResults(c callee, result func(i int) value) {
	for i, v := range c.call.Results {
		s.set(v, result(i))
	}
}

func (s step) inline(c callee) *state {
	vars, inner := s.now.vars, map[*term.Term]value{}
	for i, param := range c.Proc.Params {
		inner[param] = s.result(s.eval(c.call.Args[i]))
	}
	s.now.vars = inner
	exit := s.run(c.Routine, s.now, s.apart)
	if exit == nil {
		return nil
	}
	returned := reading{s.analysis, &state{vars: exit.vars}, nil}
	exit.vars, s.now = vars, exit
	s.setResults(c, func(i int) value { return returned.eval(c.Proc.Results[i]) })
	return exit
}

// meet adds what a collective call owes, and brings the images up to date for it.
func (s step) meet(c callee) {
	before, at, name := &s.edits.at(c.call).before, c.call.Pos, c.Proc.Name
	if s.apart || c.inlined() {
		owe(before, at, "every rank reaches this call of "+name, term.False)
	}
	for i, param := range c.Proc.Params {
		if !c.Library && slices.Contains(c.Handles, param) && !s.isUniform(c.call.Args[i]) {
			owe(before, at, "every rank passes the same objects to "+name, term.False)
		}
	}
	if c.Proc.Contract != nil {
		for _, clause := range s.instance(c).marked {
			owe(before, at, "every rank passes the same arguments to "+name, s.demand(clause.Cond))
		}
	}
	for _, fill := range s.forget(s.now, at) {
		addFill(before, fill)
	}
	clear(s.now.stale)
}

// lose allows for code that cannot be followed.
func (s step) lose() {
	s.now.wreck()
	s.spoil(slices.Collect(maps.Keys(s.Images)))
}

func (s step) spoil(images []*term.Term) {
	for _, image := range images {
		s.now.stale[image], s.now.written = true, true
	}
}

func (s step) applyContract(c callee) {
	contract, made := c.Proc.Contract, s.instance(c)
	s.pre = s.now.clone()
	before := step{reading{s.analysis, s.pre, s.pre}, s.apart}
	s.spoil(c.Changes)
	if contract.Frame == nil || contract.Frame.Everything {
		s.now.wreck()
	}
	agreed := s.agreedBlocks(c, made)
	for _, region := range made.regions {
		switch {
		case s.Images[region.Map] != nil && !c.Library && !before.isUniform(region.Cells):
			s.spoil([]*term.Term{region.Map})
		case slices.Contains(s.Sent, region.Map) && c.Library && !slices.Contains(s.meeting.sent, region.Map):
			s.meeting.sent = append(s.meeting.sent, region.Map)
		case !s.Common[region.Map] && len(region.Map.Sort.Keys) == 2:
			s.havoc(region, before, agreed)
		}
	}
	for _, result := range made.results {
		s.now.vars[result] = unknown
	}
	for _, cond := range made.ensures {
		s.learn(c, cond)
	}
	s.setResults(c, func(i int) value { return s.eval(made.results[i]) })
}

// agreedBlocks returns the blocks in which a library routine says that each cell that it writes is uniform.
func (s step) agreedBlocks(c callee, made *instance) map[block]bool {
	agreed := map[block]bool{}
	for _, cond := range made.ensures {
		if !c.Library || s.apart {
			continue
		}
		eachMarker(cond, func(operands []*term.Term) *term.Term {
			for _, operand := range operands {
				if of, _, keys := formula.Read(unconverted(operand)); of != nil {
					agreed[s.eval(keys[0]).in(of)] = true
				}
			}
			return term.True
		}, keep)
	}
	return agreed
}

// havoc allows for a callee's writes to a region, which is read before the call.
func (s step) havoc(region kernel.Region, before step, agreed map[block]bool) {
	keys, parts := formula.Parts(region.Cells)
	for _, part := range parts {
		written := varying
		if part.Block != nil && agreed[before.eval(part.Block).in(region.Map)] {
			written = uniform
		}
		s.fillPart(region.Map, keys, part, written, before.reading)
	}
}

// learn takes from a postcondition what it says of results and cells.
func (s step) learn(c callee, cond *term.Term) {
	switch {
	case cond.Op == term.OpAnd:
		for _, arg := range cond.Args {
			s.learn(c, arg)
		}
	case cond.Op == term.OpImplies:
		if s.eval(cond.Args[0]).is(term.True) {
			s.learn(c, cond.Args[1])
		}
	case cond.Op == term.OpForall && len(cond.Args[0].Sort.Keys) == 1 && formula.Calls(cond, Uniform):
		for k := range int64(trackedCells) {
			s.learn(c, formula.Apply(cond.Args[0], term.IntLit(k)))
		}
	case isMarker(cond, Uniform):
		for _, operand := range cond.Args {
			s.define(operand, value{exact: s.eval(operand).exact})
		}
	case isMarker(cond, Exchanges):
		s.meeting.operands = 1
		if count := s.eval(cond.Args[0]).exact; count != nil && count.IsLiteral() {
			s.meeting.operands, _ = count.Int64()
		}
	case cond.Op == term.OpEq && s.agreement(cond) == term.True:
		s.define(cond.Args[0], s.eval(cond.Args[1]))
		s.define(cond.Args[1], s.eval(cond.Args[0]))
	default:
		s.learnFresh(c, cond)
	}
}

// learnFresh names a block that the callee has made.
func (s step) learnFresh(c callee, cond *term.Term) {
	if cond.Op != term.OpLt || cond != kernel.FreshSince(kernel.Pre, cond.Args[0]) {
		return
	}
	id := term.Sym(allocated+strconv.FormatInt(s.site(c.call), 10), term.Ref)
	if slices.ContainsFunc(c.Proc.Params, func(param *term.Term) bool { return param.Sort.IsRef }) || c.Proc.HasBody {
		s.now.rest[block{anyMap, id}] = varying // it may have been filled from what the ranks do not share
	}
	s.define(cond.Args[0], value{exact: id, level: address})
}

// define records that a result or a cell has a value after the call, if that says more than is known.
func (s step) define(place *term.Term, v value) {
	if bare := unconverted(place); bare != place {
		place, v.exact = bare, nil
	}
	v = s.result(v)
	old := s.eval(place)
	if old.exact != nil {
		v.exact = old.exact
	}
	v.level = min(v.level, old.level)
	if of, label, keys := formula.Read(place); of != nil && label == "" && len(keys) == 2 && !s.Common[of] {
		s.now.know(s.eval(keys[0]).in(of), s.eval(keys[1]).exact, v)
	} else if _, isVar := s.now.vars[place]; isVar {
		s.now.vars[place] = v
	}
}
