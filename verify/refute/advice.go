package refute

import (
	"context"

	"vcgen/kernel"
)

// Advice looks among the samples of a proved procedure for a run that breaks a clause of [kernel.KindAdvice].
func Advice(ctx context.Context, prog *kernel.Program, proc *kernel.Proc, opts Options) (*Counterexample, error) {
	opts.Quick, opts.Sees = true, func(kind kernel.Kind) bool { return kind == kernel.KindAdvice }
	return newSearch(ctx, prog, proc, opts).trySamples(quickEffort)
}
