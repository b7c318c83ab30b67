package c

import (
	"cmp"
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// contract is a function's lowered contract.
type contract struct {
	specs []*acsl.Spec
	frame *frame // nil if none is written
	frees []*term.Term
	exits []kernel.Clause
	// validated are the ranges that it calls valid.
	validated []extent
	// specified is how it uses memory, and mentioned the statics that it names.
	specified footprint
	mentioned orderedSet[*static]
	// specUnit and paramNames are those of its first part.
	specUnit    *unit
	paramNames  []string
	annotations []acsl.Annotation
}

func (fn *function) lowerContract() {
	fn.specUnit = fn.unit
	for i := range fn.params {
		fn.paramNames = append(fn.paramNames, fn.paramName(i))
	}
	if s := fn.standard; s != nil {
		fn.unit.useLibrary(fn.library)
		if len(s.Params()) != len(fn.params) {
			decline(fn.pos, "a declaration of %s that does not match its contract in %s", fn.name, s.file.Path)
		}
		annotation := fn.unit.libraryAnnotation(fn.library, s)
		if err := fn.addSpec(fn.unit, annotation, s.Params()); err != nil {
			decline(fn.pos, "%s, whose library contract does not fit this declaration: %v", fn.name, err)
		}
	}
	for _, n := range fn.notes {
		native, _ := n.declarator.Type().(*cc.FunctionType)
		if declared := n.unit.types.signature(n.unit.types.of(native)); !declared.unspecified && declared.String() != fn.signature.String() {
			reject(n.pos(), "this prototype of %s has the type %v, but the one at %s has the type %v", fn.name, declared, fn.pos.Where(), fn.signature)
		}
		check(fn.addSpec(n.unit, n.annotation, declaredParams(n.declarator)))
	}
}

func (fn *function) contractSite(u *unit, paramNames []string) acsl.Site {
	site := acsl.Site{Scope: &scope{unit: u, mentions: &fn.mentioned, inner: u.AST.Scope, local: func(name string) (acsl.Value, bool) {
		if i := slices.Index(paramNames, name); i >= 0 {
			return u.types.logicValue(fn.params[i]), true
		}
		return acsl.Value{}, false
	}}}
	if fn.result.typ.Kind != acsl.KindVoid {
		result := u.types.logicValue(fn.result)
		site.Result = &result
	}
	return site
}

// logicValue hands a value to annotations, which can take overlapping members apart only in memory.
func (ts *types) logicValue(v value) acsl.Value {
	if ts.shape(v.typ).overlaps {
		return acsl.Value{Type: &ctype{Kind: acsl.KindOpaque, Name: "a union or a bit-field that is passed by value"}}
	}
	return acsl.Variable(v.typ, v.leaves...)
}

// addSpec lowers one annotation and adds its clauses to the contract.
func (fn *function) addSpec(u *unit, annotation acsl.Annotation, paramNames []string) error {
	site := fn.contractSite(u, paramNames)
	u.memory.validated = &fn.validated
	spec, err := u.logic.Contract(annotation, site)
	if u.memory.validated = nil; err != nil {
		return err
	}
	if fn.specs = append(fn.specs, spec); len(fn.specs) == 1 {
		fn.proc.Contract, fn.specUnit = spec.Contract, u
		for i, name := range paramNames[:min(len(paramNames), len(fn.params))] {
			fn.paramNames[i] = cmp.Or(name, fn.paramNames[i])
		}
	} else {
		merge(fn.proc.Contract, spec.Contract)
	}
	fn.annotations = append(fn.annotations, annotation)
	fn.frees, fn.exits = append(fn.frees, spec.Frees...), append(fn.exits, spec.Exits...)
	u.noteTerms(&fn.specified, spec.Contract.Terms()...)
	u.noteTerms(&fn.specified, spec.Frees...)
	for _, clause := range spec.Exits {
		u.noteTerms(&fn.specified, clause.Cond)
	}
	fn.specified.mayFree = len(fn.frees) > 0
	if written := u.newFrame(&fn.specified, spec.Assigns); written != nil && fn.frame == nil {
		fn.frame = written
	} else if written != nil {
		fn.frame.others = append(fn.frame.others, written)
	}
	if fn.standard == nil {
		fn.noteCasts(spec.Assigns.Spans)
	}
	return nil
}

// noteCasts records the views in which a frame sees what a void * or char * parameter points to.
func (fn *function) noteCasts(spans []acsl.Span) {
	for _, param := range fn.params {
		if !isPointer(param.typ) || param.typ.Elem.Kind != acsl.KindVoid && !isByte(param.typ.Elem) {
			continue
		}
		for _, span := range spans {
			if !isByte(span.Type) && mentions(span.Cells(1), param.leaves[0]) {
				fn.specified.recovered |= fn.unit.spanViews(span)
			}
		}
	}
}

func merge(into, other *kernel.Contract) {
	into.Requires, into.Ensures = append(into.Requires, other.Requires...), append(into.Ensures, other.Ensures...)
	into.Entry, into.Allocates = append(into.Entry, other.Entry...), into.Allocates || other.Allocates
	for _, pair := range [][2]**kernel.Clause{{&into.Decreases, &other.Decreases}, {&into.Terminates, &other.Terminates}} {
		if first, second := *pair[0], *pair[1]; first == nil {
			*pair[0] = second
		} else if second != nil && second.Cond != first.Cond {
			decline(second.Pos, "two contracts of one function that differ on termination")
		}
	}
}

// noteTerms records the views that annotations read.
func (t *translator) noteTerms(into *footprint, terms ...*term.Term) {
	for _, state := range term.Collect(term.OpState, terms...) {
		if state.Sort.Kind != term.KindMap {
			continue
		}
		state, _ = kernel.Snapshot(state)
		if v, ok := t.memory.viewNamed[state]; ok {
			into.reads |= v.set()
		}
	}
}
