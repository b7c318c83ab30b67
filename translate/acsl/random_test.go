package acsl_test

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// The pieces of random annotations. Each $ stands for a term.
var (
	randomAtoms = strings.Fields(`i n x p s c h 0 2 -1 0.5 1e400 0.1f 'a' "ab" \null \true \empty \result \NaN \pi *s s->items h->data (..) k`)
	randomForms = []string{
		"($ + $)", "($ - $)", "($ * $)", "($ / $)", "($ % $)", "($ << $)", "($ & $)", "($ < $)", "($ == $)", "($ <= $ == $)", "($ && $)",
		"($ ? $ : $)", "(-$)", "(!$)", "(~$)", "(*$)", "(&$)", "$[$]", "$[$ .. $]", "($).tag", "($)->items", "($)->data", "($ .. $)", "{$, $}",
		"(int)$", "(double)$", "(char *)$", "(real)$", "(complex)$", "(boolean)$", "(struct pair)$", "sizeof($)", `($ \in $)`,
		`{ $ | integer k; $ }`, `{ $ | int *k; $ }`, `{ $ \with .tag = $ }`, `{ $ \with [$] = $ }`, `(\let k = $; $)`, `(\forall real k; $)`,
		`(\exists struct pair k; $)`, `(\lambda integer k; $)`, `\sum($, $, \lambda integer k; $)`, `\max($, $)`, `\abs($)`, `\floor($)`,
		`\complex($, $)`, `\at($, L)`, `\old($)`, `\valid($)`, `\separated($, $)`, `\initialized($)`, `\offset($)`, `\union($, $)`, `\inter($, $)`,
		`\fresh($, $)`, `\is_finite($)`, `\le_double($, $)`, `\sqrt($)`, "any($)", "both{Pre, L}($)", "all($)", "($)($)",
	}
	randomClauses = []string{
		"ensures $;", "ensures $ == $;", "assigns $;", "frees $;", "loop variant $;", "logic real f(int *k) = $;", "lemma l{L}: $;",
		"logic integer f{L}(int *k) reads $;",
	}
)

func randomText(r *rand.Rand, form string, depth int) string {
	parts := strings.Split(form, "$")
	for i := range len(parts) - 1 {
		if depth == 0 || r.IntN(3) == 0 {
			parts[i] += randomAtoms[r.IntN(len(randomAtoms))]
		} else {
			parts[i] += randomText(r, randomForms[r.IntN(len(randomForms))], depth-1)
		}
	}
	return strings.Join(parts, "")
}

// TestRandomTermsAreLoweredOrRefused reaches the mixtures of types that mutating bytes seldom does.
func TestRandomTermsAreLoweredOrRefused(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := randomText(r, randomClauses[r.IntN(len(randomClauses))], 1+r.IntN(3))
		unit := declared(t, `model Handle { real data[]; }
			predicate any(integer v) = v > 0; predicate any(struct pair v) = v.tag > 0; logic real any(real *v) = v[1];
			predicate both{A, B}(int *v) = \at(*v, A) < \at(*v, B); logic set<int> all(set<int *> v) = *v;`)
		requireLoweredOrRefused(t, unit, text)
	}
}
