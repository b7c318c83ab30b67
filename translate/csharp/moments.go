package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// A class with no static constructor may start at any moment up to its first use. Its start commutes with every
// statement that shares no state with it, so it is enough to offer the start just before each one that does.

// footprint is the globals that some code reads and writes.
type footprint struct {
	reads, writes set[*term.Term]
}

func (f *footprint) include(other *footprint) {
	for _, v := range other.reads.items {
		f.reads.add(v)
	}
	for _, v := range other.writes.items {
		f.writes.add(v)
	}
}

func (t *translator) readAll(f *footprint, terms []*term.Term) {
	for _, v := range term.Collect(term.OpState, terms...) {
		if v, _ = kernel.Snapshot(v); t.scalarNames.has(v.Name) || t.mapNamed[v.Name] != nil && t.mapNamed[v.Name].class != fixed {
			f.reads.add(v)
		}
	}
}

// touch adds what a statement itself does. The facts that an Assume states hold at every moment.
func (t *translator) touch(f *footprint, stmt kernel.Stmt) {
	var written *term.Term
	switch s := stmt.(type) {
	case *kernel.Assume:
		return
	case *kernel.Write:
		written = s.Map
	case *kernel.Fill:
		if !s.Silent {
			written = s.Map
		}
	}
	if written != nil && written != kernel.T && t.mapNamed[written.Name].class != fixed {
		f.writes.add(written)
	}
	t.readAll(f, kernel.Reads(stmt))
}

// effects returns the footprint of a procedure and all that it may run. A class's flag stands for its initialiser's use of its own fields.
func (t *translator) effects(root *procedure) *footprint {
	if root.effects != nil {
		return root.effects
	}
	root.effects = &footprint{}
	for _, p := range reachable(root) {
		own := &footprint{}
		kernel.Walk(p.Body, func(stmt kernel.Stmt) { t.touch(own, stmt) })
		if t.readAll(own, p.Contract.Terms()); p.isUnknownCode() {
			for _, region := range p.mayWrite(t.anything).Regions {
				own.writes.add(region.Map)
			}
		}
		isOwnField := func(v *term.Term) bool { return t.isStatic(v) && p.initialises(t.mapNamed[v.Name].place.holder) }
		own.reads.items, own.writes.items = slices.DeleteFunc(own.reads.items, isOwnField), slices.DeleteFunc(own.writes.items, isOwnField)
		if root.effects.include(own); p.key.role == startsClass {
			root.effects.writes.add(t.classes[p.key.class].Started)
		}
	}
	return root.effects
}

func (p *procedure) mayWrite(otherwise *kernel.Frame) *kernel.Frame {
	if p.Contract.Frame != nil {
		return p.Contract.Frame
	}
	return otherwise
}

func (t *translator) isStatic(v *term.Term) bool {
	m := t.mapNamed[v.Name]
	return m != nil && m.place != nil && m.place.kind == inStatic
}

// outward returns what the start of a class shares with other code. It reaches
// no object but its own new ones, unless it reads a reference from another class.
func (t *translator) outward(class *staticClass) *footprint {
	all, shared := t.effects(class.start), &footprint{}
	isOwn := func(v *term.Term) bool { return t.isStatic(v) && t.mapNamed[v.Name].place.holder == class.typ }
	reachesObjects := slices.ContainsFunc(all.reads.items, func(v *term.Term) bool { return t.isStatic(v) && !isOwn(v) && v.Sort.Elem.IsRef })
	keep := func(from, to *set[*term.Term]) {
		for _, v := range from.items {
			if !isOwn(v) && (reachesObjects || t.isStatic(v) || v.Sort.Kind != term.KindMap) {
				to.add(v)
			}
		}
	}
	keep(&all.reads, &shared.reads)
	keep(&all.writes, &shared.writes)
	return shared
}

// moments knows which classes may start at any moment, and what their starts touch.
type moments struct {
	*translator
	shared map[*staticClass]*footprint
	byName map[string]*staticClass
	// readers and writers index the classes that may start at any moment.
	readers, writers map[*term.Term][]*staticClass
	// anyLoud says that some such start depends on, or changes, more than its own flag.
	anyLoud bool
}

func (m *moments) isQuiet(class *staticClass) bool {
	f := m.shared[class]
	return len(f.writes.items) == 1 && !slices.ContainsFunc(f.reads.items, func(v *term.Term) bool { return v != class.Started })
}

