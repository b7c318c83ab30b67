package c

import (
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// object is a name in a block, or an unnamed local.
type object struct {
	name       string
	typ        *ctype
	declarator *cc.Declarator
	// leaves are the variables of a local that is not in memory, and block is that of one that is.
	leaves []*term.Term
	block  *term.Term
	size   *term.Term
	static *static
	// entry holds the leaves on entry of a parameter that was moved to memory.
	entry []*term.Term
	// flags say which leaves are initialised. They are nil if all always are, or if the object is tracked.
	flags []*term.Term
	// tracked says that the map of initialised bytes covers the object.
	tracked bool
	// unset is true while the initialiser of a scalar is evaluated.
	unset bool
	// filling is true while a list of initialisers is evaluated.
	filling bool
	// partial says that it starts with no value, or has been given one that may be partly initialised.
	partial bool
	// temporary says that it lasts to the end of the full expression.
	temporary bool
	// escapes says that a pointer to the object exists.
	escapes         bool
	readOnly, ghost bool
	literal         bool // a string
	conditional     bool // an unnamed local that is not born on every path
	ghostTarget     bool // what it points to is ghost memory

	// hoisted says that it is born at the top of its block too, since a jump passes over its declaration.
	hoisted bool
	top     *group
	scope   *cc.Scope
	outer   *object // the local before it that is still in scope
	depth   int     // the length of that chain
}

// demand is how much a local's address is used.
type demand uint8

const (
	unaddressed demand = iota
	lent               // only as an argument of a callee that has a contract
	aliased
)

func (o *object) start() address { return address{Block: o.block, Offset: term.Zero} }

// demand records a use of a local's address, and asks for another pass if this one did not expect it.
func (b *builder) demand(o *object, level demand) {
	if o.declarator == nil || o.static != nil || b.demands[o.declarator] >= level {
		return
	}
	b.demands[o.declarator] = level
	b.again = b.again || o.block == nil || level == aliased && o.flags != nil
}

func (b *builder) enter(o *object) *object {
	o.top, o.scope, o.outer, o.depth = b.top, b.scope, b.live, depthOf(b.live)+1
	b.live = o
	b.visible[o.name] = append(b.visible[o.name], o)
	if d := o.declarator; d != nil {
		b.objects[d] = o
		ghostText := b.GhostText(d.NameTok())
		specifiers := ghostText[strings.LastIndexAny(ghostText, ";{(,")+1:]
		o.ghost, o.ghostTarget = ghostText != "" || b.fn.ghost, strings.Contains(specifiers, `\ghost`)
	}
	return o
}

func depthOf(o *object) int {
	if o == nil {
		return 0
	}
	return o.depth
}

// leaveTo takes the locals after outer out of scope.
func (b *builder) leaveTo(outer *object) {
	for ; depthOf(b.live) > depthOf(outer); b.live = b.live.outer {
		shadowed := b.visible[b.live.name]
		b.visible[b.live.name] = shadowed[:len(shadowed)-1]
	}
}

// endLives ends the lives of the locals after outer.
func (b *builder) endLives(outer *object) {
	if b.fn.hasBlocks && !b.dead {
		for o := b.live; depthOf(o) > depthOf(outer); o = o.outer {
			b.endLife(o)
		}
	}
}

func (b *builder) endLife(o *object) {
	switch death := (&pendingDeath{b.pos, o}); {
	case o.block == nil || o.static != nil:
	case o.conditional:
		b.emit(&kernel.If{Pos: b.pos, Cond: term.Ne(o.block, term.Zero), Then: []kernel.Stmt{death}})
	default:
		b.emit(death)
	}
}

// newLocal declares a local, which has no storage until it is born.
func (b *builder) newLocal(name string, t *ctype, d *cc.Declarator, initialized bool) *object {
	o := b.enter(&object{name: name, typ: t, declarator: d, size: term.IntLit(t.Size), partial: !initialized})
	b.fn.hasPartial = b.fn.hasPartial || o.partial && holdsRecords(t)
	base, shape, level := b.names.fresh(name), b.types.shape(t), b.demands[d]
	if d != nil {
		o.readOnly = isConst(d)
	}
	switch {
	case level > unaddressed || shape.rigid || shape.opaque != nil || shape.scalars > maxScalars || d == nil:
		o.block, b.fn.hasBlocks = term.State(base+".address", term.Ref), true
		if !initialized && isScalar(t) && level < aliased {
			o.flags = []*term.Term{b.flag(base)}
		}
		o.tracked = !initialized && o.flags == nil
	case isRecord(t):
		o.leaves = b.types.variables(base, t)
		for _, leaf := range o.leaves {
			o.flags = append(o.flags, b.flag(leaf.Name))
		}
	default:
		if o.leaves = b.types.variables(base, t); !initialized {
			o.flags = []*term.Term{b.flag(base)}
		}
	}
	return o
}

func (b *builder) flag(of string) *term.Term {
	flag := term.State(of+".initialized", term.Bool)
	b.fn.flags = append(b.fn.flags, flag)
	return flag
}

// bear gives a local its storage.
func (b *builder) bear(o *object, zeroed bool) {
	if o.static != nil {
		return
	}
	if o.block != nil {
		b.emit(&kernel.NewInstance{Pos: b.pos})
		b.assign(o.block, kernel.V0)
		b.emit(&pendingBirth{Pos: b.pos, object: o, block: o.block, size: o.size, zeroed: zeroed})
	}
	for _, flag := range o.flags {
		b.assign(flag, term.False)
	}
}

func (b *builder) declareParameter(d *cc.Declarator, param value) {
	if b.demands[d] == unaddressed && !b.types.shape(param.typ).rigid {
		o := b.enter(&object{name: d.Name(), typ: param.typ, declarator: d, leaves: param.leaves})
		if b.fn.bypassed[d] { // it is assigned a struct that is partly initialised
			o.flags = b.newFlags(len(o.leaves))
			b.setFlags(o.flags, nil)
		}
		return
	}
	o := b.newLocal(d.Name(), param.typ, d, !b.fn.bypassed[d])
	o.entry, o.readOnly = param.leaves, false
	b.moved = append(b.moved, o)
	b.bear(o, false)
	b.put(b.placeOf(o), param)
}

func (b *builder) declaration(d *cc.Declaration) {
	if d.Case == cc.DeclarationAuto {
		b.declare(d.Declarator, d.Initializer)
	}
	for list := d.InitDeclaratorList; list != nil; list = list.InitDeclaratorList {
		b.declare(list.InitDeclarator.Declarator, list.InitDeclarator.Initializer)
	}
}

func (b *builder) declare(d *cc.Declarator, initializer *cc.Initializer) {
	if d.IsSynthetic() {
		return
	}
	b.at(d.NameTok())
	t := b.types.of(d.Type())
	if array, isArray := d.Type().(*cc.ArrayType); d.IsTypename() && isArray && array.IsVLA() {
		b.emit(&kernel.Unsupported{Pos: b.pos, What: "a typedef of a variable-length array"})
	}
	if d.IsTypename() || t.Kind == acsl.KindFunction {
		return
	}
	if d.IsExtern() || d.IsStatic() {
		b.declareStatic(d, initializer)
		return
	}
	if earlier := b.visible[d.Name()]; len(earlier) > 0 && earlier[len(earlier)-1].scope == b.scope {
		b.reject("%s is declared twice", d.Name())
	}
	o := b.newLocal(d.Name(), t, d, initializer != nil && !b.fn.bypassed[d])
	b.ghost = b.ghost || o.ghost
	b.guarded(func() {
		if attributes := d.Type().Attributes(); attributes != nil && attributes.IsAttrSet("cleanup") {
			b.decline("the cleanup attribute")
		}
		b.needFixedPointee(d.Type())
		b.sizeVariableArray(o)
		b.initialize(o, initializer)
	})
}

func (b *builder) declareStatic(d *cc.Declarator, initializer *cc.Initializer) {
	if b.types.holdsLostBytes(d, initializer) {
		b.emit(&kernel.Unsupported{Pos: b.pos, What: notUTF8})
	}
	s := b.fn.staticLocals[d]
	switch {
	case d.IsExtern():
		s = b.global(d)
	case d.Name() == "__func__": // the parser declares it in every function, and a use makes a literal
		return
	case s == nil:
		s = b.newStatic(b.fn.name+"::"+d.Name(), d)
		if b.fn.staticLocals == nil {
			b.fn.staticLocals = map[*cc.Declarator]*static{}
		}
		b.fn.staticLocals[d] = s
		constants := newBuilder(&function{unit: b.unit, name: b.fn.name}, b.demands)
		constants.objects = b.objects
		defer b.evaluateContents(s, initializer, constants)
	}
	b.enter(&object{name: d.Name(), typ: s.typ, declarator: d, block: s.block, static: s})
}

// needFixedPointee declines a pointer to an array whose length would have to be evaluated.
func (b *builder) needFixedPointee(t cc.Type) {
	for behind := false; ; {
		switch inner := t.(type) {
		case *cc.PointerType:
			t, behind = inner.Elem(), true
		case *cc.ArrayType:
			if t = inner.Elem(); behind && inner.IsVLA() {
				b.decline("a pointer to a variable-length array")
			}
		default:
			return
		}
	}
}

// sizeVariableArray evaluates the length of an array that has no constant one.
func (b *builder) sizeVariableArray(o *object) {
	array, ok := o.declarator.Type().(*cc.ArrayType)
	if !ok || o.typ.Size > 0 {
		if o.typ.Size == 0 && (o.typ.Kind == acsl.KindVoid || o.declarator.Type().IsIncomplete()) {
			b.reject("%s has the incomplete type %v", o.name, o.typ)
		}
		return
	}
	if !array.IsVLA() || o.typ.Elem.Size == 0 {
		b.decline("an array with no size, or with several variable lengths")
	}
	if direct := o.declarator.DirectDeclarator; direct.Case == cc.DirectDeclaratorIdent {
		b.decline("an array that takes its variable length from another")
	}
	length := b.integerValue(array.SizeExpression()).leaf()
	b.require(KindArraySize, "the length of the array is positive", term.Lt(term.Zero, length))
	size := term.Mul(term.IntLit(o.typ.Elem.Size), length)
	b.require(KindArraySize, "the size of the array fits in ptrdiff_t", fits(b.types.long.Sort, size))
	o.size = b.saved(size)
}

// spill puts a value in an unnamed local.
func (b *builder) spill(v value) place {
	o := b.newLocal("tmp", v.typ, nil, !v.partial)
	o.temporary = true
	b.bear(o, false)
	b.put(b.placeOf(o), v)
	return b.placeOf(o)
}
