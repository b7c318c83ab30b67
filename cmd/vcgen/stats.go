package main

import (
	"github.com/spf13/cobra"

	"vcgen/verify"
)

func newStatsCommand() *cobra.Command {
	var opts verify.Options
	var out output
	var ablate bool
	cmd := &cobra.Command{
		Use:   "stats FILE|DIR...",
		Short: "Measure the conditions after each level and strategy",
		Long: `Measure the verification conditions after each level, and as the strategies are
added one by one, and count who closed the obligations.`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, paths []string) error {
			eraseProgress := showProgress(&opts)
			defer eraseProgress()
			return withSession(paths, opts, func(session *verify.Session) error {
				stats, err := session.Stats(cmd.Context(), ablate)
				if err != nil {
					return err
				}
				eraseProgress()
				switch out.format {
				case "csv":
					return out.write(stats.WriteCSV)
				case "json":
					return out.write(stats.WriteJSON)
				}
				return out.write(stats.WriteTable)
			})
		},
	}
	cmd.Flags().BoolVar(&ablate, "ablate", false, "also prove everything again with each strategy left out, and time the solvers")
	out.addFlags(cmd, "text", "table", "csv", "json")
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	return cmd
}
