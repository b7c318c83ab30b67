package report

import (
	"encoding/xml"
	"io"
	"strings"
)

type (
	junitReport struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		File    string        `xml:"file,attr"`
		Line    int           `xml:"line,attr"`
		Failure *junitProblem `xml:"failure"`
		Error   *junitProblem `xml:"error"`
		Output  string        `xml:"system-out"`
	}
	junitProblem struct {
		Type    Verdict `xml:"type,attr"`
		Message string  `xml:"message,attr"`
		Text    string  `xml:",chardata"`
	}
)

// WriteJUnit writes r as JUnit XML, with a suite for each file and a test for
// each function. A refuted one is a failure, and any other that does not pass an error.
func (r *Run) WriteJUnit(w io.Writer) error {
	whole := junitReport{Name: "vcgen"}
	suites := map[string]*junitSuite{}
	for i, title := range r.titles() {
		f := &r.Functions[i]
		suite := suites[f.File]
		if suite == nil {
			suite = &junitSuite{Name: f.File}
			suites[f.File] = suite
			whole.Suites = append(whole.Suites, suite)
		}
		suite.Cases = append(suite.Cases, junitCaseOf(title, f))
		suite.count(f.Verdict)
		whole.count(f.Verdict)
	}
	text, err := xml.MarshalIndent(whole, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

func (c *junitCounts) count(verdict Verdict) {
	c.Tests++
	if verdict == Refuted {
		c.Failures++
	} else if !verdict.Passes() {
		c.Errors++
	}
}

func junitCaseOf(title string, f *Function) junitCase {
	output := append(nonEmpty(string(f.Verdict), strings.Join(f.Model, ", ")), f.assumptionLines()...)
	test := junitCase{Name: title, Class: f.File, File: f.File, Line: f.Line, Output: strings.Join(output, "\n")}
	if f.Verdict.Passes() {
		return test
	}
	problem := &junitProblem{Type: f.Verdict, Message: string(f.Verdict)}
	for i, found := range f.findings() {
		if i == 0 {
			problem.Message = found.message
		}
		problem.Text += strings.Join(append([]string{found.Where() + ": " + found.message}, found.explanation()...), "\n  ") + "\n"
	}
	if f.Verdict == Refuted {
		test.Failure = problem
	} else {
		test.Error = problem
	}
	return test
}
