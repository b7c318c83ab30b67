package kernel

import "fmt"

// Pos is a place in a source file. Line and Col count from 1.
type Pos struct {
	File      string
	Line, Col int
}

// Place returns p, so that a node which embeds a Pos has a place.
func (p Pos) Place() Pos { return p }

// Where prints p as file:line:col.
func (p Pos) Where() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Diagnostic is a message about a place. As an error, it means bad input.
type Diagnostic struct {
	Pos
	Message string
}

func (d *Diagnostic) Error() string { return d.Where() + ": " + d.Message }

// Errorf returns the error for bad input at a place.
func Errorf(at Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{at, fmt.Sprintf(format, args...)}
}
