package csharp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/translate/csharp/types"
)

func translateText(t testing.TB, text string, opts Options) (*kernel.Program, error) {
	return Translate([]string{writeSource(t, text)}, opts)
}

func caseFiles(t testing.TB) []string {
	paths, err := filepath.Glob("../../testdata/cases/csharp*/*.cs")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(filepath.Base(path), "error_") })
}

func TestCasesGiveSaneKernelPrograms(t *testing.T) {
	for _, path := range caseFiles(t) {
		program, err := Translate([]string{path}, Options{})
		require.NoError(t, err)
		assert.NoError(t, program.Check(), path)
	}
}

func TestBadAnnotations(t *testing.T) {
	for members, want := range map[string]string{
		"/*@ requires f > 0; */ int f;":                                 "this annotation attaches to nothing",
		"void M() { /*@ loop invariant \\true; */ M(); }":               "this loop annotation attaches to nothing",
		"void M() { /*@ assert later > 0; */ int later = 1; }":          "unknown name later",
		"void M(int x) { /*@ ghost x = 1; */ }":                         "ghost code can assign only ghost variables",
		"int M() { /*@ ghost int g = 1; */ return g; }":                 "only annotations and ghost code can use g",
		"/*@ requires f(1) > 0; */ void M(System.Func<int, int> f) { }": "whose type's contract says pure",
		"/*@ signals (C) \\true; */ void M() { }":                       "which is not an exception",
	} {
		_, err := translateText(t, "class C {\n"+members+"\n}", Options{})
		var diagnostic *kernel.Diagnostic
		if assert.ErrorAs(t, err, &diagnostic, members) {
			assert.Contains(t, diagnostic.Message, want, members)
			assert.Equal(t, 2, diagnostic.Line, members)
		}
	}
}

func unsupportedIn(proc *kernel.Proc) (what string) {
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		if unsupported, ok := stmt.(*kernel.Unsupported); ok {
			what = unsupported.What
		}
	})
	return what
}

func TestUnsupportedMemberLeavesTheRest(t *testing.T) {
	for member, want := range map[string]string{
		"async void M() { await Task.Delay(1); }":                         "async",
		"unsafe int M(int* p) { return *p; }":                             "unsafe",
		"void M() { lock (this) { } }":                                    "threads",
		"void M() { new System.Threading.Thread(Fine).Start(); }":         "no model",
		"void M(dynamic d) { d.Go(); }":                                   "dynamic",
		"object M() { return typeof(C); }":                                "reflection",
		"object M() { return GetType(); }":                                "GetType",
		"decimal M(decimal d) { return d + 1m; }":                         "decimal",
		"IEnumerable<int> M() { yield return 1; }":                        "iterator",
		"object M(int[] a) { return from x in a orderby x, x select x; }": "query",
		"int M(int[] a) { return a.Sum(); }":                              "Sum",
		"int M(string s) { return int.Parse(s); }":                        "Parse",
		"void M<T>(T[] a, int[] b) { a[0] = a[1]; }":                      "may be one object",
		"bool M() { return \"\xe9\" == \"\xe8\"; }":                       "not UTF-8",
		"void M() { // \u2028 lock (this) { }\n }":                        "threads",
		"bool M<T>(object o) { return o is T; }":                          "type parameter",
	} {
		program, err := translateText(t, "using System; using System.Linq;\nclass C { public "+member+" public void Fine() { } }", Options{})
		require.NoError(t, err, member)
		for _, proc := range program.Procs {
			if proc.Name == "C.M" {
				assert.Contains(t, unsupportedIn(proc), want, member)
			}
		}
		assert.True(t, program.Proc("C.Fine()").Verify, member)
		assert.Empty(t, unsupportedIn(program.Proc("C.Fine()")), member)
	}
}

func TestWhichMembersGetAVerdict(t *testing.T) {
	const text = `namespace N { class C {
		public int Open() { return Helper() + Specified(); }
		int Helper() { return 1; }
		//@ ensures \result == 2;
		int Specified() { return 2; }
		void Uncalled() { Uncalled(); }
		public int Auto { get; set; }
		public int Computed => 3;
		public void Open(long overload) { }
		#if EXTRA
		public void Extra() { }
		#endif
	} }`
	verified := func(opts Options) (ids []string) {
		program, err := translateText(t, text, opts)
		require.NoError(t, err)
		for _, proc := range program.Procs {
			if proc.Verify {
				ids = append(ids, proc.ID)
			}
		}
		return ids
	}
	assert.ElementsMatch(t, []string{"N.C.Open()", "N.C.Specified()", "N.C.Uncalled()", "N.C.get_Computed()", "N.C.Open(long)"}, verified(Options{}))
	assert.ElementsMatch(t, []string{"N.C.Open()", "N.C.Open(long)"}, verified(Options{Functions: []string{"C.Open"}}))
	assert.Equal(t, []string{"N.C.Extra()"}, verified(Options{Functions: []string{"N.C.Extra()"}, Defines: []string{"EXTRA=1"}}))
}

