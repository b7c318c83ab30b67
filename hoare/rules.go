package hoare

import (
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// Options fuse two of the strategies into the walk. With neither, the conditions are the method's raw ones.
type Options struct {
	// Substitute puts an assigned value in place of the variable, where the raw rule defines a new name.
	Substitute bool
	// Resolve reads a local as its last value, where the raw rule reads V at L(x) through the updates.
	Resolve bool
}

// Generate applies the forward rules to a procedure's body.
func Generate(prog *kernel.Program, proc *kernel.Proc, opts Options) *Conditions {
	conditions := &Conditions{Proc: proc, Graph: flow.Build(prog, proc), Segments: map[*flow.Block][]*Segment{}}
	w := &walker{prog: prog, opts: opts, locations: map[*term.Term]*term.Term{}}
	flow.Blocks(conditions.Graph.Order, func(block *flow.Block) { conditions.Segments[block] = w.block(block) })
	return conditions
}

type walker struct {
	prog      *kernel.Program
	opts      Options
	locations map[*term.Term]*term.Term // L

	segment *Segment
	slots   map[*term.Term]int        // the place of each assigned variable in segment.Updates
	cells   map[*term.Sort]*term.Term // the part of V that holds the locals of each sort
}

func (w *walker) block(block *flow.Block) []*Segment {
	segments := []*Segment{w.open()}
	for _, stmt := range block.Stmts {
		call, isCall := stmt.(*kernel.Call)
		if !isCall {
			w.apply(stmt)
			continue
		}
		w.segment.Call, w.segment.Args, w.segment.Selector = call, w.values(call.Args), w.value(call.Selector)
		segments = append(segments, w.open())
	}
	w.segment.Cond = w.value(block.Cond)
	return segments
}

func (w *walker) open() *Segment {
	w.segment, w.slots, w.cells = &Segment{}, nil, nil
	return w.segment
}

func (w *walker) apply(stmt kernel.Stmt) {
	switch s := stmt.(type) {
	case *kernel.Assign:
		value := w.value(s.Value)
		if !w.opts.Substitute && value.Sort.Kind != term.KindMap {
			value = w.name(Step{Kind: Define, Stmt: s, Var: s.Var, Term: value}, s.Var.Sort.Base())
		}
		w.set(s.Var, value)
	case *kernel.Write:
		keys := w.values(s.Keys)
		w.emit(Step{Kind: Touch, Stmt: s, Var: s.Map, Keys: keys})
		w.set(s.Map, term.Store(w.value(s.Map), keys, w.value(s.Value)))
	case *kernel.Fill:
		cells, values := w.value(s.Cells), w.value(s.Values)
		w.emit(Step{Kind: Touch, Stmt: s, Var: s.Map, Term: cells})
		if values == nil {
			values = w.name(Step{Kind: Choose, Stmt: s, Var: s.Map}, s.Map.Sort)
		}
		w.set(s.Map, term.Make(term.OpPatch, w.value(s.Map), cells, values))
	case *kernel.Havoc:
		for _, v := range s.Vars {
			w.set(v, w.name(Step{Kind: Choose, Stmt: s, Var: v}, v.Sort))
		}
	case *kernel.NewInstance:
		block := w.name(Step{Kind: Allocate, Stmt: s, Var: kernel.V0}, term.Ref)
		w.set(kernel.V0, block)
		w.set(kernel.Frontier, block)
	case *kernel.Assume:
		w.emit(Step{Kind: Fact, Stmt: s, Term: w.value(s.Cond), Given: w.value(s.Given)})
	case *kernel.Assert:
		if s.Kind != kernel.KindAdvice {
			w.emit(Step{Kind: Goal, Stmt: s, Term: w.value(s.Cond)})
		}
	case *kernel.Unsupported:
		w.emit(Step{Kind: Goal, Stmt: s, Term: term.False})
	default:
		panic("hoare: no rule for the statement at " + stmt.Place().Where())
	}
}

func (w *walker) emit(step Step) { w.segment.Steps = append(w.segment.Steps, step) }

func (w *walker) name(step Step, sort *term.Sort) *term.Term {
	step.Name = term.Sym(step.Var.Name+"?"+strconv.Itoa(len(w.segment.Steps)), sort)
	w.emit(step)
	return step.Name
}

// livesInV reports whether the raw rule keeps v in a cell of V.
func (w *walker) livesInV(v *term.Term) bool {
	return !w.opts.Resolve && v.Sort.Kind != term.KindMap && !w.prog.IsGlobal(v)
}

func (w *walker) set(v, value *term.Term) {
	if w.slots == nil {
		w.slots, w.cells = map[*term.Term]int{}, map[*term.Sort]*term.Term{}
	}
	if w.livesInV(v) {
		sort := v.Sort.Base()
		if w.cells[sort] == nil {
			w.cells[sort] = term.Sym("V."+sort.String(), term.MapOf(sort, term.Int))
		}
		if w.locations[v] == nil {
			w.locations[v] = term.IntLit(int64(len(w.locations) + 1))
		}
		w.cells[sort] = term.Store(w.cells[sort], []*term.Term{w.locations[v]}, value)
	}
	if slot, ok := w.slots[v]; ok {
		w.segment.Updates[slot].Value = value
		return
	}
	w.slots[v] = len(w.segment.Updates)
	w.segment.Updates = append(w.segment.Updates, Update{v, value})
}

// value returns t, which may be nil, in terms of the state at the start of the segment.
func (w *walker) value(t *term.Term) *term.Term {
	if t == nil || len(w.slots) == 0 {
		return t
	}
	if len(t.Args) == 0 {
		return w.leaf(t)
	}
	return term.Replacer(func(u *term.Term) *term.Term {
		if len(u.Args) == 0 || !u.Has(term.OpState) {
			return w.leaf(u)
		}
		return nil
	}, term.Rebuild)(t)
}

func (w *walker) leaf(t *term.Term) *term.Term {
	slot, assigned := w.slots[t]
	switch {
	case !assigned:
		return t
	case w.livesInV(t):
		return term.Select(w.cells[t.Sort.Base()], w.locations[t])
	}
	return w.segment.Updates[slot].Value
}

func (w *walker) values(ts []*term.Term) []*term.Term {
	values := make([]*term.Term, len(ts))
	for i, t := range ts {
		values[i] = w.value(t)
	}
	return values
}
