package verify

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"vcgen/kernel/term"
)

// workers holds a token for each core that is free. Functions, and the goals of
// one function, draw on the same tokens, so that nested loops never use more cores than asked.
type workers chan struct{}

func newWorkers(jobs int) workers {
	free := make(workers, jobs)
	for range jobs - 1 { // the caller's own goroutine is one
		free <- struct{}{}
	}
	return free
}

// each calls work on 0 to n-1, in order, on this goroutine and on as many others
// as come free. It stops at the first error. A panic is an error that names pass.
func (w workers) each(ctx context.Context, pass string, n int, work func(i int) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var next atomic.Int64
	var running sync.WaitGroup
	var helped atomic.Bool
	var loop func()
	loop = func() {
		for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
			if i+1 < n && w.tryTake() {
				helped.Store(true)
				running.Go(func() {
					defer w.release()
					loop()
				})
			}
			if err := guard(pass, func() error { return work(i) }); err != nil {
				fail(err)
			}
		}
	}
	loop()
	if helped.Load() {
		// This goroutine's core is free while it waits.
		w.release()
		running.Wait()
		<-w
	}
	return context.Cause(ctx)
}

func (w workers) tryTake() bool {
	select {
	case <-w:
		return true
	default:
		return false
	}
}

func (w workers) release() { w <- struct{}{} }

// panicError is a bug in vcgen.
type panicError struct{ pass, value, origin string }

func (p *panicError) Error() string {
	return fmt.Sprintf("in the pass %s: %s (%s)", p.pass, p.value, p.origin)
}

// guard turns a panic in work into a [Fault] that names the pass.
func guard(pass string, work func() error) (err error) {
	defer func() {
		value := recover()
		if cause, _ := value.(error); errors.Is(cause, term.ErrTooLarge) {
			err = cause
		} else if value != nil {
			err = &Fault{fmt.Errorf("internal fault %w", &panicError{pass, fmt.Sprint(value), panicOrigin()})}
		}
	}()
	return work()
}

// panicOrigin names the innermost few callers of the panic that is being recovered.
func panicOrigin() string {
	const skipped, shown = 3, 4 // Callers, this function and the deferred one
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(skipped, callers)])
	var places []string
	for more := true; more && len(places) < shown; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			places = append(places, fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line))
		}
	}
	return strings.Join(places, " from ")
}
