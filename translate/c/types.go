package c

import (
	"fmt"
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// ctype is a C type. Code and annotations share one representation.
type ctype = acsl.Type

// types converts the parser's types.
type types struct {
	exact   bool // floating types are exact numbers
	known   map[cc.Type]*ctype
	basic   map[string]*ctype
	records map[*ctype]*record

	boolean, char, int, unsigned, long, size *ctype
}

// record is the layout of a struct or union.
type record struct {
	members []member
	// overlaps says that two of its own scalars share bytes: it is a union, or has bit-fields.
	overlaps bool
	shape    *shape
}

type member struct {
	name   string
	typ    *ctype
	offset int64
	native cc.Type
	// A bit-field is some bits of the unsigned integer unit at its offset.
	unit           *ctype
	firstBit, bits int
}

// signature is the type of a function.
type signature struct {
	result   *ctype
	params   []*ctype
	variadic bool
	// unspecified is set for a declaration such as "int f();".
	unspecified bool
}

func newTypes(exact bool) *types {
	ts := &types{exact: exact, known: map[cc.Type]*ctype{}, basic: map[string]*ctype{}, records: map[*ctype]*record{}}
	ts.boolean, ts.char, ts.int = ts.named("_Bool"), ts.named("char"), ts.named("int")
	ts.unsigned, ts.long, ts.size = ts.named("unsigned int"), ts.named("long"), ts.named("unsigned long")
	return ts
}

// named returns the arithmetic or void type with a spelling, or nil.
func (ts *types) named(name string) *ctype {
	t := ts.basic[name]
	if t == nil {
		if t = ts.makeBasic(name); t != nil {
			ts.basic[name] = t
		}
	}
	return t
}

func (ts *types) makeBasic(name string) *ctype {
	if part, isComplex := strings.CutSuffix(name, " _Complex"); isComplex {
		if !ts.exact {
			return &ctype{Kind: acsl.KindOpaque, Name: name + " under IEEE arithmetic", Size: 2 * ts.named(part).Size}
		}
		return &ctype{Kind: acsl.KindComplex, Name: name, Size: 2 * ts.named(part).Size}
	}
	base, unsigned := strings.CutPrefix(name, "unsigned ")
	integer := func(size int64) *ctype {
		return &ctype{Kind: acsl.KindInt, Name: name, Size: size, Sort: term.MachineInt(int(8*size), !unsigned)}
	}
	floating := func(size int64, sort *term.Sort) *ctype {
		switch {
		case ts.exact:
			return &ctype{Kind: acsl.KindReal, Name: name, Size: size}
		case sort == nil:
			return &ctype{Kind: acsl.KindOpaque, Name: name, Size: size}
		}
		return &ctype{Kind: acsl.KindFloat, Name: name, Size: size, Sort: sort}
	}
	switch base {
	case "void":
		return acsl.Void
	case "_Bool":
		return &ctype{Kind: acsl.KindInt, Name: name, Size: 1, Sort: term.MachineInt(1, false)}
	case "char", "signed char":
		return integer(1)
	case "short":
		return integer(2)
	case "int":
		return integer(4)
	case "long", "long long":
		return integer(8)
	case "__int128":
		return integer(16)
	case "float":
		return floating(4, term.Float32)
	case "double":
		return floating(8, term.Float64)
	case "long double":
		return floating(16, nil)
	}
	return nil
}

var spellings = [...]string{
	cc.Void: "void", cc.Bool: "_Bool", cc.Char: "char", cc.SChar: "signed char", cc.UChar: "unsigned char",
	cc.Short: "short", cc.UShort: "unsigned short", cc.Int: "int", cc.UInt: "unsigned int",
	cc.Long: "long", cc.ULong: "unsigned long", cc.LongLong: "long long", cc.ULongLong: "unsigned long long",
	cc.Int128: "__int128", cc.UInt128: "unsigned __int128", cc.Float: "float", cc.Double: "double", cc.LongDouble: "long double",
	cc.ComplexFloat: "float _Complex", cc.ComplexDouble: "double _Complex", cc.ComplexLongDouble: "long double _Complex",
}

func (ts *types) of(native cc.Type) *ctype {
	t := ts.known[native]
	if t == nil {
		t = ts.convert(native)
		ts.known[native] = t
	}
	return t
}

func (ts *types) convert(native cc.Type) *ctype {
	if a := native.Attributes(); a != nil && (a.IsAttrSet("mode") || a.IsAttrSet("__mode__")) {
		return &ctype{Kind: acsl.KindOpaque, Name: "a type with the mode attribute"}
	}
	switch n := native.(type) {
	case *cc.PointerType:
		return acsl.PointerTo(ts.of(n.Elem()))
	case *cc.ArrayType:
		if n.IsVLA() || n.IsIncomplete() {
			return acsl.ArrayOf(ts.of(n.Elem()), -1)
		}
		return acsl.ArrayOf(ts.of(n.Elem()), n.Len())
	case *cc.EnumType:
		if !n.IsIncomplete() {
			return ts.of(n.UnderlyingType())
		}
	case *cc.FunctionType:
		return &ctype{Kind: acsl.KindFunction, Name: "function", Native: n}
	case *cc.StructType:
		return ts.aggregate(n, acsl.KindStruct, "struct ")
	case *cc.UnionType:
		return ts.aggregate(n, acsl.KindUnion, "union ")
	}
	if kind := int(native.Kind()); kind < len(spellings) && spellings[kind] != "" && native.VectorSize() <= 0 {
		return ts.named(spellings[kind])
	}
	return &ctype{Kind: acsl.KindOpaque, Name: native.String(), Size: max(native.Size(), 0)}
}

// fielded is the parser's struct or union type.
type fielded interface {
	cc.Type
	Tag() cc.Token
	NumFields() int
	FieldByIndex(int) *cc.Field
}

func (ts *types) aggregate(native fielded, kind acsl.Kind, keyword string) *ctype {
	tag := native.Tag()
	t := &ctype{Kind: kind, Name: keyword + tag.SrcStr(), Native: native}
	if t.Name == keyword {
		names := make([]string, native.NumFields())
		for i := range names {
			names[i] = native.FieldByIndex(i).Name()
		}
		t.Name = fmt.Sprintf("%s{%s}", keyword, strings.Join(names, ", "))
	}
	if !native.IsIncomplete() {
		t.Size = max(native.Size(), 0)
	}
	t.Fields = func() []acsl.Field {
		var fields []acsl.Field
		for _, m := range ts.record(t).members {
			fields = append(fields, m.field())
		}
		return fields
	}
	return t
}

func (m member) field() acsl.Field {
	return acsl.Field{Name: m.name, Type: m.typ, Offset: m.offset, Unit: m.unit, BitOffset: m.firstBit, Bits: m.bits}
}

func (ts *types) record(t *ctype) *record {
	if r := ts.records[t]; r != nil {
		return r
	}
	r := &record{overlaps: t.Kind == acsl.KindUnion}
	ts.records[t] = r
	native, _ := t.Native.(fielded)
	for i := 0; native != nil && !native.IsIncomplete() && i < native.NumFields(); i++ {
		field := native.FieldByIndex(i)
		m := member{name: field.Name(), typ: ts.of(field.Type()), offset: field.Offset(), native: field.Type()}
		stored := m.typ
		if field.IsBitfield() {
			if m.name == "" {
				continue
			}
			m.unit, m.firstBit, m.bits = ts.integer(field.AccessBytes(), false), field.OffsetBits(), int(field.ValueBits())
			stored, r.overlaps = m.unit, true
		}
		if stored == nil || m.offset%ts.align(stored) != 0 || int64(native.Align()) < ts.align(stored) {
			m.typ, m.unit = &ctype{Kind: acsl.KindOpaque, Name: "a misaligned member of a packed struct", Size: m.typ.Size}, nil
		}
		r.members = append(r.members, m)
	}
	return r
}

// integer returns the integer type of a size, or nil.
func (ts *types) integer(size int64, signed bool) *ctype {
	for _, name := range [...]string{"char", "short", "int", "long", "__int128"} {
		if t := ts.named(name); t.Size == size && signed {
			return t
		} else if t.Size == size {
			return ts.named("unsigned " + name)
		}
	}
	return nil
}

func (ts *types) align(t *ctype) int64 {
	switch t.Kind {
	case acsl.KindArray:
		return ts.align(t.Elem)
	case acsl.KindStruct, acsl.KindUnion:
		if native, ok := t.Native.(fielded); ok && !native.IsIncomplete() {
			return min(max(int64(native.Align()), 1), 16)
		}
	case acsl.KindComplex:
		return max(t.Size/2, 1)
	case acsl.KindInt, acsl.KindFloat, acsl.KindReal, acsl.KindPointer:
		return max(t.Size, 1)
	}
	return 1
}

// memberPath returns the members that lead to a name, through anonymous ones.
func (ts *types) memberPath(t *ctype, name string) []int {
	for i, m := range ts.record(t).members {
		if m.name == name {
			return []int{i}
		}
		if m.name == "" && isRecord(m.typ) {
			if rest := ts.memberPath(m.typ, name); rest != nil {
				return append([]int{i}, rest...)
			}
		}
	}
	return nil
}

func (ts *types) signature(function *ctype) *signature {
	native, _ := function.Native.(*cc.FunctionType)
	sig := &signature{result: ts.of(native.Result()), variadic: native.IsVariadic(), unspecified: len(native.Parameters()) == 0}
	for _, param := range parameters(native) {
		sig.params = append(sig.params, decayed(ts.of(param.Type())))
	}
	return sig
}

// parameters leaves out the "void" of an empty list.
func parameters(function *cc.FunctionType) []*cc.Parameter {
	if params := function.Parameters(); len(params) != 1 || params[0].Type().Kind() != cc.Void {
		return params
	}
	return nil
}

func (s *signature) String() string {
	params := make([]string, len(s.params))
	for i, param := range s.params {
		params[i] = param.String()
	}
	if s.variadic {
		params = append(params, "...")
	}
	return fmt.Sprintf("%v (%s)", s.result, strings.Join(params, ", "))
}

// passesLike reports whether two types of function take and return the same scalars.
func (s *signature) passesLike(other *signature) bool {
	if len(s.params) != len(other.params) || !sameRepresentation(s.result, other.result) {
		return false
	}
	for i, param := range s.params {
		if !sameRepresentation(param, other.params[i]) {
			return false
		}
	}
	return true
}

func sameRepresentation(a, b *ctype) bool {
	return a.Kind == b.Kind && a.Sort == b.Sort && a.Size == b.Size && (!isRecord(a) || a.Name == b.Name)
}

func decayed(t *ctype) *ctype {
	switch t.Kind {
	case acsl.KindArray:
		return acsl.PointerTo(t.Elem)
	case acsl.KindFunction:
		return acsl.PointerTo(t)
	}
	return t
}

func isRecord(t *ctype) bool  { return t.Kind == acsl.KindStruct || t.Kind == acsl.KindUnion }
func isInteger(t *ctype) bool { return t.Kind == acsl.KindInt }
func isPointer(t *ctype) bool { return t.Kind == acsl.KindPointer }
func isSigned(t *ctype) bool  { return t.Sort.Lo.Sign() < 0 }
func isBool(t *ctype) bool    { return isInteger(t) && t.Sort.Hi != nil && t.Sort.Hi.Is(1) }
func isByte(t *ctype) bool    { return isInteger(t) && t.Size == 1 && !isBool(t) }
func isScalar(t *ctype) bool  { return isArithmetic(t) || isPointer(t) }

func isArithmetic(t *ctype) bool {
	return isInteger(t) || t.Kind == acsl.KindFloat || t.Kind == acsl.KindReal || t.Kind == acsl.KindComplex
}

// spelling returns a type as it was declared, with its typedef names.
func (ts *types) spelling(native cc.Type) string {
	if name := native.Typedef(); name != nil {
		return name.Name()
	}
	switch n := native.(type) {
	case *cc.PointerType:
		return pointerSpelling(ts.spelling(n.Elem()))
	case *cc.ArrayType:
		return pointerSpelling(ts.spelling(n.Elem()))
	}
	return ts.of(native).String()
}

func pointerSpelling(elem string) string {
	if strings.HasSuffix(elem, "*") {
		return elem + "*"
	}
	return elem + " *"
}
