package krn

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// maxDigits keeps a literal to a size that is quick to convert.
const maxDigits = 10000

// binding is a bound variable or an abbreviation, made under depth bound variables.
type binding struct {
	value *term.Term
	depth int
}

// fail abandons the parse. [Parse] recovers it.
func fail(at kernel.Pos, format string, args ...any) { panic(kernel.Errorf(at, format, args...)) }

func nameOf(e *expr) string {
	if e.op != nameOp {
		fail(e.Pos, "a name is needed here")
	}
	return e.text
}

func numberOf(e *expr) term.Num {
	if e.op == negateOp {
		return numberOf(e.args[0]).Neg()
	}
	if e.op != numberOp || strings.Contains(e.text, "e") || len(e.text) > maxDigits {
		fail(e.Pos, "a decimal number of at most %d digits is needed here", maxDigits)
	}
	n, _ := new(big.Rat).SetString(e.text) // the lexer has checked it
	return term.NumOfRat(n)
}

func integerOf(e *expr) term.Num {
	n := numberOf(e)
	if !n.IsInt() {
		fail(e.Pos, "an integer is needed here")
	}
	return n
}

func int64sOf(es []*expr) []int64 {
	values := []int64{}
	for _, e := range es {
		n, fits := integerOf(e).Int64()
		if !fits {
			fail(e.Pos, "the number is too large")
		}
		values = append(values, n)
	}
	return values
}

func namedSorts() map[string]*term.Sort {
	sorts := map[string]*term.Sort{"bool": term.Bool, "int": term.Int, "real": term.Real, "ref": term.Ref, "f32": term.Float32, "f64": term.Float64}
	for bits := 8; bits <= 128; bits *= 2 {
		sorts["i"+strconv.Itoa(bits)], sorts["u"+strconv.Itoa(bits)] = term.MachineInt(bits, true), term.MachineInt(bits, false)
	}
	return sorts
}

func (p *parser) sort(e *expr) *term.Sort {
	if sort := p.sorts[e.word()]; sort != nil {
		return sort
	}
	if bounds, ok := e.callOf("int"); ok && len(bounds) == 2 && integerOf(bounds[0]).Cmp(integerOf(bounds[1])) <= 0 {
		return term.IntRange(integerOf(bounds[0]), integerOf(bounds[1]))
	}
	if floor, ok := e.callOf("ref"); ok && len(floor) == 1 {
		return term.Ref.WithFloor(integerOf(floor[0]))
	}
	if parts, ok := e.callOf("map"); ok && len(parts) > 1 {
		sorts := each(parts, p.sort)
		if elem := sorts[len(sorts)-1]; elem.Kind != term.KindMap {
			return term.MapOf(elem, sorts[:len(sorts)-1]...)
		}
	}
	fail(e.Pos, "a sort is needed here, such as bool, i32, int(0, 9) or map(int, int, real)")
	return nil
}

func each[From, To any](from []From, convert func(From) To) []To {
	var to []To
	for _, element := range from {
		to = append(to, convert(element))
	}
	return to
}

// typed takes apart "name: sort".
func (p *parser) typed(e *expr) (*expr, *term.Sort) {
	if e.op != ":" {
		fail(e.Pos, `"name: sort" is needed here`)
	}
	return e.args[0], p.sort(e.args[1])
}

var operators = map[string]term.Op{
	"!": term.OpNot, "&&": term.OpAnd, "||": term.OpOr, "==>": term.OpImplies, "==": term.OpEq, "<=": term.OpLe, "<": term.OpLt,
	"+": term.OpAdd, "*": term.OpMul, "/": term.OpOver, "forall": term.OpForall, "exists": term.OpExists,
}

func (p *parser) term(e *expr) *term.Term {
	switch e.op {
	case nameOp:
		return p.lookUp(e)
	case numberOp:
		if strings.Contains(e.text, ".") {
			return term.Number(term.Real, numberOf(e))
		}
		return term.Number(term.Int, numberOf(e))
	case "@":
		return kernel.At(nameOf(e.args[1]), p.term(e.args[0]))
	case callOp:
		return p.application(e)
	case "let":
		return p.let(e.args)
	case "lambda":
		return p.lambda(e.args)
	case "forall", "exists":
		return p.make(e, operators[e.op], p.lambda(e.args))
	case ":", "..":
		fail(e.Pos, "%q cannot stand in a term", e.op)
	}
	args := each(e.args, p.term)
	switch e.op {
	case negateOp:
		if !args[0].Sort.IsNumeric() {
			fail(e.Pos, "a %v cannot be negated with -", args[0].Sort)
		}
		return term.Make(term.OpMul, term.Number(args[0].Sort, term.N(-1)), args[0])
	case "!=":
		return term.Make(term.OpNot, p.make(e, term.OpEq, args...))
	case ">":
		return p.make(e, term.OpLt, args[1], args[0])
	case ">=":
		return p.make(e, term.OpLe, args[1], args[0])
	}
	return p.make(e, operators[e.op], args...)
}