// coverInitialisers makes room for the static initialisers that may run without being asked to.
func (t *translator) coverInitialisers() {
	if len(t.classOrder) == 0 || t.opts.runnable {
		return
	}
	m := &moments{translator: t, shared: map[*staticClass]*footprint{}, byName: map[string]*staticClass{}, readers: map[*term.Term][]*staticClass{}, writers: map[*term.Term][]*staticClass{}}
	for _, class := range t.classOrder {
		m.shared[class], m.byName[class.Name] = t.outward(class), class
		if hasStaticConstructor(class.typ) {
			continue
		}
		m.anyLoud = m.anyLoud || !m.isQuiet(class)
		for _, v := range m.shared[class].reads.items {
			m.readers[v] = append(m.readers[v], class)
		}
		for _, v := range m.shared[class].writes.items {
			m.writers[v] = append(m.writers[v], class)
		}
	}
	for _, p := range t.queue {
		if p.HasBody && !p.isUnknownCode() && len(m.writers) > 0 {
			p.Body = m.offer(p, append(p.Body, &kernel.Return{Pos: p.Pos}))
		}
	}
	m.widenFrames()
}

// offer puts an optional start of each class before the statements that share state with it.
func (m *moments) offer(p *procedure, body []kernel.Stmt) []kernel.Stmt {
	var offered []kernel.Stmt
	for _, stmt := range body {
		for _, class := range m.conflicts(p, stmt) {
			early := p.lowerer.newVariable("$starts", term.Bool)
			offered = append(offered,
				&kernel.Havoc{Pos: stmt.Place(), Vars: value{early}, Chosen: true},
				&kernel.If{Pos: stmt.Place(), Cond: early, Then: []kernel.Stmt{&kernel.Init{Pos: stmt.Place(), Class: class.Name}}})
			p.callees = append(p.callees, class.start)
		}
		if branch, ok := stmt.(*kernel.If); ok {
			branch.Then, branch.Else = m.offer(p, branch.Then), m.offer(p, branch.Else)
		}
		offered = append(offered, stmt)
	}
	return offered
}

func (m *moments) conflicts(p *procedure, stmt kernel.Stmt) []*staticClass {
	// indirect is what the statement does through code that gets no offers of its own at this moment.
	direct, indirect := &footprint{}, &footprint{}
	var started *staticClass
	m.touch(direct, stmt)
	switch s := stmt.(type) {
	case *kernel.Return:
		if !p.Inline || p.Verify {
			m.readAll(direct, (&kernel.Contract{Ensures: p.Contract.Ensures}).Terms())
		}
	case *kernel.Init:
		if started = m.byName[s.Class]; !m.isQuiet(started) {
			indirect = m.shared[started]
		}
	case *kernel.Call:
		for _, target := range append([]kernel.Target{{Callee: s.Callee}}, s.Targets...) {
			if callee := m.byID[target.Callee]; callee != nil && !callee.Inline {
				if m.readAll(direct, callee.Contract.Terms()); m.anyLoud {
					indirect.include(m.effects(callee))
				}
			}
		}
	}
	var found set[*staticClass]
	add := func(vars []*term.Term, index map[*term.Term][]*staticClass, quietToo bool) {
		for _, v := range vars {
			for _, class := range index[v] {
				if class != started && !p.initialises(class.typ) && (quietToo || !m.isQuiet(class)) {
					found.add(class)
				}
			}
		}
	}
	add(direct.reads.items, m.writers, true)
	add(indirect.reads.items, m.writers, false)
	for _, writes := range [][]*term.Term{direct.writes.items, indirect.writes.items} {
		add(writes, m.writers, false)
		add(writes, m.readers, false)
	}
	return found.items
}

// widenFrames tells callers that a call may change whatever a pending initialiser writes outside its own class.
func (m *moments) widenFrames() {
	writesOutside := func(class *staticClass) []*term.Term {
		return slices.DeleteFunc(slices.Clone(m.shared[class].writes.items), func(v *term.Term) bool { return v.Sort.Kind != term.KindMap })
	}
	loud := slices.DeleteFunc(slices.Clone(m.classOrder), func(class *staticClass) bool { return len(writesOutside(class)) == 0 })
	for _, p := range m.queue {
		if len(loud) == 0 || len(p.frames) == 0 {
			continue
		}
		callees := reachable(p)
		for _, class := range loud {
			if !slices.Contains(callees, class.start) && !slices.ContainsFunc(callees, (*procedure).isUnknownCode) {
				continue
			}
			for _, frame := range p.frames {
				pending := term.True
				if frame == p.Contract.Frame {
					pending = term.Not(class.Started)
				}
				for _, written := range writesOutside(class) {
					frame.Regions = append(frame.Regions, kernel.Region{Map: written, Cells: term.Bind(written.Sort.Keys, pending), Passive: true})
				}
			}
		}
	}
}
