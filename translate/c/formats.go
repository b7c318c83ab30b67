package c

import (
	"regexp"
	"strings"

	"vcgen/kernel/term"
)

// conversion matches one of a printf format, with its width, its precision and its letter.
var conversion = regexp.MustCompile(`%[-+ #0']*(\*|\d*)(\.\*|\.\d*)?[hlLjzt]*(?s:(.?))`)

// checkFormat covers what the contract of printf and its kin cannot: the memory that the format makes them use.
func (b *builder) checkFormat(call *pendingCall) {
	if !call.callee.isStandard() || !call.signature.variadic {
		return
	}
	format, known := b.statics.text(call.args[len(call.args)-1].target())
	rest := call.extra
	if !known {
		for _, arg := range rest {
			if isPointer(arg.typ) {
				b.decline("a call to %s with a pointer and a format that is not a literal", call.callee.name)
			}
		}
	}
	for _, parts := range conversion.FindAllStringSubmatch(format, -1) {
		precision, letter := parts[2], parts[3]
		if letter == "%" {
			continue
		}
		stars := strings.Count(parts[0], "*")
		if letter == "" || !strings.Contains("diouxXcspfFeEgGaA", letter) || len(rest) <= stars || letter == "s" && !isPointer(rest[stars].typ) {
			b.decline("the conversion %s in this call to %s", parts[0], call.callee.name)
		}
		if letter == "s" {
			most := term.IntLit(-1)
			if precision == ".*" {
				most = rest[stars-1].leaf()
			} else if precision != "" {
				most = decimal(precision[1:])
			}
			b.needString(rest[stars].target(), most)
		}
		rest = rest[stars+1:]
	}
}

func decimal(digits string) *term.Term {
	n := term.N(0)
	for _, digit := range digits {
		n = n.Mul(term.N(10)).Add(term.N(int64(digit - '0')))
	}
	return term.Number(term.Int, n)
}

// needString requires a string that can be read to its end, or for so many characters if that is not negative.
func (b *builder) needString(start address, most *term.Term) {
	if _, isLiteral := b.statics.text(start); isLiteral {
		return
	}
	char, length := b.types.char, term.Sym("length", term.Int)
	b.fn.reads |= viewByte.set()
	readable := func(count *term.Term) *term.Term { return b.memory.Valid(char, start, count, false) }
	last := b.memory.Load(char, address{Block: start.Block, Offset: term.Add(start.Offset, length)})[0]
	ends := term.Exists([]*term.Term{length}, term.And(term.Le(term.Zero, length), readable(plus(length, 1)), term.Eq(last, term.Zero)))
	b.require(KindBounds, "the string that is printed can be read to its end", term.Or(term.And(term.Le(term.Zero, most), readable(most)), ends))
}

// text returns the string at an address, if that is plainly a constant.
func (ss *statics) text(at address) (text string, known bool) {
	s := ss.at(at.Block)
	offset, isFixed := at.Offset.Int64()
	var bytes []byte
	for ; s != nil && isFixed; offset++ {
		v, found := s.contents[constantKey{offset, viewByte}]
		if !found {
			break
		}
		n, _ := v.leaf().Int64()
		if n == 0 {
			return string(bytes), true
		}
		bytes = append(bytes, byte(n))
	}
	return "", false
}
