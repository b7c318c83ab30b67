package csharp

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator writes one random program that compiles, terminates and has one possible outcome.
type generator struct {
	*rand.Rand
	// places lists, by type, the expressions that the code at hand can read and assign.
	places map[string][]string
	// helpers is how many of the helper methods exist, and rich says that the objects of Run are in scope.
	helpers int
	rich    bool
	serial  int
	// exits are the jumps that are legal here.
	exits []string
	// loops is how many more loops the program may have. They have no invariants, so they make proofs slow.
	loops int
}

var integerTypes = []string{"int", "int", "int", "long", "uint", "ulong", "short", "ushort", "byte", "sbyte", "char"}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) oneOf(options ...func() string) string { return options[g.IntN(len(options))]() }

func (g *generator) integerType() string { return g.pick(integerTypes...) }

func (g *generator) name(prefix string) string {
	g.serial++
	return fmt.Sprint(prefix, g.serial)
}

func (g *generator) constant(t string) string {
	switch g.IntN(8) {
	case 0:
		return t + "." + g.pick("MinValue", "MaxValue")
	case 1:
		return fmt.Sprintf("unchecked((%s)0x%XUL)", t, g.Uint64())
	case 2:
		return fmt.Sprintf("unchecked((%s)(-%d))", t, 1+g.IntN(3))
	}
	return fmt.Sprintf("((%s)%d)", t, g.IntN(40))
}

// variable returns a place of some integer type. It stands at the root of each operand that must not be a constant.
func (g *generator) variable() (place, t string) {
	for {
		if t = g.integerType(); len(g.places[t]) > 0 {
			return g.pick(g.places[t]...), t
		}
	}
}

// partner returns a type that an operator can combine with t.
func (g *generator) partner(t string) string {
	signed := func(t string) bool { return slices.Contains([]string{"sbyte", "short", "int", "long"}, t) }
	for {
		if other := g.integerType(); (t != "ulong" || !signed(other)) && (other != "ulong" || !signed(t)) {
			return other
		}
	}
}

// integer returns an expression of type t that is not a constant.
func (g *generator) integer(t string, depth int) string {
	if t == "ulong" {
		// Mono's JIT compiler lets checked((ulong)(n - 1)) pass for a negative int, where the language throws.
		return fmt.Sprintf(g.pick("((ulong)(long)(%s))", "unchecked((ulong)(%s))"), g.anyInteger(depth))
	}
	return fmt.Sprintf("((%s)(%s))", t, g.anyInteger(depth))
}

func (g *generator) operand(t string, depth int) string {
	if g.IntN(3) == 0 {
		return g.constant(t)
	}
	return g.integer(t, depth)
}

func (g *generator) index(depth int) string {
	return g.pick("0", "1", "("+g.integer("int", depth)+" & 1)", "("+g.integer("int", depth)+" & 3)")
}

func (g *generator) anyInteger(depth int) string {
	place, own := g.variable()
	if depth--; depth < 0 {
		return place
	}
	t := g.integerType()
	if g.rich && g.IntN(3) == 0 {
		return g.fromObjects(depth)
	}
	return g.oneOf(
		func() string { return place },
		func() string {
			return g.integer(t, depth) + g.pick(" + ", " - ", " * ", " & ", " | ", " ^ ") + g.operand(g.partner(t), depth)
		},
		func() string { return g.operand(g.partner(t), depth) + g.pick(" + ", " - ") + g.integer(t, depth) },
		func() string { return g.integer(t, depth) + g.pick(" / ", " % ") + g.integer(g.partner(t), depth) },
		func() string { return g.integer(t, depth) + g.pick(" << ", " >> ") + g.operand("int", depth) },
		func() string { return g.pick("~", "+") + g.integer(t, depth) },
		func() string { return "-" + g.integer(g.partner("int"), depth) },
		func() string { return g.boolean(depth) + " ? " + g.integer(t, depth) + " : " + g.operand(t, depth) },
		func() string { return g.pick("checked(", "unchecked(", "unchecked(") + g.integer(t, depth) + ")" },
		func() string { return g.assignment(place, own, depth) },
		func() string { return g.helperCall(depth) },
	)
}

