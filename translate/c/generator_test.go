package c_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// randomPrelude starts every file of random programs. Under gcc, K hides a value from
// constant folding, which would otherwise remove faults before the sanitizer sees them.
const randomPrelude = `#include <stdlib.h>
#ifdef __VCGEN__
#define K(e) (e)
#else
#define K(e) ({ volatile __auto_type kept = (e); kept; })
#endif
struct inner { short s; unsigned char bytes[3]; };
struct outer { int i; struct inner in; long l; };
struct plain { unsigned u; signed char c; };
struct packed { unsigned low : 3; int mid : 7; _Bool on : 1; unsigned short high : 9; };
union word { unsigned long whole; int halves[2]; unsigned short quarters[4]; signed char bytes[8]; };
enum mode { OFF, ON = 7 };
static const int table[2][3] = { { 1, -2 }, [1][1] = 300, 70000 };
int shared;
static unsigned short history[4];
`

var (
	integerTypes = []string{
		"_Bool", "char", "signed char", "unsigned char", "short", "unsigned short",
		"int", "int", "unsigned", "long", "unsigned long", "long long", "enum mode",
	}
	edgeLiterals = []string{
		"0", "1", "-1", "127", "128", "255", "32767", "65535", "2147483647", "(-2147483647 - 1)", "0x80000000", "4294967295u",
		"4294967296", "9223372036854775807", "0xffffffffffffffff", "017", "1ul", "'a'", `'\377'`, "ON", "sizeof(struct outer)",
	}
)

// generator writes one random function, which ends, and whose result does not depend on the order of evaluation.
type generator struct {
	*rand.Rand
	name     string
	scalars  []string // the variables that expressions may read
	writable []string
	// full says that the aggregates, pointers and helpers of the main function are in scope.
	full         bool
	fresh, loops int
}

// randomProgram is a function of three integers, with its helpers.
type randomProgram struct {
	seed          int
	helpers, body string
	args          [3]int64
}

func (p randomProgram) name() string { return fmt.Sprintf("random%d", p.seed) }

func (p randomProgram) definition(name string) string {
	return fmt.Sprintf("unsigned long %s(int a, unsigned b, long c) {\n%s}\n", name, p.body)
}

func generate(seed int) randomProgram {
	p := randomProgram{seed: seed}
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), name: p.name()}
	p.args = [3]int64{int64(int32(g.Uint32())) >> g.IntN(32), int64(g.Uint32() >> g.IntN(32)), int64(g.Uint64()) >> g.IntN(64)}
	p.helpers, p.body = g.helpers(), g.body()
	return p
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) newName(prefix string) string {
	g.fresh++
	return fmt.Sprint(prefix, g.fresh)
}

func (g *generator) helpers() string {
	g.scalars = []string{"x", "y"}
	var text strings.Builder
	for _, suffix := range []string{"f", "g"} {
		fmt.Fprintf(&text, "static long %s%s(short x, unsigned y) { return %s; }\n", g.name, suffix, g.expression(2))
	}
	fmt.Fprintf(&text, "static struct plain %ss(struct plain in, int *out, %s x) { int y = *out; *out = %s; in.c = %s; return in; }\n",
		g.name, g.pick(integerTypes...), g.expression(1), g.expression(1))
	return text.String()
}

func (g *generator) body() string {
	var text strings.Builder
	g.scalars = []string{"a", "b", "c"}
	for range 3 {
		name := g.newName("v")
		fmt.Fprintf(&text, "%s %s = %s;\n", g.pick(integerTypes...), name, g.expression(1))
		g.scalars = append(g.scalars, name)
	}
	g.writable = g.scalars
	fmt.Fprintf(&text, `int row[4] = { %s, [2] = %s }, *p = row;
struct outer o = { .in.bytes = "ab", %s }, other = { %s, { 1 } };
struct plain pl = { %s }; struct packed bits = { %s }; union word w = { %s };
double d = %s;
shared = 0; history[0] = history[1] = history[2] = history[3] = 1;
`, g.leaf(), g.leaf(), g.leaf(), g.leaf(), g.leaf(), g.leaf(), g.leaf(), g.leaf())
	g.full = true
	for range 2 + g.IntN(4) {
		text.WriteString(g.statement(2) + "\n")
	}
	text.WriteString("unsigned long sum = d > 0;\n")
	for _, part := range append(g.writable, "row[0]", "row[1]", "row[3]", "*p", "o.i", "o.in.s", "o.in.bytes[1]", "o.l", "other.i",
		"pl.u", "pl.c", "bits.low", "bits.mid", "bits.on", "bits.high", "w.whole", "shared", "history[2]") {
		fmt.Fprintf(&text, "sum = 3 * sum + %s; ", part)
	}
	return text.String() + "\nreturn sum;\n"
}

