package acsl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

func TestConstantsFold(t *testing.T) {
	unit := declared(t, "")
	for _, claim := range []string{
		"1 + 2 * 3 == 7", "10 - 3 - 2 == 5", "1 << 2 + 1 == 8", "-7 >> 1 == -4", "(6 & 3) == 2 && (6 | 3) == 7 && (6 ^ 3) == 5",
		"7 / 2 == 3 && -7 / 2 == -3 && 7 / -2 == -3 && -7 / -2 == 3",
		"7 % 2 == 1 && -7 % 2 == -1 && 7 % -2 == 1 && -7 % -2 == -1",
		"~5 == -6", "(5 --> 3) == -5", "(5 <--> 3) == -7",
		`\false ==> \false ==> \false`, `!((\false ==> \false) ==> \false)`, `\true || \false && \false`, `\true ^^ \false`,
		`!(\false <==> \false ==> \false)`, "1 < 2 <= 2 == 2 < 3", "!(3 > 2 > 2)", "(0 ? 1 : 0 ? 2 : 3) == 3",
		"0x1F == 31 && 017 == 15 && 0b11 == 3 && 10uL == 10", `'a' == 97 && '\n' == 10 && '\xff' == -1 && '\0' == 0`,
		"1.5e1 == 15 && .5 == 1 / 2.0 && 0x1p-2 == 0.25", "0.1 + 0.2 == 0.3", "0.1f != 0.1", "(double)0.1 > 0.1 && (float)0.5 == 0.5",
		"(char)200 == -56 && (unsigned char)-1 == 255 && (byte)-1 == 255", "(int)-2.7 == -2", `\floor(-2.5) == -3 && \ceil(2.1) == 3`,
		"sizeof(int) == 4 && sizeof(struct pair) == 16 && sizeof(*s) == 16 && sizeof(byte) == 1 && sizeof(int *) == 8 && sizeof s->items == 12",
		`\abs(-3) == 3 && \max(1, 2.5) == 2.5 && \min(1, 2) == 1`, `\let a = 2; \let a = a + 1; a == 3`,
		`2 \in {1, 2} && !(3 \in {1, 2}) && 3 \in (1 .. 3) && !(0 \in (1 ..)) && !(1 \in \empty)`,
		`6 \in 2 * (0 .. 3) && !(5 \in 2 * (0 .. 3))`, `4 \in { k + 1 | integer k; 0 <= k < 4 }`, `!(2 \in \inter((0 .. 5), {1, 3}))`,
		`\complex(0, 1) * \complex(0, 1) == -1`, `\complex(1, 2) / \complex(3, 4) == \complex(0.44, 0.08)`, `\cimag(\conj(\complex(1, 2))) == -2`,
		`\minus_infinity < -1e300 && \is_NaN(\NaN) && !(\NaN < 1) && \round_float(\NearestEven, 0.1) == 0.1f`,
		"name: other: 1 == 1", "∀ ℤ k; 1 ≤ 2 ∧ ¬(1 ≡ 2)", `(\lambda integer k; k + 1)(2) == 3`, `\null == (int *)0`, "2 == (1 < 2)",
	} {
		assert.Equal(t, "true", lower(t, unit, claim).String(), claim)
	}
}

func TestSpellingsAgree(t *testing.T) {
	unit := declared(t, "")
	for _, pair := range [][2]string{
		{"p[i]", "*(p + i)"}, {"s->items[1]", "(*s).items[1]"}, {"(i) - 1", "i - 1"}, {"(i) * j", "i * j"},
		{"i < j <= n", "i < j && j <= n"}, {"i > j", "j < i"}, {"i ? j : n", "i != 0 ? j : n"},
		{`\old(p[i])`, `\at(p[i], Pre)`}, {`\at(\at(i, L), Pre)`, `\at(i, L)`}, {`\old(\at(i, Here))`, "i"},
		{`\let k = i; \old(k + j)`, `i + \old(j)`}, {`\old(\let k = i; \at(k, L))`, `\old(i)`},
		{`\old(s->items)[i]`, `\old(s->items[\at(i, Here)])`}, {`\let a = *s; \old(a.items[i])`, `s->items[\old(i)]`},
		{`\old(*s).tag`, `\old(s->tag)`}, {`\old(\result)`, `\result`},
		{`\forall integer a, b; a < b`, `\forall integer u, integer v; u < v`},
		{`\forall int k; p[k] == 0`, `\forall integer k; -2147483648 <= k <= 2147483647 ==> p[k] == 0`},
		{`\numof(0, n, \lambda integer k; p[k] > 0)`, `\sum(0, n, \lambda integer k; p[k] > 0 ? 1 : 0)`},
		{`\forall int (*a)[3]; a[i][j] > 0`, `\forall int a[][3]; a[i][j] > 0`},
		{`\valid{L}(p)`, `\let a = p; \at(\valid(a), L)`}, {`{ *s \with .tag = i }.tag`, "i"},
	} {
		assert.Equal(t, lower(t, unit, pair[1]).String(), lower(t, unit, pair[0]).String(), pair[0])
	}
}

