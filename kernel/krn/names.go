package krn

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"vcgen/kernel/term"
)

var (
	plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + identifier + `$`) })
	// builtinName matches the words with a fixed meaning, and the names of bound variables and abbreviations.
	builtinName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(V|L|L2|f32|f64|true|false|any|everything|hidden|lambda|[k$]\d+)$`)
	})
)

// quote spells a name that stands where no term does.
func quote(name string) string {
	if plainName().MatchString(name) && wordKind(name) == "" && name != "forall" && name != "exists" && name != "lambda" {
		return name
	}
	return backquote(name)
}

// quoteInTerm spells a name so that it cannot be taken for a word of the language.
func quoteInTerm(name string) string {
	if _, isOperator := namedOperator(name); isOperator || builtinName().MatchString(name) {
		return backquote(name)
	}
	return quote(name)
}

func backquote(name string) string {
	quoted := strconv.Quote(name)
	return "`" + strings.ReplaceAll(quoted[1:len(quoted)-1], "`", `\x60`) + "`"
}

// namespace keeps apart things that have one name and different sorts.
type namespace struct {
	spelling map[*term.Term]string
	taken    map[string]bool
	order    []*term.Term
}

func newNamespace() *namespace {
	return &namespace{spelling: map[*term.Term]string{}, taken: map[string]bool{}}
}

func (n *namespace) spell(t *term.Term, quote func(string) string) string {
	if n.spelling[t] == "" {
		name := t.Name
		for copies := 2; n.taken[name]; copies++ {
			name = t.Name + "$" + strconv.Itoa(copies)
		}
		n.spelling[t], n.taken[name], n.order = quote(name), true, append(n.order, t)
	}
	return n.spelling[t]
}

var sortNames = sync.OnceValue(func() map[*term.Sort]string {
	names := map[*term.Sort]string{}
	for name, sort := range namedSorts() {
		names[sort] = name
	}
	return names
})

func sortText(s *term.Sort) string {
	switch name, ok := sortNames()[s]; {
	case ok:
		return name
	case s.IsRef:
		return "ref(" + s.Lo.String() + ")"
	case s.Kind == term.KindInt:
		return "int(" + s.Lo.String() + ", " + s.Hi.String() + ")"
	}
	return "map(" + commas(append(each(s.Keys, sortText), sortText(s.Elem))) + ")"
}

func commas(parts []string) string { return strings.Join(parts, ", ") }
