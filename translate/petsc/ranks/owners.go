package ranks

import (
	"maps"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// forget returns the statements that forget the foreign rows of the stale images.
func (a *analysis) forget(s *state, at kernel.Pos) []*kernel.Fill {
	var fills []*kernel.Fill
	for _, image := range slices.SortedFunc(maps.Keys(s.stale), func(x, y *term.Term) int { return strings.Compare(x.Name, y.Name) }) {
		keys := formula.Fresh(image, image.Sort.Keys...)
		foreign := term.And(a.mayChange(image, keys[0]), term.Not(a.Images[image](keys[0]).Owns(keys[1])))
		fills = append(fills, &kernel.Fill{Pos: at, Region: kernel.Region{Map: image, Cells: term.Lambda(keys, foreign)}, Silent: true})
	}
	return fills
}

// mayChange says that some rank may have written to an object: each keeps to the frame, or to new objects.
func (a *analysis) mayChange(image, object *term.Term) *term.Term {
	contract := a.root.Proc.Contract
	if len(a.stack) > 1 || a.root.inlined() || contract.Frame == nil || contract.Frame.Everything {
		return term.True
	}
	cases := []*term.Term{term.Lt(object, term.Zero)}
	for _, region := range contract.Frame.Regions {
		if region.Map != image {
			continue
		}
		_, parts := formula.Parts(region.Cells)
		for _, part := range parts {
			if part.Block == nil || !(reading{a, a.entry, a.entry}).isUniform(part.Block) {
				return term.True
			}
			cases = append(cases, term.Eq(object, kernel.At(kernel.Pre, part.Block)))
		}
	}
	return term.Or(cases...)
}

// inBody returns a term of the postcondition as it would be written in the body.
func (a *analysis) inBody(t *term.Term) *term.Term {
	entry := map[*term.Term]*term.Term{}
	for _, param := range a.root.Proc.Params {
		entry[param] = kernel.At(kernel.Pre, param)
	}
	return term.Substitute(t, entry, term.Rebuild)
}

// leave ends the body with the images up to date, and divides the postcondition among the ranks.
func (a *analysis) leave(exit *state) {
	proc := a.root.Proc
	if fills := a.forget(exit, proc.Pos); len(fills) > 0 {
		const label = "ranks.exit"
		proc.Body = formula.Expand(proc.Body, func(stmt kernel.Stmt) []kernel.Stmt {
			if _, returns := stmt.(*kernel.Return); returns {
				stmt = &kernel.Goto{Pos: stmt.Place(), Label: label}
			}
			return []kernel.Stmt{stmt}
		})
		proc.Body = append(proc.Body, &kernel.Label{Pos: proc.Pos, Name: label})
		for _, fill := range fills {
			proc.Body = append(proc.Body, fill)
		}
	}
	if exit.written {
		a.divideAnnotations()
	}
	r := reading{a, exit, a.entry}
	var owed, granted []kernel.Clause
	for _, clause := range proc.Contract.Ensures {
		if clause.Mode == kernel.Admitted {
			owed = append(owed, clause)
			continue
		}
		agreed, divided := r.demand(a.inBody(clause.Cond)), clause.Cond
		if exit.written {
			var parts []*term.Term
			for _, cond := range term.Conjuncts(clause.Cond) {
				if part := a.forOwner(cond, anyRow); part != cond && r.isUniform(a.inBody(cond)) {
					agreed, cond = term.And(agreed, r.agreement(a.inBody(cond))), part
				}
				parts = append(parts, cond)
			}
			divided = term.And(parts...)
		}
		if agreed != term.True {
			owed = append(owed, obligation(clause.Pos, "the ranks agree on what this postcondition reads", agreed))
		}
		if divided != term.And(term.Conjuncts(clause.Cond)...) && divided != clause.Cond {
			if clause.Mode == kernel.Proved {
				granted = append(granted, kernel.Clause{Pos: clause.Pos, Kind: clause.Kind, Cond: clause.Cond, Mode: kernel.Admitted})
			}
			clause.Cond, clause.Mode = divided, kernel.CheckOnly
		}
		owed = append(owed, clause)
	}
	proc.Contract.Ensures = append(owed, granted...)
}

// forOwner returns the share of a uniform claim that falls to the rank: each
// instance goes to the owner of a row that it reads, and to all if the row has none.
// Only a read for which divides holds counts.
func (a *analysis) forOwner(claim *term.Term, divides func(image *term.Term, keys []*term.Term) *term.Term) *term.Term {
	again := func(part *term.Term) *term.Term { return a.forOwner(part, divides) }
	switch claim.Op {
	case term.OpAnd, term.OpForall, term.OpLambda:
		return formula.Descend(claim, again)
	case term.OpImplies:
		return term.Implies(claim.Args[0], again(claim.Args[1]))
	}
	for _, read := range term.Collect(term.OpSelect, claim) {
		image, label, keys := formula.Read(read)
		if a.Images[image] == nil || label != "" || !keys[0].IsClosed() || !keys[1].IsClosed() {
			continue
		}
		rows, row := a.Images[image](keys[0]), keys[1]
		owned := term.And(divides(image, keys), rows.Divided, term.Le(term.Zero, row), term.Lt(row, rows.Count))
		if owned != term.False {
			return term.And(term.Implies(rows.Owns(row), claim), term.Or(owned, claim))
		}
	}
	return claim
}

func anyRow(*term.Term, []*term.Term) *term.Term { return term.True }

// divideAnnotations cuts what the body claims of each row of an object that may change to the rank's
// own rows. Between collective calls the other ranks may be anywhere, so their rows have no one value.
func (a *analysis) divideAnnotations() {
	divide := formula.Rewrite(func(claim *term.Term) *term.Term {
		return a.forOwner(claim, func(image *term.Term, keys []*term.Term) *term.Term {
			return term.And(term.BoolLit(keys[1].Op == term.OpSym), a.mayChange(image, keys[0]))
		})
	})
	kernel.Walk(a.root.Proc.Body, func(stmt kernel.Stmt) {
		if assert, ok := stmt.(*kernel.Assert); ok && assert.Kind == kernel.KindAssertion {
			assert.Cond = divide(assert.Cond)
		} else if label, ok := stmt.(*kernel.Label); ok && label.Loop != nil {
			divide.Clauses(label.Loop.Invariants)
		}
	})
}
