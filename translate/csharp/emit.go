package csharp

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// lowerer builds one procedure.
type lowerer struct {
	*translator
	*procedure
	function   *bind.Function
	subst      types.Substitution
	parameters []parameter
	resultType *types.Type
	// holder is the contract class whose conditions are being read. There it stands for the procedure's own type.
	holder *types.Type
	self   *term.Term // this, in a method of a class

	out         []kernel.Stmt
	names       map[string]int
	locals      map[*bind.Local]location
	temporaries map[*term.Term]bool
	// mutations counts the statements so far that may change what an earlier term means.
	mutations int
	// inLogic says that the statements will be folded into the term of a contract.
	inLogic bool
	inGhost bool
	// assignments counts the expressions so far that assign, other than to a variable that they declare.
	assignments int

	labels map[*bind.Label]string
	named  []*bind.Label // the keys of labels, in order
	leave  *bind.Label   // the end of the body
	tries  []*try
	loops  []*loop
}

func (l *lowerer) typ(e bind.Expr) *types.Type {
	t := l.subst.Type(e.Type()).Known(e)
	if t == l.holder {
		return l.key.member.Owner
	}
	return t
}

func (l *lowerer) unique(name string) string {
	name = plainName(name)
	if l.names[name]++; l.names[name] > 1 {
		return name + "#" + strconv.Itoa(l.names[name])
	}
	return name
}

func (l *lowerer) newVariable(name string, sort *term.Sort) *term.Term {
	return term.State(l.unique(name), sort)
}

func (l *lowerer) newVariables(name string, t *types.Type) value {
	if name == "" {
		name = "$t"
	}
	name = l.unique(name)
	var vars value
	for _, leaf := range l.layout(t) {
		vars = append(vars, term.State(name+leaf.path, leaf.sort))
	}
	return vars
}

// temporary returns a variable that no statement assigns while its value is still needed.
func (l *lowerer) temporary(sort *term.Sort) *term.Term {
	v := l.newVariable("$t", sort)
	l.temporaries[v] = true
	return v
}

func (l *lowerer) temporaryOf(t *types.Type) value {
	var vars value
	for _, leaf := range l.layout(t) {
		vars = append(vars, l.temporary(leaf.sort))
	}
	return vars
}

func (l *lowerer) emit(stmts ...kernel.Stmt) { l.out = append(l.out, stmts...) }

// buffered returns the statements that build emits, and leaves them out of the body.
func (l *lowerer) buffered(build func()) []kernel.Stmt {
	outer := l.out
	l.out = nil
	defer func() { l.out = outer }()
	build()
	return l.out
}

func (l *lowerer) assign(at types.Placed, vars, v value) {
	for i := range vars {
		l.emit(&kernel.Assign{Pos: at.Place(), Var: vars[i], Value: v[i]})
	}
}

// keep returns a value in terms that later statements cannot change.
func (l *lowerer) keep(at types.Placed, v value) value {
	kept := make(value, len(v))
	for i, leaf := range v {
		if kept[i] = leaf; leaf.Has(term.OpState) && !l.temporaries[leaf] {
			sort := leaf.Sort.Base()
			if leaf.Sort.IsRef {
				sort = term.Ref
			}
			kept[i] = l.temporary(sort)
			l.assign(at, kept[i:i+1], v[i:])
		}
	}
	return kept
}

// copyOf returns new variables that hold a value, and that may be assigned again.
func (l *lowerer) copyOf(at types.Placed, t *types.Type, v value) value {
	vars := l.newVariables("", t)
	l.assign(at, vars, v)
	return vars
}

// after runs next. If that has effects, pin runs first, to save whatever was computed earlier.
func (l *lowerer) after(pin, next func()) {
	before := l.mutations
	stmts := l.buffered(next)
	if l.mutations != before {
		pin()
	}
	l.emit(stmts...)
}

