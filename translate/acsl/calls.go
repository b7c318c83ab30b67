package acsl

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

func (l *lowering) call(n *node) value {
	function, args := n.args[0], n.args[1:]
	if function.shape == shapeName && l.binding(function.text) == nil && function.text != `\result` {
		if _, isBuiltin := arities[function.text]; isBuiltin {
			return l.builtin(function, args)
		}
		if !l.isCSharp() || len(l.definitions[function.text])+len(l.library[function.text]) > 0 || l.host.Builtins[function.text] != nil || function.text[0] == '\\' {
			return l.apply(function, l.lowerEach(args))
		}
	}
	method := ""
	if function.shape == shapeMember && l.isCSharp() {
		if l.namedType(function.args[0]) != nil {
			return l.staticCall(function, args)
		}
		method, function = function.text, function.args[0]
	}
	callee := l.lower(function)
	if callee.lambda != nil {
		return l.applyClosure(n.Pos, callee.lambda, l.lowerEach(args))
	}
	if !l.isCSharp() {
		fail(n.Pos, "%s cannot be called in an annotation", callee.describe())
	}
	v, err := l.host.Objects.Call(l.load(n.Pos, callee).Value, method, l.loadEach(n.Pos, l.lowerEach(args)))
	check(n.Pos, err)
	return value{Value: v}
}

// staticCall lowers C.f(...), where f is a host's built-in function or a field that holds a pure delegate.
func (l *lowering) staticCall(function *node, args []*node) value {
	if _, name := dottedName(function); l.host.Builtins[name] != nil {
		return l.hostBuiltin(newNode(function.Pos, shapeName, name), l.lowerEach(args))
	}
	v, err := l.host.Objects.Call(l.operand(function).Value, "", l.loadEach(function.Pos, l.lowerEach(args)))
	check(function.Pos, err)
	return value{Value: v}
}

// apply lowers the use of a logic function, or of one of the host's.
func (l *lowering) apply(function *node, args []value) value {
	candidates := l.candidates(function, args)
	if len(candidates) == 0 {
		return l.hostBuiltin(function, args)
	}
	d := l.choose(function, candidates, args)
	if d.unsupported != nil {
		decline(function.Pos, "%s, through %s (%s)", d.unsupported.What, d.Name, d.unsupported.Where())
	}
	states := l.states(function, d)
	if d.isExpanded(args) {
		if v, ok := l.expand(function.Pos, d, states, args); ok {
			return v
		}
	}
	return l.liftValues(function.Pos, args, func(args []value) value { return l.application(function.Pos, d, states, args) })
}

func (l *lowering) hostBuiltin(function *node, args []value) value {
	name, at := function.text, function.Pos
	builtin := l.host.Builtins[name]
	_, needsArguments := arities[name]
	switch {
	case builtin != nil:
	case slices.Contains(unsupportedBuiltins, name):
		decline(at, "%s", name)
	case needsArguments:
		fail(at, "%s needs arguments", name)
	case name == `\index` || name == `\exit_status`:
		fail(at, "%s has no meaning here", name)
	case args == nil:
		fail(at, "unknown name %s", name)
	default:
		fail(at, "unknown predicate or logic function %s", name)
	}
	label := l.state
	if len(function.labels) > 1 {
		fail(at, "%s takes one label", name)
	} else if function.labels != nil {
		label = l.label(at, function.labels[0])
	}
	return l.liftValues(at, args, func(args []value) value {
		loaded := l.loadEach(at, args)
		return l.inState(label, func(*lowering) value {
			for i := range loaded {
				if label != l.state {
					loaded[i] = value{Value: loaded[i]}.pinned(l.state).Value
				}
			}
			v, err := builtin(loaded)
			check(at, err)
			return value{Value: v}
		})
	})
}

