package acsl

import (
	"slices"
	"strings"

	"vcgen/kernel"
)

// Declare adds predicates, logic functions and types, lemmas, axiomatics and model fields.
// A definition that is unsupported makes its users so, and is no error here.
func (u *Unit) Declare(a Annotation, scope Scope) (err error) {
	defer catch(&err)
	u.spent = 0
	u.declare(a.Tokens, scope, false)
	return nil
}

// declarer reads the declarations of one annotation, which may refer to one another.
type declarer struct {
	*lowering
	group     *group
	isLibrary bool
}

func (u *Unit) declare(tokens []Token, scope Scope, isLibrary bool) {
	d := declarer{u.inDefinition(scope, nil, []string{formalLabel(0)}), &group{}, isLibrary}
	for _, item := range splitItems(tokens) {
		d.item(item, nil)
	}
	if !isLibrary || len(d.group.claims) > 0 {
		u.compile(d.group)
	}
}

func (d declarer) item(tokens []Token, within *axiomatic) {
	at := tokens[0].Pos
	switch keyword := clauseKeyword(tokens, FormGlobal); {
	case keyword == "axiomatic":
		d.axiomatic(tokens, within)
	case keyword == "strategy" || keyword == "proof":
		d.warn(at, "the proof hint "+keyword+" states nothing, and is passed over")
	case keyword == "volatile":
		d.addUnsupported(at, keyword, &Unsupported{at, "a volatile clause"})
	case keyword == "global" || (keyword == "type" && textAt(tokens, 1) == "invariant"):
		d.addUnsupported(at, textAt(tokens, 2), &Unsupported{at, "a " + keyword + " invariant"})
	default:
		if why := attempt(func() { d.parsed(tokens, within) }); why != nil {
			d.unparsed(tokens, why)
		}
	}
}

func (d declarer) axiomatic(tokens []Token, within *axiomatic) {
	body := axiomaticBody(tokens)
	switch {
	case within != nil:
		fail(tokens[0].Pos, "an axiomatic cannot stand in another")
	case body == nil:
		fail(tokens[0].Pos, "syntax error: expected axiomatic Name { ... }")
	}
	block := &axiomatic{}
	for _, member := range splitItems(body) {
		d.item(member, block)
	}
}

func (d declarer) parsed(tokens []Token, within *axiomatic) {
	at := tokens[0].Pos
	declinePolymorphism(tokens)
	in := stream(tokens, d.isType)
	parsed := parseNext(declarationParser(), in, "the "+tokens[keywordIndex(tokens)].Text+" declaration")
	if !in.Peek().EOF() {
		fail(placeOf(in.Peek().Pos), "syntax error: unexpected %s", describe(in.Peek()))
	}
	switch {
	case parsed.Definition != nil:
		if (tokens[0].Text == "inductive") != (parsed.Definition.Cases != nil) {
			fail(at, "syntax error: an inductive predicate, and nothing else, is defined by cases")
		}
		d.define(at, parsed.Definition, within)
	case parsed.Lemma != nil:
		d.group.claims = append(d.group.claims, &claim{lemmaSyntax: parsed.Lemma, Pos: at, scope: d.site.Scope, within: within})
	case parsed.Model != nil:
		d.model(parsed.Model)
	case parsed.Type.Alias != nil:
		d.types[parsed.Type.Name] = d.resolve(parsed.Type.Alias.spelled())
	default:
		d.types[parsed.Type.Name] = &Type{Kind: KindAbstract, Name: parsed.Type.Name}
	}
}

// declinePolymorphism finds type variables and sum types, which the grammar lacks.
func declinePolymorphism(tokens []Token) {
	if tokens[0].Text == "type" && slices.ContainsFunc(tokens, func(t Token) bool { return t.Text == "|" || t.Text == "(" }) {
		decline(tokens[0].Pos, "a sum type")
	}
	end := slices.IndexFunc(tokens, func(t Token) bool { return strings.Contains("(=:;", t.Text) })
	if textAt(tokens, end-1) == ">" {
		decline(tokens[0].Pos, "a declaration with type variables")
	}
}

// unparsed records a declaration whose very signature is unsupported.
func (d declarer) unparsed(tokens []Token, why *Unsupported) {
	if i := slices.IndexFunc(tokens, func(t Token) bool { return t.Text == "<" }); i > 1 && tokens[0].Text != "logic" {
		tokens = append(slices.Clip(tokens[:i]), Token{Text: ";"})
	}
	switch keyword := tokens[keywordIndex(tokens)].Text; keyword {
	case "type":
		d.types[textAt(tokens, 1)] = &Type{Kind: KindOpaque, Name: textAt(tokens, 1)}
		for i, token := range tokens {
			if token.Text == "=" || token.Text == "|" { // the constructors of a sum type
				d.addDeclined(textAt(tokens, i+1), why)
			}
		}
	case "predicate", "logic", "inductive":
		name := declaredNames(tokens)[0]
		if name == ">" {
			end := slices.IndexFunc(tokens, func(t Token) bool { return strings.Contains("(=;", t.Text) })
			for end > 0 && tokens[end].Text != "<" {
				end--
			}
			name = textAt(tokens, end-1)
		}
		d.addDeclined(name, why)
	default:
		d.addUnsupported(tokens[0].Pos, textAt(tokens, keywordIndex(tokens)+1), why)
	}
}

func (d declarer) addDeclined(name string, why *Unsupported) {
	d.definitions[name] = append(d.definitions[name], &definition{definitionSyntax: &definitionSyntax{Name: name}, isLibrary: d.isLibrary, unsupported: why})
}

// elementOf returns the element type of set<T>, or else the type itself.
func elementOf(t *typeExpr) (elem *typeExpr, isSet bool) {
	if t.name == "set" && len(t.args) == 1 {
		return t.args[0], true
	}
	return t, false
}

func (d declarer) define(at kernel.Pos, syntax *definitionSyntax, within *axiomatic) {
	def := &definition{definitionSyntax: syntax, at: at, scope: d.site.Scope, group: d.group, within: within, isLibrary: d.isLibrary, result: Boolean}
	if syntax.Result != nil {
		var result *typeExpr
		result, def.givesSet = elementOf(syntax.Result.spelled())
		def.result = d.resolve(result)
		if def.result.Kind == KindVoid && !def.givesSet {
			fail(at, "a logic function cannot have type void")
		}
	}
	for _, b := range def.binders() {
		elem, isSet := elementOf(b.typ)
		def.params, def.takesSet = append(def.params, d.variableType(elem)), def.takesSet || isSet
	}
	known := d.definitions[syntax.Name]
	for _, other := range known {
		if other.result != nil && !other.isLibrary && !d.isLibrary && other.signature() == def.signature() {
			if other.at == at {
				return // a header that is included twice
			}
			fail(at, "%s is already declared at %s", def.signature(), other.at.Where())
		}
	}
	d.definitions[syntax.Name] = append(known, def)
	d.group.definitions = append(d.group.definitions, def)
}
