package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"vcgen/verify"
)

func newSMTCommand() *cobra.Command {
	var opts verify.Options
	var dir string
	cmd := &cobra.Command{
		Use:   "smt FILE|DIR... -o DIR",
		Short: "Write one SMT-LIB file for each obligation",
		Long: `Write one self-contained SMT-LIB 2.6 file for each obligation, and an index.json.
The answer unsat proves the obligation. Where the simplifier has closed one, its
file only asserts false; --simplify=none gives the raw conditions.`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if dir == "" {
				return errors.New("name the directory for the files with -o DIR")
			}
			return withSession(paths, opts, func(session *verify.Session) error {
				scripts, err := session.WriteSMT(cmd.Context(), dir)
				if err != nil {
					return err
				}
				_, err = fmt.Printf("%s lists the files, %d in all\n", filepath.Join(dir, verify.IndexFile), len(scripts))
				return verify.WriteError(err)
			})
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "write the files into `DIR`")
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	return cmd
}