// choose picks the overload that needs the cheapest conversions.
func (l *lowering) choose(function *node, candidates []*definition, args []value) *definition {
	var best *definition
	least, tied := impossible, false
	for _, d := range candidates {
		switch cost := l.callCost(function, d, args); {
		case cost < least:
			best, least, tied = d, cost, false
		case cost == least && best != nil:
			tied = true
		}
	}
	if best != nil && !tied {
		return best
	}
	var given, offered []string
	for _, arg := range args {
		given = append(given, arg.describe())
	}
	for _, d := range candidates {
		if d.unsupported != nil && d.result == nil {
			return d // its signature is not known, so it may well be the one
		}
		offered = append(offered, d.signature())
	}
	problem := "cannot take"
	if tied {
		problem = "is ambiguous for"
	}
	panic(bad(function.Pos, "%s %s (%s); it is declared as %s",
		function.text, problem, strings.Join(given, ", "), strings.Join(offered, " and ")))
}

func (l *lowering) callCost(function *node, d *definition, args []value) int {
	if d.result == nil || len(args) != len(d.params) {
		return impossible
	}
	total := 0
	if wanted := max(len(d.Labels), 1); max(len(function.labels), 1) != wanted {
		total = impossible / 2 // chosen only if nothing else fits, for the error about its labels
	}
	for i, arg := range args {
		param := d.params[i]
		switch members := arg.members(); {
		case arg.lambda != nil:
			return impossible
		case len(members) == 0:
		case arg.image != nil:
			if param.Kind != KindPointer || !sameType(param.Elem, arg.Type.Elem) {
				return impossible
			}
		default:
			total += l.conversionCost(l.loadAs(function.Pos, members[0].elem, param), param)
		}
	}
	return min(total, impossible)
}

// states returns the kernel label that each label of a definition stands for at a use.
func (l *lowering) states(function *node, d *definition) []string {
	wanted := max(len(d.Labels), 1)
	if function.labels == nil && wanted == 1 {
		return []string{l.state}
	}
	if len(function.labels) != wanted {
		fail(function.Pos, "%s takes %d labels, not %d", d.Name, wanted, len(function.labels))
	}
	states := make([]string, wanted)
	for i, name := range function.labels {
		states[i] = l.label(function.Pos, name)
	}
	return states
}

// expand lowers the body of a definition in place. It gives up on one that turns out to be recursive.
func (l *lowering) expand(at kernel.Pos, d *definition, states []string, args []value) (v value, ok bool) {
	if d.isRecursive = d.isRecursive || d.expanding; d.isRecursive {
		return value{}, false
	}
	l.spend(at)
	d.expanding = true
	defer func() { d.expanding = false }()
	inner := l.inDefinition(d.scope, d.Labels, states)
	for i, b := range d.binders() {
		arg := args[i]
		if arg.image == nil {
			arg = l.liftValues(at, args[i:i+1], func(v []value) value { return l.convert(at, v[0], d.params[i]) })
		}
		inner = inner.bind(b.name, arg)
		inner.bound.state = l.state
	}
	body := d.Body.root()
	v = inner.liftValues(at, inner.lowerEach([]*node{body}), func(v []value) value {
		if sameType(v[0].Type, d.result) || (d.givesSet && (v[0].Address != nil || v[0].Cells != nil || v[0].image != nil)) {
			return v[0] // still assignable
		}
		return inner.asResult(body.Pos, v[0], d.result)
	})
	if d.givesSet {
		v = l.union(at, []value{v})
	}
	if inner.state != l.state {
		v = v.pinned(inner.state)
	}
	if len(states) > 1 {
		requireLabelled(body.Pos, v.terms()...)
	}
	return v, !d.isRecursive
}

// application applies the kernel functions of a definition.
func (l *lowering) application(at kernel.Pos, d *definition, states []string, args []value) value {
	if d.givesSet || d.takesSet {
		decline(at, "%s, which takes or gives a set and is recursive or has no body", d.Name)
	}
	l.compile(d.group)
	if l.lowerIfDue(d); d.unsupported != nil {
		panic(failure{d.unsupported})
	}
	d.readsWhenUsed = min(d.readsWhenUsed, len(d.reads))
	var operands []*term.Term
	for _, read := range d.reads {
		current, label := kernel.Snapshot(read)
		operands = append(operands, l.readAt(states[labelIndex(label)], current))
	}
	for i, arg := range args {
		operands = append(operands, l.convert(at, arg, d.params[i]).Leaves...)
	}
	result := compound(d.result)
	for i, sort := range d.resultSorts() {
		result.Leaves = append(result.Leaves, term.Apply(d.functionName(i), sort, operands...))
	}
	return result
}
