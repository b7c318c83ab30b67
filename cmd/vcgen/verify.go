package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"vcgen/report"
	"vcgen/verify"
)

// verifyCommand holds the flags of the root command.
type verifyCommand struct {
	opts    verify.Options
	out     output
	version bool
	replay  string
}

func newVerifyCommand() *cobra.Command {
	var c verifyCommand
	cmd := &cobra.Command{
		Use:   "vcgen [flags] FILE|DIR...",
		Short: "Prove C and C# routines against their contracts",
		Long: `Prove C and C# routines against their contracts, for every input and size, or
show an input that breaks them. Give .c, .h, .acsl, .cs and .krn files, or
directories, in any order.

Exit status: 0 all verified, 1 something is refuted, 2 bad input or usage,
3 something has another verdict, 4 no solver or an internal fault.`,
		Example: "  vcgen MatAYPX.acsl port.c\n  vcgen -I include --function binary_search src\n  vcgen --format html -o report.html Program.cs",
		Args:    cobra.ArbitraryArgs,
		RunE:    c.run,
	}
	addInputFlags(cmd, &c.opts)
	addProofFlags(cmd, &c.opts)
	cmd.Flags().IntVar(&c.opts.Bound, "bound", 0, "where no proof is found, check all sizes and loop counts up to `N`")
	cmd.Flags().StringVar(&c.opts.Reference, "reference", "", "also prove that the routine agrees with the reference model `FUNC`")
	cmd.Flags().BoolVar(&c.opts.RequireCertified, "require-certified", false, "refuse a contract that is a draft, or has changed since it was certified")
	addParsed(cmd, "shard", "K/N", "check only the Kth of N parts, for 'vcgen merge' to join", c.setShard)
	cmd.Flags().StringVar(&c.replay, "replay", "", "write each counterexample into `DIR` as a program that shows the fault")
	c.out.addReportFlags(cmd)
	cmd.Flags().BoolVar(&c.version, "version", false, "print the versions of vcgen and of the solvers")
	return cmd
}

func (c *verifyCommand) setShard(text string) error {
	index, count, _ := strings.Cut(text, "/")
	k, indexErr := strconv.Atoi(index)
	n, countErr := strconv.Atoi(count)
	if indexErr != nil || countErr != nil || k < 1 || k > n {
		return errors.New("give K/N with K from 1 to N")
	}
	c.opts.Shard, c.opts.Shards = k, n
	return nil
}

func (c *verifyCommand) run(cmd *cobra.Command, paths []string) error {
	ctx := cmd.Context()
	if c.version {
		return c.printVersions()
	}
	if err := needFiles(cmd, paths); err != nil {
		return err
	}
	eraseProgress := showProgress(&c.opts)
	defer eraseProgress()
	run, studies, err := c.verify(ctx, paths)
	if err != nil {
		return err
	}
	eraseProgress()
	return c.out.writeReport(run, studies)
}

// verify opens a session only for output that needs more than the report, which may be in the cache.
func (c *verifyCommand) verify(ctx context.Context, paths []string) (run *report.Run, studies []report.Study, err error) {
	if c.replay == "" && c.out.format != "html" {
		run, err = verify.Files(ctx, paths, c.opts)
		return run, nil, err
	}
	err = withSession(paths, c.opts, func(session *verify.Session) (err error) {
		run, err = session.Verify(ctx)
		if err == nil && c.replay != "" {
			err = session.WriteReplays(ctx, run, paths, c.replay)
		}
		if err == nil && c.out.format == "html" {
			studies, err = session.Studies(ctx, run)
		}
		return err
	})
	return run, studies, err
}

func (c *verifyCommand) printVersions() error {
	lines := append([]string{"vcgen " + verify.Version()}, verify.SolverVersions(c.opts.Solver)...)
	return c.out.write(func(w io.Writer) error {
		_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
		return err
	})
}
