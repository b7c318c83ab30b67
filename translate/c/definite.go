package c

import (
	"math/big"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// definite finds the flags that are true on every path to each statement. Most
// variables are plainly assigned before they are read, and then leave no trace.
type definite struct {
	index map[*term.Term]int
	// atLabel holds the flags that are true on every jump to a label so far.
	atLabel map[string]*big.Int
	changed bool
	// before holds the true flags before each statement that involves one. Nil is unreachable.
	before map[kernel.Stmt]*big.Int
}

func findDefinite(body []kernel.Stmt, flags []*term.Term) *definite {
	d := &definite{index: map[*term.Term]int{}, atLabel: map[string]*big.Int{}, before: map[kernel.Stmt]*big.Int{}}
	for i, flag := range flags {
		d.index[flag] = i
	}
	for d.changed = true; d.changed; {
		d.changed = false
		d.flow(body, new(big.Int))
	}
	return d
}

// dropSettledFlags removes the tests of flags that are sure to pass, and the assignments that no test needs.
func dropSettledFlags(body []kernel.Stmt, flags []*term.Term) []kernel.Stmt {
	if len(flags) == 0 {
		return body
	}
	d := findDefinite(body, flags)
	needed := d.settle(body)
	return filtered(body, func(stmt kernel.Stmt) bool {
		switch s := stmt.(type) {
		case *kernel.Assert:
			return s.Kind != KindUninitialized || s.Cond != term.True
		case *kernel.Assign:
			_, isFlag := d.index[s.Var]
			return !isFlag || needed[s.Var] && (s.Value != term.True || !d.holds(stmt, s.Var))
		}
		return true
	})
}

func meet(a, b *big.Int) *big.Int {
	if a == nil || a == b {
		return b
	} else if b == nil {
		return a
	}
	return new(big.Int).And(a, b)
}

func (d *definite) holds(at kernel.Stmt, flag *term.Term) bool {
	if flag.Op == term.OpOr {
		flag = flag.Args[0]
	}
	i, isFlag := d.index[flag]
	return isFlag && (d.before[at] == nil || d.before[at].Bit(i) == 1)
}

func (d *definite) flow(body []kernel.Stmt, state *big.Int) *big.Int {
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *kernel.Assign:
			if i, isFlag := d.index[s.Var]; isFlag {
				if d.before[stmt] = state; state == nil {
					continue
				}
				var bit uint
				if s.Value == term.True || d.holds(stmt, s.Value) {
					bit = 1
				}
				state = new(big.Int).SetBit(state, i, bit)
			}
		case *kernel.Assert, *kernel.Write:
			d.before[stmt] = state
		case *kernel.If:
			state = meet(d.flow(s.Then, state), d.flow(s.Else, state))
		case *kernel.Label:
			state = meet(state, d.atLabel[s.Name])
			d.atLabel[s.Name] = state
		case *kernel.Goto:
			old := d.atLabel[s.Label]
			if met := meet(old, state); met != nil && (old == nil || old.Cmp(met) != 0) {
				d.atLabel[s.Label], d.changed = met, true
			}
			state = nil
		case *kernel.Return:
			state = nil
		}
	}
	return state
}

// settle replaces the flags that are known, and returns those that are still read.
func (d *definite) settle(body []kernel.Stmt) map[*term.Term]bool {
	needed := map[*term.Term]bool{}
	sources := map[*term.Term][]*term.Term{}
	var need func(flag *term.Term)
	need = func(flag *term.Term) {
		if !needed[flag] {
			needed[flag] = true
			for _, source := range sources[flag] {
				need(source)
			}
		}
	}
	var roots []*term.Term
	kernel.Walk(body, func(stmt kernel.Stmt) {
		switch s := stmt.(type) {
		case *kernel.Assert:
			if s.Kind != KindUninitialized {
				return
			}
			flag := s.Cond // under any guards
			for (flag.Op == term.OpImplies || flag.Op == term.OpOr) && len(flag.Args) == 2 {
				flag = flag.Args[1]
			}
			if d.holds(stmt, flag) {
				s.Cond = term.True
			} else {
				roots = append(roots, flag)
			}
		case *kernel.Write:
			if d.holds(stmt, s.Value) {
				s.Value = term.True
			}
			roots = append(roots, s.Value)
		case *kernel.Assign:
			if _, isFlag := d.index[s.Var]; !isFlag {
				roots = append(roots, s.Value)
			} else if d.holds(stmt, s.Value) {
				s.Value = term.True
			} else {
				sources[s.Var] = append(sources[s.Var], s.Value)
			}
		}
	})
	for _, root := range roots {
		if _, isFlag := d.index[root]; isFlag {
			need(root)
		}
	}
	return needed
}

func filtered(body []kernel.Stmt, keep func(kernel.Stmt) bool) []kernel.Stmt {
	return slices.DeleteFunc(body, func(stmt kernel.Stmt) bool {
		if branch, ok := stmt.(*kernel.If); ok {
			branch.Then, branch.Else = filtered(branch.Then, keep), filtered(branch.Else, keep)
			return len(branch.Then)+len(branch.Else) == 0
		}
		return !keep(stmt)
	})
}