func (g *generator) assignment(place, t string, depth int) string {
	return g.oneOf(
		func() string { return place + g.pick("++", "--") },
		func() string { return g.pick("++", "--") + place },
		func() string { return place + g.pick(" <<= ", " >>= ") + g.operand("int", depth) },
		func() string {
			return place + g.pick(" = ", " = ", " += ", " -= ", " *= ", " ^= ", " |= ", " &= ") + g.operand(t, depth)
		},
	)
}

func (g *generator) helperCall(depth int) string {
	if g.helpers == 0 {
		return "Log.Add(" + g.integer("long", depth) + ")"
	}
	helper := g.IntN(g.helpers)
	x, y, r := g.operand("int", depth), g.operand("long", depth), "ref "+g.pick(g.places["ref"]...)
	if g.IntN(4) == 0 {
		return fmt.Sprintf("Helpers.H%d(y: %s, x: %s, r: %s)", helper, y, x, "ref Log.spare")
	}
	return fmt.Sprintf("Helpers.H%d(%s, %s, %s)", helper, x, y, r)
}

func (g *generator) object() string {
	return g.pick("a", "a", "b", "b", "(a.next ?? b)", "all[1]", "a.next")
}

// The operands beside a nullable one have no effects, since Mono's compiler wrongly skips them when that is null.
func (g *generator) fromObjects(depth int) string {
	argument := func() string { return g.operand("int", depth) }
	return g.oneOf(
		func() string { return g.pick(g.object(), "face", "((I)s)", "s") + ".F(" + argument() + ")" },
		func() string { return g.assignment(g.object()+"["+argument()+"]", "int", depth) },
		func() string {
			return g.assignment(g.pick("ints", "list", "jagged[1]")+"["+g.index(depth)+"]", "int", depth)
		},
		func() string { return g.assignment("grid["+g.index(depth)+", "+g.index(depth)+"]", "long", depth) },
		func() string {
			return g.pick("((B)"+g.object()+").extra", "("+g.object()+" as B)?.extra ?? 5", "a.next?.next?.P ?? 6")
		},
		func() string {
			return g.pick("(int)box", "(long)box", "box is int ? (int)box : 7", "(box as int?) ?? 8", "(Color)box")
		},
		func() string {
			return g.pick("maybe ?? 9", "maybe.Value", "(maybe + i).GetValueOrDefault()")
		},
		func() string { return "function(" + argument() + ")" },
		func() string {
			return g.pick("text.Length", "text["+g.index(depth)+"]", "text.IndexOf('b')", "list.Count", "list.IndexOf(2)")
		},
		func() string {
			return g.pick("Late.first", "Late.Next()", "Later.second", "(s + structs[0]).x", "color", "color + 1")
		},
		func() string { return "checked((long)(real * " + g.pick("0.5", "1e9", "-3.25f") + "))" },
		func() string {
			return "Math." + g.pick("Min", "Max") + "(" + g.integer("int", depth) + ", " + argument() + ")"
		},
		func() string { return "Math.Abs(" + g.integer(g.pick("int", "long", "short"), depth) + ")" },
		func() string { return "Helpers.Pick(" + g.integer(g.integerType(), depth) + ")" },
		func() string {
			return "Helpers.Choose(" + g.boolean(depth) + ", " + g.integer("int", depth) + ", " + argument() + ")"
		},
		func() string { return "Helpers.Sum(" + g.pick("", "ints", argument()+", "+argument()) + ")" },
	)
}

func (g *generator) boolean(depth int) string {
	t := g.integerType()
	compare := func() string {
		return g.integer(t, depth-1) + g.pick(" < ", " <= ", " == ", " != ", " > ") + g.operand(g.partner(t), depth-1)
	}
	options := []func() string{compare, compare}
	if depth > 0 {
		options = append(options, func() string { return "!" + g.boolean(depth-1) },
			func() string {
				return g.boolean(depth-1) + g.pick(" && ", " || ", " & ", " | ", " ^ ", " == ") + g.boolean(depth-1)
			})
	}
	if g.rich {
		options = append(options, func() string {
			return g.pick("a == b", "a is B", "face is S", "b is C", "box is long", "maybe > 3", "maybe == null", `text == "abab"`, "real < 2", "list.Contains(3)")
		})
	}
	return "(" + g.oneOf(options...) + ")"
}

