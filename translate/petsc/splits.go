package petsc

import (
	"regexp"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/c"
)

// More handles than this of one type are not divided into cases: five already alias in 52 ways.
const maxAliased = 4

// splits returns the ways to divide the inputs of a routine: by which handles are the same, and by each enum.
func splits(source c.Routine, params []param) [][]kernel.Case {
	var all [][]kernel.Case
	for _, kind := range []string{"Mat", "Vec"} {
		handles := slices.DeleteFunc(slices.Clone(params), func(p param) bool { return p.Type != kind })
		if len(handles) > 1 && len(handles) <= maxAliased {
			all = append(all, aliasings(handles))
		}
	}
	for _, p := range params {
		if cases := admitted(source, p); len(cases) > 1 {
			all = append(all, cases)
		}
	}
	return all
}

// aliasings returns a case for each partition of handles into those that are the same.
func aliasings(handles []param) []kernel.Case {
	var cases []kernel.Case
	var extend func(groups [][]param, rest []param)
	extend = func(groups [][]param, rest []param) {
		if len(rest) == 0 {
			cases = append(cases, aliasing(groups))
			return
		}
		for i := range groups {
			joined := slices.Clone(groups)
			joined[i] = append(slices.Clip(joined[i]), rest[0])
			extend(joined, rest[1:])
		}
		extend(append(slices.Clip(groups), rest[:1:1]), rest[1:])
	}
	extend(nil, handles)
	return cases
}

func aliasing(groups [][]param) kernel.Case {
	var conds []*term.Term
	var sames, firsts []string
	for i, group := range groups {
		firsts = append(firsts, group[0].Name)
		for _, p := range group[1:] {
			conds = append(conds, term.Eq(p.block(), group[0].block()))
			sames = append(sames, p.Name+" is "+group[0].Name)
		}
		for _, other := range groups[:i] {
			conds = append(conds, term.Ne(group[0].block(), other[0].block()))
		}
	}
	switch {
	case len(groups) == 2:
		sames = append(sames, firsts[1]+" is not "+firsts[0])
	case len(groups) > 2:
		sames = append(sames, list(firsts)+" are distinct")
	}
	return kernel.Case{Label: strings.Join(sames, ", "), Cond: term.And(conds...)}
}

// list joins words as in "a, b and c".
func list(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// admitted returns a case for each value of a parameter, if a precondition lists them as "p == A || p == B".
func admitted(source c.Routine, p param) []kernel.Case {
	if len(p.Scalars) != 1 || p.Scalars[0].Sort.Kind != term.KindInt || !strings.Contains(source.ContractText(), "||") {
		return nil
	}
	names := constantNames(source, p)
	for _, clause := range source.Proc().Contract.Requires {
		for _, cond := range term.Conjuncts(clause.Cond) {
			choices := operands(term.OpOr, cond)
			var cases []kernel.Case
			for _, choice := range choices {
				if name := names[choice]; name != "" && !slices.ContainsFunc(cases, func(c kernel.Case) bool { return c.Cond == choice }) {
					cases = append(cases, kernel.Case{Label: p.Name + " is " + name, Cond: choice})
				}
			}
			if len(cases) == len(choices) {
				return cases
			}
		}
	}
	return nil
}

// constantNames returns the names that a contract compares a parameter with, by the comparison.
func constantNames(source c.Routine, p param) map[*term.Term]string {
	names := map[*term.Term]string{}
	text := source.ContractText()
	if !strings.Contains(text, p.Name+" ==") {
		return names
	}
	for _, match := range regexp.MustCompile(`\b`+regexp.QuoteMeta(p.Name)+` == ([A-Z]\w*)`).FindAllStringSubmatch(text, -1) {
		if value, err := source.Term(match[1], nil); err == nil && len(value) == 1 && value[0].IsLiteral() {
			names[term.Eq(p.Scalars[0], value[0])] = match[1]
		}
	}
	return names
}
