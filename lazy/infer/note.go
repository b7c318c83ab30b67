package infer

import "vcgen/kernel/term"

// Note is a proved invariant, in parts that can be shown to a user.
type Note struct {
	Count  *term.Term
	Places []Place
	Maps   []Layered
	// Facts are over Count and the symbols of Places and Maps.
	Facts []*term.Term
	// Variant, if not nil, falls in every iteration.
	Variant *term.Term
}

// Place is a variable, or a cell of the map Var, that the loop changes.
type Place struct {
	Var           *term.Term
	Keys          []*term.Term
	Symbol, Entry *term.Term
	Form          *term.Term // its value as a function of the count, or nil
	Open          bool       // it matters, and has no closed form
}

// Layered is a map that the loop changes in cells that are not among the places.
type Layered struct {
	Var, Symbol, Entry *term.Term
	// Cells and Values are its closed form, lowest layer first. Values that are Symbol are not known.
	Cells, Values []*term.Term
	Open          bool
}

func (n *inference) note() Note {
	note := Note{Count: n.Count, Variant: n.variant}
	for _, s := range n.slots {
		note.Places = append(note.Places, Place{s.of, s.keys, s.symbol, s.entry, s.form, s.live && s.form == nil})
	}
	for _, m := range n.memories {
		described := Layered{Var: m.Var, Symbol: m.Any, Entry: m.Entry, Open: n.isOpenMemory(m)}
		for _, l := range m.layers {
			described.Cells, described.Values = append(described.Cells, l.cells), append(described.Values, l.values)
		}
		if len(m.writes) > 0 {
			note.Maps = append(note.Maps, described)
		}
	}
	for _, p := range n.passed {
		note.Facts = append(note.Facts, p.fact)
	}
	if limits := n.limits(); len(limits) > 0 {
		note.Variant = n.cx.Sub(limits[0], n.Count)
	}
	note.Facts = append(note.Facts, n.kept...)
	return note
}
