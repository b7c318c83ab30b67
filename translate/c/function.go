package c

import (
	"cmp"
	"slices"
	"strconv"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c/parse"
)

// function is a C function, or what stands for the unknown target of a call through a pointer.
type function struct {
	name       string
	pos        kernel.Pos
	unit       *unit
	file       *parse.File
	native     *cc.FunctionType
	signature  *signature
	definition *cc.FunctionDefinition
	notes      []note
	// standard is the contract from a library, which serves if there are no notes.
	standard                  *librarySpec
	library                   *library
	internal, ghost, noReturn bool
	block                     *static

	// wanted says that the run asks about it.
	wanted, called, resultUsed bool

	// These are set by prepare.
	proc     *kernel.Proc
	params   []value
	result   value
	names    names
	declined *acsl.Unsupported
	contract

	// These last from one pass over the body to the next.
	staticLocals map[*cc.Declarator]*static
	bypassed     map[*cc.Declarator]bool
	body
	linkage
	handover
}

// body is what a pass over a definition gives.
type body struct {
	stmts  []kernel.Stmt
	locals names
	calls  []*pendingCall
	marks  map[string]bool // the snapshots that annotations read
	flags  []*term.Term
	// sourceNames spells the variables that hold numbers.
	sourceNames map[*term.Term]string
	// hasBlocks says that some local is in memory.
	hasBlocks, fallsOff bool
	statics             orderedSet[*static]
	footprint
	partials
}

// footprint is how some code uses memory.
type footprint struct {
	reads, writes viewSet
	// escaping are the views of the writes that a caller may see.
	escaping viewSet
	// bared are the views of what is converted to void * or char *, for a library too.
	bared   viewSet
	mayFree bool
	puns    aliasing
	// erased are the views of what is converted to void * or char *, and recovered of what is converted back.
	erased, recovered viewSet
}

// functionNamed returns the function that a declarator of this unit stands for.
func (u *unit) functionNamed(d *cc.Declarator) *function {
	name := d.Name()
	if fn := u.byName[name]; fn != nil {
		return fn
	}
	internal := u.isInternal(name)
	own := u.entries[name]
	var fn *function
	switch definer := slices.IndexFunc(u.definers[name], func(other *unit) bool { return !other.isInternal(name) }); {
	case own != nil && own.definition != nil:
		fn = u.newFunction(own.definition.Declarator, own.file, internal)
		fn.definition = own.definition
	case !internal && definer >= 0:
		other := u.definers[name][definer]
		fn = other.functionNamed(other.entries[name].definition.Declarator)
	case !internal && u.undefined[name] != nil:
		fn = u.undefined[name]
	default:
		for _, declared := range u.declarators(name) {
			if native, ok := declared.Type().(*cc.FunctionType); ok && len(native.Parameters()) > 0 {
				d = declared
				break
			}
		}
		if fn = u.newFunction(d, u.FileOf(d.NameTok()), internal); !internal {
			u.undefined[name] = fn
		}
	}
	u.byName[name] = fn
	return fn
}

func (u *unit) newFunction(d *cc.Declarator, file *parse.File, internal bool) *function {
	name := d.Name()
	fn := &function{name: name, unit: u, file: file, pos: u.PosOf(d.NameTok()), internal: internal, ghost: u.GhostText(d.NameTok()) != ""}
	fn.native, _ = d.Type().(*cc.FunctionType)
	if fn.notes = u.notesOf(name, internal); fn.notes == nil && u.options.Borrow[name] != "" {
		fn.notes = u.notesOf(u.options.Borrow[name], false)
		for _, other := range u.definers[u.options.Borrow[name]] {
			if fn.notes == nil {
				fn.notes = other.notesOf(u.options.Borrow[name], false)
			}
		}
	}
	if len(fn.native.Parameters()) == 0 && !d.IsFuncDef() && len(fn.notes) > 0 {
		fn.native, _ = fn.notes[0].declarator.Type().(*cc.FunctionType)
	}
	fn.signature = u.types.signature(u.types.of(fn.native))
	fn.signature.unspecified = fn.signature.unspecified && !d.IsFuncDef()
	fn.noReturn = slices.ContainsFunc(u.declarators(name), isNoReturn)
	return fn
}

