package c

import (
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

func (b *builder) call(e *cc.PostfixExpression, used bool) value {
	var argNodes []cc.ExpressionNode
	for list := e.ArgumentExpressionList; list != nil; list = list.ArgumentExpressionList {
		argNodes = append(argNodes, list.AssignmentExpression)
	}
	first, since := e.Token, len(b.events)
	call := &pendingCall{Call: &kernel.Call{}, resultUsed: used}
	if name, ok := unparenthesized(e.PostfixExpression).(*cc.PrimaryExpression); ok && name.Case == cc.PrimaryExpressionIdent {
		first = name.Token
		if d, ok := name.ResolvedTo().(*cc.Declarator); ok && d.Type().Kind() == cc.Function {
			b.at(first)
			call.callee = b.calleeNamed(d, first)
			call.unprototyped = b.types.signature(b.types.of(d.Type())).unspecified
			if translate := intrinsicFor(call.callee); translate != nil {
				return translate(b, argNodes)
			}
		}
	}
	var target value
	if call.callee == nil {
		if target = b.value(e.PostfixExpression); !isPointer(target.typ) || target.typ.Elem.Kind != acsl.KindFunction {
			b.reject("a value of type %v cannot be called", target.typ)
		}
		b.at(first)
		call.signature = b.types.signature(target.typ.Elem)
		b.chooseTargets(call, target)
	} else {
		call.signature = call.callee.signature
	}
	at := b.pos
	call.Pos, call.Text = at, b.Excerpt(first, e.Token2)
	call.callee.prepare()
	target.leaves = b.unordered(since, target.leaves, func() { b.arguments(call, argNodes) })
	b.pos = at
	if call.Kind == kernel.Delegate {
		b.require(KindNull, "the pointer to the function is not null", term.Ne(target.leaves[0], term.Zero))
		call.Selector = b.atom(target.leaves[0])
		b.restrictTargets(call)
	}
	return b.finishCall(call)
}

// calleeNamed finds the function of a direct call.
func (b *builder) calleeNamed(d *cc.Declarator, name cc.Token) *function {
	if d.Name() != name.SrcStr() {
		b.decline("a call to %s, which is not declared", name.SrcStr())
	}
	fn := b.functionNamed(d)
	b.needAgreeingFunction(d, fn)
	return fn
}

func (b *builder) finishCall(call *pendingCall) value {
	callee := call.callee
	if b.ghost && !callee.ghost && (callee.frame == nil || len(callee.frame.Spans) > 0) {
		b.reject(`ghost code can call only ghost functions, and those that assign \nothing`)
	}
	if callee.declined != nil && (len(callee.params) != len(call.args) || callee.result.typ != callee.signature.result) {
		panic(callee.declined)
	}
	b.checkFormat(call)
	b.noteCopy(call)
	for _, arg := range call.args {
		for _, leaf := range arg.leaves {
			call.Args = append(call.Args, b.atom(leaf))
		}
	}
	result := nothing
	if call.resultUsed && callee.signature.result.Kind != acsl.KindVoid {
		result = b.temporary(callee.signature.result)
		if call.Results = result.leaves; isRecord(result.typ) && callee.inlined() {
			result.defined = b.newFlags(len(result.leaves))
			call.resultFlags = result.defined
		}
	}
	callee.called, callee.resultUsed = callee.called || callee != b.fn, callee.resultUsed || call.resultUsed
	b.effects++
	b.record(event{call: call})
	b.emit(call)
	return result
}

// atom returns a name or a literal with the value of t.
func (b *builder) atom(t *term.Term) *term.Term {
	if len(t.Args) == 0 {
		return t
	}
	variable := b.variable("tmp", t.Sort)
	b.assign(variable, t)
	return variable
}

func (b *builder) arguments(call *pendingCall, nodes []cc.ExpressionNode) {
	sig, at := call.signature, b.pos
	if len(nodes) < len(sig.params) || len(nodes) > len(sig.params) && !sig.variadic && !sig.unspecified {
		b.reject("the number of arguments of %s is %d, not %d", call.callee.name, len(sig.params), len(nodes))
	}
	modular := !call.callee.inlined() && call.Kind == kernel.Direct
	var earlier []*term.Term
	var args []value
	since := len(b.events)
	for i, n := range nodes {
		var arg value
		var local *object
		earlier = b.unordered(since, earlier, func() {
			if local = b.addressedScalar(n); !modular || local != nil && (call.callee.mayKeepPointerTo(local) || call.callee.needsBytes(i)) {
				local = nil
			}
			b.lending, b.handsBytes = local != nil, modular && len(call.callee.notes) == 0
			if arg = b.value(n); i < len(sig.params) {
				if b.pos = at; call.unprototyped {
					b.needAgreeingArgument(arg, sig.params[i])
				}
				arg = b.assignable(arg, sig.params[i])
			}
			b.lending, b.handsBytes = false, false
		})
		earlier, args, call.lent = append(earlier, arg.leaves...), append(args, arg), append(call.lent, local)
	}
	for i := range args {
		args[i].leaves, earlier = earlier[:len(args[i].leaves)], earlier[len(args[i].leaves):]
	}
	call.args, call.extra = args[:len(sig.params)], args[len(sig.params):]
}

// mayKeepPointerTo reports whether a user's contract leaves room to hand a pointer to a local back.
func (fn *function) mayKeepPointerTo(o *object) bool {
	return fn.unit.types.shape(fn.signature.result).views.has(viewPointer) ||
		len(fn.notes) > 0 && fn.specified.writes.has(viewPointer) && !isPointer(o.typ)
}

// addressedScalar returns the scalar local x of an expression &x, under any casts, or nil.
func (b *builder) addressedScalar(n cc.ExpressionNode) *object {
	switch e := unparenthesized(n).(type) {
	case *cc.CastExpression:
		return b.addressedScalar(e.CastExpression)
	case *cc.UnaryExpression:
		if e.Case != cc.UnaryExpressionAddrof {
			return nil
		}
		if name, ok := unparenthesized(e.CastExpression).(*cc.PrimaryExpression); ok {
			d, _ := name.ResolvedTo().(*cc.Declarator)
			if o := b.objects[d]; o != nil && isScalar(o.typ) && o.static == nil {
				return o
			}
		}
	}
	return nil
}

// chooseTargets decides what a call through a pointer may run.
func (b *builder) chooseTargets(call *pendingCall, target value) {
	if s := b.statics.at(target.leaves[0]); s != nil && s.function != nil {
		if !s.function.signature.passesLike(call.signature) {
			b.decline("a call to %s through a pointer of another type", s.name)
		}
		call.callee = s.function
		return
	}
	call.Kind, call.open = kernel.Delegate, len(b.calls) == 0
	call.callee = b.unknownTarget(target.typ.Elem, "")
}

// restrictTargets applies a calls clause.
func (b *builder) restrictTargets(call *pendingCall) {
	if len(b.calls) == 0 {
		return
	}
	var names []string
	for _, allowed := range b.calls {
		s := b.statics.at(allowed.Leaves[0])
		if s == nil || s.function == nil || !s.function.signature.passesLike(call.signature) {
			b.reject("a calls clause must list functions of the type of the call")
		}
		call.targets, names = append(call.targets, s.function), append(names, s.name)
	}
	call.closed = true
	b.require(KindCallTarget, "the function is one of "+strings.Join(names, ", "), call.selectsTarget())
}

func (call *pendingCall) selectsTarget() *term.Term {
	options := make([]*term.Term, len(call.targets))
	for i, target := range call.targets {
		options[i] = term.Eq(call.Selector, target.static().block)
	}
	return term.Or(options...)
}

// unknownTarget returns the function that stands for any of a type. It has the contract named slot, or none.
func (b *builder) unknownTarget(t *ctype, slot string) *function {
	sig, name := b.types.signature(t), slot
	if slot == "" {
		name = "an unknown function " + sig.String()
	}
	if b.undefined[name] == nil {
		native, _ := t.Native.(*cc.FunctionType)
		b.undefined[name] = &function{name: name, pos: b.pos, unit: b.unit, file: b.fn.file, native: native, signature: sig}
	}
	return b.undefined[name]
}
