package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vcgen/driver"
	"vcgen/internal/safefile"
	"vcgen/kernel"
	"vcgen/report"
	"vcgen/verify/refute"
)

// WriteReplays writes into dir a program for each counterexample of run, which is the result of the
// latest [Session.Verify]. The paths are those that the session was opened on. Each counterexample's
// explanation gets a last line, which names the script that runs the program or says why there is none.
func (s *Session) WriteReplays(ctx context.Context, run *report.Run, paths []string, dir string) error {
	sources, err := expand(paths)
	if err != nil {
		return err
	}
	return s.writeReplays(ctx, run, replayer{driver.NewReplay, sources, dir})
}

// WriteLibraryReplays is [Session.WriteReplays] for the routines of a checkout of PETSc.
// The programs call the build whose petscconf.h the session has read.
func (s *Session) WriteLibraryReplays(ctx context.Context, run *report.Run, dir string) error {
	i := slices.IndexFunc(s.opts.IncludeDirs, func(include string) bool {
		_, err := os.Stat(filepath.Join(include, "petscconf.h"))
		return err == nil
	})
	if i < 0 {
		return errors.New("a replay needs a build of PETSc: give the folder that holds its petscconf.h with -I")
	}
	prefix, err := seenFrom(dir, filepath.Join(s.opts.IncludeDirs[i], ".."))
	if err != nil {
		return err
	}
	prepare := func(prog *kernel.Program, proc *kernel.Proc, example *refute.Counterexample) (*driver.Replay, error) {
		return driver.NewLibraryReplay(prog, proc, example, driver.Library{Prefix: prefix})
	}
	return s.writeReplays(ctx, run, replayer{prepare: prepare, dir: dir})
}

// replayer says how counterexamples become programs, and where those go.
type replayer struct {
	prepare func(*kernel.Program, *kernel.Proc, *refute.Counterexample) (*driver.Replay, error)
	sources []string
	dir     string
}

func (s *Session) writeReplays(ctx context.Context, run *report.Run, how replayer) error {
	taken := map[string]bool{}
	for _, refutation := range s.refutations {
		i := slices.IndexFunc(run.Functions, func(f report.Function) bool { return f.ID == refutation.ID })
		shown := run.Functions[i].Counterexample
		stem := driver.FileStem(run.Functions[i].Name)
		// Some file systems ignore case.
		for n, first := 2, stem; taken[strings.ToLower(stem)]; n++ {
			stem = fmt.Sprintf("%s_%d", first, n)
		}
		taken[strings.ToLower(stem)] = true
		files, why, err := s.replay(ctx, refutation, "replay_"+stem, how)
		if err == nil && why == nil {
			err = writeFiles(how.dir, files)
		}
		switch {
		case err != nil:
			return err
		case why != nil:
			shown.Explanation = append(shown.Explanation, "no replay: "+why.Error())
		default:
			shown.Explanation = append(shown.Explanation, "replay: sh "+filepath.Join(how.dir, files[0].Name))
		}
	}
	return nil
}

func writeFiles(dir string, files []driver.File) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return WriteError(err)
	}
	for _, file := range files {
		if err := safefile.Write(filepath.Join(dir, file.Name), []byte(file.Text)); err != nil {
			return WriteError(err)
		}
	}
	return nil
}

// replay returns the files for a refutation, or why there can be none.
func (s *Session) replay(ctx context.Context, r refutation, stem string, how replayer) (files []driver.File, why, err error) {
	if r.Proc == nil {
		return nil, errors.New("a lemma has no code to run"), nil
	}
	replay, why := how.prepare(r.Program, r.Proc, r.Counterexample)
	if why == nil && !replay.Shows() {
		// The first thing to break may be an annotation, and a later one the result.
		limited, cancel := context.WithTimeout(ctx, quickSearch.limit(s.opts.Timeout))
		defer cancel()
		opts := refute.Options{Pool: s.pool, Excluded: s.isLeftOut, Sees: replay.Sees, Quick: replay.MayShow()}
		found, err := refute.Proc(limited, r.Program, r.Proc, opts)
		if err = fatal(err); err != nil && (ctx.Err() != nil || limited.Err() == nil) {
			return nil, nil, err
		}
		if found.Counterexample != nil {
			replay, why = how.prepare(r.Program, r.Proc, found.Counterexample)
		}
	}
	if why != nil {
		return nil, why, nil
	}
	build, err := s.buildOf(r.Proc.File, how.sources, how.dir)
	if err != nil {
		return nil, nil, err
	}
	files, why = replay.Files(stem, build)
	return files, why, nil
}

// buildOf lists the files and flags that go with the file home, as seen from dir.
func (s *Session) buildOf(home string, sources []string, dir string) (build driver.Build, err error) {
	from := func(path string) string {
		seen, failure := seenFrom(dir, path)
		err = errors.Join(err, failure)
		return seen
	}
	build.Home, build.Defines, build.ComplexScalars = from(home), s.opts.Defines, s.opts.ComplexScalars
	for _, include := range s.opts.IncludeDirs {
		build.Includes = append(build.Includes, from(include))
	}
	language := "c"
	if extensionOf(home) == "cs" {
		language = "cs"
	}
	for _, source := range sources {
		if path := from(source); extensionOf(source) == language && path != build.Home {
			build.Others = append(build.Others, path)
		}
	}
	return build, err
}

// seenFrom returns a path as a program in dir must spell it.
func seenFrom(dir, path string) (string, error) {
	base, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(path); err != nil || filepath.IsAbs(dir) {
		return path, err
	}
	relative, err := filepath.Rel(base, path)
	if !strings.HasPrefix(relative, "..") {
		relative = "./" + relative // or else it might be read as an option
	}
	return relative, err
}
