package syntax

import (
	"strings"
	"unicode/utf16"

	"github.com/alecthomas/participle/v2/lexer"
)

// This file picks the production for a member or a statement by looking ahead.

// Attributes are the attributes before a declaration. Their arguments are passed over, but for those of Conditional.
type Attributes struct{ Names, Conditions []string }

// Parse lets the grammar read attributes.
func (a *Attributes) Parse(lex *lexer.PeekingLexer) error { return fill(a, lex, (*parser).attributes) }

// Parse lets the grammar read a member.
func (m *Member) Parse(lex *lexer.PeekingLexer) error { return fill(m, lex, (*parser).member) }

// Parse lets the grammar read the name of a member.
func (n *MemberName) Parse(lex *lexer.PeekingLexer) error { return fill(n, lex, (*parser).memberName) }

// Parse lets the grammar read the start of a for or using statement.
func (o *Prologue) Parse(lex *lexer.PeekingLexer) error { return fill(o, lex, (*parser).prologue) }

// Parse lets the grammar read the variable of a foreach.
func (d *Declared) Parse(lex *lexer.PeekingLexer) error {
	return fill(d, lex, func(p *parser) *Declared { return &Declared{p.declarationOrExpr()} })
}

// Parse lets the grammar read arguments in parentheses.
func (a *Args) Parse(lex *lexer.PeekingLexer) error {
	return fill(a, lex, func(p *parser) *Args {
		if !p.accept("(") {
			return nil
		}
		return &Args{p.args(")")}
	})
}

func (p *parser) attributes() *Attributes {
	if p.peek() != "[" {
		return nil
	}
	found := &Attributes{}
	for p.peek() == "[" {
		end := p.after(p.here())
		for i := p.here() + 1; i < end; i++ {
			if p.word(i) == "(" {
				i = p.after(i) - 1
			} else if p.isIdent(i) && p.word(i+1) != "." && p.word(i+1) != ":" {
				name := strings.TrimSuffix(strings.TrimPrefix(p.word(i), "@"), "Attribute")
				if found.Names = append(found.Names, name); name == "Conditional" {
					found.Conditions = append(found.Conditions, p.plainString(i+1))
				}
			}
		}
		p.skipTo(end)
	}
	return found
}

// plainString returns the text of the argument list at i, if that is one string literal, and otherwise "".
func (p *parser) plainString(i int) string {
	if p.token(i+1).Type != tokenString || p.word(i+2) != ")" {
		return ""
	}
	return string(utf16.Decode(Text(p.word(i + 1)[1:]).Units()))
}

func (p *parser) isModifier(i int) bool {
	switch p.word(i) {
	case "public", "private", "protected", "internal", "static", "virtual", "override", "abstract", "sealed",
		"readonly", "const", "new", "extern", "volatile", "unsafe", "event", "fixed":
		return true
	case "ref":
		return p.word(i+1) == "struct" || p.word(i+1) == "partial"
	case "global":
		return p.word(i+1) == "using"
	case "partial", "async", "required", "file":
		return p.token(i+1).Type == tokenKeyword || p.startsDeclaration(i+1)
	}
	return false
}

// startsDeclaration reports whether a type and a name follow.
func (p *parser) startsDeclaration(i int) bool {
	end := p.skipType(i)
	return end > 0 && p.isIdent(end)
}

func (p *parser) atEndOfList() bool {
	return p.peek() == "}" || p.peek() == ghostEnd || p.lex.Peek().EOF()
}

func (p *parser) member() *Member {
	if p.atEndOfList() {
		return nil
	}
	if at := p.node(); p.accept(";") {
		return &Member{Node: at}
	}
	if p.depth == 0 && p.startsTopLevelStatement() {
		return p.topLevelProgram()
	}
	defer p.restore(p.deeper())
	m := &Member{}
	for {
		if p.lex.Peek().Type == tokenAnnotation {
			m.Notes = append(m.Notes, &Note{p.node(), p.next()})
		} else if found := p.attributes(); found != nil {
			m.Attributes, m.Conditions = append(m.Attributes, found.Names...), append(m.Conditions, found.Conditions...)
		} else {
			break
		}
	}
	m.Node = p.node()
	if p.atEndOfList() {
		return m
	}
	for p.isModifier(p.here()) {
		m.Modifiers = append(m.Modifiers, p.next())
	}
	start := p.here()
	m.Decl = p.declaration()
	m.Tokens = p.tokens[start:p.here()]
	return m
}

