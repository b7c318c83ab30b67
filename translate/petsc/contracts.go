package petsc

import (
	"io/fs"
	"strings"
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

// Contracts returns the embedded contracts, by topic.
func Contracts() []Contract {
	var all []Contract
	for _, text := range specTexts() {
		for _, paragraph := range strings.Split(text, "\n\n") {
			lines := strings.Split(strings.TrimSpace(paragraph), "\n")
			prototype := lines[len(lines)-1]
			head, _, isPrototype := strings.Cut(prototype, "(")
			if summary, ok := strings.CutPrefix(lines[0], "// "); ok && isPrototype && strings.HasSuffix(prototype, ");") {
				all = append(all, Contract{head[strings.LastIndexAny(head, " *")+1:], summary, prototype, strings.Join(lines, "\n") + "\n"})
			}
		}
	}
	return all
}

// Vocabulary returns the ACSL that defines valid_vec and the other words of the profile.
func Vocabulary() string {
	text, _ := embedded.ReadFile("specs/profile.acsl") // the file is embedded
	return string(text)
}

func specTexts() []string {
	names, _ := fs.Glob(embedded, "specs/*.acsl") // the pattern is well formed
	texts := make([]string, len(names))
	for i, name := range names {
		text, _ := embedded.ReadFile(name)
		texts[i] = string(text)
	}
	return texts
}
