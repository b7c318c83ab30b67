package driver

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/c"
	"vcgen/verify/refute"
)

// trapped are the faults of C that stop a program which is built with the sanitizers.
var trapped = []kernel.Kind{
	c.KindOverflow, c.KindIndexOverflow, c.KindDivision, c.KindShift, c.KindFloatToInteger, c.KindNull, c.KindDangling, c.KindBounds,
	c.KindAlignment, c.KindReadOnly, c.KindFree, c.KindArraySize, c.KindUnreachable,
}

// cStager builds a C function's input from the scene of a counterexample.
type cStager struct {
	kernel.Stage
	proc    *kernel.Proc
	example *refute.Counterexample
	callee  string
	// names has the variable for each object, and others that for each handle which a run holds as plain memory.
	names, others map[int64]string
	// objects are the vectors and matrices, whose entries are fetched after the call.
	objects []kernel.Object
}

// maxBlock is the largest block that a replay allocates.
const maxBlock = 1 << 30

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

func newCStager(prog *kernel.Program, proc *kernel.Proc, example *refute.Counterexample) *cStager {
	s := &cStager{proc: proc, example: example, callee: proc.Name, names: map[int64]string{}, others: map[int64]string{}}
	if proc.Name == "main" {
		s.callee = renamedMain
	}
	s.Read, s.Sees = s.read, func(kind kernel.Kind) bool { return slices.Contains(trapped, kind) }
	if slices.ContainsFunc(example.Scene.Objects, isHandle) || prog.IsGlobal(kernel.Ranks) {
		s.Dialect, s.Sees = kernel.PETSc, petscSees
	}
	return s
}

// build writes the statements of the stage.
func (s *cStager) build() error {
	if err := s.reproducible(); err != nil {
		return err
	}
	if s.Dialect == kernel.PETSc {
		s.makeOtherHandles()
	}
	objects := slices.DeleteFunc(slices.Clone(s.example.Scene.Objects), func(object kernel.Object) bool { return s.others[object.Block] != "" })
	for _, object := range objects {
		if err := s.declare(object); err != nil {
			return err
		}
	}
	for _, object := range objects {
		s.fill(object)
	}
	var arguments []string
	for _, input := range s.example.Scene.Inputs {
		if input.Global {
			s.assign(input.Name, input, true)
		} else {
			s.parameter(input)
			arguments = append(arguments, input.Name)
		}
	}
	call := fmt.Sprintf("%s(%s);", s.callee, strings.Join(arguments, ", "))
	if len(s.proc.Results) > 0 {
		call = "__auto_type vc_result = " + call
	}
	s.Call = append([]string{call}, s.fetchEntries()...)
	return nil
}

// reproducible checks that a native run can go as the counterexample's did.
func (s *cStager) reproducible() error {
	for _, callee := range s.example.Assumed {
		if !callee.HasBody && !strings.HasPrefix(contractFile(callee), "<") {
			return fmt.Errorf("the run calls %s, which has no body", callee.Name)
		}
	}
	if len(s.example.Events) > 0 {
		return fmt.Errorf("the fault shows only if %s", s.example.Events[0])
	}
	for _, input := range s.example.Scene.Inputs {
		if !identifier.MatchString(input.Name) {
			return fmt.Errorf("%s cannot be set from outside", input.Name)
		}
	}
	return nil
}

func contractFile(proc *kernel.Proc) string {
	if proc.Contract != nil {
		return proc.Contract.File
	}
	return proc.File
}

func (s *cStager) setup(format string, args ...any) {
	s.Setup = append(s.Setup, fmt.Sprintf(format, args...))
}

// declarable returns a type in a form that can stand before a name.
func declarable(typ string) string {
	if strings.ContainsAny(typ, "([") {
		return "__typeof__(" + typ + ")"
	}
	return typ
}

func declaration(typ, name string) string {
	if typ = declarable(typ); strings.HasSuffix(typ, "*") {
		return typ + name
	}
	return typ + " " + name
}

func (s *cStager) declare(object kernel.Object) error {
	name := fmt.Sprintf("object%d", len(s.names)+1)
	switch {
	case s.names[object.Block] != "":
		return nil
	case isHandle(object):
		s.names[object.Block] = name
		return s.makeHandle(name, object)
	case object.Name != "":
		name = "&" + object.Name
	case object.Size > maxBlock:
		return errors.New("the input is too large")
	default:
		s.setup("%s = vc_block(%d);", declaration(declarable(object.Type)+" *", name), object.Size)
	}
	s.names[object.Block] = name
	return nil
}

// A block with more scalars than this has only those set that are not zero.
const shortBlock = 8

