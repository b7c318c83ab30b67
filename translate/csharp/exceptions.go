package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// The kinds of obligation for the exceptions that the runtime throws. One that code throws has [kernel.KindException].
const (
	KindNullDereference kernel.Kind = "null-dereference"
	KindIndex           kernel.Kind = "index"
	KindCast            kernel.Kind = "cast"
	KindDivisionByZero  kernel.Kind = "division-by-zero"
	KindOverflow        kernel.Kind = "overflow"
	KindArrayType       kernel.Kind = "array-type"
)

// fault is a way in which the runtime throws.
type fault struct {
	kind      kernel.Kind
	exception string
}

var (
	nullReference = fault{KindNullDereference, "NullReferenceException"}
	badIndex      = fault{KindIndex, "IndexOutOfRangeException"}
	badCast       = fault{KindCast, "InvalidCastException"}
	byZero        = fault{KindDivisionByZero, "DivideByZeroException"}
	overflow      = fault{KindOverflow, "OverflowException"}
	badElement    = fault{KindArrayType, "ArrayTypeMismatchException"}
	failedClass   = fault{kernel.KindException, "TypeInitializationException"}
	badRange      = fault{kernel.KindException, "ArgumentException"}
	nullTarget    = fault{KindNullDereference, "ArgumentException"}
)

// maxFinallyNesting bounds finally blocks inside finally blocks, since each is copied for every way into it.
const maxFinallyNesting = 4

// try is a try statement that is being lowered.
type try struct {
	// catches are the types that it catches at the place in hand, and handler is where an exception goes. It may be nil.
	catches []*types.Type
	handler *bind.Label
	// finally is nil if there is no such block, or if that is the place in hand.
	finally   bind.Stmt
	inFinally bool
	// exits has, for each label outside, the label of the copy of finally that leads there.
	exits  set[*bind.Label]
	copies []*bind.Label
}

func (t *try) exitFor(label *bind.Label) *bind.Label {
	if t.exits.add(label) {
		t.copies = append(t.copies, &bind.Label{Name: "finally"})
	}
	return t.copies[t.exits.index[label]]
}

// handles reports whether an exception may be caught or admitted. With a nil type that is any exception.
func (l *lowerer) handles(exception *types.Type) bool {
	handlers, replaceable := l.signals, false
	for _, enclosing := range l.tries {
		handlers, replaceable = slices.Concat(handlers, enclosing.catches), replaceable || enclosing.finally != nil
	}
	if l.inLogic || l.isGhost() {
		return false
	}
	// A finally block can put another exception in the place of this one.
	return l.key.throws || slices.ContainsFunc(handlers, func(handled *types.Type) bool {
		return exception == nil || replaceable || exception.IsSubtypeOf(handled)
	})
}

// require throws unless a condition holds.
func (l *lowerer) require(at types.Placed, f fault, cond *term.Term, claim string) {
	switch {
	case cond == term.True:
	case l.handles(nil) && l.handles(l.System(f.exception)):
		l.when(at, term.Not(cond), func() {
			mutations := l.mutations
			l.raise(at, l.allocate(at, l.System(f.exception)))
			l.mutations = mutations
		})
	default:
		l.assert(at, f.kind, cond, claim+", or else "+f.exception+" escapes")
	}
}

func (l *lowerer) notNull(at types.Placed, reference *term.Term, what string) {
	if reference != l.self {
		l.require(at, nullReference, term.Not(isNull(reference)), what+" is not null")
	}
}

func (l *lowerer) throw(e *bind.Throw) {
	exception := l.keep(e, l.expr(e.Exception))[0]
	var exact *types.Type
	if made := creation(e.Exception); made != nil {
		exact = l.typ(made)
	} else {
		l.notNull(e, exception, "the exception")
	}
	switch {
	case l.handles(exact):
		l.raise(e, exception)
	case exact != nil:
		l.assert(e, kernel.KindException, term.False, "this throw is not reached, or else "+exact.String()+" escapes")
	default:
		l.assert(e, kernel.KindException, term.False, "this throw is not reached, or else its exception escapes")
	}
}

func (l *lowerer) raise(at types.Placed, exception *term.Term) {
	l.assign(at, value{kernel.E}, value{exception})
	l.unwind(at)
}

// unwind passes the pending exception on.
func (l *lowerer) unwind(at types.Placed) {
	for _, enclosing := range slices.Backward(l.tries) {
		if enclosing.handler != nil {
			l.emit(&kernel.Goto{Pos: at.Place(), Label: l.labelName(enclosing.handler)})
			return
		}
	}
	if !l.key.throws && len(l.signals) == 0 {
		l.assert(at, kernel.KindException, term.False, "no exception escapes")
	}
	l.emit(&kernel.Return{Pos: at.Place()})
}

// propagate follows a call that may have thrown.
func (l *lowerer) propagate(at types.Placed, callee string) {
	if !l.handles(nil) {
		l.assert(at, kernel.KindException, isNull(kernel.E), "no exception escapes from "+callee)
		return
	}
	l.when(at, term.Not(isNull(kernel.E)), func() {
		l.assume(at, l.instanceOf(kernel.E, l.System("Exception")))
		l.unwind(at)
	})
}

