package main

import (
	"regexp"
	"strconv"
	"strings"

	"vcgen/report"
)

// token is a word or operator of C or C#, outside comments, literals and directives.
type token struct {
	text      string
	offset    int
	line, col int
}

var lexeme = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|#[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` +
	`[0-9][\w.]*|\w+|->|=>|\+\+|--|&&|\|\||<<=?|>>=?|[-+*/%<>=!&|^]=?|\S`)

func tokenize(text string) []token {
	var tokens []token
	line, counted := 1, 0
	for _, span := range lexeme.FindAllStringIndex(text, -1) {
		word := text[span[0]:span[1]]
		line, counted = line+strings.Count(text[counted:span[0]], "\n"), span[0]
		if !strings.ContainsAny(word[:1], `#"'`) && !strings.HasPrefix(word, "//") && !strings.HasPrefix(word, "/*") {
			tokens = append(tokens, token{word, span[0], line, span[0] - strings.LastIndexByte(text[:span[0]], '\n')})
		}
	}
	return tokens
}

// body returns the tokens of the function that is named at a place: a block, or an expression after =>.
func body(tokens []token, at report.Place) []token {
	start, depth := -1, 0
	for i, t := range tokens {
		if t.line < at.Line || t.line == at.Line && t.col < at.Col {
			continue
		}
		if start < 0 && (t.text == "class" || t.text == "struct" && strings.HasSuffix(at.File, ".cs")) {
			return nil // an implicit constructor
		}
		if start < 0 && (t.text == "{" || t.text == "=>") {
			start = i
		}
		switch t.text {
		case "{":
			depth++
		case "}":
			depth--
		}
		if depth <= 0 && (t.text == "}" || t.text == ";") {
			if start < 0 {
				return nil
			}
			return tokens[start:i]
		}
	}
	return nil
}

var swaps = map[string]string{
	"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "&&": "||", "||": "&&",
	"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "++": "--", "--": "++", "+=": "-=", "-=": "+=", "*=": "+=",
	"<<": ">>", ">>": "<<", "&": "|", "|": "&", "^": "|",
	"true": "false", "false": "true", "break": "continue", "continue": "break",
}

var integer = regexp.MustCompile(`^([1-9][0-9]{0,8}|0)([uUlL]*)$`)

// replacement returns what a mutant has in place of a token, or "" if the token is left alone.
func replacement(text string) string {
	if parts := integer.FindStringSubmatch(text); parts != nil {
		n, _ := strconv.Atoi(parts[1]) // the pattern admits only numbers that fit
		return strconv.Itoa(n+1) + parts[2]
	}
	return swaps[text]
}
