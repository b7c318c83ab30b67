package kernel

import (
	"reflect"
	"slices"
)

// With returns a program that is p with more procedures.
func (p *Program) With(procs ...*Proc) *Program {
	extended := &Program{}
	from, to := reflect.ValueOf(p).Elem(), reflect.ValueOf(extended).Elem()
	for i := range from.NumField() {
		if to.Field(i).CanSet() { // all but the index
			to.Field(i).Set(from.Field(i))
		}
	}
	extended.Procs = slices.Concat(p.Procs, procs)
	return extended
}
