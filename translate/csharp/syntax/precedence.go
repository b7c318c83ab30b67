package syntax

import "strings"

// The binding powers that the parser names. A greater one binds more tightly.
const (
	powerCoalesce   = 1
	powerBitOr      = 4
	powerRelational = 8
	powerShift      = 9
	powerRange      = 12
)

func power(op string) int {
	switch op {
	case "??":
		return powerCoalesce
	case "||":
		return 2
	case "&&":
		return 3
	case "|":
		return powerBitOr
	case "^":
		return 5
	case "&":
		return 6
	case "==", "!=":
		return 7
	case "<", ">", "<=", ">=", "is", "as":
		return powerRelational
	case "<<", ">>", ">>>":
		return powerShift
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	case "..", "switch", "with":
		return powerRange
	}
	return 0
}

// operator returns the operator at hand and how many tokens spell it.
func (p *parser) operator() (op string, tokens int) {
	i := p.here()
	op, tokens = p.word(i), 1
	for tokens < 3 && p.word(i) == ">" && p.touches(i) && (p.word(i+1) == ">" || p.word(i+1) == ">=") {
		i++
		op, tokens = op+p.word(i), tokens+1
	}
	return op, tokens
}

func (p *parser) startsExpr(i int) bool {
	switch token := p.token(i); token.Type {
	case tokenIdent, tokenNumber, tokenString, tokenChar:
		return true
	}
	switch p.word(i) {
	case "(", "[", "+", "-", "!", "~", "++", "--", "&", "*", "^", "..", formatStart, rawString, undecodedLiteral, "this", "base", "new",
		"true", "false", "null", "typeof", "sizeof", "default", "checked", "unchecked", "delegate", "throw",
		"stackalloc", "ref", "static":
		return true
	}
	return IsTypeKeyword(p.word(i))
}

// optionalExpr also takes braces after '=', where they are an array initialiser.
func (p *parser) optionalExpr() (Expr, bool) {
	if p.peek() == "{" && p.word(p.here()-1) == "=" {
		return p.braces(), true
	}
	if !p.startsExpr(p.here()) {
		return nil, false
	}
	return p.expr(), true
}

func (p *parser) expr() Expr {
	defer p.restore(p.deeper())
	if lambda := p.lambda(); lambda != nil {
		return lambda
	}
	left := p.binary(powerCoalesce)
	at := p.node()
	if p.accept("?") {
		then := p.expr()
		p.expect(":")
		return &Conditional{at, left, then, p.expr()}
	}
	op, tokens := p.operator()
	if before, assigns := strings.CutSuffix(op, "="); assigns && (before == "" || power(before) > 0) {
		p.skipTo(p.here() + tokens)
		return &Assign{at, before, left, p.expr()}
	}
	return left
}

func (p *parser) binary(least int) Expr {
	defer p.restore(p.depth)
	left := p.unary()
	for {
		op, tokens := p.operator()
		if power(op) < least || op == "with" && p.word(p.here()+1) != "{" {
			return left
		}
		at := p.node()
		p.deeper()
		p.skipTo(p.here() + tokens)
		switch op {
		case "is":
			left = &Is{at, left, p.patternOver(powerShift)}
		case "as":
			left = &TypeOp{at, op, p.typeIn(true), left}
		case "switch":
			left = &Match{at, left, p.arms()}
		case "with":
			left = p.untranslated("a with expression", p.after(p.here()))
		case "..":
			left = p.rangeEnd(at)
		case "??":
			left = &Binary{at, op, left, p.binary(powerCoalesce)}
		default:
			left = &Binary{at, op, left, p.binary(power(op) + 1)}
		}
	}
}

func (p *parser) rangeEnd(at Node) Expr {
	if p.startsExpr(p.here()) {
		p.unary()
	}
	return &Untranslated{at, "a range"}
}

