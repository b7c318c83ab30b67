package krn

import (
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
)

// expr is the syntax of a term, a sort or a signature.
type expr struct {
	kernel.Pos
	// op is an operator or a binder, or one of the constants below.
	op     string
	text   string
	quoted bool
	args   []*expr
}

const (
	nameOp   = "name"
	numberOp = "number"
	callOp   = "(" // the first operand is what is applied
	negateOp = "negate"
)

// The precedences, loosest first.
const (
	bindsTyping = iota + 1
	bindsImplies
	bindsOr
	bindsAnd
	bindsComparison
	bindsSum
	bindsProduct
	bindsPrefix
	bindsOperand
)

var precedence = map[string]int{
	":": bindsTyping, "..": bindsTyping, "==>": bindsImplies, "||": bindsOr, "&&": bindsAnd,
	"==": bindsComparison, "!=": bindsComparison, "<": bindsComparison, "<=": bindsComparison, ">": bindsComparison, ">=": bindsComparison,
	"+": bindsSum, "-": bindsSum, "*": bindsProduct, "/": bindsProduct,
}

// Parse reads an expression by precedence, for participle.
func (e *expr) Parse(tokens *lexer.PeekingLexer) error {
	first := tokens.Peek()
	if !is(first, "Ident") && !is(first, "Quoted") && !is(first, "Number") && !strings.Contains(" ( ! - let ", " "+first.Value+" ") {
		return participle.NextMatch
	}
	r := &reader{tokens: tokens}
	*e = *r.binary(bindsTyping)
	return r.err
}

type reader struct {
	tokens *lexer.PeekingLexer
	depth  int
	err    error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = participle.Errorf(r.tokens.Peek().Pos, format, args...)
	}
}

func (r *reader) accept(text string) bool {
	if r.err != nil || r.tokens.Peek().Value != text {
		return false
	}
	r.tokens.Next()
	return true
}

func (r *reader) expect(text string) {
	if !r.accept(text) {
		r.fail("unexpected %q (expected %q)", r.tokens.Peek().String(), text)
	}
}

func (r *reader) node(op string, args ...*expr) *expr {
	if r.depth++; r.depth > maxNesting {
		r.fail("the expression nests more than %d deep", maxNesting)
	}
	return &expr{Pos: position(r.tokens.Peek().Pos), op: op, args: args}
}

// binary reads operators that bind at least as tightly as least. A run of one associative operator is one node.
func (r *reader) binary(least int) *expr {
	defer func(depth int) { r.depth = depth }(r.depth)
	left := r.prefix()
	var run *expr
	for r.err == nil && precedence[r.tokens.Peek().Value] >= least {
		op := r.tokens.Peek().Value
		level, minus := precedence[op], op == "-"
		if minus {
			op = "+"
		}
		switch {
		case run != nil && level == bindsComparison && precedence[run.op] == level:
			r.fail("comparisons do not chain: join them with &&")
		case run == nil || run.op != op || op == "/" || level == bindsTyping:
			run = r.node(op, left)
		}
		r.tokens.Next()
		if op != "==>" {
			level++
		}
		right := r.binary(level)
		if minus {
			right = &expr{Pos: right.Pos, op: negateOp, args: []*expr{right}}
		}
		run.args, left = append(run.args, right), run
	}
	return left
}

func (r *reader) prefix() *expr {
	e := r.node(r.tokens.Peek().Value)
	switch {
	case r.err != nil:
	case r.accept("!"):
		e.args = []*expr{r.prefix()}
	case r.accept("-"):
		e.op, e.args = negateOp, []*expr{r.prefix()}
	case r.accept("forall"), r.accept("exists"), r.accept("lambda"):
		e.args = r.list()
		r.expect("::")
		e.args = append(e.args, r.binary(bindsImplies))
	case e.op == "let":
		for r.accept("let") {
			e.args = append(e.args, r.binary(bindsOperand))
			r.expect(":=")
			e.args = append(e.args, r.binary(bindsImplies))
			r.expect("in")
		}
		e.args = append(e.args, r.binary(bindsImplies))
	default:
		return r.postfix(r.operand(e))
	}
	return e
}

func (r *reader) list() []*expr {
	list := []*expr{r.binary(bindsTyping)}
	for r.accept(",") {
		list = append(list, r.binary(bindsTyping))
	}
	return list
}

func (r *reader) operand(e *expr) *expr {
	token := r.tokens.Peek()
	e.op, e.text = nameOp, token.Value
	switch {
	case r.accept("("):
		inner := r.binary(bindsImplies)
		r.expect(")")
		return inner
	case is(token, "Number"):
		e.op = numberOp
	case is(token, "Quoted"):
		text, err := strconv.Unquote(`"` + strings.Trim(token.Value, "`") + `"`)
		if e.text, e.quoted = text, true; err != nil {
			r.fail("bad escape in %s", token.Value)
		}
	case !is(token, "Ident"):
		r.fail("unexpected %q (expected an expression)", token.String())
		return e
	}
	r.tokens.Next()
	return e
}

func (r *reader) postfix(e *expr) *expr {
	for {
		switch at := e.Pos; {
		case r.accept("@"):
			e = r.node("@", e, r.operand(r.node(nameOp)))
			e.Pos = at
		case r.accept("("):
			e = r.node(callOp, e)
			if e.Pos = at; !r.accept(")") {
				e.args = append(e.args, r.list()...)
				r.expect(")")
			}
		default:
			return e
		}
	}
}

// word returns the text of a name that is not quoted, and so may be built in.
func (e *expr) word() string {
	if e.op != nameOp || e.quoted {
		return ""
	}
	return e.text
}

// callOf returns the operands of e if it applies the built-in word.
func (e *expr) callOf(word string) ([]*expr, bool) {
	if e.op != callOp || e.args[0].word() != word {
		return nil, false
	}
	return e.args[1:], true
}
