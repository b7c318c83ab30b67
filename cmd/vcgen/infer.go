package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"vcgen/verify"
)

func newInferCommand() *cobra.Command {
	var opts verify.Options
	var out output
	cmd := &cobra.Command{
		Use:   "infer FILE|DIR...",
		Short: "Print the inferred loop invariants as annotations",
		Long: `Print the invariants that are inferred for each loop, as an annotation that can
be pasted before it. Verifying needs none of them: they are for reading, or as
a start where a loop needs an invariant that is not inferred.`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, paths []string) error {
			return withSession(paths, opts, func(session *verify.Session) error {
				loops, err := session.Infer(cmd.Context())
				if err != nil {
					return err
				}
				return out.write(func(w io.Writer) (err error) {
					if len(loops) == 0 {
						_, err = fmt.Fprintln(w, "no loop is reached")
					}
					for i := 0; i < len(loops) && err == nil; i++ {
						_, err = fmt.Fprintln(w, loops[i])
					}
					return err
				})
			})
		},
	}
	out.addPathFlag(cmd)
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	return cmd
}