func (g *generator) block(depth int) string {
	var text strings.Builder
	for range 1 + g.IntN(3) {
		text.WriteString(g.statement(depth) + "\n")
	}
	return "{\n" + text.String() + "}"
}

// within writes code with other jumps allowed.
func (g *generator) within(exits []string, write func() string) string {
	outer := g.exits
	g.exits = exits
	defer func() { g.exits = outer }()
	return write()
}

// loop writes a loop from a format with BODY for its body, or only a block if the program has its share of loops.
func (g *generator) loop(format string, depth int) string {
	if g.loops--; g.loops < 0 {
		return g.block(depth)
	}
	body := g.within(append(slices.Clone(g.exits), "break;", "continue;"), func() string { return g.block(depth) })
	return strings.Replace(format, "BODY", body, 1)
}

func (g *generator) statement(depth int) string {
	place, t := g.variable()
	simple := func() string { return g.assignment(place, t, 2) + ";" }
	if g.rich && g.IntN(3) == 0 {
		return g.objectStatement(depth)
	}
	if depth--; depth < 0 {
		return g.oneOf(simple, func() string { return "Log.Add(" + g.integer("long", 2) + ");" })
	}
	counter := g.name("k")
	return g.oneOf(simple, simple,
		func() string { return "if " + g.boolean(2) + " " + g.block(depth) + " else " + g.block(depth) },
		func() string { return "if " + g.boolean(1) + " " + g.pick(append(slices.Clone(g.exits), g.throw())...) },
		func() string {
			return g.loop(fmt.Sprintf("for (int %s = 0; %[1]s < %d; %[1]s++) BODY", counter, g.IntN(4)), depth)
		},
		func() string {
			return g.loop(fmt.Sprintf("{ int %s = 0; do BODY while (++%[1]s < 3 && %s); }", counter, g.boolean(1)), depth)
		},
		func() string { return g.pick("checked ", "unchecked ") + g.block(depth) },
		func() string { return g.try(depth) },
		func() string {
			return fmt.Sprintf("switch (%s & 3) {\ncase 0: %s goto %s;\ndefault: %s break;\ncase 1: case 2: %s break;\n}",
				g.integer("int", 1), g.block(depth), g.pick("case 2", "default"), g.block(depth), g.block(depth))
		},
		func() string {
			body := g.within(append(slices.Clone(g.exits), "goto "+counter+";"), func() string { return g.block(depth) })
			return "{ " + body + " " + counter + ": ; }"
		},
	)
}

func (g *generator) throw() string {
	return "throw new " + g.pick("Oops", "InvalidOperationException", "ArgumentNullException") + "();"
}

func (g *generator) try(depth int) string {
	text := "try " + g.block(depth)
	for _, caught := range []string{"Oops", "OverflowException", "ArithmeticException", "ArgumentException", "SystemException"} {
		if g.IntN(3) == 0 {
			text += " catch (" + caught + ") " + g.within(append(slices.Clone(g.exits), "throw;"), func() string { return g.block(depth - 1) })
		}
	}
	if g.IntN(2) == 0 {
		return text + " catch { Log.Add(-1); }"
	}
	return text + " finally " + g.within(nil, func() string { return g.block(0) })
}

