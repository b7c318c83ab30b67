package solver

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"vcgen/kernel/term"
	"vcgen/smtlib"
)

// ErrNoEvidence means that the last check has no model, or no core, to give.
var ErrNoEvidence = errors.New("the solver has no model or core")

const coreRequest = "(get-unsat-core)\n"

// Values returns the value of each closed scalar term in the model of the last
// check, as [smtlib.Printer.Values] does. It may be called many times.
func (s *Session) Values(terms ...*term.Term) ([]*term.Term, error) {
	if s.answer == nil || s.answer.Status != Sat {
		return nil, ErrNoEvidence
	}
	return s.printer.Values(terms, s.ask)
}

func (s *Session) ask(texts []string) ([]string, error) {
	known := s.answer.Replies
	if missing := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return known[text] != "" }); len(missing) > 0 {
		reply, err := s.followUp("(get-value (" + strings.Join(missing, " ") + "))\n")
		if err != nil {
			return nil, err
		}
		if len(reply.List) != len(missing) || slices.ContainsFunc(reply.List, func(pair smtlib.Reply) bool { return len(pair.List) != 2 }) {
			return nil, s.fault(reply)
		}
		for i, pair := range reply.List {
			known[missing[i]] = pair.List[1].String()
		}
	}
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = known[text]
	}
	return values, nil
}

// Core returns those of the last check's own formulas that made it unsat, in
// their order. They need not be as few as possible. The tuning must ask for cores.
func (s *Session) Core() ([]*term.Term, error) {
	if s.answer == nil || s.answer.Status != Unsat || !s.tuning.Cores {
		return nil, ErrNoEvidence
	}
	if s.answer.Replies[coreRequest] == "" {
		reply, err := s.followUp(coreRequest)
		if err != nil {
			return nil, err
		}
		if reply.Atom != "" {
			return nil, s.fault(reply)
		}
		s.answer.Replies[coreRequest] = reply.String()
	}
	names := map[string]bool{}
	for name := range strings.FieldsSeq(strings.Trim(s.answer.Replies[coreRequest], "()")) {
		names[name] = true
	}
	var core []*term.Term
	for i, t := range s.extras {
		if names[smtlib.CoreName(i)] {
			core = append(core, t)
		}
	}
	return core, nil
}

// followUp asks about the last answer. If that came from the cache, a solver
// must first reach it again, with the values that were given out already.
func (s *Session) followUp(command string) (smtlib.Reply, error) {
	if cached := s.answer; !s.live {
		for _, text := range slices.Sorted(maps.Keys(cached.Replies)) {
			if value := cached.Replies[text]; cached.Status == Sat && isPlain(value) {
				s.extra = append(s.extra, "(assert (= "+text+" "+value+"))\n"...)
			}
		}
		s.tuning.Budget = 0
		result, err := s.solve()
		if err != nil || result.Status != cached.Status {
			s.answer = nil
			s.pool.Unsettle()
			return smtlib.Reply{}, errors.Join(err, ErrNoEvidence)
		}
	}
	s.answer.changed = true
	reply, _, err := s.request(command)
	if err != nil {
		s.pool.Unsettle()
	}
	return reply, err
}

// isPlain reports whether a value is a literal, which a solver can read back.
func isPlain(value string) bool {
	return slices.ContainsFunc([]*term.Sort{term.Real, term.Bool, term.Float32, term.Float64}, func(sort *term.Sort) bool {
		return smtlib.ParseValue(value, sort) != nil
	})
}
