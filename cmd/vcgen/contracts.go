package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vcgen/translate/petsc"
)

func newContractsCommand() *cobra.Command {
	var vocabulary bool
	cmd := &cobra.Command{
		Use:   "contracts [NAME...]",
		Short: "List the embedded contracts of PETSc, BLAS and MPI, or print some",
		Long: `With no name, list the routines that have an embedded contract. With names,
print their contracts as an .acsl file. To override one, edit that file and
give it to vcgen with the others.`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			var names []string
			for _, contract := range petsc.Contracts() {
				names = append(names, contract.Name)
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			var texts []string
			if vocabulary {
				texts = append(texts, petsc.Vocabulary())
			}
			for _, name := range names {
				contract, found := petsc.Find(name)
				if !found {
					return fmt.Errorf("no contract of %q is embedded: \"vcgen contracts\" lists those that are", name)
				}
				texts = append(texts, contract.Text)
			}
			if texts == nil {
				for _, contract := range petsc.Contracts() {
					texts = append(texts, fmt.Sprintf("%-30s %s", contract.Name, contract.Summary))
				}
				texts = append(texts, "")
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), strings.Join(texts, "\n"))
			return err
		},
	}
	cmd.Flags().BoolVar(&vocabulary, "vocabulary", false, "print the definitions of valid_vec and the other words of the profile")
	return cmd
}