func TestTopLevelStatementsAreMain(t *testing.T) {
	program, err := translateText(t, "using System;\nvar c = new C();\nConsole.WriteLine(c.M());\nreturn 0;\nclass C { public int M() => 1; }", Options{})
	require.NoError(t, err)
	main := program.Proc("Program.Main(string[])")
	assert.True(t, main.Verify)
	assert.Len(t, main.Results, 1)
	assert.Empty(t, unsupportedIn(main))
}

// TestWholeLibraryTranslates lowers every method of the model, with int for each type parameter.
func TestWholeLibraryTranslates(t *testing.T) {
	tr, err := translate([]string{writeSource(t, "class C { }")}, Options{})
	require.NoError(t, err)
	ints := func(params []*types.Type) []*types.Type { return slices.Repeat([]*types.Type{tr.Int}, len(params)) }
	count := 0
	require.NoError(t, types.Try(func() {
		for _, name := range types.LibraryNames() {
			d := tr.Library(name).Def
			for _, m := range d.Members() {
				if (m.Kind == types.Method || m.Kind == types.Constructor) && !m.HasAttribute("Intrinsic") {
					p := tr.proc(procKey{member: m.In(d.Instance(ints(d.Params)...)).With(ints(m.TypeArgs))})
					tr.define(p)
					assert.Nil(t, p.failure, p.ID)
					assert.Empty(t, unsupportedIn(p.Proc), p.ID)
					count++
				}
			}
		}
	}))
	assert.Greater(t, count, 200)
}

func TestEndlessInputsEnd(t *testing.T) {
	for name, text := range map[string]string{
		"polymorphic recursion": "class Box<T> { } class C { public static void M<T>(T x) { M(new Box<T>()); } }",
		"expanding base":        "interface I<T> { } class D<T> : I<D<D<T>>> { } class C { public void M(I<D<int>> i) { } }",
		"nested lambdas": "using System; class C { static T F<T>(Func<int, T> f) => f(0); static T F<T>(Func<long, T> f, int k = 0) => f(0); public object M() => " +
			numbered(40, "F(x%d => ") + "0" + strings.Repeat(")", 40) + "; }",
		"nested finally":  "class C { public void M() { " + strings.Repeat("try { M(); } finally { ", 40) + strings.Repeat("}", 40) + " } }",
		"doubling struct": "struct S0 { int x; } " + numbered(40, "struct S%[2]d { S%[1]d a, b; } ") + "class C { public void M(S40 s) { } }",
		"long base chain": "class B0 { } " + numbered(1000, "class B%[2]d : B%[1]d { } "),
	} {
		program, err := translateText(t, text, Options{})
		if err != nil {
			assert.ErrorContains(t, err, "limit", name)
		} else {
			assert.NoError(t, program.Check(), name)
		}
	}
}

// numbered repeats a format, whose first argument counts from 0 and whose second counts from 1.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("%[1]d", fmt.Sprint(i), "%d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

func FuzzTranslate(f *testing.F) {
	for _, path := range caseFiles(f) {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, err := translateText(t, text, Options{})
		if diagnostic := new(kernel.Diagnostic); err != nil {
			require.ErrorAs(t, err, &diagnostic)
			require.Positive(t, diagnostic.Line, diagnostic.Message)
		} else {
			require.NoError(t, program.Check())
		}
	})
}

func BenchmarkTranslate(b *testing.B) {
	for name, source := range map[string]func(n int) string{
		"classes": func(n int) string {
			return numbered(n, "class C%d { int f; /*@ ensures f == 1; */ public void M() { f = 1; } }\n")
		},
		"lambdas": func(n int) string {
			return "class C {\n" + numbered(n, "public int M%d(int x) { System.Func<int, int> f = y => y + %d; return f(x); }\n") + "}"
		},
		"references": func(n int) string {
			return "class C {\n" + numbered(n, "int f%d; public void M%d(ref int r) { f%d = r; }\n") + "}"
		},
		"methods": func(n int) string {
			return "class C { void M0() { }\n" + numbered(n, "/*@ assigns \\nothing; */ void M%[2]d() { M%[1]d(); }\n") + "}"
		},
	} {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				path := writeSource(b, source(n))
				for b.Loop() {
					_, err := Translate([]string{path}, Options{})
					require.NoError(b, err)
				}
			})
		}
	}
}
