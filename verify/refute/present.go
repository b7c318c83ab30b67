package refute

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
)

// maxSteps is the longest trace that is shown. A longer one keeps its start and its end.
const maxSteps = 12

// present words a failing run.
func (s *search) present(run *interp.Run, failure *interp.Failure) *Counterexample {
	presenter := cmp.Or[kernel.Presenter](s.proc.Presenter, kernelNames{s.prog.Program, s.proc})
	example := &Counterexample{
		Clause: failure.Clause, Site: failure.Site, Scene: presenter.Describe(run.Entry), Ranks: 1,
		Entry: run.Entry, Last: failure.State, Assumed: run.Assumed,
		Explanation: explainer{presenter, failure, s.prog.Program, s.proc}.explain(),
	}
	for _, event := range run.Events {
		example.Events = append(example.Events, fmt.Sprintf("%s at line %d", event.Event, event.Line))
	}
	if s.prog.IsGlobal(kernel.Ranks) {
		ranks, _ := run.Entry.Eval(kernel.Ranks).Int64()
		example.Ranks = int(ranks)
	}
	if run.Exit != nil && failure.Remark == "" {
		example.Scope, example.Outcome = failure.Scope, presenter.Outcome(run.Exit)
	} else if failure.State.Eval(kernel.E) != term.Zero {
		example.Outcome = presenter.Outcome(failure.State)
	}
	for _, split := range s.proc.Splits {
		if i := slices.IndexFunc(split, func(c kernel.Case) bool { return run.Entry.Eval(c.Cond) == term.True }); i >= 0 {
			example.Cases = append(example.Cases, split[i].Label)
		}
	}
	before := example.Scene.Inputs
	for _, step := range run.Trace {
		after := presenter.Describe(step.After).Inputs
		changed := slices.DeleteFunc(slices.Clone(after), func(now kernel.Binding) bool {
			return now.Quiet || !slices.ContainsFunc(before, func(old kernel.Binding) bool { return old.Name == now.Name && old.Text != now.Text })
		})
		if before = after; len(changed) > 0 {
			example.Trace = append(example.Trace, Step{step.Pos, step.Text, changed})
		}
	}
	if extra := len(example.Trace) - maxSteps; extra > 0 {
		example.Trace = slices.Replace(example.Trace, maxSteps/2, maxSteps/2+extra, Step{Pos: example.Trace[maxSteps/2].Pos, Text: "..."})
	}
	return example
}

// kernelNames presents a procedure that has no presenter of its own, in the names of the kernel.
type kernelNames struct {
	prog *kernel.Program
	proc *kernel.Proc
}

func (k kernelNames) Describe(state kernel.Concrete) (scene kernel.Scene) {
	show := func(place *term.Term, global bool) {
		if value := state.Eval(place); value != nil {
			scene.Inputs = append(scene.Inputs, kernel.Binding{Name: place.String(), Type: place.Sort.String(), Text: spell(value), Global: global})
		}
	}
	for _, param := range k.proc.Params {
		if param.Sort.Kind != term.KindMap {
			show(param, false)
		}
	}
	for _, global := range k.prog.Globals {
		for _, keys := range state.Used(global) {
			if len(keys) == 0 {
				show(global, true)
			} else if keys[0].Num.Sign() >= 0 {
				show(term.Select(global, keys...), true)
			}
		}
	}
	return scene
}

func (kernelNames) Name(_ kernel.Concrete, place *term.Term) string { return place.String() }

func (k kernelNames) Outcome(exit kernel.Concrete) string {
	var results []string
	for _, result := range k.proc.Results {
		if value := exit.Eval(result); value != nil {
			results = append(results, spell(value))
		}
	}
	if len(results) == 0 {
		return ""
	}
	return "returns " + strings.Join(results, ", ")
}

// spell prints a literal, with a fraction in decimal if that is exact and short.
func spell(value *term.Term) string {
	if value.Sort == term.Real {
		if digits, exact := value.Num.Rat().FloatPrec(); digits == 0 && exact {
			return value.Num.Short()
		} else if exact && digits <= 6 {
			return value.Num.Rat().FloatString(digits)
		}
	}
	return value.String()
}
