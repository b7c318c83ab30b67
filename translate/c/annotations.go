package c

import (
	"cmp"
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c/parse"
)

// lexAll reads a run of annotation comments.
func lexAll(markers []*parse.Marker) []acsl.Annotation {
	run := make([]acsl.Annotation, len(markers))
	for i, marker := range markers {
		run[i] = must(marker.Annotation())
	}
	return acsl.Group(run)
}

// assertWaiting translates the assertions before the statement at hand. Other annotations go on waiting.
func (b *builder) assertWaiting() {
	if len(b.markers) == 0 {
		return
	}
	run := lexAll(b.markers)
	b.markers = nil
	for _, annotation := range run {
		switch annotation.Form() {
		case acsl.FormStatement:
			b.guarded(func() { b.assertions(annotation) })
		case acsl.FormLoop, acsl.FormContract:
			b.waiting = append(b.waiting, annotation)
		case acsl.FormInvariant:
			b.emit(&kernel.Unsupported{Pos: annotation.Pos, What: "an invariant that is not a loop's"})
		default:
			reject(annotation.Pos, "this annotation must stand outside any function")
		}
	}
}

func (b *builder) assertions(annotation acsl.Annotation) {
	lowered := must(b.logic.Statements(annotation, b.site(annotation)))
	for _, stmt := range lowered.Stmts {
		if assert, ok := stmt.(*kernel.Assert); ok {
			b.adopt(&assert.Clause)
		}
		b.noteTerms(&b.fn.footprint, kernel.Reads(stmt)...)
		b.emit(stmt)
	}
	b.calls = append(b.calls, lowered.Calls...)
}

// rejectWaiting is called where no statement follows.
func (b *builder) rejectWaiting() {
	b.assertWaiting()
	for _, annotation := range b.waiting {
		if annotation.Form() == acsl.FormContract {
			_, err := b.logic.Contract(annotation, b.site(annotation)) // a misspelt word is the likelier fault
			_ = attempt(func() { check(err) })
		}
		reject(annotation.Pos, "this annotation is attached to nothing: no loop or statement follows it")
	}
}

// annotated translates a statement under the annotations that wait for it.
func (b *builder) annotated(statement func()) {
	b.assertWaiting()
	contracts := b.waiting
	b.waiting = nil
	var after []kernel.Clause
	for _, annotation := range contracts {
		if annotation.Form() == acsl.FormLoop {
			reject(annotation.Pos, "this loop annotation is attached to nothing: no loop follows it")
		}
		b.guarded(func() { after = append(after, b.statementContract(annotation)...) })
	}
	statement()
	for _, clause := range after {
		b.emit(&kernel.Assert{Clause: clause})
	}
	b.calls = nil
}

// statementContract checks the preconditions of a statement, and returns what is owed after it.
func (b *builder) statementContract(annotation acsl.Annotation) []kernel.Clause {
	site := b.site(annotation)
	site.Old = b.names.fresh("statement")
	spec := must(b.logic.Contract(annotation, site))
	if spec.Assigns.Frame != nil || len(spec.Exits) > 0 {
		decline(annotation.Pos, "assigns or exits in the contract of a statement")
	}
	b.emit(&kernel.Mark{Pos: annotation.Pos, Label: site.Old})
	for _, clause := range slices.Concat(spec.Contract.Requires, spec.Contract.Entry) {
		b.adopt(&clause)
		b.emit(&kernel.Assert{Clause: clause})
	}
	for i := range spec.Contract.Ensures {
		b.adopt(&spec.Contract.Ensures[i])
	}
	b.noteTerms(&b.fn.footprint, spec.Contract.Terms()...)
	return spec.Contract.Ensures
}

// adopt corrects a clause for the parameters that were moved to memory, where they were not yet on entry.
func (b *builder) adopt(clause *kernel.Clause) {
	for _, o := range b.moved {
		onEntry := map[*term.Term]*term.Term{}
		for offset, part := range b.types.split(value{typ: o.typ, leaves: o.entry}) {
			for i, c := range b.memory.cellsOf(part.typ, shifted(o.start(), offset)) {
				onEntry[kernel.At(kernel.Pre, c.read())] = kernel.At(kernel.Pre, asStored(part.typ, part.leaves[i]))
			}
		}
		clause.Cond = term.Substitute(clause.Cond, onEntry, term.Rebuild)
		if term.Contains(clause.Cond, kernel.At(kernel.Pre, o.block)) {
			decline(clause.Pos, "the address of the parameter %s, or a variable part of it, at Pre", o.name)
		}
	}
}