// make notes the place, for the panic of an ill-sorted term.
func (p *parser) make(e *expr, op term.Op, args ...*term.Term) *term.Term {
	p.at = e.Pos
	return term.Make(op, args...)
}

func (p *parser) lookUp(e *expr) *term.Term {
	if bound := p.bound[e.word()]; bound.value != nil {
		return term.Shift(bound.value, p.depth-bound.depth, term.Rebuild)
	}
	switch {
	case e.word() == "true" || e.word() == "false":
		return term.BoolLit(e.text == "true")
	case p.globals[e.text] != nil:
		return p.globals[e.text]
	}
	return p.local(e)
}

func (p *parser) local(e *expr) *term.Term {
	if e.op == "@" {
		return kernel.At(nameOf(e.args[1]), p.local(e.args[0]))
	}
	if p.locals[nameOf(e)] == nil {
		fail(e.Pos, "%s is not declared", e.text)
	}
	return p.locals[e.text]
}

// location returns the local x of "L(x)".
func (p *parser) location(e *expr) *term.Term {
	names, ok := e.callOf("L")
	if !ok || len(names) != 1 {
		fail(e.Pos, "L(x) is needed here")
	}
	return p.local(names[0])
}

// bind names a value, and returns the function that undoes that.
func (p *parser) bind(name *expr, value *term.Term) func() {
	if name.word() == "" {
		fail(name.Pos, "a plain name is needed here")
	}
	shadowed := p.bound[name.text]
	p.bound[name.text] = binding{value, p.depth}
	return func() { p.bound[name.text] = shadowed }
}

func (p *parser) let(parts []*expr) *term.Term {
	for ; len(parts) > 1; parts = parts[2:] {
		defer p.bind(parts[0], p.term(parts[1]))()
	}
	return p.term(parts[0])
}

func (p *parser) lambda(parts []*expr) *term.Term {
	var keys []*term.Sort
	for _, part := range parts[:len(parts)-1] {
		name, sort := p.typed(part)
		if sort.Kind != term.KindMap && sort.Lo != nil && !p.trustsRanges {
			fail(part.Pos, "the sort of a bound variable does not restrict it: use int, and state the bounds in the body")
		}
		p.depth++
		defer p.bind(name, term.Bound(0, sort))()
		keys = append(keys, sort)
	}
	body := p.term(parts[len(parts)-1])
	p.depth -= len(keys)
	return term.Bind(keys, body)
}

// operands reads a list of terms, in which L2(b, i) stands for its two keys.
func (p *parser) operands(es []*expr) []*term.Term {
	var terms []*term.Term
	for _, e := range es {
		if keys, ok := e.callOf("L2"); ok {
			terms = append(terms, each(keys, p.term)...)
		} else {
			terms = append(terms, p.term(e))
		}
	}
	return terms
}

// namedOperator returns the operator that is written as word(operands).
func namedOperator(word string) (term.Op, bool) {
	op, ok := term.OpNamed(word)
	return op, ok && op > term.OpApply && op != term.OpLambda
}

func (p *parser) application(e *expr) *term.Term {
	head, args := e.args[0], e.args[1:]
	op, isOperator := namedOperator(head.word())
	switch word := head.word(); {
	case word == "V" && len(args) == 1:
		return p.location(args[0])
	case (word == "f32" || word == "f64") && len(args) == 1:
		return term.FloatLit(p.sorts[word], floatOf(args[0], p.sorts[word].Bits))
	case (op == term.OpWrap || op == term.OpToFloat) && len(args) == 2:
		sort, operand := p.sort(args[0]), p.term(args[1])
		p.at = e.Pos
		return term.Convert(op, sort, operand)
	case isOperator:
		return p.make(e, op, p.operands(args)...)
	case head.op == nameOp && p.bound[word].value == nil && p.functions[head.text] != nil:
		return term.Apply(head.text, p.functions[head.text].Result, p.operands(args)...)
	}
	return p.make(e, term.OpSelect, slices.Insert(p.operands(args), 0, p.term(head))...)
}

func floatOf(e *expr, bits int) float64 {
	if e.op == negateOp {
		return math.Copysign(floatOf(e.args[0], bits), -1)
	}
	x, err := strconv.ParseFloat(e.text, bits)
	if err != nil {
		fail(e.Pos, "a number that fits %d bits, inf or nan is needed here", bits)
	}
	return x
}
