package types

import (
	"fmt"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

// Placed is anything with a place in the source.
type Placed interface{ Place() kernel.Pos }

// Fail reports a compile error to the nearest [Try].
func Fail(at Placed, format string, args ...any) { panic(kernel.Errorf(at.Place(), format, args...)) }

// Decline reports a construct with no translation to the nearest [Try].
func Decline(at Placed, format string, args ...any) {
	panic(&acsl.Unsupported{Pos: at.Place(), What: fmt.Sprintf(format, args...)})
}

// Try runs work, and returns what it reported through [Fail], [Decline] or [Must].
func Try(work func()) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *kernel.Diagnostic:
			err = fault
		case *acsl.Unsupported:
			err = fault
		default:
			panic(fault)
		}
	}()
	work()
	return nil
}

// Declined runs work, and returns the construct that it declined, if any. A compile error passes on.
func Declined(work func()) *acsl.Unsupported {
	err := Try(work)
	unsupported, declined := err.(*acsl.Unsupported) //nolint:errorlint // Try wraps nothing
	if err != nil && !declined {
		panic(err)
	}
	return unsupported
}

// Must passes an error of package acsl or syntax on to the nearest [Try].
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
