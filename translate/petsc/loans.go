package petsc

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/translate/c"
	"vcgen/translate/petsc/formula"
)

// effectKind is a change that a library routine makes and that no frame restricts. Its contract names it in an ensures clause.
type effectKind string

const (
	lendsReadOnly    effectKind = "lends_readonly"
	lendsWritable    effectKind = "lends_writable"
	lendsUndefined   effectKind = "lends_undefined"
	reclaimsReadOnly effectKind = "reclaims_readonly"
	reclaimsWritable effectKind = "reclaims_writable"
	locks            effectKind = "locks"
	unlocks          effectKind = "unlocks"

	effectPrefix = "petsc.effect."
	realBytes    = 8
)

var effectKinds = []effectKind{lendsReadOnly, lendsWritable, lendsUndefined, reclaimsReadOnly, reclaimsWritable, locks, unlocks}

type effect struct {
	kind effectKind
	handle
}

// takeEffects removes from a contract the clauses that name effects, and returns those.
func (o *objects) takeEffects(contract *kernel.Contract) []effect {
	var effects []effect
	contract.Ensures = slices.DeleteFunc(contract.Ensures, func(clause kernel.Clause) bool {
		kind, isEffect := strings.CutPrefix(clause.Cond.Name, effectPrefix)
		if isEffect {
			effects = append(effects, effect{effectKind(kind), handle{o, clause.Cond.Args[0], clause.Cond.Args[1] == term.True}})
		}
		return isEffect
	})
	return effects
}

// statements returns what an effect does.
func (e effect) statements(at kernel.Pos) []kernel.Stmt {
	set := func(m, value *term.Term) kernel.Stmt {
		return &kernel.Write{Pos: at, Map: m, Keys: []*term.Term{e.block}, Value: value, Silent: true}
	}
	step := func(counter *term.Term, by int64) kernel.Stmt {
		return set(counter, term.Add(term.Select(counter, e.block), term.IntLit(by)))
	}
	counter := e.writers
	if e.kind == lendsReadOnly || e.kind == reclaimsReadOnly {
		counter = e.readers
	}
	none := func(counter *term.Term) *term.Term { return term.Le(term.Select(counter, e.block), term.Zero) }
	access := term.Ite(none(e.writers), term.Ite(none(e.readers), term.IntLit(c.Dead), term.IntLit(c.ReadOnly)), term.IntLit(c.Plain))
	var stmts []kernel.Stmt
	switch e.kind {
	case locks:
		return []kernel.Stmt{step(e.locks, 1)}
	case unlocks:
		return []kernel.Stmt{step(e.locks, -1)}
	case reclaimsWritable:
		stmts = e.copyBack(at)
		fallthrough
	case reclaimsReadOnly:
		return append(stmts, step(counter, -1), set(e.memory.Storage, access))
	case lendsUndefined:
		unseen := e.copyOut(at, e.block, none(e.writers))
		undefined := e.copyOut(at, e.block, term.And(none(e.writers), none(e.readers)))
		undefined.Values = nil
		stmts = []kernel.Stmt{unseen, undefined}
	case lendsReadOnly, lendsWritable:
		stmts = []kernel.Stmt{e.copyOut(at, e.block, none(e.writers))}
	}
	if counter == e.writers {
		access = term.IntLit(c.Plain)
	} else {
		access = term.Ite(none(e.writers), term.IntLit(c.ReadOnly), term.IntLit(c.Plain))
	}
	return append(stmts, e.exists(at), set(e.memory.Size, e.arrayBytes()), step(counter, 1), set(e.memory.Storage, access))
}

func (h handle) arrayBytes() *term.Term {
	scalars := h.ownRows()
	if h.isMatrix {
		scalars = term.Mul(h.lda(h.block), h.columns(h.block))
	}
	return term.Mul(term.IntLit(realBytes*int64(len(h.images()))), scalars)
}

// exists says that the array fits in memory, as it does since the object has it.
func (h handle) exists(at kernel.Pos) kernel.Stmt {
	return &kernel.Assume{Pos: at, Cond: term.InRange(h.memory.Size.Sort.Elem, h.arrayBytes())}
}

// entryAt returns the keys in the image of the scalar that holds a cell of the array, and the condition that it is no padding.
func (h handle) entryAt(cell *term.Term) (keys []*term.Term, isEntry *term.Term) {
	scalar := term.Div(cell, term.IntLit(int64(len(h.images()))))
	if !h.isMatrix {
		return []*term.Term{h.block, term.Add(h.rows().Low, scalar)}, term.True
	}
	row := term.Mod(scalar, h.lda(h.block))
	return []*term.Term{h.block, term.Add(h.rows().Low, row), term.Div(scalar, h.lda(h.block))}, term.Lt(row, h.ownRows())
}

// stored reads one part of an entry from the array. The keys are those of the image.
func (h handle) stored(part int, keys []*term.Term) *term.Term {
	scalar := term.Sub(keys[1], h.rows().Low)
	if h.isMatrix {
		scalar = term.Add(term.Mul(keys[2], h.lda(h.block)), scalar)
	}
	return term.Select(h.memory.Real, h.block, term.Add(term.Mul(term.IntLit(int64(len(h.images()))), scalar), term.IntLit(int64(part))))
}

// holds says that the array has the entry at some keys of the image.
func (h handle) holds(keys []*term.Term) *term.Term {
	if h.isMatrix {
		return term.And(h.rows().Owns(keys[1]), below(keys[2], h.columns(h.block)))
	}
	return h.rows().Owns(keys[1])
}

