package c

import (
	"errors"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

// reject ends the translation, for bad input.
func reject(at kernel.Pos, format string, args ...any) { panic(kernel.Errorf(at, format, args...)) }

// decline gives up the statement or contract under translation.
func decline(at kernel.Pos, format string, args ...any) {
	fault := acsl.Unsupportedf(format, args...)
	fault.Pos = at
	panic(fault)
}

// inputError carries an error of another package up to Translate.
type inputError struct{ error }

func check(err error) {
	if unsupported := (*acsl.Unsupported)(nil); errors.As(err, &unsupported) {
		panic(unsupported)
	} else if err != nil {
		panic(inputError{err})
	}
}

func must[Result any](result Result, err error) Result {
	check(err)
	return result
}

// attempt runs work, and returns what it declined, if anything.
func attempt(work func()) (declined *acsl.Unsupported) {
	defer func() {
		if fault := recover(); fault != nil {
			var ok bool
			if declined, ok = fault.(*acsl.Unsupported); !ok {
				panic(fault)
			}
		}
	}()
	work()
	return nil
}

// catch is deferred at the package's borders, to turn its panics into errors.
func catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *kernel.Diagnostic:
		*err = fault
	case *acsl.Unsupported:
		*err = fault
	case inputError:
		*err = fault.error
	default:
		panic(fault)
	}
}
