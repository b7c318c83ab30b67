package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// location is a [variable], [cell], [reference] or [property]. Whatever designates it has been evaluated.
type location interface {
	// read returns the contents as terms of the current state, with what is known of them.
	read(t *translator) (v value, fact *term.Term)
}

// variable is a local, or a field of one.
type variable struct {
	leaves value
	typ    *types.Type
	local  *bind.Local // nil for a temporary
	// whole is the entire local, and offset the distance of this part's place from its place.
	whole  *variable
	offset int64
}

// cell is a location in a known place.
type cell struct {
	*place
	keys []*term.Term
}

// reference is a location whose place is known only at run time.
type reference struct {
	// whole is the type of the places that number ranges over, and offset leads from one of them to the field meant.
	whole   *types.Type
	number  *term.Term
	offset  int64
	keys    []*term.Term // the block, and as many indices as any place needs
	aliases *aliases
}

// selects says that the reference designates a cell that [translator.cellsOf] lists.
func (r reference) selects(c cell) *term.Term {
	return term.Eq(r.number, term.IntLit(c.number-r.offset))
}

// property is a location that is read and written by calls.
type property struct {
	*bind.Accessor
	receiver *operand
	args     []operand
}

func (v *variable) read(*translator) (value, *term.Term) { return v.leaves, term.True }

func (c cell) read(t *translator) (value, *term.Term) {
	v := selectAll(c.maps, c.keys)
	return v, t.cellFacts(c, v)
}

func (r reference) read(t *translator) (value, *term.Term) {
	var v value
	cells := t.cellsOf(r)
	for _, c := range cells {
		leaves := selectAll(c.maps, c.keys)
		for i := range v {
			leaves[i] = term.Ite(r.selects(c), leaves[i], v[i])
		}
		v = leaves
	}
	return v, t.wellTyped(cells[0].typ, v)
}

func (property) read(*translator) (value, *term.Term) { panic("a property is read by a call") }

func isReference(loc location) bool {
	_, ok := loc.(reference)
	return ok
}

// padded returns a block with exactly n indices.
func padded(keys []*term.Term, n int) []*term.Term {
	return slices.Concat(keys, slices.Repeat([]*term.Term{term.Zero}, n))[:1+n]
}

// part returns a field of the struct in a location.
func (t *translator) part(of location, field *types.Member) location {
	from, to, offset := t.span(field)
	switch of := of.(type) {
	case *variable:
		inner := &variable{of.leaves[from:to], field.Type, of.local, of.whole, of.offset + offset}
		if of.whole == nil {
			inner.whole = of
		}
		return inner
	case cell:
		return cell{t.places[of.number+offset], of.keys}
	case reference:
		return reference{of.whole, of.number, of.offset + offset, of.keys, of.aliases}
	}
	panic("a property has no parts")
}

// locate evaluates what designates a location. A value that is not in one is put in a temporary.
// The faults of reaching the location are raised by check, which a simple assignment calls after its value is computed.
func (l *lowerer) locate(expr bind.Expr) (loc location, check func()) {
	switch e := expr.(type) {
	case *bind.Var:
		return l.variable(e, e.Local), func() {}
	case *bind.FieldRef:
		return l.locateField(e)
	case *bind.Element:
		array := l.typ(e.Of)
		keys := slices.Concat(l.values(append([]bind.Expr{e.Of}, e.Indices...)...)...)
		c := cell{l.elementPlace(array), keys}
		return c, func() {
			l.notNull(e, keys[0], "the array")
			within := term.True
			for d, index := range keys[1:] {
				if l.typ(e.Indices[d]) == l.ULong {
					l.require(e, overflow, term.InRange(l.Long.Sort, index), "the index fits a long")
				}
				within = term.And(within, inRange(term.Zero, index, term.Select(l.extents(array, d), keys[0])))
			}
			l.require(e, badIndex, within, "the index is within the array")
		}
	case *bind.Accessor:
		method := e.Getter
		if method == nil {
			method = e.Setter
		}
		receiver, args := l.operands(e.Of, l.subst.Member(method), e.Args)
		return property{e, receiver, args}, func() {}
	}
	typ := l.typ(expr)
	return &variable{leaves: l.copyOf(expr, typ, l.expr(expr)), typ: typ}, func() {}
}

func (l *lowerer) locateField(e *bind.FieldRef) (location, func()) {
	field := l.subst.Member(e.Field)
	switch {
	case field.Static:
		// The class starts at the access, which in an assignment comes after the value.
		return cell{l.fieldPlace(field), []*term.Term{staticBlock}}, func() { l.start(e, field.Owner) }
	case field.Owner.Kind == types.Struct:
		return l.part(l.addressable(e.Of, false), field), func() {}
	}
	operands := []bind.Expr{e.Of}
	if e.Key != nil {
		operands = append(operands, e.Key)
	}
	keys := slices.Concat(l.values(operands...)...)
	return cell{l.fieldPlace(field), keys}, func() { l.notNull(e, keys[0], "the object of "+field.Name) }
}

// reach locates and checks.
func (l *lowerer) reach(e bind.Expr) location {
	loc, check := l.locate(e)
	check()
	return loc
}

// pin returns the same location in terms that later statements cannot change.
func (l *lowerer) pin(at types.Placed, loc location) location {
	switch loc := loc.(type) {
	case cell:
		// The keys change in place, since the check of the location shares them.
		copy(loc.keys, l.keep(at, loc.keys))
	case property:
		l.pinOperand(at, loc.receiver)
		for i := range loc.args {
			l.pinOperand(at, &loc.args[i])
		}
	}
	return loc
}

