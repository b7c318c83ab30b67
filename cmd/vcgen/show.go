package main

import (
	"io"

	"github.com/spf13/cobra"

	"vcgen/verify"
)

func newShowCommand() *cobra.Command {
	var opts verify.Options
	var stage verify.Stage
	var out output
	cmd := &cobra.Command{
		Use:   "show [--stage STAGE] FILE|DIR...",
		Short: "Print the program or its conditions after a level",
		Long: `Print the program or its conditions after a level:

  kernel      level 1: the whole program, as a .krn file that vcgen reads back
  lazy        level 2: conditions that still hold CALL, DELCALL and INV
  refined     level 3: the method's raw conditions
  simplified  what the strategies leave for a solver`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, paths []string) error {
			return withSession(paths, opts, func(session *verify.Session) error {
				text, err := session.Show(cmd.Context(), stage)
				if err != nil {
					return err
				}
				return out.write(func(w io.Writer) error {
					_, err := io.WriteString(w, text)
					return err
				})
			})
		},
	}
	stages := []string{string(verify.StageKernel), string(verify.StageLazy), string(verify.StageRefined), string(verify.StageSimplified)}
	addChoice(cmd, "stage", "what to print", stages, func(name string) { stage = verify.Stage(name) })
	out.addPathFlag(cmd)
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	return cmd
}
