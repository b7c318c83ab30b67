package acsl

import (
	"errors"
	"fmt"

	"vcgen/kernel"
)

// failure carries an error from deep in a term to the entry point, which recovers it.
type failure struct{ err error }

func bad(at kernel.Pos, format string, args ...any) failure {
	return failure{kernel.Errorf(at, format, args...)}
}

func declined(at kernel.Pos, format string, args ...any) failure {
	return failure{&Unsupported{at, fmt.Sprintf(format, args...)}}
}

func fail(at kernel.Pos, format string, args ...any) { panic(bad(at, format, args...)) }

func decline(at kernel.Pos, format string, args ...any) { panic(declined(at, format, args...)) }

// catch, when deferred, turns a failure into an error. Any other panic goes on.
func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.err
	default:
		panic(caught)
	}
}

// check fails with a host's error, which it places if it has no place.
func check(at kernel.Pos, err error) {
	var unsupported *Unsupported
	var diagnostic *kernel.Diagnostic
	switch {
	case err == nil:
	case errors.As(err, &unsupported):
		if unsupported.Line > 0 {
			at = unsupported.Pos
		}
		decline(at, "%s", unsupported.What)
	case errors.As(err, &diagnostic):
		if diagnostic.Line > 0 {
			at = diagnostic.Pos
		}
		fail(at, "%s", diagnostic.Message)
	default:
		fail(at, "%v", err)
	}
}

// attempt runs work, and returns what it found unsupported, or nil. Bad input still fails.
func attempt(work func()) *Unsupported {
	err := func() (err error) {
		defer catch(&err)
		work()
		return nil
	}()
	var unsupported *Unsupported
	if err != nil && !errors.As(err, &unsupported) {
		panic(failure{err})
	}
	return unsupported
}
