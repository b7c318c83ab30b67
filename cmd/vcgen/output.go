package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"vcgen/internal/safefile"
	"vcgen/report"
	"vcgen/verify"
)

// output is where and how a command writes its result.
type output struct {
	format, path string
	verbose      bool
	// table, if not nil, asks for verdicts as a table, with these times by ID.
	table map[string]time.Duration
}

// addFlags gives cmd --format and --output. The first format is the default.
func (o *output) addFlags(cmd *cobra.Command, formats ...string) {
	addChoice(cmd, "format", "the form of the output", formats, func(format string) { o.format = format })
	o.addPathFlag(cmd)
}

func (o *output) addPathFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE`, and not to standard output")
	cmd.PreRunE = func(_ *cobra.Command, inputs []string) error {
		target, err := os.Stat(o.path)
		isTarget := func(path string) bool {
			input, err := os.Stat(path)
			return err == nil && os.SameFile(target, input)
		}
		if err == nil && slices.ContainsFunc(inputs, isTarget) {
			return fmt.Errorf("the output would overwrite the input %s", o.path)
		}
		return nil
	}
}

// addReportFlags gives cmd the flags of a command that ends in verdicts.
func (o *output) addReportFlags(cmd *cobra.Command) {
	o.addFlags(cmd, "text", "json", "html", "sarif", "junit")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, "list every obligation, and who closed it")
}

// write sends out all that render writes, or nothing.
func (o *output) write(render func(io.Writer) error) error {
	var text bytes.Buffer
	if err := render(&text); err != nil {
		return &verify.Fault{Err: err}
	}
	if o.path != "" {
		return verify.WriteError(safefile.Write(o.path, text.Bytes()))
	}
	_, err := os.Stdout.Write(text.Bytes())
	return verify.WriteError(err)
}

// writeReport writes run, and returns its exit code. Only HTML shows the studies, which may be nil.
func (o *output) writeReport(run *report.Run, studies []report.Study) error {
	if o.format != "text" { // nobody may read that report, and a warning can mean that a contract is being ignored
		_ = run.WriteWarnings(os.Stderr) // the report holds them too
	}
	err := o.write(func(w io.Writer) error {
		switch o.format {
		case "json":
			return run.WriteJSON(w)
		case "html":
			return run.WriteHTML(w, verify.Sources(), studies)
		case "sarif":
			return run.WriteSARIF(w)
		case "junit":
			return run.WriteJUnit(w)
		}
		color := o.path == "" && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
		return run.WriteText(w, report.TextOptions{Sources: verify.Sources(), Color: color, Verbose: o.verbose, Times: o.table})
	})
	if err != nil {
		return err
	}
	return exitCode(run.ExitCode())
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
