package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func subcommands() []*cobra.Command {
	return []*cobra.Command{
		newSMTCommand(),
		newInferCommand(),
		newShowCommand(),
		newStatsCommand(),
		newMergeCommand(),
		newDriverCommand(),
		newContractsCommand(),
		newPETScCommand(),
		newDraftCommand(),
		newLintCommand(),
		newCertifyCommand(),
	}
}

func newRootCommand() *cobra.Command {
	root := newVerifyCommand()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(subcommands()...)
	return root
}
