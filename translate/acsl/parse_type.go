package acsl

import (
	"slices"
	"strings"
)

var (
	specifiers = []string{"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "_Complex"}
	qualifiers = []string{"const", "volatile", "restrict", "__restrict", `\ghost`}
	tagWords   = []string{"struct", "union", "enum"}
)

func isTypeKeyword(word string) bool {
	return slices.Contains(specifiers, word) || slices.Contains(qualifiers, word) || slices.Contains(tagWords, word)
}

// maxTypeTokens bounds the look-ahead for a cast.
const maxTypeTokens = 64

// typeLength counts the tokens, from the nth ahead, that could spell a type.
func (p *parser) typeLength(n int) int {
	saved := p.in.MakeCheckpoint()
	defer p.in.LoadCheckpoint(saved)
	for range n {
		p.in.Next()
	}
	if !isIdentifier(p.in.Peek()) {
		return 0
	}
	length := 0
	for ; length < maxTypeTokens; length++ {
		token := p.in.Next()
		if !isIdentifier(token) && token.Type != tokenNumber &&
			!slices.Contains([]string{"*", ".", ",", "<", ">", ">>", "[", "]", "?", `\ghost`}, token.Value) {
			break
		}
	}
	return length
}

// isSurelyType reports whether the tokens that typeLength counts cannot be a term.
func (p *parser) isSurelyType(n int) bool {
	length := p.typeLength(n)
	first, last := p.ahead(n), p.ahead(n+length-1).Value
	if isTypeKeyword(first.Value) {
		return p.ahead(n+1).Value != "."
	}
	return first.Type == tokenTypeName || slices.Contains([]string{"*", ">", ">>", "?"}, last) ||
		(last == "]" && slices.Contains([]string{"[", ","}, p.ahead(n+length-2).Value))
}

// startsCast reports whether the next token, an opening parenthesis, starts a cast.
func (p *parser) startsCast() bool {
	length := p.typeLength(1)
	if length == 0 || p.ahead(1+length).Value != ")" {
		return false
	}
	if p.isSurelyType(1) {
		return true
	}
	next := p.ahead(2 + length)
	if isWord(next) {
		return !slices.Contains([]string{"is", "for", `\in`, `\from`, `\with`}, next.Value) && isDottedName(p, length)
	}
	_, isLiteral := literalShapes[next.Type]
	return (isLiteral || next.Value == "(" || next.Value == "!" || next.Value == "~") && isDottedName(p, length)
}

func isDottedName(p *parser, length int) bool {
	for i := 2; i <= length; i += 2 {
		if p.ahead(i).Value != "." {
			return false
		}
	}
	return true
}

// startsGenericOwner reports whether the next tokens are like C<int>.member, and so no comparison.
func (p *parser) startsGenericOwner() bool {
	if next := p.ahead(1).Value; next != "<" && next != "." {
		return false
	}
	depth := 0
	for i := range p.typeLength(0) {
		switch text := p.ahead(i).Value; text {
		case "<":
			depth++
		case ">", ">>":
			if depth -= len(text); depth <= 0 {
				return depth == 0 && p.ahead(i+1).Value == "."
			}
		case "*", "[", ",":
			if depth == 0 {
				return false
			}
		}
	}
	return false
}

// startsBinder reports whether the nth token ahead starts a type that a name follows.
func (p *parser) startsBinder(n int) bool {
	first, second := p.ahead(n), p.ahead(n+1)
	return isIdentifier(first) && (isIdentifier(second) || slices.Contains([]string{"*", "<", "."}, second.Value) ||
		(second.Value == "[" && slices.Contains([]string{"]", ","}, p.ahead(n+2).Value) && p.arrayTypeHasName(n+1)))
}

// arrayTypeHasName tells the C# "T[] a" from the C "a[]".
func (p *parser) arrayTypeHasName(n int) bool {
	for limit := n + maxTypeTokens; n < limit && slices.Contains([]string{"[", "]", ","}, p.ahead(n).Value); n++ {
		if p.ahead(n).Value == "]" && isIdentifier(p.ahead(n+1)) {
			return true
		}
	}
	return false
}

func (p *parser) skipQualifiers() {
	for slices.Contains(qualifiers, p.peek()) {
		p.in.Next()
	}
}

// typeName parses a type with no declared name.
func (p *parser) typeName() *typeExpr { return p.arrays(p.pointers(p.baseType())) }

func (p *parser) baseType() *typeExpr {
	p.enter()
	defer p.leave()
	p.skipQualifiers()
	t := &typeExpr{Pos: p.place()}
	switch word := p.peek(); {
	case slices.Contains(specifiers, word):
		t.name = p.specifiers()
	case slices.Contains(tagWords, word):
		p.in.Next()
		t.name = word + " " + p.identifier()
	case isWord(p.in.Peek()):
		t.name = p.in.Next().Value
		for p.accept(".") {
			t.name += "." + p.identifier()
		}
		if p.accept("<") {
			t.args = p.typeArguments()
		}
	default:
		panic(p.expected("a type"))
	}
	p.skipQualifiers()
	return t
}

func (p *parser) typeArguments() []*typeExpr {
	args := []*typeExpr{p.typeName()}
	for p.accept(",") {
		args = append(args, p.typeName())
	}
	switch {
	case p.peek() != ">>":
		p.expect(">")
	case p.halfShift:
		p.halfShift = false
		p.in.Next()
	default:
		p.halfShift = true
	}
	return args
}

// specifiers reads the words of a basic C type, and returns its usual spelling.
func (p *parser) specifiers() string {
	var words []string
	var signed, unsigned bool
	for ; slices.Contains(specifiers, p.peek()); p.skipQualifiers() {
		switch word := p.in.Next().Value; word {
		case "signed":
			signed = true
		case "unsigned":
			unsigned = true
		case "int":
		default:
			words = append(words, word)
		}
	}
	name := strings.Join(words, " ")
	if name == "" {
		name = "int"
	}
	switch {
	case unsigned:
		return "unsigned " + name
	case signed && name == "char":
		return "signed char"
	}
	return name
}

func (p *parser) pointers(t *typeExpr) *typeExpr {
	for stars := 0; p.accept("*"); stars++ {
		if stars > maxNesting {
			fail(t.Pos, "the type nests more than %d deep", maxNesting)
		}
		t = &typeExpr{Pos: t.Pos, elem: t}
		p.skipQualifiers()
	}
	return t
}

// arrays reads array suffixes. The first is the outermost, in C and in C# alike.
func (p *parser) arrays(elem *typeExpr) *typeExpr {
	if !p.accept("[") {
		return elem
	}
	p.enter()
	defer p.leave()
	t := &typeExpr{Pos: elem.Pos, rank: 1}
	for p.accept(",") {
		t.rank++
	}
	if p.peek() != "]" {
		t.length = p.until("", p.term)
	}
	p.expect("]")
	t.elem = p.arrays(elem)
	return t
}

// binders parses a list such as "integer i, j, int *p".
func (p *parser) binders() binderList {
	var list binderList
	var base *typeExpr
	for more := true; more; more = p.accept(",") {
		if base == nil || p.startsBinder(0) {
			base = p.arrays(p.baseType())
			p.accept("?") // C#'s nullable annotation
		}
		list = append(list, p.declarator(p.pointers(base)))
	}
	return list
}

// declarator parses "a", "a[3]" or "(*a)[3]".
func (p *parser) declarator(t *typeExpr) binder {
	if !p.accept("(") {
		at, name := p.place(), p.identifier()
		return binder{at, name, p.arrays(t)}
	}
	pointee := &typeExpr{}
	pointer := p.pointers(pointee)
	at, name := p.place(), p.identifier()
	if p.expect(")"); p.peek() == "(" {
		decline(at, "a logic variable that points to a function, whose type is not a typedef")
	}
	*pointee = *p.arrays(t)
	return binder{at, name, pointer}
}

func (p *parser) params() binderList {
	if p.peek() == "void" && p.ahead(1).Value == ")" {
		p.in.Next()
	}
	if p.peek() == ")" {
		return binderList{}
	}
	return p.binders()
}
