package krn

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// clauseKinds gives the kind of a clause that names none.
var clauseKinds = map[string]kernel.Kind{
	"requires": kernel.KindPrecondition, "entry": kernel.KindAssertion, "ensures": kernel.KindPostcondition,
	"decreases": kernel.KindVariant, "terminates": kernel.KindTermination,
	"invariant": kernel.KindInvariantPreserved, "variant": kernel.KindVariant, "assert": kernel.KindAssertion,
}

// The words for the values of kernel.Mode and kernel.CallKind.
var (
	modeWords = []string{kernel.Proved: "", kernel.CheckOnly: "check", kernel.Admitted: "admit"}
	callWords = []string{kernel.Direct: "call", kernel.Virtual: "virtual", kernel.Delegate: "delegate"}
)

func modeOf(it *item) kernel.Mode { return kernel.Mode(slices.Index(modeWords, it.Modifier)) }

func (p *parser) clause(it *item) *kernel.Clause {
	clause := &kernel.Clause{Pos: p.place(it), Kind: clauseKinds[it.Keyword], Text: textOf(it), Cond: p.term(it.Operands[0]), Mode: modeOf(it)}
	if it.Kind != nil {
		clause.Kind = kernel.Kind(nameOf(it.Kind))
	}
	return clause
}

func (p *parser) single(it *item, slot **kernel.Clause) {
	once(it, *slot != nil)
	*slot = p.clause(it)
}

// frame adds the regions of an assigns clause to frame, which may be nil.
func (p *parser) frame(it *item, frame *kernel.Frame) *kernel.Frame {
	if frame == nil {
		frame = &kernel.Frame{Pos: p.place(it)}
	}
	passive := it.Keyword == "passive"
	for _, e := range it.Operands {
		region := kernel.Region{Passive: passive}
		if inner, ok := e.callOf("hidden"); ok && len(inner) == 1 {
			e, region.Hidden = inner[0], true
		}
		switch {
		case e.word() == "everything" && !passive && !region.Hidden:
			frame.Everything = true
			continue
		case e.op == ":":
			region.Map, region.Cells = p.globalMap(e.args[0]), p.term(e.args[1])
		default:
			region.Map = p.globalMap(e)
			region.Cells = kernel.Whole(region.Map).Cells
		}
		frame.Regions = append(frame.Regions, region)
	}
	return frame
}

func (p *parser) contract(it *item) *kernel.Contract {
	c := &kernel.Contract{Pos: p.place(it)}
	p.within(it.Block, func(part *item) {
		switch part.Keyword {
		case "requires":
			c.Requires = append(c.Requires, *p.clause(part))
		case "entry":
			c.Entry = append(c.Entry, *p.clause(part))
		case "ensures":
			c.Ensures = append(c.Ensures, *p.clause(part))
		case "decreases":
			p.single(part, &c.Decreases)
		case "terminates":
			p.single(part, &c.Terminates)
		case "assigns", "passive":
			c.Frame = p.frame(part, c.Frame)
		case "sets":
			c.Sets = append(c.Sets, each(part.Operands, p.term)...)
		case "collective":
			once(part, c.Collective != nil)
			c.Collective = p.collective(part)
		case "allocates":
			c.Allocates = true
		case "chosen":
			c.Chosen = true
		default:
			misplaced(part)
		}
	})
	return c
}

func (p *parser) collective(it *item) *kernel.Collective {
	collective := &kernel.Collective{}
	p.within(it.Block, func(part *item) {
		switch part.Keyword {
		case "agree":
			collective.Agree = append(collective.Agree, each(part.Operands, p.term)...)
		case "exchanged":
			collective.Exchanged = append(collective.Exchanged, each(part.Operands, p.globalMap)...)
		default:
			misplaced(part)
		}
	})
	return collective
}

func (p *parser) loop(b *block) *kernel.Loop {
	if b == nil {
		return nil
	}
	loop := &kernel.Loop{}
	p.within(b, func(part *item) {
		switch part.Keyword {
		case "invariant":
			loop.Invariants = append(loop.Invariants, *p.clause(part))
		case "variant":
			p.single(part, &loop.Variant)
		case "assigns", "passive":
			loop.Frame = p.frame(part, loop.Frame)
		default:
			misplaced(part)
		}
	})
	return loop
}

func (p *parser) statements(b *block) []kernel.Stmt {
	var body []kernel.Stmt
	p.within(b, func(it *item) { body = append(body, p.statement(it, p.place(it))) })
	return body
}

