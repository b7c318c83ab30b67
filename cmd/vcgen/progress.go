package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"vcgen/verify"
)

const (
	progressPeriod = 500 * time.Millisecond // a shorter run shows no bar
	progressWidth  = 30
	eraseLine      = "\r\x1b[K"
)

// showProgress makes a run under opts draw a bar on standard error, if that is
// a terminal. The function that it returns erases the bar, and may be called twice.
func showProgress(opts *verify.Options) (erase func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	var lock sync.Mutex
	var done, total int
	opts.Progress = func(nowDone, nowTotal int) {
		lock.Lock()
		defer lock.Unlock()
		done, total = nowDone, nowTotal
	}
	start, stop := time.Now(), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for ticks := time.Tick(progressPeriod); ; {
			select {
			case <-stop:
				fmt.Fprint(os.Stderr, eraseLine)
				return
			case <-ticks:
				lock.Lock()
				fmt.Fprint(os.Stderr, eraseLine+progressBar(done, total, time.Since(start)))
				lock.Unlock()
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stop)
		drawing.Wait()
	})
}

func progressBar(done, total int, elapsed time.Duration) string {
	if total == 0 {
		return fmt.Sprintf("reading, %.0f s", elapsed.Seconds())
	}
	filled := strings.Repeat("#", progressWidth*done/total)
	return fmt.Sprintf("[%-*s] %d of %d, %.0f s", progressWidth, filled, done, total, elapsed.Seconds())
}
