package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/lazy"
	"vcgen/report"
	"vcgen/verify/explain"
	"vcgen/verify/prove"
)

// InferredLoop is what inference has found for one loop of the source.
type InferredLoop struct {
	Place    report.Place
	Function string
	Unrolled bool // it needs no invariant, since its iterations are run one by one
	explain.Annotation
}

// Infer returns the invariants of the loops that the chosen functions reach, in order of place.
// Each has been proved, given that no obligation fails before it is used.
func (s *Session) Infer(ctx context.Context) ([]InferredLoop, error) {
	found, err := forChosen(ctx, s, func(sub *subject) (loops []InferredLoop, err error) {
		if sub.proc == nil {
			return nil, nil
		}
		err = guard("lazy", func() (err error) {
			loops, err = s.loopsOf(ctx, sub)
			return err
		})
		return loops, err
	})
	all := slices.Concat(found...)
	slices.SortStableFunc(all, func(a, b InferredLoop) int { return a.Place.Compare(b.Place) })
	// A loop that is inlined more than once keeps what holds every time.
	var loops []InferredLoop
	for _, loop := range all {
		if len(loops) == 0 || loops[len(loops)-1].Place != loop.Place {
			loops = append(loops, loop)
			continue
		}
		first := &loops[len(loops)-1]
		first.Invariants = slices.DeleteFunc(first.Invariants, func(clause string) bool { return !slices.Contains(loop.Invariants, clause) })
		if first.Unrolled = first.Unrolled || loop.Unrolled; first.Variant != loop.Variant {
			first.Variant = ""
		}
	}
	return loops, err
}

func (s *Session) loopsOf(ctx context.Context, sub *subject) ([]InferredLoop, error) {
	refiner := s.refiner(sub.program, s.strategies)
	axioms := slices.DeleteFunc(slices.Clone(sub.inScope()), func(lemma *kernel.Lemma) bool { return lemma.Mode != kernel.Admitted })
	prover := prove.New(ctx, refiner, s.pool, axioms)
	refined, err := refiner.Refine(ctx, sub.proc, lazy.Options{Prover: prover, Infer: true, Explain: true})
	if err != nil {
		return nil, err
	}
	var loops []InferredLoop
	for _, note := range refined.Loops {
		loop := InferredLoop{Place: report.Place(note.Pos), Function: note.Proc.Name, Unrolled: note.Unrolled}
		if note.Explanation != nil {
			loop.Annotation = explain.Loop(refiner.NewContext(), prover, note.Explanation)
		}
		loops = append(loops, loop)
	}
	return loops, nil
}

// String returns a line with the place of the loop, and the annotation to put before it.
func (l InferredLoop) String() string {
	heading := l.Place.Where() + ": " + l.Function + ": "
	var clauses []string
	for _, invariant := range l.Invariants {
		clauses = append(clauses, "loop invariant "+invariant+";")
	}
	if l.Variant != "" {
		clauses = append(clauses, "loop variant "+l.Variant+";")
	}
	switch {
	case l.Unrolled:
		return heading + "the loop is unrolled, and needs no invariant\n"
	case clauses == nil:
		return heading + "nothing was found that the names in scope can express\n"
	case l.Omitted == 0:
		heading += "put this before the loop"
	default:
		heading += fmt.Sprintf("put this before the loop (the names in scope cannot express %d more)", l.Omitted)
	}
	return heading + "\n/*@ " + strings.Join(clauses, "\n    ") + " */\n"
}

// blame says which loop an open goal may lack a fact about. That is the last one
// on its path that changes something in an unknown way, or else the very last.
func blame(last *lazy.LoopNote) string {
	for loop := last; loop != nil; loop = loop.Before {
		if lacks := loop.Lacks(); len(lacks) > 0 && !loop.Written {
			return "the loop at " + loop.Where() + " needs an invariant about " + strings.Join(lacks, ", ") + ": no closed form was found, and the inferred facts are not enough"
		} else if loop.Written {
			return "the invariant of the loop at " + loop.Where() + " may be too weak" + about(lacks)
		}
	}
	return "the loop at " + last.Where() + " has no invariant, and none that was inferred is enough"
}

func about(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return ", about " + strings.Join(names, ", ")
}
