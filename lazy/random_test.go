package lazy_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
	"vcgen/verify/prove"
)

var (
	firstSeed = flag.Uint64("first", 0, "the seed of the first random program")
	programs  = flag.Uint64("programs", 60, "how many random programs to verify and run")
	inferring = flag.Bool("infer", false, "infer invariants for the random programs")

	links = term.State("V.link", term.MapOf(term.Ref, term.Int, term.Int))
	total = term.State("V.total", word)
	y     = term.State("y", word)
	p     = term.State("p", term.Ref)
	fuel  = term.State("fuel", term.Int)
)

// writer makes random procedures that always end, full of claims that may or may not hold.
type writer struct {
	*rand.Rand
	callees  []string
	counters []*term.Term
	labels   int
	claims   []*kernel.Assert
}

func pick[T any](w *writer, options ...T) T { return options[w.IntN(len(options))] }

func (w *writer) block() *term.Term { return pick(w, a, a, b, p) }

func (w *writer) index() *term.Term {
	base := pick(w, append([]*term.Term{term.Zero, term.Zero, n}, slices.Concat(w.counters, w.counters)...)...)
	return term.Add(pick(w, base, base, base, term.Mul(lit(2), base), term.Sub(n, base)), lit(pick[int64](w, 0, 0, 0, 1, -1)))
}

func (w *writer) value() *term.Term {
	atom := func() *term.Term {
		return pick(w, x, y, n, total, lit(w.Int64N(3)), w.index(), at(w.block(), w.index()))
	}
	return pick(w, atom(), atom(), term.Add(atom(), atom()), term.Add(atom(), term.One))
}

func (w *writer) test() *term.Term {
	if w.IntN(6) == 0 {
		return term.Eq(w.block(), pick(w, a, b, term.Select(links, w.block(), term.Zero)))
	}
	return term.Make(pick(w, term.OpEq, term.OpLe, term.OpLt), w.value(), w.value())
}

func (w *writer) claim() kernel.Stmt {
	value, cell := pick(w, x, y, total, at(w.block(), w.index())), at(w.block(), k)
	cond := pick(w, w.test(), term.Not(w.test()), term.Eq(value, old(value)), term.Le(old(value), value), term.Le(term.Zero, value),
		below(w.index(), term.Eq(cell, pick(w, old(cell), term.Add(old(cell), term.One), k, w.value()))))
	w.claims = append(w.claims, &kernel.Assert{Clause: kernel.Clause{Kind: kernel.KindAssertion, Text: strconv.Itoa(len(w.claims)), Cond: cond, Mode: kernel.CheckOnly}})
	return w.claims[len(w.claims)-1]
}

func (w *writer) label() string {
	w.labels++
	return "l" + strconv.Itoa(w.labels)
}

// statements may jump to any of targets. A jump burns fuel, since it may go backwards.
func (w *writer) statements(depth int, targets []string) body {
	var stmts body
	for range 1 + w.IntN(4) {
		switch choice := w.IntN(15); {
		case choice < 2:
			stmts = append(stmts, set(pick(w, x, y, total), term.Wrap(word, w.value())))
		case choice < 5:
			stmts = append(stmts, put(w.block(), w.index(), term.Wrap(word, w.value())))
		case choice == 5:
			stmts = append(stmts, pick(w,
				body{set(p, w.block())},
				body{set(p, term.Select(links, w.block(), term.Zero))},
				body{&kernel.Write{Map: links, Keys: []*term.Term{w.block(), term.Zero}, Value: w.block()}},
				body{&kernel.NewInstance{}, set(p, kernel.V0), &kernel.Fill{Region: frameOf(p, lit(9)).Regions[0], Values: term.Default(memory.Sort)}})...)
		case choice == 6 && len(w.callees) > 0:
			stmts = append(stmts, &kernel.Call{Callee: pick(w, w.callees...), Args: []*term.Term{w.block(), w.block(), term.Wrap(word, w.index())}, Results: []*term.Term{y}})
		case choice == 7:
			jump := body{set(fuel, term.Sub(fuel, term.One)), &kernel.Goto{Label: pick(w, targets...)}}
			stmts = append(stmts, &kernel.If{Cond: term.And(term.Lt(term.Zero, fuel), w.test()), Then: jump})
		case choice < 10 && depth > 0:
			stmts = append(stmts, &kernel.If{Cond: w.test(), Then: w.statements(depth-1, targets), Else: pick(w, nil, w.statements(depth-1, targets))})
		case choice < 13 && depth > 0:
			stmts = append(stmts, w.loop(depth, targets)...)
		default:
			stmts = append(stmts, w.claim())
		}
	}
	return stmts
}

