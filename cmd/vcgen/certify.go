package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"vcgen/report"
	"vcgen/verify"
)

func newCertifyCommand() *cobra.Command {
	var opts verify.Options
	var by string
	var notes, others []string
	cmd := &cobra.Command{
		Use:   "certify FILE --by NAME [--note TEXT]...",
		Short: "Record in a file that you have read its contracts and stand by them",
		Long: `Record in a file that you have read its contracts and stand by them. The stamp
holds a revision, the date, your name, the decisions taken and a hash of the
contracts' tokens. A file in which lint finds an error is not stamped.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			lint, stamp, err := verify.Certify(cmd.Context(), files[0], others, by, notes, opts)
			if err != nil {
				return err
			}
			err = (&output{}).write(func(w io.Writer) error {
				if err := lint.WriteText(w); err != nil || stamp == nil {
					return err
				}
				_, err := fmt.Fprintln(w, report.Printable(stamp.String()))
				return err
			})
			if err == nil && stamp == nil {
				return exitCode(lint.ExitCode())
			}
			return err
		},
	}
	cmd.Flags().StringVar(&by, "by", "", "the `NAME` of the person who certifies")
	cmd.Flags().StringArrayVar(&notes, "note", nil, "record a decision, as `TEXT` (repeatable)")
	cmd.Flags().StringArrayVar(&others, "with", nil, "also read `FILE`, for the types and definitions that it gives (repeatable)")
	cobra.CheckErr(cmd.MarkFlagRequired("by"))
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	return cmd
}
