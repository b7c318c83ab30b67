package bind

import (
	"slices"

	"vcgen/translate/acsl"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

func (b *binder) label(name string) *Label { return &Label{name, b.tries} }

func (b *binder) block(at types.Placed, stmts []syntax.Stmt) Stmt {
	return b.scoped(at, func() []Stmt {
		b.hoist(stmts)
		return b.stmts(stmts)
	})
}

// embedded binds the statement under an if or a loop.
func (b *binder) embedded(s syntax.Stmt) Stmt {
	if block, ok := s.(*syntax.Block); ok {
		return b.block(block, block.Stmts)
	}
	return b.block(s, []syntax.Stmt{s})
}

// hoist declares the labels and local functions of a block, which may be used before they appear.
func (b *binder) hoist(stmts []syntax.Stmt) {
	names := b.names
	for _, stmt := range stmts {
		switch s := stmt.(type) {
		case *syntax.Annotated:
			b.hoist([]syntax.Stmt{s.Stmt})
		case *syntax.Labeled:
			if names.Label(s.Label) != nil {
				types.Fail(s, "the label %s is declared twice", s.Label)
			}
			if names.labels == nil {
				names.labels = map[string]*Label{}
			}
			names.labels[s.Label], b.function.hasLabels = b.label(s.Label), true
			b.hoist([]syntax.Stmt{s.Stmt})
		case *syntax.LocalFunction:
			if len(s.Method.TypeParams) > 0 || slices.Contains(s.Modifiers, "async") || !s.Method.Body.Exists() {
				types.Decline(s, "a generic or async local function")
			}
			if names.functions == nil {
				names.functions = map[string]*Function{}
			}
			name := s.Method.Name
			names.functions[name.Name] = &Function{Member: types.NewFunction(name.Place(), name.Name, b.member, b.member.Scope.Params(s.Method.Params), b.resolve(s.Method.Result))}
		}
	}
}

func (b *binder) stmts(written []syntax.Stmt) []Stmt {
	var stmts []Stmt
	for i, s := range written {
		if b.endsLegacyPreconditions(s) {
			stmts = b.legacyPreconditions(stmts)
			continue
		}
		if decl, ok := s.(*syntax.LocalDecl); ok && decl.Modifier == "using" {
			return append(stmts, b.using(decl, b.locals(decl.Vars, false), func() Stmt { return &Block{Pos: decl.Place(), Stmts: b.stmts(written[i+1:])} })...)
		}
		stmts = append(stmts, b.stmt(s, nil)...)
	}
	return stmts
}

// stmt binds a statement. The annotation, if not nil, is that of a loop.
func (b *binder) stmt(written syntax.Stmt, loop *acsl.Annotation) []Stmt {
	switch s := written.(type) {
	case *syntax.While, *syntax.Do, *syntax.For, *syntax.Foreach:
		return []Stmt{b.scoped(s, func() []Stmt { return b.loop(s, loop) })}
	case *syntax.Labeled:
		mark := &Mark{Pos: s.Place(), Label: b.names.Label(s.Label)}
		switch s.Stmt.(type) {
		case *syntax.While, *syntax.Do, *syntax.For, *syntax.Foreach:
		default:
			mark.Note, loop = b.note(loop), nil
		}
		return append([]Stmt{mark}, b.stmt(s.Stmt, loop)...)
	}
	if loop != nil {
		types.Fail(loop, "this loop annotation attaches to nothing: a loop or label must follow it")
	}
	switch s := written.(type) {
	case *syntax.Annotated:
		return b.annotated(s)
	case *syntax.Ghost:
		outer := b.context
		b.context = context{ghost: true, tries: b.tries}
		defer func() { b.context = outer }()
		return []Stmt{&Ghost{s.Place(), b.stmts(s.Stmts)}}
	case *syntax.LocalDecl:
		if s.Modifier == "using" {
			types.Decline(s, "a using declaration after a label or annotation")
		}
		return b.locals(s.Vars, s.Modifier == "const")
	case *syntax.LocalFunction:
		_, f := b.lookupLocal(s.Method.Name.Name)
		inner := b.nested(f)
		inner.finish(inner.body(s.Method.Body)...)
		return nil
	case nil:
		return nil
	}
	return []Stmt{b.simpleStmt(written)}
}

func (b *binder) simpleStmt(written syntax.Stmt) Stmt {
	switch s := written.(type) {
	case *syntax.Block:
		return b.block(s, s.Stmts)
	case *syntax.ExprStmt:
		if s.Expr == nil {
			return &Block{Pos: s.Place()}
		}
		return b.exprStmt(s.Expr)
	case *syntax.If:
		branch := &If{Pos: s.Place(), Cond: b.condition(b.expr(s.Cond)), Then: b.embedded(s.Then)}
		if s.Else != nil {
			branch.Else = b.embedded(s.Else)
		}
		return branch
	case *syntax.Switch:
		return b.switchStmt(s)
	case *syntax.Jump:
		return b.jump(s)
	case *syntax.Goto:
		return b.goTo(s, b.gotoTarget(s), "there is no such label or case")
	case *syntax.Try:
		return b.try(s)
	case *syntax.Scoped:
		return b.scoped(s, func() []Stmt { return b.scopedStmt(s) })
	}
	types.Decline(written, "an iterator")
	return nil
}

func (b *binder) note(annotation *acsl.Annotation) *Note {
	if annotation == nil {
		return nil
	}
	return &Note{*annotation, b.names, b.declarations}
}

func (b *binder) annotated(s *syntax.Annotated) []Stmt {
	var stmts []Stmt
	var loop *acsl.Annotation
	for _, note := range types.Annotations(s.Notes) {
		switch form := note.Form(); {
		case form == acsl.FormLoop && loop == nil:
			loop = &note
		case form == acsl.FormLoop:
			loop.Tokens = slices.Concat(loop.Tokens, note.Tokens)
		case form == acsl.FormStatement:
			stmts = append(stmts, &Annotation{*b.note(&note)})
		case form == acsl.FormContract && isFunction(s.Stmt):
			types.Decline(note, "a contract on a local function")
		default:
			types.Fail(note, "only assertions and loop annotations can stand in a body")
		}
	}
	return append(stmts, b.stmt(s.Stmt, loop)...)
}

func isFunction(s syntax.Stmt) bool {
	_, ok := s.(*syntax.LocalFunction)
	return ok
}

func (b *binder) exprStmt(written syntax.Expr) Stmt {
	valid := false
	switch e := written.(type) {
	case *syntax.Call:
		if stmt := b.contractStmt(e); stmt != nil {
			return stmt
		}
		valid = true
	case *syntax.Assign, *syntax.New, *syntax.IfPresent, *syntax.Untranslated:
		valid = true
	case *syntax.Unary:
		if e.Op == "throw" {
			return &Eval{e.Place(), b.convert(b.expr(e), b.Void)}
		}
		valid = e.Op == "++" || e.Op == "--"
	}
	if !valid {
		types.Fail(written, "only an assignment, call, increment or new can be a statement")
	}
	return &Eval{written.Place(), b.value(written)}
}

func (b *binder) locals(decl *syntax.Variables, constant bool) []Stmt {
	var t *types.Type
	if !b.isVar(decl.Type) {
		t = b.resolve(decl.Type)
	}
	var stmts []Stmt
	for _, d := range decl.Declarators {
		if t == b.Void || d.Fixed != nil || d.Value == nil && (t == nil || constant) {
			types.Fail(d, "%s needs a type and, if it is var or const, a value", d.Name)
		}
		local := b.declare(d, d.Name, t)
		declare := &Declare{Pos: d.Place(), Local: local}
		switch {
		case constant:
			local.constant = b.constant(d.Value, b.resolve(decl.Type))
			continue
		case d.Value == nil:
			local.startsUnassigned, local.reassigned = true, true
		case t == nil:
			declare.Value = b.value(d.Value)
			if local.Type = declare.Value.Type(); local.Type == b.Null || local.Type == b.Void {
				types.Fail(d, "the type of %s cannot be %s", d.Name, local.Type)
			}
		default:
			declare.Value = b.initialValue(d.Value, t)
		}
		stmts = append(stmts, declare)
	}
	return stmts
}

func (b *binder) jump(s *syntax.Jump) Stmt {
	switch s.Keyword {
	case "break":
		return b.goTo(s, b.breakTo, "there is no loop or switch to leave")
	case "continue":
		return b.goTo(s, b.continueTo, "there is no loop to continue")
	case "return":
		return b.returning(s, s.Value)
	}
	if b.ghost {
		types.Fail(s, "ghost code cannot throw")
	}
	if s.Value != nil {
		return &Eval{s.Place(), &Throw{as(s, b.Void), b.exception(s.Value)}}
	}
	if b.caught == nil {
		types.Fail(s, "throw with no value belongs in a catch clause")
	}
	return &Eval{s.Place(), &Throw{as(s, b.Void), b.use(s, b.caught)}}
}

func (b *binder) returning(at types.Placed, written syntax.Expr) Stmt {
	result := b.function.Member.Type
	switch {
	case b.finallyAt > 0 || b.ghost && !b.member.Ghost:
		types.Fail(at, "control cannot leave a finally block or ghost code")
	case result == nil && written != nil:
		*b.results = append(*b.results, b.expr(written))
	case result == nil || result == b.Void && written == nil:
	case written == nil || result == b.Void:
		types.Fail(at, "%s returns %s", b.function.Member.ShortName(), result)
	default:
		return &Return{at.Place(), b.convert(b.forDeclaredType(written), result)}
	}
	return &Return{Pos: at.Place()}
}

func (b *binder) gotoTarget(s *syntax.Goto) *Label {
	switch {
	case b.ghost:
		return nil
	case s.Label != "":
		return b.names.Label(s.Label)
	case b.cases == nil:
		return nil
	case s.Case == nil:
		return b.cases.otherwise
	}
	key, _ := b.keyOf(b.value(s.Case), b.cases.subject)
	return b.cases.constants[key]
}

func (b *binder) goTo(at types.Placed, label *Label, missing string) Stmt {
	if label == nil {
		types.Fail(at, "%s", missing)
	}
	if label.Tries < b.finallyAt {
		types.Fail(at, "control cannot leave a finally block")
	}
	return &Goto{at.Place(), label}
}

func (b *binder) try(s *syntax.Try) Stmt {
	if len(s.Catches) == 0 && s.Finally == nil {
		types.Fail(s, "try needs a catch or finally")
	}
	outer := b.context
	defer func() { b.context = outer }()
	b.tries++
	try := &Try{Pos: s.Place(), Body: b.embedded(s.Body)}
	for _, written := range s.Catches {
		try.Catches = append(try.Catches, b.catch(written))
	}
	if s.Finally != nil {
		b.finallyAt, b.caught, b.HasFinally = b.tries, nil, true
		try.Finally = b.embedded(s.Finally)
	}
	return try
}

func (b *binder) catch(written *syntax.Catch) *Catch {
	t := b.System("Exception")
	if written.Type != nil {
		if t = b.resolve(written.Type); t.HasUnknownBase() || t.Kind == types.Parameter {
			types.Decline(written, "a handler for %s", t)
		} else if !t.IsException() {
			types.Fail(written, "%s is not an exception", t)
		}
	}
	catch := &Catch{Pos: written.Place(), Caught: b.temporary(written, t)}
	catch.Names = b.scoped(written, func() []Stmt {
		if written.Name != "" {
			catch.Variable = b.declare(written, written.Name, t)
		}
		if written.Filter != nil {
			catch.Filter = b.condition(b.expr(written.Filter))
		}
		b.caught = catch.Caught
		catch.Body = b.embedded(written.Body)
		return nil
	}).Names
	return catch
}

func (b *binder) scopedStmt(s *syntax.Scoped) []Stmt {
	switch s.Keyword {
	case "checked", "unchecked":
		b.checked, b.unchecked = s.Keyword == "checked", s.Keyword == "unchecked"
		return []Stmt{b.embedded(s.Body)}
	case "using":
		var resources []Stmt
		if s.Resource.Vars != nil {
			resources = b.locals(s.Resource.Vars, false)
		}
		for _, written := range s.Resource.Exprs {
			value := b.value(written)
			resources = append(resources, &Declare{s.Place(), b.temporary(s, value.Type()), value})
		}
		return b.using(s, resources, func() Stmt { return b.embedded(s.Body) })
	case "lock":
		types.Decline(s, "lock, which is for threads")
	}
	types.Decline(s, "unsafe code")
	return nil
}

// using runs a body after some declarations, and disposes of each variable however the body ends.
func (b *binder) using(at types.Placed, resources []Stmt, body func() Stmt) []Stmt {
	if len(resources) == 0 {
		return []Stmt{body()}
	}
	declare, _ := resources[0].(*Declare)
	declare.Local.readOnly, declare.Local.callsInPlace = true, true
	b.tries++
	b.HasFinally = true
	try := &Try{Pos: at.Place(), Body: &Block{Pos: at.Place(), Stmts: b.using(at, resources[1:], body)}, Finally: b.dispose(b.use(at, declare.Local))}
	b.tries--
	return []Stmt{declare, try}
}

func (b *binder) dispose(resource Expr) Stmt {
	disposable := b.System("IDisposable")
	if !resource.Type().IsSubtypeOf(disposable) {
		b.cannotConvert(resource, disposable)
	}
	method := disposable.Declares("Dispose")[0]
	b.noteCall(method)
	call := &Eval{resource.Place(), &Call{as(resource, b.Void), Target{Of: b.receiver(resource, method), Method: method}, nil}}
	if resource.Type().IsValue() {
		return call
	}
	return &If{Pos: resource.Place(), Cond: b.not(b.isNull(resource)), Then: call}
}
