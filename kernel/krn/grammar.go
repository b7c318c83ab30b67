package krn

import (
	"errors"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
)

// Version is the number in the header of the text that this package reads and writes.
const Version = 1

// maxNesting bounds blocks and expressions, so that no input exhausts the stack.
const maxNesting = 10000

type file struct {
	Items []*item `parser:"@@*"`
}

// item is a declaration, a clause or a statement.
type item struct {
	Pos      lexer.Position
	Modifier string  `parser:"(?! '}' | EOF) @Modifier?"`
	Keyword  string  `parser:"@Keyword?"`
	Operands []*expr `parser:"(@@ (',' @@)*)?"`
	Value    *expr   `parser:"(':=' @@)?"`
	Kind     *expr   `parser:"('as' @@)?"`
	Text     *string `parser:"@String?"`
	Place    *place  `parser:"('at' @@)?"`
	Block    *block  `parser:"(';' | @@"`
	Else     *block  `parser:"('else' @@)?)"`
}

type block struct {
	Items []*item `parser:"'{' @@* '}'"`
}

type place struct {
	File *string `parser:"(@String ':')?"`
	Line int     `parser:"@Number"`
	Col  int     `parser:"':' @Number"`
}

// form says which parts an item may have.
type form struct {
	least, most int // operands
	modifiers   []string
	value       bool
	kind        bool
	text        bool
	block       bool
}

const many = 1 << 30

var (
	modes      = []string{"check", "admit"}
	clauseForm = form{least: 1, most: 1, modifiers: modes, kind: true, text: true}
	callForm   = form{least: 1, most: many, value: true, text: true, block: true}
	oneOperand = form{least: 1, most: 1}
	listForm   = form{most: many}
)

// forms has an entry for each keyword. An item with none is an assignment or a metainstruction.
var forms = map[string]form{
	"": {least: 1, most: 1, modifiers: []string{"silent"}, value: true},

	"kernel": {least: 1, most: 2}, "global": {least: 1, most: many}, "width": {least: 2, most: 2}, "const": {least: 1, most: many},
	"class": {least: 3, most: 3}, "fixed": listForm, "unframed": listForm, "warning": {text: true}, "opaque": {block: true}, "let": {least: 1, most: 1, value: true},
	"function": {least: 1, most: 1, block: true}, "define": oneOperand, "case": {least: 1, most: 1, text: true},
	"lemma": {least: 1, most: 1, modifiers: modes, text: true, block: true}, "states": oneOperand, "uses": listForm, "variables": listForm,

	"proc": {least: 1, most: 1, text: true, block: true}, "returns": listForm, "var": listForm, "inline": {}, "modular": {}, "unverified": {},
	"model": {text: true}, "usual": listForm, "split": {block: true}, "contract": {block: true}, "body": {block: true},
	"collective": {block: true}, "agree": listForm, "exchanged": listForm,

	"requires": clauseForm, "entry": clauseForm, "ensures": clauseForm, "decreases": clauseForm, "terminates": clauseForm,
	"invariant": clauseForm, "variant": clauseForm, "assigns": listForm, "passive": listForm, "sets": listForm, "allocates": {}, "chosen": {},

	"assert": clauseForm, "assume": {least: 1, most: 2, text: true}, "havoc": listForm, "choose": {most: many, text: true},
	"call": callForm, "virtual": callForm, "delegate": callForm, "on": oneOperand, "covered": {}, "target": {least: 1, most: many},
	"if": {least: 1, most: 1, block: true}, "goto": oneOperand, "label": {least: 1, most: 1, block: true},
	"mark": oneOperand, "return": {}, "unsupported": {text: true},
}

// wordKind names the token type of a word that is not an identifier, or returns "".
func wordKind(word string) string {
	if _, ok := forms[word]; ok {
		return "Keyword"
	}
	switch word {
	case "check", "admit", "silent":
		return "Modifier"
	case "as", "at", "else", "in":
		return "Punct"
	}
	return ""
}

var loadLexer = sync.OnceValue(func() *lexer.StatefulDefinition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+|//[^\n]*`},
		{Name: "Ident", Pattern: identifier},
		{Name: "Punct", Pattern: `[(),;{}@+*/]|==>|[:=!<>]=|::|&&|\|\||\.\.|[-:!<>]`},
		{Name: "Number", Pattern: `\d+(?:\.\d+)?(?:e[-+]?\d+)?`},
		{Name: "String", Pattern: `"(?:\\.|[^"\\\n])*"`},
		{Name: "Quoted", Pattern: "`[^`\n]*`"},
		// These match nothing: words get their types from wordKind.
		{Name: "Keyword", Pattern: `\b\B`}, {Name: "Modifier", Pattern: `\b\B`},
	})
})

const identifier = `[A-Za-z_$][\w$]*(?:\.[\w$]+)*`

var loadParser = sync.OnceValue(func() *participle.Parser[file] {
	return participle.MustBuild[file](participle.Lexer(loadLexer()), participle.UseLookahead(0))
})

func is(token *lexer.Token, kind string) bool { return token.Type == loadLexer().Symbols()[kind] }

// words classifies the words of a token stream, and refuses blocks that nest too deep.
type words struct {
	lexer.Lexer
	depth  int
	inItem bool // the next word cannot be a keyword
}

func (w *words) Next() (lexer.Token, error) {
	token, err := w.Lexer.Next()
	switch {
	case err != nil:
	case is(&token, "Ident") && wordKind(token.Value) != "" && (!w.inItem || wordKind(token.Value) == "Punct"):
		token.Type = loadLexer().Symbols()[wordKind(token.Value)]
	case token.Value == "{":
		if w.depth++; w.depth > maxNesting {
			err = participle.Errorf(token.Pos, "blocks nest more than %d deep", maxNesting)
		}
	case token.Value == "}":
		w.depth--
	}
	w.inItem = !is(&token, "Modifier") && token.Value != ";" && token.Value != "{" && token.Value != "}"
	return token, err
}

func parseFile(name, text string) (parsed *file, err error) {
	raw, err := loadLexer().LexString(name, text)
	if err != nil {
		return nil, err
	}
	tokens, err := lexer.Upgrade(&words{Lexer: raw})
	if err == nil {
		parsed, err = loadParser().ParseFromLexer(tokens)
	}
	if refusal, ok := errors.AsType[participle.Error](err); ok {
		return nil, kernel.Errorf(position(refusal.Position()), "%s", refusal.Message())
	}
	return parsed, err
}

func position(p lexer.Position) kernel.Pos {
	return kernel.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
}
