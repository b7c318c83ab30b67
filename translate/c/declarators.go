package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/translate/acsl"
)

// isConst reports whether a declared object, or each of its elements, is const. It reads the
// declarator, since the parser's types do not tell a const pointer from a pointer to const.
func isConst(d *cc.Declarator) bool {
	if p := innermostPointer(d); p != nil {
		for list := p.TypeQualifiers; list != nil; list = list.TypeQualifiers {
			if list.TypeQualifier != nil && list.TypeQualifier.Case == cc.TypeQualifierConst {
				return true
			}
		}
		return false
	}
	if d.IsConst() {
		return true
	}
	if d.IsParam() {
		return false
	}
	for t := d.Type(); ; {
		if name := t.Typedef(); name != nil && name != d {
			return isConst(name)
		}
		array, ok := t.(*cc.ArrayType)
		if !ok {
			return false
		}
		t = array.Elem()
	}
}

// innermostPointer returns the * that is nearest to the name in a declarator, or nil.
func innermostPointer(d *cc.Declarator) *cc.Pointer {
	var nearest *cc.Pointer
	for d != nil {
		for p := d.Pointer; p != nil; p = p.Pointer {
			nearest = p
		}
		direct := d.DirectDeclarator
		for direct != nil && direct.DirectDeclarator != nil {
			direct = direct.DirectDeclarator
		}
		if direct == nil {
			break
		}
		d = direct.Declarator
	}
	return nearest
}

// isVolatile reports whether a type, or that of its elements, is volatile.
func isVolatile(t cc.Type) bool {
	if array, ok := t.(*cc.ArrayType); ok && isVolatile(array.Elem()) {
		return true
	}
	return t != nil && t.Attributes() != nil && t.Attributes().IsVolatile()
}

// hasVolatile reports whether a struct or union has a volatile member at some depth.
func (ts *types) hasVolatile(t *ctype) bool {
	for t.Kind == acsl.KindArray {
		t = t.Elem
	}
	return isRecord(t) && slices.ContainsFunc(ts.record(t).members, func(m member) bool { return isVolatile(m.native) || ts.hasVolatile(m.typ) })
}

func (fn *function) pointsToConst(param int) bool {
	p, ok := parameters(fn.native)[param].Type().Decay().(*cc.PointerType)
	return ok && p.Elem().Kind() != cc.Ptr && p.Elem().Attributes() != nil && p.Elem().Attributes().IsConst()
}

// declaredParams returns the names that one declaration of a function gives its parameters.
// The declarator's type will not do: the parser gives all declarations that of the definition.
func declaredParams(d *cc.Declarator) []string {
	var nearest *cc.ParameterTypeList
	for direct := d.DirectDeclarator; direct != nil; {
		if direct.Case == cc.DirectDeclaratorFuncParam || direct.Case == cc.DirectDeclaratorFuncIdent {
			nearest = direct.ParameterTypeList
		}
		if direct.Declarator != nil {
			direct = direct.Declarator.DirectDeclarator
		} else {
			direct = direct.DirectDeclarator
		}
	}
	var names []string
	if nearest != nil {
		for list := nearest.ParameterList; list != nil; list = list.ParameterList {
			if param := list.ParameterDeclaration.Declarator; param != nil {
				names = append(names, param.Name())
			} else {
				names = append(names, "")
			}
		}
	} else if native, ok := d.Type().(*cc.FunctionType); ok && d.IsFuncDef() {
		for _, param := range parameters(native) {
			names = append(names, param.Name())
		}
	}
	return names
}

func isNoReturn(d *cc.Declarator) bool {
	t, ok := d.Type().(*cc.FunctionType)
	return ok && slices.ContainsFunc([]*cc.Attributes{t.Attributes(), t.Result().Attributes()}, func(a *cc.Attributes) bool {
		return a != nil && (a.IsAttrSet("noreturn") || a.IsAttrSet("__noreturn__"))
	})
}
