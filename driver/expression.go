package driver

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// maxExpression limits the text of a check, which can be exponentially longer than its term.
const maxExpression = 4000

// printer writes a term as an expression of a dialect, or for a reader.
// Integers are computed in a type named vc_wide, and reals in one named vc_real.
type printer struct {
	dialect   kernel.Dialect
	forReader bool
	leaves    map[*term.Term]string
	err       error
}

var operators = map[term.Op]string{
	term.OpAnd: "&&", term.OpOr: "||", term.OpEq: "==", term.OpLe: "<=", term.OpLt: "<",
	term.OpAdd: "+", term.OpMul: "*", term.OpQuot: "/", term.OpRem: "%", term.OpOver: "/",
	term.OpBitAnd: "&", term.OpBitOr: "|", term.OpBitXor: "^",
	term.OpFAdd: "+", term.OpFSub: "-", term.OpFMul: "*", term.OpFDiv: "/", term.OpFEq: "==", term.OpFLe: "<=", term.OpFLt: "<",
}

// helpers name the functions that each harness defines.
var helpers = map[term.Op]string{
	term.OpDiv: "quotient", term.OpMod: "modulo", term.OpFAbs: "magnitude", term.OpIsNaN: "is_nan", term.OpIsInf: "is_infinite",
}

// whole prints t with no parentheses around it.
func (p *printer) whole(t *term.Term) string {
	text := p.operand(t)
	if _, infix := operators[t.Op]; infix && p.leaves[t] == "" && t.Args[1] != term.True && strings.HasPrefix(text, "(") {
		return text[1 : len(text)-1]
	}
	return text
}

func (p *printer) operand(t *term.Term) string {
	if name := p.leaves[t]; name != "" {
		return name
	}
	if t.IsLiteral() {
		return p.literal(t)
	}
	if t.Op == term.OpEq && t.Args[1] == term.True {
		return p.operand(t.Args[0])
	}
	if t.Op == term.OpNot && t.Args[0].Op == term.OpEq && t.Args[0].Args[0].Sort.Kind == term.KindInt {
		return "(" + p.operand(t.Args[0].Args[0]) + " != " + p.operand(t.Args[0].Args[1]) + ")"
	}
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		if args[i] = p.operand(arg); p.err != nil {
			return ""
		}
	}
	text := p.operation(t, args)
	if len(text) > maxExpression {
		p.err = errors.New("the clause is too large to write out")
	}
	return text
}

func (p *printer) operation(t *term.Term, args []string) string {
	cast := func(to string) string {
		if p.forReader {
			return args[0]
		}
		return "(" + to + ")" + args[0]
	}
	switch {
	case len(args) == 0:
	case t.Op == term.OpEq && t.Args[0].Sort.Kind == term.KindFloat && !p.forReader:
		return "vc_identical(" + strings.Join(args, ", ") + ")"
	case t.Op == term.OpEq && t.Args[0].Sort == term.Real && p.dialect == kernel.PETSc && !p.forReader:
		return "vc_close_to(" + strings.Join(args, ", ") + ")"
	case operators[t.Op] != "":
		return "(" + strings.Join(args, " "+operators[t.Op]+" ") + ")"
	case helpers[t.Op] != "":
		return p.helper(helpers[t.Op]) + "(" + strings.Join(args, ", ") + ")"
	case t.Op == term.OpApply && t.Name == "acsl.sqrt" && p.dialect != kernel.CSharp:
		return p.helper("sqrt") + "(" + args[0] + ")"
	case t.Op == term.OpNot:
		return "!" + args[0]
	case t.Op == term.OpFNeg:
		return "(-" + args[0] + ")"
	case t.Op == term.OpImplies:
		return "(!" + args[0] + " || " + args[1] + ")"
	case t.Op == term.OpIte:
		return "(" + args[0] + " ? " + args[1] + " : " + args[2] + ")"
	case t.Op == term.OpToReal || t.Op == term.OpFloatToReal:
		return cast("vc_real")
	case t.Op == term.OpToFloat:
		return cast(floatType(t.Sort))
	case t.Op == term.OpWrap:
		return fmt.Sprintf("%s(%s, %s, %s)", p.helper("wrapped"), args[0], p.integer(*t.Sort.Lo), p.integer(t.Sort.Size()))
	}
	p.err = fmt.Errorf("the clause needs %s, which a replay cannot compute", cmp.Or(t.Name, t.Op.String()))
	return ""
}

func (p *printer) helper(name string) string {
	if p.forReader {
		return name
	}
	return "vc_" + name
}

func floatType(sort *term.Sort) string {
	if sort == term.Float32 {
		return "float"
	}
	return "double"
}

func (p *printer) literal(t *term.Term) string {
	switch {
	case t.Sort == term.Bool && !p.forReader && p.dialect != kernel.CSharp:
		return t.Num.String()
	case p.forReader && t.Sort == term.Real:
		return t.Num.Short()
	case p.forReader || t.Sort == term.Bool:
		return t.String()
	case t.Sort.Kind == term.KindFloat:
		return floatLiteral(t.Float(), floatType(t.Sort))
	case t.Sort == term.Real && !t.Num.IsInt():
		return fmt.Sprintf("((vc_real)%s / (vc_real)%s)", p.integer(term.NumOfBig(t.Num.Big())), p.integer(term.NumOfBig(t.Num.Rat().Denom())))
	case t.Sort == term.Real && t.Num.Big().BitLen() > 64:
		return "(vc_real)(" + t.Num.String() + ".0)"
	case t.Sort == term.Real:
		return "(vc_real)" + p.integer(t.Num)
	}
	return p.integer(t.Num)
}

func floatLiteral(x float64, typ string) string {
	switch {
	case math.IsNaN(x):
		return "(" + typ + ")(0.0 / 0.0)"
	case math.IsInf(x, 0):
		return fmt.Sprintf("(%s)(%.1f / 0.0)", typ, math.Copysign(1, x))
	}
	return "(" + typ + ")(" + strconv.FormatFloat(x, 'e', -1, 64) + ")"
}

// integer writes a number that may be too large for a literal.
func (p *printer) integer(n term.Num) string {
	const digitBits, widest = 32, 120
	if small, ok := n.Int64(); p.forReader || (ok && small > math.MinInt32 && small <= math.MaxInt32) {
		if n.Sign() < 0 && !p.forReader {
			return "(" + n.String() + ")"
		}
		return n.String()
	}
	if n.Big().BitLen() > widest {
		p.err = errors.New("the clause needs a number that is too large for a replay")
		return ""
	}
	if small, ok := n.Int64(); ok && small > math.MinInt64 {
		return fmt.Sprintf("(vc_wide)(%d)", small)
	}
	high, low := n.DivMod(term.TwoTo(digitBits))
	return fmt.Sprintf("((vc_wide)%s * 4294967296 + %s)", p.integer(high), low)
}
