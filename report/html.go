package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

//go:embed page
var pageFiles embed.FS

// The page must open quickly whatever the input, so it shows only the start of a long listing.
const (
	MaxListingLines = 400
	maxListingLine  = 600   // runes
	maxPageLines    = 60000 // of listings; failing functions get theirs first
	sourceContext   = 2     // lines shown around those that a listing comes from
)

// The data of the page's template.
type (
	page struct {
		Title, Version, Summary string
		Functions               []pageFunction
		Files                   []*pageFile
		Warnings                []pageWarning
		Charted                 int // functions in Total
		Total                   []pageBar
	}
	pageFunction struct {
		*Function
		Title, Anchor string
		Open          bool
		Findings      []pageFinding
		Assumed       []string
		Proved        int
		Bars          []pageBar
		Columns       []pageColumn
		Omitted       bool // the page is too long for its levels
	}
	pageFinding struct {
		Where, Anchor, Message, Quoted, Next string
		Verdict                              Verdict
		Details                              []string
		Example                              *Counterexample
	}
	pageWarning struct{ Where, Anchor, Message string }
	pageBar     struct {
		Stage
		Percent float64
	}
	pageColumn struct {
		Stage string
		Lines []pageLine
		IsCut bool
	}
	pageLine struct {
		Anchor string // of the source line that it comes from
		Number int
		Text   string
		Marks  []pageMark
	}
	pageMark struct {
		Status Status
		Count  int
		Title  string
	}
	pageFile struct {
		Name  string
		Lines []pageLine
	}
)

// pageBuilder gives each source file a number, in order of first mention.
type pageBuilder struct {
	page
	sources   Sources
	numbers   map[string]int
	linesLeft int
}

// WriteHTML writes r as one self-contained page. With studies it also shows the levels and a chart of sizes.
func (r *Run) WriteHTML(w io.Writer, sources Sources, studies []Study) error {
	layout, err := template.ParseFS(pageFiles, "page/*")
	if err != nil {
		return err
	}
	b := pageBuilder{sources: sources, numbers: map[string]int{}, linesLeft: maxPageLines}
	b.Version, b.Summary = r.Version, r.summary()
	for i, title := range r.titles() {
		b.addFunction(title, &r.Functions[i])
	}
	for _, warning := range r.Warnings {
		b.Warnings = append(b.Warnings, pageWarning{warning.Where(), b.anchor(warning.Place), warning.Message})
	}
	slices.SortStableFunc(b.Functions, func(f, g pageFunction) int { return urgency(g.Verdict) - urgency(f.Verdict) })
	b.addStudies(studies)
	b.Title = b.Summary
	if len(b.Functions) > 0 {
		b.Functions[0].Open = true
	}
	if len(b.Functions) == 1 {
		b.Title = b.Functions[0].Title + ": " + string(b.Functions[0].Verdict)
	}
	return layout.ExecuteTemplate(w, "page.html", b.page)
}

func urgency(verdict Verdict) int {
	switch {
	case verdict == Refuted:
		return 2
	case verdict.Passes():
		return 0
	}
	return 1
}

func (b *pageBuilder) addFunction(title string, f *Function) {
	view := pageFunction{Function: f, Title: title, Anchor: b.anchor(f.Place), Assumed: f.assumptionLines()}
	for _, found := range f.findings() {
		quoted, _ := b.sources.line(found.Place)
		details := slices.DeleteFunc(found.details, func(detail string) bool { return repeats(quoted, detail) })
		view.Findings = append(view.Findings, pageFinding{found.Where(), b.anchor(found.Place), found.message,
			clip(strings.TrimSpace(quoted), maxQuotedLine), found.next, found.verdict, details, b.withStepTexts(found.example)})
	}
	for _, o := range f.Obligations {
		if o.Status == StatusProved {
			view.Proved++
		}
		if line := b.sourceLine(o.Place); line != nil {
			line.mark(o.Status, title+": "+o.Kind+": "+o.outcome())
		}
	}
	b.Functions = append(b.Functions, view)
}

func (b *pageBuilder) withStepTexts(example *Counterexample) *Counterexample {
	if example == nil {
		return nil
	}
	shown := *example
	shown.Trace = slices.Clone(example.Trace)
	for i, step := range shown.Trace {
		shown.Trace[i].Text = b.sources.textOf(step)
	}
	return &shown
}