func (g *generator) objectStatement(depth int) string {
	argument := func() string { return g.operand("int", 1) }
	made := func() string {
		return g.pick(g.object(), "null", "new "+g.pick("A", "B", "C")+"("+argument()+")", "new A(1) { P = 4, next = b }")
	}
	lambda := func() string {
		return g.pick("a.F", "Helpers.Twice", "Helpers.Twice", "v => v + (i += 2)", "v => Log.Add(v ^ l)", "delegate (int v) { return s.x++; }")
	}
	return g.oneOf(
		func() string {
			return g.pick("b", "a.next", "b.next", "all["+g.index(0)+"]", "face") + " = " + made() + ";"
		},
		func() string {
			return g.pick("s", "structs["+g.index(0)+"]", "a.inner", "a.frozen", "a.Copy") + ".F(" + argument() + ");"
		},
		func() string {
			return g.pick("s", "structs[0]", "b.inner") + g.pick(" = ", " += ") + g.pick("s", "structs[1]", "a.inner", "new S(3)") + ";"
		},
		func() string {
			return "box = " + g.pick(argument(), g.integer("long", 1), "maybe", "color", "s", "null") + ";"
		},
		func() string { return "maybe " + g.pick("= null", "= "+argument(), "*= i", "++") + ";" },
		func() string {
			return g.pick("function = "+lambda(), "function += "+lambda(), "function -= "+g.pick("a.F", "Helpers.Twice")) + ";"
		},
		func() string {
			return "text = " + g.pick("text + text", "text + 'b'", "text.Substring(1)", `"ab"`, "null") + ";"
		},
		func() string {
			return "list." + g.pick("Add("+argument()+")", "RemoveAt(0)", "Insert(1, "+argument()+")", "Remove(2)", "Reverse()") + ";"
		},
		func() string {
			return g.pick("Array.Copy(ints, 0, ints, 1, 2)", "jagged[1] = ints", "Array.Resize(ref ints, 4)", "Helpers.Swap(ref a, ref b)") + ";"
		},
		func() string {
			return "Helpers.Swap(ref " + g.pick(g.places["ref"]...) + ", ref " + g.pick(g.places["ref"]...) + ");"
		},
		func() string { return "real = real " + g.pick("+ ", "* ", "/ ") + g.integer("int", 1) + ";" },
		func() string {
			return "color " + g.pick("|= Color.Blue", "= (Color)"+g.integer("int", 1), "++", "= ~color") + ";"
		},
		func() string {
			item := g.name("item")
			return g.loop(fmt.Sprintf("foreach (var %s in %s) { Log.Add(%[1]s); BODY }", item, g.pick("ints", "grid", "list", `"xy"`)), depth-1)
		},
		func() string { return "using (new Guard()) " + g.block(depth-1) },
	)
}

// body writes the statements of a method that returns a long.
func (g *generator) body(places map[string][]string, depth int) string {
	g.places, g.exits = places, nil
	g.exits = []string{"return " + g.integer("long", 0) + ";"}
	return g.block(depth) + "\nreturn " + g.integer("long", 2) + ";"
}

const fixedDeclarations = `
class Oops : Exception { }
enum Color : short { Red = -1, Green, Blue = 6 }
interface I { long F(int x); }
class Guard : IDisposable { public void Dispose() { Log.Add(77); } }
static class Log
{
    public static long trace;
    public static int spare;
    public static long Add(long v) { return trace = unchecked(trace * 31 + v); }
}
class Late
{
    public static int first = Later.second + 1, count = 10;
    static Late() { Log.Add(first); }
    public static int Next() { return count++; }
}
class Later
{
    public static int second = Late.count + 2;
    static Later() { Log.Add(second); }
}
static partial class Helpers
{
    public static long Twice(int v) { return Log.Add(2L * v); }
    public static int Pick(int v) { return 1; }
    public static int Pick(uint v) { return 2; }
    public static int Pick(double v) { return 3; }
    public static int Pick(short v) { return 4; }
    public static T Choose<T>(bool first, T x, T y) { return first ? x : y; }
    public static void Swap<T>(ref T x, ref T y) { T t = x; x = y; y = t; }
    public static int Sum(params int[] all) { int sum = 0; foreach (int v in all) sum += v; return sum; }
}
`

