package lazy

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// effects is what a procedure and its callees might do, judged from their text.
// The members of a recursive group share one.
type effects struct {
	maps, scalars []*term.Term // the globals that may be written, apart from E
	everything    bool         // any map may be
	allocates     bool
	// mayDiverge is false if every loop has a variant and every recursion a measure.
	mayDiverge bool
	written    map[*term.Term]bool
}

func (f *effects) write(vars ...*term.Term) {
	for _, v := range vars {
		if v == kernel.E || v == kernel.V0 || f.written[v] {
			continue
		}
		if f.written[v] = true; v.Sort.Kind == term.KindMap {
			f.maps = append(f.maps, v)
		} else {
			f.scalars = append(f.scalars, v)
		}
	}
}

func (r *Refiner) calleesOf(call *kernel.Call) []*kernel.Proc {
	var callees []*kernel.Proc
	if call.Callee != "" {
		callees = append(callees, r.prog.Proc(call.Callee))
	}
	for _, target := range call.Targets {
		callees = append(callees, r.prog.Proc(target.Callee))
	}
	return callees
}

// analyse visits the call graph by Tarjan's algorithm, which finishes callees first.
func (r *Refiner) analyse() map[*kernel.Proc]*effects {
	all := map[*kernel.Proc]*effects{}
	rank, callees := map[*kernel.Proc]int{}, map[*kernel.Proc][]*kernel.Proc{}
	var stack []*kernel.Proc
	var visit func(proc *kernel.Proc) int
	visit = func(proc *kernel.Proc) int {
		bottom := len(stack)
		rank[proc], stack = len(rank)+1, append(stack, proc)
		low := rank[proc]
		kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
			if call, ok := stmt.(*kernel.Call); ok {
				callees[proc] = append(callees[proc], r.calleesOf(call)...)
			} else if start, ok := stmt.(*kernel.Init); ok {
				callees[proc] = append(callees[proc], r.prog.Proc(r.prog.Class(start.Class).SFI))
			}
		})
		for _, callee := range callees[proc] {
			if rank[callee] == 0 {
				low = min(low, visit(callee))
			} else if all[callee] == nil {
				low = min(low, rank[callee])
			}
		}
		if low == rank[proc] {
			group := &effects{written: map[*term.Term]bool{}}
			for _, member := range stack[bottom:] {
				all[member] = group
			}
			for _, member := range stack[bottom:] {
				r.addOwnEffects(group, member)
				for _, callee := range callees[member] {
					group.include(all[callee], member, callee)
				}
			}
			stack = stack[:bottom]
		}
		return low
	}
	for _, proc := range r.prog.Procs {
		if rank[proc] == 0 {
			visit(proc)
		}
	}
	return all
}

func (f *effects) include(other *effects, caller, callee *kernel.Proc) {
	if other == f {
		f.mayDiverge = f.mayDiverge || contractOf(caller).Decreases == nil
		return
	}
	f.write(slices.Concat(other.maps, other.scalars)...)
	f.everything, f.allocates = f.everything || other.everything, f.allocates || other.allocates
	if ends := contractOf(callee).Terminates; ends != nil {
		f.mayDiverge = f.mayDiverge || ends.Cond != term.True
	} else {
		f.mayDiverge = f.mayDiverge || other.mayDiverge
	}
}

func (r *Refiner) addOwnEffects(f *effects, proc *kernel.Proc) {
	if !proc.HasBody {
		contract := proc.Contract
		if contract == nil {
			f.everything, f.allocates = true, true
			if contract = r.prog.Opaque; contract == nil {
				return
			}
		}
		f.write(contract.Sets...)
		if f.allocates = f.allocates || contract.Allocates; contract.Allocates {
			f.write(r.maps...)
		}
		if contract.Frame == nil || contract.Frame.Everything {
			f.everything = true
			return
		}
		for _, region := range contract.Frame.Regions {
			f.write(region.Map)
		}
		return
	}
	labels := map[string]*kernel.Label{}
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		switch s := stmt.(type) {
		case *kernel.Assign:
			r.writeIfGlobal(f, s.Var)
		case *kernel.Havoc:
			r.writeIfGlobal(f, s.Vars...)
		case *kernel.Write:
			f.write(s.Map)
		case *kernel.Fill:
			f.write(s.Map)
		case *kernel.Init:
			f.write(r.prog.Class(s.Class).Started)
		case *kernel.NewInstance:
			f.allocates = true
		case *kernel.Unsupported:
			f.everything, f.allocates = true, true
		case *kernel.Label:
			labels[s.Name] = s
		case *kernel.Goto:
			if back := labels[s.Label]; back != nil && (back.Loop == nil || back.Loop.Variant == nil) {
				f.mayDiverge = true
			}
		}
	})
}

func (r *Refiner) writeIfGlobal(f *effects, vars ...*term.Term) {
	for _, v := range vars {
		if r.prog.IsGlobal(v) {
			f.write(v)
		}
	}
}

// allocatesIn reports whether a loop may make blocks.
func (r *Refiner) allocatesIn(loop *flow.Loop) bool {
	allocates := false
	flow.Blocks(loop.Order, func(block *flow.Block) {
		for _, stmt := range block.Stmts {
			switch s := stmt.(type) {
			case *kernel.NewInstance:
				allocates = true
			case *kernel.Call:
				allocates = allocates || slices.ContainsFunc(r.calleesOf(s), func(callee *kernel.Proc) bool { return r.effects()[callee].allocates })
			}
		}
	})
	return allocates
}
