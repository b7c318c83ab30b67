package acsl

import (
	"strings"

	"vcgen/kernel"
)

// Tree is a term as it is written, with no types or meanings, for tools that print it in another language.
type Tree struct {
	kernel.Pos
	Op TreeOp
	// Text is a name, a number, an operator, a member, a binder or a type.
	Text string
	Args []*Tree // a bound of a range may be nil
	// Vars are the variables that it binds.
	Vars []string
}

// TreeOp says what a [Tree] is.
type TreeOp uint8

// The kinds of tree. A chain of comparisons is a conjunction.
const (
	TreeOther TreeOp = iota
	TreeName
	TreeNumber
	TreeUnary
	TreeBinary // && and || may have more than two operands
	TreeConditional
	TreeCast
	TreeArrow
	TreeIndex
	TreeCall // the function is its Text
	TreeBinder
	TreeLet
	TreeRange
	TreeComprehension // the element, and the condition or nil
)

var treeOps = map[shape]TreeOp{
	shapeName: TreeName, shapeNumber: TreeNumber, shapeUnary: TreeUnary, shapeBinary: TreeBinary, shapeConditional: TreeConditional,
	shapeCast: TreeCast, shapeArrow: TreeArrow, shapeIndex: TreeIndex, shapeCall: TreeCall, shapeBinder: TreeBinder, shapeLet: TreeLet,
	shapeRange: TreeRange, shapeComprehension: TreeComprehension,
}

// ClauseTree is a clause of a contract.
type ClauseTree struct {
	kernel.Pos
	Keyword string // such as "requires" or "behavior"
	Text    string // as written
	Terms   []*Tree
}

// DefinitionTree is a predicate or logic function that has a body.
type DefinitionTree struct {
	Name   string
	Params []string
	Body   *Tree
}

// ContractTrees parses a contract.
func ContractTrees(a Annotation, isType func(name string) bool) (clauses []ClauseTree, err error) {
	defer catch(&err)
	for _, c := range parseClauses(a, FormContract, isType) {
		clause := ClauseTree{Pos: c.at, Keyword: c.keyword, Text: c.text}
		for _, t := range c.Terms {
			clause.Terms = append(clause.Terms, treeOf(t.root()))
		}
		clauses = append(clauses, clause)
	}
	return clauses, nil
}

// DefinitionTrees parses the definitions at the top of a global annotation.
func DefinitionTrees(a Annotation, isType func(name string) bool) (definitions []DefinitionTree, err error) {
	defer catch(&err)
	for _, item := range splitItems(a.Tokens) {
		if item[0].Text != "predicate" && item[0].Text != "logic" {
			continue
		}
		d := parseNext(declarationParser(), stream(item, isType), "the "+item[0].Text+" declaration").Definition
		if d.Body == nil {
			continue
		}
		definition := DefinitionTree{Name: d.Name, Body: treeOf(d.Body.root())}
		if d.Params != nil {
			definition.Params = namesOfBinders(d.Params.list())
		}
		definitions = append(definitions, definition)
	}
	return definitions, nil
}

func namesOfBinders(binders []binder) (names []string) {
	for _, b := range binders {
		names = append(names, b.name)
	}
	return names
}

func treeOf(n *node) *Tree {
	if n == nil {
		return nil
	}
	t := &Tree{Pos: n.Pos, Op: treeOps[n.shape], Text: n.text, Vars: namesOfBinders(n.binders)}
	for _, arg := range n.args {
		t.Args = append(t.Args, treeOf(arg))
	}
	switch {
	case len(n.labels) > 0:
		t.Op = TreeOther
	case n.shape == shapeCall && t.Args[0].Op != TreeName:
		t.Op = TreeOther
	case n.shape == shapeCall:
		t.Text, t.Args = t.Args[0].Text, t.Args[1:]
	case n.shape == shapeCast:
		named, depth := n.typ, 0
		for ; named.elem != nil; named = named.elem {
			depth++
		}
		t.Text = strings.TrimSpace(named.name + " " + strings.Repeat("*", depth))
	case n.shape == shapeChain:
		operands := t.Args
		t.Op, t.Text, t.Args = TreeBinary, "&&", nil
		for i, relation := range n.relations {
			t.Args = append(t.Args, &Tree{Pos: n.Pos, Op: TreeBinary, Text: relation, Args: operands[i : i+2]})
		}
		if len(t.Args) == 1 {
			return t.Args[0]
		}
	}
	return t
}
