package syntax

import (
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
)

// Limits on the shape of a program, which keep every later walk of its tree within the stack.
const (
	// MaxNesting limits how deep brackets nest.
	MaxNesting = 500
	// MaxDepth limits the depth of the tree, where a chain of operators or of else-ifs counts link by link.
	MaxDepth = 20000
)

// parser is the state of one parse. It reports bad input by panicking with a diagnostic.
type parser struct {
	tokens []lexer.Token
	lex    *lexer.PeekingLexer // the one that the grammar handed over last
	depth  int
	// noLambda is the index of a "=>" that ends a switch arm's guard, and so starts no lambda.
	noLambda int
}

// The grammar calls back with nothing but a lexer, so parses take turns at one parser.
var (
	turn    sync.Mutex
	current *parser
)

type tokenDefinition struct{}

func (tokenDefinition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Ident": tokenIdent, "Keyword": tokenKeyword, "Annotation": tokenAnnotation}
}

func (tokenDefinition) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, errors.ErrUnsupported
}

type tokenStream struct{ rest []lexer.Token }

func (s *tokenStream) Next() (lexer.Token, error) {
	token := s.rest[0]
	s.rest = s.rest[1:]
	return token, nil
}

// production makes the nodes that the parser picks by lookahead known to the grammar.
type production interface{ Place() kernel.Pos }

var (
	grammarOnce sync.Once
	grammar     *participle.Parser[File]
)

func buildGrammar() {
	grammar = participle.MustBuild[File](
		participle.Lexer(tokenDefinition{}), participle.UseLookahead(0),
		participle.ParseTypeWith(callback((*parser).optionalExpr)),
		participle.ParseTypeWith(callback((*parser).optionalType)),
		participle.ParseTypeWith(callback((*parser).optionalStmt)),
		participle.ParseTypeWith(callback(func(p *parser) (Pattern, bool) { return p.pattern(), true })),
		participle.Union[production](
			&Using{}, &Namespace{}, &TypeDecl{}, &EnumDecl{}, &DelegateDecl{}, &Constructor{}, &Operator{},
			&Property{}, &Accessor{}, &GhostMembers{}, &Annotated{}, &Ghost{}, &LocalDecl{}, &LocalFunction{},
			&ExprStmt{}, &If{}, &While{}, &Do{}, &For{}, &Foreach{}, &Switch{}, &Jump{}, &Goto{}, &Labeled{},
			&Try{}, &Scoped{}, &Yield{}))
}

// callback adapts a method of the parser to the grammar.
func callback[N any](parse func(*parser) (N, bool)) func(*lexer.PeekingLexer) (N, error) {
	return func(lex *lexer.PeekingLexer) (N, error) {
		outer := current.lex
		current.lex = lex
		node, found := parse(current)
		current.lex = outer
		if !found {
			return node, participle.NextMatch
		}
		return node, nil
	}
}

// fill is [callback] for a node that parses itself.
func fill[N any](node *N, lex *lexer.PeekingLexer, parse func(*parser) *N) error {
	parsed, err := callback(func(p *parser) (*N, bool) {
		parsed := parse(p)
		return parsed, parsed != nil
	})(lex)
	if err == nil {
		*node = *parsed
	}
	return err
}

// byGrammar parses one production of the grammar.
func byGrammar[N any](p *parser) *N {
	rule, err := participle.ParserForProduction[N](grammar)
	if err != nil {
		panic(err)
	}
	node, err := rule.ParseFromLexer(p.lex, participle.AllowTrailing(true))
	var unexpected *participle.UnexpectedTokenError
	if errors.As(err, &unexpected) {
		_, expected, _ := strings.Cut(unexpected.Message(), "(expected ")
		expected, _, _ = strings.Cut(strings.TrimSuffix(expected, ")"), " ")
		unexpectedToken(unexpected.Unexpected, describeRule(expected))
	} else if err != nil {
		p.unexpected("")
	}
	return node
}

func describeRule(rule string) string {
	if strings.HasPrefix(rule, `"`) && strings.HasSuffix(rule, `"`) {
		return rule
	}
	return map[string]string{
		"Expr": "an expression", "Stmt": "a statement", "Type": "a type", "<ident>": "a name", "Block": `"{"`,
		"Body": "a body", "Params": `"("`,
	}[rule]
}

