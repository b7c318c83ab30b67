package csharp

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

var (
	samplesPerMethod = flag.Int("samples", 6, "how many inputs each method of the cases is run on")
	dotnetRoot       = flag.String("dotnet", "", "the folder of a .NET SDK, to compare with in place of Mono")
)

// monoMain prints the outcome of each method that its arguments name. After a "+", each gets new static fields.
const monoMain = `
using System;
using System.Reflection;
class MonoMain
{
    static void Main(string[] names)
    {
        Assembly own = typeof(MonoMain).Assembly;
        byte[] image = System.IO.File.ReadAllBytes(own.Location);
        foreach (string name in names)
        {
            int dot = name.LastIndexOf('.');
            Type owner = (name[0] == '+' ? Assembly.Load(image) : own).GetType(name.Substring(0, dot).TrimStart('+'));
            var method = (Func<long>)Delegate.CreateDelegate(typeof(Func<long>), owner, name.Substring(dot + 1));
            try { Console.WriteLine("= " + method()); }
            catch (Exception e) { Console.WriteLine("= " + e.GetType().Name); }
        }
    }
}`

func writeSource(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "program.cs")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func runTool(t testing.TB, name string, args ...string) string {
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

// dotnetTools returns the command of the .NET compiler, and the runtime that can then run a program.
func dotnetTools(t testing.TB, program string) (compiler []string, runtime string) {
	find := func(pattern string) []string {
		paths, err := filepath.Glob(filepath.Join(*dotnetRoot, pattern))
		require.NoError(t, err)
		require.NotEmpty(t, paths, pattern)
		return paths
	}
	runtime = find("dotnet")[0]
	compiler = []string{runtime, find("sdk/*/Roslyn/bincore/csc.dll")[0], "-nologo"}
	for _, library := range find("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll") {
		compiler = append(compiler, "-r:"+library)
	}
	config := `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}}}`
	config = fmt.Sprintf(config, filepath.Base(find("shared/Microsoft.NETCore.App/*")[0]))
	require.NoError(t, os.WriteFile(strings.TrimSuffix(program, ".exe")+".runtimeconfig.json", []byte(config), 0o600))
	return compiler, runtime
}

// outcomesOnMono returns what each method returns, or the name of what it throws.
func outcomesOnMono(t testing.TB, source string, methods []string, runtimeFlags ...string) []string {
	program := filepath.Join(t.TempDir(), "program.exe")
	compiler, runtime := []string{"mcs"}, "mono"
	if *dotnetRoot != "" {
		compiler, runtime = dotnetTools(t, program)
	}
	runTool(t, compiler[0], append(compiler[1:], "-warn:0", "-main:MonoMain", "-out:"+program, writeSource(t, source), writeSource(t, monoMain))...)
	var outcomes []string
	for line := range strings.Lines(runTool(t, runtime, slices.Concat(runtimeFlags, []string{program}, methods)...)) {
		if outcome, found := strings.CutPrefix(line, "= "); found {
			outcomes = append(outcomes, strings.TrimSpace(outcome))
		}
	}
	require.Len(t, outcomes, len(methods))
	return outcomes
}

// machine runs a translated program as a runtime would.
type machine struct {
	*translator
	interpreter *interp.Program
	inputs      *interp.Values
}

func newMachine(t testing.TB, source string) *machine {
	tr, err := translate([]string{writeSource(t, source)}, Options{runnable: true})
	require.NoError(t, err)
	require.NoError(t, tr.program.Check())
	m := &machine{tr, interp.New(tr.program), interp.NewValues()}
	load := func(_, facts *term.Term) {
		for _, fact := range term.Conjuncts(facts) {
			read := fact.Args[0]
			m.inputs.Set(interp.Input(read.Args[0]), read.Args[1:], fact.Args[1])
		}
	}
	for _, text := range tr.literals.items {
		load(tr.literal(text))
	}
	for _, typ := range tr.emptyArrays.items {
		load(tr.emptyArray(typ))
	}
	return m
}

// outcome runs a method with no parameters. The error says that the model does not determine the outcome.
func (m *machine) outcome(t testing.TB, method string) (string, error) {
	proc := m.program.Proc(method + "()")
	require.NotNil(t, proc, method)
	run := m.interpreter.Run(t.Context(), proc, interp.Options{Inputs: m.inputs, Outcomes: interp.NewValues(), Steps: 100_000})
	if len(run.Outcomes) > 0 {
		return "", fmt.Errorf("the run draws on %v", run.Outcomes[0])
	}
	if err := run.Err(); err != nil {
		require.NotEmpty(t, run.Stops, "%s: %v", method, err)
		return "", err
	}
	if run.Exit.Eval(kernel.E) == term.Zero {
		return run.Exit.Eval(proc.Results[0]).Num.String(), nil
	}
	number, _ := run.Exit.Eval(typeOf(kernel.E)).Int64()
	return m.dynamicOf(number).typ.Def.Name, nil
}

// sampler writes code that calls the methods of a program on seeded inputs. It goes into
// further parts of the program's own types, where it can reach their private members.
type sampler struct {
	*generator
	*translator
	parts, entries []string
	// locals are the variables of the sample at hand, which later inputs may alias.
	locals map[*types.Type][]string
	code   string
}

func (s *sampler) addPart(owner *types.Type, member string) {
	part := "partial " + ifElse(owner.IsValue(), "struct ", "class ") + owner.Def.Name + " { " + member + " }"
	if namespace, found := strings.CutSuffix(owner.FullName(), "."+owner.Def.Name); found {
		part = "namespace " + namespace + " { " + part + " }"
	}
	s.parts = append(s.parts, part)
}

func spelt(t *types.Type) string {
	if t.Name != "" || t.NullableOf() != nil || t.Kind == types.Array && !isPlain(t.Elem) {
		return t.FullName()
	}
	return "global::" + t.FullName()
}

func isPlain(t *types.Type) bool {
	return t.Def != nil && t.Def.Library == "" && t.Def.Outer == nil && len(t.Args) == 0 && (t.Kind == types.Class || t.Kind == types.Struct)
}

func (s *sampler) sample(t *types.Type, depth int) string {
	switch {
	case t.Kind == types.Bool:
		return s.pick("true", "false")
	case t.Kind == types.Integer && s.IntN(2) == 0:
		return fmt.Sprintf("(%s)%d", t, s.IntN(4))
	case t.Kind == types.Integer:
		return s.constant(t.Name)
	case t.Kind == types.Enum:
		return fmt.Sprintf("(%s)%d", spelt(t), s.IntN(7))
	case t.Kind == types.Float:
		return "(" + t.Name + ")" + s.pick("0", "1.5", "(-2.25)", "double.NaN", "1e30")
	case t.Kind != types.Struct && (depth < 0 || s.IntN(8) == 0):
		return "null"
	case t.NullableOf() != nil:
		return s.pick("null", s.sample(t.NullableOf(), depth))
	case t == s.String:
		return s.pick(`""`, `"post"`, `"one"`, `"a =b"`)
	case t.Is("System.Collections.Generic.List`1"):
		return "new " + spelt(t) + "(" + s.array(t.Args[0].ArrayOf(1), depth) + ")"
	case t.Kind == types.Array:
		return s.array(t, depth)
	}
	var candidates []*types.Type
	for _, d := range s.dynamics {
		if !d.foreign && d.typ.IsSubtypeOf(t) && (isPlain(d.typ) || d.typ.IsNumeric() && d.typ != s.Unbounded) {
			candidates = append(candidates, d.typ)
		}
	}
	if len(candidates) == 0 {
		return "default(" + spelt(t) + ")"
	}
	if exact := candidates[s.IntN(len(candidates))]; isPlain(exact) {
		return s.instance(exact, depth)
	} else if exact != t {
		return s.sample(exact, depth)
	}
	return "null"
}

func (s *sampler) array(t *types.Type, depth int) string {
	if t.Rank > 1 {
		return fmt.Sprintf("new %s[%d, %d]", spelt(t.Elem), s.IntN(3), s.IntN(3))
	}
	if numbers := s.below[t]; len(numbers) > 0 && isPlain(t.Elem) {
		t = s.dynamicOf(numbers[s.IntN(len(numbers))]).typ
	}
	items := make([]string, s.IntN(4))
	for i := range items {
		items[i] = s.sample(t.Elem, depth-1)
	}
	return "new " + t.FullName() + " { " + strings.Join(items, ", ") + " }"
}

// instance returns a call that constructs an object and then sets its fields.
func (s *sampler) instance(t *types.Type, depth int) string {
	var args []string
	if constructors := t.Declares(types.ConstructorName); len(constructors) > 0 {
		for _, param := range constructors[0].Params {
			args = append(args, s.sample(param.Type, depth-1))
		}
	}
	name, code := s.name("Make"), "var made = new "+spelt(t)+"("+strings.Join(args, ", ")+");"
	for _, field := range t.Fields(false) {
		if !field.ReadOnly && !field.Ghost && (field.Of == nil || !field.Source.Holds("init")) && s.IntN(4) > 0 {
			code += " made." + field.Name + " = " + s.sample(field.Type, depth-1) + ";"
		}
	}
	s.addPart(t, "public static "+spelt(t)+" "+name+"() { "+code+" return made; }")
	return spelt(t) + "." + name + "()"
}

func (s *sampler) local(t *types.Type, value func() string) string {
	if earlier := s.locals[t]; len(earlier) > 0 && s.IntN(3) == 0 {
		return s.pick(earlier...)
	}
	name := s.name("v")
	s.code += spelt(t) + " " + name + " = " + value() + ";\n"
	s.locals[t] = append(s.locals[t], name)
	return name
}

// digest mixes what can be seen of a value into the variable sum.
func (s *sampler) digest(t, owner *types.Type, value string) {
	mix := func(number string) { s.code += "sum = unchecked(sum * 31 + (long)(" + number + "));\n" }
	switch {
	case t.Kind == types.Bool:
		mix(value + " ? 1 : 0")
	case t.Kind == types.Integer || t.Kind == types.Enum:
		mix(value)
	case t.Kind == types.Float:
		mix(value + " > 1 ? 1 : " + value + " <= 1 ? 2 : 3")
	case t.Kind == types.Array && t.Elem.Kind == types.Integer || t == s.String || t.Is("System.Collections.Generic.List`1"):
		s.code += "if (" + value + " != null) foreach (var item in " + value + ") "
		mix("item")
	case t == owner:
		for _, field := range t.Fields(false) {
			if !field.Ghost {
				s.digest(field.Type, nil, value+"."+field.Name)
			}
		}
	case t.IsReference():
		mix("(object)" + value + " == null ? 0 : 1")
	}
}

func (s *sampler) call(m *types.Member) {
	s.locals, s.code = map[*types.Type][]string{}, "long sum = 0;\n"
	receiver := spelt(m.Owner)
	if !m.Static {
		receiver = s.local(m.Owner, func() string { return s.instance(m.Owner, 2) })
	}
	var args, seen []string
	for _, param := range m.Params {
		seen = append(seen, s.local(param.Type, func() string { return s.sample(param.Type, 2) }))
		args = append(args, param.Mode+" "+seen[len(seen)-1])
	}
	call := receiver + "." + m.Name + "(" + strings.Join(args, ", ") + ");\n"
	if m.Type == s.Void {
		s.code += call
	} else {
		s.code += "var result = " + call
		s.digest(m.Type, nil, "result")
	}
	for i, param := range m.Params {
		s.digest(param.Type, nil, seen[i])
	}
	if !m.Static {
		s.digest(m.Owner, m.Owner, receiver)
	}
	name := s.name(m.Name + "_")
	s.addPart(m.Owner, "public static long "+name+"() {\n"+s.code+"return sum; }")
	s.parts = append(s.parts, "partial class Samples { public static long "+name+"() { return "+spelt(m.Owner)+"."+name+"(); } }")
	s.entries = append(s.entries, "Samples."+name)
}

// dependsOnTheMoment reports whether a method uses a class that a runtime may start at a time of its own choice, to some effect.
func (m *machine) dependsOnTheMoment(method string) bool {
	return slices.ContainsFunc(reachable(m.byID[method+"()"]), func(p *procedure) bool {
		return p.key.role == startsClass && !hasStaticConstructor(p.key.class) && len(m.outward(m.classes[p.key.class]).reads.items) > 0
	})
}

var (
	typeDeclaration = regexp.MustCompile(`(?m)^( *(?:(?:public|static|abstract|sealed) )*)(class|struct) `)
	fileNamespace   = regexp.MustCompile(`(?ms)^(namespace [\w.]+);(.*)`)
)

// canRun reports whether the runtime can judge a case. None has the Code Contracts rewriter. Mono's compiler
// is older than some syntax, and Mono lets an exception out of a filter, which the language forbids.
func canRun(name string) bool {
	beyondMono := strings.HasPrefix(name, "recent_") || name == "filter_throws.cs"
	return name != "code_contracts.cs" && (!beyondMono || *dotnetRoot != "")
}

func TestCasesAgreeWithMono(t *testing.T) {
	var source strings.Builder
	var methods, want []string
	for i, path := range caseFiles(t) {
		if !canRun(filepath.Base(path)) {
			continue
		}
		// Mono compiles all files at once, each in a namespace of its own.
		namespace := fmt.Sprint("File", i)
		text, entries, hasStatics := samplesOf(t, path)
		source.WriteString("namespace " + namespace + " {\n" + inNamespace(text, namespace) + "\n}\n")
		m := newMachine(t, text)
		for _, entry := range entries {
			if outcome, err := m.outcome(t, entry); err == nil && !m.dependsOnTheMoment(entry) {
				methods, want = append(methods, ifElse(hasStatics, "+", "")+namespace+"."+entry), append(want, outcome)
			} else {
				t.Logf("%s: %s is not compared: %v", filepath.Base(path), entry, err)
			}
		}
	}
	require.Greater(t, len(methods), 200**samplesPerMethod)
	for i, outcome := range outcomesOnMono(t, source.String(), methods) {
		assert.Equal(t, outcome, want[i], methods[i])
	}
	t.Logf("%d runs agree", len(methods))
}

func inNamespace(text, namespace string) string {
	text = strings.ReplaceAll(text, "global::", "global::"+namespace+".")
	return strings.ReplaceAll(text, namespace+".System.", "System.")
}

func samplesOf(t *testing.T, path string) (source string, entries []string, hasStatics bool) {
	tr, err := translate([]string{path}, Options{})
	require.NoError(t, err)
	s := &sampler{generator: &generator{Rand: rand.New(rand.NewPCG(1, uint64(len(tr.Defs))))}, translator: tr}
	for _, d := range tr.Defs {
		hasStatics = hasStatics || len(d.Self.Fields(true)) > 0
		for _, m := range d.Members() {
			if isPlain(d.Self) && m.Kind == types.Method && m.Body != nil && m.Of == nil && m.Explicit == nil && len(m.TypeArgs) == 0 &&
				!strings.HasPrefix(m.Name, "op_") && (m.Static || !d.IsAbstract()) {
				for range ifElse(m.Static && len(m.Params) == 0, 1, *samplesPerMethod) {
					s.call(m)
				}
			}
		}
	}
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	source = typeDeclaration.ReplaceAllString(fileNamespace.ReplaceAllString(string(text), "$1 {$2}"), "${1}partial $2 ")
	return source + strings.Join(s.parts, "\n"), s.entries, hasStatics
}