func (l *lowerer) load(at types.Placed, loc location) value {
	if p, ok := loc.(property); ok {
		if first := len(l.callees); p.InPattern {
			defer func() { l.patternReads = append(l.patternReads, patternRead{at, slices.Clone(l.callees[first:])}) }()
		}
		return l.invoke(at, bind.Target{Of: p.Of, Method: p.Getter, ViaBase: p.ViaBase}, p.receiver, p.args)
	}
	v, fact := loc.read(l.translator)
	if c, ok := loc.(cell); ok {
		if c.kind == inStatic {
			return l.loadStatic(at, c, v, fact)
		}
		fact = term.And(fact, l.notYetEscaped(c))
	}
	l.assume(at, fact)
	return v
}

// notYetEscaped says, in a constructor, that a cell did not hold the new object on entry.
func (l *lowerer) notYetEscaped(c cell) *term.Term {
	if !l.isConstructor() || l.self == nil || !l.key.member.Owner.IsSubtypeOf(c.typ) || l.inLogic {
		return term.True
	}
	return term.Or(term.Lt(c.keys[0], kernel.At(kernel.Pre, kernel.Frontier)), term.Ne(term.Select(kernel.At(kernel.Pre, c.maps[0]), c.keys...), l.self))
}

func (l *lowerer) store(at types.Placed, loc location, v value) {
	switch loc := loc.(type) {
	case *variable:
		if loc.local == nil || !loc.local.InExpression {
			l.assignments++
		}
		l.checkLoopFrames(at, loc)
		if len(v) > 1 {
			v = l.keep(at, v)
		}
		for i, leaf := range loc.leaves {
			l.emit(&kernel.Assign{Pos: at.Place(), Var: leaf, Value: v[i]})
		}
		l.mutations++
	case cell:
		if loc.kind == inArray && !loc.holder.Elem.IsValue() {
			l.require(at, badElement, l.accepts(loc.holder, loc.keys[0], v[0]), "the array's dynamic type admits the value")
		}
		l.write(at, loc, v)
	case reference:
		v = l.keep(at, v)
		for _, c := range l.cellsOf(loc) {
			l.when(at, loc.selects(c), func() { l.initialise(at, c, v) })
		}
	case property:
		args := append(slices.Clone(loc.args), operand{param: len(loc.args), value: v})
		l.invoke(at, bind.Target{Of: loc.Of, Method: loc.Setter, ViaBase: loc.ViaBase}, loc.receiver, args)
	}
}

// write stores in a cell, and keeps the invariants of other objects.
func (l *lowerer) write(at types.Placed, c cell, v value) {
	keys := c.keys
	if len(v) > 1 {
		keys, v = l.keep(at, keys), l.keep(at, v)
	}
	l.checkWrite(at, c.maps, keys, v)
	l.initialise(at, cell{c.place, keys}, v)
}

// initialise stores in a cell with no check: no invariant holds of it yet, or the code that passed it by reference answers for that.
func (l *lowerer) initialise(at types.Placed, c cell, v value) {
	for i, m := range c.maps {
		l.set(at, m, v[i], c.keys...)
	}
}

func (l *lowerer) set(at types.Placed, m, v *term.Term, keys ...*term.Term) {
	l.emit(&kernel.Write{Pos: at.Place(), Map: m, Keys: slices.Clone(keys), Value: v})
	l.mutations++
}

// fill stores in the cells of one block whose other keys meet a condition.
func (l *lowerer) fill(at types.Placed, m, block *term.Term, cond, item func(keys []*term.Term) *term.Term) {
	keys := keySymbols(m)
	l.emit(&kernel.Fill{Pos: at.Place(), Region: cellsOf(m, block, cond), Values: term.Lambda(keys, item(keys[1:]))})
	l.mutations++
}

// lending passes locals by reference for one call, by copying each to a new cell and back.
// A local that no lambda shares has no other name while the call runs, so nothing can tell.
type lending struct {
	cells map[*variable]cell
	order []*variable
}

// address returns the terms that pass a location by reference, to a callee with some aliases.
func (l *lowerer) address(at types.Placed, loc location, callee *aliases, loans *lending) []*term.Term {
	if v, ok := loc.(*variable); ok {
		whole := v
		if v.whole != nil {
			whole = v.whole
		}
		lent, found := loans.cells[whole]
		if !found {
			lent = cell{l.cellPlace(nil, whole.typ), []*term.Term{l.newBlock(at)}}
			l.initialise(at, lent, whole.leaves)
			loans.cells[whole], loans.order = lent, append(loans.order, whole)
		}
		loc = cell{l.places[lent.number+v.offset], lent.keys}
	}
	if c, ok := loc.(cell); ok {
		if !l.admit(callee, c.place) {
			return l.address(at, &variable{leaves: l.copyOf(at, c.typ, l.load(at, c)), typ: c.typ}, callee, loans)
		}
		loc = reference{c.typ, term.IntLit(c.number), 0, c.keys, callee}
	}
	r, _ := loc.(reference)
	if l.unite(r.aliases, callee); r.offset > 0 {
		for _, c := range l.cellsOf(r) {
			l.admit(callee, c.place)
		}
	}
	return append(value{term.Add(r.number, term.IntLit(r.offset))}, padded(r.keys, l.maxRank)...)
}

func (l *lowerer) giveBack(at types.Placed, loans *lending) {
	for _, v := range loans.order {
		back := l.load(at, loans.cells[v])
		if v.local != nil && len(l.loops) > 0 {
			// A call that leaves the local as it was has not assigned it.
			l.when(at, term.Not(equalValues(back, v.leaves)), func() { l.checkLoopFrames(at, v) })
		}
		l.store(at, &variable{leaves: v.leaves}, back)
	}
}
