package bind

import (
	"strings"

	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// This file reads the calls of Code Contracts and of Debug.Assert.

// contractMethod is the name of a method of such a class, as in "Contract.Requires".
type contractMethod struct {
	typed
	name     string
	typeArgs []*types.Type
}

func isContractClass(t *types.Type) bool {
	return t.Is("System.Runtime.Bulk") || t.Is("System.Diagnostics.Contracts.Contract") || t.Is("System.Diagnostics.Debug") || t.Is("System.Diagnostics.Trace")
}

// contractCall returns the method of a contract class that a call names, or nil.
func (b *binder) contractCall(e *syntax.Call) *contractMethod {
	selection, ok := e.Of.(*syntax.Select)
	if !ok || !isDottedName(selection.Of) {
		return nil
	}
	method, _ := b.selection(selection, invoked).(*contractMethod)
	return method
}

func isDottedName(e syntax.Expr) bool {
	if selection, ok := e.(*syntax.Select); ok {
		return isDottedName(selection.Of)
	}
	_, ok := e.(*syntax.Name)
	return ok
}

// contractStmt binds a call that states a condition. It returns nil for any other call.
func (b *binder) contractStmt(e *syntax.Call) Stmt {
	method := b.contractCall(e)
	if method == nil {
		return nil
	}
	f := b.function
	condition := func() Expr {
		if len(e.Args) == 0 {
			types.Fail(e, "%s needs a condition", method.name)
		}
		cond := b.condition(b.expr(e.Args[0].Value))
		return &Convert{as(e, b.Bool), Copy, cond}
	}
	clause := func(list *[]Expr) {
		if f.Member != b.member || b.names.parent != f.Names {
			types.Decline(e, "%s anywhere but at the start of a member", method.name)
		}
		*list = append(*list, condition())
	}
	switch method.name {
	case "Contract.Assert", "Debug.Assert", "Trace.Assert", "Contract.Assume":
		symbols := map[string][]string{"Debug": {"DEBUG"}, "Trace": {"TRACE"}, "Contract": {"DEBUG", "CONTRACTS_FULL"}}
		class, _, _ := strings.Cut(method.name, ".")
		return &Check{e.Place(), condition(), method.name == "Contract.Assume", !b.Defines(e, symbols[class]...)}
	case "Debug.Fail", "Trace.Fail":
		return &Check{Pos: e.Place(), Cond: b.boolean(e, false)}
	case "Contract.Requires":
		clause(&f.Requires)
	case "Contract.Invariant":
		clause(&f.Invariants)
	case "Contract.Ensures":
		b.inEnsures = true
		clause(&f.Ensures)
		b.inEnsures = false
	default:
		return nil
	}
	return &Block{Pos: e.Place()}
}

func (b *binder) endsLegacyPreconditions(s syntax.Stmt) bool {
	if stmt, ok := s.(*syntax.ExprStmt); ok {
		if call, ok := stmt.Expr.(*syntax.Call); ok && len(call.Args) == 0 {
			method := b.contractCall(call)
			return method != nil && method.name == "Contract.EndContractBlock"
		}
	}
	return false
}

// legacyPreconditions makes a precondition of each "if (c) throw" before Contract.EndContractBlock.
func (b *binder) legacyPreconditions(stmts []Stmt) []Stmt {
	var kept []Stmt
	for _, stmt := range stmts {
		if guard, ok := stmt.(*If); ok && guard.Else == nil && b.function.Member == b.member {
			b.function.Requires = append(b.function.Requires, b.not(guard.Cond))
		} else {
			kept = append(kept, stmt)
		}
	}
	return kept
}

func (b *binder) contractValue(method *contractMethod, e *syntax.Call) Expr {
	switch args := e.Args; {
	case method.name == "Contract.ForAll" || method.name == "Contract.Exists":
		return b.quantifier(e, method.name == "Contract.ForAll")
	case method.name == "Bulk.Set" && b.member.InLibrary():
		return b.tabulate(e)
	case method.name != "Contract.Result" && method.name != "Contract.OldValue" && method.name != "Contract.ValueAtReturn":
		types.Decline(e, "%s", method.name)
	case !b.inEnsures:
		types.Decline(e, "%s outside Contract.Ensures", method.name)
	case method.name == "Contract.Result" && len(method.typeArgs) == 1 && b.member.Type != b.Void:
		f := b.Function(b.member)
		if f.Result == nil {
			f.Result = &Local{Pos: e.Place(), Type: b.member.Type, Function: f}
		}
		return b.cast(e, b.use(e, f.Result), method.typeArgs[0])
	case method.name == "Contract.OldValue" && len(args) == 1:
		operand := b.value(args[0].Value)
		return &Old{as(e, operand.Type()), operand}
	case method.name == "Contract.ValueAtReturn" && len(args) == 1:
		return b.value(args[0].Value)
	}
	types.Decline(e, "this use of %s", method.name)
	return nil
}

// quantifier binds ForAll or Exists, over a range of integers or the items of an array, string or list.
func (b *binder) quantifier(e *syntax.Call, universal bool) Expr {
	var predicate *syntax.Lambda
	if n := len(e.Args); n == 2 || n == 3 {
		predicate, _ = e.Args[n-1].Value.(*syntax.Lambda)
	}
	if predicate == nil || predicate.Body.Value == nil || predicate.Params == nil || len(predicate.Params.List) != 1 {
		types.Decline(e, "a quantifier whose predicate is not a lambda with an expression for its body")
	}
	inner, param := *b, predicate.Params.List[0]
	inner.open()
	q := &Quantifier{typed: as(e, b.Bool), Universal: universal, Local: b.temporary(e, b.Int)}
	body := func(item Expr) Expr {
		local := b.temporary(param, item.Type())
		local.ghost = false
		inner.name(param.Name, local)
		q.Body = &Let{q.typed, local, item, inner.condition(inner.expr(predicate.Body.Value))}
		return q
	}
	if len(e.Args) == 3 {
		q.Lo, q.Hi = b.convert(b.expr(e.Args[0].Value), b.Int), b.convert(b.expr(e.Args[1].Value), b.Int)
		return body(b.use(e, q.Local))
	}
	return b.let(b.value(e.Args[0].Value), func(source Expr) Expr {
		t, index := source.Type(), b.use(e, q.Local)
		if q.Lo = b.integer(e, 0); t.Is(listName) {
			q.Hi = field(source, "count")
			return body(listItem(source, index))
		}
		if t.Kind != types.Array && t != b.String {
			types.Decline(e, "a quantifier over %s", t)
		}
		q.Hi = b.memberOf(e, source, "Length", nil, alone)
		return body(b.itemAt(source, index))
	})
}

const listName = "System.Collections.Generic.List`1"

func listItem(list, index Expr) Expr {
	t := list.Type()
	return &FieldRef{as(list, t.Args[0]), list, t.Declares("items")[0], index}
}

// tabulate binds Bulk.Set(target, lo, hi, i => item).
func (b *binder) tabulate(e *syntax.Call) Expr {
	item, _ := e.Args[3].Value.(*syntax.Lambda)
	set := &Tabulate{typed: as(e, b.Void), Target: b.value(e.Args[0].Value), Local: b.temporary(e, b.Int)}
	set.Lo, set.Hi, set.Local.ghost = b.value(e.Args[1].Value), b.value(e.Args[2].Value), false
	inner := *b
	inner.open()
	inner.name(item.Params.List[0].Name, set.Local)
	set.Body = inner.value(item.Body.Value)
	return set
}