// startsTopLevelStatement reports whether what follows, outside every type and namespace, declares none.
func (p *parser) startsTopLevelStatement() bool {
	i := p.here()
	for p.token(i).Type == tokenAnnotation || p.isModifier(i) || p.word(i) == "[" {
		if i++; p.word(i-1) == "[" {
			i = p.after(i - 1)
		}
	}
	switch p.word(i) {
	case "using":
		name := p.skipType(i + 1)
		return p.word(i+1) == "(" || name > 0 && p.isIdent(name)
	case "namespace", "class", "struct", "interface", "enum", "delegate", "record", ";", "}", "":
		return false
	}
	return true
}

// topLevelProgram makes the statements at the top of a file into the method Program.Main, as the language does.
func (p *parser) topLevelProgram() *Member {
	at, start := p.node(), p.here()
	body, result := &Block{Node: at}, "void"
	for p.startsTopLevelStatement() {
		stmt, found := p.optionalStmt()
		if !found {
			p.unexpected("a statement")
		}
		if jump, ok := stmt.(*Jump); ok && jump.Keyword == "return" && jump.Value != nil {
			result = "int"
		}
		body.Stmts = append(body.Stmts, stmt)
	}
	args := &Param{Node: at, Type: &ArrayType{at, &Name{Node: at, Name: "string"}, 1}, Name: "args"}
	main := &Method{Node: at, Result: &Name{Node: at, Name: result}, Name: &MemberName{Node: at, Name: "Main"}, Params: &Params{[]*Param{args}}, Body: &Body{Block: body}}
	tokens := p.tokens[start:p.here()]
	program := &TypeDecl{Node: at, Keyword: "class", Name: "Program", Members: []*Member{{Node: at, Modifiers: []string{"static"}, Decl: main, Tokens: tokens}}}
	return &Member{Node: at, Modifiers: []string{"partial"}, Decl: program, Tokens: tokens}
}

func (p *parser) declaration() Decl {
	i := p.here()
	switch word, next := p.word(i), p.word(i+1); word {
	case "using":
		return byGrammar[Using](p)
	case "namespace":
		return byGrammar[Namespace](p)
	case "class", "struct", "interface":
		return byGrammar[TypeDecl](p)
	case "record":
		if p.isIdent(i+1) || next == "class" || next == "struct" {
			return byGrammar[TypeDecl](p)
		}
	case "enum":
		return byGrammar[EnumDecl](p)
	case "delegate":
		return byGrammar[DelegateDecl](p)
	case "implicit", "explicit":
		return byGrammar[Operator](p)
	case "~":
		return byGrammar[Constructor](p)
	case ghostStart:
		return byGrammar[GhostMembers](p)
	case "get", "set", "init", "add", "remove":
		if next == ";" || next == "{" || next == "=>" {
			return byGrammar[Accessor](p)
		}
	}
	if p.isIdent(i) && p.word(i+1) == "(" {
		return byGrammar[Constructor](p)
	}
	name := p.skipType(i)
	if name < 0 {
		p.unexpected("a declaration")
	}
	if p.word(name) == "operator" {
		return byGrammar[Operator](p)
	}
	last := p.lastNamePart(name)
	switch next := p.word(last + 1); {
	case next == "{" || next == "=>" || p.word(last) == "this":
		return byGrammar[Property](p)
	case next == "(" || next == "<":
		return byGrammar[Method](p)
	}
	variables := byGrammar[Variables](p)
	p.expect(";")
	return variables
}