func unexpectedToken(token lexer.Token, expected string) {
	found := `"` + token.Value + `"`
	switch token.Type {
	case lexer.EOF:
		found = "end of file"
	case tokenString, tokenChar:
		found = "literal"
	case tokenAnnotation:
		fail(place(token.Pos), "this annotation attaches to nothing: put it before a member or a statement")
	}
	if expected != "" {
		found += "; expected " + expected
	}
	fail(place(token.Pos), "syntax error: unexpected %s", found)
}

// Parse reads text that starts at a place. The symbols in defines are those that #if sees.
func Parse(text string, at kernel.Pos, defines []string) (file *File, err error) {
	turn.Lock()
	defer turn.Unlock()
	defer func() {
		current = nil
		switch fault := recover().(type) {
		case nil:
		case *kernel.Diagnostic:
			file, err = nil, fault
		default:
			panic(fault)
		}
	}()
	s := scanner{text: text, at: at, defined: map[string]bool{}, tokens: make([]lexer.Token, 0, min(len(text)/4, 1<<20))}
	for _, symbol := range defines {
		s.defined[symbol] = true
	}
	s.scanAll()
	s.emit(lexer.EOF, "", s.at)
	matchBrackets(s.tokens)
	lex, err := lexer.Upgrade(&tokenStream{s.tokens})
	if err != nil {
		return nil, err
	}
	grammarOnce.Do(buildGrammar)
	current = &parser{tokens: s.tokens, lex: lex}
	file = byGrammar[File](current)
	if !lex.Peek().EOF() {
		current.unexpected("")
	}
	file.Warnings, file.Path, file.Defined = s.warnings, at.File, s.defined
	return file, nil
}

func (p *parser) here() int { return p.lex.Cursor() }

func (p *parser) token(i int) *lexer.Token { return &p.tokens[min(i, len(p.tokens)-1)] }

func (p *parser) word(i int) string { return p.token(i).Value }

func (p *parser) isIdent(i int) bool { return p.token(i).Type == tokenIdent }

// after returns the index after the bracket that closes the one at i.
func (p *parser) after(i int) int { return p.tokens[i].Pos.Offset + 1 }

// touches reports whether the one-character token at i has no blank after it.
func (p *parser) touches(i int) bool {
	a, b := p.token(i).Pos, p.token(i+1).Pos
	return a.Line == b.Line && a.Column+1 == b.Column
}

func (p *parser) peek() string { return p.lex.Peek().Value }

func (p *parser) node() Node { return Node{p.lex.Peek().Pos} }

func (p *parser) next() string { return p.lex.Next().Value }

func (p *parser) skipTo(i int) {
	for p.here() < i && !p.lex.Peek().EOF() {
		p.next()
	}
}

func (p *parser) accept(word string) bool {
	if p.peek() != word {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(word string) {
	if !p.accept(word) {
		p.unexpected(`"` + word + `"`)
	}
}

func (p *parser) ident() string {
	if !p.isIdent(p.here()) {
		p.unexpected("a name")
	}
	return p.next()
}

func (p *parser) unexpected(expected string) { unexpectedToken(*p.lex.Peek(), expected) }

// deeper counts a level of the tree, and returns the depth to restore afterwards.
func (p *parser) deeper() int {
	if p.depth++; p.depth > MaxDepth {
		fail(p.node().Place(), "the code nests deeper than the limit of %d", MaxDepth)
	}
	return p.depth - 1
}

func (p *parser) restore(depth int) { p.depth = depth }

// untranslated passes over the tokens before index end.
func (p *parser) untranslated(what string, end int) *Untranslated {
	node := &Untranslated{p.node(), what}
	p.skipTo(end)
	return node
}

// list parses items separated by commas, up to and including a closing token. Only ')' may not follow a comma.
func (p *parser) list(closing string, item func()) {
	for first := true; !p.accept(closing); first = false {
		if !first {
			if !p.accept(",") {
				p.unexpected(`"` + closing + `"`)
			}
			if closing != ")" && p.accept(closing) {
				return
			}
		}
		item()
	}
}