// values evaluates expressions from left to right.
func (l *lowerer) values(exprs ...bind.Expr) []value {
	values := make([]value, len(exprs))
	pinned := 0
	for i, e := range exprs {
		if i == 0 {
			values[0] = l.expr(e)
			continue
		}
		l.after(func() {
			for ; pinned < i; pinned++ {
				values[pinned] = l.keep(e, values[pinned])
			}
		}, func() { values[i] = l.expr(e) })
	}
	return values
}

func (l *lowerer) branch(at types.Placed, cond *term.Term, then, otherwise []kernel.Stmt) {
	switch {
	case cond == term.True && !hasLabel(otherwise):
		l.emit(then...)
	case cond == term.False && !hasLabel(then):
		l.emit(otherwise...)
	case len(then)+len(otherwise) > 0:
		l.emit(&kernel.If{Pos: at.Place(), Cond: cond, Then: then, Else: otherwise})
	}
}

func hasLabel(stmts []kernel.Stmt) (found bool) {
	kernel.Walk(stmts, func(stmt kernel.Stmt) {
		_, isLabel := stmt.(*kernel.Label)
		found = found || isLabel
	})
	return found
}

func (l *lowerer) when(at types.Placed, cond *term.Term, then func()) {
	l.either(at, cond, then, func() {})
}

func (l *lowerer) either(at types.Placed, cond *term.Term, then, otherwise func()) {
	l.branch(at, cond, l.buffered(then), l.buffered(otherwise))
}

func (l *lowerer) assume(at types.Placed, fact *term.Term) {
	if fact != term.True {
		l.emit(&kernel.Assume{Pos: at.Place(), Cond: fact})
	}
}

func (l *lowerer) assert(at types.Placed, kind kernel.Kind, cond *term.Term, text string) {
	if cond != term.True {
		l.emit(&kernel.Assert{Clause: kernel.Clause{Pos: at.Place(), Kind: kind, Text: text, Cond: cond}})
	}
}

// arbitrary returns a value that may be anything. A counterexample may pick a chosen one.
func (l *lowerer) arbitrary(at types.Placed, sort *term.Sort, chosen bool) *term.Term {
	v := l.temporary(sort)
	l.emit(&kernel.Havoc{Pos: at.Place(), Vars: value{v}, Chosen: chosen})
	return v
}

func (l *lowerer) newBlock(at types.Placed) *term.Term {
	l.emit(&kernel.NewInstance{Pos: at.Place()})
	return l.keep(at, value{kernel.V0})[0]
}

// allocate makes an object of an exact type, whose cells are yet to be set.
func (l *lowerer) allocate(at types.Placed, t *types.Type) *term.Term {
	block := l.newBlock(at)
	l.set(at, kernel.T, l.tag(t), block)
	l.made = append(l.made, t)
	return block
}

// variable returns the location of a local.
func (l *lowerer) variable(at types.Placed, local *bind.Local) location {
	loc := l.locals[local]
	if loc == nil {
		if local.Function != l.function {
			types.Decline(at, "a use of %s, which this lambda or local function does not capture", local.Name)
		}
		loc, _ = l.newLocation(local)
		l.locals[local] = loc
	}
	return loc
}

// enter starts the life of those variables of a scope that no declaration does, and moves to the heap those that lambdas share.
func (l *lowerer) enter(scope *bind.Names, except []*bind.Local) {
	if scope == nil {
		return
	}
	for _, local := range scope.Locals {
		switch {
		case local.Type == nil || slices.Contains(except, local):
		case local.IsShared():
			l.share(local, l.defaultOf(l.subst.Type(local.Type)))
		case local.InExpression:
			l.store(local, l.variable(local, local), l.defaultOf(l.subst.Type(local.Type)))
		}
	}
}

func (l *lowerer) share(local *bind.Local, initial value) {
	c := cell{l.cellPlace(local, l.subst.Type(local.Type)), []*term.Term{l.newBlock(local)}}
	l.initialise(local, c, initial)
	l.locals[local] = c
}

func ifElse[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}