func (w *writer) loop(depth int, targets []string) body {
	head, next, done := w.label(), w.label(), w.label()
	counter := term.State("i"+head, term.Int)
	start, guard, step := term.Zero, term.Lt(counter, pick(w, n, n, lit(3))), pick[int64](w, 1, 1, 2)
	if w.IntN(4) == 0 {
		start, guard, step = n, term.Lt(term.Zero, counter), -1
	}
	w.counters = append(w.counters, counter)
	inside := append(w.statements(depth-1, append([]string{next, done}, targets...)), &kernel.Label{Name: next}, set(counter, term.Add(counter, lit(step))), &kernel.Goto{Label: head})
	stmts := body{set(counter, start), &kernel.Label{Name: head}, &kernel.If{Cond: guard, Then: inside}, &kernel.Label{Name: done}, w.claim(), w.claim()}
	w.counters = w.counters[:len(w.counters)-1]
	return stmts
}

func (w *writer) proc(id string, depth int) *kernel.Proc {
	again, out := w.label(), w.label()
	targets := pick(w, []string{out}, []string{out}, []string{out, again})
	return procOf(id, nil, slices.Concat(
		body{set(fuel, lit(2)), set(x, term.Zero), set(y, n), set(p, a)}, w.statements(depth, targets),
		body{&kernel.Label{Name: again}}, w.statements(depth, targets), body{&kernel.Label{Name: out}, w.claim(), w.claim(), w.claim()})...)
}

// program returns a main procedure, last, after a callee that is inlined and one whose frame is inferred.
func (w *writer) program(small bool) *kernel.Program {
	inlined, unframed := w.proc("inlined", 1), w.proc("unframed", 1)
	unframed.Contract = &kernel.Contract{}
	for _, theirs := range w.claims {
		theirs.Cond = term.True
	}
	depth := 1
	if !small {
		w.callees, depth = []string{"inlined", "unframed"}, 2
	}
	return &kernel.Program{Globals: []*term.Term{memory, links, total}, Procs: []*kernel.Proc{inlined, unframed, w.proc("main", depth)}}
}

func (w *writer) inputs() *interp.Values {
	values := interp.NewValues()
	for _, ref := range []*term.Term{a, b} {
		values.Set(interp.Input(ref), nil, lit(1+w.Int64N(2)))
	}
	values.Set(interp.Input(n), nil, lit(w.Int64N(6)-1))
	values.Set(interp.Input(total), nil, lit(w.Int64N(4)-1))
	for block := range int64(3) {
		values.Set(interp.Input(links), []*term.Term{lit(block), term.Zero}, lit(w.Int64N(3)))
		for index := range int64(8) {
			values.Set(interp.Input(memory), []*term.Term{lit(block), lit(index - 2)}, lit(w.Int64N(5)-2))
		}
	}
	return values
}

// TestWhatIsProvedHoldsInEveryRun checks levels 2 and 3, inference and the ladder against the interpreter.
func TestWhatIsProvedHoldsInEveryRun(t *testing.T) {
	ctx, pool := context.Background(), solver.NewPool(solver.Config{})
	defer pool.Close()
	proved := 0
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 2))}
		small := seed%4 == 0
		prog := w.program(small)
		main := prog.Procs[2]
		refiner := lazy.New(prog, simplify.All)
		prover := prove.New(ctx, refiner, pool, nil)
		result, err := refiner.Refine(ctx, main, lazy.Options{Prover: prover, Infer: *inferring})
		require.NoError(t, err)
		for _, goal := range result.Goals {
			index, err := strconv.Atoi(goal.Text)
			require.NoError(t, err)
			if slices.ContainsFunc(goal.Parts, func(part lazy.Part) bool { return !prover.Holds(part.Scope, part.Claim)[0] }) {
				w.claims[index].Cond = term.True
			} else if w.claims[index].Cond != term.True {
				proved++
			}
		}
		runner := interp.New(prog)
		for range 25 {
			run := runner.Run(ctx, main, interp.Options{Inputs: w.inputs(), Outcomes: interp.NewValues()})
			if failure := run.Failed(); failure != nil {
				t.Fatalf("seed %d: claim %s was proved, and fails in a run of\n%s", seed, failure.Text, krn.Print(prog))
			}
		}
	}
	require.Greater(t, proved, int(*programs))
	t.Logf("%d claims proved", proved)
}
