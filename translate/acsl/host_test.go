package acsl_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// The tests use a small C: a few variables, and one map for each size of scalar.
var (
	charType   = &acsl.Type{Kind: acsl.KindInt, Name: "char", Sort: term.MachineInt(8, true), Size: 1}
	intType    = &acsl.Type{Kind: acsl.KindInt, Name: "int", Sort: term.MachineInt(32, true), Size: 4}
	byteType   = &acsl.Type{Kind: acsl.KindInt, Name: "unsigned char", Sort: term.MachineInt(8, false), Size: 1}
	floatType  = &acsl.Type{Kind: acsl.KindFloat, Name: "float", Sort: term.Float32, Size: 4}
	doubleType = &acsl.Type{Kind: acsl.KindFloat, Name: "double", Sort: term.Float64, Size: 8}
	pairType   = &acsl.Type{Kind: acsl.KindStruct, Name: "struct pair", Size: 16, Fields: func() []acsl.Field {
		return []acsl.Field{{Name: "tag", Type: intType}, {Name: "items", Type: acsl.ArrayOf(intType, 3), Offset: 4}}
	}}
	handleType = acsl.PointerTo(&acsl.Type{Kind: acsl.KindStruct, Name: "struct handle"})

	sizes = term.State("V.size", term.MapOf(term.Int, term.Int))
)

type smallC struct{}

func variable(name string, t *acsl.Type) acsl.Value {
	if t.Kind == acsl.KindPointer {
		return acsl.Variable(t, term.State(name+".block", term.Ref), term.State(name+".offset", term.Int))
	}
	return acsl.Variable(t, term.State(name, t.Sort))
}

func (smallC) Lookup(name string) (acsl.Value, bool, error) {
	t, found := map[string]*acsl.Type{
		"i": intType, "j": intType, "n": intType, "x": doubleType, "y": doubleType, "h": handleType,
		"p": acsl.PointerTo(intType), "q": acsl.PointerTo(intType), "s": acsl.PointerTo(pairType), "c": acsl.PointerTo(charType),
	}[name]
	if !found {
		return acsl.Value{}, false, nil
	}
	return variable(name, t), true, nil
}

func (smallC) TypeNamed(name string, _ []*acsl.Type) *acsl.Type {
	return map[string]*acsl.Type{
		"void": acsl.Void, "char": charType, "int": intType, "unsigned char": byteType, "byte": byteType,
		"float": floatType, "double": doubleType, "struct pair": pairType, "Handle": handleType,
	}[name]
}

func (smallC) Load(t *acsl.Type, at acsl.Address) []*term.Term {
	read := func(name string, sort *term.Sort) *term.Term {
		cells := term.State("V."+name, term.MapOf(sort, term.Int, term.Int))
		return term.Select(cells, at.Block, term.Div(at.Offset, term.IntLit(t.Size)))
	}
	if t.Kind == acsl.KindPointer {
		return []*term.Term{read("block", term.Ref), read("offset", term.Int)}
	}
	return []*term.Term{read(t.Name, t.Sort)}
}

func (c smallC) Valid(_ *acsl.Type, at acsl.Address, size *term.Term, _ bool) *term.Term {
	return term.And(term.Le(term.Zero, at.Offset), term.Le(term.Add(at.Offset, size), c.BlockLength(at.Block)))
}

func (smallC) Initialized(_ *acsl.Type, at acsl.Address) *term.Term {
	return term.Select(term.State("V.init", term.MapOf(term.Bool, term.Int, term.Int)), at.Block, at.Offset)
}

func (smallC) BlockLength(block *term.Term) *term.Term { return term.Select(sizes, block) }

func (smallC) String(bytes string) acsl.Value {
	return acsl.Value{Type: acsl.ArrayOf(charType, int64(len(bytes)+1)), Address: &acsl.Address{Block: term.One, Offset: term.Zero}}
}

func newUnit(theory *acsl.Theory) *acsl.Unit { return theory.NewUnit(acsl.Host{Memory: smallC{}}) }

func site() acsl.Site {
	result := variable("result", intType)
	return acsl.Site{Scope: smallC{}, Result: &result, Label: func(name string) (string, bool) { return name, name == "L" }}
}

var start = kernel.Pos{File: "t.c", Line: 1, Col: 1}

func lex(t testing.TB, text string) acsl.Annotation {
	t.Helper()
	a, err := acsl.Lex(text, start)
	require.NoError(t, err)
	return a
}

// declared returns a unit with some global declarations.
func declared(t testing.TB, text string) *acsl.Unit {
	t.Helper()
	unit := newUnit(&acsl.Theory{})
	require.NoError(t, unit.Declare(lex(t, text), smallC{}))
	return unit
}

func lower(t testing.TB, unit *acsl.Unit, text string) *term.Term {
	t.Helper()
	v, err := unit.Term(lex(t, text), site())
	require.NoError(t, err, text)
	return v.Leaves[0]
}

// submit hands an annotation to the entry point for its form, as a host does.
func submit(unit *acsl.Unit, text string) error {
	a, err := acsl.Lex(text, start)
	if err != nil {
		return err
	}
	switch a.Form() {
	case acsl.FormGlobal:
		err = unit.Declare(a, smallC{})
	case acsl.FormLoop:
		_, err = unit.Loop(a, site())
	case acsl.FormStatement:
		_, err = unit.Statements(a, site())
	case acsl.FormInvariant:
		_, err = unit.Invariants(a, site())
	default:
		var spec *acsl.Spec
		if spec, err = unit.Contract(a, site()); err == nil {
			for _, span := range spec.Assigns.Spans {
				span.Cells(4)
			}
		}
	}
	return err
}
