package refute

import (
	"cmp"
	"context"

	"vcgen/kernel"
	"vcgen/kernel/interp"
)

// A quick search runs this many of a procedure's samples.
const quickSamples = 132

// Samples is [Proc] on the inputs that the front end suggests, and no others.
func Samples(ctx context.Context, prog *kernel.Program, proc *kernel.Proc, opts Options) (*Counterexample, error) {
	s := newSearch(ctx, prog, proc, opts)
	_, effort := s.bounds()
	return s.trySamples(effort)
}

// trySamples runs the inputs that the front end suggests. With all sizes and strides
// known a run needs no solver, where the formula for open ones would be nonlinear.
func (s *search) trySamples(effort effort) (*Counterexample, error) {
	if s.proc.Samples == nil || s.opts.Bound > 0 {
		return nil, nil
	}
	defer func() { s.sample, s.ranks, s.doubt, s.spent = nil, 0, "", s.spent/2 }()
	tried := 0
	var minor *Counterexample
	for sample := range s.proc.Samples {
		if tried++; s.ctx.Err() != nil || s.isSpent() || ((s.opts.Quick || minor != nil) && tried > quickSamples) {
			break
		}
		s.sample, s.ranks = interp.NewValues(), sample.Ranks
		for _, setting := range sample.Settings {
			s.sample.Set(interp.Input(setting.Var), setting.Keys, setting.Value)
		}
		// Only what the callees' contracts leave open is left for the solver.
		example, _, err := s.explore(usualBound, usualBound, effort).solve()
		if err != nil || example != nil && (s.opts.IsMinor == nil || !s.opts.IsMinor(example.Clause.Kind)) {
			return example, err
		}
		minor = cmp.Or(minor, example)
	}
	return minor, nil
}

// inputValues returns the values that a candidate starts from: those of the sample in hand, if there is one.
func (s *search) inputValues() *interp.Values {
	values := interp.NewValues()
	if s.sample != nil {
		for _, symbol := range s.sample.Symbols() {
			for _, cell := range s.sample.Cells(symbol) {
				values.Set(symbol, cell.Keys, cell.Value)
			}
		}
	}
	return values
}