func (g *generator) declarations() string {
	text := fixedDeclarations
	for ; g.helpers < 2; g.helpers++ {
		body := g.body(map[string][]string{"int": {"x", "r"}, "long": {"y"}, "ref": {"x", "r", "Log.spare"}}, 1)
		text += fmt.Sprintf("static partial class Helpers { public static long H%d(int x, long y, ref int r) {\n%s\n} }\n", g.helpers, body)
	}
	inStruct := map[string][]string{"int": {"x", "v"}, "byte": {"small"}, "ref": {"x", "v"}}
	inClass := map[string][]string{"int": {"n", "v", "P", "inner.x"}, "ushort": {"wide"}, "ref": {"n", "inner.x"}}
	return text + fmt.Sprintf(`
struct S : I
{
    public int x; public byte small;
    public S(int v) { x = v; small = 200; }
    public static S operator +(S p, S q) { p.x += q.small; return p; }
    public long F(int v) { x++; %s }
}
class A : I
{
    public int n = (int)Log.Add(1), hidden; public ushort wide = %s; public A next;
    public S inner; public readonly S frozen = new S(2);
    public S Copy { get; set; }
    public A(int v) { n += v; Log.Add(P); }
    public virtual int P { get { Log.Add(2); return hidden; } set { hidden = value & 255; } }
    public int this[int k] { get { Log.Add(k); return n; } set { n = value ^ k; } }
    public virtual long F(int v) { %s }
}
class B : A
{
    public long extra = Log.Add(3);
    public B(int v) : base(v / 2) { extra += v; }
    public override int P { get { return base.P + (int)extra; } }
    public override long F(int v) { extra ^= base.F(v); %s }
}
class C : B, I
{
    public C(int v) : this() { n = v; }
    C() : base(9) { }
    long I.F(int v) { return Log.Add(4); }
    public new long F(int v) { return 5; }
}
`, g.body(inStruct, 0), g.constant("ushort"), g.body(inClass, 0), g.body(inClass, 0))
}

const objectsOfRun = `Log.trace = 0; Log.spare = 0;
A a = new A(3), b = new B(4); A[] all = new B[] { new B(1), new B(2), null }; I face = new C(5);
S s = new S(6); S[] structs = new S[3]; int[] ints = { 1, 2, 3 }; int[][] jagged = { null, new int[3] };
long[,] grid = new long[3, 2]; var list = new List<int> { 1, 2, 3 }; object box = 7; int? maybe = 8;
Func<int, long> function = Helpers.Twice; string text = "ab"; double real = 1.5; Color color = Color.Green;
`

// contractMark stands where the contract of Run goes.
const contractMark = "/* contract */"

// randomProgram returns a namespace whose method Program.Run takes nothing and returns a long.
func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 5)), loops: ifElse(seed%8 == 7, 6, 0)}
	text := fmt.Sprintf("namespace P%d {\nusing System;\nusing System.Collections.Generic;\n%s", seed, g.declarations())
	text += "class Program {\n" + contractMark + "\npublic static long Run() {\n"
	g.places = map[string][]string{
		"int": {"a.n", "b.P", "s.x", "ints[2]", "structs[1].x", "b.inner.x"}, "byte": {"s.small"}, "ushort": {"b.wide"},
		"ref": {"i", "i", "a.n", "b.n", "s.x", "ints[1]", "a.inner.x"},
	}
	var locals []string
	for _, t := range slices.Compact(slices.Clone(integerTypes)) {
		name := map[string]string{"int": "i", "long": "l"}[t]
		if name == "" {
			name = t + "Value"
		}
		text += fmt.Sprintf("%s %s = %s;\n", t, name, g.constant(t))
		g.places[t], locals = append(g.places[t], name, name), append(locals, name)
	}
	text += objectsOfRun
	g.rich, g.exits = true, nil
	for range 6 {
		text += "try {\n" + g.statement(2) + "\n} catch (Exception e) { Log.Add(e is Oops ? 1 : e is OverflowException ? 2 : e is NullReferenceException ? 3 : " +
			"e is IndexOutOfRangeException ? 4 : e is InvalidCastException ? 5 : e is ArgumentException ? 6 : e is InvalidOperationException ? 7 : 8); }\n"
	}
	for _, value := range append(locals, "s.x", "structs[0].x", "structs[1].x", "ints[1]", "ints[2]", "grid[1, 1]", "maybe ?? 0", "color", "Log.spare", "a?.n ?? 0", "b?.inner.x ?? 0") {
		text += "Log.Add((long)(" + value + "));\n"
	}
	return text + "return " + g.pick("Log.trace", "Log.trace", "Log.trace ^ "+g.integer("long", 2)) + ";\n} } }\n"
}
