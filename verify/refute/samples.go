package refute

import "vcgen/kernel/interp"

// A quick search runs this many of a procedure's samples.
const quickSamples = 120

// trySamples runs the inputs that the front end suggests. With all sizes and strides
// known a run needs no solver, where the formula for open ones would be nonlinear.
func (s *search) trySamples(effort effort) *Counterexample {
	if s.proc.Samples == nil || s.opts.Bound > 0 {
		return nil
	}
	defer func() { s.ranks, s.doubt = 0, "" }()
	tried := 0
	for sample := range s.proc.Samples {
		if tried++; s.ctx.Err() != nil || s.fault != nil || (s.opts.Quick && tried > quickSamples) {
			break
		}
		values := interp.NewValues()
		for _, setting := range sample.Settings {
			values.Set(interp.Input(setting.Var), setting.Keys, setting.Value)
		}
		s.ranks = sample.Ranks
		if example, _ := s.confirm(&candidate{values: values}, usualBound, effort); example != nil {
			return example
		}
	}
	return nil
}
