//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// shape is a family of right programs that grow in one way. In its texts {n} is
// the size, {2n} twice that, and {k} the number of the repeated part, from 0.
type shape struct {
	name, extension  string
	head, part, tail string
}

var shapes = []shape{
	{"statements", ".c", "/*@ requires 0 <= x <= 100; ensures \\result == x + {n}; */\nint run(int x) {\n", "  x = x + 1;\n", "  return x;\n}\n"},
	{"branches", ".c", "/*@ requires \\valid_read(c + (0 .. {n} - 1)); ensures {n} <= \\result <= {2n}; */\nint run(const int *c) {\n  int x = 0;\n",
		"  if (c[{k}] > 0) x += 1; else x += 2;\n", "  return x;\n}\n"},
	{"stores", ".c", "/*@ requires \\valid(a + (0 .. {n} - 1)); assigns a[0 .. {n} - 1];\n    ensures \\forall integer i; 0 <= i < {n} ==> a[i] == i; */\nvoid run(int *a) {\n",
		"  a[{k}] = {k};\n", "}\n"},
	{"calls", ".c", "/*@ requires \\valid(p) && *p < 1000000; assigns *p; ensures *p == \\old(*p) + 1; */\nvoid bump(int *p) { *p += 1; }\n" +
		"/*@ requires \\valid(p) && *p == 0; assigns *p; ensures *p == {n}; */\nvoid run(int *p) {\n", "  bump(p);\n", "}\n"},
	{"loops", ".c", "/*@ requires 0 <= n; ensures \\result == n; */\nint run(int n) {\n  int i = n;\n",
		"  /*@ loop invariant 0 <= i <= n; loop assigns i; loop variant n - i; */\n  for (i = 0; i < n; i++) {}\n", "  return i;\n}\n"},
	{"functions", ".c", "", "/*@ requires 0 <= a <= b <= 100000; ensures a + {k} <= \\result <= b + {k}; */\nint middle{k}(int a, int b) { return a + (b - a) / 2 + {k}; }\n", ""},
	{"copies", ".c", "/*@ requires \\valid(a + (0 .. {n})) && \\valid_read(b + (0 .. {n})) && \\separated(a + (0 .. {n}), b + (0 .. {n}));\n" +
		"    assigns a[0 .. {n}]; ensures a[0] == b[0] && a[{n} - 1] == b[{n} - 1]; */\nvoid run(int *a, const int *b) {\n", "  a[{k}] = b[{k}];\n", "}\n"},
	{"maxima", ".c", "/*@ requires \\valid_read(a + (0 .. {n})); ensures \\result >= a[{n}]; */\nint run(const int *a) {\n  int m = a[{n}];\n",
		"  if (a[{k}] > m) m = a[{k}];\n", "  return m;\n}\n"},
	{"array loops", ".c", "/*@ requires 0 <= n && \\valid(a + (0 .. n - 1)); assigns a[0 .. n - 1];\n" +
		"    ensures \\forall integer j; 0 <= j < n ==> a[j] == {n} - 1; */\nvoid run(int *a, int n) {\n",
		"  /*@ loop invariant 0 <= i <= n; loop invariant \\forall integer j; 0 <= j < i ==> a[j] == {k}; loop assigns i, a[0 .. n - 1]; */\n" +
			"  for (int i = 0; i < n; i++) a[i] = {k};\n", "}\n"},
	{"C# statements", ".cs", "public class Counter {\n  public int total;\n  //@ requires 0 <= total && total <= 100;\n  //@ ensures total == \\old(total) + {n};\n  public void Run() {\n",
		"    total = total + 1;\n", "  }\n}\n"},
	{"C# classes", ".cs", "", "public class Cell{k} {\n  int value;\n  //@ assigns value;\n  //@ ensures value == v;\n  public void Set(int v) { value = v; }\n}\n", ""},
}

// searches are functions that need a solver, each with queries of its own.
var searches = shape{"searches", ".c", "", `/*@ requires {k} < n && \valid_read(a + (0 .. n - 1)); assigns \nothing;
    ensures {k} <= \result < n && \forall integer i; {k} <= i < n ==> a[i] <= a[\result]; */
int largest{k}(const int *a, int n) {
  int best = {k};
  /*@ loop invariant {k} <= best < i <= n; loop invariant \forall integer j; {k} <= j < i ==> a[j] <= a[best];
      loop assigns i, best; loop variant n - i; */
  for (int i = {k} + 1; i < n; i++) if (a[i] > a[best]) best = i;
  return best;
}
`, ""}

// boogieShapes say the same as the C shapes of their names, with no overflow or validity checks.
var boogieShapes = []shape{
	{"statements", ".bpl", "procedure run(x0: int) returns (x: int) requires 0 <= x0 && x0 <= 100; ensures x == x0 + {n}; {\n  x := x0;\n", "  x := x + 1;\n", "}\n"},
	{"branches", ".bpl", "procedure run(c: [int]int) returns (x: int) ensures {n} <= x && x <= {2n}; {\n  x := 0;\n",
		"  if (c[{k}] > 0) { x := x + 1; } else { x := x + 2; }\n", "}\n"},
	{"stores", ".bpl", "var a: [int]int;\nprocedure run() modifies a; ensures (forall i: int :: 0 <= i && i < {n} ==> a[i] == i); {\n", "  a[{k}] := {k};\n", "}\n"},
}

func shapeNamed(name string) shape {
	for _, s := range shapes {
		if s.name == name {
			return s
		}
	}
	panic("no shape " + name)
}

// generate writes the program of a shape and size, and returns its path.
func (b *bench) generate(s shape, n int) string {
	sizes := strings.NewReplacer("{n}", strconv.Itoa(n), "{2n}", strconv.Itoa(2*n))
	var text strings.Builder
	text.WriteString(sizes.Replace(s.head))
	for k := range n {
		text.WriteString(strings.ReplaceAll(s.part, "{k}", strconv.Itoa(k)))
	}
	text.WriteString(sizes.Replace(s.tail))
	return b.write(fmt.Sprintf("%s%d%s", strings.ReplaceAll(strings.TrimPrefix(s.name, "C# "), " ", "_"), n, s.extension), text.String())
}

func (b *bench) scale() {
	heading("Ten times the program", "shape", "1,000", "10,000", "time", "memory")
	for _, s := range shapes {
		small := b.measure(b.uncached(".", b.generate(s, 1000)))
		large := b.measure(b.uncached(".", b.generate(s, 10000)))
		growth := []string{times(ratio(large.wall, small.wall)), times(large.peakMB / small.peakMB)}
		if large.timedOut {
			growth = []string{"", ""}
		}
		row(append([]string{s.name, small.expecting(0), large.expecting(0)}, growth...)...)
	}
}

// cores confines the process to one core and to two. With --jobs 1, its collector and its solver would still use both.
func (b *bench) cores() {
	heading("Two cores", "input", "one core", "two cores", "speed-up")
	for _, input := range []struct{ title, file string }{
		{"1,000 functions that need a solver", b.generate(searches, 1000)},
		{"10,000 that need none", b.generate(shapeNamed("functions"), 10000)},
	} {
		on := func(cores string) cost {
			j := b.uncached(".", input.file)
			j.argv = append([]string{"taskset", "-c", cores}, j.argv...)
			return b.measure(j)
		}
		one, two := on("0"), on("0,1")
		row(input.title, one.expecting(0), two.expecting(0), times(ratio(one.wall, two.wall)))
	}
}
