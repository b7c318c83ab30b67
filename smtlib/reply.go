package smtlib

import (
	"bufio"
	"errors"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"

	"vcgen/kernel/term"
)

// The limits on one reply keep a solver that has gone wrong from exhausting memory.
const (
	maxReplyBytes = 1 << 26
	maxReplyDepth = 1000
)

// ErrMalformed means that a reply is no S-expression of a sane size.
var ErrMalformed = errors.New("malformed reply")

// Reply is an S-expression from a solver: an atom, or a list if Atom is empty.
// A string keeps its quotes.
type Reply struct {
	Atom string
	List []Reply
}

func (r Reply) String() string {
	if r.Atom != "" {
		return r.Atom
	}
	parts := make([]string, len(r.List))
	for i, part := range r.List {
		parts[i] = part.String()
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// ReadReply reads one S-expression. An atom ends only at the byte after it.
func ReadReply(in *bufio.Reader) (Reply, error) {
	var (
		open  [][]Reply
		token []byte
		until byte // the byte that ends the string, quoted symbol or comment being read
	)
	for range maxReplyBytes {
		c, err := in.ReadByte()
		if err != nil {
			return Reply{}, err
		}
		var finished Reply
		switch {
		case until != 0:
			if until != '\n' {
				token = append(token, c)
			}
			if c == until {
				until = 0
			}
			continue
		case !strings.ContainsRune(" \t\r\n();", rune(c)):
			if token = append(token, c); c == '"' || c == '|' {
				until = c
			}
			continue
		case len(token) > 0:
			_ = in.UnreadByte() // cannot fail after ReadByte
			finished, token = Reply{Atom: string(token)}, token[:0]
		case c == '(' && len(open) < maxReplyDepth:
			open = append(open, nil)
			continue
		case c == ')' && len(open) > 0:
			finished, open = Reply{List: open[len(open)-1]}, open[:len(open)-1]
		case c == '(' || c == ')':
			return Reply{}, ErrMalformed
		case c == ';':
			until = '\n'
			continue
		default:
			continue
		}
		if len(open) == 0 {
			return finished, nil
		}
		open[len(open)-1] = append(open[len(open)-1], finished)
	}
	return Reply{}, ErrMalformed
}

// ParseValue returns the literal of a sort that text denotes. It returns nil for
// anything else, such as an irrational number.
func ParseValue(text string, sort *term.Sort) *term.Term {
	if n, err := strconv.ParseUint(text, 10, 63); err == nil && sort.Kind == term.KindInt {
		return term.IntLit(int64(n))
	}
	r, err := ReadReply(bufio.NewReaderSize(io.MultiReader(strings.NewReader(text), strings.NewReader("\n")), 16))
	switch {
	case err != nil:
	case sort.Kind == term.KindBool && (r.Atom == "true" || r.Atom == "false"):
		return term.BoolLit(r.Atom == "true")
	case sort.Kind == term.KindFloat:
		return r.float(sort)
	case sort.IsNumeric():
		if n, ok := r.number(); ok && (n.IsInt() || sort.Kind == term.KindReal) {
			return term.Number(sort, n)
		}
	}
	return nil
}

func (r Reply) number() (term.Num, bool) {
	switch {
	case r.Atom != "" && strings.Trim(r.Atom, "0123456789.") == "":
		if n, ok := new(big.Rat).SetString(r.Atom); ok {
			return term.NumOfRat(n), true
		}
	case strings.HasPrefix(r.Atom, "#") || len(r.List) == 3 && r.List[0].Atom == "_":
		if value, width := r.bitVector(); value != nil {
			return signed(value, width), true
		}
	case len(r.List) == 2 && r.List[0].Atom == "-":
		n, ok := r.List[1].number()
		return n.Neg(), ok
	case len(r.List) == 3 && r.List[0].Atom == "/":
		above, okAbove := r.List[1].number()
		if below, ok := r.List[2].number(); ok && okAbove && !below.Is(0) {
			return above.Over(below), true
		}
	}
	return term.Num{}, false
}

func (r Reply) float(sort *term.Sort) *term.Term {
	if len(r.List) != 4 {
		return nil
	}
	if r.List[0].Atom == "_" {
		special, ok := map[string]float64{
			"NaN": math.NaN(), "+oo": math.Inf(1), "-oo": math.Inf(-1), "+zero": 0, "-zero": math.Copysign(0, -1),
		}[r.List[1].Atom]
		if !ok {
			return nil
		}
		return term.FloatLit(sort, special)
	}
	pattern, width := uint64(0), 0
	for _, field := range r.List[1:] {
		value, bits := field.bitVector()
		if value == nil {
			return nil
		}
		pattern, width = pattern<<bits|value.Uint64(), width+bits
	}
	switch {
	case r.List[0].Atom != "fp" || width != sort.Bits:
		return nil
	case sort == term.Float32:
		return term.FloatLit(sort, float64(math.Float32frombits(uint32(pattern))))
	}
	return term.FloatLit(sort, math.Float64frombits(pattern))
}

// bitVector returns the unsigned value and the width of a literal, or nil.
func (r Reply) bitVector() (*big.Int, int) {
	digits, base, width := "", 10, 0
	switch {
	case strings.HasPrefix(r.Atom, "#b"):
		digits, base, width = r.Atom[2:], 2, len(r.Atom)-2
	case strings.HasPrefix(r.Atom, "#x"):
		digits, base, width = r.Atom[2:], 16, 4*(len(r.Atom)-2)
	case len(r.List) == 3 && r.List[0].Atom == "_":
		digits = strings.TrimPrefix(r.List[1].Atom, "bv")
		width, _ = strconv.Atoi(r.List[2].Atom) // 0 is refused below
	}
	value, ok := new(big.Int).SetString(digits, base)
	if !ok || width <= 0 || value.Sign() < 0 || value.BitLen() > width {
		return nil, 0
	}
	return value, width
}
