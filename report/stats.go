package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Size measures a set of verification conditions.
type Size struct {
	Conditions int `json:"conditions"`
	// Nodes counts the distinct subterms of each condition, summed over the conditions.
	Nodes int `json:"dagNodes"`
	// Tree counts the nodes with no sharing, which can be exponentially many.
	Tree        float64 `json:"treeSize"`
	Quantifiers int     `json:"quantifiers"`
	// Bytes is the length of the SMT-LIB text. It is 0 before refinement, where there is none.
	Bytes int `json:"smtBytes"`
	// Estimated says that the figures are scaled up from a sample of the conditions.
	Estimated bool `json:"estimated,omitempty"`
}

// Add counts other into s.
func (s *Size) Add(other Size) {
	s.Conditions += other.Conditions
	s.Nodes += other.Nodes
	s.Tree = min(s.Tree+other.Tree, math.MaxFloat64)
	s.Quantifiers += other.Quantifiers
	s.Bytes += other.Bytes
	s.Estimated = s.Estimated || other.Estimated
}

// Stage is the size of the conditions after a level, or with one more strategy.
type Stage struct {
	Name string `json:"name"`
	Size
}

// Ablation is a whole proof attempt with one strategy left out.
type Ablation struct {
	Stage
	Obligations   int     `json:"obligations"`
	Proved        int     `json:"proved"`
	SolverSeconds float64 `json:"solverSeconds"`
}

// Measures are the figures of one function, or their sum over several.
type Measures struct {
	ID     string  `json:"id,omitempty"`
	Name   string  `json:"name"`
	Stages []Stage `json:"stages"`
	// FalsePremises counts the conditions of the last stage whose hypotheses are shown to contradict each other.
	FalsePremises int `json:"falsePremises"`
	// ClosedBy counts the obligations by who closed them, or by [NotProved].
	ClosedBy    map[string]int `json:"closedBy"`
	Obligations []Obligation   `json:"obligations,omitempty"`
	Ablations   []Ablation     `json:"ablations,omitempty"`
}

// NotProved is the key of [Measures.ClosedBy] that counts what nobody closed.
const NotProved = "not proved"

// Stats are the figures of a run.
type Stats struct {
	Format    int        `json:"format"`
	Functions []Measures `json:"functions"`
	Total     Measures   `json:"total"`
}

// NewStats counts who closed the obligations of functions, and sums their figures.
// All functions must have the same stages and ablations.
func NewStats(functions []Measures) *Stats {
	total := Measures{Name: "total", ClosedBy: map[string]int{}}
	for i := range functions {
		m := &functions[i]
		m.ClosedBy = map[string]int{}
		for _, o := range m.Obligations {
			closer := NotProved
			if o.Status == StatusProved {
				closer = o.By
			}
			m.ClosedBy[closer]++
			total.ClosedBy[closer]++
		}
		if total.FalsePremises += m.FalsePremises; i == 0 {
			total.Stages, total.Ablations = slices.Clone(m.Stages), slices.Clone(m.Ablations)
			continue
		}
		for k, stage := range m.Stages {
			total.Stages[k].Add(stage.Size)
		}
		for k, ablation := range m.Ablations {
			sum := &total.Ablations[k]
			sum.Add(ablation.Size)
			sum.Obligations += ablation.Obligations
			sum.Proved += ablation.Proved
			sum.SolverSeconds += ablation.SolverSeconds
		}
	}
	return &Stats{FormatVersion, functions, total}
}

// WriteJSON writes s with every obligation.
func (s *Stats) WriteJSON(w io.Writer) error { return writeJSON(w, s) }

func (s Stage) cells() []string {
	if s.Estimated {
		s.Name += " (estimated)"
	}
	return []string{s.Name, strconv.Itoa(s.Conditions), strconv.Itoa(s.Nodes), strconv.FormatFloat(s.Tree, 'g', 9, 64),
		strconv.Itoa(s.Quantifiers), strconv.Itoa(s.Bytes)}
}

func (a Ablation) cells() []string {
	return append(a.Stage.cells(), strconv.Itoa(a.Obligations), strconv.Itoa(a.Proved), strconv.FormatFloat(a.SolverSeconds, 'f', 3, 64))
}

func (m *Measures) closers() []string { return slices.Sorted(maps.Keys(m.ClosedBy)) }

// WriteCSV writes one row for each stage, closer and ablation of each function, then of the total.
func (s *Stats) WriteCSV(w io.Writer) error {
	header := []string{"function", "row", "name", "conditions", "dag_nodes", "tree_size", "quantifiers", "smt_bytes", "obligations", "proved", "solver_seconds"}
	rows := [][]string{header}
	for _, m := range append(slices.Clone(s.Functions), s.Total) {
		add := func(kind string, cells ...string) {
			row := make([]string, len(header))
			row[0], row[1] = inert(m.ID), kind
			copy(row[2:], cells)
			rows = append(rows, row)
		}
		for _, stage := range m.Stages {
			add("stage", stage.cells()...)
		}
		for _, closer := range m.closers() {
			add("closed-by", inert(closer), "", "", "", "", "", strconv.Itoa(m.ClosedBy[closer]))
		}
		for _, ablation := range m.Ablations {
			add("ablation", ablation.cells()...)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// inert keeps a spreadsheet from reading a name as a formula.
func inert(cell string) string {
	if cell != "" && strings.ContainsRune("=+-@\t\r", rune(cell[0])) {
		return "'" + cell
	}
	return cell
}

// WriteTable writes a table for each function, and for the total if there are several.
func (s *Stats) WriteTable(w io.Writer) error {
	blocks := slices.Clone(s.Functions)
	if len(blocks) > 1 {
		blocks = append(blocks, s.Total)
	}
	tables := make([]string, len(blocks))
	for i := range blocks {
		tables[i] = blocks[i].table()
	}
	_, err := io.WriteString(w, strings.Join(tables, "\n"))
	return err
}

func (m *Measures) table() string {
	sizes := []string{"conditions", "DAG nodes", "tree size", "quantifiers", "SMT-LIB bytes"}
	rows := [][]string{append([]string{"after"}, sizes...)}
	for _, stage := range m.Stages {
		rows = append(rows, stage.cells())
	}
	var counts []string
	for _, closer := range m.closers() {
		counts = append(counts, fmt.Sprintf("%s %d", closer, m.ClosedBy[closer]))
	}
	if counts == nil {
		counts = []string{"none"}
	}
	text := printable(m.Name) + "\n" + align(rows) +
		fmt.Sprintf("  conditions with a false premise: %d\n", m.FalsePremises) + "  obligations: " + strings.Join(counts, ", ") + "\n"
	if m.Ablations == nil {
		return text
	}
	rows = [][]string{slices.Concat([]string{"without"}, sizes, []string{"obligations", "proved", "solver s"})}
	for _, ablation := range m.Ablations {
		rows = append(rows, ablation.cells())
	}
	return text + align(rows)
}

// align lays out rows with the first column to the left and the numbers to the right.
func align(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}
	widths[0] = -widths[0]
	var text strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			fmt.Fprintf(&text, "  %*s", widths[i], cell)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
