//go:build petsc

package conformance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/c"
)

// buffer is the length of each array argument, as MOST is in driver.c.
const buffer = 16

// The tags of arguments, as in driver.c.
const (
	tagObject = iota
	tagNumber
	tagReals
	tagInts
	tagBools
	tagHandles
	tagNothing
)

const (
	vector = 1
	matrix = 2

	objectMaps = "V.model._p_PetscObject."
	// Blocks are numbered so: objects from 1, and then these.
	firstArray, firstLayout = 100, 200
)

// views gives the map and the bytes per element of each kind of array.
var views = map[int]struct {
	name  string
	width int
}{tagReals: {"V.real", 8}, tagInts: {"V.i32", 4}, tagBools: {"V.bool", 1}, tagHandles: {"V.block", 8}}

type object struct {
	kind          int
	rows, columns []int // the share of each rank
	dense         bool
	padding       int
	entries       []float64
}

type argument struct {
	tag    int
	values []float64
}

// trial is one call.
type trial struct {
	*routine
	ranks     int
	objects   []object
	arguments []argument
}

func total(shares []int) (sum int) {
	for _, n := range shares {
		sum += n
	}
	return sum
}

func (o object) width() int {
	if o.kind == vector {
		return 1
	}
	return total(o.columns)
}

// chooser draws the inputs of one trial. Its objects take their layouts from two, so that they often fit.
type chooser struct {
	*rand.Rand
	trial   *trial
	layouts [2][]int
}

func newTrial(random *rand.Rand, r *routine, ranks int) *trial {
	ch := chooser{Rand: random, trial: &trial{routine: r, ranks: ranks}}
	for i := range ch.layouts {
		for range ranks {
			ch.layouts[i] = append(ch.layouts[i], ch.IntN(2+3/ranks))
		}
	}
	if ch.IntN(3) == 0 {
		ch.layouts[1] = ch.layouts[0]
	}
	for _, typ := range r.types {
		ch.trial.arguments = append(ch.trial.arguments, ch.argument(typ))
	}
	return ch.trial
}

func (ch chooser) real() float64 { return []float64{0, 0, 1, -1, 2, -3, 0.5, 7}[ch.IntN(8)] }

// handle returns the number of an object: now and then null, or one that is in use already.
func (ch chooser) handle(kind int) float64 {
	objects := ch.trial.objects
	if i := ch.IntN(len(objects) + 1); i < len(objects) && objects[i].kind == kind && (ch.IntN(2) == 0 || len(objects) > 6) {
		return float64(i + 1)
	}
	if ch.IntN(12) == 0 || len(objects) > 8 {
		return 0
	}
	o := object{kind: kind, rows: ch.layouts[ch.IntN(4)/3]}
	if kind == matrix {
		o.rows, o.columns, o.dense = ch.layouts[0], ch.layouts[1], ch.IntN(3) > 0
	}
	if o.dense {
		o.padding = ch.IntN(2)
	}
	for range total(o.rows) * o.width() {
		o.entries = append(o.entries, ch.real())
	}
	if twin := slices.IndexFunc(objects, func(p object) bool { return len(p.entries) == len(o.entries) }); twin >= 0 && ch.IntN(6) == 0 {
		o.entries = objects[twin].entries
	}
	ch.trial.objects = append(objects, o)
	return float64(len(objects) + 1)
}

func (ch chooser) argument(typ string) argument {
	element, isArray := strings.CutSuffix(typ, " *")
	kinds := map[string]int{"Vec": vector, "Mat": matrix}
	limits := map[string]int{"PetscBool": 2, "MatAssemblyType": 2, "MatDuplicateOption": 3, "InsertMode": 3, "MatStructure": 4, "NormType": 5}
	tag, draw := tagInts, func() float64 { return float64(ch.IntN(5) - 1) }
	switch {
	case kinds[element] != 0:
		tag, draw = tagHandles, func() float64 { return ch.handle(kinds[element]) }
	case element == "PetscScalar" || element == "PetscReal":
		tag, draw = tagReals, ch.real
	case limits[element] != 0:
		tag, draw = tagBools, func() float64 { return float64(ch.IntN(limits[element])) }
	}
	switch {
	case !isArray && tag == tagHandles:
		return argument{tagObject, []float64{draw()}}
	case !isArray:
		return argument{tagNumber, []float64{draw()}}
	case ch.IntN(6) == 0:
		return argument{tag: tagNothing}
	}
	values := make([]float64, buffer)
	for i := range values {
		if tag != tagHandles || i < 3 {
			values[i] = draw()
		}
	}
	return argument{tag, values}
}

// String returns the trial as driver.c reads it.
func (t *trial) String() string {
	words := []any{t.number, len(t.objects)}
	for _, o := range t.objects {
		words = append(words, o.kind, o.rows)
		if o.kind == matrix {
			words = append(words, o.columns, truth(o.dense), o.padding)
		}
		words = append(words, o.entries)
	}
	words = append(words, len(t.arguments))
	for _, a := range t.arguments {
		words = append(words, a.tag, a.values)
	}
	return strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprintln(words...))
}

