package petsc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/c"
)

func translate(t *testing.T, text string, opts c.Options) *kernel.Program {
	t.Helper()
	path := filepath.Join(t.TempDir(), "port.c")
	require.NoError(t, os.WriteFile(path, []byte("#include <petscmat.h>\n"+text), 0o600))
	opts.Profiles = []*c.Profile{Profile()}
	prog, err := c.Translate([]string{path}, opts)
	require.NoError(t, err)
	return prog
}

func statements[Stmt kernel.Stmt](prog *kernel.Program) []Stmt {
	var found []Stmt
	for _, proc := range prog.Procs {
		kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
			if wanted, ok := stmt.(Stmt); ok {
				found = append(found, wanted)
			}
		})
	}
	return found
}

func TestEveryContractTranslates(t *testing.T) {
	text, calls := "#undef PetscObjectStateIncrease\n", ""
	for _, contract := range Contracts() {
		text += contract.Prototype + "\n"
		calls += contract.Name + "(0" + strings.Repeat(", 0", strings.Count(contract.Prototype, ",")) + ");\n"
	}
	for _, complexScalars := range []bool{false, true} {
		prog := translate(t, text+"void use(void) {\n"+calls+"}\n", c.Options{ComplexScalars: complexScalars})
		for _, contract := range Contracts() {
			proc := prog.Proc(contract.Name)
			require.NotNil(t, proc, contract.Name)
			require.Empty(t, proc.Body, "%s is unsupported", contract.Name)
			assert.NotNil(t, proc.Contract.Frame, contract.Name)
			for _, use := range term.Collect(term.OpApply, proc.Contract.Terms()...) {
				assert.NotNil(t, prog.Function(use.Name), "%s keeps the marker %s", contract.Name, use.Name)
			}
		}
	}
}

func TestEachCoveredRoutineHasAContract(t *testing.T) {
	for _, name := range Covered(true) {
		_, found := Find(name)
		assert.True(t, found, name)
	}
}

func TestAKernelOwesItsSlotsContractAndMore(t *testing.T) {
	text := derive("VecAXPY_Seq")
	assert.Contains(t, text, "requires small_vec(x);\n  requires separated_vec(x, y);\n  requires output_vec(y);")
	assert.True(t, strings.HasSuffix(text, "PetscErrorCode VecAXPY_Seq(Vec y, PetscScalar alpha, Vec x);\n"))
	assert.Empty(t, derive("VecAXPY_Unknown"))
}

func TestAFlatIndexBecomesAPair(t *testing.T) {
	prog := translate(t, `/*@ requires valid_mat(A);
		ensures \forall integer k; 0 <= k < A->rmap->N * A->cmap->N ==> A->data[k] == 0; */
		void f(Mat A) {}`, c.Options{})
	claim := prog.Proc("f").Contract.Ensures[0].Cond
	require.Equal(t, term.OpForall, claim.Op)
	assert.Len(t, claim.Args[0].Sort.Keys, 2)
}

func TestCasesComeFromTheContract(t *testing.T) {
	prog := translate(t, `/*@ requires valid_vec(w) && valid_vec(x) && valid_vec(y); requires mode == INSERT_VALUES || mode == ADD_VALUES; */
		void f(Vec w, Vec x, Vec y, InsertMode mode) {}`, c.Options{})
	var labels []string
	for _, each := range slices.Concat(prog.Proc("f").Splits...) {
		labels = append(labels, each.Label)
	}
	assert.Equal(t, []string{
		"x is w, y is w", "x is w, y is not w", "y is w, x is not w", "y is x, x is not w", "w, x and y are distinct",
		"mode is INSERT_VALUES", "mode is ADD_VALUES",
	}, labels)
}

