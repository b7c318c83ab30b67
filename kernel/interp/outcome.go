package interp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// calleeBlocks is how many new blocks a callee with no body has to hand out.
const calleeBlocks = 64

// outcome makes a callee whose body does not run act as its contract says.
func (m *machine) outcome(act *activation, st *state, site kernel.Pos) *state {
	if !slices.Contains(m.run.Assumed, act.proc) {
		m.run.Assumed = append(m.run.Assumed, act.proc)
	}
	contract := act.proc.Contract
	if contract == nil {
		if contract = m.prog.Opaque; contract == nil {
			contract = &kernel.Contract{Allocates: true}
		}
	}
	if contract.Allocates || act.proc.HasBody {
		m.allocate(st, act.start, calleeBlocks)
	}
	drawn := map[*term.Term]*term.Term{} // the variable of each new symbol
	arbitrary := func(v *term.Term) value {
		symbol := m.symbol(act.start, v.Name+"'", v.Sort.WithFloor(term.N(st.frontier)), contract.Chosen)
		if contract.Collective != nil && slices.Contains(contract.Collective.Exchanged, v) {
			symbol = act.start.symbol(v.Name, v.Sort, false)
		}
		drawn[symbol] = v
		return m.draw(symbol)
	}
	changed := slices.Concat(act.proc.Results, m.scalarsSetBy(act.proc, contract))
	for _, v := range changed {
		m.set(st, v, arbitrary(v))
	}
	for _, class := range m.prog.Classes {
		if slices.Contains(changed, class.Started) {
			m.set(st, class.Started, value{scalar: term.Or(m.get(act.entry, class.Started).scalar, m.get(st, class.Started).scalar)})
		}
	}
	entry, regions := act.contractEnv(act.entry), m.regionsOf(contract.Frame)
	written := m.prog.soleView(regions)
	for _, passive := range []bool{false, true} {
		for _, region := range regions {
			if region.Passive != passive {
				continue
			}
			values := arbitrary(region.Map).memory
			if passive && written != nil && written != region.Map && m.prog.byteViews()[Input(region.Map)].exact {
				values = &memory{shape: recast, sort: region.Map.Sort, global: region.Map, below: m.get(st, written).memory}
			}
			m.set(st, region.Map, value{memory: patched(m.get(st, region.Map).memory, m.eval(region.Cells, entry).memory, values)})
			changed = append(changed, region.Map)
		}
	}
	for _, clause := range contract.Ensures {
		if clause.Mode == kernel.CheckOnly {
			continue
		}
		m.equations = map[*term.Term][2]*term.Term{}
		holds := m.scalar(clause.Cond, act.contractEnv(st))
		equations := m.equations
		m.equations = nil
		// A clause that no outcome can change is false only where the callee does not return.
		narrows := contract.Allocates || slices.ContainsFunc(m.prog.variables(clause.Cond), func(v *term.Term) bool { return slices.Contains(changed, v) })
		if narrows && !contract.Chosen && clause.Cond != term.False {
			st = m.assume(st, holds, clause.Pos)
		} else {
			st = m.excuse(st, holds, site, act.proc.Name+" does not return")
		}
		if st == nil {
			return nil
		}
		m.define(st, holds, equations, drawn)
	}
	return m.keptFrames(st, site, regions, entry)
}

// keptFrames checks that a callee changed no cell outside the frames in force. Leave to write one is not enough.
func (m *machine) keptFrames(st *state, site kernel.Pos, regions []kernel.Region, entry *env) *state {
	if len(regions) == 0 || len(m.frames) == 0 {
		return st
	}
	after := m.fork(st)
	return m.framed(st, site, nil, func(admits cellTest) *term.Term {
		var kept []*term.Term
		for _, region := range regions {
			if region.Passive {
				continue
			}
			old, now := m.get(entry.pre, region.Map).memory, m.get(after, region.Map).memory
			kept = append(kept, m.throughout(region, entry, func(keys []*term.Term) *term.Term {
				admitted := admits(region.Map, keys)
				if admitted == term.True {
					return admitted
				}
				same := m.eq(m.read(old, keys), m.read(now, keys))
				if same == term.False && admitted == term.False {
					m.stray = term.Select(region.Map, keys...)
				}
				return m.tidy(term.Or(admitted, same))
			}))
		}
		return term.And(kept...)
	})
}

// scalarsSetBy returns the scalar globals that a call may change.
func (m *machine) scalarsSetBy(callee *kernel.Proc, contract *kernel.Contract) []*term.Term {
	set := slices.Clone(contract.Sets)
	if !callee.HasBody {
		return set
	}
	for _, global := range m.prog.Globals {
		if global.Sort.Kind != term.KindMap && !slices.Contains(set, global) && m.prog.assigns(callee, global) {
			set = append(set, global)
		}
	}
	return set
}

func (m *machine) regionsOf(frame *kernel.Frame) []kernel.Region {
	if frame != nil && !frame.Everything {
		return frame.Regions
	}
	var regions []kernel.Region
	for _, global := range m.prog.Maps() {
		if global != kernel.T && !slices.Contains(m.prog.Fixed, global) {
			regions = append(regions, kernel.Whole(global))
		}
	}
	return regions
}

// define puts, in place of each new symbol or cell that an assumed formula equates with a term,
// that term. A callee whose contract determines its outcome then leaves nothing open.
func (m *machine) define(st *state, assumed *term.Term, equations map[*term.Term][2]*term.Term, drawn map[*term.Term]*term.Term) {
	replace := func(open, by *term.Term) bool {
		if open.Op == term.OpSelect && drawn[open.Args[0]] != nil {
			at, fresh := addressOf(open.Args[1:]), m.draw(open.Args[0]).memory
			fresh.remember(at, by)
			for top := m.get(st, drawn[open.Args[0]]).memory; top.above == fresh; top = top.below {
				delete(top.known, at)
			}
			return true
		}
		if drawn[open] != nil {
			m.set(st, drawn[open], value{scalar: by})
		}
		return drawn[open] != nil
	}
	for _, fact := range term.Conjuncts(assumed) {
		switch sides, ok := equations[fact]; {
		case ok && (replace(sides[0], sides[1]) || replace(sides[1], sides[0])):
		case fact.Op == term.OpNot:
			replace(fact.Args[0], term.False)
		default:
			replace(fact, term.True)
		}
	}
}