// mark counts an obligation in the margin of a line.
func (l *pageLine) mark(status Status, title string) {
	const maxTitle = 600
	i := slices.IndexFunc(l.Marks, func(m pageMark) bool { return m.Status == status })
	if i < 0 {
		l.Marks = append(l.Marks, pageMark{status, 1, title})
		return
	}
	if l.Marks[i].Count++; len(l.Marks[i].Title) < maxTitle {
		l.Marks[i].Title += "\n" + title
	}
}

// sourceLine returns the line at a place, and adds its file to the page. It returns nil if there is none.
func (b *pageBuilder) sourceLine(at Place) *pageLine {
	if _, ok := b.sources.line(at); !ok {
		return nil
	}
	if _, known := b.numbers[at.File]; !known {
		b.numbers[at.File] = len(b.Files)
		file := &pageFile{Name: at.File}
		for i, text := range b.sources(at.File) {
			file.Lines = append(file.Lines, pageLine{Anchor: fmt.Sprintf("f%d-%d", len(b.Files), i+1), Number: i + 1, Text: text})
		}
		b.Files = append(b.Files, file)
	}
	return &b.Files[b.numbers[at.File]].Lines[at.Line-1]
}

func (b *pageBuilder) anchor(at Place) string {
	if line := b.sourceLine(at); line != nil {
		return line.Anchor
	}
	return ""
}

func (b *pageBuilder) addStudies(studies []Study) {
	byID := make(map[string]Study, len(studies))
	var sizes []Measures
	for _, study := range studies {
		if byID[study.ID] = study; study.Stages != nil {
			sizes = append(sizes, Measures{Stages: study.Stages})
		}
	}
	if b.Charted = len(sizes); b.Charted > 1 {
		b.Total = bars(NewStats(sizes).Total.Stages)
	}
	for i := range b.Functions {
		f := &b.Functions[i]
		study, ok := byID[f.ID]
		f.Bars, f.Omitted = bars(study.Stages), studies != nil && (!ok || b.linesLeft <= 0)
		if ok && !f.Omitted {
			f.Columns = b.columns(f.Place, study.Listings)
		}
	}
}

func bars(stages []Stage) []pageBar {
	largest := 1
	for _, stage := range stages {
		largest = max(largest, stage.Nodes)
	}
	scaled := make([]pageBar, len(stages))
	for i, stage := range stages {
		scaled[i] = pageBar{stage, math.Round(1000*float64(stage.Nodes)/float64(largest)) / 10}
	}
	return scaled
}

func (b *pageBuilder) columns(start Place, listings []Listing) []pageColumn {
	columns := []pageColumn{{}}
	mentioned := []Place{start}
	for _, listing := range listings {
		shown := listing.Lines[:min(len(listing.Lines), MaxListingLines)]
		column := pageColumn{Stage: listing.Stage, IsCut: len(shown) < len(listing.Lines)}
		for _, line := range shown {
			column.Lines = append(column.Lines, pageLine{Anchor: b.anchor(line.Place), Text: clip(line.Text, maxListingLine)})
			mentioned = append(mentioned, line.Place)
		}
		b.linesLeft -= len(shown)
		columns = append(columns, column)
	}
	columns[0] = b.sourceColumn(mentioned)
	return columns
}

// sourceColumn shows the source around the places that a function's listings mention.
func (b *pageBuilder) sourceColumn(mentioned []Place) pageColumn {
	wanted := map[Place]*pageLine{}
	var places []Place
	for _, at := range mentioned {
		for number := at.Line - sourceContext; number <= at.Line+sourceContext; number++ {
			near := Place{File: at.File, Line: number}
			if line := b.sourceLine(near); line != nil && wanted[near] == nil {
				wanted[near], places = line, append(places, near)
			}
		}
	}
	slices.SortFunc(places, Place.Compare)
	column := pageColumn{Stage: "source"}
	for i, at := range places {
		if i == 0 || places[i-1].File != at.File || places[i-1].Line != at.Line-1 {
			column.Lines = append(column.Lines, pageLine{Text: at.File + ":" + strconv.Itoa(at.Line)})
		}
		column.Lines = append(column.Lines, *wanted[at])
	}
	b.linesLeft -= len(places)
	return column
}