func (p *parser) statement(it *item, at kernel.Pos) kernel.Stmt {
	switch it.Keyword {
	case "":
		if it.Value != nil {
			return p.assignment(it, at)
		}
		return p.metainstruction(it, at)
	case "assert":
		return &kernel.Assert{Clause: *p.clause(it)}
	case "assume":
		assume := &kernel.Assume{Pos: at, Cond: p.term(it.Operands[0]), Reason: textOf(it)}
		if len(it.Operands) > 1 {
			assume.Given = p.term(it.Operands[1])
		}
		return assume
	case "havoc", "choose":
		return &kernel.Havoc{Pos: at, Vars: each(it.Operands, p.term), Chosen: it.Keyword == "choose", Event: textOf(it)}
	case "call", "virtual", "delegate":
		return p.call(it, at)
	case "if":
		return &kernel.If{Pos: at, Cond: p.term(it.Operands[0]), Then: p.statements(it.Block), Else: p.statements(it.Else)}
	case "goto":
		return &kernel.Goto{Pos: at, Label: nameOf(it.Operands[0])}
	case "label":
		return &kernel.Label{Pos: at, Name: nameOf(it.Operands[0]), Loop: p.loop(it.Block)}
	case "mark":
		return &kernel.Mark{Pos: at, Label: nameOf(it.Operands[0])}
	case "return":
		return &kernel.Return{Pos: at}
	case "unsupported":
		return &kernel.Unsupported{Pos: at, What: textOf(it)}
	}
	misplaced(it)
	return nil
}

func (p *parser) assignment(it *item, at kernel.Pos) kernel.Stmt {
	left, silent := it.Operands[0], it.Modifier != ""
	updated, isUpdate := it.Value.callOf("upd")
	patched, isPatch := it.Value.callOf("patch")
	if left.word() == "V" {
		if !isUpdate || len(updated) != 3 || updated[0].word() != "V" || silent {
			fail(left.Pos, "a local is set by V := upd(V, L(x), value)")
		}
		return &kernel.Assign{Pos: at, Var: p.location(updated[1]), Value: p.term(updated[2])}
	}
	target := p.term(left)
	switch {
	case !silent && (target.Sort.Kind != term.KindMap || p.globals[target.Name] != target):
		return &kernel.Assign{Pos: at, Var: target, Value: p.term(it.Value)}
	case isUpdate && len(updated) > 2 && p.term(updated[0]) == target:
		last := len(updated) - 1
		return &kernel.Write{Pos: at, Map: target, Keys: p.operands(updated[1:last]), Value: p.term(updated[last]), Silent: silent}
	case isPatch && len(patched) == 3 && p.term(patched[0]) == target:
		fill := &kernel.Fill{Pos: at, Region: kernel.Region{Map: target, Cells: p.term(patched[1])}, Silent: silent}
		if patched[2].word() != "any" {
			fill.Values = p.term(patched[2])
		}
		return fill
	}
	fail(left.Pos, "a global map m is set by m := upd(m, keys, value) or m := patch(m, cells, values)")
	return nil
}

func (p *parser) metainstruction(it *item, at kernel.Pos) kernel.Stmt {
	e := it.Operands[0]
	if it.Modifier == "" && e.op == callOp {
		switch word, args := e.args[0].word(), e.args[1:]; {
		case word == "new_instance" && len(args) == 0:
			return &kernel.NewInstance{Pos: at}
		case word == "Init" && len(args) == 1:
			return &kernel.Init{Pos: at, Class: nameOf(args[0])}
		case word == "catch" && len(args) == 1:
			return &kernel.Catch{Pos: at, Into: p.local(args[0])}
		case word == "catch" && len(args) == 2:
			if types, ok := args[0].callOf("types"); ok {
				return &kernel.Catch{Pos: at, Types: int64sOf(types), Into: p.local(args[1])}
			}
		}
	}
	fail(e.Pos, "a statement is needed here")
	return nil
}

func (p *parser) call(it *item, at kernel.Pos) kernel.Stmt {
	call := &kernel.Call{Pos: at, Kind: kernel.CallKind(slices.Index(callWords, it.Keyword)), Text: textOf(it)}
	invocation := it.Operands[0]
	if it.Value != nil {
		invocation, call.Results = it.Value, each(it.Operands, p.term)
	} else if len(it.Operands) > 1 {
		fail(it.Operands[1].Pos, "the results of a call come before :=")
	}
	callee, args := signature(invocation)
	call.Callee, call.Args = callee, each(args, p.term)
	p.within(it.Block, func(part *item) {
		switch part.Keyword {
		case "on":
			once(part, call.Selector != nil)
			call.Selector = p.term(part.Operands[0])
		case "covered":
			call.Covered = true
		case "assigns", "passive":
			call.Frame = p.frame(part, call.Frame)
		case "target":
			call.Targets = append(call.Targets, kernel.Target{Callee: nameOf(part.Operands[0]), When: int64sOf(part.Operands[1:])})
		default:
			misplaced(part)
		}
	})
	return call
}