// site describes the place at hand to an annotation. A local whose address that takes must be in memory.
func (b *builder) site(annotation acsl.Annotation) acsl.Site {
	for i, token := range annotation.Tokens {
		if token.Text != "&" || i > 0 && endsOperand(annotation.Tokens[i-1].Text) {
			continue
		}
		rest := annotation.Tokens[i+1:]
		for len(rest) > 0 && rest[0].Text == "(" {
			rest = rest[1:]
		}
		if len(rest) == 0 {
			continue
		}
		followed := len(rest) > 1 && (rest[1].Text == "[" || rest[1].Text == "->")
		if o := b.lookup(rest[0].Text); o != nil && (!followed || !isPointer(o.typ)) {
			o.escapes = true
			if b.demand(o, aliased); o.block == nil {
				decline(annotation.Pos, "the address of %s", o.name) // until the next pass
			}
		}
	}
	inner := b.declaredBefore(annotation)
	local := func(name string) (acsl.Value, bool) {
		if slices.ContainsFunc(inner.Nodes[name], isEnumerator) {
			return acsl.Value{}, false
		}
		return b.logicValue(name)
	}
	site := acsl.Site{Scope: &scope{unit: b.unit, mentions: &b.fn.statics, inner: inner, local: local}, Label: b.mark}
	if len(b.fn.specs) > 0 {
		site.Enclosing = b.fn.specs[0]
	}
	return site
}

func isEnumerator(n cc.Node) bool { _, ok := n.(*cc.Enumerator); return ok }

// declaredBefore returns a scope with what the blocks around an annotation have declared of its words so far.
// The parser's scopes hold later declarations too. Tags apart, only the innermost of a name is kept.
func (b *builder) declaredBefore(annotation acsl.Annotation) *cc.Scope {
	found := &cc.Scope{Parent: b.AST.Scope, Nodes: map[string][]cc.Node{}}
	isEarlier := func(name cc.Token) bool {
		at := b.PosOf(name)
		return at.File != annotation.File || cmp.Or(cmp.Compare(at.Line, annotation.Line), cmp.Compare(at.Col, annotation.Col)) <= 0
	}
	for _, word := range annotation.Tokens {
		var nodes []cc.Node
		hidden := false
		for block := b.scope; block != nil && block.Parent != nil; block = block.Parent {
			for _, n := range block.Nodes[word.Text] {
				name, isOrdinary := declaredName(n)
				if name.Ch != 0 && isEarlier(name) && (!isOrdinary || !hidden) {
					nodes, hidden = append(nodes, n), hidden || isOrdinary
				}
			}
		}
		found.Nodes[word.Text] = nodes
	}
	return found
}

// declaredName returns the name that a node of a scope declares, and whether that is an ordinary identifier and no tag.
func declaredName(n cc.Node) (name cc.Token, isOrdinary bool) {
	switch n := n.(type) {
	case *cc.Declarator:
		return n.NameTok(), true
	case *cc.Enumerator:
		return n.Token, true
	case *cc.StructOrUnionSpecifier:
		return n.Token, false
	case *cc.EnumSpecifier:
		return n.Token2, false
	}
	return name, false
}

// endsOperand reports whether a token makes an & after it a binary operator.
func endsOperand(token string) bool {
	switch token {
	case "assert", "check", "admit", "invariant", "assigns", "requires", "ensures", "calls":
		return false
	}
	last := token[len(token)-1]
	return token[0] != '\\' && (last == ']' || last == '_' || last >= '0' && last <= '9' || last|0x20 >= 'a' && last|0x20 <= 'z')
}

func (b *builder) lookup(name string) *object {
	if shadowed := b.visible[name]; len(shadowed) > 0 {
		return shadowed[len(shadowed)-1]
	}
	return nil
}

func (b *builder) logicValue(name string) (acsl.Value, bool) {
	o := b.lookup(name)
	switch {
	case o == nil || o.declarator == nil:
		return acsl.Value{}, false
	case o.block == nil:
		return acsl.Variable(o.typ, o.leaves...), true
	}
	at := b.placeOf(o).at
	return acsl.Value{Type: o.typ, Address: &at}, true
}

// mark returns the snapshot for a label of an annotation.
func (b *builder) mark(name string) (mark string, found bool) {
	if l := b.labels[name]; l != nil {
		mark = l.name
	}
	for _, loop := range b.targets {
		if name == "LoopEntry" && loop.next != nil {
			mark = loop.entry
		} else if name == "LoopCurrent" && loop.next != nil {
			mark = loop.current
		}
	}
	b.fn.marks[mark] = true
	return mark, mark != ""
}
