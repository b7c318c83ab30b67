package syntax

func (p *parser) primary() Expr {
	at, i := p.node(), p.here()
	switch token := p.token(i); token.Type {
	case tokenNumber:
		return &Literal{at, p.next()}
	case tokenString, tokenChar:
		return &StringLiteral{at, Text(p.next()[1:]), token.Type == tokenChar}
	case tokenIdent:
		return p.identifier()
	}
	switch word := p.peek(); word {
	case "true", "false", "null":
		return &Literal{at, p.next()}
	case "this", "base":
		return &Name{Node: at, Name: p.next()}
	case "(":
		return p.parenthesised()
	case "[":
		items := &Collection{Node: at}
		p.next()
		p.list("]", func() { items.Items = append(items.Items, p.expr()) })
		return items
	case rawString:
		return p.untranslated("a raw string literal", i+1)
	case undecodedLiteral:
		return p.untranslated("a literal with a byte that is not UTF-8: save the file as UTF-8", i+1)
	case formatStart:
		return p.interpolation()
	case "new":
		return p.creation()
	case "stackalloc":
		p.creation()
		return &Untranslated{at, word}
	case "checked", "unchecked":
		p.next()
		p.expect("(")
		operand := p.expr()
		p.expect(")")
		return &Unary{Node: at, Op: word, Operand: operand}
	case "typeof", "sizeof", "default":
		e := &TypeOp{Node: at, Op: p.next()}
		if word != "default" || p.peek() == "(" {
			p.expect("(")
			e.Type = p.typ()
			p.expect(")")
		}
		return e
	case "delegate":
		p.next()
		lambda := &Lambda{Node: at}
		if p.peek() == "(" {
			lambda.Params = byGrammar[Params](p)
		}
		lambda.Body = &Body{Block: byGrammar[Block](p)}
		return lambda
	}
	if !IsTypeKeyword(p.peek()) {
		p.unexpected("an expression")
	}
	return &Name{Node: at, Name: p.next()}
}

func (p *parser) identifier() Expr {
	i := p.here()
	if p.startsQuery() {
		return p.untranslated("a query expression", p.endOfQuery(i))
	}
	if p.peek() == "var" && p.word(i+1) == "(" && (p.word(p.after(i+1)) == "=" || p.word(p.after(i+1)) == "in") {
		return p.designation(&Name{Node: p.node(), Name: p.next()})
	}
	name := p.firstName()
	name.TypeArgs = p.typeArgsInExpr()
	return name
}

// designation parses the names after "var" in a deconstruction.
func (p *parser) designation(implicit Type) Expr {
	at := p.node()
	if !p.accept("(") {
		return &Declaration{at, implicit, p.ident()}
	}
	tuple := &Tuple{Node: at}
	p.list(")", func() { tuple.Elems = append(tuple.Elems, &Arg{Value: p.designation(implicit)}) })
	return tuple
}

func (p *parser) startsQuery() bool {
	i := p.here()
	if p.peek() != "from" {
		return false
	}
	name := p.skipType(i + 1)
	return p.isIdent(i+1) && p.word(i+2) == "in" || name > 0 && p.isIdent(name) && p.word(name+1) == "in"
}

func (p *parser) endOfQuery(i int) int {
	for selected := false; i < len(p.tokens); i++ {
		switch p.word(i) {
		case "(", "[", "{":
			i = p.after(i) - 1
		case "<":
			i = max(i, p.skipTypeArgs(i, 0)-1)
		case "select", "group", "into":
			selected = p.word(i) != "into"
		case ",":
			if selected {
				return i
			}
		case ";", ")", "]", "}":
			return i
		}
	}
	return i
}

func (p *parser) parenthesised() Expr {
	tuple := &Tuple{Node: p.node()}
	p.next()
	if p.peek() == ")" {
		p.unexpected("an expression")
	}
	p.list(")", func() {
		elem := p.namedArg()
		elem.Value = p.declarationOrExpr()
		tuple.Elems = append(tuple.Elems, elem)
	})
	if len(tuple.Elems) == 1 {
		return &Unary{Node: tuple.Node, Op: "()", Operand: tuple.Elems[0].Value}
	}
	return tuple
}