// notesOf returns the contracts that the unit's function of a name is given, here or in other units.
func (u *unit) notesOf(name string, internal bool) (notes []note) {
	if own := u.entries[name]; own != nil {
		notes = slices.Clone(own.notes)
	}
	for _, other := range u.describers[name] {
		if other == u || internal || other.isInternal(name) || other.entries[name].definition != nil {
			continue
		}
		for _, n := range other.entries[name].notes {
			if !slices.ContainsFunc(notes, n.isCopyOf) {
				notes = append(notes, n)
			}
		}
	}
	return notes
}

// isCopyOf reports whether two units have the same contract from one header.
func (n note) isCopyOf(other note) bool {
	return n.annotation.Line == other.annotation.Line && n.file.Identity() == other.file.Identity() &&
		slices.EqualFunc(n.annotation.Tokens, other.annotation.Tokens, func(a, b acsl.Token) bool { return a.Text == b.Text })
}

// static returns the block that a pointer to the function points to.
func (fn *function) static() *static {
	if fn.block == nil {
		fn.block = fn.unit.statics.add(&static{name: fn.name, typ: fn.unit.types.of(fn.native), storage: Dead, function: fn})
	}
	return fn.block
}

func (fn *function) hasContract() bool { return len(fn.notes) > 0 || fn.standard != nil }

// inlined reports whether calls run the body, unless it turns out to be recursive.
func (fn *function) inlined() bool { return fn.definition != nil && !fn.hasContract() }

// prepare makes the procedure, with its parameters and contract.
func (fn *function) prepare() {
	if fn.proc != nil {
		return
	}
	u := fn.unit
	fn.proc = &kernel.Proc{Pos: fn.pos, ID: fn.name, Name: fn.name}
	if fn.definition != nil || fn.internal {
		fn.proc.ID = u.idOf(fn.name)
	}
	fn.findStandard()
	fn.names, fn.result = names{}.clone(), nothing
	fn.declined = attempt(func() {
		for i, t := range fn.signature.params {
			u.types.needValue(fn.pos, t)
			fn.params = append(fn.params, value{typ: t, leaves: u.types.variables(fn.names.fresh(fn.paramName(i)), t)})
			fn.proc.Params = append(fn.proc.Params, fn.params[i].leaves...)
		}
		u.types.needValue(fn.pos, fn.signature.result)
		fn.result = value{typ: fn.signature.result, leaves: u.types.variables(fn.names.fresh("result"), fn.signature.result)}
		fn.proc.Results = fn.result.leaves
		fn.lowerContract()
	})
}

// findStandard looks for a library's contract. The user's own version of a C library function does not owe one.
func (fn *function) findStandard() {
	if len(fn.notes) > 0 || fn.standard != nil {
		return
	}
	for _, l := range fn.unit.libraries {
		if fn.definition != nil && !fn.file.Library && (l == fn.unit.libc || fn.internal && !fn.wanted && !l.derives(fn.name)) {
			continue
		}
		spec := l.contract(cmp.Or(fn.unit.options.Borrow[fn.name], fn.name))
		if spec != nil && (l != fn.unit.libc && fn.file.Library || len(spec.Params()) == len(fn.signature.params)) {
			fn.standard, fn.library = spec, l
			return
		}
	}
}

func (fn *function) paramName(i int) string {
	if name := parameters(fn.native)[i].Name(); name != "" {
		return name
	}
	return "arg" + strconv.Itoa(i+1)
}

// translate translates as much as the run needs of the function, and returns its calls.
func (fn *function) translate() []*pendingCall {
	fn.prepare()
	switch {
	case fn.declined != nil:
		fn.stmts, fn.proc.HasBody = []kernel.Stmt{&kernel.Unsupported{Pos: fn.declined.Pos, What: fn.declined.What}}, true
	case fn.definition != nil && (fn.wanted || fn.inlined() || fn.frame == nil):
		fn.proc.HasBody = true
		fn.translateBody()
		walk(fn.stmts, func(stmt kernel.Stmt) {
			if call, ok := stmt.(*pendingCall); ok {
				fn.calls = append(fn.calls, call)
			}
		})
		// Freed now, a tree is gone before most of the others are translated.
		fn.definition.CompoundStatement, fn.specs, fn.names = nil, nil, nil
	}
	return fn.calls
}
