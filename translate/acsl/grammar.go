package acsl

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
)

// Participle parses clauses and declarations. The productions below are parsed by
// hand, by precedence. They fail at once rather than backtrack, which keeps the cost linear.
type (
	termSyntax   interface{ root() *node }
	typeSyntax   interface{ spelled() *typeExpr }
	paramsSyntax interface{ list() []binder }
	terminator   interface{ terminates() }

	binderList []binder
	semicolon  struct{}
)

func (n *node) root() *node            { return n }
func (t *typeExpr) spelled() *typeExpr { return t }
func (b binderList) list() []binder    { return b }
func (semicolon) terminates()          {}

// clause is one clause of a contract, loop or statement.
type clause struct {
	For      []string     `parser:"('for' @Word (',' @Word)* ':')?"`
	Mode     string       `parser:"((?= ('check'|'admit') ('requires'|'ensures'|'exits'|'loop'|'invariant') (?! ':')) @Word)?"`
	Loop     bool         `parser:"@'loop'?"`
	Behavior string       `parser:"( 'behavior' @Word ':'"`
	Cover    string       `parser:"| ( @('complete'|'disjoint') 'behaviors'"`
	Covered  []string     `parser:"    (@Word (',' @Word)*)?"`
	Pure     bool         `parser:"  | @'pure'"`
	Thrown   typeSyntax   `parser:"  | 'signals' '(' @@"`
	Name     string       `parser:"    @Word? ')'"`
	When     termSyntax   `parser:"    @@"`
	Word     string       `parser:"  | @Word"`
	Terms    []termSyntax `parser:"    @@ (',' @@)*"`
	From     []termSyntax `parser:"    ('\\\\from' @@ (',' @@)*)?"`
	Relation string       `parser:"    ('for' @Word)? )"`
	End      terminator   `parser:"  @@ )"`

	at      kernel.Pos
	keyword string // such as "requires" or "loop variant"
	text    string
}

// declaration is a global annotation other than an axiomatic, whose members are parsed one by one.
type declaration struct {
	Definition *definitionSyntax `parser:"  @@"`
	Lemma      *lemmaSyntax      `parser:"| @@"`
	Type       *typeDeclaration  `parser:"| @@"`
	Model      *modelSyntax      `parser:"| @@"`
}

type definitionSyntax struct {
	Result typeSyntax   `parser:"('predicate' | 'inductive' | 'logic' @@)"`
	Name   string       `parser:"@Word"`
	Labels []string     `parser:"((?! '{' 'case') '{' @Word (',' @Word)* '}')?"`
	Params paramsSyntax `parser:"('(' @@ ')')?"`
	Cases  []caseSyntax `parser:"( '{' ('case' @@)+ '}'"`
	Body   termSyntax   `parser:"| ( '=' @@"`
	Reads  []termSyntax `parser:"  | 'reads' @@ (',' @@)* )?"`
	End    terminator   `parser:"  @@ )"`
}

type caseSyntax struct {
	Pos     lexer.Position
	Name    string     `parser:"@Word"`
	Labels  []string   `parser:"('{' @Word (',' @Word)* '}')? ':'"`
	Formula termSyntax `parser:"@@"`
	End     terminator `parser:"@@"`
}

type lemmaSyntax struct {
	Mode    string     `parser:"@('check' | 'admit')?"`
	IsAxiom bool       `parser:"('lemma' | @'axiom')"`
	Claim   caseSyntax `parser:"@@"`
}

type typeDeclaration struct {
	Name  string     `parser:"'type' @Word"`
	Alias typeSyntax `parser:"('=' @@)?"`
	End   terminator `parser:"@@"`
}

type modelSyntax struct {
	Of     typeSyntax     `parser:"'model' @@ '{'"`
	Fields []paramsSyntax `parser:"((?! '}') @@ ';'?)+ '}'"`
}

var (
	clauseParser      = sync.OnceValue(buildParser[clause])
	declarationParser = sync.OnceValue(buildParser[declaration])
)

func buildParser[Production any]() *participle.Parser[Production] {
	return participle.MustBuild[Production](
		participle.Lexer(&tokenStream{}),
		participle.UseLookahead(0),
		participle.ParseTypeWith(func(in *lexer.PeekingLexer) (termSyntax, error) { return (&parser{in: in}).rangeOrTerm(), nil }),
		participle.ParseTypeWith(func(in *lexer.PeekingLexer) (typeSyntax, error) { return (&parser{in: in}).typeName(), nil }),
		participle.ParseTypeWith(func(in *lexer.PeekingLexer) (paramsSyntax, error) { return (&parser{in: in}).params(), nil }),
		participle.ParseTypeWith(func(in *lexer.PeekingLexer) (terminator, error) {
			(&parser{in: in}).expect(";")
			return semicolon{}, nil
		}),
	)
}

