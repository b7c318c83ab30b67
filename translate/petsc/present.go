package petsc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// An object with more entries than this is shown by its size alone.
const maxShown = 400

// presenter adds vectors and matrices to what the C front end shows of a run.
type presenter struct {
	kernel.Presenter
	*objects
	*routine
	// sparse is nil unless the routine is about sparse matrices.
	sparse *sparseModel
}

// shown is an object with its name in the source.
type shown struct {
	handle
	name string
	id   int64
}

// scene reads one state.
type scene struct {
	*presenter
	state kernel.Concrete
}

func (s scene) number(t *term.Term) int64 {
	if value := s.state.Eval(t); value != nil {
		n, _ := value.Int64()
		return n
	}
	return 0
}

func (s scene) object(name string, block *term.Term, isMatrix bool) shown {
	id := s.number(block)
	return shown{handle{s.objects, term.IntLit(id), isMatrix}, name, id}
}

// elements returns the objects of an array parameter that the precondition speaks of.
func (s scene) elements(p param) []shown {
	var found []shown
	for _, r := range s.requiredBy(s.proc.Contract) {
		if len(r.Vars) > 1 || !formula.Uses(r.block, p.block()) {
			continue
		}
		for j := int64(0); j < maxShown && (j == 0 || len(r.Vars) > 0); j++ {
			index := map[*term.Term]*term.Term{}
			name := "*" + p.Name
			if len(r.Vars) > 0 {
				index[r.Vars[0]], name = term.IntLit(j), fmt.Sprintf("%s[%d]", p.Name, j)
			}
			at := func(t *term.Term) *term.Term { return kernel.At(kernel.Pre, term.Substitute(t, index, term.Rebuild)) }
			if s.state.Eval(at(r.Range)) != term.True {
				break
			}
			found = append(found, s.object(name, at(r.block), r.isMatrix))
		}
	}
	return found
}

// named returns the objects that a parameter stands for.
func (s scene) named(p param) []shown {
	switch {
	case p.isHandle():
		return []shown{s.object(p.Name, p.block(), p.Type == "Mat")}
	case (p.Type == "Vec *" || p.Type == "Mat *") && s.proc.Contract != nil:
		return s.elements(p)
	}
	return nil
}

func (s scene) all() []shown {
	var all []shown
	for _, p := range s.params {
		all = append(all, s.named(p)...)
	}
	return slices.DeleteFunc(all, func(o shown) bool { return o.id == 0 })
}

// Describe shows each handle as its entries, and says how the ranks divide them.
func (p *presenter) Describe(state kernel.Concrete) kernel.Scene {
	var described kernel.Scene
	if p.Presenter != nil {
		described = p.Presenter.Describe(state)
	}
	s := scene{p, state}
	all := s.all()
	// What C would say of handles, as pointers into memory, is beside the point.
	described.Facts = slices.DeleteFunc(described.Facts, func(fact string) bool {
		return slices.ContainsFunc(all, func(o shown) bool { return slices.Contains(strings.Fields(fact), o.name) })
	})
	described.Objects = slices.DeleteFunc(described.Objects, func(known kernel.Object) bool {
		return slices.ContainsFunc(all, func(o shown) bool { return o.id == known.Block })
	})
	for i, each := range p.params {
		if i == len(described.Inputs) {
			described.Inputs = append(described.Inputs, kernel.Binding{Name: each.Name, Type: each.Type})
		}
		s.bind(&described.Inputs[i], each, all)
		described.Inputs[i].Name = each.Name
	}
	for i, o := range all {
		if first(all, o) == i {
			described.Objects = append(described.Objects, s.describe(o))
		}
	}
	described.Facts = slices.Concat(sameFacts(all), s.environment(all), described.Facts)
	return described
}

func first(all []shown, o shown) int {
	return slices.IndexFunc(all, func(other shown) bool { return other.id == o.id })
}

func (s scene) bind(b *kernel.Binding, p param, all []shown) {
	objects := s.named(p)
	switch {
	case p.isHandle():
		*b = s.binding(objects[0], all)
	case p.Type == "IS" && s.ints != nil:
		var indices []int64
		for k := range min(s.number(term.Select(s.memory.Size, p.block()))/intBytes, maxShown) {
			indices = append(indices, s.number(term.Select(s.ints, p.block(), term.IntLit(k))))
		}
		b.Text = "{" + joinNumbers(indices, ", ") + "}"
	case len(objects) > 0:
		var texts []string
		b.Parts = nil
		for _, o := range objects {
			b.Parts = append(b.Parts, s.binding(o, nil))
			texts = append(texts, b.Parts[len(b.Parts)-1].Text)
		}
		b.Text = "{" + strings.Join(texts, ", ") + "}"
	case len(p.Scalars) == 1:
		if value := s.state.Eval(p.Scalars[0]); value != nil && s.constants[term.Eq(p.Scalars[0], value)] != "" {
			b.Text, b.Quiet = s.constants[term.Eq(p.Scalars[0], value)], !s.tested(p)
		}
	}
}

