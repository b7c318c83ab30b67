package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"vcgen/report"
	"vcgen/verify/draft"
)

func newDraftCommand() *cobra.Command {
	var request draft.Request
	var from string
	cmd := &cobra.Command{
		Use:   "draft NAME --from FILE.c [--llm COMMAND]",
		Short: "Ask a language model for a contract, from a routine's documentation",
		Long: `Build a prompt that asks for a routine's contract, from its manual page, its
prototype and the profile. The implementation never goes in.

The prompt is printed, or with --llm it is piped to your own command. That
command's reply is checked as 'vcgen lint' checks, errors are sent back, and the
draft is saved with the prompt beside it. Read the draft before you certify it.`,
		Example: "  vcgen draft MatAYPX --from axpy.c\n  vcgen draft MatAYPX --from axpy.c --llm 'my-model --quiet' -o MatAYPX.acsl",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			page, err := draft.Find(names[0], from)
			if err != nil {
				return err
			}
			if request.Command == "" {
				return (&output{path: request.Output}).write(page.WritePrompt)
			}
			request.Stderr = os.Stderr
			result, err := page.Draft(cmd.Context(), request)
			if err != nil {
				return err
			}
			return (&output{}).write(func(w io.Writer) error {
				if err := result.Lint.WriteText(w); err != nil {
					return err
				}
				_, err := fmt.Fprintln(w, report.Printable(result.String()))
				return err
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&from, "from", "", "the C `FILE` that documents the routine")
	flags.StringVar(&request.Command, "llm", "", "a shell `COMMAND` that reads a prompt and writes a reply")
	flags.StringVarP(&request.Output, "output", "o", "", "write to `FILE` (default with --llm: NAME.acsl), which must not exist")
	flags.IntVar(&request.Attempts, "attempts", draft.DefaultAttempts, "ask at most `N` times")
	flags.DurationVar(&request.Patience, "llm-timeout", draft.DefaultPatience, "the most `TIME` for one reply")
	cobra.CheckErr(cmd.MarkFlagRequired("from"))
	addInputFlags(cmd, &request.Options)
	addProofFlags(cmd, &request.Options)
	return cmd
}