func (p *parser) unary() Expr {
	defer p.restore(p.deeper())
	at, i := p.node(), p.here()
	switch op := p.peek(); op {
	case "+", "-", "!", "~", "++", "--", "^":
		return &Unary{Node: at, Op: p.next(), Operand: p.unary()}
	case "throw":
		return &Unary{Node: at, Op: p.next(), Operand: p.binary(powerCoalesce)}
	case "..":
		p.next()
		return p.rangeEnd(at)
	case "&", "*", "ref", "await":
		if op == "await" && !p.startsOperand(i+1) {
			break
		}
		p.next()
		p.unary()
		return &Untranslated{at, map[string]string{"&": "a pointer", "*": "a pointer", "ref": "a ref expression", "await": "await"}[op]}
	case "(":
		if p.startsCast(i) {
			p.next()
			t := p.typ()
			p.expect(")")
			return &TypeOp{at, "cast", t, p.unary()}
		}
	}
	return p.postfix(p.primary())
}

// startsOperand reports whether an expression starts at i with something that cannot continue one.
func (p *parser) startsOperand(i int) bool {
	switch p.word(i) {
	case "+", "-", "++", "--", "&", "*", "^", "[", "..":
		return false
	case "!":
		return p.startsExpr(i + 1)
	case "when", "and", "or", "with":
		return !p.startsOperand(i+1) && p.word(i+1) != "{"
	}
	return p.startsExpr(i)
}

func (p *parser) startsCast(open int) bool {
	closing := p.after(open) - 1
	if p.skipType(open+1) != closing {
		return false
	}
	last := p.word(closing - 1)
	surelyType := IsTypeKeyword(last) || last == "]" || last == "?" || last == "*"
	return p.startsOperand(closing+1) || surelyType && p.startsExpr(closing+1)
}

func (p *parser) postfix(e Expr) Expr {
	defer p.restore(p.depth)
	for {
		p.deeper()
		at, i := p.node(), p.here()
		switch p.peek() {
		case ".", "::":
			p.next()
			e = p.selection(e)
		case "(":
			p.next()
			e = &Call{nodeOf(e, at), e, p.args(")")}
		case "[":
			p.next()
			e = &Index{at, e, p.args("]")}
		case "++", "--", "!":
			e = &Unary{at, p.next(), true, e}
		case "->":
			e = p.untranslated("a pointer", i+2)
		case "?.":
			p.next()
			return &IfPresent{at, e, p.postfix(p.selection(&Present{at}))}
		case "?":
			if p.word(i+1) != "[" || !p.touches(i) {
				return e
			}
			p.next()
			return &IfPresent{at, e, p.postfix(&Present{at})}
		default:
			return e
		}
	}
}

// nodeOf places a call at the name of what it calls.
func nodeOf(callee Expr, otherwise Node) Node {
	switch callee := callee.(type) {
	case *Name:
		return callee.Node
	case *Select:
		return callee.Node
	}
	return otherwise
}

func (p *parser) selection(of Expr) Expr {
	return &Select{p.node(), of, p.ident(), p.typeArgsInExpr()}
}

// typeArgsInExpr takes a '<' for type arguments by the token after their '>', as the language does.
func (p *parser) typeArgsInExpr() []Type {
	if p.peek() != "<" {
		return nil
	}
	if end := p.skipTypeArgs(p.here(), 0); end > 0 {
		switch p.word(end) {
		case "(", ")", "]", "}", ":", ";", ",", ".", "?", "?.", "==", "!=", "|", "^", "&&", "||", "&", "[":
			return p.typeArgs()
		}
	}
	return nil
}

func (p *parser) args(closing string) []*Arg {
	var args []*Arg
	p.list(closing, func() {
		arg := p.namedArg()
		if word := p.peek(); word == "ref" || word == "out" || word == "in" {
			arg.Mode = p.next()
		}
		if arg.Mode == "out" {
			arg.Value = p.declarationOrExpr()
		} else {
			arg.Value = p.expr()
		}
		args = append(args, arg)
	})
	return args
}

func (p *parser) namedArg() *Arg {
	arg := &Arg{}
	if p.isIdent(p.here()) && p.word(p.here()+1) == ":" {
		arg.Name = p.next()
		p.next()
	}
	return arg
}

func (p *parser) declarationOrExpr() Expr {
	name := p.skipType(p.here())
	if name < 0 || !p.isIdent(name) || p.word(name-1) == "*" || p.peek() == "await" {
		return p.expr()
	}
	if next := p.word(name + 1); next != "," && next != ")" && next != "in" || p.startsQuery() && p.word(p.here()-2) != "foreach" {
		return p.expr()
	}
	t := p.typ()
	return &Declaration{p.node(), t, p.next()}
}
