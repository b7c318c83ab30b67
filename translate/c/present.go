package c

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// How much of a state is shown.
const (
	mostShownElements  = 16
	mostListedElements = 1024
	mostScalars        = 20_000
	deepestShown       = 4
)

// presenter is the [kernel.Presenter] of a C function.
type presenter struct{ fn *function }

// picture is one state of a run, as it is being described.
type picture struct {
	*translator
	state kernel.Concrete
	scene kernel.Scene
	// anchors holds the first pointer into each block.
	anchors map[int64]anchor
	objects map[int64]int // indices into the scene's
	// names are the source expressions of the cells and variables that were shown.
	names          map[*term.Term]string
	depth, scalars int
	// writes says that the function stores to memory, so that it matters which is read-only.
	writes bool
}

type anchor struct {
	name   string
	offset int64
	elem   *ctype
}

func (p *presenter) draw(state kernel.Concrete) *picture {
	fn := p.fn
	pic := &picture{
		translator: fn.unit.translator, state: state, writes: fn.reached.escaping != 0 && fn.frame == nil,
		anchors: map[int64]anchor{}, objects: map[int64]int{}, names: map[*term.Term]string{},
	}
	globals := pic.usedGlobals()
	for _, s := range globals {
		block, _ := s.block.Int64()
		pic.anchors[block] = anchor{name: "&" + s.name, elem: s.typ}
		if s.typ.Kind == acsl.KindArray {
			pic.anchors[block] = anchor{name: s.name, elem: s.typ.Elem}
		}
	}
	for i, param := range fn.params {
		binding := pic.describe(fn.shownName(i), param.typ, pic.inLeaves(param))
		binding.Type = declaredSpelling(fn, i)
		pic.scene.Inputs = append(pic.scene.Inputs, binding)
	}
	for _, s := range globals {
		binding := pic.describe(s.name, s.typ, pic.inMemory(address{Block: s.block, Offset: term.Zero}))
		binding.Global = true
		pic.scene.Inputs = append(pic.scene.Inputs, binding)
	}
	return pic
}

// shownName is what a report calls a parameter. A profile speaks in the words of the contract.
func (fn *function) shownName(param int) string {
	if len(fn.unit.profiles) > 0 && param < len(fn.paramNames) {
		return fn.paramNames[param]
	}
	return fn.paramName(param)
}

func declaredSpelling(fn *function, param int) string {
	return fn.unit.types.spelling(parameters(fn.native)[param].Type())
}

// usedGlobals lists the mutable statics that the run touched.
func (pic *picture) usedGlobals() []*static {
	used := map[*static]bool{}
	for v := range allViews.all() {
		for _, cells := range pic.memory.cells[v] {
			for _, keys := range pic.state.Used(cells) {
				used[pic.statics.at(keys[0])] = true
			}
		}
	}
	var globals []*static
	for _, s := range pic.statics.all {
		if used[s] && s.storage == Plain {
			globals = append(globals, s)
		}
	}
	return globals
}

// reader gives the terms of the scalar at an offset of some object, or nil.
type reader func(scalar *ctype, offset int64) []*term.Term

func (pic *picture) inLeaves(v value) reader {
	return func(scalar *ctype, offset int64) []*term.Term {
		for at, part := range pic.types.split(v) {
			if at == offset && sameRepresentation(part.typ, scalar) {
				return part.leaves
			}
		}
		return nil
	}
}

func (pic *picture) inMemory(start address) reader {
	return func(scalar *ctype, offset int64) []*term.Term { return pic.memory.peek(scalar, shifted(start, offset)) }
}

func (r reader) after(distance int64) reader {
	return func(scalar *ctype, offset int64) []*term.Term { return r(scalar, distance+offset) }
}

// describe shows an object of type t, whose source expression is name.
func (pic *picture) describe(name string, t *ctype, read reader) kernel.Binding {
	binding := kernel.Binding{Name: name, Type: t.String(), Text: "?"}
	switch {
	case t.Kind == acsl.KindArray:
		binding.Parts = pic.elements(name, t.Elem, t.Len, read)
		binding.Text = listed(binding.Parts, t.Len)
	case isRecord(t):
		var texts []string
		for _, m := range pic.types.record(t).members {
			part := pic.describe(memberName(name, m.name), m.stored(), read.after(m.offset))
			part.Name, part.Offset = m.name, m.offset
			if n, err := strconv.ParseUint(part.Text, 10, 64); err == nil && m.unit != nil {
				part.Text = term.Wrap(bitSort(&m), term.IntLit(int64(n>>m.firstBit))).Num.String()
			}
			binding.Parts, texts = append(binding.Parts, part), append(texts, strings.TrimPrefix("."+m.name+" = ", ". = ")+part.Text)
		}
		binding.Text = "{" + strings.Join(texts, ", ") + "}"
	case isScalar(t):
		leaves := pic.evaluate(name, t, read(t, 0))
		if !isPointer(t) {
			binding.Text = numberText(leaves)
		} else {
			pic.describePointer(&binding, t.Elem, leaves)
		}
	}
	return binding
}

