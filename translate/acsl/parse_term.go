package acsl

import (
	"slices"
	"strconv"

	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
)

const (
	// maxNesting bounds the depth of brackets, prefix operators and binders.
	maxNesting = 1000
	// maxHeight bounds the depth of a term, to which each operator of a + b + c adds.
	maxHeight = 20000
)

// The precedences of the infix operators, from the loosest.
const (
	precConditional = iota + 1
	precIff
	precImplies
	precOr
	precXor
	precAnd
	precBitIff
	precBitImplies
	precBitOr
	precBitXor
	precBitAnd
	precIn
	precRelation
	precIs
	precShift
	precSum
	precProduct
)

var precedences = map[string]int{
	"?": precConditional, "<==>": precIff, "==>": precImplies, "||": precOr, "^^": precXor, "&&": precAnd,
	"<-->": precBitIff, "-->": precBitImplies, "|": precBitOr, "^": precBitXor, "&": precBitAnd, `\in`: precIn,
	"==": precRelation, "!=": precRelation, "<": precRelation, "<=": precRelation, ">": precRelation, ">=": precRelation,
	"is": precIs, "<<": precShift, ">>": precShift, "+": precSum, "-": precSum, "*": precProduct, "/": precProduct, "%": precProduct,
}

// parser reads terms and types by precedence.
type parser struct {
	in    *lexer.PeekingLexer
	depth int
	// closer is a symbol that ends the term, though elsewhere it might continue it:
	// the colon of a conditional, or the bar of a comprehension.
	closer string
	// halfShift says that the first half of the next >> has closed a list of type arguments.
	halfShift bool
}

func (p *parser) peek() string      { return p.in.Peek().Value }
func (p *parser) place() kernel.Pos { return placeOf(p.in.Peek().Pos) }

// ahead returns the token n after the next one.
func (p *parser) ahead(n int) *lexer.Token {
	saved := p.in.MakeCheckpoint()
	for range n {
		p.in.Next()
	}
	token := p.in.Peek()
	p.in.LoadCheckpoint(saved)
	return token
}

func (p *parser) accept(text string) bool {
	if p.peek() != text {
		return false
	}
	p.in.Next()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		panic(p.expected(strconv.Quote(text)))
	}
}

func (p *parser) expected(what string) failure {
	return bad(p.place(), "syntax error: expected %s, found %s", what, describe(p.in.Peek()))
}

func describe(token *lexer.Token) string {
	if token.EOF() {
		return "the end of the annotation"
	}
	return strconv.Quote(token.Value)
}

func isWord(token *lexer.Token) bool { return token.Type == tokenWord || token.Type == tokenTypeName }

func isIdentifier(token *lexer.Token) bool { return isWord(token) && token.Value[0] != '\\' }

func (p *parser) identifier() string {
	if !isIdentifier(p.in.Peek()) {
		panic(p.expected("a name"))
	}
	return p.in.Next().Value
}

func (p *parser) enter() {
	if p.depth++; p.depth > maxNesting {
		fail(p.place(), "the annotation nests more than %d deep", maxNesting)
	}
}

func (p *parser) leave() { p.depth-- }

func newNode(at kernel.Pos, shape shape, text string, args ...*node) *node {
	n := &node{Pos: at, shape: shape, text: text}
	for _, arg := range args {
		n.add(arg)
	}
	return n
}

func (n *node) add(arg *node) {
	n.args = append(n.args, arg)
	if arg != nil {
		n.height = max(n.height, arg.height+1)
	}
	if n.height > maxHeight {
		fail(n.Pos, "the term is more than %d operators deep", maxHeight)
	}
}

func (p *parser) term() *node { return p.infix(precConditional) }

// until parses with another closer in force.
func (p *parser) until(closer string, parse func() *node) *node {
	outer := p.closer
	p.closer = closer
	n := parse()
	p.closer = outer
	return n
}

func (p *parser) rangeOrTerm() *node {
	at := p.place()
	var lo, hi *node
	if p.peek() != ".." {
		if lo = p.term(); p.peek() != ".." {
			return lo
		}
	}
	p.in.Next()
	if !slices.Contains([]string{")", "]", "}", ",", ";"}, p.peek()) {
		hi = p.term()
	}
	return newNode(at, shapeRange, "", lo, hi)
}

// infix parses a term whose operators bind at least as tightly as loosest.
func (p *parser) infix(loosest int) *node {
	p.enter()
	defer p.leave()
	left := p.prefix()
	for {
		op, at := p.peek(), p.place()
		precedence := precedences[op]
		if precedence < loosest || (op == p.closer && p.startsBinder(1)) {
			return left
		}
		if precedence == precRelation {
			left = p.chain(left)
			continue
		}
		p.in.Next()
		switch op {
		case "?":
			then := p.until(":", p.term)
			p.expect(":")
			left = newNode(at, shapeConditional, "", left, then, p.term())
		case "is":
			left = p.typeTest(at, left)
		case "==>", "-->":
			left = newNode(at, shapeBinary, op, left, p.infix(precedence))
		case "&&", "||":
			if left.shape != shapeBinary || left.text != op {
				left = newNode(at, shapeBinary, op, left)
			}
			left.add(p.infix(precedence + 1))
		default:
			left = newNode(at, shapeBinary, op, left, p.infix(precedence+1))
		}
	}
}

func (p *parser) chain(first *node) *node {
	n := newNode(p.place(), shapeChain, "", first)
	for precedences[p.peek()] == precRelation {
		n.relations = append(n.relations, p.in.Next().Value)
		n.add(p.infix(precRelation + 1))
	}
	return n
}

