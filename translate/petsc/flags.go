package petsc

import (
	"fmt"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c"
)

// A matrix keeps notes that are no part of its value: what it knows of its symmetry, and the grid of
// its stencil. Code may write these, and no frame lists them. Whoever reads one may assume that it
// was true on entry. That it is true on exit is for a contract to ask, with truthful_flags.

const (
	flagsText   = "symmetry flags are true on entry, alike on all ranks and kept by callees, and a symmetric matrix divides its rows and columns alike"
	stencilText = "the stencil of a matrix has at most 4 dimensions"
)

// matrixNotes are the members of a matrix that code may write.
var matrixNotes = map[string]c.Member{
	"symmetric":              {Value: "holder->symmetric", Writable: true, OnEntry: "usable_flags(holder)", Why: flagsText},
	"hermitian":              {Value: "holder->hermitian", Writable: true, OnEntry: "usable_flags(holder)", Why: flagsText},
	"spd":                    {Value: "holder->spd", Writable: true},
	"structurally_symmetric": {Value: "holder->structurally_symmetric", Writable: true},
	"stencil.dim":            {Value: "holder->grid_rank", Writable: true, OnEntry: "valid_stencil(holder)", Why: stencilText},
	"stencil.noc":            {Value: "holder->grid_of_scalars", Writable: true},
	"stencil.dims[]":         {Value: "holder->grid_sizes[index]", Writable: true},
	"stencil.starts[]":       {Value: "holder->grid_starts[index]", Writable: true},
}

// The values of a flag.
const (
	flagUnknown = -1
	flagFalse   = 0
	flagTrue    = 1
)

// flag is the map of a model field that says what each matrix knows of itself.
type flag struct {
	name string
	of   *term.Term
}

// findFlags returns the flags that a program uses.
func (l *linker) findFlags(prog *kernel.Program) []flag {
	var flags []flag
	for _, name := range []string{"symmetric", "hermitian", "spd"} {
		maps, err := l.unit.Model(&acsl.Type{Kind: acsl.KindStruct, Name: matrixStruct}, name)
		if err == nil && len(maps) == 1 && slices.Contains(prog.Globals, maps[0]) {
			flags = append(flags, flag{name, maps[0]})
		}
	}
	return flags
}

// drawFlags makes a sample matrix know nothing of itself, or now and then the truth.
func (d *drawing) drawFlags(block *term.Term, rows, columns int64) {
	if len(d.flags) == 0 {
		return
	}
	// The cells of each image were the last to be set, row after row.
	parts := int64(len(d.matrix))
	cells := d.Settings[int64(len(d.Settings))-rows*columns*parts:]
	known := int64(flagUnknown)
	switch choice := d.IntN(4); {
	case choice == 0:
	case rows != columns:
		known = flagFalse
	case choice == 1 && rows > 1 && cells[parts].Value != cells[columns*parts].Value:
		known = flagFalse
	default:
		known = flagTrue
		for k := range rows * columns {
			cells[k*parts].Value = cells[min(k, k%columns*columns+k/columns)*parts].Value
			if parts > 1 {
				cells[k*parts+1].Value = term.Default(term.Real)
			}
		}
	}
	for _, each := range d.flags {
		value := known
		if each.name == "spd" && (known != flagTrue || rows != 1 || cells[0].Value.Num.Sign() <= 0) {
			value = flagUnknown
		}
		d.set(each.of, term.IntLit(value), block)
	}
}

// knownFlags calls visit on each flag that a run has used of a matrix, with its value.
func (s scene) knownFlags(o shown, visit func(name string, value int64)) {
	for _, each := range s.flags {
		if o.isMatrix && slices.ContainsFunc(s.state.Used(each.of), func(keys []*term.Term) bool { return keys[0] == o.block }) {
			visit(each.name, s.number(term.Select(each.of, o.block)))
		}
	}
}

// flagFacts says what a matrix is marked as.
func (s scene) flagFacts(o shown) []string {
	var marks []string
	s.knownFlags(o, func(name string, value int64) {
		switch value {
		case flagTrue:
			marks = append(marks, name)
		case flagFalse:
			marks = append(marks, "not "+name)
		}
	})
	if len(marks) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s is marked as %s", o.name, list(marks))}
}
