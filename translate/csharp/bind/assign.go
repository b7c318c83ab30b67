package bind

import (
	"strings"

	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// rootLocal returns the variable that holds a location in place, or nil.
func rootLocal(e Expr) *Local {
	switch e := e.(type) {
	case *Var:
		return e.Local
	case *FieldRef:
		if e.Of != nil && e.Of.Type().Kind == types.Struct {
			return rootLocal(e.Of)
		}
	}
	return nil
}

// isVariable reports whether e is a location that the code at hand may change.
func (b *binder) isVariable(e Expr) bool {
	switch e := e.(type) {
	case *Var:
		return !e.Local.readOnly
	case *Element:
		return true
	case *FieldRef:
		return e.Field.Of == nil && b.mayAssign(e)
	}
	return false
}

func (b *binder) mayAssign(e *FieldRef) bool {
	m := b.member
	constructing := (m.Kind == types.Constructor || m.Init) && m.Owner.Def == e.Field.Owner.Def && m.Static == e.Field.Static && b.function.Member == m
	if e.Field.ReadOnly && (!constructing || !m.Static && !isThis(e.Of)) {
		return false
	}
	return e.Of == nil || e.Of.Type().Kind != types.Struct || b.isVariable(e.Of)
}

func isThis(e Expr) bool {
	v, ok := e.(*Var)
	return ok && v.Local.Name == "this"
}

// target checks that an expression may be assigned, and returns what the assignment writes.
func (b *binder) target(e Expr) Expr {
	switch e := e.(type) {
	case *Accessor:
		if e.Setter == nil && e.Getter.Backing != nil {
			return b.target(&FieldRef{typed: e.typed, Of: e.Of, Field: e.Getter.Backing.In(e.Getter.Owner)})
		}
		if e.Setter == nil || !b.visible(e.Setter) {
			types.Fail(e, "%s has no accessible setter", e.Getter.Of)
		}
		if _, copied := e.Of.(*Convert); copied && e.Of.Type().Kind == types.Struct {
			types.Fail(e, "this changes a copy of the struct")
		}
	case *FieldRef:
		if of := e.Field.Of; !b.mayAssign(e) || of != nil && of.Setter != nil && !b.visible(of.Setter) {
			types.Fail(e, "%s cannot be assigned here", e.Field)
		}
	default:
		if b.typeOf(e); !b.isVariable(e) {
			types.Fail(e, "this cannot be assigned")
		}
	}
	b.noteWrite(e)
	return e
}

func (b *binder) noteWrite(e Expr) {
	local := rootLocal(e)
	if local != nil {
		local.reassigned = true
	}
	if b.member.Init {
		b.noteLoan(e)
	}
	if field, isField := e.(*FieldRef); b.ghost && (local == nil || !local.ghost) && (!isField || !field.Field.Ghost) {
		types.Fail(e, "ghost code can assign only ghost variables")
	}
}

// noteLoan records the fields that hold a location, for [Program.IsLent].
func (b *binder) noteLoan(e Expr) {
	for field, ok := e.(*FieldRef); ok; field, ok = field.Of.(*FieldRef) {
		if b.lent[field.Field.Declared] = true; field.Field.Owner.Kind != types.Struct {
			return
		}
	}
}

// store makes an assignment to a target that is already checked.
func (b *binder) store(at types.Placed, target, value Expr) Expr {
	b.noteStore(target, value)
	return &Assign{as(at, target.Type()), target, value}
}

func (b *binder) noteStore(target, value Expr) {
	if field, ok := target.(*FieldRef); ok {
		b.written[field.Field.Declared] = append(b.written[field.Field.Declared], value)
	}
}

func (b *binder) isDiscard(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && name.Name == "_" && b.variableType("_") == nil
}

func (b *binder) assignment(e *syntax.Assign) Expr {
	if elems, ok := e.Target.(*syntax.Tuple); ok && e.Op == "" {
		return b.deconstruct(elems, b.forDeclaredType(e.Value))
	}
	if b.isDiscard(e.Target) {
		return b.value(e.Value)
	}
	target := b.entity(e.Target, alone)
	if event, ok := target.(*Accessor); ok && event.Getter != nil && event.Getter.Of.Kind == types.Event {
		if e.Op == "+" || e.Op == "-" {
			method := map[string]*types.Member{"+": event.Getter, "-": event.Setter}[e.Op]
			return &Call{as(e, b.Void), Target{Of: event.Of, Method: method, ViaBase: event.ViaBase}, []Argument{{0, b.convert(b.expr(e.Value), event.Type())}}}
		}
		target = b.readable(event)
	}
	if e.Op == "" {
		target = b.target(target)
		return b.store(e, target, b.convert(b.forDeclaredType(e.Value), target.Type()))
	}
	value := b.expr(e.Value)
	return b.update(target, func(target Expr) Expr {
		if e.Op == "??" {
			return b.coalesce(e, target, b.assignedValue(e, target, value))
		}
		return b.store(e, target, b.narrowed(b.binary(e, e.Op, target, value), target.Type(), isShift(e.Op) || b.implicit(value, target.Type()) != nil))
	})
}

// assignedValue stores a value, and keeps it unwrapped if the target is nullable and it is not.
func (b *binder) assignedValue(at types.Placed, target, value Expr) Expr {
	if plain := b.implicit(value, unwrapped(target.Type())); plain != nil {
		value = plain
	} else {
		value = b.convert(value, target.Type())
	}
	return b.let(value, func(value Expr) Expr {
		return sequence(b.store(at, target, b.convert(value, target.Type())), value)
	})
}

func sequence(exprs ...Expr) Expr {
	last := exprs[len(exprs)-1]
	return &Sequence{as(last, last.Type()), exprs}
}

// update finds a location once, to read and then write it.
func (b *binder) update(target Expr, body func(Expr) Expr) Expr {
	if accessor, ok := b.readable(target).(*Accessor); ok && accessor.Setter == nil && accessor.Getter.Virtual && accessor.Getter.Backing != nil {
		types.Decline(target, "an update of a virtual property that has no setter")
	}
	target = b.target(b.readable(target))
	b.noteStore(target, nil)
	return b.alias(target, body)
}

// narrowed converts the result of a compound assignment. A predefined operator's may need a cast.
func (b *binder) narrowed(result Expr, to *types.Type, mayCast bool) Expr {
	if mayCast && isNumberOrEnum(unwrapped(to)) {
		return b.cast(result, result, to)
	}
	return b.convert(result, to)
}

func (b *binder) increment(e *syntax.Unary) Expr {
	return b.update(b.entity(e.Operand, alone), func(target Expr) Expr {
		step := func(old Expr) Expr {
			next := b.userOperator(e, e.Op, old)
			if inner := old.Type().NullableOf(); next == nil && inner != nil && b.userOperator(e, e.Op, b.anyOf(inner)) != nil {
				next = b.ifHasValue(old, old.Type(), func(value Expr) Expr { return b.convert(b.userOperator(e, e.Op, value), old.Type()) })
			}
			if next == nil {
				if len(operatorsOf(types.ImplicitName, unwrapped(old.Type()))) > 0 {
					types.Decline(e, "the operator %s through a conversion", e.Op)
				} else if !isNumberOrEnum(unwrapped(old.Type())) {
					types.Fail(e, "the operator %s does not apply to %s", e.Op, old.Type())
				}
				next = b.binary(e, e.Op[:1], old, b.integer(e, 1))
			}
			return b.store(e, target, b.narrowed(next, target.Type(), true))
		}
		if !e.Postfix {
			return step(target)
		}
		return b.let(target, func(old Expr) Expr { return sequence(step(old), old) })
	})
}

// readable checks that a property can be read. An event is read through its field.
func (b *binder) readable(e Expr) Expr {
	accessor, ok := e.(*Accessor)
	switch {
	case !ok:
	case accessor.Getter == nil || !b.visible(accessor.Getter):
		types.Fail(e, "%s has no accessible getter", accessor.Setter.Of)
	case accessor.Getter.Of.Kind == types.Event:
		for _, super := range b.member.Owner.Supertypes() {
			for _, event := range super.Declares(accessor.Getter.Of.Name) {
				if event.Backing != nil {
					return &FieldRef{typed: accessor.typed, Of: accessor.Of, Field: event.Backing.In(super)}
				}
			}
		}
		types.Fail(e, "the event can only be subscribed to here")
	}
	return e
}

// tuple is a tuple literal. It has a type if all its elements do, and becomes a struct when it is converted.
type tuple struct {
	typed
	elems []Expr
}

func (b *binder) tupleOf(at types.Placed, elems []Expr, names []string) *tuple {
	ts := make([]*types.Type, len(elems))
	made := &tuple{as(at, nil), elems}
	complete := true
	for i, elem := range elems {
		if ts[i] = elem.Type(); ts[i] == nil || ts[i] == b.Null {
			ts[i], complete = b.Object, false
		}
	}
	if t := b.Tuple(ts, names).Known(at); complete {
		made.typ = t
	}
	return made
}

// forDeclaredType binds a value that goes to a place whose type is declared, where the names of a tuple's elements do not count.
func (b *binder) forDeclaredType(written syntax.Expr) Expr {
	if e, ok := written.(*syntax.Tuple); ok {
		return b.tupleLiteral(e, false)
	}
	return b.targetTyped(written)
}

// inferredName returns the name that an element of a tuple takes from its expression, or "".
func inferredName(written syntax.Expr) string {
	switch e := written.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Select:
		return e.Name
	case *syntax.IfPresent:
		return inferredName(e.Then)
	}
	return ""
}