func (p *parser) typeTest(at kernel.Pos, operand *node) *node {
	if p.accept("not") {
		return newNode(at, shapeUnary, "!", p.typeTest(at, operand))
	}
	if p.peek() == "null" {
		n := newNode(at, shapeChain, "", operand, p.primary())
		n.relations = []string{"=="}
		return n
	}
	n := newNode(at, shapeIs, "", operand)
	n.typ = p.typeName()
	return n
}

func (p *parser) prefix() *node {
	token, at := p.in.Peek(), p.place()
	switch token.Value {
	case "-", "+", "!", "~", "*", "&":
		p.in.Next()
		return newNode(at, shapeUnary, token.Value, p.operand())
	case `\forall`, `\exists`, `\lambda`:
		p.in.Next()
		binders := p.binders()
		p.expect(";")
		n := newNode(at, shapeBinder, token.Value, p.term())
		n.binders = binders
		return n
	case `\let`:
		p.in.Next()
		name := p.identifier()
		p.expect("=")
		bound := p.until("", p.rangeOrTerm)
		p.expect(";")
		return newNode(at, shapeLet, name, bound, p.term())
	case "sizeof":
		p.in.Next()
		if p.peek() == "(" && p.typeLength(1) > 0 && p.ahead(1+p.typeLength(1)).Value == ")" && p.isSurelyType(1) {
			return p.typeCall(newNode(at, shapeName, token.Value))
		}
		return newNode(at, shapeCall, "", newNode(at, shapeName, token.Value), p.operand())
	case "(":
		if p.startsCast() {
			p.in.Next()
			typ := p.typeName()
			p.expect(")")
			n := newNode(at, shapeCast, "", p.operand())
			n.typ = typ
			return n
		}
	}
	if (isIdentifier(token) || token.Type == tokenString) && p.closer != ":" && p.ahead(1).Value == ":" {
		p.in.Next() // a name for the term, which only the clause's text keeps
		p.in.Next()
		return p.term()
	}
	return p.postfix(p.primary())
}

func (p *parser) operand() *node {
	p.enter()
	defer p.leave()
	return p.prefix()
}

func (p *parser) postfix(n *node) *node {
	for {
		at := p.place()
		switch {
		case p.accept("."):
			n = newNode(p.place(), shapeMember, p.identifier(), n)
		case p.accept("->"):
			n = newNode(p.place(), shapeArrow, p.identifier(), n)
		case p.accept("["):
			n = p.list(newNode(at, shapeIndex, "", n), "]")
		case p.peek() == "(" && n.shape == shapeName && (n.text == `\type` || n.text == `\class_initialized`):
			n = p.typeCall(n)
		case p.accept("("):
			if n = newNode(n.Pos, shapeCall, "", n); !p.accept(")") {
				p.list(n, ")")
			}
		default:
			return n
		}
	}
}

// list adds terms to n, up to a closing bracket.
func (p *parser) list(n *node, bracket string) *node {
	for more := true; more; more = p.accept(",") {
		n.add(p.until("", p.rangeOrTerm))
	}
	p.expect(bracket)
	return n
}

func (p *parser) typeCall(function *node) *node {
	p.expect("(")
	operand := &node{Pos: p.place(), shape: shapeType, typ: p.typeName()}
	p.expect(")")
	return newNode(function.Pos, shapeCall, "", function, operand)
}

var literalShapes = map[lexer.TokenType]shape{tokenNumber: shapeNumber, tokenChar: shapeChar, tokenString: shapeString}

func (p *parser) primary() *node {
	token, at := p.in.Peek(), p.place()
	if shape, isLiteral := literalShapes[token.Type]; isLiteral {
		return newNode(at, shape, p.in.Next().Value)
	}
	switch {
	case p.startsGenericOwner():
		return &node{Pos: at, shape: shapeType, typ: p.baseType()}
	case isWord(token):
		n := newNode(at, shapeName, p.in.Next().Value)
		if p.accept("{") {
			for more := true; more; more = p.accept(",") {
				n.labels = append(n.labels, p.identifier())
			}
			p.expect("}")
		}
		return n
	case p.accept("("):
		n := p.until("", p.rangeOrTerm)
		p.expect(")")
		return n
	case p.accept("{"):
		return p.braces(at)
	case token.Value == "[" && p.ahead(1).Value == "|":
		decline(at, "a logic list")
	}
	panic(p.expected("a term"))
}

// braces parses a set, a comprehension or a functional update, after its opening brace.
func (p *parser) braces(at kernel.Pos) *node {
	if p.accept("}") {
		return newNode(at, shapeSet, "")
	}
	first := p.until("|", p.rangeOrTerm)
	n := newNode(at, shapeSet, "", first)
	switch {
	case p.accept(","):
		return p.list(n, "}")
	case p.accept("|"):
		n.shape, n.binders = shapeComprehension, p.binders()
		var condition *node
		if p.accept(";") {
			condition = p.until("", p.term)
		}
		n.add(condition)
	case p.accept(`\with`):
		n = first
		for more := true; more; more = p.accept(",") {
			n = p.update(at, n)
		}
	}
	p.expect("}")
	return n
}

func (p *parser) update(at kernel.Pos, of *node) *node {
	var name string
	var index *node
	if p.accept("[") {
		index = p.until("", p.term)
		p.expect("]")
	} else {
		p.expect(".")
		name = p.identifier()
	}
	p.expect("=")
	return newNode(at, shapeUpdate, name, of, p.until("", p.term), index)
}