func memberName(of, member string) string {
	if member == "" {
		return of
	}
	if pointer, behind := strings.CutPrefix(of, "*"); behind && !strings.HasPrefix(pointer, "*") {
		return pointer + "->" + member
	}
	return of + "." + member
}

// evaluate returns the values of a scalar's terms, and notes their name. One that has no value counts as 0.
func (pic *picture) evaluate(name string, t *ctype, terms []*term.Term) []*term.Term {
	values := pic.types.zero(t)
	pic.scalars++
	for i, leaf := range terms {
		if v := pic.state.Eval(leaf); v != nil {
			values[i] = v
		}
		if leaf.Op == term.OpWrap {
			leaf = leaf.Args[0]
		}
		switch {
		case pic.names[leaf] != "":
		case t.Kind == acsl.KindComplex:
			pic.names[leaf] = []string{`\creal(`, `\cimag(`}[i] + name + ")"
		default:
			pic.names[leaf] = name
		}
	}
	return values
}

func (pic *picture) elements(name string, elem *ctype, count int64, read reader) []kernel.Binding {
	var parts []kernel.Binding
	for i := range min(count, mostListedElements/max(pic.types.shape(elem).scalars, 1)+1) {
		index := "[" + strconv.FormatInt(i, 10) + "]"
		part := pic.describe(name+index, elem, read.after(i*elem.Size))
		part.Name, part.Offset = index, i*elem.Size
		parts = append(parts, part)
	}
	return parts
}

