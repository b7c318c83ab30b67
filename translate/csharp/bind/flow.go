package bind

import (
	"math/big"

	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

// flow checks that no dead end is reached, and that each variable is assigned before it is read.
// On the way it notes whether the function passes this on.
type flow struct {
	function *Function
	bits     map[*Local]int
	labels   map[*Label]assigned
	placed   map[*Label]bool
	// again says that a jump back reached a label in a new way.
	again bool
	// finally holds what each enclosing try statement's finally block assigns.
	finally []assigned
}

// assigned is the set of variables that surely hold a value. It is nil where control cannot be. Sets are never changed.
type assigned = *big.Int

func meet(a, b assigned) assigned {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	return new(big.Int).And(a, b)
}

func join(a, b assigned) assigned {
	if a == nil || b == nil {
		return nil
	}
	return new(big.Int).Or(a, b)
}

func checkFlow(f *Function) {
	c := &flow{function: f, bits: map[*Local]int{}, labels: map[*Label]assigned{}, again: true}
	for c.again {
		c.again, c.placed = false, map[*Label]bool{}
		c.leave(f.Member, c.stmt(f.Body, new(big.Int)))
	}
}

// tracks leaves out structs, which may be assigned field by field, and variables that a local function may assign.
func (c *flow) tracks(local *Local) bool {
	return local.startsUnassigned && local.Function == c.function && !local.captured && local.Type.Kind != types.Struct && local.Type.IsKnown()
}

func (c *flow) bit(local *Local) int {
	if _, known := c.bits[local]; !known {
		c.bits[local] = len(c.bits)
	}
	return c.bits[local]
}

func (c *flow) assign(local *Local, state assigned) assigned {
	if state == nil || !c.tracks(local) {
		return state
	}
	return new(big.Int).SetBit(state, c.bit(local), 1)
}

func (c *flow) lacks(local *Local, state assigned) bool {
	return state != nil && c.tracks(local) && state.Bit(c.bit(local)) == 0
}

func (c *flow) leave(at types.Placed, state assigned) {
	state = c.throughFinally(state, 0)
	for _, param := range c.function.Params {
		if c.lacks(param, state) {
			types.Fail(at, "the out parameter %s is not assigned on every path", param.Name)
		}
	}
}

func (c *flow) throughFinally(state assigned, tries int) assigned {
	for _, effect := range c.finally[min(tries, len(c.finally)):] {
		state = join(state, effect)
	}
	return state
}

func (c *flow) stmt(stmt Stmt, state assigned) assigned {
	switch s := stmt.(type) {
	case *Block:
		for _, inner := range s.Stmts {
			state = c.stmt(inner, state)
		}
	case *Ghost:
		return c.stmt(&Block{Stmts: s.Stmts}, state)
	case *Declare:
		if s.Value != nil {
			return c.assign(s.Local, c.expr(s.Value, state))
		}
	case *Eval:
		return c.expr(s.Expr, state)
	case *Check:
		return c.expr(s.Cond, state)
	case *If:
		yes, no := c.cond(s.Cond, state)
		return meet(c.stmt(s.Then, yes), c.stmt(s.Else, no))
	case *Loop:
		c.stmt(s.Body, state)
		return c.labels[s.Exit]
	case *Goto:
		before := c.labels[s.Label]
		after := meet(before, c.throughFinally(state, s.Label.Tries))
		c.labels[s.Label] = after
		c.again = c.again || c.placed[s.Label] && after != nil && (before == nil || before.Cmp(after) != 0)
		return nil
	case *Mark:
		c.placed[s.Label], c.labels[s.Label] = true, meet(state, c.labels[s.Label])
		return c.labels[s.Label]
	case *Return:
		c.leave(s, c.expr(s.Value, state))
		return nil
	case *Try:
		return c.try(s, state)
	case *deadEnd:
		if state != nil {
			types.Fail(s, "%s", s.message)
		}
	}
	return state
}

func (c *flow) try(s *Try, state assigned) assigned {
	c.finally = append(c.finally, new(big.Int))
	last := len(c.finally) - 1
	effect := c.stmt(s.Finally, state)
	c.finally[last] = effect
	end := c.stmt(s.Body, state)
	for _, catch := range s.Catches {
		entry := state
		if catch.Filter != nil {
			entry, _ = c.cond(catch.Filter, state)
		}
		end = meet(end, c.stmt(catch.Body, entry))
	}
	c.finally = c.finally[:last]
	return join(end, effect)
}

// cond returns the states after a condition that is true and after one that is false.
func (c *flow) cond(expr Expr, state assigned) (yes, no assigned) {
	switch e := expr.(type) {
	case *Literal:
		switch e.Value {
		case term.True:
			return state, nil
		case term.False:
			return nil, state
		}
	case *Unary:
		if e.Op == "!" {
			no, yes = c.cond(e.Operand, state)
			return yes, no
		}
	case *Cond:
		then, otherwise := c.cond(e.If, state)
		yes, no = c.cond(e.Then, then)
		otherYes, otherNo := c.cond(e.Else, otherwise)
		return meet(yes, otherYes), meet(no, otherNo)
	case *Let:
		return c.cond(e.Body, c.expr(e.Value, state))
	case *Sequence:
		last := len(e.Exprs) - 1
		return c.cond(e.Exprs[last], c.exprs(state, e.Exprs[:last]...))
	}
	state = c.operands(expr, state)
	return state, state
}

func (c *flow) expr(e Expr, state assigned) assigned { return meet(c.cond(e, state)) }

func (c *flow) exprs(state assigned, exprs ...Expr) assigned {
	for _, e := range exprs {
		state = c.expr(e, state)
	}
	return state
}

func (c *flow) operands(expr Expr, state assigned) assigned {
	switch e := expr.(type) {
	case *Var:
		c.function.passesThis = c.function.passesThis || isThis(e)
		if c.lacks(e.Local, state) {
			types.Fail(e, "%s is read before it is assigned", e.Local.Name)
		}
	case *Assign:
		if v, ok := e.Target.(*Var); ok {
			return c.assign(v.Local, c.expr(e.Value, state))
		}
		return c.exprs(state, e.Target, e.Value)
	case *Throw:
		c.expr(e.Exception, state)
		return nil
	case *Call:
		if isThis(e.Of) && e.Method.Kind == types.Constructor {
			return c.args(e.Method, e.Args, state)
		}
		return c.args(e.Method, e.Args, c.expr(e.Of, state))
	case *New:
		return c.args(e.Constructor, e.Args, state)
	case *Accessor:
		return c.args(nil, e.Args, c.expr(e.Of, state))
	case *FieldRef:
		if isThis(e.Of) {
			return c.expr(e.Key, state)
		}
		return c.exprs(state, e.Of, e.Key)
	case *Element:
		return c.exprs(c.expr(e.Of, state), e.Indices...)
	case *NewArray:
		return c.exprs(c.exprs(state, e.Sizes...), e.Items...)
	case *NewDelegate:
		return c.expr(e.Of, state)
	case *Unary:
		return c.expr(e.Operand, state)
	case *Binary:
		return c.exprs(state, e.Left, e.Right)
	case *Convert:
		return c.expr(e.Operand, state)
	case *TypeTest:
		return c.expr(e.Operand, state)
	}
	return state
}

func (c *flow) args(m *types.Member, args []Argument, state assigned) assigned {
	var outs []*Local
	for _, arg := range args {
		if v, ok := arg.Value.(*Var); ok && m != nil && m.Params[arg.Param].Mode == "out" {
			outs = append(outs, v.Local)
		} else {
			state = c.expr(arg.Value, state)
		}
	}
	for _, local := range outs {
		state = c.assign(local, state)
	}
	return state
}
