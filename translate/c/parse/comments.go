package parse

import (
	"slices"
	"strings"

	"vcgen/translate/acsl"
)

// commentEnd returns the offset after the comment that starts at text[start], or -1 if it never ends.
func commentEnd(text string, start int) int {
	if text[start+1] == '*' {
		if length := strings.Index(text[start+2:], "*/"); length >= 0 {
			return start + 2 + length + 2
		}
		return -1
	}
	for end := start; ; end++ {
		length := strings.IndexByte(text[end:], '\n')
		if length < 0 {
			return len(text)
		}
		if end += length; text[end-1] != '\\' {
			return end
		}
	}
}

func startsComment(text string, i int) bool {
	return text[i] == '/' && i+1 < len(text) && (text[i+1] == '*' || text[i+1] == '/')
}

// literalEnd returns the offset after the string or character constant at text[start].
// One that is not closed ends with its line, since skipped text may hold a lone quote.
func literalEnd(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			return i
		case text[start]:
			return i + 1
		}
	}
	return len(text)
}

// isAnnotation tells ACSL from the documentation comments that also begin with @.
func isAnnotation(comment string) bool {
	return acsl.IsAnnotation(comment) && !isDocumentation(comment[3:])
}

// isDocumentation recognises Doxygen's group brackets and Sowing's manual pages,
// which open with an optional letter and then "Name - purpose".
func isDocumentation(body string) bool {
	if strings.HasPrefix(body, "{") || strings.HasPrefix(body, "}") {
		return true
	}
	word, rest := cutWord(body)
	if len(word) == 1 && word[0] >= 'A' && word[0] <= 'Z' && body[0] == word[0] {
		return true
	}
	return word != "" && !IsClauseWord(word) && strings.HasPrefix(strings.TrimLeft(rest, " \t"), "-")
}

// IsClauseWord reports whether an annotation may begin with word.
func IsClauseWord(word string) bool {
	return slices.Contains([]string{
		"requires", "ensures", "assigns", "assert", "check", "admit", "loop", "ghost", "behavior", "predicate",
		"logic", "lemma", "axiom", "axiomatic", "inductive", "decreases", "terminates", "exits", "frees", "allocates",
	}, word)
}

// isNearAnnotation recognises a comment such as "/* @ ensures" or "/**@ requires".
func isNearAnnotation(comment string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(comment[2:], " \t\n*/"), "@")
	if !found {
		return false
	}
	word, _ := cutWord(rest)
	return IsClauseWord(word)
}

// withoutComments returns a directive as one line, with a blank for each comment.
func withoutComments(directive string) string {
	directive = strings.ReplaceAll(directive, "\\\n", "")
	var out strings.Builder
	for i := 0; i < len(directive); {
		next := i + 1
		switch {
		case startsComment(directive, i):
			if next = commentEnd(directive, i); next < 0 {
				next = len(directive)
			}
			out.WriteByte(' ')
		case directive[i] == '"' || directive[i] == '\'':
			next = literalEnd(directive, i)
			fallthrough
		default:
			out.WriteString(directive[i:next])
		}
		i = next
	}
	return out.String()
}
