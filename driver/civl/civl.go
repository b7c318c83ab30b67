package civl

import (
	_ "embed" // for the model
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"vcgen/driver/internal/code"
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/petsc"
	"vcgen/translate/source"
)

//go:embed model.h
var model string

const oneHandleType = "#include <civlc.cvh>\n#define _p_Vec _p_Mat\n#define _p_PetscObject _p_Mat\n"

// Case is a part of a routine's inputs that gets a driver.
type Case struct {
	Proc *kernel.Proc
	// Name is the driver's file name, with no extension.
	Name string
	// Parts hold together: one case of each of the procedure's splits.
	Parts []kernel.Case
	// Bound is the greatest number of rows, columns or elements.
	Bound int
	// Violates says that CIVL is expected to report a violation.
	Violates bool
}

// Write returns a driver for each case, all that the drivers include, and a Makefile that runs them.
// The sources are the run's C files.
func Write(prog *kernel.Program, cases []Case, sources []string) (files []code.File, err error) {
	defer catch(&err)
	l := newLibrary()
	in := &inliner{petsc.Profile().Headers, map[string]bool{}}
	headers, _ := in.embedded("petsc.h")
	var includes []string
	for i, path := range sources {
		includes = append(includes, fmt.Sprintf("source%d.c", i+1))
		files = append(files, code.File{Name: includes[i], Text: "// A copy of " + code.Comment(path) + "\n" + in.file(path)})
	}
	var standIns code.Writer
	for _, callee := range assumedBy(prog, cases) {
		(&compiler{library: l, routine: l.routine(callee), w: &standIns, moment: 1}).standIn()
	}
	files = append(files, code.File{Name: "petsc.cvh", Text: oneHandleType + headers + "\n" + model + "\n// The routines that are called, from their contracts.\n\n" + standIns.String()})
	for _, each := range cases {
		c := &compiler{library: l, routine: l.routine(each.Proc), w: &code.Writer{}}
		c.driver(each, includes)
		files = append(files, code.File{Name: each.Name + ".cvl", Text: c.w.String()})
	}
	return append(files, code.File{Name: "Makefile", Text: makefile(cases)}), nil
}

var (
	include    = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"].*$`)
	pragmaOnce = regexp.MustCompile(`(?m)^#pragma once\n`)
)

// inliner puts headers in place of their #include lines, once each, so that the drivers need no
// other file. CIVL has an mpi.h of its own, and would take a program that includes it for a parallel one.
type inliner struct {
	profile fs.FS
	seen    map[string]bool
}

// embedded returns one of the profile's slim headers. It reports false if there is none of that name.
func (in *inliner) embedded(name string) (string, bool) {
	text, err := fs.ReadFile(in.profile, name)
	if err != nil || in.seen[name] {
		return "", err == nil
	}
	in.seen[name] = true
	return in.expand(string(text), ""), true
}

func (in *inliner) file(path string) string {
	if in.seen[path] {
		return ""
	}
	in.seen[path] = true
	text, err := source.Read(path)
	check(err)
	return in.expand(text, filepath.Dir(path))
}

func (in *inliner) expand(text, dir string) string {
	return include.ReplaceAllStringFunc(pragmaOnce.ReplaceAllString(text, ""), func(line string) string {
		match := include.FindStringSubmatch(line)
		if strings.HasPrefix(match[2], "petsc/private/") { // the model has the members
			return ""
		}
		if header, ok := in.embedded(match[2]); ok {
			return header
		}
		if match[1] == `"` {
			return in.file(filepath.Join(dir, match[2]))
		}
		return line
	})
}

// assumedBy returns the routines with a contract that the cases may call, and that the sources do not define.
func assumedBy(prog *kernel.Program, cases []Case) (assumed []*kernel.Proc) {
	seen := map[*kernel.Proc]bool{nil: true}
	var visit func(proc *kernel.Proc)
	visit = func(proc *kernel.Proc) {
		if seen[proc] {
			return
		}
		seen[proc] = true
		switch written := proc.Contract != nil && proc.Contract.File != ""; {
		case written && strings.HasPrefix(proc.Contract.File, "<libc>"): // CIVL has its own
		case written && proc.Contract.Collective != nil && len(proc.Contract.Collective.Exchanged) > 0: // a reduction, which the model has
		case written && (!proc.HasBody || isEmbedded(proc.File)):
			if !slices.ContainsFunc(assumed, func(other *kernel.Proc) bool { return other.Name == proc.Name }) {
				assumed = append(assumed, proc)
			}
		case !proc.HasBody:
			refuse(proc.Pos, "a call of %s, which has neither a body nor a contract", proc.Name)
		}
		kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
			if call, ok := stmt.(*kernel.Call); ok {
				visit(prog.Proc(call.Callee))
			}
		})
	}
	for _, each := range cases {
		visit(each.Proc)
	}
	return assumed
}

// driver writes the program that checks one case.
func (c *compiler) driver(each Case, includes []string) {
	w := c.w
	w.Line("// Checks %s against its contract, on one rank and up to a size.", code.Comment(c.routine.name))
	for _, part := range each.Parts {
		w.Line("// Case: %s", code.Comment(part.Label))
	}
	for _, file := range append([]string{"petsc.cvh"}, includes...) {
		w.Line(`#include "%s"`, file)
	}
	w.Line("\n$input int BOUND = %d;\n", each.Bound)
	w.Block("int main(void)", func() {
		frees := c.inputs(each)
		for _, t := range c.routine.terms("requires") {
			c.claims(t, scope{}, c.assume)
		}
		w.Line("int inputs = vc_count;")
		frees = append(frees, c.remember(func(param) bool { return true })...)
		var names []string
		for _, p := range c.params {
			names = append(names, p.name)
		}
		call := fmt.Sprintf("%s(%s);", c.routine.name, strings.Join(names, ", "))
		if c.result != "void" {
			call = c.result + " vc_result = " + call
		}
		w.Lines([]string{"", call, ""})
		c.assert("ensures")
		c.checkFrame()
		w.Lines(append(frees, "vc_free_all();"))
	})
}