func (s state) set(p place, value int) { s[p] = float64(value) }

func entry(kind, block, i, j int) place {
	if kind == vector {
		return at("V.model._p_Vec.data", block, i)
	}
	return at("V.model._p_Mat.entry", block, i, j)
}

func layoutOf(kind, block, dimension int) place {
	return at([][]string{vector: {"V.model._p_Vec.map"}, matrix: {"V.model._p_Mat.rmap", "V.model._p_Mat.cmap"}}[kind][dimension], block)
}

// layout returns the block of the layout with some shares. Equal layouts are one.
func (s state) layout(shares []int) int {
	block := 0
	for _, n := range shares {
		block = 8*block + n
	}
	block += firstLayout
	for r := range len(shares) + 1 {
		s.set(at("V.petsc.start", block, r), total(shares[:r]))
	}
	s.set(at("V.petsc.size", block), total(shares))
	s.set(at("V.model._n_PetscLayout.bs", block), 1) // the driver sets no block size
	return block
}

func (s state) add(block int, o object) {
	s.set(at(objectMaps+"kind", block), o.kind)
	s.set(at(objectMaps+"ready", block), 1)
	for dimension, shares := range [][]int{o.rows, o.columns}[:o.kind] {
		s.set(layoutOf(o.kind, block, dimension), s.layout(shares))
	}
	s[at("V.model._p_Mat.dense", block)] = truth(o.dense)
	for r, n := range o.rows {
		s.set(at("V.petsc.lda", block, r), n+o.padding)
	}
	for k, value := range o.entries {
		s[entry(o.kind, block, k/o.width(), k%o.width())] = value
	}
}

// entry returns the state before the call.
func (t *trial) entry(rank int) state {
	s := state{at(kernel.Rank.Name): float64(rank), at(kernel.Ranks.Name): float64(t.ranks), at(objectMaps+"spans", 0, 0): 1}
	for i, o := range t.objects {
		s.add(i+1, o)
	}
	params := t.proc.Params
	for i, a := range t.arguments {
		switch view, isArray := views[a.tag]; {
		case isArray:
			s.set(at(params[0].Name), firstArray+i)
			s.set(at("V.storage", firstArray+i), c.Plain)
			s.set(at("V.size", firstArray+i), buffer*view.width)
			for k, value := range a.values {
				s[at(view.name, firstArray+i, k)] = value
			}
		case a.tag != tagNothing:
			s[at(params[0].Name)] = a.values[0]
		}
		params = params[1:]
		if a.tag != tagNumber {
			params = params[1:]
		}
	}
	return s
}

// numbers is a line that driver.c wrote.
type numbers []string

func (n *numbers) real() float64 {
	value, _ := strconv.ParseFloat((*n)[0], 64)
	*n = (*n)[1:]
	return value
}

func (n *numbers) int() int { return int(n.real()) }

// block returns the block of the object with a number. One that the call made is negative.
func (t *trial) block(number int) int {
	if number > len(t.objects) {
		return -number
	}
	return number
}

// exits returns the state after the call on each rank, from the line that each wrote.
func (t *trial) exits(lines []numbers) []state {
	exits := make([]state, t.ranks)
	for rank := range exits {
		s, line := t.entry(rank), &lines[rank]
		s.set(at(t.proc.Results[0].Name), line.int())
		for i, a := range t.arguments {
			for k := 0; k < buffer && views[a.tag].name != ""; k++ {
				value := line.real()
				if a.tag == tagHandles {
					value = float64(t.block(int(value)))
				}
				s[at(views[a.tag].name, firstArray+i, k)] = value
			}
		}
		exits[rank] = s
	}
	common, count := state{}, 0
	for rank := range lines {
		count = lines[rank].int()
	}
	for number := 1; number <= count; number++ {
		o, alive := observe(lines)
		if common.add(t.block(number), o); !alive {
			common.set(at(objectMaps+"kind", t.block(number)), 0)
		}
	}
	for _, s := range exits {
		maps.Copy(s, common)
	}
	return exits
}

// observe puts an object together from what each rank wrote of it.
func observe(lines []numbers) (o object, alive bool) {
	for rank := range lines {
		line := &lines[rank]
		alive, o.kind = line.int() != 0, line.int()
		_, low, high, width, first, last := line.int(), line.int(), line.int(), line.int(), line.int(), line.int()
		o.rows, o.columns, o.dense = append(o.rows, high-low), append(o.columns, last-first), line.int() != 0
		if lda := line.int(); o.dense {
			o.padding = lda - (high - low)
		}
		for range (high - low) * width {
			o.entries = append(o.entries, line.real())
		}
	}
	return o, alive
}
