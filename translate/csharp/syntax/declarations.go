package syntax

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
)

// Node gives a piece of syntax its place.
type Node struct{ Pos lexer.Position }

// Place returns where the node starts, or where its operator or name stands.
func (n Node) Place() kernel.Pos { return place(n.Pos) }

func place(p lexer.Position) kernel.Pos {
	return kernel.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
}

// File is a compilation unit.
type File struct {
	Members  []*Member `parser:"@@*"`
	Warnings []kernel.Diagnostic
	Path     string
	// Defined holds the symbols of conditional compilation.
	Defined map[string]bool
}

// Note is an annotation comment, with its delimiters.
type Note struct {
	Node
	Text string `parser:"@Annotation"`
}

// Member is anything declared in a file, namespace or type, with what precedes it.
type Member struct {
	Node
	Notes      []*Note
	Attributes []string // by their last name, without the suffix Attribute
	Conditions []string // the symbols of its Conditional attributes, with "" for one that cannot be read
	Modifiers  []string
	Decl       Decl // nil if the notes stand before nothing
	// Tokens are those of the declaration.
	Tokens []lexer.Token
}

// Has reports whether the member has a modifier.
func (m *Member) Has(modifier string) bool { return slices.Contains(m.Modifiers, modifier) }

// Holds reports whether a word occurs in the declaration.
func (m *Member) Holds(word string) bool {
	return slices.ContainsFunc(m.Tokens, func(token lexer.Token) bool { return token.Value == word })
}

// Names returns the identifiers in the declaration, with repeats.
func (m *Member) Names() []string {
	var names []string
	for _, token := range m.Tokens {
		if token.Type == tokenIdent {
			names = append(names, token.Value)
		}
	}
	return names
}

// Decl is a pointer to one of the declarations of this file.
type Decl interface{ Place() kernel.Pos }

// Using is a using directive.
type Using struct {
	Node
	Static bool   `parser:"'using' @'static'?"`
	Alias  string `parser:"((?= Ident '=') @Ident '=')?"`
	Target Type   `parser:"@@ ';'"`
}

// Namespace is a namespace declaration, with braces or for the rest of the file.
type Namespace struct {
	Node
	Path    []string  `parser:"'namespace' @Ident ('.' @Ident)*"`
	Members []*Member `parser:"('{' @@* '}' | ';' @@*)"`
}

// TypeDecl declares a class, struct, interface or record.
type TypeDecl struct {
	Node
	Keyword     string        `parser:"@('class' | 'struct' | 'interface' | 'record') ('class' | 'struct')?"`
	Name        string        `parser:"@Ident"`
	TypeParams  []*TypeParam  `parser:"('<' @@ (',' @@)* '>')?"`
	Primary     *Params       `parser:"@@?"`
	Bases       []Type        `parser:"(':' @@"`
	BaseArgs    *Args         `parser:"@@? (',' "`
	Interfaces  []Type        `parser:"@@)*)?"`
	Constraints []*Constraint `parser:"@@*"`
	Members     []*Member     `parser:"('{' @@* '}' | ';')"`
}

// TypeParam is a type parameter.
type TypeParam struct {
	Node
	Attributes *Attributes `parser:"@@?"`
	Variance   string      `parser:"@('in' | 'out')?"`
	Name       string      `parser:"@Ident"`
}

// Constraint is a where clause.
type Constraint struct {
	Node
	Param  string   `parser:"'where' @Ident ':'"`
	Bounds []*Bound `parser:"@@ (',' @@)*"`
}

// Bound is one item of a where clause.
type Bound struct {
	Keyword string `parser:"@('class' | 'struct' | 'notnull' | 'unmanaged' | 'default') '?'? | @'new' '(' ')'"`
	Type    Type   `parser:"| @@"`
}

// EnumDecl declares an enum.
type EnumDecl struct {
	Node
	Name       string        `parser:"'enum' @Ident"`
	Underlying Type          `parser:"(':' @@)?"`
	Members    []*EnumMember `parser:"'{' (@@ ((?! ',' '}') ',' @@)* ','?)? '}'"`
}

