package acsl

import "sync/atomic"

// parsedAhead is the clauses of some tokens.
type parsedAhead struct {
	tokens  []Token
	form    Form
	clauses []*clause
}

// ParsedAhead returns a with its clauses parsed, where that needs no knowledge of types. It uses
// nothing of a [Unit], so a host can call it on a spare core. It changes no result, nor any error.
func (a Annotation) ParsedAhead() Annotation {
	form := a.Form()
	if form != FormContract && form != FormLoop && form != FormStatement {
		return a
	}
	parsed, needsTypes := &parsedAhead{tokens: a.Tokens, form: form}, false
	err := func() (err error) {
		defer catch(&err)
		parsed.clauses = parseClauses(a, form, func(string) bool { needsTypes = true; return false })
		return nil
	}()
	if err == nil && !needsTypes {
		a.ahead = new(atomic.Pointer[parsedAhead])
		a.ahead.Store(parsed)
	}
	return a
}

// takeParsed returns the clauses that were parsed ahead, if the tokens are still the very same.
// It gives them out once, since lowering changes them.
func (a Annotation) takeParsed(form Form) []*clause {
	if a.ahead == nil {
		return nil
	}
	parsed := a.ahead.Swap(nil)
	if parsed == nil || parsed.form != form || len(parsed.tokens) != len(a.Tokens) || &parsed.tokens[0] != &a.Tokens[0] {
		return nil
	}
	return parsed.clauses
}
