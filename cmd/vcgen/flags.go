package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"vcgen/verify"
)

// addInputFlags gives cmd the flags that say how source is read.
func addInputFlags(cmd *cobra.Command, opts *verify.Options) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&opts.Functions, "function", nil, "check only the function with this `NAME` or ID (repeatable)")
	flags.StringArrayVarP(&opts.IncludeDirs, "include", "I", nil, "search `DIR` for headers (repeatable)")
	flags.StringArrayVarP(&opts.Defines, "define", "D", nil, "define a macro or C# symbol, as `NAME[=VALUE]` (repeatable)")
	flags.StringVarP(&opts.CompileCommands, "compile-commands", "p", "", "take include paths and macros from compile_commands.json at `PATH`")
	addChoice(cmd, "float", "read float and double as IEEE-754 values or exact reals", []string{"ieee", "real"},
		func(value string) { opts.RealFloats = value == "real" })
	addChoice(cmd, "scalar", "the type of PetscScalar", []string{"real", "complex"},
		func(value string) { opts.ComplexScalars = value == "complex" })
	addParsed(cmd, "check", "LIST", "also forbid unsigned-overflow, unsigned-downcast or both", func(list string) error {
		for check := range strings.SplitSeq(list, ",") {
			switch check {
			case "unsigned-overflow":
				opts.UnsignedOverflow = true
			case "unsigned-downcast":
				opts.UnsignedDowncast = true
			case "pointer-range":
				opts.PointerRange = true
			default:
				return errors.New("the checks are unsigned-overflow, unsigned-downcast and pointer-range")
			}
		}
		return nil
	}, "unsigned-overflow", "unsigned-downcast", "pointer-range", "unsigned-overflow,unsigned-downcast")
	cmd.ValidArgsFunction = cobra.FixedCompletions(verify.Extensions(), cobra.ShellCompDirectiveFilterFileExt)
}

// addProofFlags gives cmd the flags that say how obligations are decided.
func addProofFlags(cmd *cobra.Command, opts *verify.Options) {
	flags := cmd.Flags()
	flags.StringVar(&opts.Solver, "solver", "", "use only this solver: `z3|cvc5|PATH` (default: those installed)")
	addParsed(cmd, "timeout", "TIME", fmt.Sprintf("the most time for one claim, as 5, 1.5s or 2m (default %v)", verify.DefaultTimeout),
		func(text string) (err error) {
			opts.Timeout, err = parseTimeout(text)
			return err
		})
	flags.IntVarP(&opts.Jobs, "jobs", "j", 0, "use `N` cores (default: all)")
	addParsed(cmd, "simplify", "LIST", "apply only these strategies, or none (default: all)", func(list string) error {
		opts.Simplify = list
		return nil
	}, append(verify.Strategies(), "none")...)
	flags.BoolVar(&opts.NoCache, "no-cache", false, "neither read nor write the proof cache")
}

// parseTimeout reads a duration, or a number of seconds.
func parseTimeout(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, errors.New("give a positive time, such as 5, 1.5s or 2m")
	}
	return timeout, nil
}

// parsedFlag is a flag whose text goes through a function.
type parsedFlag struct {
	placeholder, text string
	parse             func(string) error
}

func (f *parsedFlag) String() string { return f.text }
func (f *parsedFlag) Type() string   { return f.placeholder }

func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

func addParsed(cmd *cobra.Command, name, placeholder, usage string, parse func(string) error, completions ...string) {
	cmd.Flags().Var(&parsedFlag{placeholder: placeholder, parse: parse}, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp)))
}

// addChoice adds a flag that takes one of a few words. The first is the default.
func addChoice(cmd *cobra.Command, name, usage string, choices []string, choose func(string)) {
	choose(choices[0])
	addParsed(cmd, name, strings.Join(choices, "|"), usage+" (default "+choices[0]+")", func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("choose one of %s", strings.Join(choices, ", "))
		}
		choose(value)
		return nil
	}, choices...)
}

// needFiles is the argument check of a command that reads source.
func needFiles(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("no input files; see '%s --help'", cmd.CommandPath())
	}
	return nil
}

// withSession loads paths, and stops the solvers once use returns.
func withSession(paths []string, opts verify.Options, use func(*verify.Session) error) error {
	session, err := verify.Open(paths, opts)
	if err != nil {
		return err
	}
	defer session.Close()
	return use(session)
}