// tested reports whether the body branches on a parameter. An option that it only hands on is not worth showing.
func (s scene) tested(p param) bool {
	found := false
	kernel.Walk(s.proc.Body, func(stmt kernel.Stmt) {
		if _, isCall := stmt.(*kernel.Call); !isCall {
			found = found || slices.ContainsFunc(kernel.Reads(stmt), func(t *term.Term) bool { return formula.Uses(t, p.Scalars...) })
		}
	})
	return found
}

func (o shown) typeName() string {
	if o.isMatrix {
		return "Mat"
	}
	return "Vec"
}

func (s scene) binding(o shown, all []shown) kernel.Binding {
	b := kernel.Binding{Name: o.name, Type: o.typeName(), Text: "NULL"}
	if o.id == 0 {
		return b
	}
	b.Target, b.Quiet = &kernel.Address{Block: o.id}, all != nil && all[first(all, o)].name != o.name
	rows, columns := s.shape(o)
	switch b.Grid = s.grid(o); {
	case s.state.Eval(o.rows().Divided) != term.True:
		b.Text, b.Grid = "an invalid handle", nil
	case b.Grid != nil && (rows*columns > 0 || !o.isMatrix):
		var lines []string
		for _, row := range b.Grid {
			lines = append(lines, strings.Join(row, " "))
		}
		b.Text = "[" + strings.Join(lines, "; ") + "]"
	case o.isMatrix:
		b.Text = fmt.Sprintf("a %d by %d matrix", rows, columns)
	default:
		b.Text = fmt.Sprintf("a vector of %d entries", columns)
	}
	return b
}

// shape counts a vector as one row.
func (s scene) shape(o shown) (rows, columns int64) {
	if o.isMatrix {
		return s.number(o.rows().Count), s.number(s.columns(o.block))
	}
	return 1, s.number(o.rows().Count)
}

func (s scene) grid(o shown) [][]string {
	rows, columns := s.shape(o)
	if max(rows, columns, rows*columns) > maxShown {
		return nil
	}
	views, grid := s.views(), make([][]string, rows)
	for i := range rows {
		grid[i] = make([]string, columns)
		for j := range columns {
			keys := []*term.Term{o.block, term.IntLit(j)}
			if o.isMatrix {
				keys = []*term.Term{o.block, term.IntLit(i), term.IntLit(j)}
			}
			var parts []*term.Term
			for _, image := range o.images() {
				parts = append(parts, s.owner(o, keys[1]).Eval(formula.Apply(views[image], keys...)))
			}
			grid[i][j] = scalarText(parts)
		}
	}
	return grid
}

// owner returns the state of the rank that owns a row, if the run has it.
func (s scene) owner(o shown, row *term.Term) kernel.Concrete {
	for _, rank := range s.state.Ranks() {
		if rank.Eval(o.rows().Owns(row)) == term.True {
			return rank
		}
	}
	return s.state
}

func scalarText(parts []*term.Term) string {
	if slices.Contains(parts, nil) {
		return "?"
	}
	text := parts[0].Num.Short()
	if len(parts) == 1 || parts[1].Num.Sign() == 0 {
		return text
	}
	imaginary := parts[1].Num.Short() + "i"
	switch {
	case parts[0].Num.Sign() == 0:
		return imaginary
	case parts[1].Num.Sign() > 0:
		return text + "+" + imaginary
	}
	return text + imaginary
}

// describe gives what a replay needs to make an object: its sizes, the share of each rank, and its leading dimension.
func (s scene) describe(o shown) kernel.Object {
	rows, columns := s.shape(o)
	object := kernel.Object{Block: o.id, Type: o.typeName(), Name: o.name, Size: rows * columns, Grid: s.grid(o)}
	add := func(name string, values ...int64) {
		object.Parts = append(object.Parts, kernel.Binding{Name: name, Type: "PetscInt", Text: joinNumbers(values, " ")})
	}
	add("ranks", s.number(kernel.Ranks))
	add("rank", s.number(kernel.Rank))
	for i, layout := range o.layouts() {
		add([]string{"rows", "columns"}[i], s.number(term.Select(s.size, layout)))
		add([]string{"local rows", "local columns"}[i], s.shares(layout)...)
	}
	if o.isMatrix && s.state.Eval(term.Select(s.dense, o.block)) == term.True {
		add("padding", s.number(term.Sub(s.lda(o.block), o.ownRows())))
	}
	s.knownFlags(o, func(name string, value int64) { add(name, value) })
	if lacking := s.lacking(o); len(lacking) > 0 {
		object.Parts = append(object.Parts, kernel.Binding{Name: "lacks", Text: strings.Join(lacking, " ")})
	}
	if p, isSparse := s.pattern(o); isSparse {
		add("row starts", p.starts...)
		add("column indices", p.indices...)
	}
	if size := s.blockSizeOf(o); size > 1 {
		add("block size", size)
	}
	return object
}

// blockSizeOf returns the block size of a vector, or 1 if the contract leaves that open.
func (s scene) blockSizeOf(o shown) int64 {
	if o.isMatrix || !s.names(inBlocks) {
		return 1
	}
	return s.number(term.Select(s.blockSize, o.layouts()[0]))
}