// copyOut puts the rank's rows in an array, if a condition holds.
func (h handle) copyOut(at kernel.Pos, array, when *term.Term) *kernel.Fill {
	cell := formula.Fresh(h.memory.Real, term.Int, term.Int)
	keys, isEntry := h.entryAt(cell[1])
	value := term.Select(h.images()[0], keys...)
	if len(h.images()) > 1 {
		value = term.Ite(term.Eq(term.Mod(cell[1], term.IntLit(2)), term.Zero), value, term.Select(h.images()[1], keys...))
	}
	cells := term.Lambda(cell, term.And(term.Eq(cell[0], array), when, isEntry))
	return &kernel.Fill{Pos: at, Region: kernel.Region{Map: h.memory.Real, Cells: cells}, Values: term.Lambda(cell, value), Silent: true}
}

// copyBack puts the array in the rank's rows.
func (h handle) copyBack(at kernel.Pos) []kernel.Stmt {
	var stmts []kernel.Stmt
	for part, image := range h.images() {
		keys := formula.Fresh(image, image.Sort.Keys...)
		cells := term.Lambda(keys, term.And(term.Eq(keys[0], h.block), h.holds(keys)))
		stmts = append(stmts, &kernel.Fill{Pos: at, Region: kernel.Region{Map: image, Cells: cells}, Values: term.Lambda(keys, h.stored(part, keys)), Silent: true})
	}
	return stmts
}

// eachImage calls visit on each map of an image, with a function from a block to its handle.
func (o *objects) eachImage(visit func(image *term.Term, part int, of func(block *term.Term) handle)) {
	for kind, images := range [][]*term.Term{o.vector, o.matrix} {
		for part, image := range images {
			visit(image, part, func(block *term.Term) handle { return handle{o, block, kind == 1} })
		}
	}
}

// views gives each image as an annotation sees it: while an array is on loan for writing, that holds the rank's rows.
func (o *objects) views() map[*term.Term]*term.Term {
	views := map[*term.Term]*term.Term{}
	o.eachImage(func(image *term.Term, part int, of func(*term.Term) handle) {
		keys := formula.Fresh(image, image.Sort.Keys...)
		h := of(keys[0])
		lent := term.And(term.Lt(term.Zero, term.Select(o.writers, h.block)), h.holds(keys))
		views[image] = term.Lambda(keys, term.Ite(lent, h.stored(part, keys), term.Select(image, keys...)))
	})
	return views
}

// showLoans makes the annotations in a body see the arrays. No writable loan is out on entry.
func (o *objects) showLoans(body []kernel.Stmt) {
	o.spelling(o.views(), func(label string) bool { return label != kernel.Pre }).Body(body)
}

// admitStores adds to a frame the cells of each array that hold entries in the frame.
func (o *objects) admitStores(frame *kernel.Frame) {
	o.eachImage(func(image *term.Term, part int, of func(*term.Term) handle) {
		for _, region := range frame.Regions {
			if region.Map != image || part > 0 {
				continue
			}
			keys, parts := formula.Parts(region.Cells)
			cell := formula.Fresh(o.memory.Real, term.Int, term.Int)
			for _, piece := range parts {
				h, owner := of(cell[0]), of(cell[0]).rows().Divided
				if piece.Block != nil {
					h, owner = of(piece.Block), term.Eq(cell[0], piece.Block)
				}
				entry, isEntry := h.entryAt(cell[1])
				within := term.Lambda(keys, term.And(slices.DeleteFunc(piece.Rest, h.boundsAll(keys))...))
				cells := term.Lambda(cell, term.And(owner, isEntry, formula.Apply(within, entry...)))
				frame.Regions = append(frame.Regions, kernel.Region{Map: o.memory.Real, Cells: cells, Passive: region.Passive, Hidden: true})
			}
		}
	})
}

// boundsAll returns the test for a condition on the keys of an image that each entry meets.
func (h handle) boundsAll(keys []*term.Term) func(*term.Term) bool {
	var trivial []*term.Term
	for i, layout := range h.layouts() {
		size := term.Select(h.size, layout)
		trivial = append(trivial, term.Le(term.Zero, keys[i+1]), term.Lt(keys[i+1], size), term.Le(keys[i+1], term.Sub(size, term.One)))
	}
	return func(cond *term.Term) bool { return slices.Contains(trivial, cond) }
}

// unframed returns the maps that the effects in some loop change, which no frame then bounds.
func (l *linker) unframed(prog *kernel.Program) []*term.Term {
	var repeated []kernel.Stmt
	var inlined []*kernel.Proc
	for _, proc := range prog.Procs {
		if !formula.HasLoop(proc.Body) {
			continue
		}
		flow.Blocks(flow.Build(prog, proc).Order, func(b *flow.Block) {
			if b.In != nil {
				repeated = append(repeated, b.Stmts...)
			}
		})
	}
	for _, stmt := range repeated {
		for _, callee := range l.inlinedBy(stmt) {
			inlined = l.withInlined(inlined, callee)
		}
	}
	for _, proc := range inlined {
		repeated = append(repeated, proc.Body...)
	}
	written := map[*term.Term]bool{}
	kernel.Walk(repeated, func(stmt kernel.Stmt) {
		if write, ok := stmt.(*kernel.Write); ok {
			written[write.Map] = true
		}
	})
	unframed := slices.DeleteFunc([]*term.Term{l.locks, l.readers, l.writers, stateMark}, func(m *term.Term) bool { return !written[m] })
	if written[l.readers] || written[l.writers] {
		unframed = append(unframed, l.memory.Storage, l.memory.Size, l.memory.Real)
	}
	if written[l.writers] {
		unframed = slices.Concat(unframed, l.vector, l.matrix)
	}
	return unframed
}
