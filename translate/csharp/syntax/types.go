package syntax

import "math"

// IsTypeKeyword reports whether word is a keyword that names a type.
func IsTypeKeyword(word string) bool {
	switch word {
	case "bool", "byte", "sbyte", "short", "ushort", "int", "uint", "long", "ulong", "char", "float", "double",
		"decimal", "string", "object", "void":
		return true
	}
	return false
}

// maxTypeNesting bounds the lookahead for a type, so that a chain of '<' costs linear time.
const maxTypeNesting = 32

// skipType returns the index after the type that starts at i, or -1 if none does.
func (p *parser) skipType(i int) int { return p.skipNestedType(i, 0) }

func (p *parser) skipNestedType(i, depth int) int {
	if p.word(i) == "ref" {
		if i++; p.word(i) == "readonly" {
			i++
		}
	}
	switch {
	case depth > maxTypeNesting:
		return -1
	case p.word(i) == "(":
		i = p.skipTupleType(i, depth)
	case IsTypeKeyword(p.word(i)):
		i++
	default:
		i = p.skipName(i, depth)
	}
	for i > 0 {
		if rank := p.rankAt(i); rank > 0 {
			i += rank + 1
		} else if p.word(i) == "?" || p.word(i) == "*" {
			i++
		} else {
			break
		}
	}
	return i
}

func (p *parser) skipName(i, depth int) int {
	for p.isIdent(i) {
		if i++; p.word(i) == "<" {
			i = p.skipTypeArgs(i, depth)
		}
		if i < 0 || p.word(i) != "." && p.word(i) != "::" {
			return i
		}
		i++
	}
	return -1
}

func (p *parser) skipTupleType(open, depth int) int {
	i := open
	for count := 1; ; count++ {
		if i = p.skipNestedType(i+1, depth+1); i < 0 {
			return -1
		}
		if p.isIdent(i) {
			i++
		}
		if p.word(i) == ")" && count > 1 {
			return i + 1
		} else if p.word(i) != "," {
			return -1
		}
	}
}

func (p *parser) skipTypeArgs(i, depth int) int {
	for {
		if i++; p.word(i) != "," && p.word(i) != ">" {
			i = p.skipNestedType(i, depth+1)
		}
		if i > 0 && p.word(i) == ">" {
			return i + 1
		} else if i < 0 || p.word(i) != "," {
			return -1
		}
	}
}

// rankAt returns the rank of brackets at i that hold only commas, or 0.
func (p *parser) rankAt(i int) int {
	if p.word(i) != "[" {
		return 0
	}
	rank := 1
	for p.word(i+rank) == "," {
		rank++
	}
	if p.word(i+rank) != "]" {
		return 0
	}
	return rank
}

func (p *parser) optionalType() (Type, bool) {
	i := p.here()
	if !p.isIdent(i) && !IsTypeKeyword(p.peek()) && p.peek() != "(" && p.peek() != "ref" {
		return nil, false
	}
	return p.typ(), true
}

func (p *parser) typ() Type { return p.typeIn(false) }

// typeIn parses a type. In an expression, a '?' or '*' with an operand after it is an operator.
func (p *parser) typeIn(inExpr bool) Type {
	defer p.restore(p.deeper())
	if at := p.node(); p.accept("ref") {
		p.accept("readonly")
		p.typ()
		return &Untranslated{at, "a ref local or ref result"}
	}
	t := p.simpleType()
	for {
		p.deeper()
		at, i := Node{p.token(p.here() - 1).Pos}, p.here()
		switch operator := inExpr && p.startsExpr(i+1) && p.rankAt(i+1) == 0; {
		case p.rankAt(i) > 0:
			t = p.ranks(t)
		case !operator && p.accept("?"):
			t = &NullableType{at, t}
		case !operator && p.accept("*"):
			t = &Untranslated{at, "a pointer"}
		default:
			return t
		}
	}
}

// ranks applies rank specifiers, of which the first is the outermost.
func (p *parser) ranks(elem Type) Type {
	rank, at := p.rankAt(p.here()), p.node()
	if rank == 0 {
		return elem
	}
	defer p.restore(p.deeper())
	p.skipTo(p.here() + rank + 1)
	return &ArrayType{at, p.ranks(elem), rank}
}

func (p *parser) simpleType() Type {
	at := p.node()
	if IsTypeKeyword(p.peek()) {
		return &Name{Node: at, Name: p.next()}
	}
	if !p.accept("(") {
		return p.qualifiedName(math.MaxInt)
	}
	tuple := &TupleType{Node: at}
	p.list(")", func() {
		elem, name := p.typ(), ""
		if p.isIdent(p.here()) {
			name = p.next()
		}
		tuple.Elems, tuple.Names = append(tuple.Elems, elem), append(tuple.Names, name)
	})
	return tuple
}

// qualifiedName parses a dotted name that ends before index end.
func (p *parser) qualifiedName(end int) Type {
	defer p.restore(p.depth)
	first := p.firstName()
	first.TypeArgs = p.typeArgs()
	var name Type = first
	for p.here() < end && (p.accept(".") || p.accept("::")) {
		p.deeper()
		name = &Select{p.node(), name, p.ident(), p.typeArgs()}
	}
	return name
}

func (p *parser) firstName() *Name {
	name := &Name{Node: p.node(), Name: p.ident()}
	if name.Name == "global" && p.accept("::") {
		name.Name, name.Global = p.ident(), true
	}
	return name
}

func (p *parser) typeArgs() []Type {
	if p.peek() != "<" || p.skipTypeArgs(p.here(), 0) < 0 {
		return nil
	}
	var args []Type
	for p.next() != ">" {
		if p.peek() == "," || p.peek() == ">" {
			args = append(args, &Untranslated{p.node(), "an unbound generic type"})
		} else {
			args = append(args, p.typ())
		}
	}
	return args
}