// index returns a subscript that is almost always below length.
func (g *generator) index(length int) string {
	if g.IntN(2) == 0 {
		return fmt.Sprint(g.IntN(length))
	}
	return fmt.Sprintf("(unsigned)%s %% %d", g.pick(g.scalars...), length)
}

// place returns an integer lvalue.
func (g *generator) place() string {
	switch g.IntN(12) {
	case 0:
		return "row[" + g.index(4) + "]"
	case 1:
		return "(*p)"
	case 2:
		return g.pick("o.i", "o.in.s", "o.l", "other.i", "(&other)->in.s", "o.in.bytes["+g.index(3)+"]")
	case 3:
		return g.pick("pl.u", "pl.c", "shared", "history["+g.index(4)+"]")
	case 4:
		return g.pick("bits.low", "bits.mid", "bits.on", "bits.high")
	case 5:
		return g.pick("w.whole", "w.halves["+g.index(2)+"]", "w.quarters["+g.index(4)+"]", "w.bytes["+g.index(8)+"]")
	case 6:
		return "((" + g.pick("char", "unsigned char") + " *)" + g.pick("p", "&o.l", "history") + ")[" + g.index(4) + "]"
	}
	return g.pick(g.writable...)
}

func (g *generator) leaf() string {
	switch n := g.IntN(10); {
	case n < 2:
		return fmt.Sprintf("K(%d)", g.IntN(20)-5)
	case n < 3:
		return "K(" + g.pick(edgeLiterals...) + ")"
	case n < 4:
		return g.pick("table["+g.index(2)+"]["+g.index(3)+"]", `"x\n\200"[`+g.index(4)+"]")
	case n < 7 && g.full:
		return "K(+" + g.place() + ")"
	}
	return g.pick(g.scalars...)
}

// tamed returns an expression, nearly always cut down so that it causes no fault.
func (g *generator) tamed(depth int, form string) string {
	if g.IntN(16) == 0 {
		return g.expression(depth)
	}
	return fmt.Sprintf("K("+form+")", g.expression(depth))
}

func (g *generator) expression(depth int) string {
	if depth == 0 {
		return g.leaf()
	}
	depth--
	operand := func() string { return g.expression(depth) }
	switch g.IntN(13) {
	case 0, 1, 2:
		return fmt.Sprintf("K(%s %s %s)", g.tamed(depth, "%s %% 30011"), g.pick("+", "-", "*"), g.tamed(depth, "%s / 3 %% 40009"))
	case 3:
		return fmt.Sprintf("K((%s)%s %s %s)", g.pick("unsigned", "unsigned long"), operand(), g.pick("+", "-", "*"), g.tamed(depth, "(int)%s"))
	case 4:
		return fmt.Sprintf("K(%s %s %s)", operand(), g.pick("/", "%"), g.tamed(depth, "(%s & ~1) | 2"))
	case 5:
		return fmt.Sprintf("K(%s << %s)", g.tamed(depth, g.pick("%s & 255", "(unsigned)%s")), g.tamed(depth, "%s & 15"))
	case 6:
		return fmt.Sprintf("K(%s >> %s)", operand(), g.tamed(depth, "%s & 31"))
	case 7:
		return fmt.Sprintf("K(%s %s %s)", operand(), g.pick("&", "|", "^"), operand())
	case 8:
		return fmt.Sprintf("K(%s %s %s)", operand(), g.pick("<", "<=", ">", ">=", "==", "!=", "&&", "||"), operand())
	case 9:
		return fmt.Sprintf("K(%s ? %s : %s)", operand(), operand(), operand())
	case 10:
		return fmt.Sprintf("K(%s%s)", g.pick("-", "~", "!"), operand())
	case 11:
		if g.full {
			return fmt.Sprintf("%s(%s, %s)", g.pick(g.name+"f", "("+g.leaf()+" ? "+g.name+"f : "+g.name+"g)"), operand(), operand())
		}
	}
	return fmt.Sprintf("K((%s)%s)", g.pick(integerTypes...), operand())
}