// fixedBy returns, by name, the expressions that a case gives to parameters.
func (c *compiler) fixedBy(each Case) map[string]string {
	names, leaves := map[*term.Term]string{}, each.Proc.Params
	for _, p := range c.params {
		if names[leaves[0]], leaves = p.name, leaves[1:]; holdsAddress(p.typ) {
			leaves = leaves[1:] // its offset
		}
	}
	fixed := map[string]string{}
	for _, part := range each.Parts {
		for _, cond := range term.Conjuncts(part.Cond) {
			if cond.Op != term.OpEq {
				continue
			}
			if value := cond.Args[1]; value.IsLiteral() {
				fixed[names[cond.Args[0]]] = value.String()
			} else {
				fixed[names[cond.Args[0]]] = names[value]
			}
		}
	}
	return fixed
}

// arbitrary returns a statement that gives a place each value of its type, within the bound.
func arbitrary(place, typ string) string {
	switch typ {
	case "Vec":
		return place + " = vc_new($choose_int(BOUND + 1), 1, 0);"
	case "Mat":
		return place + " = vc_new($choose_int(BOUND + 1), $choose_int(BOUND + 1), $choose_int(2));"
	case "PetscBool":
		return place + " = $choose_int(2);"
	case "PetscInt", "PetscInt64", "PetscCount", "int", "long":
		return place + " = $choose_int(BOUND + 2) - 1;"
	}
	return "$havoc(&" + place + ");"
}

// inputs declares the parameters, with the pointers last, since their lengths depend on the others.
// It returns the statements that free them.
func (c *compiler) inputs(each Case) (frees []string) {
	fixed := c.fixedBy(each)
	for _, p := range c.params {
		if typ := strings.TrimPrefix(p.typ, "const "); fixed[p.name] != "" {
			c.w.Line("%s %s = %s;", typ, p.name, fixed[p.name])
		} else if !p.isPointer() {
			c.w.Line("%s %s; %s", typ, p.name, arbitrary(p.name, typ))
			if p.isHandle() && comparesWithNull(&acsl.Tree{Args: c.routine.terms("requires")}, p.name) {
				c.w.Line("if ($choose_int(2) == 1) %s = NULL;", p.name)
			}
		}
	}
	for _, p := range c.params {
		if length := c.length(p); p.isPointer() && length != "" {
			c.w.Line("%s *%s = (%[1]s *)malloc(%[3]s * sizeof(%[1]s));", p.element(), p.name, length)
			// An array of integers is data, and not sizes.
			element := "$havoc(&" + p.name + "[k]);"
			if holdsAddress(p.element()) {
				element = arbitrary(p.name+"[k]", p.element())
			}
			c.w.Line("for (int k = 0; k < %s; k++) %s", length, element)
			frees = append(frees, "free("+p.name+");")
		}
	}
	return frees
}

func comparesWithNull(t *acsl.Tree, name string) bool {
	if t == nil {
		return false
	}
	has := func(text string) bool {
		return slices.ContainsFunc(t.Args, func(arg *acsl.Tree) bool { return arg != nil && arg.Text == text })
	}
	return (has(name) && has(`\null`)) || slices.ContainsFunc(t.Args, func(arg *acsl.Tree) bool { return comparesWithNull(arg, name) })
}

// checkFrame copies what the frame admits into the snapshot, which must then equal the state.
func (c *compiler) checkFrame() {
	locations := c.routine.terms("assigns")
	if len(locations) == 0 {
		return
	}
	for _, location := range locations {
		c.places(location, scope{}, func(place *acsl.Tree, s scope) {
			now := c.term(place, s)
			s.old = true
			c.w.Line("%s = %s;", c.term(place, s), now)
		})
	}
	for _, p := range c.params {
		if p.isPointer() {
			c.w.Line(`for (int k = 0; k < %s; k++) $assert(%s[k] == old_%[2]s[k], "a write is outside the frame\n");`, c.length(p), p.name)
		}
	}
	c.w.Line("vc_check_inputs(inputs);")
}

// makefile reads CIVL's output, since it exits with 0 on a violation and even on a syntax error.
func makefile(cases []Case) string {
	var text strings.Builder
	var names []string
	for _, each := range cases {
		names = append(names, each.Name)
	}
	fmt.Fprintf(&text, `# Runs each driver in CIVL, and checks that the result is the one that vcgen expects.
CIVL ?= civl
PASS = All errors marked with '+' are absent
VIOLATION = The program MAY NOT be correct

all: %s
.PHONY: all %[1]s
`, strings.Join(names, " "))
	for _, each := range cases {
		expected, word := "PASS", "no violation"
		if each.Violates {
			expected, word = "VIOLATION", "a violation"
		}
		fmt.Fprintf(&text, "\n%s:\n\t$(CIVL) verify $@.cvl > $@.log 2>&1\n\t@grep -qF \"$(%s)\" $@.log || { echo \"$@: expected %s; see $@.log\"; exit 1; }\n\t@echo \"$@: %[3]s, as expected\"\n",
			each.Name, expected, word)
	}
	return text.String()
}
