package main

import (
	"github.com/spf13/cobra"

	"vcgen/verify"
)

func newLintCommand() *cobra.Command {
	var opts verify.Options
	var out output
	cmd := &cobra.Command{
		Use:   "lint FILE|DIR...",
		Short: "Check contracts without any code",
		Long: `Check contracts without any code: their syntax and types, that they keep to the
profile, and that they can be met. Warn of the slips that drafts make.

Exit status: 0 nothing to say, 1 an error, 2 bad input or usage, 3 only warnings.`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, paths []string) error {
			lint, err := verify.Lint(cmd.Context(), paths, opts)
			if err != nil {
				return err
			}
			render := lint.WriteText
			if out.format == "json" {
				render = lint.WriteJSON
			}
			if err := out.write(render); err != nil {
				return err
			}
			return exitCode(lint.ExitCode())
		},
	}
	out.addFlags(cmd, "text", "json")
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	return cmd
}