func (b *binder) tupleLiteral(e *syntax.Tuple, infersNames bool) Expr {
	elems, names := make([]Expr, len(e.Elems)), make([]string, len(e.Elems))
	for i, elem := range e.Elems {
		elems[i], names[i] = b.expr(elem.Value), elem.Name
		if name := inferredName(elem.Value); infersNames && elem.Name == "" && !strings.HasPrefix(name, "Item") {
			names[i] = name
		}
	}
	literal := b.tupleOf(e, elems, names)
	return &pending{literal.typed, "the tuple", func(to *types.Type) Expr { return b.tupleTo(literal, to) }}
}

func (b *binder) tupleTo(e *tuple, to *types.Type) Expr {
	if !to.IsTuple() || len(to.Args) != len(e.elems) {
		if to.NullableOf() != nil {
			return b.toNullable(e, to, b.standard)
		}
		if e.typ == nil || to.IsTuple() {
			return nil
		}
		return b.implicit(b.tupleTo(e, e.typ), to)
	}
	converted := make([]Expr, len(e.elems))
	for i, elem := range e.elems {
		if converted[i] = b.implicit(elem, to.Args[i]); converted[i] == nil {
			return nil
		}
	}
	return build(e, to, converted...)
}

// eachElement evaluates a tuple once, for a body that uses its elements.
func (b *binder) eachElement(e Expr, body func(*tuple) Expr) Expr {
	return b.let(e, func(whole Expr) Expr {
		var elems []Expr
		for _, m := range whole.Type().Fields(false) {
			elems = append(elems, field(whole, m.Name))
		}
		return body(b.tupleOf(e, elems, nil))
	})
}

