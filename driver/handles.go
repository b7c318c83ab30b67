package driver

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"vcgen/driver/internal/code"
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/c"
)

func isHandle(object kernel.Object) bool { return object.Type == "Vec" || object.Type == "Mat" }

// petscSees adds a collective call that never returns. A division by zero gives an infinity there, and no trap.
func petscSees(kind kernel.Kind) bool {
	return kind == kernel.KindCollective || (slices.Contains(trapped, kind) && kind != c.KindDivision)
}

// property returns a list of numbers that describes an object, with commas between them.
func property(object kernel.Object, name string) string {
	for _, part := range object.Parts {
		if part.Name == name {
			return strings.Join(strings.Fields(part.Text), ", ")
		}
	}
	return ""
}

var entrySpellings = strings.NewReplacer("/", ".0/", "i", " * PETSC_i")

func (s *cStager) makeHandle(name string, object kernel.Object) error {
	rows := property(object, "local rows")
	if rows == "" || (object.Grid == nil && object.Size > 0) {
		return errors.New("the input is too large")
	}
	entries := spellLongNumbers(entrySpellings.Replace(strings.Join(slices.Concat(object.Grid...), ", ")))
	if entries == "" {
		entries = "0"
	}
	s.objects = append(s.objects, object)
	blockSize := cmp.Or(property(object, "block size"), "1")
	shape := fmt.Sprintf("(PetscInt[]){%s}, (PetscInt[]){%s}, %s", rows, property(object, "local columns"), blockSize)
	switch starts := property(object, "row starts"); {
	case object.Type == "Vec":
		s.setup("Vec %s = vc_vector((PetscInt[]){%s}, %s, (PetscScalar[]){%s});", name, rows, blockSize, entries)
	case starts != "":
		s.setup("Mat %s = vc_sparse_matrix(%s, (PetscInt[]){%s}, (PetscInt[]){%s}, (PetscScalar[]){%s});",
			name, shape, starts, cmp.Or(property(object, "column indices"), "0"), entries)
	case property(object, "padding") == "": // all that is known is that it is not dense
		s.setup("Mat %s = vc_sparse_matrix(%s, NULL, NULL, (PetscScalar[]){%s});", name, shape, entries)
	default:
		s.setup("Mat %s = vc_matrix(%s, %s, (PetscScalar[]){%s});", name, shape, property(object, "padding"), entries)
	}
	for _, slot := range strings.FieldsFunc(property(object, "lacks"), func(r rune) bool { return r == ',' || r == ' ' }) {
		if s.callee == routineMacro {
			s.setup("%s->ops->%s = NULL;", name, slot)
		}
	}
	isKnown := func(flag string) bool { return property(object, flag) == "0" || property(object, flag) == "1" }
	for _, flag := range matrixFlags {
		statement := fmt.Sprintf("VC_OK(MatSetOption(%s, %s, %s));", name, flag.option, property(object, flag.member))
		if flag.member == "hermitian" && !isKnown("symmetric") { // with real scalars it would make that known
			statement = "if (PetscDefined(USE_COMPLEX)) " + statement
		}
		if isKnown(flag.member) {
			s.setup("%s", statement)
		}
	}
	return nil
}

// matrixFlags are what a matrix may know of itself: each is 1, 0, or -1 if it does not know.
// Setting one may set those after it.
var matrixFlags = []struct{ member, option, query string }{
	{"spd", "MAT_SPD", "MatIsSPDKnown"},
	{"hermitian", "MAT_HERMITIAN", "MatIsHermitianKnown"},
	{"symmetric", "MAT_SYMMETRIC", "MatIsSymmetricKnown"},
}

// flagNamed returns an expression for a name such as A->symmetric, and otherwise "".
func (s *cStager) flagNamed(name string) string {
	for _, object := range s.objects {
		for _, flag := range matrixFlags {
			if object.Type == "Mat" && name == object.Name+"->"+flag.member {
				return fmt.Sprintf("vc_known(%s, %s)", flag.query, s.names[object.Block])
			}
		}
	}
	return ""
}

// makeOtherHandles makes the index sets and the generators of random numbers among the inputs.
func (s *cStager) makeOtherHandles() {
	for _, input := range s.example.Scene.Inputs {
		if input.Target == nil || s.others[input.Target.Block] != "" {
			continue
		}
		name := fmt.Sprintf("handle%d", len(s.others)+1)
		switch indices := strings.Trim(input.Text, "{}"); input.Type {
		case "IS":
			s.setup("IS %s = vc_index_set(%d, (PetscInt[]){%s});", name, len(strings.Fields(indices)), cmp.Or(indices, "0"))
		case "PetscRandom":
			s.setup("PetscRandom %s;", name)
			s.setup("VC_OK(PetscRandomCreate(PETSC_COMM_WORLD, &%s));", name)
		default:
			continue
		}
		s.others[input.Target.Block] = name
	}
}

func (s *cStager) handleArray(b kernel.Binding) string {
	handles := make([]string, len(b.Parts))
	for i, part := range b.Parts {
		handles[i] = s.value(part)
	}
	return fmt.Sprintf("(%s[]){%s}", b.Parts[0].Type, strings.Join(handles, ", "))
}

// entries returns an expression that gathers an object from all ranks, and prints it.
func (s *cStager) entries(object kernel.Object, label string) string {
	kind := map[string]string{"Vec": "vector", "Mat": "matrix"}[object.Type]
	return fmt.Sprintf("vc_%s_entries(%s, %s)", kind, code.Quoted(label), s.names[object.Block])
}

// fetchEntries returns the statements that gather each object after the call.
func (s *cStager) fetchEntries() (statements []string) {
	for _, object := range s.objects {
		statements = append(statements, fmt.Sprintf("const PetscScalar *%s_data = %s;", s.names[object.Block], s.entries(object, object.Name)))
	}
	return statements
}

// watchStates checks that each rank raises the state counter of an object whose entries change on any.
func (s *cStager) watchStates() {
	for _, object := range s.objects {
		name := s.names[object.Block]
		s.setup("const PetscScalar *%s_before = %s;", name, s.entries(object, object.Name+" on entry"))
		s.setup("PetscObjectState %s_state = vc_state((PetscObject)%[1]s);", name)
		s.Call = append(s.Call, fmt.Sprintf("vc_expect_raised(%s, (PetscObject)%s, %[2]s_state, %[2]s_before, %[2]s_data, %d);", code.Quoted(object.Name), name, object.Size))
	}
}

var imageIndex = regexp.MustCompile(`->data\[(-?\d+)\]\)?$`)

// entry reports whether a place is an entry of an object, and returns an expression for it, or "" if it is out of range.
func (s *cStager) entry(place *term.Term, name string) (expression string, isEntry bool) {
	index := imageIndex.FindStringSubmatch(name)
	if place.Op != term.OpSelect || index == nil {
		return "", false
	}
	block, _ := place.Args[1].Int64()
	i := slices.IndexFunc(s.objects, func(object kernel.Object) bool { return object.Block == block })
	if k, err := strconv.ParseInt(index[1], 10, 64); i < 0 || err != nil || k < 0 || k >= s.objects[i].Size {
		return "", i >= 0
	}
	part := "PetscRealPart"
	if strings.HasPrefix(name, `\cimag`) {
		part = "PetscImaginaryPart"
	}
	return fmt.Sprintf("%s(%s_data[%s])", part, s.names[block], index[1]), true
}
