package acsl

import (
	_ "embed"
	"slices"
	"strings"

	"vcgen/kernel"
)

//go:embed prelude.acsl
var prelude string

// libraryItem is a declaration or axiomatic that is parsed at the first use of one of its names.
type libraryItem struct {
	tokens []Token
	scope  Scope
	isRead bool
}

// DeclareLibrary is like Declare, but parses and lowers a declaration only at its first use, and
// expands definitions that are not recursive in place. A user's declaration hides a library's,
// except from embedded text, whose file name starts with "<".
// An axiomatic comes into scope with the first of its names that is used, and a lemma or
// axiom outside one with the first name of the whole annotation.
func (u *Unit) DeclareLibrary(a Annotation, scope Scope) {
	var all []string
	var claims []Token
	for _, tokens := range splitItems(a.Tokens) {
		names := declaredNames(tokens)
		if names == nil {
			claims = append(claims, tokens...)
		}
		all = append(all, names...)
		u.shelve(names, &libraryItem{tokens: tokens, scope: scope})
	}
	if claims != nil {
		u.shelve(all, &libraryItem{tokens: claims, scope: scope})
	}
}

func (u *Unit) shelve(names []string, item *libraryItem) {
	for _, name := range names {
		u.library[name] = append(u.library[name], item)
	}
}

// The prefixes that keep the names of types and model fields apart from those of functions.
const (
	typePrefix  = "type "
	modelPrefix = "model "
)

// declaredNames finds what a declaration declares, without parsing it.
func declaredNames(tokens []Token) []string {
	var names []string
	switch tokens[0].Text {
	case "axiomatic":
		for _, member := range splitItems(axiomaticBody(tokens)) {
			names = append(names, declaredNames(member)...)
		}
	case "type":
		names = append(names, typePrefix+textAt(tokens, 1))
	case "model":
		for i, token := range tokens {
			if next := textAt(tokens, i+1); token.kind == tokenWord && next != "" && strings.Contains("[,;}", next) {
				names = append(names, modelPrefix+token.Text)
			}
		}
	case "predicate", "logic", "inductive":
		end := slices.IndexFunc(tokens, func(t Token) bool { return t.Text == "reads" || strings.Contains("({=;", t.Text) })
		names = append(names, textAt(tokens, end-1))
	}
	return names
}

// axiomaticBody returns the tokens between the braces of an axiomatic.
func axiomaticBody(tokens []Token) []Token {
	const header = 3 // axiomatic Name {
	if textAt(tokens, header-1) != "{" || tokens[len(tokens)-1].Text != "}" {
		return nil
	}
	return tokens[header : len(tokens)-1]
}

// fetch reads the library's declarations of a name.
func (u *Unit) fetch(name string) {
	if name[0] == '\\' && !u.hasPrelude {
		u.hasPrelude = true
		a, err := Lex(prelude, kernel.Pos{File: "<acsl>/prelude.acsl", Line: 1, Col: 1})
		check(a.Pos, err)
		u.DeclareLibrary(a, emptyScope{})
	}
	for _, item := range u.library[name] {
		if !item.isRead {
			item.isRead = true
			u.declare(item.tokens, item.scope, true)
		}
	}
}

// overloads returns the user's definitions of a name, or the library's.
func (u *Unit) overloads(name string, ofLibrary bool) []*definition {
	if ofLibrary && u.host.Builtins[name] == nil {
		u.fetch(name)
	}
	return slices.DeleteFunc(slices.Clone(u.definitions[name]), func(d *definition) bool { return d.isLibrary != ofLibrary })
}

// candidates returns the definitions among which a use chooses. The user's words and the library's
// each mean their own definitions if one of those fits, so that neither changes the other's meaning.
func (l *lowering) candidates(function *node, args []value) []*definition {
	isLibrary := strings.HasPrefix(function.File, "<")
	own := l.overloads(function.text, isLibrary)
	if slices.ContainsFunc(own, func(d *definition) bool { return l.callCost(function, d, args) < impossible }) {
		return own
	}
	return append(own, l.overloads(function.text, !isLibrary)...)
}

func (u *Unit) logicType(name string) *Type {
	if u.types[name] == nil {
		u.fetch(typePrefix + name)
	}
	return u.types[name]
}

// emptyScope has no names.
type emptyScope struct{}

func (emptyScope) Lookup(string) (Value, bool, error) { return Value{}, false, nil }
func (emptyScope) TypeNamed(string, []*Type) *Type    { return nil }
