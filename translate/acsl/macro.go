package acsl

import (
	"slices"
	"strconv"
	"strings"
)

// Macro is a definition of the C preprocessor.
type Macro struct {
	IsFunction bool
	Params     []string // a variadic macro's last one is "__VA_ARGS__"
	Body       string
}

const (
	variadicParam = "__VA_ARGS__"
	// maxExpansion bounds the tokens that the macros of one annotation may produce.
	maxExpansion = 1 << 20
)

// Expand replaces macros. Their tokens take the place of the use. Clause keywords are left alone.
func (a Annotation) Expand(macro func(name string) (Macro, bool)) (expanded Annotation, err error) {
	defer catch(&err)
	e := expander{macro: macro}
	if !slices.ContainsFunc(a.Tokens, func(token Token) bool { _, found := e.lookup(token); return found }) {
		return a, nil
	}
	tokens := make([]macroToken, len(a.Tokens))
	for i, token := range a.Tokens {
		tokens[i].Token = token
		if isClauseKeyword(a.Tokens, i) {
			tokens[i].hidden = &hiddenName{name: token.Text}
		}
	}
	expanded = Annotation{Pos: a.Pos, Tokens: make([]Token, 0, len(tokens))}
	for _, token := range e.expand(tokens, 0) {
		expanded.Tokens = append(expanded.Tokens, token.Token)
	}
	return expanded, nil
}

func isClauseKeyword(tokens []Token, i int) bool {
	if _, known := clauseForms[tokens[i].Text]; !known {
		return false
	}
	return i == 0 || slices.Contains([]string{";", ":", "{", "}", "loop", "check", "admit"}, tokens[i-1].Text)
}

// macroToken is a token with the macros that made it, which it may not call again.
type macroToken struct {
	Token
	hidden *hiddenName
}

type hiddenName struct {
	name  string
	outer *hiddenName
}

func (h *hiddenName) has(name string) bool {
	for ; h != nil; h = h.outer {
		if h.name == name {
			return true
		}
	}
	return false
}

type expander struct {
	macro    func(name string) (Macro, bool)
	produced int
}

func (e *expander) lookup(token Token) (Macro, bool) {
	if token.kind != tokenWord || token.Text[0] == '\\' {
		return Macro{}, false
	}
	return e.macro(token.Text)
}

func (e *expander) expand(tokens []macroToken, depth int) []macroToken {
	pending := slices.Clone(tokens) // a stack, so that an expansion is scanned again with what follows it
	slices.Reverse(pending)
	out := make([]macroToken, 0, len(tokens))
	for len(pending) > 0 {
		use := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		macro, found := e.lookup(use.Token)
		if !found || use.hidden.has(use.Text) || (macro.IsFunction && (len(pending) == 0 || pending[len(pending)-1].Text != "(")) {
			out = append(out, use)
			continue
		}
		if depth > maxNesting {
			fail(use.Pos, "macro calls nest more than %d deep", maxNesting)
		}
		var args [][]macroToken
		if macro.IsFunction {
			args, pending = takeArguments(&use, macro, pending)
		}
		for _, token := range slices.Backward(e.substitute(use, macro, args, depth)) {
			pending = append(pending, token)
		}
	}
	return out
}

// takeArguments pops a parenthesised argument list, and adds its text to what the use shows.
func takeArguments(use *macroToken, macro Macro, pending []macroToken) (args [][]macroToken, rest []macroToken) {
	variadic := len(macro.Params) > 0 && macro.Params[len(macro.Params)-1] == variadicParam
	args = make([][]macroToken, 1)
	taken, depth := []Token{use.Token}, 0
	for {
		if len(pending) == 0 {
			fail(use.Pos, "the call of macro %s is not closed", use.Text)
		}
		token := pending[len(pending)-1]
		pending, taken = pending[:len(pending)-1], append(taken, token.Token)
		if token.Text == ")" {
			if depth--; depth == 0 {
				break
			}
		}
		switch {
		case token.Text == "," && depth == 1 && (!variadic || len(args) < len(macro.Params)):
			args = append(args, nil)
		case depth > 0:
			args[len(args)-1] = append(args[len(args)-1], token)
		}
		if token.Text == "(" {
			depth++
		}
	}
	use.shown = written(taken)
	switch {
	case len(macro.Params) == 0 && len(args) == 1 && len(args[0]) == 0:
		args = nil
	case variadic && len(args) == len(macro.Params)-1:
		args = append(args, nil)
	case len(args) != len(macro.Params):
		fail(use.Pos, "macro %s takes %d arguments, not %d", use.Text, len(macro.Params), len(args))
	}
	return args, pending
}

func (e *expander) substitute(use macroToken, macro Macro, args [][]macroToken, depth int) []macroToken {
	body := lexAt(macro.Body, use.Token)
	hidden := &hiddenName{use.Text, use.hidden}
	expanded := make([][]macroToken, len(args))
	var out []macroToken
	previous := 0 // how many tokens the left operand of ## gave
	for i := 0; i < len(body); i++ {
		if body[i].Text == "##" {
			continue
		}
		pasted := textAt(body, i-1) == "##"
		piece := []macroToken{{body[i], hidden}}
		switch param := slices.Index(macro.Params, body[i].Text); {
		case body[i].Text == "#" && slices.Contains(macro.Params, textAt(body, i+1)):
			i++
			piece[0].kind, piece[0].Text = tokenString, quoteTokens(args[slices.Index(macro.Params, body[i].Text)])
		case param >= 0 && (pasted || textAt(body, i+1) == "##"):
			piece = args[param]
		case param >= 0:
			if expanded[param] == nil {
				expanded[param] = e.expand(args[param], depth+1)
			}
			piece = expanded[param]
		}
		if size := len(piece); pasted && previous > 0 && size > 0 {
			joined := lexAt(out[len(out)-1].Text+piece[0].Text, use.Token)
			out, piece = out[:len(out)-1], piece[1:]
			for _, token := range joined {
				out = append(out, macroToken{token, hidden})
			}
		} else if size > 0 || !pasted {
			previous = size
		}
		out = append(out, piece...)
		if e.produced += len(piece) + 1; e.produced > maxExpansion {
			fail(use.Pos, "macros expand to more than %d tokens", maxExpansion)
		}
	}
	for i := range out {
		out[i].shown = ""
		if !out[i].hidden.has(use.Text) {
			out[i].hidden = &hiddenName{use.Text, out[i].hidden}
		}
	}
	if len(out) > 0 {
		out[0].shown, out[0].spaced = use.shown, use.spaced
	}
	return out
}

// lexAt reads text that a macro made, and puts it all at the place of the use.
func lexAt(text string, use Token) []Token {
	a, err := Lex(" "+text, use.Pos)
	if err != nil {
		fail(use.Pos, "macro %s does not expand to ACSL", use.Text)
	}
	for i := range a.Tokens {
		a.Tokens[i].Pos = use.Pos
	}
	return a.Tokens
}

func quoteTokens(tokens []macroToken) string {
	var text strings.Builder
	for i, token := range tokens {
		if i > 0 && token.spaced {
			text.WriteByte(' ')
		}
		text.WriteString(token.Text)
	}
	return strconv.Quote(text.String())
}
