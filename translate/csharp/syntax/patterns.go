package syntax

func (p *parser) pattern() Pattern { return p.patternOver(powerBitOr) }

// patternOver parses a pattern whose constants use operators of at least some power.
func (p *parser) patternOver(least int) Pattern {
	return p.joined("or", func() Pattern {
		return p.joined("and", func() Pattern { return p.simplePattern(least) })
	})
}

func (p *parser) joined(op string, operand func() Pattern) Pattern {
	defer p.restore(p.depth)
	left := operand()
	for at := p.node(); p.accept(op); at = p.node() {
		p.deeper()
		left = &LogicPattern{at, op, left, operand()}
	}
	return left
}

func (p *parser) simplePattern(least int) Pattern {
	defer p.restore(p.deeper())
	at, i := p.node(), p.here()
	switch p.peek() {
	case "not":
		return &LogicPattern{Node: at, Op: p.next(), Left: p.simplePattern(least)}
	case "<", "<=", ">", ">=":
		return &ValuePattern{at, p.next(), p.binary(powerShift)}
	case "[":
		return p.untranslatedPattern("a list pattern", i)
	case "{":
		return p.typePattern(&TypePattern{Node: at})
	case "(":
		if p.startsCast(i) || power(p.word(p.after(i))) >= powerShift {
			break
		}
		p.next()
		inner := p.pattern()
		if p.accept(")") {
			return inner
		}
		return p.untranslatedPattern("a positional pattern", i)
	}
	if end := p.skipName(i, 0); end > 0 && p.word(end) == "(" && p.peek() != "nameof" {
		return p.untranslatedPattern("a positional pattern", end)
	} else if end > 0 && (p.word(end) == "{" || p.isDesignation(end) || p.rankAt(end) > 0 || p.word(end-1) == ">") ||
		IsTypeKeyword(p.peek()) && p.word(i+1) != "." {
		return p.typePattern(&TypePattern{Node: at, Type: p.typeIn(true)})
	}
	return &ValuePattern{at, "==", p.binary(least)}
}

func (p *parser) isDesignation(i int) bool {
	return p.isIdent(i) && p.word(i) != "when" && p.word(i) != "and" && p.word(i) != "or"
}

func (p *parser) untranslatedPattern(what string, open int) Pattern {
	pattern := p.untranslated(what, p.after(open))
	p.typePattern(&TypePattern{})
	return pattern
}

func (p *parser) typePattern(pattern *TypePattern) Pattern {
	if p.accept("{") {
		p.list("}", func() {
			member := p.selection(&Present{p.node()})
			for p.accept(".") {
				p.deeper()
				member = p.selection(member)
			}
			p.expect(":")
			pattern.Properties = append(pattern.Properties, &PropertyPattern{member, p.pattern()})
		})
	}
	if p.isDesignation(p.here()) {
		pattern.Name = p.next()
	}
	return pattern
}

func (p *parser) arms() []*Arm {
	var arms []*Arm
	p.expect("{")
	p.list("}", func() {
		arm := &Arm{Pattern: p.pattern()}
		if p.accept("when") {
			if p.noLambda = p.here() + 1; p.peek() == "(" {
				p.noLambda = p.after(p.here())
			}
			arm.When = p.expr()
		}
		p.expect("=>")
		arm.Value = p.expr()
		arms = append(arms, arm)
	})
	return arms
}
