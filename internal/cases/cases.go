// Package cases reads tables of expected verdicts, such as those under
// testdata/cases, and runs the command on them. Tests and benchmarks share it.
package cases

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"vcgen/report"
)

// The expectations that are not verdicts.
const (
	Fails    = "fails" // the program is wrong: refuted, unknown or conditional will do
	BadInput = "error"
)

// Row is what one function must get.
type Row struct{ Function, Expect, Why string }

// Case is one run of the command, with the rows that speak of it.
type Case struct {
	Name   string
	Folder string   // where it runs
	Args   []string // files and flags
	Rows   []Row
}

// Read returns the cases of the expected.tsv in each folder.
func Read(folders ...string) ([]Case, error) {
	var all []Case
	for _, folder := range folders {
		table := filepath.Join(folder, "expected.tsv")
		text, err := os.ReadFile(table)
		if err != nil {
			return nil, err
		}
		for number, line := range strings.Split(strings.TrimRight(string(text), "\n"), "\n")[1:] {
			cells := strings.Split(line, "\t")
			if len(cells) != 4 {
				return nil, fmt.Errorf("%s:%d: the row has %d columns, not 4", table, number+2, len(cells))
			}
			name := filepath.Base(folder) + "/" + cells[0]
			i := slices.IndexFunc(all, func(c Case) bool { return c.Name == name })
			if i < 0 {
				i, all = len(all), append(all, Case{Name: name, Folder: folder, Args: strings.Fields(cells[0])})
			}
			all[i].Rows = append(all[i].Rows, Row{cells[1], cells[2], cells[3]})
		}
	}
	return all, nil
}

// IsBadInput reports whether the command must refuse c.
func (c Case) IsBadInput() bool { return len(c.Rows) > 0 && c.Rows[0].Expect == BadInput }

// Refusal is the error of a run that ended with the exit code for bad input.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// Run runs the command at the path vcgen on c, with no cache and with more flags.
// It is an error if the exit code does not match the report.
func (c Case) Run(ctx context.Context, vcgen string, flags ...string) (*report.Run, error) {
	cmd := exec.CommandContext(ctx, vcgen, slices.Concat([]string{"--format=json", "--no-cache"}, flags, c.Args)...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = c.Folder, &stderr
	stdout, runErr := cmd.Output()
	code := cmd.ProcessState.ExitCode()
	if code == report.ExitBadInput && !strings.Contains(stderr.String(), "goroutine ") { // Go's own crashes exit with 2 too
		return nil, &Refusal{stderr.String()}
	}
	run, err := report.ReadJSON(stdout)
	if err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("no report (%w): %s", errors.Join(runErr, err), &stderr))
	}
	if code != run.ExitCode() {
		return nil, fmt.Errorf("the exit code is %d, and the report calls for %d", code, run.ExitCode())
	}
	return run, nil
}

// Verdict returns that of the row's function, or "" if run lacks it.
func (r Row) Verdict(run *report.Run) report.Verdict {
	if f := run.Function(r.Function); f != nil {
		return f.Verdict
	}
	return ""
}

// Holds reports whether a verdict meets the row's expectation.
func (r Row) Holds(got report.Verdict) bool {
	if r.Expect == Fails {
		return got == report.Refuted || got == report.Unknown || got == report.Conditional
	}
	return string(got) == r.Expect
}

// Contradicts reports whether a verdict is a wrong proof or a false alarm, and not merely weaker than expected.
func (r Row) Contradicts(got report.Verdict) bool {
	if r.Expect == string(report.Verified) {
		return got == report.Refuted
	}
	return got == report.Verified
}
