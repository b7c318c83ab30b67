package c

import (
	"io/fs"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/c/parse"
)

// specPrelude returns the declarations that .acsl files may use without including anything. main may be nil.
func (t *translator) specPrelude(main *parse.File, specs []*parse.File) *parse.File {
	needs := func(word string) bool {
		return slices.ContainsFunc(specs, func(spec *parse.File) bool { return parse.Mentions(spec.Text, word) }) &&
			(main == nil || !parse.Mentions(main.Text, word))
	}
	var text strings.Builder
	if slices.ContainsFunc(specs, func(spec *parse.File) bool {
		return strings.Contains(spec.Text, "_MAX") || strings.Contains(spec.Text, "_MIN")
	}) {
		text.WriteString("#ifndef INT_MAX\n#include <limits.h>\n#endif\n")
	}
	if needs("size_t") || needs("NULL") {
		text.WriteString("#ifndef NULL\n#include <stddef.h>\n#endif\n")
	}
	for _, profile := range t.options.Profiles {
		if slices.ContainsFunc(profile.Triggers, needs) {
			text.WriteString(profile.Prelude + "\n")
		}
	}
	return must(t.reader.Add("<prelude>", text.String()))
}

// specFor returns an .acsl file without the contracts that are for other units, whose types this one may lack.
func (t *translator) specFor(main, spec *parse.File, all []*parse.File) *parse.File {
	if len(all) < 2 {
		return spec
	}
	text := []byte(spec.Text)
	specs := parse.Specs(spec.Text)
	for i, s := range specs {
		mentions := func(file *parse.File) bool { return parse.Mentions(file.Text, s.Name) }
		if s.Name == "" || mentions(main) || main == all[0] && !slices.ContainsFunc(all, mentions) {
			continue
		}
		start := s.Start
		for j := i - 1; j >= 0 && specs[j].Prototype == "" && formOf(specs[j].Comment) == acsl.FormContract; j-- {
			start = specs[j].Start
		}
		for at := start; at < s.End; at++ {
			if text[at] != '\n' {
				text[at] = ' '
			}
		}
	}
	return must(t.reader.Add(spec.Path, string(text)))
}

func formOf(comment string) acsl.Form {
	annotation, err := acsl.Lex(comment, kernel.Pos{})
	if err != nil {
		return acsl.FormEmpty
	}
	return annotation.Form()
}

// checkAttachments complains of the contracts in .acsl files whose function no C file declares.
func (t *translator) checkAttachments() {
	if len(t.units) == 0 || t.units[0].main == nil {
		return
	}
	for _, spec := range t.units[0].specFiles {
		var loose []kernel.Diagnostic
		attached := false
		for _, u := range t.units {
			for _, name := range u.order {
				for _, n := range u.entries[name].notes {
					if n.file.Path != spec.Path {
						continue
					}
					if len(t.definers[name]) > 0 || slices.ContainsFunc(t.units, func(other *unit) bool { return other.knows(name, n) }) {
						attached = true
					} else {
						loose = append(loose, *kernel.Errorf(n.pos(), "this contract is attached to nothing: no C file declares %s", name))
					}
				}
			}
		}
		if len(loose) > 0 && !attached {
			panic(&loose[0])
		}
		t.warnings = append(t.warnings, loose...)
	}
}

// knows reports whether the unit has a declaration or a use of a function, apart from one in an .acsl file.
func (u *unit) knows(name string, spec note) bool {
	for _, d := range u.declarators(name) {
		if u.FileOf(d.NameTok()).Path != spec.file.Path {
			return true
		}
	}
	return parse.Mentions(u.main.Text, name)
}

// library is a set of embedded .acsl files, which are split when first needed.
type library struct {
	name      string
	specs     fs.FS
	derive    func(name string) string // may be nil
	contracts map[string]*librarySpec
	logic     []*librarySpec
}

type librarySpec struct {
	parse.Spec
	file *parse.File
}

func (l *library) load() *library {
	if l.contracts != nil || l.specs == nil {
		return l
	}
	l.contracts = map[string]*librarySpec{}
	for _, name := range must(fs.Glob(l.specs, "*.acsl")) {
		file := &parse.File{Path: "<" + l.name + ">/" + name, Text: string(must(fs.ReadFile(l.specs, name))), Library: true}
		for _, spec := range parse.Specs(file.Text) {
			if found := (&librarySpec{spec, file}); spec.Name == "" {
				l.logic = append(l.logic, found)
			} else {
				l.contracts[spec.Name] = found
			}
		}
	}
	return l
}

// libraryAnnotation lexes a library's comment for a unit. The C library's uses no macro, so none of the user's can capture a name.
func (u *unit) libraryAnnotation(l *library, s *librarySpec) acsl.Annotation {
	annotation := must(acsl.Lex(s.Comment, s.file.PosAt(s.Start)))
	if l == u.libc {
		return annotation
	}
	return must(annotation.Expand(u.LibraryMacros()))
}

// useLibrary declares the logic of a library in a unit.
func (u *unit) useLibrary(l *library) {
	if !u.uses.has[l] {
		u.uses.add(l)
		for _, s := range l.load().logic {
			u.logic.DeclareLibrary(u.libraryAnnotation(l, s), &scope{unit: u, inner: u.AST.Scope})
		}
	}
}
