package report

import (
	"cmp"
	"slices"
)

// Settle completes the verdicts that depend on other functions. A function whose
// own obligations are proved is conditional if it uses, directly or through others,
// one whose obligations are not. So a recursive group stands or falls together.
// Each function also inherits the assumptions of those that it uses.
// It puts the functions in order of place, and is safe to repeat after more are added.
func (r *Run) Settle() {
	slices.SortFunc(r.Functions, func(a, b Function) int { return cmp.Or(a.Compare(b.Place), cmp.Compare(a.ID, b.ID)) })
	users := map[string][]*Function{}
	for i := range r.Functions {
		f := &r.Functions[i]
		f.RestsOn = nil
		if !f.provedByItself() {
			continue
		}
		f.Verdict = Verified
		for _, id := range f.Uses {
			users[id] = append(users[id], f)
		}
	}
	holders := map[Assumption][]*Function{}
	for i := range r.Functions {
		f := &r.Functions[i]
		if !f.provedByItself() {
			for _, user := range dependents(users, f) {
				user.Verdict = Conditional
				user.RestsOn = append(user.RestsOn, f.ID)
			}
		}
		for _, assumption := range f.Assumptions {
			holders[assumption] = append(holders[assumption], f)
		}
	}
	r.settleCases()
	for assumption, direct := range holders {
		for _, user := range dependents(users, direct...) {
			user.Assumptions = append(user.Assumptions, assumption)
		}
	}
	for i := range r.Functions {
		f := &r.Functions[i]
		slices.SortFunc(f.Assumptions, compareAssumptions)
		f.Assumptions = slices.CompactFunc(f.Assumptions, func(a, b Assumption) bool { return a.Kind == b.Kind && a.Name == b.Name })
	}
	slices.SortFunc(r.Warnings, compareWarnings)
	r.Warnings = slices.Compact(r.Warnings)
}

func compareWarnings(a, b Warning) int {
	return cmp.Or(a.Compare(b.Place), cmp.Compare(a.Message, b.Message))
}

func (f *Function) provedByItself() bool { return f.Verdict == Verified || f.Verdict == Conditional }

// settleCases makes the proved cases of a function that is not proved conditional, if it uses one that is not verified.
func (r *Run) settleCases() {
	doubtful := map[string]bool{}
	for i := range r.Functions {
		doubtful[r.Functions[i].ID] = r.Functions[i].Verdict != Verified
	}
	for _, f := range r.Functions {
		for i, c := range f.Cases {
			if c.Verdict == Verified && slices.ContainsFunc(f.Uses, func(id string) bool { return doubtful[id] }) {
				f.Cases[i].Verdict = Conditional
			}
		}
	}
}

// dependents returns the other functions that use one of roots, directly or not.
func dependents(users map[string][]*Function, roots ...*Function) []*Function {
	seen := make(map[*Function]bool, len(roots))
	for _, root := range roots {
		seen[root] = true
	}
	queue := slices.Clone(roots)
	for i := 0; i < len(queue); i++ {
		for _, user := range users[queue[i].ID] {
			if !seen[user] {
				seen[user] = true
				queue = append(queue, user)
			}
		}
	}
	return queue[len(roots):]
}

func compareAssumptions(a, b Assumption) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), a.Compare(b.Place))
}

// Compare orders places by file, line and column.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// The exit codes of the command.
const (
	ExitVerified  = 0 // everything is verified, or bounded where that was asked for
	ExitRefuted   = 1
	ExitBadInput  = 2
	ExitUndecided = 3 // nothing is refuted, but something has another verdict
	ExitFault     = 4 // no solver, or an internal fault
)

// ExitCode returns the code that the command ends with after this run.
func (r *Run) ExitCode() int {
	code := ExitVerified
	for i := range r.Functions {
		switch f := &r.Functions[i]; {
		case f.Fault != "":
			return ExitFault
		case f.Verdict == Refuted:
			code = ExitRefuted
		case !f.Verdict.Passes() && code == ExitVerified:
			code = ExitUndecided
		}
	}
	return code
}

// Passes reports whether v lets a run succeed.
func (v Verdict) Passes() bool { return v == Verified || v == Bounded }

// Function returns the first result with an ID or name, or nil.
func (r *Run) Function(name string) *Function {
	i := slices.IndexFunc(r.Functions, func(f Function) bool { return f.ID == name || f.Name == name })
	if i < 0 {
		return nil
	}
	return &r.Functions[i]
}