func (p *parser) interpolation() Expr {
	e := &Interpolation{Node: p.node()}
	for p.next(); !p.accept(formatEnd); {
		if !p.accept("{") {
			e.Parts = append(e.Parts, p.primary())
			continue
		}
		part := p.expr()
		if p.peek() == formatSpec {
			part = p.untranslated("a format in an interpolated string", p.here()+1)
		}
		p.expect("}")
		e.Parts = append(e.Parts, part)
	}
	return e
}

func (p *parser) lambda() Expr {
	at, i := p.node(), p.here()
	async := p.word(i) == "async" && (p.isIdent(i+1) || p.word(i+1) == "(" || p.word(i+1) == "delegate")
	if async || p.word(i) == "static" {
		i++
	}
	arrow := i + 1
	if p.word(i) == "(" {
		arrow = p.after(i)
	} else if async && p.word(i) == "delegate" {
		p.next()
		p.primary()
		return &Untranslated{at, "async"}
	} else if !p.isIdent(i) {
		return nil
	}
	if p.word(arrow) != "=>" || arrow == p.noLambda {
		return nil
	}
	p.skipTo(i)
	lambda := &Lambda{Node: at, Body: &Body{}}
	if p.isIdent(i) {
		lambda.Params = &Params{[]*Param{{Node: p.node(), Name: p.next()}}}
	} else {
		lambda.Params = byGrammar[Params](p)
	}
	if p.expect("=>"); p.peek() == "{" {
		lambda.Body.Block = byGrammar[Block](p)
	} else {
		lambda.Body.Value = p.expr()
	}
	if async {
		return &Untranslated{at, "async"}
	}
	return lambda
}

func (p *parser) creation() Expr {
	at := p.node()
	p.next()
	i := p.here()
	if p.peek() == "{" {
		return p.untranslated("an anonymous type", p.after(i))
	}
	if rank := p.rankAt(i); rank > 0 {
		p.skipTo(p.after(i))
		return &NewArray{Node: at, Rank: rank, Init: p.braces()}
	}
	e := &New{Node: at}
	if end := p.skipType(i); p.peek() != "(" || end > 0 && (p.word(end) == "[" || p.word(end-1) == "]") {
		e.Type = p.typ()
	}
	if array, ok := e.Type.(*ArrayType); ok {
		return &NewArray{Node: at, Elem: array.Elem, Rank: array.Rank, Init: p.braces()}
	}
	if p.accept("[") {
		array := &NewArray{Node: at}
		p.list("]", func() { array.Sizes = append(array.Sizes, p.expr()) })
		array.Rank, array.Elem = len(array.Sizes), p.ranks(e.Type)
		if p.peek() == "{" {
			array.Init = p.braces()
		}
		return array
	}
	if p.peek() != "{" {
		p.expect("(")
		e.Args = p.args(")")
	}
	if p.peek() == "{" {
		e.Init = p.braces()
	}
	return e
}

func (p *parser) braces() *Braces {
	braces := &Braces{Node: p.node()}
	p.expect("{")
	p.list("}", func() { braces.Items = append(braces.Items, p.initialiser()) })
	return braces
}

func (p *parser) initialiser() Expr {
	defer p.restore(p.deeper())
	at, i := p.node(), p.here()
	var target Expr
	switch {
	case p.peek() == "{":
		return p.braces()
	case p.isIdent(i) && p.word(i+1) == "=":
		target = &Name{Node: at, Name: p.next()}
	case p.peek() == "[" && p.word(p.after(i)) == "=":
		p.next()
		target = &Index{at, &Present{at}, p.args("]")}
	default:
		return p.expr()
	}
	p.next()
	return &Assign{at, "", target, p.initialiser()}
}