// lastNamePart returns the index of the last identifier of a member's name.
func (p *parser) lastNamePart(i int) int {
	for p.isIdent(i) {
		dot := i + 1
		if p.word(dot) == "<" {
			dot = p.skipTypeArgs(dot, 0)
		}
		if dot < 0 || p.word(dot) != "." && p.word(dot) != "::" {
			break
		}
		i = dot + 1
	}
	return i
}

func (p *parser) memberName() *MemberName {
	name := &MemberName{}
	if last := p.lastNamePart(p.here()); last > p.here() {
		name.Interface = p.qualifiedName(last - 1)
		p.expect(".")
	}
	if name.Node = p.node(); p.peek() == "this" {
		name.Name = p.next()
	} else {
		name.Name = p.ident()
	}
	return name
}

func (p *parser) prologue() *Prologue {
	if p.startsLocals() {
		return &Prologue{Vars: byGrammar[Variables](p)}
	}
	prologue := &Prologue{}
	for more := p.peek() != ";"; more; more = p.accept(",") {
		prologue.Exprs = append(prologue.Exprs, p.expr())
	}
	return prologue
}

func (p *parser) startsLocals() bool {
	name := p.skipType(p.here())
	if name < 0 || !p.isIdent(name) || p.peek() == "await" {
		return false
	}
	next := p.word(name + 1)
	return next == "=" || next == ";" || next == "," || p.word(name-1) != "?" && p.word(name-1) != "*" && next != "(" && next != "<"
}

func (p *parser) startsLocalFunction() bool {
	i := p.here()
	for p.word(i) == "static" || p.word(i) == "unsafe" || p.word(i) == "async" && p.isModifier(i) {
		i++
	}
	name := p.skipType(i)
	if name < 0 || !p.isIdent(name) {
		return false
	}
	open := name + 1
	if p.word(open) == "<" {
		open = p.skipTypeArgs(open, 0)
	}
	if open < 0 || p.word(open) != "(" {
		return false
	}
	next := p.word(p.after(open))
	return next == "{" || next == "=>" || next == "where"
}

func (p *parser) optionalStmt() (Stmt, bool) {
	i := p.here()
	if p.atEndOfList() || p.peek() == "case" || p.peek() == "default" && p.word(i+1) == ":" {
		return nil, false
	}
	defer p.restore(p.deeper())
	if stmt := p.keywordStmt(p.word(i), p.word(i+1)); stmt != nil {
		return stmt, true
	}
	switch {
	case p.token(i).Type == tokenAnnotation:
		return byGrammar[Annotated](p), true
	case p.isIdent(i) && p.word(i+1) == ":":
		return byGrammar[Labeled](p), true
	case p.startsLocalFunction():
		return byGrammar[LocalFunction](p), true
	case p.startsLocals():
		return byGrammar[LocalDecl](p), true
	}
	return byGrammar[ExprStmt](p), true
}

func (p *parser) keywordStmt(word, next string) Stmt {
	switch word {
	case "{":
		return byGrammar[Block](p)
	case ghostStart:
		return byGrammar[Ghost](p)
	case "if":
		return byGrammar[If](p)
	case "while":
		return byGrammar[While](p)
	case "do":
		return byGrammar[Do](p)
	case "for":
		return byGrammar[For](p)
	case "foreach":
		return byGrammar[Foreach](p)
	case "switch":
		return byGrammar[Switch](p)
	case "break", "continue", "return", "throw":
		return byGrammar[Jump](p)
	case "goto":
		return byGrammar[Goto](p)
	case "try":
		return byGrammar[Try](p)
	case "const":
		return byGrammar[LocalDecl](p)
	case "using", "lock", "fixed":
		if next != "(" && word == "using" {
			return byGrammar[LocalDecl](p)
		}
		return byGrammar[Scoped](p)
	case "checked", "unchecked", "unsafe":
		if next == "{" {
			return byGrammar[Scoped](p)
		}
	case "yield":
		if next == "return" || next == "break" {
			return byGrammar[Yield](p)
		}
	case "await":
		if next == "using" || next == "foreach" {
			await := p.untranslated("await", p.here()+1)
			p.optionalStmt()
			return &ExprStmt{await.Node, await}
		}
	}
	return nil
}