// Each body either needs nothing to agree, or owes that there is one rank unless the place is never reached.
func TestAgreement(t *testing.T) {
	const head = `static PetscErrorCode scale(Vec x, PetscScalar a) { return VecScale(x, a); }
		static PetscInt sized(Vec x, int local) { PetscInt n; if (local) VecGetLocalSize(x, &n); else VecGetSize(x, &n); return n; }
		/*@ requires valid_vec(x) && valid_vec(y) && logically_collective(x, a); */
		PetscErrorCode f(Vec x, Vec y, PetscScalar a, PetscScalar own) {
			PetscInt n, N, sizes[2]; PetscScalar s = 0, *p = &s;
			VecGetLocalSize(x, &n); VecGetSize(x, &N);`
	for body, agrees := range map[string]bool{
		"VecScale(x, a + N);":                                true,
		"VecScale(x, own);":                                  false,
		"VecScale(x, n);":                                    false,
		"VecScale(n ? x : y, a);":                            false,
		"if (N > 0 && x != y) VecScale(x, a);":               true,
		"if (n > 0) VecScale(x, a);":                         false,
		"if (n > 0) s = 1; VecScale(x, a);":                  true,
		"if (n > 0) s = 1; VecScale(x, s);":                  false,
		"if (n > 0) *p = 1; VecScale(x, s);":                 false,
		"if (n > 0) return 0; VecScale(x, a);":               false,
		"VecScale(x, a); if (n > 0) return 0;":               true,
		"while (n-- > 0) s += 1; VecScale(x, s);":            false,
		"while (N-- > 0) { s += 1; VecScale(x, s); }":        true,
		"while (N-- > 0) { VecScale(x, s); s += own; }":      false,
		"while (N-- > 0) { if (n) break; VecScale(x, a); }":  false,
		"while (N-- > 0) { if (n) continue; VecSet(x, a); }": false,
		"while (N-- > 0) { VecSet(x, a); if (n) continue; }": true,
		"while (N-- > 0) if (n) break; VecScale(x, N);":      false,
		"s = own; VecSum(x, &s); VecScale(x, s);":            true,
		"s = own; MPI_Allreduce(MPI_IN_PLACE, &s, 1, MPIU_SCALAR, MPIU_SUM, PetscObjectComm((PetscObject)x)); VecScale(x, s);": true,
		"MPI_Allreduce(&a, &s, n, MPIU_SCALAR, MPIU_SUM, PetscObjectComm((PetscObject)x));":                                    false,
		"VecGetSize(x, sizes); VecGetLocalSize(x, sizes + 1); VecScale(x, sizes[0]);":                                          true,
		"VecGetSize(x, sizes); VecGetLocalSize(x, sizes + 1); VecScale(x, sizes[N]);":                                          false,
		"scale(x, sized(x, 0));":             true,
		"scale(x, sized(x, 1));":             false,
		"if (own > 0) scale(x, a);":          false,
		"VecGetArray(x, &p); VecSet(y, *p);": false,
	} {
		asserts := statements[*kernel.Assert](translate(t, head+body+" return 0; }", c.Options{Functions: []string{"f"}}))
		owes := slices.ContainsFunc(asserts, func(a *kernel.Assert) bool { return a.Kind == kernel.KindCollective })
		assert.Equal(t, agrees, !owes, body)
	}
}

func TestWhatHasNoModelIsUnsupported(t *testing.T) {
	for text, what := range map[string]string{
		"void f(Vec x) { VecSetValue(x, 0, 1, ADD_VALUES); }":                            "a call of VecSetValue, which has no contract",
		"#include <petsc/private/vecimpl.h>\nvoid f(Vec x) { x->map->n = 0; }":           "a write to a member",
		"struct _p_Vec { void *data; };\nvoid *f(Vec x) { return x->data; }":             "the member data of Vec",
		"/*@ requires !logically_collective(x, a); */ void f(Vec x, int a) {}":           "logically_collective anywhere but",
		"/*@ requires valid_vec(x); assigns x->map->N; */ void f(Vec x) {}":              "a frame that holds the size",
		"void f(Vec x, double **p) { int (*g)(Vec, double **) = VecGetArray; g(x, p); }": "a call through a pointer that may be VecGetArray",
	} {
		declined := statements[*kernel.Unsupported](translate(t, text, c.Options{}))
		require.NotEmpty(t, declined, text)
		assert.Contains(t, declined[0].What, what)
	}
}
