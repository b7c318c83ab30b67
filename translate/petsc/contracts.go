package petsc

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Contract is the embedded contract of a library routine.
type Contract struct {
	Name string
	// Summary is a sentence on what the routine does.
	Summary string
	// Prototype is the declaration, on one line.
	Prototype string
	// Text is the summary, the annotation and the prototype, ready for an .acsl file.
	Text string
}

// Contracts returns the embedded contracts, by topic. Those of slots and kernels come last.
func Contracts() []Contract {
	all := slices.Clone(written())
	for _, row := range derivations() {
		derived, _ := Find(row.name)
		all = append(all, derived)
	}
	return all
}

// derivation is a row of a table in specs/derived.
type derivation struct{ name, base, clause string }

var derivations = sync.OnceValue(func() []derivation {
	var rows []derivation
	for line := range strings.Lines(strings.Join(texts("specs/derived/*.tsv"), "")) {
		if columns := append(strings.Split(strings.TrimSpace(line), "\t"), ""); len(columns) > 2 {
			rows = append(rows, derivation{columns[0], columns[1], columns[2]})
		}
	}
	return rows
})

// derive returns the text of a contract that specs/derived gives, or "".
func derive(name string) string {
	if !slices.ContainsFunc(derivations(), func(row derivation) bool { return row.name == name }) {
		return ""
	}
	derived, _ := Find(name)
	return derived.Text
}

// Find returns the embedded contract of a routine.
func Find(name string) (Contract, bool) {
	if i := slices.IndexFunc(written(), func(known Contract) bool { return known.Name == name }); i >= 0 {
		return written()[i], true
	}
	i := slices.IndexFunc(derivations(), func(row derivation) bool { return row.name == name })
	if i < 0 {
		return Contract{}, false
	}
	row := derivations()[i]
	derived, ok := Find(row.base)
	prototype := strings.Replace(derived.Prototype, row.base+"(", name+"(", 1)
	derived.Text = strings.Replace(derived.Text, derived.Prototype, prototype, 1)
	// A known fault lies in a kernel, so neither that nor its slot may exclude it.
	derived.Text = owedByCaller.ReplaceAllString(derived.Text, "")
	if row.clause != "" {
		derived.Text = addClauses(derived.Text, row.clause)
	}
	derived.Name, derived.Prototype = name, prototype
	return derived, ok
}

var (
	owedByCaller = regexp.MustCompile(`(?m)^  check requires .*;\n`)
	lastClause   = regexp.MustCompile(`; (admit |check )?(ensures|assigns) `)
)

// addClauses puts a precondition first in a contract, and what follows a semicolon last.
func addClauses(text, clauses string) string {
	requires, ensures := clauses, ""
	if at := lastClause.FindStringIndex(clauses); at != nil {
		requires, ensures = clauses[:at[0]], clauses[at[0]+len("; "):]
	}
	if requires != `\true` {
		text = strings.Replace(text, "/*@\n", "/*@\n  requires "+requires+";\n", 1)
	}
	if ensures != "" {
		text = strings.Replace(text, "\n*/", "\n  "+ensures+";\n*/", 1)
	}
	return text
}

// written returns the contracts of the .acsl files.
var written = sync.OnceValue(func() []Contract {
	var all []Contract
	for _, text := range SpecTexts() {
		for _, paragraph := range strings.Split(text, "\n\n") {
			lines := strings.Split(strings.TrimSpace(paragraph), "\n")
			prototype := lines[len(lines)-1]
			head, _, isPrototype := strings.Cut(prototype, "(")
			if summary, ok := strings.CutPrefix(lines[0], "// "); ok && isPrototype && lines[max(0, len(lines)-2)] == "*/" {
				all = append(all, Contract{head[strings.LastIndexAny(head, " *")+1:], summary, prototype, strings.Join(lines, "\n") + "\n"})
			}
		}
	}
	return all
})

// Vocabulary returns the ACSL that defines valid_vec and the other words of the profile.
func Vocabulary() string {
	text, _ := embedded.ReadFile("specs/profile.acsl") // the file is embedded
	return string(text)
}

// SpecTexts returns the text of each embedded .acsl file.
func SpecTexts() []string { return texts("specs/*.acsl") }

// texts reads the embedded files that match a pattern.
func texts(pattern string) []string {
	names, _ := fs.Glob(embedded, pattern) // the pattern is well formed
	all := make([]string, len(names))
	for i, name := range names {
		text, _ := embedded.ReadFile(name)
		all[i] = string(text)
	}
	return all
}
