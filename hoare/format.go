package hoare

import (
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// Line is a line of the printed conditions, with the source that it comes from.
type Line struct {
	kernel.Pos
	Text string
}

// Lines prints the conditions, a segment at a time, with show for each term.
func (c *Conditions) Lines(show func(*term.Term) string) []Line {
	var lines []Line
	add := func(at kernel.Pos, parts ...string) { lines = append(lines, Line{at, strings.Join(parts, "")}) }
	flow.Blocks(c.Graph.Order, func(block *flow.Block) {
		add(block.Pos, "from INV(state, ", block.Label, ")")
		for _, segment := range c.Segments[block] {
			for _, step := range segment.Steps {
				add(step.Stmt.Place(), "  ", step.text(show))
			}
			for _, update := range segment.Updates {
				add(block.Pos, "  state' has ", show(update.Var), " = ", show(update.Value))
			}
			if segment.Call != nil {
				add(segment.Call.Pos, "  given ", segment.callText(show))
			} else if block.Else != nil {
				add(block.Branch, "  show ", show(segment.Cond), " ? INV(state', ", block.Then.Label, ") : INV(state', ", block.Else.Label, ")")
			} else if block.Then != nil {
				add(block.Pos, "  show INV(state', ", block.Then.Label, ")")
			} else {
				add(block.Pos, "  show the postcondition")
			}
		}
	})
	return lines
}

// Terms returns every term of the conditions.
func (c *Conditions) Terms() []*term.Term {
	var terms []*term.Term
	c.Lines(func(t *term.Term) string {
		terms = append(terms, t)
		return ""
	})
	return terms
}

func (s Step) text(show func(*term.Term) string) string {
	switch s.Kind {
	case Fact:
		if s.Given != nil {
			return "given " + show(s.Term) + ", if " + show(s.Given) + " can be shown"
		}
		return "given " + show(s.Term)
	case Goal:
		return "show " + show(s.Term)
	case Define:
		return "given " + show(s.Name) + " == " + show(s.Term)
	case Choose:
		return "for any " + show(s.Name)
	case Allocate:
		return "for a new " + show(s.Name)
	}
	if s.Keys != nil {
		return "show the frame holds " + show(term.Select(s.Var, s.Keys...))
	}
	return "show the frame holds " + show(s.Var) + " at " + show(s.Term)
}

func (s *Segment) callText(show func(*term.Term) string) string {
	name, parts := "CALL", []string{"state'", s.Call.Callee}
	if s.Call.Kind == kernel.Delegate {
		name = "DELCALL"
	}
	if s.Selector != nil {
		parts[1] = "by " + show(s.Selector)
	}
	for _, arg := range s.Args {
		parts = append(parts, show(arg))
	}
	return name + "(" + strings.Join(parts, ", ") + ")"
}