// elements returns an expression for the first element that an object lists.
func (s *cStager) elements(object kernel.Object) string {
	name := s.names[object.Block]
	if object.Name == "" && object.Parts[0].Offset == 0 {
		return name
	}
	return fmt.Sprintf("((%s *)((char *)%s + %d))", declarable(object.Type), name, object.Parts[0].Offset)
}

func (s *cStager) fill(object kernel.Object) {
	if isHandle(object) || object.Name != "" || len(object.Parts) == 0 {
		return
	}
	count := 0
	eachScalar("", kernel.Binding{Parts: object.Parts}, func(string, kernel.Binding) { count++ })
	s.assign(s.elements(object), kernel.Binding{Parts: object.Parts}, count <= shortBlock)
}

// eachScalar visits the scalars of a value, each with its path.
func eachScalar(path string, b kernel.Binding, visit func(path string, scalar kernel.Binding)) {
	if len(b.Parts) == 0 || b.Target != nil {
		visit(path, b)
		return
	}
	for _, part := range b.Parts {
		if part.Name == "" || strings.HasPrefix(part.Name, "[") {
			eachScalar(path+part.Name, part, visit)
		} else {
			eachScalar(path+"."+part.Name, part, visit)
		}
	}
}

func (s *cStager) assign(place string, b kernel.Binding, zerosToo bool) {
	eachScalar(place, b, func(path string, scalar kernel.Binding) {
		if value := s.value(scalar); value != "" && (zerosToo || value != "0") {
			s.setup("%s = %s;", path, value)
		}
	})
}

func (s *cStager) parameter(b kernel.Binding) {
	var parts []string
	eachScalar("", b, func(path string, scalar kernel.Binding) {
		if value := s.value(scalar); path == "" {
			parts = append(parts, cmp.Or(value, "{}"))
		} else if value != "" {
			parts = append(parts, path+" = "+value)
		}
	})
	value := strings.Join(parts, ", ")
	switch {
	case len(b.Parts) == 0:
	case b.Target == nil:
		value = "{" + value + "}"
	case b.Parts[0].Type == "Vec" || b.Parts[0].Type == "Mat":
		value = s.handleArray(b)
	}
	s.setup("%s = %s;", declaration(b.Type, b.Name), value)
}

var numberSpellings = strings.NewReplacer(
	"NAN", "(0.0 / 0.0)", "INFINITY", "(1.0 / 0.0)", "*I", " * 1.0i", "-9223372036854775808", "(-9223372036854775807 - 1)",
)

// value returns a scalar as an expression, or "" for an aggregate with no parts.
func (s *cStager) value(b kernel.Binding) string {
	switch {
	case b.Target != nil:
		return s.pointer(*b.Target)
	case b.Text == "NULL" || b.Text == "an invalid pointer":
		return "0"
	case strings.HasPrefix(b.Text, "{") || b.Text == "?":
		return ""
	case identifier.MatchString(b.Text) && b.Text != "NAN" && b.Text != "INFINITY": // a constant, such as NORM_INFINITY
		return b.Text
	}
	return spellLongNumbers(numberSpellings.Replace(b.Text))
}

var beyondIntegers = regexp.MustCompile(`(^|[^.\d])(\d{21,})($|[^.\d])`)

// spellLongNumbers makes floating constants of the numerals that no integer constant holds, which a compiler would cut short.
func spellLongNumbers(text string) string {
	return beyondIntegers.ReplaceAllString(text, "${1}${2}.0${3}")
}

func (s *cStager) pointer(to kernel.Address) string {
	if name := s.others[to.Block]; name != "" {
		return name
	}
	i := slices.IndexFunc(s.example.Scene.Objects, func(object kernel.Object) bool { return object.Block == to.Block })
	if i < 0 {
		return "vc_dangling()"
	}
	object, name := s.example.Scene.Objects[i], s.names[to.Block]
	if to.Offset == 0 && isHandle(object) {
		return name
	} else if to.Offset == 0 {
		return "(void *)" + name
	}
	return fmt.Sprintf("(void *)((char *)%s + %d)", name, to.Offset)
}

var complexParts = strings.NewReplacer(`\creal(`, "__real__(", `\cimag(`, "__imag__(")

func (s *cStager) read(place *term.Term) string {
	name := s.proc.Presenter.Name(s.example.Last, place)
	if entry, isEntry := s.entry(place, name); isEntry {
		return entry
	}
	if flag := s.flagNamed(name); flag != "" {
		return flag
	}
	if place.Op == term.OpState {
		field, isResult := strings.CutPrefix(name, `\result`)
		if !isResult || slices.ContainsFunc(s.proc.Results, func(result *term.Term) bool { return result.Sort.IsRef }) {
			return ""
		}
		return "vc_result" + field
	}
	if name = complexParts.Replace(name); strings.Contains(name, `\`) || strings.HasPrefix(name, "the ") {
		return ""
	}
	return name
}
