package c

import (
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// routine is the [Routine] of a function.
type routine struct{ fn *function }

func (r routine) Proc() *kernel.Proc { return r.fn.proc }
func (r routine) Unit() *acsl.Unit   { return r.fn.specUnit.logic }
func (r routine) Opaque() bool       { return !r.fn.proc.HasBody && !r.fn.hasContract() }
func (r routine) Library() bool      { return r.fn.standard != nil && r.fn.library != r.fn.unit.libc }

func (r routine) Params() []Param {
	params := make([]Param, len(r.fn.params))
	for i, param := range r.fn.params {
		params[i] = Param{Name: r.fn.paramNames[i], Type: r.fn.unit.types.spelling(parameters(r.fn.native)[i].Type()), Scalars: param.leaves}
	}
	return params
}

func (r routine) ContractText() string {
	var words []string
	for _, annotation := range r.fn.annotations {
		for _, token := range annotation.Tokens {
			words = append(words, token.Text)
		}
	}
	return strings.Join(words, " ")
}

func (r routine) lex(text string) acsl.Annotation {
	return must(must(acsl.Lex(text, r.fn.pos)).Expand(r.fn.specUnit.LibraryMacros()))
}

func (r routine) Term(text string, bound map[string]*term.Term) (leaves []*term.Term, err error) {
	defer catch(&err)
	site := r.fn.contractSite(r.fn.specUnit, r.fn.paramNames)
	site.Scope = boundScope{site.Scope, bound}
	return must(r.Unit().Term(r.lex(text), site)).Leaves, nil
}

func (r routine) Regions(text string) (regions []kernel.Region, err error) {
	defer catch(&err)
	spec := must(r.Unit().Contract(r.lex("assigns "+text+";"), r.fn.contractSite(r.fn.specUnit, r.fn.paramNames)))
	return r.fn.regions(&frame{Assigns: spec.Assigns}), nil
}

// boundScope adds some integers to a scope.
type boundScope struct {
	acsl.Scope
	bound map[string]*term.Term
}

func (s boundScope) Lookup(name string) (acsl.Value, bool, error) {
	if t := s.bound[name]; t != nil {
		return acsl.Scalar(acsl.Integer, t), true, nil
	}
	return s.Scope.Lookup(name)
}
