package syntax

import "vcgen/kernel"

// Stmt is a pointer to one of the statements of this file.
type Stmt interface{ Place() kernel.Pos }

// Block is a statement list in braces.
type Block struct {
	Node
	Stmts []Stmt `parser:"'{' @@* '}'"`
}

// Annotated is a run of annotations with the statement that follows it, if any.
type Annotated struct {
	Node
	Notes []*Note `parser:"@@+"`
	Stmt  Stmt    `parser:"@@?"`
}

// Ghost is the code of a ghost comment.
type Ghost struct {
	Node
	Stmts []Stmt `parser:"'<ghost>' @@* '</ghost>'"`
}

// LocalDecl declares locals.
type LocalDecl struct {
	Node
	Modifier string     `parser:"@('const' | 'using')?"`
	Vars     *Variables `parser:"@@ ';'"`
}

// LocalFunction declares a function in a body.
type LocalFunction struct {
	Node
	Modifiers []string `parser:"@('static' | 'async' | 'unsafe')*"`
	Method    *Method  `parser:"@@"`
}

// ExprStmt evaluates an expression. With none it is the empty statement.
type ExprStmt struct {
	Node
	Expr Expr `parser:"@@? ';'"`
}

// If is an if statement.
type If struct {
	Node
	Cond Expr `parser:"'if' '(' @@ ')'"`
	Then Stmt `parser:"@@"`
	Else Stmt `parser:"('else' @@)?"`
}

// While is a while loop.
type While struct {
	Node
	Cond Expr `parser:"'while' '(' @@ ')'"`
	Body Stmt `parser:"@@"`
}

// Do is a do loop.
type Do struct {
	Node
	Body Stmt `parser:"'do' @@"`
	Cond Expr `parser:"'while' '(' @@ ')' ';'"`
}

// Prologue is what opens a for or using statement: locals, or expressions.
type Prologue struct {
	Vars  *Variables
	Exprs []Expr
}

// For is a for loop.
type For struct {
	Node
	Init  *Prologue `parser:"'for' '(' @@ ';'"`
	Cond  Expr      `parser:"@@? ';'"`
	Steps []Expr    `parser:"(@@ (',' @@)*)? ')'"`
	Body  Stmt      `parser:"@@"`
}

// Foreach is a foreach loop. Its variable is a [Declaration], or a tuple of them.
type Foreach struct {
	Node
	Variable *Declared `parser:"'foreach' '(' @@"`
	Source   Expr      `parser:"'in' @@ ')'"`
	Body     Stmt      `parser:"@@"`
}

// Declared is an expression at a place where it may declare variables.
type Declared struct{ Expr Expr }

// Switch is a switch statement.
type Switch struct {
	Node
	Value    Expr       `parser:"'switch' @@"`
	Sections []*Section `parser:"'{' @@* '}'"`
}

// Section is a run of labels with its statements.
type Section struct {
	Node
	Labels []*CaseLabel `parser:"(?! '}') @@+"`
	Stmts  []Stmt       `parser:"@@*"`
}

// CaseLabel is a case label, or with no pattern the default label.
type CaseLabel struct {
	Node
	Pattern Pattern `parser:"('case' @@"`
	When    Expr    `parser:"('when' @@)? | 'default') ':'"`
}

// Jump is a break, continue, return or throw statement.
type Jump struct {
	Node
	Keyword string `parser:"@Keyword"`
	Value   Expr   `parser:"@@? ';'"`
}

// Goto jumps to a label, to a case, or with neither to the default.
type Goto struct {
	Node
	Label string `parser:"'goto' (@Ident"`
	Case  Expr   `parser:"| 'case' @@ | 'default') ';'"`
}

// Labeled is a statement with a label.
type Labeled struct {
	Node
	Label string `parser:"@Ident ':'"`
	Stmt  Stmt   `parser:"@@"`
}

// Try is a try statement.
type Try struct {
	Node
	Body    *Block   `parser:"'try' @@"`
	Catches []*Catch `parser:"@@*"`
	Finally *Block   `parser:"('finally' @@)?"`
}

// Catch is a catch clause.
type Catch struct {
	Node
	Type   Type   `parser:"'catch' ('(' @@"`
	Name   string `parser:"@Ident? ')')?"`
	Filter Expr   `parser:"('when' '(' @@ ')')?"`
	Body   *Block `parser:"@@"`
}

// Scoped is a checked, unchecked, unsafe, using, lock or fixed statement.
type Scoped struct {
	Node
	Keyword  string    `parser:"@Keyword"`
	Resource *Prologue `parser:"('(' @@ ')')?"`
	Body     Stmt      `parser:"@@"`
}

// Yield is a yield statement.
type Yield struct {
	Node
	Value Expr `parser:"'yield' ('return' @@ | 'break') ';'"`
}
