package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"vcgen/report"
	"vcgen/translate/source"
)

// runCapped runs vcgen on a file with 2 GB of data and 10 s of CPU time. The cap on the
// address space would not do, since Go's runtime reserves most of 2 GB that it never uses.
func runCapped(t *testing.T, path string) (exit int, output string) {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d 2097152 && ulimit -t 10 && exec vcgen --no-cache --jobs=1 "$0"`, filepath.Base(path))
	cmd.Dir = filepath.Dir(path)
	printed, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, err)
	return cmd.ProcessState.ExitCode(), string(printed)
}

func saved(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// chain repeats a format, whose first argument counts from 1 and whose second is one less.
func chain(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

func nested(depth int, open, inner, shut string) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(shut, depth)
}

func TestPastALimitComesAClearRefusal(t *testing.T) {
	method := func(body string) string { return "class C { public static int F(int x) { " + body + " } }" }
	macros := "#define M0 1\n" + chain(40, "#define M%d (M%[2]d + M%[2]d)\n")
	for _, c := range []struct{ name, text, want string }{
		{"brackets.c", "int x = " + nested(3000, "(", "1", ")") + ";", "limit of 2000"},
		{"unary.c", "int x = " + strings.Repeat("!", 190_000) + "1;", "limit of 60000 operator"},
		{"self.c", `#include "self.c"`, "#include nests deeper than the limit of 200"},
		{"macros.c", macros + "int f(void) { return M40; }", "macro expansion takes more than the limit"},
		{"pasting.c", "#define C(a, b) a##b\n#define D(x) C(x, x)\nint " + nested(40, "D(", "a", ")") + ";", "takes more than the limit of"},
		{"annotation.c", macros + "//@ ensures M40 > 0;\nvoid f(void) { }", "macros expand to more than"},
		{"inlining.c", "static void f0(void) { }\n" + chain(300, "static void f%d(void) { f%d(); }\n"), "unsupported: calls that are inlined this deep"},
		{"brackets.acsl", "/*@ lemma l: " + nested(2000, "(", "1", ")") + "; */", "nests more than 1000 deep"},
		{"sum.acsl", "/*@ lemma l: 1" + strings.Repeat(" + 1", 21_000) + "; */", "more than 20000 operators deep"},
		{"squares.acsl", `/*@ lemma l: \let x = 3; ` + strings.Repeat(`\let x = x * x; `, 60) + "x > 0; */", "the constant is longer than the limit"},
		{"brackets.cs", method("return " + nested(600, "(", "1", ")") + ";"), "limit of 500"},
		{"sum.cs", method("return x" + strings.Repeat(" + x", 21_000) + ";"), "limit of 20000"},
		{"classes.cs", "class B0 { } " + chain(300, "class B%d : B%d { } "), "limit of 200"},
		{"interfaces.cs", "interface I0 { } " + chain(300, "interface I%d : I%d { } "), "limit of 200"},
		{"strings.cs", `class K { const string S0 = "a"; ` + chain(40, "const string S%d = S%[2]d + S%[2]d; ") + "}", "the constant string is longer than the limit"},
		{"inlining.cs", "class C { static void F0() { }\n" + chain(300, "static void F%d() => F%d();\n") + "}", "unsupported: calls that are inlined this deep"},
		{"brackets.krn", "kernel 1; proc f() { body { assert " + nested(11_000, "(", "true", ")") + "; } }", "nests more than 10000 deep"},
	} {
		exit, output := runCapped(t, saved(t, c.name, c.text))
		assert.Contains(t, []int{report.ExitBadInput, report.ExitUndecided}, exit, c.name)
		first, _, _ := strings.Cut(output, "\n")
		assert.Regexp(t, `^`+c.name+`:\d+:\d+: `, first)
		assert.Contains(t, first, c.want)
	}
}

func TestAHugeFileIsNotRead(t *testing.T) {
	for _, name := range []string{"huge.c", "huge.acsl", "huge.cs", "huge.krn"} {
		path := saved(t, name, "")
		require.NoError(t, os.Truncate(path, source.MaxBytes+1))
		exit, output := runCapped(t, path)
		assert.Equal(t, report.ExitBadInput, exit)
		assert.Contains(t, output, name+":1:1: the file is larger than the limit")
	}
}

// The report on a wrong program quotes its place and its line, so equal reports mean equal verdicts and places.
func TestReportsDoNotDependOnHowAFileIsSaved(t *testing.T) {
	for name, clean := range map[string]string{
		"déjà vu.c":    "/* café */\n/*@ requires x > 0;\n  @ ensures \\result > x;\n  @*/\nint f(int x) { return x; }\n",
		"déjà vu.acsl": "/* café */\n/*@ lemma l:\n  @   \\forall integer x; x > 0;\n  @*/\n",
		"déjà vu.cs":   "// café\nclass C {\n  /*@ requires x > 0;\n    @ ensures \\result > x;\n    @*/\n  public static int F(int x) { return x; }\n}\n",
		"déjà vu.krn":  "kernel 1; // café\nproc f(x: i32) {\n  body {\n    assert 0 < V(L(x));\n  }\n}\n",
	} {
		exit, want := runCapped(t, saved(t, name, clean))
		require.Equal(t, report.ExitRefuted, exit, want)
		windows := strings.ReplaceAll(clean, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		require.NoError(t, err)
		for _, text := range []string{windows, "\ufeff" + clean, utf16, strings.ReplaceAll(clean, "é", "\xe9"), strings.TrimSpace(clean)} {
			_, got := runCapped(t, saved(t, name, text))
			assert.Equal(t, want, got, "%q", text)
		}
	}
}

// A cap on the size of files makes a write fail half way, as a full disk does.
func TestAFailedWriteLeavesTheOldReport(t *testing.T) {
	path := saved(t, "report.html", "old")
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 1 && exec vcgen --no-cache --format=html -o "$0" "$1"`, path, inProject(t, "examples/locals.c"))
	printed, err := cmd.CombinedOutput()
	require.Error(t, err)
	assert.Equal(t, report.ExitFault, cmd.ProcessState.ExitCode())
	assert.Contains(t, string(printed), "report.html: file too large")
	left, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{path}, left)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "old", string(text))
}

func TestExplosiveLogicEndsAsUnknown(t *testing.T) {
	definitions := "logic integer f0(integer x) = x * x + 1;" + chain(40, "logic integer f%d(integer x) = f%[2]d(f%[2]d(x));")
	exit, output := runCapped(t, saved(t, "twice.acsl", "/*@ "+definitions+` lemma l: \forall integer x; f40(x) != 0; */`))
	assert.Equal(t, report.ExitUndecided, exit, output)
}