func (g *generator) simpleStatement() string {
	switch g.IntN(14) {
	case 0:
		return fmt.Sprintf("%s %s %s;", g.place(), g.pick("+=", "-="), "K((signed char)"+g.expression(1)+")")
	case 1:
		return fmt.Sprintf("%s %s %s;", g.place(), g.pick("&=", "|=", "^="), g.expression(1))
	case 2:
		return fmt.Sprintf("%s %s (%s & 7) + 1;", g.place(), g.pick("/=", "%=", ">>="), g.expression(1))
	case 3:
		return fmt.Sprintf("{ long was = "+g.pick("%s++", "--%s", "(%s = c)")+"; %s = was; }", g.place(), g.place())
	case 4:
		return "p = " + g.pick("&a", "&shared", "&o.i", "row + "+g.index(4), "&other.i", "(int *)&pl.u") + ";"
	case 5:
		return g.pick("o = other;", "other.in = o.in;", "o = (struct outer){ .l = "+g.leaf()+" };", "{ union word copy = w; w.whole = copy.halves[1]; }")
	case 6:
		return fmt.Sprintf("{ long x = %s; struct plain got = %ss(pl, p, x); pl = got; }", g.expression(1), g.name)
	case 7:
		return fmt.Sprintf("d = (%s)%s %s %s;", g.pick("float", "double"), g.expression(1), g.pick("+", "-", "*", "/"), g.pick("d", "0.1", "3e9f"))
	case 8:
		return fmt.Sprintf("if (d > -1e9 && d < %s) %s = K((int)d);", g.pick("1e9", "1e9", "1e19"), g.place())
	case 9:
		return fmt.Sprintf("{ int *heap = calloc(2, sizeof *heap); if (!heap) abort(); heap[%s] = %s; %s = heap[1]; free(heap); }",
			g.index(2), g.expression(1), g.place())
	case 10:
		return fmt.Sprintf("%s = K(row[%s]);", g.place(), g.tamed(0, "%s & 3"))
	}
	return fmt.Sprintf("%s = %s;", g.place(), g.expression(2))
}

func (g *generator) block(depth int) string {
	text := "{ " + g.statement(depth)
	if g.IntN(2) == 0 {
		text += " " + g.statement(depth)
	}
	return text + " }"
}

func (g *generator) statement(depth int) string {
	if depth == 0 {
		return g.simpleStatement()
	}
	depth--
	switch g.IntN(12) {
	case 0, 1:
		return fmt.Sprintf("if (%s) %s else %s", g.expression(1), g.block(depth), g.block(depth))
	case 2:
		return g.loop(depth)
	case 3:
		labels := []string{"case 0:", "case 1:", "case -1:", "default:"}
		g.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		text := "switch (" + g.expression(1) + " % 3) {"
		for _, label := range labels[g.IntN(2):] {
			text += " " + label + " " + g.block(0) + g.pick("", " break;")
		}
		return text + " }"
	case 4:
		label := g.newName("skip")
		return fmt.Sprintf("{ if (%s) goto %s; %s %s: ; }", g.expression(1), label, g.block(depth), label)
	case 5:
		if g.loops > 0 {
			return fmt.Sprintf("if (%s) %s;", g.expression(1), g.pick("break", "continue"))
		}
	}
	return g.simpleStatement()
}

func (g *generator) loop(depth int) string {
	counter, outer, form := g.newName("i"), g.scalars, g.IntN(4)
	g.scalars = append([]string{counter}, outer...)
	defer func() { g.scalars = outer }()
	if form > 0 {
		g.loops++
		defer func() { g.loops-- }()
	}
	return fmt.Sprintf([]string{
		"{ int %[1]s = 0; again_%[1]s: %[3]s if (++%[1]s < %[2]d) goto again_%[1]s; }",
		"for (int %[1]s = 0; %[1]s < %[2]d; %[1]s++) %[3]s",
		"{ int %[1]s = %[2]d; while (%[1]s-- > 0) %[3]s }",
		"{ int %[1]s = 0; do %[3]s while (++%[1]s < %[2]d); }",
	}[form], counter, g.IntN(4), g.block(depth))
}
