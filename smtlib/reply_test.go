package smtlib_test

import (
	"bufio"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
	"vcgen/smtlib"
)

func TestParseValue(t *testing.T) {
	third := term.Number(term.Real, term.N(-1).Over(term.N(3)))
	for text, want := range map[string]*term.Term{
		"(- (/ 1.0 3.0))": third, "(/ (- 1) 3)": third, "(- 5)": lit(-5), "false": term.False,
		"(fp #b1 #x7f #b10000000000000000000000)": term.FloatLit(term.Float32, -1.5),
		"(_ -oo 11 53)": term.FloatLit(term.Float64, math.Inf(-1)),
	} {
		require.Equal(t, want, smtlib.ParseValue(text, want.Sort), text)
	}
	for _, text := range []string{"(root-obj (+ (^ x 2) (- 2)) 1)", "(/ 1 0)", "1e999999999", "0.5", "true", "(", ""} {
		require.Nil(t, smtlib.ParseValue(text, term.Int), text)
	}
}

func FuzzReadReply(f *testing.F) {
	for _, seed := range []string{"sat\n", `(error "a "") b") ; c` + "\n", "((|a b| (fp #b0 #x01 (_ bv0 23))))", "(/ (- 1) 3.0)"} {
		f.Add(seed)
	}
	read := func(text string) (smtlib.Reply, error) {
		return smtlib.ReadReply(bufio.NewReader(strings.NewReader(text + "\n")))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, sort := range []*term.Sort{term.Int, term.Real, term.Float32} {
			if value := smtlib.ParseValue(text, sort); value != nil {
				require.Same(t, sort, value.Sort)
			}
		}
		if reply, err := read(text); err == nil {
			again, err := read(reply.String())
			require.NoError(t, err)
			require.Equal(t, reply, again)
		}
	})
}
