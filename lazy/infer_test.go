package lazy_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/lazy/infer"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
	"vcgen/verify/prove"
)

var loopCount = flag.Uint64("loops", 6, "how many random loops to summarise and run")

// regularLoop writes a loop of the kind that has a closed form, or very nearly.
func (w *writer) regularLoop(depth int) body {
	head, done := w.label(), w.label()
	counter := term.State("i"+head, term.Int)
	start, guard, step := lit(w.Int64N(2)), term.Lt(counter, pick(w, append([]*term.Term{n, n}, w.counters...)...)), pick[int64](w, 1, 1, 2)
	if w.IntN(4) == 0 {
		start, guard, step = n, term.Lt(term.Zero, counter), -1
	}
	key := counter
	if len(w.counters) > 0 {
		key = pick(w, counter, w.counters[0], term.Add(counter, term.Mul(n, w.counters[0])), term.Add(w.counters[0], term.Mul(n, counter)))
	}
	w.counters = append(w.counters, counter)
	var inside body
	for range 1 + w.IntN(2) {
		block, index, scalar := pick(w, a, b), pick(w, key, key, w.index()), pick(w, x, y, total)
		read := at(pick(w, a, b), pick(w, key, w.index()))
		stmt := pick(w,
			put(block, index, pick(w, read, term.Wrap(word, w.value()))),
			put(block, index, term.Wrap(word, term.Add(at(block, index), pick(w, read, counter, term.One)))),
			set(scalar, term.Wrap(word, term.Add(scalar, pick(w, read, counter, term.One)))),
			set(scalar, pick(w, read, term.Ite(term.Lt(scalar, read), read, scalar), term.One)))
		switch choice := w.IntN(10); {
		case choice < 4 && depth > 0:
			inside = append(inside, w.regularLoop(depth-1)...)
		case choice == 4:
			inside = append(inside, &kernel.If{Cond: w.test(), Then: body{pick[kernel.Stmt](w, stmt, stmt, &kernel.Goto{Label: done})}})
		default:
			inside = append(inside, stmt)
		}
	}
	w.counters = w.counters[:len(w.counters)-1]
	inside = append(inside, set(counter, term.Add(counter, lit(step))), &kernel.Goto{Label: head})
	return body{set(counter, start), &kernel.Label{Name: head}, &kernel.If{Cond: guard, Then: inside}, &kernel.Label{Name: done}}
}

// TestInferredInvariantsAdmitEveryRun claims of real runs that they cannot happen. No such claim may be proved.
func TestInferredInvariantsAdmitEveryRun(t *testing.T) {
	ctx, pool := context.Background(), solver.NewPool(solver.Config{})
	defer pool.Close()
	observed := []*term.Term{x, y, total}
	for index := range int64(8) {
		observed = append(observed, at(a, lit(index-2)), at(b, lit(index-2)))
	}
	for seed := *firstSeed; seed < *firstSeed+*loopCount; seed++ {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 3))}
		stmts := slices.Concat(body{set(x, term.Zero), set(y, n), set(p, a)}, w.regularLoop(1))
		program := func(claims body) *kernel.Program {
			return &kernel.Program{Globals: []*term.Term{memory, links, total}, Procs: []*kernel.Proc{procOf("main", nil, slices.Concat(stmts, claims)...)}}
		}
		plain := program(nil)
		var claims body
		for range 4 {
			run := interp.New(plain).Run(ctx, plain.Procs[0], interp.Options{Inputs: w.inputs(), Outcomes: interp.NewValues()})
			require.NoError(t, run.Err())
			var same []*term.Term
			for _, value := range observed {
				same = append(same, term.Eq(value, run.Exit.Eval(value)))
			}
			for _, value := range append([]*term.Term{a, b, n}, observed[2:]...) {
				same = append(same, term.Eq(old(value), run.Entry.Eval(value)))
			}
			claims = append(claims, &kernel.Assert{Clause: kernel.Clause{Text: w.label(), Cond: term.Not(term.And(same...)), Mode: kernel.CheckOnly}})
		}
		prog := program(claims)
		refiner := lazy.New(prog, simplify.All)
		prover := prove.New(ctx, refiner, pool, nil)
		result, err := refiner.Refine(ctx, prog.Procs[0], lazy.Options{Prover: prover, Infer: true})
		require.NoError(t, err)
		require.Len(t, result.Goals, len(claims))
		for _, goal := range result.Goals {
			isOpen := slices.ContainsFunc(goal.Parts, func(part lazy.Part) bool {
				kept, _ := prover.Sift(part.Scope, []infer.Step{{Hypothesis: term.True, Claim: part.Claim}}, 1)
				return !kept[0]
			})
			require.True(t, isOpen, "seed %d: the invariant excludes run %s of\n%s", seed, goal.Text, krn.Print(prog))
		}
	}
}