// A run of one rank among more than this is described by that rank alone.
const maxRanksShown = 8

// shares returns how many rows each rank owns. A run of one rank among several fixes
// only that rank's range, and then its neighbours get the rows before and after it.
func (s scene) shares(layout *term.Term) []int64 {
	count, own := s.number(kernel.Ranks), s.number(kernel.Rank)
	if count > maxRanksShown {
		return nil
	}
	shares := make([]int64, count)
	low, high := s.number(s.low(layout)), s.number(s.high(layout))
	if own > 0 {
		shares[own-1] = low
	}
	if own+1 < count {
		shares[own+1] = s.number(term.Select(s.size, layout)) - high
	}
	for _, rank := range s.state.Ranks() {
		each := scene{s.presenter, rank}
		shares[each.number(kernel.Rank)] = each.number(term.Sub(s.high(layout), s.low(layout)))
	}
	return shares
}

func joinNumbers(values []int64, separator string) string {
	return strings.Join(numerals(values), separator)
}

func numerals(values []int64) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatInt(value, 10)
	}
	return texts
}

func sameFacts(all []shown) []string {
	var facts []string
	for i, o := range all {
		var names []string
		for _, other := range all {
			if other.id == o.id {
				names = append(names, other.name)
			}
		}
		if slices.Sort(names); first(all, o) == i && len(names) > 1 {
			facts = append(facts, list(names)+" are the same "+map[bool]string{true: "matrix", false: "vector"}[o.isMatrix])
		}
	}
	return facts
}

// environment says how the ranks divide the objects and how those are stored, where that is not the plainest way.
func (s scene) environment(all []shown) []string {
	var facts, divisions []string
	for i, o := range all {
		if first(all, o) != i {
			continue
		}
		if shares := s.shares(o.layouts()[0]); len(shares) > 1 {
			divisions = append(divisions, list(numerals(shares))+map[bool]string{true: " rows of ", false: " entries of "}[o.isMatrix]+o.name)
		}
		if _, isSparse := s.pattern(o); isSparse && len(s.shares(o.layouts()[1])) > 1 {
			divisions = append(divisions, list(numerals(s.shares(o.layouts()[1])))+" columns of "+o.name)
		}
		facts = append(facts, slices.Concat(s.sparsity(o), s.flagFacts(o), s.operationFacts(o))...)
		if size := s.blockSizeOf(o); size > 1 {
			facts = append(facts, fmt.Sprintf("%s has blocks of %d", o.name, size))
		}
		lent := slices.ContainsFunc(s.state.Used(s.memory.Real), func(keys []*term.Term) bool { return keys[0] == o.block })
		if o.isMatrix && lent && s.number(s.lda(o.block)) != s.number(o.ownRows()) {
			facts = append(facts, fmt.Sprintf("%s has a leading dimension of %d", o.name, s.number(s.lda(o.block))))
		}
	}
	if count := s.number(kernel.Ranks); count > 1 {
		fact := fmt.Sprintf("this is rank %d of %d", s.number(kernel.Rank), count)
		if len(divisions) > 0 {
			fact += ", which own " + list(divisions)
		}
		facts = slices.Insert(facts, 0, fact)
	}
	return facts
}

// Name spells a cell of an image, or of a lent array, as a contract would.
func (p *presenter) Name(state kernel.Concrete, place *term.Term) string {
	s := scene{p, state}
	if of, _, keys := formula.Read(place); of != nil {
		for _, o := range s.all() {
			if name := s.cellName(o, of, keys); o.block == keys[0] && name != "" {
				return name
			}
		}
	}
	if p.Presenter == nil {
		return ""
	}
	return p.Presenter.Name(state, place)
}

func (s scene) cellName(o shown, of *term.Term, keys []*term.Term) string {
	if i := slices.IndexFunc(s.flags, func(f flag) bool { return f.of == of }); i >= 0 {
		return o.name + "->" + s.flags[i].name
	}
	part := slices.Index(o.images(), of)
	if of == s.memory.Real {
		part = int(s.number(term.Mod(keys[1], term.IntLit(int64(len(o.images()))))))
		var isEntry *term.Term
		if keys, isEntry = o.entryAt(keys[1]); s.state.Eval(isEntry) != term.True {
			return "the padding of " + o.name
		}
	}
	if part < 0 {
		return ""
	}
	index := keys[1]
	if o.isMatrix {
		index = term.Add(term.Mul(keys[1], s.columns(o.block)), keys[2])
	}
	name := fmt.Sprintf("%s->data[%d]", o.name, s.number(index))
	if len(o.images()) > 1 {
		return []string{`\creal(`, `\cimag(`}[part] + name + ")"
	}
	return name
}

// Outcome says how the routine ended, as the C front end does.
func (p *presenter) Outcome(exit kernel.Concrete) string {
	if p.Presenter == nil {
		return ""
	}
	return p.Presenter.Outcome(exit)
}