// deconstruct finds the locations, then evaluates the value, and then assigns from left to right.
func (b *binder) deconstruct(written *syntax.Tuple, value Expr) Expr {
	if t := value.Type(); t == nil || !t.IsTuple() {
		types.Decline(written, "a deconstruction of anything but a tuple with typed elements")
	} else if len(t.Args) != len(written.Elems) {
		types.Fail(written, "the tuple has %d elements", len(t.Args))
	}
	targets := make([]Expr, len(written.Elems))
	var from func(i int) Expr
	from = func(i int) Expr {
		if i == len(targets) {
			return b.eachElement(b.convert(value, b.deconstructed(value, targets)), func(elems *tuple) Expr { return b.storeEach(written, targets, elems) })
		}
		elem := written.Elems[i].Value
		if declaration, ok := elem.(*syntax.Declaration); ok {
			targets[i] = b.declared(declaration, value.Type().Args[i])
		} else if _, nested := elem.(*syntax.Tuple); nested {
			types.Decline(elem, "a nested deconstruction")
		} else if !b.isDiscard(elem) {
			target := b.target(b.entity(elem, alone))
			b.noteStore(target, nil)
			rest := func(target Expr) Expr { targets[i] = target; return from(i + 1) }
			switch field, _ := target.(*FieldRef); {
			case field == nil || field.Of != nil && field.Of.Type().Kind == types.Struct:
				return b.alias(target, rest)
			case field.Of == nil:
				return rest(target)
			default:
				// Only the store itself finds that the object is null.
				return b.let(field.Of, func(object Expr) Expr { return rest(&FieldRef{field.typed, object, field.Field, nil}) })
			}
		}
		return from(i + 1)
	}
	return from(0)
}

func (b *binder) deconstructed(value Expr, targets []Expr) *types.Type {
	ts := append([]*types.Type(nil), value.Type().Args...)
	for i, target := range targets {
		if target != nil {
			ts[i] = target.Type()
		}
	}
	return b.Tuple(ts, nil)
}

func (b *binder) storeEach(at types.Placed, targets []Expr, values *tuple) Expr {
	var steps []Expr
	for i, target := range targets {
		if target != nil {
			steps = append(steps, b.store(at, target, values.elems[i]))
		}
	}
	return sequence(append(steps, b.tupleTo(values, values.typ))...)
}

// declared declares a variable inside an expression. Its type is inferred if it is written "var".
func (b *binder) declared(e *syntax.Declaration, inferred *types.Type) *Var {
	if !b.isVar(e.Type) {
		inferred = b.resolve(e.Type)
	}
	return b.fresh(e, e.Name, inferred)
}

// fresh declares a variable that an expression assigns.
func (b *binder) fresh(at types.Placed, name string, t *types.Type) *Var {
	local := b.temporary(at, t)
	if name == "_" {
		b.names.Locals = append(b.names.Locals, local)
	} else {
		local = b.declare(at, name, t)
	}
	local.InExpression, local.reassigned, local.startsUnassigned = true, true, true
	return &Var{as(at, t), local}
}

func (b *binder) isVar(written syntax.Type) bool {
	name, ok := written.(*syntax.Name)
	return ok && name.Name == "var" && !b.member.Scope.Lookup(name, "var", nil).Found()
}