// EnumMember is a named value of an enum.
type EnumMember struct {
	Node
	Attributes *Attributes `parser:"(?! '}') @@?"`
	Name       string      `parser:"@Ident"`
	Value      Expr        `parser:"('=' @@)?"`
}

// DelegateDecl declares a delegate type.
type DelegateDecl struct {
	Node
	Result      Type          `parser:"'delegate' @@"`
	Name        string        `parser:"@Ident"`
	TypeParams  []*TypeParam  `parser:"('<' @@ (',' @@)* '>')?"`
	Params      *Params       `parser:"@@"`
	Constraints []*Constraint `parser:"@@* ';'"`
}

// Params is a parameter list.
type Params struct {
	List []*Param `parser:"('(' | '[') (@@ (',' @@)*)? (')' | ']')"`
}

// Param is a parameter. That of a lambda may have no type.
type Param struct {
	Node
	Attributes *Attributes `parser:"(?! ')') @@?"`
	Modifiers  []string    `parser:"@('ref' | 'out' | 'in' | 'params' | 'this' | 'readonly')*"`
	Type       Type        `parser:"((?! Ident (',' | ')')) @@)?"`
	Name       string      `parser:"@Ident"`
	Default    Expr        `parser:"('=' @@)?"`
}

// Variables declares fields, field-like events or locals.
type Variables struct {
	Node
	Type        Type          `parser:"@@"`
	Declarators []*Declarator `parser:"@@ (',' @@)*"`
}

// Declarator is one variable of a declaration.
type Declarator struct {
	Node
	Name  string `parser:"@Ident"`
	Fixed Expr   `parser:"('[' @@ ']')?"`
	Value Expr   `parser:"('=' @@)?"`
}

// Body is the code of a member. Both fields are nil if it has none.
type Body struct {
	Block *Block `parser:"@@"`
	Value Expr   `parser:"| '=>' @@ ';' | ';'"`
}

// Exists reports whether there is code.
func (b *Body) Exists() bool { return b != nil && (b.Block != nil || b.Value != nil) }

// Method declares a method or local function.
type Method struct {
	Node
	Result      Type          `parser:"@@"`
	Name        *MemberName   `parser:"@@"`
	TypeParams  []*TypeParam  `parser:"('<' @@ (',' @@)* '>')?"`
	Params      *Params       `parser:"@@"`
	Constraints []*Constraint `parser:"@@*"`
	Body        *Body         `parser:"@@"`
}

// MemberName is the name of a member: an identifier, or "this" for an indexer.
type MemberName struct {
	Node
	Interface Type // for an explicit implementation
	Name      string
}

// Constructor declares a constructor or destructor.
type Constructor struct {
	Node
	Destructor bool    `parser:"@'~'?"`
	Name       string  `parser:"@Ident"`
	Params     *Params `parser:"@@"`
	Chain      string  `parser:"(':' @('base' | 'this')"`
	ChainArgs  *Args   `parser:"@@)?"`
	Body       *Body   `parser:"@@"`
}

// Operator declares an operator or, with the symbol "implicit" or "explicit", a conversion.
type Operator struct {
	Node
	Conversion string  `parser:"(@('implicit' | 'explicit') 'operator')?"`
	Result     Type    `parser:"@@"`
	Symbol     string  `parser:"('operator' @(~'(')+)?"`
	Params     *Params `parser:"@@"`
	Body       *Body   `parser:"@@"`
}

// Property declares a property, an indexer, or an event with accessors.
type Property struct {
	Node
	Type      Type        `parser:"@@"`
	Name      *MemberName `parser:"@@"`
	Params    *Params     `parser:"@@?"`
	Getter    Expr        `parser:"( '=>' @@ ';'"`
	Accessors []*Member   `parser:"| '{' @@* '}'"`
	Value     Expr        `parser:"('=' @@ ';')? )"`
}

// Accessor is a get, set, init, add or remove accessor.
type Accessor struct {
	Node
	Keyword string `parser:"@Ident"`
	Body    *Body  `parser:"@@"`
}

// GhostMembers are the declarations of a ghost comment.
type GhostMembers struct {
	Node
	Members []*Member `parser:"'<ghost>' @@* '</ghost>'"`
}
