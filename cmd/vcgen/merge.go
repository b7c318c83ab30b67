package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"vcgen/report"
)

func newMergeCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "merge REPORT.json...",
		Short: "Join the JSON reports of a run's shards",
		Long: `Join the JSON reports of all shards of a run, and work out the verdicts that
depend on another shard. A missing shard, or one from another run, is refused.`,
		Args:              needFiles,
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(_ *cobra.Command, paths []string) error {
			shards := make([]*report.Run, len(paths))
			for i, path := range paths {
				data, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				if shards[i], err = report.ReadJSON(data); err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
			}
			whole, err := report.Merge(shards)
			if err != nil {
				return err
			}
			return out.writeReport(whole, nil)
		},
	}
	out.addReportFlags(cmd)
	return cmd
}
