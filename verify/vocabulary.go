package verify

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"vcgen/translate/acsl"
	"vcgen/translate/outline"
	"vcgen/translate/source"
)

// Vocabulary is what a library's profile lets contracts say.
type Vocabulary struct {
	Profile string
	// Words holds the public ones, which have a Doc, and those of the library's own.
	Words []acsl.Word
}

// VocabularyFor returns the vocabulary of the profile whose types a prototype uses, or nil.
// It is read from the definitions that the checker itself uses.
func VocabularyFor(routine outline.Routine) (*Vocabulary, error) {
	for _, profile := range (Options{}).forC().Profiles {
		if !slices.ContainsFunc(routine.Head, func(p outline.Piece) bool { return slices.Contains(profile.Triggers, p.Text) }) {
			continue
		}
		vocabulary := &Vocabulary{Profile: profile.Name}
		files, err := fs.Glob(profile.Specs, "*.acsl")
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := vocabulary.read(profile.Specs, file); err != nil {
				return nil, err
			}
		}
		return vocabulary, nil
	}
	return nil, nil
}

func (v *Vocabulary) read(specs fs.FS, file string) error {
	text, err := fs.ReadFile(specs, file)
	if err != nil {
		return err
	}
	for _, piece := range outline.Scan(file, string(text)) {
		if acsl.IsAnnotation(piece.Text) {
			words, err := acsl.Glossary(piece.Text)
			if err != nil {
				return err
			}
			v.Words = append(v.Words, words...)
		}
	}
	return nil
}

// isInternal reports whether only the library's own contracts should use a name.
func (v *Vocabulary) isInternal(name string) bool {
	named := slices.DeleteFunc(slices.Clone(v.Words), func(w acsl.Word) bool { return w.Name != name })
	return len(named) > 0 && !slices.ContainsFunc(named, func(w acsl.Word) bool { return w.Doc != "" })
}

// writtenContract is a contract's text, with its function's head.
type writtenContract struct {
	routine  outline.Routine
	contract acsl.Annotation
}

// writtenContracts returns those of a file, by the name of their function.
func writtenContracts(file string) (map[string][]writtenContract, error) {
	text, err := source.Read(file)
	if err != nil {
		return nil, err
	}
	byName := map[string][]writtenContract{}
	for _, routine := range outline.Routines(outline.Scan(file, text)) {
		var contract acsl.Annotation
		for _, comment := range routine.Comments {
			if a, ok := comment.Annotation(); ok && a.Form() == acsl.FormContract {
				contract.Tokens = append(contract.Tokens, a.Tokens...)
			}
		}
		if contract.Tokens != nil {
			byName[routine.Name] = append(byName[routine.Name], writtenContract{routine, contract})
		}
	}
	return byName, nil
}

// checkWords makes the checks that need the contract as it is written.
func (l *linter) checkWords() error {
	for _, written := range l.written {
		vocabulary, err := VocabularyFor(written.routine)
		if err != nil || vocabulary == nil {
			return err
		}
		l.checkMembership(vocabulary, written.routine, written.contract)
		l.checkSeparation(written.contract)
	}
	return nil
}

// checkMembership finds words that are not public, and handles that the contract does not require to be valid.
func (l *linter) checkMembership(vocabulary *Vocabulary, routine outline.Routine, contract acsl.Annotation) {
	for i, token := range contract.Tokens {
		if (contract.TextAt(i+1) == "(" || contract.TextAt(i-1) == "->") && vocabulary.isInternal(token.Text) {
			l.remark(token.Pos, "profile", token.Text+" is internal to the "+vocabulary.Profile+" profile, and may change")
		}
	}
	for _, param := range routine.Params() {
		valid := "valid_" + strings.ToLower(param.Type)
		isPublic := slices.ContainsFunc(vocabulary.Words, func(w acsl.Word) bool { return w.Name == valid && w.Doc != "" })
		if isPublic && !spells(contract, valid, "(", param.Name, ")") &&
			!spells(contract, param.Name, "==", `\null`) && !spells(contract, param.Name, "==", "NULL") {
			l.remark(routine.Head[0].Pos, "profile", "no clause requires "+valid+"("+param.Name+")")
		}
	}
}

// spells reports whether some words stand in a row in an annotation.
func spells(a acsl.Annotation, words ...string) bool {
	for start := range len(a.Tokens) - len(words) + 1 {
		if slices.EqualFunc(a.Tokens[start:start+len(words)], words, func(t acsl.Token, word string) bool { return t.Text == word }) {
			return true
		}
	}
	return false
}

// checkSeparation shows what the contract would say of each aliased call that a separated_ clause excludes.
func (l *linter) checkSeparation(contract acsl.Annotation) {
	for i, token := range contract.Tokens {
		if !strings.HasPrefix(token.Text, "separated_") || contract.TextAt(i+1) != "(" || contract.TextAt(i+3) != "," || contract.TextAt(i+5) != ")" {
			continue
		}
		dropped, kept := contract.TextAt(i+2), contract.TextAt(i+4)
		uses := regexp.MustCompile(`(->|\.|\\)?\b` + regexp.QuoteMeta(dropped) + `\b`)
		var formulas []string
		for _, clause := range l.routine.Contract.Ensures {
			aliased := uses.ReplaceAllStringFunc(clause.Text, func(use string) string {
				if use == dropped {
					return kept
				}
				return use // a member's name
			})
			if clause.File == token.File && aliased != clause.Text {
				formulas = append(formulas, "it would give: "+aliased)
			}
		}
		l.remark(token.Pos, "excluded-aliasing", "this excludes the call in which "+dropped+" is "+kept+"; does the documentation forbid it?", formulas...)
	}
}
