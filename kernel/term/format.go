package term

import (
	"strconv"
	"strings"
)

// formatLimit cuts the text of a term, which can be exponentially longer than its DAG.
const formatLimit = 4000

var infix = [opCount]string{
	OpAnd: " && ", OpOr: " || ", OpImplies: " ==> ", OpEq: " == ", OpLe: " <= ", OpLt: " < ", OpAdd: " + ", OpMul: "*",
}

// String prints t for messages and debugging. Package krn has the form that parses back.
func (t *Term) String() string {
	var out strings.Builder
	format(&out, t, 0)
	return out.String()
}

func format(out *strings.Builder, t *Term, depth int) {
	list := func(open, separator string, args []*Term) {
		out.WriteString(open)
		for i, arg := range args {
			if i > 0 {
				out.WriteString(separator)
			}
			format(out, arg, depth)
		}
		out.WriteByte(')')
	}
	switch {
	case out.Len() > formatLimit:
		out.WriteString("...")
	case t.Op == OpLiteral:
		out.WriteString(literalText(t))
	case t.Op == OpState || t.Op == OpSym:
		out.WriteString(t.Name)
	case t.Op == OpBound:
		out.WriteString("k" + strconv.Itoa(depth-1-t.Index()))
	case t.Op == OpApply:
		list(t.Name+"(", ", ", t.Args)
	case t.Op == OpSelect:
		format(out, t.Args[0], depth)
		list("(", ", ", t.Args[1:])
	case t.Op == OpLambda:
		for range t.Sort.Keys {
			out.WriteString(`\k` + strconv.Itoa(depth) + ". ")
			depth++
		}
		format(out, t.Args[0], depth)
	case infix[t.Op] != "":
		list("(", infix[t.Op], t.Args)
	default:
		list(t.Op.String()+"(", ", ", t.Args)
	}
}

func literalText(t *Term) string {
	switch t.Sort.Kind {
	case KindBool:
		return strconv.FormatBool(t == True)
	case KindFloat:
		return strconv.FormatFloat(t.Float(), 'g', -1, t.Sort.Bits)
	}
	return t.Num.String()
}
