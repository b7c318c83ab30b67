package acsl

import (
	"bytes"
	"slices"
	"strings"
)

// Form says what an annotation annotates, and so which method of [Unit] takes it.
type Form uint8

// The forms.
const (
	FormEmpty     Form = iota // nothing but blanks and comments
	FormContract              // Unit.Contract. An annotation with an unknown first word has this form too, and fails there.
	FormLoop                  // Unit.Loop
	FormStatement             // Unit.Statements
	FormGlobal                // Unit.Declare or Unit.DeclareLibrary
	FormInvariant             // Unit.Invariants
	FormGhost                 // GhostCode
)

// clauseForms maps the word that starts a clause or declaration to the form of its annotation.
var clauseForms = map[string]Form{
	"requires": FormContract, "ensures": FormContract, "assigns": FormContract, "assumes": FormContract,
	"behavior": FormContract, "complete": FormContract, "disjoint": FormContract, "terminates": FormContract,
	"decreases": FormContract, "exits": FormContract, "allocates": FormContract, "frees": FormContract,
	"breaks": FormContract, "continues": FormContract, "returns": FormContract, "signals": FormContract, "pure": FormContract,
	"loop": FormLoop, "invariant": FormInvariant, "ghost": FormGhost,
	"assert": FormStatement, "check": FormStatement, "admit": FormStatement, "calls": FormStatement,
	"predicate": FormGlobal, "logic": FormGlobal, "lemma": FormGlobal, "axiom": FormGlobal, "axiomatic": FormGlobal,
	"inductive": FormGlobal, "type": FormGlobal, "model": FormGlobal, "global": FormGlobal, "volatile": FormGlobal,
	"strategy": FormGlobal, "proof": FormGlobal,
}

// modalWords are those that check and admit may precede.
var modalWords = []string{"requires", "ensures", "exits", "loop", "invariant", "lemma"}

// keywordIndex returns the index of the word that says what the first clause is.
func keywordIndex(tokens []Token) int {
	i := 0
	if textAt(tokens, 0) == "for" {
		i = slices.IndexFunc(tokens, func(t Token) bool { return t.Text == ":" }) + 1
	}
	mode := textAt(tokens, i)
	if (mode == "check" || mode == "admit") && slices.Contains(modalWords, textAt(tokens, i+1)) && textAt(tokens, i+2) != ":" {
		i++
	}
	return i
}

// Form classifies an annotation by its first words.
func (a Annotation) Form() Form {
	if len(a.Tokens) == 0 {
		return FormEmpty
	}
	if form, known := clauseForms[textAt(a.Tokens, keywordIndex(a.Tokens))]; known {
		return form
	}
	return FormContract
}

// Group recuts neighbouring annotations so that each has one form. It joins those that continue one
// another, such as a run of //@ lines, parts a comment where its clauses change form, and drops empty ones.
func Group(run []Annotation) []Annotation {
	var groups []Annotation
	var ends itemEnds
	current := FormEmpty
	for _, a := range run {
		if current == FormGhost {
			current, ends = FormEmpty, itemEnds{}
		}
		start := 0
		extend := func(end int) { // the last group, which shares the tokens of a unless it spans several annotations
			if start < end {
				last := &groups[len(groups)-1]
				if last.Tokens == nil {
					last.Tokens = a.Tokens[start:end:end]
				} else {
					last.Tokens = append(last.Tokens, a.Tokens[start:end]...)
				}
			}
			start = end
		}
		for i, token := range a.Tokens {
			rest := Annotation{Pos: token.Pos, Tokens: a.Tokens[i:]}
			if _, isKeyword := clauseForms[token.Text]; !ends.open && current != FormGhost && (current == FormEmpty || isKeyword || token.Text == "for") &&
				rest.Form() != current {
				if extend(i); i == 0 {
					rest.Pos = a.Pos
				}
				groups, current = append(groups, Annotation{Pos: rest.Pos, ahead: a.ahead}), rest.Form()
			}
			ends.after(token.Text)
		}
		extend(len(a.Tokens))
	}
	return groups
}

// itemEnds finds where clauses and declarations end, without parsing them.
type itemEnds struct {
	open    bool // an item has started
	braced  bool // it ends with its closing brace
	sawBody bool
	depth   int
	binders int // the semicolons that binders still own
}

// after takes the next token, and reports whether that ends an item.
func (e *itemEnds) after(text string) bool {
	if !e.open {
		*e = itemEnds{open: true, braced: text == "axiomatic" || text == "inductive" || text == "model"}
	}
	switch text {
	case "{":
		e.depth++
	case "}":
		e.depth--
		e.open = !e.braced || e.depth > 0 || !e.sawBody
	case `\forall`, `\exists`, `\lambda`, `\let`:
		if e.depth == 0 {
			e.binders++
		}
	case ";":
		if e.depth == 0 {
			e.binders--
			e.open = e.binders >= 0
		}
		e.sawBody = true
	case "axiomatic", "model":
		e.sawBody = true // unlike inductive, they have no braces around labels
	}
	return !e.open
}

// splitItems cuts tokens into declarations.
func splitItems(tokens []Token) [][]Token {
	var items [][]Token
	var ends itemEnds
	start := 0
	for i, token := range tokens {
		if ends.after(token.Text) || i == len(tokens)-1 {
			if i > start || token.Text != ";" {
				items = append(items, tokens[start:i+1])
			}
			start = i + 1
		}
	}
	return items
}

// openNested turns each /@ into /*@. That takes a byte, which the nearest blank gives up.
func openNested(text []byte) {
	for i := 0; i+1 < len(text); i++ {
		if text[i] != '/' || text[i+1] != '@' || (i > 0 && text[i-1] == '/') {
			continue
		}
		if i+2 < len(text) && text[i+2] == ' ' {
			copy(text[i:], "/*@")
		} else if blank := bytes.LastIndexAny(text[:i], " \t"); blank >= 0 {
			spare := blank
			if pair := bytes.LastIndex(text[:i], []byte("  ")); pair >= 0 && blank != i-1 {
				spare = pair // a lone blank may part two words
			}
			copy(text[spare:], text[spare+1:i])
			copy(text[i-1:], "/*@")
		}
	}
}

var ghostMarks = strings.NewReplacer("@/", "*/", `\ghost`, "      ")

// GhostCode returns the source code in a ghost comment, to be put in its stead. Delimiters, the
// keyword, \ghost and leading @ become blanks, so the length in bytes is kept; /@ @/ become annotation comments.
func GhostCode(comment string) (code string, isGhost bool) {
	if !IsAnnotation(comment) {
		return "", false
	}
	s := scanner{text: comment[len("/*@"):]}
	s.skipBlanks()
	if s.text[:wordLength(s.text)] != "ghost" {
		return "", false
	}
	text := []byte(comment)
	start, end := len(comment)-len(s.text)+len("ghost"), len(text)
	if comment[1] == '*' && strings.HasSuffix(comment[start:], "*/") {
		end = max(start, len(strings.TrimRight(comment[:end-len("*/")], "@")))
	}
	leading := false
	for i, c := range text {
		switch {
		case c == '\n':
			leading = true
		case i < start || i >= end || (leading && c == '@' && !strings.HasPrefix(comment[i:], "@/")):
			text[i] = ' '
		case c != ' ' && c != '\t':
			leading = false
		}
	}
	openNested(text)
	return ghostMarks.Replace(string(text)), true
}
