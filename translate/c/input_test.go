package c_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"vcgen/kernel"
	"vcgen/translate/c"
	"vcgen/translate/c/parse"
	"vcgen/verify"
)

func write(t testing.TB, name, text string) string {
	t.Helper()
	return filepath.Join(writeAll(t, map[string]string{name: text}), name)
}

// writeAll returns a new folder that holds some files.
func writeAll(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

func translate(t *testing.T, text string) *kernel.Program {
	t.Helper()
	program, err := c.Translate([]string{write(t, "a.c", text)}, c.Options{})
	require.NoError(t, err)
	require.NoError(t, program.Check())
	return program
}

func TestBadInputIsRefusedAtItsPlace(t *testing.T) {
	doubling := "#define M0 1 +\n"
	for i := 1; i < 40; i++ {
		doubling += fmt.Sprintf("#define M%d M%d M%d\n", i, i-1, i-1)
	}
	for _, test := range []struct{ text, want string }{
		{"int f(void) { return 1 +; }", "1:25: unexpected"},
		{"int f(void) { return y; }", "1:22: undefined: y"},
		{"long void f(void);", "1:1: these words do not make a type"},
		{"int f(void) {\n", "1:14: unexpected <EOF>"},
		{"/* open\nint x;", "1:1: unterminated comment"},
		{"#error no such target\n", "1:2: no such target"},
		{"int f(void);\x00", "1:13: the file holds a NUL byte"},
		{"//@ requires \\true;\nint x;", "1:1: this contract is attached to nothing"},
		{"int f(void) { return 0; }\n//@ ensures 1 == 0;", "2:1: this contract is attached to nothing"},
		{"//@ ensure \\true;\nint x;", `1:5: no annotation begins with "ensure"`},
		{"void f(int x) {\n//@ loop invariant x > 0;\nx++; }", "2:1: this loop annotation is attached to nothing"},
		{"void f(int x) { x++;\n//@ loop invariant x > 0;\n}", "2:1: this annotation is attached to nothing"},
		{"//@ assert 1 == 0;\nvoid f(void) {}", "1:1: this annotation must stand inside a function"},
		{"int f(int x) { return x +\n/*@ assert x > 0; */ 1; }", "an annotation cannot stand here"},
		{"struct s {\n//@ invariant \\true;\nint x; };", "an annotation cannot stand here"},
		{"void f(int x) {\n//@ ghost x = 1;\n}", "2:13: ghost code cannot write x"},
		{"void f(int *p) {\n//@ ghost int \\ghost *q = p;\n}", `q points to \ghost memory`},
		{"int f(void) {\n//@ ghost int g = 1;\nreturn g; }", "3:8: g is a ghost variable"},
		{"void f(void) {\n//@ ghost return;\n}", "2:11: ghost code cannot change the flow"},
		{"void f(int x) {\n//@ ghost if (x)\nx++; }", "ghost code cannot control a statement"},
		{"const int k = 1; void f(void) { k = 2; }", "1:35: k is read-only"},
		{"void f(int x) { switch (x) { case 1: case 1: ; } }", "1:38: the value of a case"},
		{"void f(void) {}\nvoid f(void) {}", "2:6: f is defined twice"},
		{`#include "a.c"`, "1:1: #include nests deeper than the limit"},
		{"int x = " + strings.Repeat("(", 3000), "brackets nest deeper than the limit"},
		{strings.Repeat("#if 1\n", 3000), "conditionals nest deeper than the limit"},
		{"void f(int x) {" + strings.Repeat("if (x) { x--; } else ", 11000) + ";}", "statements nest deeper than the limit"},
		{"int x = " + strings.Repeat("!", 300_000) + "1;", "the limit of 60000 operator symbols"},
		{"int x = " + strings.Repeat("sizeof ", 300_000) + "1;", "the expression is longer than the limit"},
		{doubling + "int x = M39 1;", "macro expansion takes more than the limit"},
	} {
		_, err := c.Translate([]string{write(t, "a.c", test.text)}, c.Options{})
		var diagnostic *kernel.Diagnostic
		if assert.ErrorAs(t, err, &diagnostic, "%.80s", test.text) {
			assert.Contains(t, diagnostic.Error(), test.want)
			assert.Equal(t, "a.c", filepath.Base(diagnostic.File))
		}
	}
}

func TestNearAnnotationsWarn(t *testing.T) {
	program := translate(t, "/* @ ensures 1 == 0; */\n// @ requires 1;\n/** @param x is documentation */\n//@{\n#define N 1 //@ assert 0;\nvoid f(int x) {}\n//@}\n")
	var lines []int
	for _, warning := range program.Warnings {
		lines = append(lines, warning.Line)
	}
	assert.Equal(t, []int{1, 2, 5}, lines)
}

func TestPlacesDoNotDependOnHowAFileIsSaved(t *testing.T) {
	const clean = "#define ONE \\\n  1\n/* café */\n/*@ requires x > 0;\n  @ ensures \\result > x;\n  @*/\nint f(int x) { /*@ assert x > 0; */ return x + ONE; } // end\n"
	places := func(name, text string) (found []string) {
		program, err := c.Translate([]string{write(t, name, text)}, c.Options{})
		require.NoError(t, err)
		add := func(at kernel.Pos) { found = append(found, fmt.Sprint(at.Line, ":", at.Col)) }
		add(program.Proc("f").Contract.Ensures[0].Pos)
		kernel.Walk(program.Proc("f").Body, func(stmt kernel.Stmt) { add(stmt.Place()) })
		return found
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean.c": clean, "crlf.c": strings.ReplaceAll(clean, "\n", "\r\n"), "bom.c": "\ufeff" + clean, "utf16.c": utf16,
		"latin1.c": strings.ReplaceAll(clean, "é", "\xe9"), "unended.c": strings.TrimSpace(clean), "my déjà vu/a b.c": clean,
		"tabs.c": strings.ReplaceAll(clean, " ", "\t"),
	} {
		assert.Equal(t, []string{"5:5", "7:20", "7:46", "7:37", "7:37"}, places(name, text), name)
	}
}

func verdictNames(t *testing.T, opts verify.Options, paths ...string) map[string]string {
	names := map[string]string{}
	for id, function := range verdictsOf(t, opts, paths...) {
		names[id] = string(function.Verdict)
	}
	return names
}

func TestSeveralUnits(t *testing.T) {
	t.Chdir(writeAll(t, map[string]string{
		"shared.h":   "#pragma once\n#include \"logic.acsl\"\n//@ requires x < 9; assigns \\nothing; ensures \\result == next(x);\nint step(int x);\nextern const int base;\n",
		"logic.acsl": "/*@ logic integer next(integer x) = x + 1;\n lemma grows: \\forall integer x; next(x) > x; */\n",
		"a.c":        "#include \"shared.h\"\n#include \"./shared.h\"\ntypedef int mine;\nconst int base = 4;\nint step(int y) { return y + 1; }\n//@ ensures \\result == 1;\nstatic int own(void) { return 1; }\nmine swap(mine q, mine p) { return q; }\n",
		"b.c":        "#include \"shared.h\"\n//@ ensures \\result == 5;\nint use(void) { return step(base); }\n//@ ensures \\result == 1;\nstatic int own(void) { return 2; }\n",
		"swap.acsl":  "//@ requires q < INT_MAX; ensures \\result == p;\nmine swap(mine p, mine q);\n",
		"typo.acsl":  "//@ ensures \\result == 0;\nint sawp(int p, int q);\n",
	}))
	assert.Equal(t, map[string]string{
		"lemma.grows": "verified", "step": "verified", "use": "verified", "swap": "verified", "a.c:own": "verified", "b.c:own": "refuted",
	}, verdictNames(t, verify.Options{}, "swap.acsl", "logic.acsl", "a.c", "b.c", "shared.h"))
	assert.Equal(t, map[string]string{"b.c:own": "refuted"}, verdictNames(t, verify.Options{Functions: []string{"b.c:own"}}, "a.c", "b.c"))
	_, err := c.Translate([]string{"typo.acsl", "a.c"}, c.Options{})
	assert.ErrorContains(t, err, "typo.acsl:2:5: this contract is attached to nothing")
}

func TestAHeaderIncludedTwiceSeesEachSetOfMacros(t *testing.T) {
	t.Chdir(writeAll(t, map[string]string{
		"template.h": "int NAME(void) { /*@ assert VALUE == 1; */ return 0; }\n#undef NAME\n#undef VALUE\n",
		"a.c":        "#define NAME one\n#define VALUE 1\n#include \"template.h\"\n#define NAME two\n#define VALUE 2\n#include \"template.h\"\n",
	}))
	assert.Equal(t, map[string]string{"one": "verified", "two": "refuted"}, verdictNames(t, verify.Options{}, "a.c"))
}

func TestCompileCommands(t *testing.T) {
	t.Chdir(writeAll(t, map[string]string{
		"build/compile_commands.json": `[{"directory": ".", "file": "../a.c", "command": "cc -I '../my lib' -DA=1 -D B=2 -UB -c ../a.c"}]`,
		"my lib/lib.h":                "static inline int unchecked(int x) { return x + 1; }\nint unused(int x) { return 1 / x; }\n",
		"a.c":                         "#include <lib.h>\n#ifndef B\n//@ ensures \\result == 2;\nint f(void) { return unchecked(A); }\n#endif\n",
	}))
	assert.Equal(t, map[string]string{"f": "verified"}, verdictNames(t, verify.Options{CompileCommands: "build"}, "a.c"))
}

func TestPlainCodeLeavesNoTrace(t *testing.T) {
	program := translate(t, "int f(unsigned char a, unsigned char b) { int x; if (a) x = a * b; else x = b / 2; return x; }")
	kernel.Walk(program.Proc("f").Body, func(stmt kernel.Stmt) {
		switch stmt.(type) {
		case *kernel.Assert, *kernel.Write, *kernel.Assume:
			t.Errorf("needless %T at %s", stmt, stmt.Place().Where())
		}
	})
}

func TestEveryLibraryContractFitsItsHeader(t *testing.T) {
	specs, err := filepath.Glob("libc/specs/*.acsl")
	require.NoError(t, err)
	headers, err := filepath.Glob("libc/include/*.h")
	require.NoError(t, err)
	var text strings.Builder
	for _, header := range headers {
		fmt.Fprintf(&text, "#include <%s>\n", filepath.Base(header))
	}
	for _, path := range specs {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, spec := range parse.Specs(string(content)) {
			if spec.Name != "" {
				prototype := strings.Replace(strings.TrimSuffix(spec.Prototype, ";"), spec.Name+"(", "call_"+spec.Name+"(", 1)
				fmt.Fprintf(&text, "%s { %s(%s); }\n", prototype, spec.Name, strings.Join(spec.Params(), ", "))
			}
		}
	}
	for _, exact := range []bool{false, true} {
		program, err := c.Translate([]string{write(t, "a.c", text.String())}, c.Options{RealFloats: exact})
		require.NoError(t, err)
		require.NoError(t, program.Check())
		require.Greater(t, len(program.Procs), 150)
		for _, proc := range program.Procs {
			kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
				if s, ok := stmt.(*kernel.Unsupported); ok && (exact || !strings.Contains(s.What, "_Complex")) {
					t.Errorf("%s: %s", proc.Name, s.What)
				}
			})
		}
	}
}

func BenchmarkTranslate(b *testing.B) {
	repeated := func(format string) string {
		var text strings.Builder
		for i := range 10_000 {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for name, text := range map[string]string{
		"tiny":       "//@ ensures \\result == x;\nint f(int x) { return x; }",
		"statements": "int f(int *a) { int x = 0;\n" + repeated("if (a[%d] > 0) x += 1; else x += 2;\n") + "return x; }",
		"functions":  repeated("//@ requires x < 9; ensures \\result > x;\nint f%d(int x) { return x + 1; }\n"),
	} {
		path := write(b, "a.c", text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := c.Translate([]string{path}, c.Options{})
				require.NoError(b, err)
			}
		})
	}
}

// FuzzTranslate checks that any text gives a sound kernel program or a diagnostic.
func FuzzTranslate(f *testing.F) {
	paths, err := filepath.Glob("testdata/verdicts/*.c")
	require.NoError(f, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, err := c.Translate([]string{write(t, "a.c", text)}, c.Options{})
		if err == nil {
			require.NoError(t, program.Check())
		} else {
			var diagnostic *kernel.Diagnostic
			require.ErrorAs(t, err, &diagnostic)
		}
	})
}
