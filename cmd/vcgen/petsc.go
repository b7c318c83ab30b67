package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"vcgen/translate/petsc"
	"vcgen/verify"
)

func newPETScCommand() *cobra.Command {
	var opts verify.Options
	var out output
	var replays string
	var all bool
	cmd := &cobra.Command{
		Use:   "petsc DIR [NAME|FILE.acsl...]",
		Short: "Check a checkout of PETSc against the embedded contracts",
		Long: `Check the unmodified source in a checkout of PETSc against the embedded
contracts, or against those in the .acsl files that are given. With no name,
check the covered routines that are quick, or with --all each covered routine.

A checkout has no petscconf.h and no mpi.h: give the include folder of a build
or an install with -I.`,
		Example: "  vcgen petsc -I \"$CONDA_PREFIX/include\" petsc\n  vcgen petsc -I petsc/arch-opt/include petsc VecAXPY_Seq MatResidual",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("give the folder of a checkout of PETSc")
			}
			isContract := func(arg string) bool { return filepath.Ext(arg) == ".acsl" }
			names := slices.Concat(opts.Functions, slices.DeleteFunc(slices.Clone(args[1:]), isContract))
			if all && len(names) > 0 {
				return errors.New("give --all or the names of routines, not both")
			}
			if len(names) == 0 {
				names = petsc.Covered(all)
			}
			for _, name := range names {
				if _, found := petsc.Find(name); !found && !slices.ContainsFunc(args[1:], isContract) {
					return fmt.Errorf("%s has no contract: give one in an .acsl file", name)
				}
			}
			checkout, err := petsc.Survey(args[0], names)
			if err != nil {
				return err
			}
			opts.Functions, opts.IncludeDirs = checkout.Routines, slices.Concat(checkout.IncludeDirs, opts.IncludeDirs)
			files := slices.Concat(checkout.Files, slices.DeleteFunc(args[1:], func(arg string) bool { return !isContract(arg) }))
			times := map[string]time.Duration{}
			opts.Finished = func(id string, took time.Duration) { times[id] = took }
			eraseProgress := showProgress(&opts)
			defer eraseProgress()
			return withSession(files, opts, func(session *verify.Session) error {
				run, err := session.Verify(cmd.Context())
				if err == nil && replays != "" {
					err = session.WriteLibraryReplays(cmd.Context(), run, replays)
				}
				if err != nil {
					return err
				}
				eraseProgress()
				if out.format == "text" && !out.verbose {
					out.table = times
				}
				return out.writeReport(run, nil)
			})
		},
	}
	addInputFlags(cmd, &opts)
	addProofFlags(cmd, &opts)
	cmd.Flags().StringVar(&replays, "replay", "", "write each counterexample into `DIR` as a program that shows the fault in the built library")
	cmd.Flags().BoolVar(&all, "all", false, "also check the covered routines that take long")
	out.addReportFlags(cmd)
	return cmd
}
