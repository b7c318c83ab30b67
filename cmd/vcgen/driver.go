package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"vcgen/verify"
)

func newDriverCommand() *cobra.Command {
	var opts verify.Options
	var dir string
	var forCIVL bool
	cmd := &cobra.Command{
		Use:   "driver --civl -o DIR FILE|DIR...",
		Short: "Write drivers for an independent bounded check in CIVL",
		Long: `Write a CIVL-C driver for each case of each PETSc routine's contract, with a model of
the objects and of the routines that are called. 'make -C DIR' runs them in CIVL,
and checks that it finds a violation in just those cases that vcgen refutes.`,
		Example: "  vcgen driver --civl -o drivers MatAYPX.acsl port.c && make -C drivers",
		Args:    needFiles,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if !forCIVL || dir == "" {
				return errors.New("give --civl, and a directory with -o")
			}
			return withSession(paths, opts, func(session *verify.Session) error {
				cases, err := session.WriteCIVL(cmd.Context(), paths, dir)
				if err != nil {
					return err
				}
				var listing strings.Builder
				for _, each := range cases {
					words := []string{"expects no violation"}
					if each.Violates {
						words[0] = "expects a violation"
					}
					for _, part := range each.Parts {
						words = append(words, part.Label)
					}
					fmt.Fprintf(&listing, "%s.cvl: %s\n", filepath.Join(dir, each.Name), strings.Join(words, "; "))
				}
				return new(output).write(func(w io.Writer) error {
					_, err := io.WriteString(w, listing.String())
					return err
				})
			})
		},
	}
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	cmd.Flags().BoolVar(&forCIVL, "civl", false, "write CIVL-C")
	cmd.Flags().StringVarP(&dir, "output", "o", "", "write into `DIR`")
	cmd.Flags().IntVar(&opts.Bound, "bound", 0, "check sizes up to `N` (default 3, or what a counterexample needs)")
	return cmd
}