func TestFloatsStayFloats(t *testing.T) {
	unit := declared(t, "")
	for _, text := range []string{"x < y", "0.0 <= x <= 1", "x == 0.5", "x <= 0.1", `\abs(x) < 1e-3`, "-x > y", `\max(x, y) >= (i ? x : 0.0)`} {
		assert.False(t, lower(t, unit, text).Has(term.OpFloatToReal), text)
	}
	assert.True(t, lower(t, unit, "x + y < 1").Has(term.OpFloatToReal), "a sum is exact")
	assert.Equal(t, term.True, lower(t, unit, "!((double)0.1 <= 0.1) && (double)0.3 < 0.3 && (float)1e60 > 1e70"))
}

func TestRangesNeedNoQuantifier(t *testing.T) {
	unit := declared(t, "")
	for _, text := range []string{
		`\valid(p + (0 .. n-1))`, `\valid_read(&s[0 .. n].tag)`, `\valid(&s[0 .. n].items[..])`, `\valid(p + 2 * (i .. j) + 1)`,
		`\separated(p + (0 .. n), c, &s[0 .. n].tag)`, `\separated(p, q + (..))`, `\valid({ p + k | integer k; 0 <= k < n })`, `p \in q + (0 .. n)`,
	} {
		assert.False(t, lower(t, unit, text).Has(term.OpForall, term.OpExists), text)
	}
}

func TestBadInputHasItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"requires i > ;":                             `1:14: syntax error: expected a term, found ";"`,
		"requires i > 0":                             `1:15: syntax error: expected ";", found the end of the annotation`,
		"requires i > 0;\n  ensure i;":               `2:3: unknown clause "ensure"; did you mean ensures?`,
		"/*@ requires é == 1; */":                    "1:14: unknown name é",
		`requires \valid(i);`:                        `1:17: \valid needs a pointer, not int`,
		`requires \result > 0;`:                      `1:10: \result has a meaning only in a postcondition`,
		`requires \old(i) > 0;`:                      `1:10: \old has a meaning only in a postcondition`,
		`assert \at(i, nowhere) == i;`:               "1:15: unknown label nowhere",
		"requires s->size > 0;":                      "1:13: struct pair has no field size",
		"requires s.tag > 0;":                        "1:12: struct pair* is a pointer; write ->tag",
		"requires i < j > n;":                        "1:12: a chain of comparisons must go one way",
		"requires p + q == p;":                       "1:12: + cannot be applied to int* and int*",
		"requires p[0 .. 1] > 0;":                    "1:20: expected a single value, found a set of int",
		"assigns i + 1;":                             "1:11: this term is not a location",
		"behavior a: complete behaviors; ensures i;": "1:33: ensures belongs to no behavior",
		"assumes i > 0;":                             "1:1: assumes can stand only in a behavior",
		"behavior a: complete behaviors a, b;":       "1:13: unknown behavior b",
		"loop invariant i; requires i;":              "1:19: requires cannot stand in a loop annotation",
		"loop invariants i;":                         `1:1: unknown clause "loop invariants"`,
		`requires \forall thing t; i;`:               "1:18: unknown type thing",
		"requires 09 > 1;":                           "1:10: malformed number 09",
		"requires i ` 1;":                            "1:12: unexpected character",
		"signals (int e) i;":                         "1:1: signals has a meaning only in C#",
		"logic integer f(int *a) = a;":               "1:27: expected integer, found int*",
		"predicate P{A,B}(int *a) = *a > 0;":         `1:31: with several labels`,
		"predicate P(int *a) = 1; lemma l: P(c);":    "1:35: P cannot take (char*); it is declared as P(int*)",
		"predicate P{A,B} = 1; lemma l: P;":          "1:32: P takes 2 labels, not 0",
		"predicate P = 1; predicate P = 0;":          "1:18: P() is already declared at t.c:1:1",
		"predicate (int a) = 1;":                     "syntax error",
		"requires " + strings.Repeat("(", 1e5):       "nests more than 1000 deep",
		"requires " + strings.Repeat("-", 1e5):       "nests more than 1000 deep",
		"requires 1" + strings.Repeat("+1", 1e5):     "more than 20000 operators deep",
		"requires " + strings.Repeat("a:", 1e5):      "nests more than 1000 deep",
		"logic " + strings.Repeat("set<", 1e5):       "nests more than 1000 deep",
		"requires 1e999999999 > 0;":                  "the exponent of 1e999999999 is too large",
		"/*@ requires i > 0;":                        "1:1: the annotation is not terminated",
		"axiomatic A { axiomatic B { type t; } } ":   "an axiomatic cannot stand in another",
	} {
		assert.ErrorContains(t, submit(declared(t, ""), text), want, text[:min(len(text), 60)])
	}
}

func TestValidInputWithNoTranslationIsUnsupported(t *testing.T) {
	for _, text := range []string{
		`requires [| 1 |] == \Nil;`, "requires (int)p > 0;", `ensures \round_error(x) < 1;`, "returns i > 0;", "loop variant i for R;",
	} {
		var unsupported *acsl.Unsupported
		require.ErrorAs(t, submit(declared(t, ""), text), &unsupported, text)
		assert.Equal(t, 1, unsupported.Line)
	}
}