func (l *lowerer) try(s *bind.Try) {
	own := &try{finally: s.Finally}
	var cleanUp *bind.Label
	if s.Finally != nil {
		cleanUp = &bind.Label{Name: "unwind"}
	}
	done := &bind.Label{Name: "tried", Tries: len(l.tries) + 1}
	own.handler, l.tries = cleanUp, append(l.tries, own)
	if len(s.Catches) > 0 {
		own.handler = &bind.Label{Name: "catch"}
		for _, catch := range s.Catches {
			own.catches = append(own.catches, l.subst.Type(catch.Caught.Type))
		}
	}
	calls := len(l.callees)
	l.stmt(s.Body)
	if handler := own.handler; len(s.Catches) > 0 && l.labels[handler] != "" {
		own.handler, own.catches = cleanUp, nil
		l.jump(s, done)
		l.placeLabel(s, handler)
		for _, catch := range s.Catches {
			if catch.Filter != nil && l.HasFinally && (len(l.callees) > calls || hasFinally(s.Body)) {
				types.Decline(catch, "an exception filter that may run before a finally block")
			}
			l.catch(catch, done)
		}
		l.unwind(s)
		l.placeLabel(s, done)
	}
	own.handler, own.catches, own.finally, own.inFinally = nil, nil, nil, true
	if s.Finally != nil {
		l.finallyCopies(s, own, cleanUp)
	}
	l.tries = l.tries[:len(l.tries)-1]
}

func hasFinally(stmt bind.Stmt) bool {
	switch s := stmt.(type) {
	case *bind.Block:
		return slices.ContainsFunc(s.Stmts, hasFinally)
	case *bind.If:
		return hasFinally(s.Then) || hasFinally(s.Else)
	case *bind.Loop:
		return hasFinally(s.Body)
	case *bind.Try:
		return s.Finally != nil || hasFinally(s.Body) || slices.ContainsFunc(s.Catches, func(c *bind.Catch) bool { return hasFinally(c.Body) })
	}
	return false
}

func (l *lowerer) catch(c *bind.Catch, done *bind.Label) {
	caught := l.load(c, l.variable(c, c.Caught))[0]
	take := &kernel.Catch{Pos: c.Pos, Into: caught}
	if t := l.subst.Type(c.Caught.Type); !t.Is("System.Exception") {
		take.Types, l.tested = append([]int64{}, l.subtypes(t)...), append(l.tested, t)
	}
	l.emit(take)
	l.when(c, term.Not(isNull(caught)), func() {
		l.enter(c.Names, nil)
		if c.Variable != nil {
			l.store(c, l.variable(c, c.Variable), value{caught})
		}
		handle := func() {
			l.stmt(c.Body)
			l.jump(c, done)
		}
		if c.Filter == nil {
			handle()
			return
		}
		l.when(c, l.filter(c), handle)
		l.assign(c, value{kernel.E}, value{caught})
	})
}

// filter evaluates a when clause, which is false if it throws.
func (l *lowerer) filter(c *bind.Catch) *term.Term {
	failed, holds := &bind.Label{Name: "filter"}, value{l.newVariable("$filter", term.Bool)}
	l.tries = append(l.tries, &try{catches: []*types.Type{l.System("Exception")}, handler: failed})
	l.assign(c, holds, value{term.False})
	l.assign(c, holds, l.expr(c.Filter))
	l.tries = l.tries[:len(l.tries)-1]
	l.placeLabel(c, failed)
	l.assign(c, value{kernel.E}, value{term.Zero})
	return holds[0]
}

// finallyCopies emits the finally block for the normal end, for an exception, and for each jump out.
func (l *lowerer) finallyCopies(s *bind.Try, own *try, cleanUp *bind.Label) {
	if len(slices.DeleteFunc(slices.Clone(l.tries), func(t *try) bool { return !t.inFinally })) > maxFinallyNesting {
		types.Decline(s, "finally blocks nested more than %d deep", maxFinallyNesting)
	}
	block := func() {
		first := len(l.named)
		l.stmt(s.Finally)
		// The next copy needs labels of its own. Those of handlers outside stay.
		for _, label := range l.named[first:] {
			if label.Tries >= len(l.tries) {
				delete(l.labels, label)
			}
		}
	}
	block()
	if l.labels[cleanUp] == "" && len(own.copies) == 0 {
		return
	}
	done := &bind.Label{Name: "finished", Tries: len(l.tries)}
	l.jump(s, done)
	if l.labels[cleanUp] != "" {
		l.placeLabel(s, cleanUp)
		pending := l.temporary(term.Ref)
		l.emit(&kernel.Catch{Pos: s.Pos, Into: pending})
		block()
		l.raise(s, pending)
	}
	for i, target := range own.exits.items {
		l.placeLabel(s, own.copies[i])
		block()
		l.jump(s, target)
	}
	l.placeLabel(s, done)
}
