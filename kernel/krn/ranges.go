package krn

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// KindRange is the obligation that a value fits the sort of the place that it is put in.
const KindRange kernel.Kind = "range"

// checkRanges turns the promises of ranged sorts, which the levels rely on, into obligations.
func checkRanges(program *kernel.Program) {
	for _, f := range program.Functions {
		if f.Body != nil && !within(f.Result.Base(), f.Result) {
			fail(f.Pos, "%s has a definition, so its result cannot have bounds", f.Name)
		}
	}
	for _, proc := range program.Procs {
		proc.Body = withRangeChecks(program, proc.Body)
	}
}

// within reports whether every value of inner is one of outer.
func within(inner, outer *term.Sort) bool {
	if outer.Kind == term.KindMap {
		return within(inner.Elem, outer.Elem)
	}
	return (outer.Lo == nil || inner.Lo != nil && inner.Lo.Cmp(*outer.Lo) >= 0) && (outer.Hi == nil || inner.Hi != nil && inner.Hi.Cmp(*outer.Hi) <= 0)
}

// fits says that value belongs to sort. Of a map, only the cells that where picks out need to.
func fits(value *term.Term, sort *term.Sort, where *term.Term) *term.Term {
	if value.Op == term.OpState && within(value.Sort, sort) {
		return term.True
	}
	if sort.Kind != term.KindMap {
		return term.InRange(sort, value)
	}
	keys := make([]*term.Term, len(sort.Keys))
	for i, key := range sort.Keys {
		keys[i] = term.Bound(len(keys)-1-i, key)
	}
	claim := term.InRange(sort.Elem, term.Select(value, keys...))
	if claim == term.True {
		return claim
	}
	if where != nil {
		claim = term.Implies(term.Select(where, keys...), claim)
	}
	return term.Make(term.OpForall, term.Bind(sort.Keys, claim))
}

func withRangeChecks(program *kernel.Program, body []kernel.Stmt) []kernel.Stmt {
	var checked []kernel.Stmt
	for _, stmt := range body {
		claim := term.True
		switch s := stmt.(type) {
		case *kernel.If:
			s.Then, s.Else = withRangeChecks(program, s.Then), withRangeChecks(program, s.Else)
		case *kernel.Assign:
			claim = fits(s.Value, s.Var.Sort, nil)
		case *kernel.Write:
			claim = fits(s.Value, s.Map.Sort.Elem, nil)
		case *kernel.Fill:
			if s.Values != nil {
				claim = fits(s.Values, s.Map.Sort, s.Cells)
			}
		case *kernel.Catch:
			requireWithin(s.Pos, term.Ref, s.Into)
		case *kernel.Call:
			claim = argumentsFit(s, program.Proc(s.Callee))
			for _, target := range s.Targets {
				claim = term.And(claim, term.Implies(kernel.Among(s.Selector, target.When), argumentsFit(s, program.Proc(target.Callee))))
			}
		}
		if claim != term.True {
			checked = append(checked, &kernel.Assert{Clause: kernel.Clause{Pos: stmt.Place(), Kind: KindRange, Text: "the value fits its sort", Cond: claim}})
		}
		checked = append(checked, stmt)
	}
	return checked
}

func requireWithin(at kernel.Pos, sort *term.Sort, v *term.Term) {
	if !within(sort, v.Sort) {
		fail(at, "%v has sort %v, which cannot hold every %v", v, v.Sort, sort)
	}
}

func argumentsFit(call *kernel.Call, callee *kernel.Proc) *term.Term {
	if callee == nil {
		return term.True
	}
	for i, v := range call.Results {
		requireWithin(call.Pos, callee.Results[i].Sort, v)
	}
	claims := make([]*term.Term, len(call.Args))
	for i, arg := range call.Args {
		claims[i] = fits(arg, callee.Params[i].Sort, nil)
	}
	return term.And(claims...)
}
