package verify

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"vcgen/internal/safefile"
	"vcgen/report"
	"vcgen/translate/source"
)

// The solvers' cache still leaves a rerun to translate and simplify everything, and real headers
// take half a second. So the report of a whole run is kept too, with all that the run saw of the file system.
const (
	rerunFolder   = "runs-1"
	maxRerunBytes = 32 << 20
	maxReruns     = 256
)

// keptRun is an entry of the cache. It is stored under gzip, whose checksum shows corruption.
type keptRun struct {
	Key          string
	Observations []source.Observation
	Run          *report.Run
}

// Files verifies files, and the files below directories. If nothing that an earlier
// run depended on has changed, it returns that run's report from the cache.
func Files(ctx context.Context, paths []string, opts Options) (*report.Run, error) {
	entry := opts.rerunEntry(paths)
	if entry == "" {
		run, _, err := verifyFiles(ctx, paths, opts)
		return run, err
	}
	if run := recall(entry); run != nil {
		return run, ctx.Err()
	}
	stop := source.Watch()
	run, isRepeatable, err := verifyFiles(ctx, paths, opts)
	if observations := stop(); isRepeatable {
		keep(entry, keptRun{filepath.Base(entry), observations, run})
	}
	return run, err
}

// verifyFiles also reports whether the verdicts owe nothing to the clock or to a fault.
func verifyFiles(ctx context.Context, paths []string, opts Options) (run *report.Run, isRepeatable bool, err error) {
	session, err := Open(paths, opts)
	if err != nil {
		return nil, false, err
	}
	defer session.Close()
	if run, err = session.Verify(ctx); err != nil {
		return nil, false, err
	}
	// A rung that the clock cut short is no matter once another has decided the function.
	stats := session.pool.Stats()
	isSettled := stats.Unsettled == 0 || (stats.Faults == 0 && !slices.ContainsFunc(run.Functions, mayGainFromTime))
	return run, isSettled && run.ExitCode() != report.ExitFault, nil
}

// mayGainFromTime reports whether a longer run might give another verdict, as by proving unsupported code unreachable.
func mayGainFromTime(f report.Function) bool {
	return f.Verdict == report.Unknown || f.Verdict == report.Bounded || f.Verdict == report.Unsupported ||
		slices.ContainsFunc(f.Cases, func(c report.Case) bool { return c.Verdict == report.Unknown })
}

// rerunEntry returns the cache's file for these arguments, this binary and these solvers, or "" for none.
func (o Options) rerunEntry(paths []string) string {
	dir := o.cacheDir()
	if dir == "" || o.complete() != nil {
		return ""
	}
	files, filesErr := expand(paths)
	self, selfErr := os.Executable()
	here, hereErr := os.Getwd()
	if filesErr != nil || selfErr != nil || hereErr != nil {
		return ""
	}
	hash := sha256.New()
	o.Progress, o.Finished, o.Jobs = nil, nil, 0
	_, _ = fmt.Fprintf(hash, "%#v %q %q\n", o, here, files) // a hash takes all
	for _, program := range []string{self, o.Solver, "z3", "cvc5"} {
		path, _ := exec.LookPath(program) // one that is absent adds nothing
		if info, err := os.Stat(path); err == nil {
			_, _ = fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return filepath.Join(dir, rerunFolder, fmt.Sprintf("%x", hash.Sum(nil)))
}

// recall returns nil unless the entry is whole and all its observations still hold.
func recall(entry string) *report.Run {
	packed, err := os.ReadFile(entry)
	if err != nil {
		return nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	text, err := io.ReadAll(reader)
	var kept keptRun
	if err != nil || json.Unmarshal(text, &kept) != nil || kept.Key != filepath.Base(entry) {
		return nil
	}
	if slices.ContainsFunc(kept.Observations, func(o source.Observation) bool { return !o.Holds() }) {
		return nil
	}
	return kept.Run
}

// keep stores an entry and evicts the oldest. The cache is only an optimisation, so a failure is no error.
func keep(entry string, kept keptRun) {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
	dir := filepath.Dir(entry)
	if json.NewEncoder(writer).Encode(kept) != nil || writer.Close() != nil ||
		os.MkdirAll(dir, 0o700) != nil || safefile.Write(entry, packed.Bytes()) != nil {
		return
	}
	safefile.Trim(dir, maxRerunBytes, maxRerunBytes/maxReruns)
}
