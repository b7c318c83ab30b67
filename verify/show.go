package verify

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/report"
	"vcgen/simplify"
)

// Stage is a point on the way from source to solver.
type Stage string

// The stages, in order.
const (
	StageKernel     Stage = "kernel"     // level 1: the program in the kernel language
	StageLazy       Stage = "lazy"       // level 2: conditions that still hold CALL, DELCALL and INV
	StageRefined    Stage = "refined"    // level 3, with no strategy applied
	StageSimplified Stage = "simplified" // level 3, with the strategies of the run
)

// Show returns the text of the chosen functions at a stage. For [StageKernel] it is the whole program, as a .krn file.
func (s *Session) Show(ctx context.Context, stage Stage) (string, error) {
	if stage == StageKernel {
		if len(s.programs) > 1 {
			return "", errors.New("a kernel file holds one program: give only C, only C#, or one .krn file")
		}
		var text string
		err := guard("print", func() error {
			text = krn.Print(s.programs[0])
			return nil
		})
		return text, err
	}
	texts, err := forChosen(ctx, s, func(sub *subject) (string, error) {
		lines, err := s.listing(ctx, sub, stage)
		var text strings.Builder
		fmt.Fprintf(&text, "%s (%s), %s\n", sub.id, sub.Where(), stage)
		for _, line := range lines {
			text.WriteString("  " + line.Text + "\n")
		}
		return text.String(), err
	})
	return strings.Join(texts, "\n"), err
}

// forChosen applies work to each chosen subject, on all cores.
func forChosen[Result any](ctx context.Context, s *Session, work func(*subject) (Result, error)) ([]Result, error) {
	chosen := s.chosen()
	results := make([]Result, len(chosen))
	return results, s.workers.each(ctx, "print", len(chosen), func(i int) (err error) {
		results[i], err = work(chosen[i])
		return err
	})
}

func (s *Session) listing(ctx context.Context, sub *subject, stage Stage) ([]report.Line, error) {
	strategies := simplify.None
	switch stage {
	case StageKernel, StageLazy:
		return s.earlyListing(sub, stage), nil
	case StageRefined:
	case StageSimplified:
		strategies = s.strategies
	default:
		return nil, fmt.Errorf("there is no stage %q", stage)
	}
	a, err := s.begin(ctx, sub, sub.planFor(strategies))
	if err != nil {
		return nil, err
	}
	return a.listing(), nil
}

func (s *Session) earlyListing(sub *subject, stage Stage) []report.Line {
	if sub.lemma != nil {
		out := newLister(sub.program, sub.lemma.Formula)
		out.add(sub.Pos, "show ", sub.lemma.Formula)
		return out.lines
	}
	if stage == StageKernel {
		out := newLister(sub.program)
		for _, line := range krn.ProcLines(sub.program, sub.proc) {
			out.say(line.Pos, line.Text)
		}
		return out.lines
	}
	conditions := s.refiner(sub.program, simplify.None).Conditions(sub.proc)
	out := newLister(sub.program, conditions.Terms()...)
	body := conditions.Lines(func(t *term.Term) string { return out.format(kernel.Pos{}, t) })
	for _, line := range body {
		out.say(line.Pos, line.Text)
	}
	return out.lines
}

// lister collects lines, with the abbreviations that their terms need before them.
type lister struct {
	printer *krn.TermPrinter
	lines   []report.Line
	paths   map[*simplify.Scope]string
}

func newLister(program *kernel.Program, all ...*term.Term) *lister {
	return &lister{printer: krn.NewTermPrinter(program, all...), paths: map[*simplify.Scope]string{}}
}

func (l *lister) say(at kernel.Pos, text string) {
	l.lines = append(l.lines, report.Line{Place: report.Place(at), Text: text})
}

func (l *lister) format(at kernel.Pos, t *term.Term) string {
	lets, text := l.printer.Format(t)
	for _, let := range lets {
		l.say(at, let)
	}
	return text
}

func (l *lister) add(at kernel.Pos, prefix string, t *term.Term) { l.say(at, prefix+l.format(at, t)) }

// path names what holds at scope, and defines the names that are new. So each fact is printed once.
func (l *lister) path(at kernel.Pos, scope *simplify.Scope) string {
	if scope.Parent() == nil {
		return ""
	}
	if l.paths[scope] == "" {
		before := l.path(at, scope.Parent())
		if before != "" {
			before += ", "
		}
		l.paths[scope] = "P" + strconv.Itoa(len(l.paths)+1)
		fact, _ := scope.Fact()
		l.add(at, l.paths[scope]+" is "+before, fact)
	}
	return l.paths[scope]
}

// listing prints each obligation with the parts of it that need a solver.
func (a *attempt) listing() []report.Line {
	open := make([][]lazy.Part, len(a.goals))
	var terms []*term.Term
	counted := map[*simplify.Scope]bool{}
	for i, g := range a.goals {
		for _, part := range g.Parts {
			if a.strategies != simplify.None && a.prover.Query(part) == nil {
				continue
			}
			open[i], terms = append(open[i], part), append(terms, part.Claim)
			for scope := part.Scope; scope.Parent() != nil && !counted[scope]; scope = scope.Parent() {
				fact, _ := scope.Fact()
				counted[scope], terms = true, append(terms, fact)
			}
		}
	}
	out := newLister(a.program, terms...)
	for i, g := range a.goals {
		heading := fmt.Sprintf("%s at %s", g.Kind, g.Where())
		if len(open[i]) == 0 {
			out.say(g.Pos, heading+": true")
		}
		for _, part := range open[i] {
			given := out.path(g.Pos, part.Scope)
			if given != "" {
				given = "given " + given + ", "
			}
			claim := out.format(g.Pos, part.Claim)
			out.say(g.Pos, heading+":")
			out.say(g.Pos, "  "+given+"show "+claim)
		}
	}
	return out.lines
}
