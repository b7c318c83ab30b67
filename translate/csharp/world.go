package csharp

import (
	"slices"
	"strings"
	"sync"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// world is what the passes have learnt about the whole program. It only grows.
type world struct {
	*bind.Program
	memory
	opts       Options
	grew       bool
	presenting sync.Mutex

	mentioned      set[*types.Type]
	targets        map[*types.Type]*set[target] // of each delegate type
	combined       set[*types.Type]             // the delegate types with lists
	allTargets     set[typedTarget]
	virtualTargets set[string]      // the names of the virtual methods among them
	upcast         set[*types.Type] // the delegate types whose values become objects
	observed       set[*types.Type] // the classes that \class_initialized names
	recursive      set[procKey]
	// unsettled holds the static fields that code may read while their class is being initialised.
	unsettled set[*types.Member]
	// caught holds the classes whose start some handler surrounds, and early those that may start before Main does.
	caught, early set[*types.Type]
	// namesFailure says that the program names TypeInitializationException.
	namesFailure bool
	// readsText says that the characters of some string are read, so those of literals matter.
	readsText   bool
	literals    set[syntax.Text]
	emptyArrays set[*types.Type]

	scalars, startedFlags, failedFlags []*term.Term
	scalarNames                        set[string]
	logicTypes                         map[*types.Type]*acsl.Type
	contractHolders                    map[*types.Declared]*types.Member
	derivedFrom                        map[*types.Def][]*types.Def

	// The numbering of dynamic types, which each pass makes anew.
	dynamics []dynamic
	numbers  map[dynamic]int64
	below    map[*types.Type][]int64
	complete map[*types.Type]bool
}

// set keeps its items in the order of insertion.
type set[T comparable] struct {
	items []T
	index map[T]int
}

func (s *set[T]) has(item T) bool {
	_, found := s.index[item]
	return found
}

// add reports whether the item is new.
func (s *set[T]) add(item T) bool {
	if s.has(item) {
		return false
	}
	if s.index == nil {
		s.index = map[T]int{}
	}
	s.index[item], s.items = len(s.items), append(s.items, item)
	return true
}

func learn[T comparable](w *world, s *set[T], item T) int {
	w.grew = s.add(item) || w.grew
	return s.index[item]
}

// dynamic is a type that an object can have. A foreign one stands for the subtypes of typ that the program does not show.
type dynamic struct {
	typ     *types.Type
	foreign bool
}

func newWorld(program *bind.Program, opts Options) *world {
	w := &world{Program: program, opts: opts, grew: true, targets: map[*types.Type]*set[target]{}, logicTypes: map[*types.Type]*acsl.Type{}}
	w.memory = newMemory(w)
	for _, d := range w.Defs {
		if !d.Has("static") {
			w.mention(d.Self)
		}
	}
	w.findContractHolders()
	return w
}

// mention makes a type, and those that go with it, part of the world.
func (w *world) mention(t *types.Type) {
	// A record has no translation, and yet its objects can be values of its supertypes.
	if !t.IsKnown() && (t.Kind != types.Unknown || t.Def == nil) || t.Kind == types.Null || t.Kind == types.Void || !w.mentioned.add(t) {
		return
	}
	w.grew = true
	switch {
	case t.Kind == types.Parameter:
		for _, bound := range t.Supertypes()[1:] {
			w.mention(bound)
		}
	case t.Kind == types.Array && !t.Elem.IsValue():
		w.mention(t.Elem)
		if t.Elem.Kind == types.Parameter {
			for _, bound := range t.Elem.Supertypes()[1:min(2, len(t.Elem.Supertypes()))] {
				w.mention(bound.ArrayOf(t.Rank))
			}
		}
	case len(t.Args) > 0 && !t.IsSealed():
		w.instancesBelow(t, func(instance *types.Type, exact bool) {
			if exact {
				w.mention(instance)
			}
		})
	}
}

// instancesBelow visits the program's types that derive from some instance of t's definition,
// with arguments that make them derive from t itself where that can be done exactly.
func (w *world) instancesBelow(t *types.Type, visit func(instance *types.Type, exact bool)) {
	for _, d := range w.derived()[t.Def] {
		for _, super := range d.Self.Supertypes()[1:] {
			if super.Def == t.Def {
				args := slices.Clone(d.Params)
				unify(super, t, d.Params, args)
				instance := d.Instance(args...)
				visit(instance, instance.IsSubtypeOf(t))
			}
		}
	}
}

func unify(pattern, t *types.Type, params, args []*types.Type) {
	if i := slices.Index(params, pattern); i >= 0 {
		args[i] = t
	} else if pattern.Kind == types.Array && t.Kind == types.Array {
		unify(pattern.Elem, t.Elem, params, args)
	} else if pattern.Def == t.Def {
		for i := range pattern.Args {
			unify(pattern.Args[i], t.Args[i], params, args)
		}
	}
}

// derived maps a generic definition to the program's types that derive from an instance of it.
func (w *world) derived() map[*types.Def][]*types.Def {
	if w.derivedFrom == nil {
		w.derivedFrom = map[*types.Def][]*types.Def{}
		for _, d := range w.Defs {
			for _, super := range d.Self.Supertypes()[1:] {
				if len(super.Args) > 0 {
					w.derivedFrom[super.Def] = append(w.derivedFrom[super.Def], d)
				}
			}
		}
	}
	return w.derivedFrom
}

// specialisations returns the types that derive from t for some choice of its type parameters, but not for all.
func (w *world) specialisations(t *types.Type) []*types.Type {
	var found []*types.Type
	if t.IsOpen() && t.Def != nil {
		w.instancesBelow(t, func(instance *types.Type, exact bool) {
			if !exact {
				found = append(found, instance)
			}
		})
	}
	return found
}

// numberTypes numbers the dynamic types so that the subclasses of a class form a range.
func (w *world) numberTypes() {
	var all set[dynamic]
	inhabited := map[*types.Type]bool{}
	for _, t := range w.mentioned.items {
		if t.Kind != types.Parameter && (t.Kind != types.Class && t.Kind != types.Interface || !t.Def.IsAbstract()) {
			all.add(dynamic{typ: t})
			for _, super := range t.Supertypes() {
				inhabited[super] = true
			}
		}
	}
	for _, t := range w.mentioned.items {
		if w.hasForeignSubtypes(t, inhabited[t]) {
			all.add(dynamic{t, true})
		}
	}
	w.addCovariantArrays(&all)
	keys := map[dynamic]string{}
	for _, d := range all.items {
		keys[d] = w.ancestry(d.typ)
	}
	w.dynamics = all.items
	slices.SortStableFunc(w.dynamics, func(a, b dynamic) int { return strings.Compare(keys[a], keys[b]) })
	w.numbers, w.below, w.complete = map[dynamic]int64{}, map[*types.Type][]int64{}, map[*types.Type]bool{}
	for i, d := range w.dynamics {
		w.numbers[d] = int64(i + 1)
		for _, super := range d.typ.Supertypes() {
			w.below[super] = append(w.below[super], int64(i+1))
		}
	}
}

func (w *world) hasForeignSubtypes(t *types.Type, inhabited bool) bool {
	switch {
	case t.IsSealed() || t.Kind == types.Unknown:
		return false
	case t.Kind == types.Parameter:
		return len(t.Bound.Types()) > 1 || slices.ContainsFunc(t.Bound.Types(), func(bound *types.Type) bool { return !bound.IsKnown() })
	case t.Kind == types.Array:
		return t.Elem.Def != nil && t.Elem.Def.Library != ""
	}
	return t.Def.Library != "" || !inhabited || len(w.specialisations(t)) > 0
}

// addCovariantArrays adds S[] for each array E[] and subtype S of E, the least nested first.
func (w *world) addCovariantArrays(all *set[dynamic]) {
	arrays := slices.DeleteFunc(slices.Clone(w.mentioned.items), func(t *types.Type) bool { return t.Kind != types.Array || t.IsSealed() })
	slices.SortStableFunc(arrays, func(a, b *types.Type) int { return a.Depth() - b.Depth() })
	below := map[*types.Type][]*types.Type{}
	for _, t := range w.mentioned.items {
		if len(arrays) > 0 && t.IsReference() {
			for _, super := range t.Supertypes() {
				below[super] = append(below[super], t)
			}
		}
	}
	for _, array := range arrays {
		elems := below[array.Elem]
		if array.Elem.IsVariant() {
			for _, d := range all.items {
				if d.typ.IsReference() && d.typ.IsSubtypeOf(array.Elem) {
					elems = append(elems, d.typ)
				}
			}
		}
		for _, elem := range elems {
			if covariant := elem.ArrayOf(array.Rank); covariant.IsKnown() {
				all.add(dynamic{typ: covariant})
			}
		}
	}
}

// ancestry spells the chain of base classes, so that sorting by it is a walk of the class tree.
func (w *world) ancestry(t *types.Type) string {
	switch {
	case t == nil:
		return ""
	case t.Kind == types.Array:
		return w.ancestry(t.Base()) + "[" + w.ancestry(t.Elem)
	}
	return w.ancestry(t.Base()) + t.FullName() + " "
}

// tag returns the number of an exact type.
func (w *world) tag(t *types.Type) *term.Term {
	w.mention(t)
	return term.IntLit(w.numbers[dynamic{typ: t}])
}

// subtypes returns the numbers of the dynamic types that a value of static type t can have, in order.
func (w *world) subtypes(t *types.Type) []int64 {
	w.mention(t)
	if !w.complete[t] && (t.IsVariant() || t.Kind == types.Parameter) {
		w.complete[t], w.below[t] = true, nil
		for i, d := range w.dynamics {
			if mayStandFor(d.typ, t) {
				w.below[t] = append(w.below[t], int64(i+1))
			}
		}
	}
	return w.below[t]
}

// mayStandFor reports whether an object of type d can be a value of t for some choice of t's type parameters.
func mayStandFor(d, t *types.Type) bool {
	switch {
	case d == t || !t.IsKnown():
		return true
	case t.Kind == types.Array && t.Elem.Kind == types.Parameter:
		return d.Kind == types.Array && d.Rank == t.Rank && !d.Elem.IsValue() && !t.Elem.Bound.Struct &&
			(d.Elem.Kind == types.Parameter || mayStandFor(d.Elem, t.Elem))
	case t.Kind != types.Parameter:
		return d.IsSubtypeOf(t)
	}
	return (!d.IsValue() || !t.Bound.Class) && !slices.ContainsFunc(t.Bound.Types(), func(bound *types.Type) bool { return !mayStandFor(d, bound) })
}

func (w *world) dynamicOf(number int64) dynamic { return w.dynamics[number-1] }

func typeOf(object *term.Term) *term.Term { return term.Select(kernel.T, object) }

func isNull(reference *term.Term) *term.Term { return term.Eq(reference, term.Zero) }

// instanceOf says that an object, which is not null, has type t or a subtype.
func (w *world) instanceOf(object *term.Term, t *types.Type) *term.Term {
	return kernel.Among(typeOf(object), w.subtypes(t))
}

// accepts says that an array of static type t can hold a reference.
func (w *world) accepts(t *types.Type, array, value *term.Term) *term.Term {
	if t.Elem.IsSealed() || t.Elem.Kind == types.Parameter && t.Elem.Bound.Struct {
		return term.True
	}
	options := []*term.Term{isNull(value)}
	for _, number := range w.subtypes(t) {
		fits := term.True
		switch d := w.dynamicOf(number); {
		case d.foreign:
			fits = term.Eq(typeOf(value), term.IntLit(w.numbers[dynamic{d.typ.Elem, true}]))
		case d.typ != t:
			fits = kernel.Among(typeOf(value), w.subtypesIfMentioned(d.typ.Elem))
		}
		options = append(options, term.And(term.Eq(typeOf(array), term.IntLit(number)), fits))
	}
	return term.Or(options...)
}

// subtypesIfMentioned is subtypes for the elements of a covariant array, which must not make the world grow for ever.
func (w *world) subtypesIfMentioned(t *types.Type) []int64 {
	if w.mentioned.has(t) {
		return w.subtypes(t)
	}
	var numbers []int64
	for i, d := range w.dynamics {
		if d.typ.IsSubtypeOf(t) {
			numbers = append(numbers, int64(i+1))
		}
	}
	return numbers
}
