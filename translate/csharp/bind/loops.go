package bind

import (
	"slices"

	"vcgen/translate/acsl"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// loop binds any loop, in a scope of its own.
func (b *binder) loop(written syntax.Stmt, annotation *acsl.Annotation) []Stmt {
	var before []Stmt
	if s, ok := written.(*syntax.For); ok {
		if s.Init.Vars != nil {
			before = b.locals(s.Init.Vars, false)
		}
		before = append(before, b.exprStmts(s.Init.Exprs)...)
	}
	loop := &Loop{Pos: written.Place(), Note: b.note(annotation), Scope: b.note(&acsl.Annotation{})}
	switch s := written.(type) {
	case *syntax.While:
		b.iterate(loop, func() []Stmt { return []Stmt{b.leaveUnless(s.Cond), b.embedded(s.Body), b.continueHere(s)} })
	case *syntax.Do:
		b.iterate(loop, func() []Stmt { return []Stmt{b.embedded(s.Body), b.continueHere(s), b.leaveUnless(s.Cond)} })
	case *syntax.For:
		b.iterate(loop, func() []Stmt {
			return append([]Stmt{b.leaveUnless(s.Cond), b.embedded(s.Body), b.continueHere(s)}, b.exprStmts(s.Steps)...)
		})
	case *syntax.Foreach:
		return b.foreach(s, loop)
	}
	return append(before, loop)
}

func (b *binder) exprStmts(written []syntax.Expr) []Stmt {
	var stmts []Stmt
	for _, e := range written {
		stmts = append(stmts, b.exprStmt(e))
	}
	return stmts
}

// iterate binds one iteration of a loop.
func (b *binder) iterate(loop *Loop, body func() []Stmt) {
	loop.Exit = b.label("break")
	loop.Body = b.scoped(loop, func() []Stmt {
		b.breakTo, b.continueTo = loop.Exit, b.label("continue")
		return body()
	})
}

func (b *binder) continueHere(at types.Placed) Stmt {
	return &Mark{Pos: at.Place(), Label: b.continueTo}
}

func (b *binder) leaveUnless(written syntax.Expr) Stmt {
	if written == nil {
		return &Block{}
	}
	return b.leaveIf(b.not(b.condition(b.expr(written))))
}

func (b *binder) leaveIf(cond Expr) Stmt {
	return &If{Pos: cond.Place(), Cond: cond, Then: &Goto{cond.Place(), b.breakTo}}
}

// walk is the way in which a foreach goes through its source.
type walk struct {
	// done ends the loop. It is evaluated before each iteration, and current after it.
	done, current Expr
}

func (b *binder) foreach(s *syntax.Foreach, loop *Loop) []Stmt {
	var before []Stmt
	keep := func(value Expr) *Var {
		local := b.temporary(s, value.Type())
		before = append(before, &Declare{s.Place(), local, value})
		return b.use(s, local)
	}
	source := b.value(s.Source)
	t := source.Type()
	switch {
	case t.Kind == types.Array || t == b.String:
		whole, index := keep(source), keep(b.integer(s, 0))
		limit := keep(b.readable(b.memberOf(s, whole, "Length", nil, alone)))
		loop.Index, loop.Limit = index.Local, limit.Local
		b.foreachBody(s, loop, walk{b.binary(s, ">=", index, limit), b.itemAt(whole, index)})
	case t.Is(listName):
		list, index := keep(source), keep(b.integer(s, 0))
		version, limit := keep(field(list, "version")), keep(field(list, "count"))
		loop.Index, loop.Limit = index.Local, limit.Local
		changed := b.binary(s, "!=", version, field(list, "version"))
		done := &Cond{as(s, b.Bool), changed, b.throwNew(s, b.Bool, "System.InvalidOperationException"), b.binary(s, ">=", index, limit)}
		b.foreachBody(s, loop, walk{done, listItem(list, index)})
	default:
		enumerator := keep(b.enumerator(s, source))
		loop.Index = keep(b.numeric(s, b.integer(s, 0), b.Unbounded)).Local
		run := func() Stmt {
			b.foreachBody(s, loop, walk{b.not(b.callMethod(s, enumerator, "MoveNext")), b.readable(b.memberOf(s, enumerator, "Current", nil, alone))})
			return loop
		}
		if enumerator.Type().IsSubtypeOf(b.System("IDisposable")) {
			return append(before[1:], b.using(s, before[:1], run)...)
		}
		if t := enumerator.Type(); !t.IsSealed() || t.Def.Has("ref") && len(t.Declares("Dispose")) > 0 {
			types.Decline(s, "foreach with an enumerator that may or may not be disposable")
		}
		run()
	}
	return append(before, loop)
}

func (b *binder) enumerator(at types.Placed, source Expr) Expr {
	if len(source.Type().Lookup("GetEnumerator", b.visible)) == 0 {
		supers := source.Type().Supertypes()
		if i := slices.IndexFunc(supers, func(t *types.Type) bool { return t.Is("System.Collections.Generic.IEnumerable`1") }); i >= 0 {
			source = b.convert(source, supers[i])
		}
	}
	return b.callMethod(at, source, "GetEnumerator")
}

// itemAt returns an item of a string or array by its position in row-major order.
func (b *binder) itemAt(whole, index Expr) Expr {
	t := whole.Type()
	if t == b.String {
		return b.property(whole, whole, t.Declares(types.IndexerName)[0], []Argument{{0, index}})
	}
	indices := make([]Expr, t.Rank)
	for d := t.Rank - 1; d > 0; d-- {
		length := b.callMethod(whole, whole, "GetLength", b.integer(whole, d))
		indices[d], index = b.binary(whole, "%", index, length), b.binary(whole, "/", index, length)
	}
	indices[0] = index
	return &Element{as(whole, t.Elem), whole, indices}
}

func (b *binder) foreachBody(s *syntax.Foreach, loop *Loop, w walk) {
	b.name(IndexName, loop.Index)
	b.iterate(loop, func() []Stmt {
		index := b.use(s, loop.Index)
		step := &Binary{typed: index.typed, Op: "+", Left: index, Right: b.convert(b.integer(s, 1), index.typ)}
		return []Stmt{b.leaveIf(w.done), b.item(s.Variable.Expr, w.current), b.embedded(s.Body), b.continueHere(s), &Eval{s.Place(), b.store(s, index, step)}}
	})
}

// item declares the variable or variables of a foreach.
func (b *binder) item(written syntax.Expr, current Expr) Stmt {
	switch v := written.(type) {
	case *syntax.Tuple:
		return &Eval{v.Place(), b.deconstruct(v, current)}
	case *syntax.Declaration:
		if !b.isVar(v.Type) {
			current = b.cast(v, current, b.resolve(v.Type))
		}
		local := b.declare(v, v.Name, current.Type())
		local.readOnly, local.callsInPlace = true, true
		return &Declare{v.Place(), local, current}
	}
	types.Fail(written, "foreach declares a variable here")
	return nil
}
