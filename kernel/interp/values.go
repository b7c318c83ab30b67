package interp

import (
	"strings"

	"vcgen/kernel/term"
)

// The prefixes of the symbols that a run makes.
const (
	inputPrefix       = "in!"
	chosenPrefix      = "in!chosen!"
	outcomePrefix     = "out!"
	placeholderPrefix = "bound!"
	unknownName       = "unknown!"
)

// Input returns the symbol for the value on entry of a parameter or global.
func Input(v *term.Term) *term.Term {
	return term.Sym(inputPrefix+v.Name, v.Sort.WithFloor(term.N(0)))
}

// IsInput reports whether a counterexample may pick the value of a symbol.
func IsInput(symbol *term.Term) bool { return strings.HasPrefix(symbol.Name, inputPrefix) }

// IsChosen reports whether a symbol is an input that arises during the run.
func IsChosen(symbol *term.Term) bool { return strings.HasPrefix(symbol.Name, chosenPrefix) }

// IsOutcome reports whether a symbol is an outcome.
func IsOutcome(symbol *term.Term) bool { return strings.HasPrefix(symbol.Name, outcomePrefix) }

// IsUnknown reports whether t stands for a value that a run gave up computing.
func IsUnknown(t *term.Term) bool { return t.Op == term.OpApply && t.Name == unknownName }

// Values gives literals to symbols, and to cells of the symbols that are maps.
// What it leaves out is zero, or the nearest value of its sort.
type Values struct {
	symbols []*term.Term
	tables  map[*term.Term]*table
}

// Cell is a cell of a map with its value. A scalar is a cell with no keys.
type Cell struct {
	Keys  []*term.Term
	Value *term.Term
}

// NewValues returns values that are all zero.
func NewValues() *Values { return &Values{tables: map[*term.Term]*table{}} }

// Set gives a value to a scalar symbol, for nil keys, or to a cell of a map.
func (v *Values) Set(symbol *term.Term, keys []*term.Term, value *term.Term) {
	if v.tables[symbol] == nil {
		v.tables[symbol] = &table{}
		v.symbols = append(v.symbols, symbol)
	}
	v.tables[symbol].set(keys, value)
}

// Get returns the value that was set, or nil.
func (v *Values) Get(symbol *term.Term, keys ...*term.Term) *term.Term {
	if cells := v.tables[symbol]; cells != nil {
		return cells.get(keys)
	}
	return nil
}

// Symbols returns the symbols that have a value or a cell set, in the order of setting.
func (v *Values) Symbols() []*term.Term { return v.symbols }

// Cells returns what was set of a symbol, in the order of setting.
func (v *Values) Cells(symbol *term.Term) []Cell {
	if cells := v.tables[symbol]; cells != nil {
		return cells.cells
	}
	return nil
}

// inRange reports whether each input on entry keeps the promise of its sort.
func (v *Values) inRange() bool {
	for _, symbol := range v.symbols {
		sort := symbol.Sort
		if sort.Kind == term.KindMap {
			sort = sort.Elem
		}
		for _, cell := range v.Cells(symbol) {
			if IsInput(symbol) && !IsChosen(symbol) && term.InRange(sort, cell.Value) != term.True {
				return false
			}
		}
	}
	return true
}

// table is a set of cells that is indexed by their keys, as terms, and keeps their order.
type table struct {
	cells []Cell
	index map[address]int
}

// address is a list of keys in a form that Go can compare.
type address [3]*term.Term

func addressOf(keys []*term.Term) (a address) {
	if copy(a[:], keys) < len(keys) {
		a[len(a)-1] = term.Apply("keys", term.Int, keys[len(a)-1:]...)
	}
	return a
}

func (t *table) get(keys []*term.Term) *term.Term {
	if i, ok := t.index[addressOf(keys)]; ok {
		return t.cells[i].Value
	}
	return nil
}

func (t *table) set(keys []*term.Term, value *term.Term) {
	at := addressOf(keys)
	if i, ok := t.index[at]; ok {
		t.cells[i].Value = value
		return
	}
	if t.index == nil {
		t.index = map[address]int{}
	}
	t.index[at] = len(t.cells)
	t.cells = append(t.cells, Cell{keys, value})
}
