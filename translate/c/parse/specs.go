package parse

import "strings"

// Spec is an annotation comment of an .acsl file, with the prototype that follows it, if one does.
type Spec struct {
	Comment    string
	Start, End int // offsets of the comment's start and of the end of the whole
	// Name is empty if no prototype follows.
	Name      string
	Prototype string
}

// Specs splits the text of an .acsl file without preprocessing it.
func Specs(text string) []Spec {
	var specs []Spec
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case startsComment(text, i):
			end := commentEnd(text, i)
			if end < 0 {
				return specs
			}
			if isAnnotation(text[i:end]) {
				specs = append(specs, Spec{Comment: text[i:end], Start: i, End: end})
			}
			i = end
		case c == '#':
			line, _, _ := strings.Cut(text[i:], "\n")
			i += len(line)
		case isWordByte(c):
			length := strings.IndexByte(text[i:], ';') + 1
			if length == 0 {
				return specs
			}
			if last := len(specs) - 1; last >= 0 && specs[last].Prototype == "" {
				specs[last].setPrototype(text[i:i+length], i+length)
			}
			i += length
		default:
			i++
		}
	}
	return specs
}

func (s *Spec) setPrototype(text string, end int) {
	s.Prototype = text
	if before, _, found := strings.Cut(text, "("); found && !strings.HasPrefix(text, "typedef") {
		s.Name, s.End = lastWord(before), end
	}
}

func lastWord(text string) string {
	text = strings.TrimRight(text, " \t\n")
	start := len(text)
	for start > 0 && isWordByte(text[start-1]) {
		start--
	}
	return text[start:]
}

// Params returns the names of the prototype's parameters, each of which must have one.
func (s *Spec) Params() []string {
	text := withoutComments(s.Prototype)
	var names []string
	depth, start := 0, 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			if depth++; depth == 1 {
				start = i + 1
			}
			continue
		case ')':
			if depth--; depth > 0 {
				continue
			}
		case ',':
			if depth > 1 {
				continue
			}
		default:
			continue
		}
		declarator := text[start:i]
		if end := strings.IndexAny(declarator, "[)"); end >= 0 {
			declarator = declarator[:end]
		}
		if name := lastWord(declarator); name != "" && name != "void" {
			names = append(names, name)
		}
		start = i + 1
	}
	return names
}
