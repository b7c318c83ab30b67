package civl

import (
	"errors"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/outline"
	"vcgen/translate/petsc"
	"vcgen/translate/source"
)

// routine is a prototype with its contract, as written.
type routine struct {
	name, result string
	params       []param
	clauses      []acsl.ClauseTree
}

// param is a parameter, with an array as a pointer.
type param struct{ typ, name string }

func (p param) isHandle() bool  { return p.typ == "Vec" || p.typ == "Mat" }
func (p param) isPointer() bool { return strings.HasSuffix(p.typ, "*") }

// element returns the type that a pointer points to, without const.
func (p param) element() string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSuffix(p.typ, "*"), "const "))
}

func (r *routine) param(name string) (param, bool) {
	i := slices.IndexFunc(r.params, func(p param) bool { return p.name == name })
	if i < 0 {
		return param{}, false
	}
	return r.params[i], true
}

func (r *routine) terms(keyword string) (terms []*acsl.Tree) {
	for _, clause := range r.clauses {
		if clause.Keyword == keyword {
			terms = append(terms, clause.Terms...)
		}
	}
	return terms
}

// isType tells a cast from a name in parentheses.
func isType(name string) bool { return strings.HasPrefix(name, "Petsc") || holdsAddress(name) }

func isEmbedded(file string) bool { return strings.HasPrefix(file, "<") }

// library reads contracts and logic definitions.
type library struct {
	embedded    map[string]string // the text of each of the profile's contracts
	definitions map[string]acsl.DefinitionTree
}

func newLibrary() *library {
	l := &library{embedded: map[string]string{}, definitions: map[string]acsl.DefinitionTree{}}
	for _, contract := range petsc.Contracts() {
		l.embedded[contract.Name] = contract.Text
	}
	for _, text := range petsc.SpecTexts() {
		l.define(outline.Scan("<PETSc>", text), false)
	}
	return l
}

// define notes the definitions among pieces. Of several with one name the first counts, which is the one for real scalars.
func (l *library) define(pieces []outline.Piece, overrides bool) {
	for _, piece := range pieces {
		if a, ok := piece.Annotation(); ok && a.Form() == acsl.FormGlobal {
			definitions, err := acsl.DefinitionTrees(a, isType)
			check(err)
			for _, definition := range definitions {
				if _, known := l.definitions[definition.Name]; overrides || !known {
					l.definitions[definition.Name] = definition
				}
			}
		}
	}
}

// routine returns the contract of a procedure that has one.
func (l *library) routine(proc *kernel.Proc) *routine {
	file, text := proc.Contract.File, l.embedded[proc.Name]
	if !isEmbedded(file) {
		var err error
		text, err = source.Read(file)
		check(err)
	}
	pieces := outline.Scan(file, text)
	l.define(pieces, true)
	for _, found := range outline.Routines(pieces) {
		var contract acsl.Annotation
		for _, comment := range found.Comments {
			if a, ok := comment.Annotation(); ok && a.Form() != acsl.FormGlobal {
				contract.Tokens = append(contract.Tokens, a.Tokens...)
			}
		}
		if found.Name == proc.Name && len(contract.Tokens) > 0 {
			return newRoutine(found, contract)
		}
	}
	refuse(proc.Pos, "the contract of %s, which is not written before its prototype", proc.Name)
	return nil
}

func newRoutine(found outline.Routine, contract acsl.Annotation) *routine {
	clauses, err := acsl.ContractTrees(contract, isType)
	check(err)
	for _, clause := range clauses {
		if !slices.Contains([]string{"requires", "assigns", "ensures"}, clause.Keyword) {
			refuse(clause.Pos, "the clause %q", clause.Keyword)
		}
	}
	var words []string
	for _, piece := range found.Head {
		words = append(words, piece.Text)
	}
	open := slices.Index(words, found.Name) + 1
	r := &routine{name: found.Name, result: words[open-2], clauses: clauses}
	for _, text := range strings.Split(strings.Join(words[open+1:len(words)-1], " "), " , ") {
		declarator, _, isArray := strings.Cut(text, " [")
		blank := strings.LastIndexByte(declarator, ' ')
		switch {
		case text == "void" || text == "":
		case blank < 0 || strings.ContainsAny(text, "(."):
			refuse(found.Head[0].Pos, "the parameter %q", text)
		case isArray:
			r.params = append(r.params, param{declarator[:blank] + " *", declarator[blank+1:]})
		default:
			r.params = append(r.params, param{declarator[:blank], declarator[blank+1:]})
		}
	}
	return r
}

// failure is the panic that carries an error up to [Write].
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func refuse(at kernel.Pos, format string, args ...any) {
	check(kernel.Errorf(at, "a CIVL driver cannot express "+format, args...))
}

func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = errors.Join(*err, caught.error)
	default:
		panic(caught)
	}
}