func listed(parts []kernel.Binding, count int64) string {
	var texts []string
	for _, part := range parts[:min(len(parts), mostShownElements)] {
		texts = append(texts, part.Text)
	}
	if count > int64(len(texts)) {
		texts = append(texts, fmt.Sprintf("... %d in all", count))
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

func (pic *picture) describePointer(binding *kernel.Binding, elem *ctype, leaves []*term.Term) {
	block, _ := leaves[0].Int64()
	offset, _ := leaves[1].Int64()
	if block == 0 {
		if binding.Text = "NULL"; offset != 0 {
			binding.Text = "an invalid pointer"
		}
		return
	}
	binding.Target = &kernel.Address{Block: block, Offset: offset}
	if s := pic.statics.at(leaves[0]); s != nil && s.function != nil && elem.Kind == acsl.KindFunction {
		binding.Text = s.name
		pic.scene.Objects = append(pic.scene.Objects, kernel.Object{Block: block, Type: "function", Name: s.name})
		return
	} else if elem.Kind == acsl.KindFunction {
		binding.Text = "some function"
		return
	}
	if elem.Size == 0 || elem.Kind == acsl.KindVoid {
		elem = pic.types.named("unsigned char")
	}
	size := pic.number(pic.memory.BlockLength(leaves[0]))
	if pic.number(pic.memory.storageOf(leaves[0])) == Dead {
		binding.Text = "a dangling pointer"
		return
	}
	first, known := pic.anchors[block]
	binding.Text = "..."
	if !known && pic.writes && pic.number(pic.memory.storageOf(leaves[0])) == ReadOnly {
		pic.scene.Facts = append(pic.scene.Facts, binding.Name+" points to read-only memory")
	}
	if known {
		binding.Text = pic.spell(first, offset, elem)
		pic.scene.Facts, binding.Quiet = append(pic.scene.Facts, binding.Name+" is "+binding.Text), true
	} else {
		pic.anchors[block] = anchor{binding.Name, offset, elem}
	}
	if pic.depth++; pic.depth <= deepestShown && pic.scalars < mostScalars {
		contents := pic.pointee(binding.Name, elem, leaves, size-offset)
		if !known || offset < first.offset || first.elem.Size != elem.Size && pic.statics.at(leaves[0]) == nil {
			binding.Text, binding.Quiet = contents, false
		}
		pic.addObject(block, elem, offset, size)
	}
	pic.depth--
}

// pointee shows the objects from a pointer to the end of its block, which is some bytes away.
func (pic *picture) pointee(name string, elem *ctype, at []*term.Term, bytes int64) string {
	read, count := pic.inMemory(value{leaves: at}.target()), bytes/elem.Size
	switch {
	case count <= 0 || at[1].Num.Sign() < 0:
		return "a pointer to no element"
	case count == 1 && isRecord(elem):
		return "&" + pic.describe("*"+name, elem, read).Text
	case count == 1:
		return "{" + pic.describe("*"+name, elem, read).Text + "}"
	}
	return listed(pic.elements(name, elem, count, read), count)
}

// addObject lists a whole block, as elements that are in step with a pointer into it.
func (pic *picture) addObject(block int64, elem *ctype, offset, size int64) {
	if _, done := pic.objects[block]; done {
		return
	}
	pic.objects[block] = len(pic.scene.Objects)
	object := kernel.Object{Block: block, Type: elem.String(), Size: size}
	if s := pic.statics.at(term.IntLit(block)); s != nil && s.native != nil {
		object.Name = s.name
	}
	pic.scene.Objects = append(pic.scene.Objects, object)
	start, facts := max(offset, 0)%elem.Size, len(pic.scene.Facts)
	name := "(" + pic.anchors[block].displaced(start) + ")"
	parts := pic.elements(name, elem, (size-start)/elem.Size, pic.inMemory(address{Block: term.IntLit(block), Offset: term.IntLit(start)}))
	for i := range parts {
		parts[i].Offset += start
	}
	pic.scene.Objects[pic.objects[block]].Parts, pic.scene.Facts = parts, pic.scene.Facts[:facts]
}

// spell returns a pointer to elem at an offset of an anchor's block, as the address of a member if it is one.
func (pic *picture) spell(a anchor, offset int64, elem *ctype) string {
	if isRecord(a.elem) && isScalar(elem) && pic.types.shape(a.elem).scalars <= maxScalars {
		for _, s := range pic.types.slots(a.elem) {
			if s.offset == offset-a.offset && sameRepresentation(s.typ, elem) {
				if strings.HasPrefix(a.name, "&") {
					return a.name + s.path
				}
				return "&" + a.name + "->" + s.path[1:]
			}
		}
	}
	return a.displaced(offset)
}

// displaced spells the pointer to an offset of the anchor's block.
func (a anchor) displaced(offset int64) string {
	distance, base := offset-a.offset, a.name
	if distance%max(a.elem.Size, 1) == 0 {
		distance /= max(a.elem.Size, 1)
	} else {
		base = "(char *)" + base
	}
	switch {
	case distance > 0:
		return fmt.Sprintf("%s + %d", base, distance)
	case distance < 0:
		return fmt.Sprintf("%s - %d", base, -distance)
	}
	return base
}

func (pic *picture) number(t *term.Term) int64 {
	if v := pic.state.Eval(t); v != nil {
		n, _ := v.Int64()
		return n
	}
	return 0
}

func numberText(leaves []*term.Term) string {
	leaf := leaves[0]
	switch {
	case len(leaves) == 2:
		return numberText(leaves[:1]) + " + " + numberText(leaves[1:]) + "*I"
	case leaf.Sort.Kind != term.KindFloat:
		return strings.Replace(leaf.Num.Short(), "/", ".0/", 1)
	case math.IsNaN(leaf.Float()):
		return "NAN"
	case math.IsInf(leaf.Float(), 0):
		return strings.NewReplacer("+Inf", "INFINITY", "Inf", "INFINITY").Replace(fmt.Sprint(leaf.Float()))
	}
	text := strconv.FormatFloat(leaf.Float(), 'g', -1, leaf.Sort.Bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func (p *presenter) Describe(state kernel.Concrete) kernel.Scene { return p.draw(state).scene }

func (p *presenter) Name(state kernel.Concrete, place *term.Term) string {
	if place.Op == term.OpState {
		return p.fn.sourceNames[place]
	}
	if place.Op != term.OpSelect || p.fn.unit.memory.viewNamed[place.Args[0]] == viewPointer {
		return ""
	}
	return p.draw(state).names[place]
}

func (p *presenter) Outcome(exit kernel.Concrete) string {
	result := p.fn.result
	if len(result.leaves) == 0 || exit.Eval(result.leaf()) == nil {
		return ""
	}
	pic := p.draw(exit)
	return "returns " + pic.describe(`\result`, result.typ, pic.inLeaves(result)).Text
}

// usualInputs says that no parameter points to read-only memory, which a report would have to mention.
func (fn *function) usualInputs() (usual []*term.Term) {
	for _, param := range fn.params {
		if isPointer(param.typ) && len(param.leaves) > 0 {
			usual = append(usual, term.Not(fn.unit.memory.stores(param.leaves[0], ReadOnly)))
		}
	}
	return usual
}
