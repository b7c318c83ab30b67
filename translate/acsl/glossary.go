package acsl

import (
	"slices"
	"strings"

	"vcgen/kernel"
)

// Word is a name that a library declares: a predicate, logic function or model field.
type Word struct {
	Name string
	// Signatures are its declarations as written, without their bodies.
	Signatures []string
	// Doc is the text of the /// lines before one of them. It is empty for a word that only the library should use.
	Doc string
}

// Glossary lists the words that a global annotation declares, in order. The comment has its delimiters.
func Glossary(comment string) ([]Word, error) {
	a, err := Lex(comment, kernel.Pos{Line: 1, Col: 1})
	if err != nil || a.Form() != FormGlobal {
		return nil, err
	}
	g := glossary{lines: strings.Split(comment, "\n")}
	g.read(a.Tokens)
	return g.words, nil
}

type glossary struct {
	lines []string
	words []Word
}

func (g *glossary) read(tokens []Token) {
	for _, item := range splitItems(tokens) {
		switch item[0].Text {
		case "axiomatic":
			g.read(axiomaticBody(item))
		case "model":
			open := slices.IndexFunc(item, func(t Token) bool { return t.Text == "{" })
			for _, field := range splitItems(item[open+1 : max(open+1, len(item)-1)]) {
				for _, name := range declaredNames(slices.Concat(item[:1], field)) {
					g.add(strings.TrimPrefix(name, modelPrefix), written(slices.Concat(item[:open+1], field))+" }", field[0].Line)
				}
			}
		case "predicate", "logic", "inductive":
			end := slices.IndexFunc(item, func(t Token) bool { return t.Text == "=" || t.Text == ";" || t.Text == "reads" })
			g.add(declaredNames(item)[0], written(item[:max(end, 0)]), item[0].Line)
		}
	}
}

func (g *glossary) add(name, signature string, line int) {
	i := slices.IndexFunc(g.words, func(w Word) bool { return w.Name == name })
	if i < 0 {
		i, g.words = len(g.words), append(g.words, Word{Name: name})
	}
	doc := ""
	for above := line - 2; above >= 0; above-- {
		text, isDoc := strings.CutPrefix(strings.TrimSpace(g.lines[above]), "///")
		if !isDoc {
			break
		}
		doc = text + doc
	}
	word := &g.words[i]
	word.Signatures = append(word.Signatures, signature)
	if !strings.Contains(word.Doc, strings.TrimSpace(doc)) {
		word.Doc = strings.TrimSpace(word.Doc + doc)
	}
}