// tokenStream feeds participle with tokens that are lexed and expanded already.
type tokenStream struct {
	tokens []Token
	next   int
	isType func(name string) bool
}

func (*tokenStream) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Word": tokenWord}
}

func (*tokenStream) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, errors.New("annotations are read by acsl.Lex")
}

func (s *tokenStream) Next() (lexer.Token, error) {
	i := s.next
	s.next++
	token := s.tokens[min(i, len(s.tokens)-1)]
	at := lexer.Position{Filename: token.File, Line: token.Line, Column: token.Col}
	if i >= len(s.tokens) {
		at.Column += len(token.shown)
		return lexer.EOFToken(at), nil
	}
	// In (x) - y only the meaning of x tells a cast from a subtraction.
	if token.kind == tokenWord && textAt(s.tokens, i-1) == "(" && textAt(s.tokens, i+1) == ")" &&
		slices.Contains([]string{"-", "+", "*", "&"}, textAt(s.tokens, i+2)) && s.isType(token.Text) {
		token.kind = tokenTypeName
	}
	return lexer.Token{Type: token.kind, Value: token.Text, Pos: at}, nil
}

// stream starts to parse tokens, of which there is at least one.
func stream(tokens []Token, isType func(string) bool) *lexer.PeekingLexer {
	in, err := lexer.Upgrade(&tokenStream{tokens: tokens, isType: isType})
	check(tokens[0].Pos, err)
	return in
}

func placeOf(at lexer.Position) kernel.Pos {
	return kernel.Pos{File: at.Filename, Line: at.Line, Col: at.Column}
}

func parseNext[Production any](grammar *participle.Parser[Production], in *lexer.PeekingLexer, what string) *Production {
	start := in.Peek()
	parsed, err := grammar.ParseFromLexer(in, participle.AllowTrailing(true))
	var unexpected *participle.UnexpectedTokenError
	switch {
	case errors.As(err, &unexpected):
		fail(placeOf(unexpected.Position()), "syntax error in %s: unexpected %s", what, describe(&unexpected.Unexpected))
	case err != nil:
		fail(placeOf(start.Pos), "syntax error in %s", what)
	}
	return parsed
}

// parseClauses parses an annotation whose clauses must all have one form.
func parseClauses(a Annotation, form Form, isType func(string) bool) []*clause {
	if len(a.Tokens) == 0 {
		return nil
	}
	if clauses := a.takeParsed(form); clauses != nil {
		return clauses
	}
	var clauses []*clause
	for in := stream(a.Tokens, isType); !in.Peek().EOF(); {
		rest := a.Tokens[in.Cursor():]
		keyword := clauseKeyword(rest, form)
		c := parseNext(clauseParser(), in, "the "+keyword+" clause")
		c.at, c.keyword = rest[0].Pos, keyword
		c.text = written(rest[:len(rest)-(len(a.Tokens)-in.Cursor())-1])
		clauses = append(clauses, c)
	}
	return clauses
}

var formNames = map[Form]string{
	FormContract: "a contract", FormLoop: "a loop annotation", FormStatement: "an assertion",
	FormInvariant: "a class invariant", FormGlobal: "a global annotation",
}

// clauseKeyword names the clause or declaration that starts tokens, and checks that it suits the form.
func clauseKeyword(tokens []Token, form Form) string {
	i := min(keywordIndex(tokens), len(tokens)-1)
	word := tokens[i].Text
	found, known := clauseForms[word]
	switch {
	case !known:
		fail(tokens[i].Pos, "unknown clause %q%s", word, suggestKeyword(word))
	case found != form:
		fail(tokens[i].Pos, "%s cannot stand in %s", word, formNames[form])
	case form == FormLoop:
		return word + " " + textAt(tokens, i+1)
	}
	return word
}

// suggestKeyword names the keyword that is one slip away from word, if there is one.
func suggestKeyword(word string) string {
	best := ""
	for keyword := range clauseForms {
		a, b := word, keyword
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		if len(a) <= 1 && len(b) <= 1 && keyword > best {
			best = keyword
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}
