package verify

import (
	"cmp"
	"errors"
	"runtime"
	"runtime/debug"
	"time"

	"vcgen/kernel"
	"vcgen/simplify"
)

// DefaultTimeout is the most time for one claim, unless [Options] gives another.
const DefaultTimeout = 10 * time.Second

// Options are the settings of a run. The zero value has the command's defaults.
type Options struct {
	// Functions are the names or IDs of the only functions and lemmas to check,
	// apart from the lemmas that their proofs use. Empty means all.
	Functions []string

	IncludeDirs []string // as a C compiler's -I
	Defines     []string // as its -D: NAME or NAME=VALUE
	// CompileCommands is a compile_commands.json, or its folder.
	CompileCommands string
	// RealFloats reads float and double as exact reals, and not as IEEE-754.
	RealFloats bool
	// ComplexScalars makes PetscScalar complex.
	ComplexScalars bool
	// UnsignedOverflow and UnsignedDowncast forbid wrapping in unsigned arithmetic, and in conversions to unsigned types.
	UnsignedOverflow, UnsignedDowncast bool
	// PointerRange forbids forming a pointer outside its object, even if it is never used.
	PointerRange bool

	// Solver is "z3", "cvc5" or a path. Empty uses those that are installed.
	Solver string
	// Timeout is the most time for one claim.
	Timeout time.Duration
	// Jobs is the number of cores to use. Zero means all.
	Jobs int
	// Simplify is "none", or some of [Strategies] with commas between. Empty means all.
	Simplify string
	// Bound, if positive, asks for a check of all sizes up to it where no proof is found.
	Bound int
	// ProofOnly makes no search for counterexamples, so a wrong function is unknown.
	ProofOnly bool

	// NoCache turns the proof cache off. It lives in $VCGEN_CACHE, or else in the user's cache folder.
	NoCache bool
	// Shard, from 1 to Shards, picks the part of the run to check. Zero Shards checks all.
	Shard, Shards int

	// RequireCertified makes it bad input that a contract in use is a draft, or has changed since it was certified.
	RequireCertified bool
	// Reference names a C function. The one other function under proof must also agree with it.
	Reference string

	allContracts bool              // translate every contract, whether or not code uses it
	borrow       map[string]string // the function whose contract another takes

	// Progress, if not nil, is told how many functions are finished. Calls to it do not overlap.
	Progress func(done, total int)
	// Finished, if not nil, is told the wall time that each function took. Calls to it do not overlap.
	Finished func(id string, took time.Duration)
}

// complete checks o and fills in its defaults.
func (o *Options) complete() error {
	switch {
	case o.Jobs < 0:
		return errors.New("the number of jobs cannot be negative")
	case o.Bound < 0:
		return errors.New("the bound cannot be negative")
	case o.Timeout < 0:
		return errors.New("the timeout cannot be negative")
	case (o.Shards != 0 || o.Shard != 0) && (o.Shard < 1 || o.Shard > o.Shards):
		return errors.New("the shard must be from 1 to the number of shards")
	}
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.Simplify = cmp.Or(o.Simplify, "all")
	return nil
}

// Strategies returns the names of the simplifier's strategies, in the order in which they take effect.
func Strategies() []string {
	names := make([]string, len(simplify.Strategies))
	for i, strategy := range simplify.Strategies {
		names[i] = strategy.Name
	}
	return names
}

// Diagnostic is an error for bad input that has a place.
type Diagnostic = kernel.Diagnostic

// Fault is an error that is not the input's: a solver is missing, or vcgen itself failed.
type Fault struct{ Err error }

func (f *Fault) Error() string { return f.Err.Error() }

// Unwrap returns the cause.
func (f *Fault) Unwrap() error { return f.Err }

// version is set by the linker in a release.
var version string

// Version returns the version of vcgen.
func Version() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Path == "vcgen" {
		return build.Main.Version
	}
	return "(devel)"
}
