package petsc

import (
	"cmp"
	"embed"
	"io/fs"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c"
	"vcgen/translate/petsc/ranks"
)

//go:embed include specs
var embedded embed.FS

func folder(name string) fs.FS {
	sub, _ := fs.Sub(embedded, name) // fails only for a malformed name
	return sub
}

// Profile returns the profile for one translation.
func Profile() *c.Profile {
	l := &linker{routines: map[*kernel.Proc]*routine{}}
	return &c.Profile{
		Name: "PETSc", Headers: folder("include"), Specs: folder("specs"),
		Triggers: []string{"PetscErrorCode"}, Prelude: "#include <petscmat.h>\n",
		ComplexDefines: []string{"PETSC_USE_COMPLEX=1"}, ExactFloats: true, IndexArithmetic: true,
		Builtins: builtins(),
		Member:   member, Derive: func(name string) string { return cmp.Or(derive(name), deriveForBlock(name)) },
		Finish: l.finish, Link: l.link,
	}
}

type builtin = func([]acsl.Value) (acsl.Value, error)

// builtins are the words of specs that ACSL cannot define.
func builtins() map[string]builtin {
	all := map[string]builtin{
		// What tells a handle or communicator from the others.
		`\number`: unary(acsl.Integer, func(v acsl.Value) *term.Term { return v.Leaves[0] }),
		`\created`: unary(acsl.Boolean, func(v acsl.Value) *term.Term {
			return term.And(kernel.FreshSince(kernel.Pre, v.Leaves[0]), term.Apply(creates, term.Bool))
		}),
		`\exchanges`: unary(acsl.Boolean, func(v acsl.Value) *term.Term { return term.Apply(ranks.Exchanges, term.Bool, v.Leaves[0]) }),
		`\modelled`:  modelled,
		`\raises`:    unary(acsl.Boolean, func(v acsl.Value) *term.Term { return term.Apply(raisesMarker, term.Bool, v.Leaves[0]) }),
		`\uniform`:   uniform,
		`\storage`:   storage,
	}
	for _, kind := range effectKinds {
		all[`\`+string(kind)] = unary(acsl.Boolean, func(v acsl.Value) *term.Term {
			return term.Apply(effectPrefix+string(kind), term.Bool, v.Leaves[0], term.BoolLit(isMatrix(v.Type)))
		})
	}
	return all
}

// creates marks the postcondition of a routine that makes an object.
const creates = "petsc.creates"

func isMatrix(t *acsl.Type) bool { return t.Kind == acsl.KindPointer && t.Elem.Name == matrixStruct }

func unary(result *acsl.Type, build func(acsl.Value) *term.Term) builtin {
	return func(args []acsl.Value) (acsl.Value, error) {
		if len(args) != 1 || len(args[0].Leaves) == 0 || args[0].Leaves[0].Sort.Kind != term.KindInt {
			return acsl.Value{}, acsl.Unsupportedf("a word of the PETSc profile on anything but one handle or integer")
		}
		return acsl.Scalar(result, build(args[0])), nil
	}
}

// uniform says that all ranks agree on some values. Of a pointer it means the object, and not the address.
func uniform(args []acsl.Value) (acsl.Value, error) {
	var operands []*term.Term
	for _, arg := range args {
		leaves := arg.Leaves
		if arg.Type.Kind == acsl.KindPointer {
			leaves = leaves[:1]
		}
		operands = append(operands, leaves...)
	}
	return acsl.Scalar(acsl.Boolean, term.Apply(ranks.Uniform, term.Bool, operands...)), nil
}
