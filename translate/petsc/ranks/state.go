package ranks

import (
	"maps"
	"strings"

	"vcgen/kernel/term"
)

// level says how far the ranks agree on a value.
type level uint8

const (
	uniform level = iota
	// address is a pointer that names corresponding memory on all ranks. Its bits differ.
	address
	varying
)

// value is what the analysis knows of a scalar.
type value struct {
	// exact is a term over literals, the inputs and the places that allocate; nil if there is none.
	exact *term.Term
	level level
	// unlessNull is the literal that the value is if it is not 0, as an operation's slot is; nil if there is none.
	unlessNull *term.Term
}

var unknown = value{level: varying}

func (v value) is(literal *term.Term) bool { return v.exact == literal }

// choice returns the one literal other than 0 that v may be, 0 if it is surely that, or nil.
func (v value) choice() *term.Term {
	if v.exact != nil && v.exact.IsLiteral() {
		return v.exact
	}
	return v.unlessNull
}

// nonNull returns the one literal other than 0 that a or b may be, or nil.
func nonNull(a, b value) *term.Term {
	switch x, y := a.choice(), b.choice(); {
	case x == term.Zero:
		return y
	case y == term.Zero || x == y:
		return x
	}
	return nil
}

func join(a, b value) value {
	a.unlessNull = nonNull(a, b)
	if a.exact != b.exact {
		a.exact = nil
	}
	a.level = max(a.level, b.level)
	return a
}

// block is one block in one map of memory. The id is nil if it is not known; in rest, that
// stands for the blocks that existed on entry.
type block struct{ of, id *term.Term }

// in returns the block that v names.
func (v value) in(of *term.Term) block {
	if v.exact == nil || len(v.exact.Args) > 0 {
		return block{of: of}
	}
	return block{of, v.exact}
}

type cell struct {
	block
	index *term.Term
}

// state is what is known at one place, on every rank that gets there.
type state struct {
	vars  map[*term.Term]value
	cells map[cell]value
	// rest is the level of the cells of a block that are not in cells.
	rest map[block]level
	// stale lists the images in which a rank may have changed its rows since the ranks last met.
	stale map[*term.Term]bool
	// written says that some image has been stale.
	written bool
	// wrecked says that any memory may have been changed.
	wrecked bool
}

func newState() *state {
	return &state{vars: map[*term.Term]value{}, cells: map[cell]value{}, rest: map[block]level{}, stale: map[*term.Term]bool{}}
}

func (s *state) clone() *state {
	return &state{maps.Clone(s.vars), maps.Clone(s.cells), maps.Clone(s.rest), maps.Clone(s.stale), s.written, s.wrecked}
}

// absorb joins other into s, and reports whether that changed s. A variable that one of
// them lacks is unset there, and reading it is a fault of its own.
func (s *state) absorb(other *state) bool {
	changed := (other.written && !s.written) || (other.wrecked && !s.wrecked)
	s.written, s.wrecked = s.written || other.written, s.wrecked || other.wrecked
	for v, theirs := range other.vars {
		ours, ok := s.vars[v]
		if ok {
			theirs = join(ours, theirs)
		}
		changed = changed || !ok || theirs != ours
		s.vars[v] = theirs
	}
	for c := range other.cells {
		if _, ok := s.cells[c]; !ok {
			s.cells[c], changed = s.untracked(c.block), true
		}
	}
	for c, ours := range s.cells {
		theirs, ok := other.cells[c]
		if !ok {
			theirs = other.untracked(c.block)
		}
		s.cells[c] = join(ours, theirs)
		changed = changed || s.cells[c] != ours
	}
	for b, theirs := range other.rest {
		changed = changed || theirs > s.rest[b]
		s.rest[b] = max(s.rest[b], theirs)
	}
	for image := range other.stale {
		changed = changed || !s.stale[image]
		s.stale[image] = true
	}
	return changed
}

// The blocks of the analysis are literals for locals, these symbols for what a callee
// allocates, and any other term for what existed on entry.
const allocated = "ranks.allocated."

func isLocal(id *term.Term) bool { return id != nil && id.IsLiteral() && id.Num.Sign() < 0 }

func isAllocated(id *term.Term) bool {
	return id != nil && id.Op == term.OpSym && strings.HasPrefix(id.Name, allocated)
}

func isInput(id *term.Term) bool { return id != nil && !isLocal(id) && !isAllocated(id) }

// anyBlock is the id in rest that stands for every block of a map, and anyMap the map that stands for all.
var anyBlock, anyMap = term.Zero, term.Zero

// untracked returns what is known of a cell that is not in cells. A new block holds nothing
// that may be read, so it starts out uniform.
func (s *state) untracked(b block) value {
	if b.id == nil || isInput(b.id) || s.wrecked {
		return unknown
	}
	return value{level: max(s.rest[b], s.rest[block{b.of, anyBlock}], s.rest[block{anyMap, b.id}])}
}

// load reads a cell. The index is nil if it is not known.
func (s *state) load(b block, index *term.Term) value {
	if known, ok := s.cells[cell{b, index}]; ok {
		return known
	}
	found := s.untracked(b)
	for c, v := range s.cells {
		if c.block == b && mayOverlap(c.index, index) {
			found = join(found, v)
		}
	}
	return found
}

func mayOverlap(a, b *term.Term) bool {
	return a == nil || b == nil || a == b || !a.IsLiteral() || !b.IsLiteral()
}

// store writes one cell. The index is nil if it is not known.
func (s *state) store(b block, index *term.Term, v value) {
	s.blur(b, v.level, func(other *term.Term) bool { return mayOverlap(index, other) }, !tracks(b.id, index))
	s.know(b, index, v)
}

// know records the value of a cell, if it is one that can be told apart. A place that allocates stands for many blocks.
func (s *state) know(b block, index *term.Term, v value) {
	if tracks(b.id, index) {
		s.cells[cell{b, index}] = v
	}
}

func tracks(id, index *term.Term) bool { return id != nil && index != nil && !isAllocated(id) }

// blur allows for writes of a level to the cells of a block that hits admits, and to the untracked ones if rest is set.
func (s *state) blur(b block, written level, hits func(index *term.Term) bool, rest bool) {
	for c, old := range s.cells {
		switch {
		case c.of != b.of:
		case c.id == b.id && hits(c.index):
			s.cells[c] = join(old, value{level: written})
		case c.id != b.id && (b.id == nil || (isInput(b.id) && isInput(c.id))):
			s.cells[c] = unknown // whether the two alias may differ between ranks
		}
	}
	switch {
	case b.id == nil:
		s.rest[block{b.of, anyBlock}], s.rest[block{b.of, nil}] = varying, varying
	case isInput(b.id):
		s.rest[block{b.of, nil}] = max(s.rest[block{b.of, nil}], written)
	case rest:
		s.rest[b] = max(s.rest[b], written)
	}
}

// wreck allows for any write to memory.
func (s *state) wreck() {
	clear(s.cells)
	s.wrecked = true
}
