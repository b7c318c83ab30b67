package parse

import (
	_ "embed"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

// The limits on preprocessing one translation unit.
const (
	MaxIncludeDepth = 200
	MaxInclusions   = 100_000
	MaxExpansion    = 10_000_000 // steps of macro expansion
)

//go:embed predefined.h
var predefined string

// Flags are the preprocessor options of one translation unit.
type Flags struct {
	IncludeDirs []string
	// Directives come before the first file: the lines for -D, -U and -include.
	Directives []string
}

// Define returns the directive for the operand of -D.
func Define(operand string) string {
	name, value, found := strings.Cut(operand, "=")
	if !found {
		value = "1"
	}
	return "#define " + name + " " + strings.ReplaceAll(value, "\n", " ")
}

// Unit is a parsed and type-checked translation unit.
type Unit struct {
	AST *cc.AST

	reader     *Reader
	files      []*File // those that it starts from, after the predefined macros and the flags
	failure    error   // why a file that exists could not be used
	byPath     map[string]*File
	hasGhosts  bool
	macros     macroHistory
	passes     map[int][]int // for each annotation, the runs of definitions before each time that it was passed
	markers    map[int][]int // for each annotation, the sequence numbers of its markers
	stack      []*File
	once       map[string]bool
	entered    []inclusion
	inclusions int // with those that were skipped
}

// inclusion is the entry to a file, from its includer or, if that is nil, from the top.
type inclusion struct{ includer, file *File }

// Request asks for files, in order, as one translation unit.
type Request struct {
	Files []*File
	Flags Flags
}

// Parse reads translation units, up to jobs at a time. The result is that of reading them in order.
func (r *Reader) Parse(requests []Request, jobs int) ([]*Unit, error) {
	units, parsers := make([]*Unit, len(requests)), make([]func() error, len(requests))
	for i, request := range requests {
		var err error
		if units[i], parsers[i], err = r.prepare(request); err != nil {
			return nil, err
		}
	}
	failures := make([]error, len(requests))
	before, done := heapBytes(), make(chan struct{})
	go func() {
		defer close(done)
		var failed atomic.Bool
		var group errgroup.Group
		group.SetLimit(max(jobs, 1))
		for i := 0; i < len(requests) && !failed.Load(); i++ {
			group.Go(func() error {
				if failures[i] = parsers[i](); failures[i] != nil {
					failed.Store(true)
				}
				return nil
			})
		}
		_ = group.Wait() // the first failure in order counts, not the first in time
	}()
	if len(requests) == 1 && jobs > 1 {
		r.readAhead(requests[0].Files)
	}
	if limit := r.awaitWithinMemory(done, before, len(units)); limit > 0 {
		return nil, kernel.Errorf(units[0].top(), "expanding and parsing this file, and any others of the run, takes more than the limit of %d MiB", limit>>20)
	}
	for i, u := range units {
		if u.failure != nil {
			return nil, u.failure
		} else if failures[i] != nil {
			return nil, u.diagnose(failures[i])
		}
		r.noteInclusions(u.entered)
		u.entered = nil
		u.orderMarkers()
	}
	return units, nil
}

// prepare returns a unit, and the function that parses it.
func (r *Reader) prepare(request Request) (*Unit, func() error, error) {
	start, err := r.Add("<predefined>", predefined)
	if err != nil {
		return nil, nil, err
	}
	options, err := r.Add("<command line>", strings.Join(request.Flags.Directives, "\n"))
	if err != nil {
		return nil, nil, err
	}
	var sources []cc.Source
	for _, file := range append([]*File{start, options}, request.Files...) {
		sources = append(sources, cc.Source{Name: file.Path, Value: file.rewritten})
	}
	u := &Unit{reader: r, files: request.Files, byPath: map[string]*File{}, passes: map[int][]int{}, once: map[string]bool{}}
	config, err := u.config(request.Flags)
	return u, func() (err error) {
		defer func() {
			if fault := recover(); fault != nil {
				u.failure = kernel.Errorf(u.top(), "the C parser cannot read this file: %.200v", fault)
			}
		}()
		if u.AST, err = cc.Translate(config, sources); u.AST != nil {
			u.AST.Macros = nil // the unit has its own history of them
		}
		return errors.Join(err, u.failure)
	}, err
}

// readAhead parses the annotations of some files, while cc works on their C.
func (r *Reader) readAhead(files []*File) {
	r.lock.Lock()
	comments := slices.Clone(r.comments)
	r.lock.Unlock()
	for id, comment := range comments {
		if !slices.Contains(files, comment.file) {
			continue
		}
		if annotation, err := acsl.Lex(comment.text, comment.file.PosAt(comment.offset)); err == nil {
			annotation = annotation.ParsedAhead()
			r.lock.Lock()
			r.comments[id].ahead = &annotation
			r.lock.Unlock()
		}
	}
}

func (u *Unit) top() kernel.Pos { return kernel.Pos{File: u.files[0].Path, Line: 1, Col: 1} }

// noteInclusions settles, for each file that is new, whether it is a library's.
func (r *Reader) noteInclusions(entered []inclusion) {
	for _, entry := range entered {
		if file := entry.file; !file.reached {
			file.reached = true
			file.Library = strings.HasPrefix(file.Path, "<") || entry.includer != nil && entry.includer.includesAsLibrary(file) && !r.isNamed(file)
			if !file.Library {
				r.Warnings = append(r.Warnings, file.warnings...)
			}
		}
	}
}

func (u *Unit) config(flags Flags) (*cc.Config, error) {
	abi, err := cc.NewABI("linux", "amd64")
	if err != nil {
		return nil, err
	}
	dirs := slices.Clone(flags.IncludeDirs)
	for _, set := range u.reader.embedded {
		dirs = append(dirs, set.dir())
	}
	return &cc.Config{
		ABI: abi, ABILayout: true, UnsignedEnums: true, IgnoreNegativeShiftAmounts: true,
		FS: rewrittenFS{u}, FSOnly: true, SourceCache: u.reader.cache,
		IncludePaths: slices.Concat([]string{""}, dirs, []string{"/"}), SysIncludePaths: dirs,
		DefaultSizeT: cc.ULong, DefaultPtrdiffT: cc.Long, DefaultWcharT: cc.Int,
		PragmaHandler: u.pragma, ExpansionLimit: MaxExpansion,
		HasBuiltin: func(name string) bool { return name == "__builtin_expect" || name == "__builtin_unreachable" },
	}, nil
}

func (u *Unit) pragma(tokens []cc.Token) error {
	u.reader.lock.Lock()
	defer u.reader.lock.Unlock()
	tokens = slices.DeleteFunc(tokens, func(t cc.Token) bool { return t.Ch == ' ' })
	if len(tokens) == 1 && tokens[0].SrcStr() == "once" {
		u.once[u.stack[len(u.stack)-1].Identity()] = true
	}
	if len(tokens) != 3 || tokens[0].SrcStr() != "vcgen" {
		return nil
	}
	operand, err := strconv.Atoi(tokens[2].SrcStr())
	if err != nil {
		return err
	}
	switch event := tokens[1].SrcStr(); {
	case event == "enter" && operand < len(u.reader.files):
		return u.enter(u.reader.files[operand])
	case event == "leave" && len(u.stack) > 0:
		u.stack = u.stack[:len(u.stack)-1]
	case event == "define" && operand < len(u.reader.runs):
		u.macros.runs = append(u.macros.runs, u.reader.runs[operand])
	case event == "annotation":
		u.passes[operand] = append(u.passes[operand], len(u.macros.runs))
	}
	return nil
}

func (u *Unit) enter(file *File) error {
	top := kernel.Pos{File: file.Path, Line: 1, Col: 1}
	u.inclusions++
	switch {
	case u.failure != nil:
	case len(u.stack) > MaxIncludeDepth:
		u.failure = kernel.Errorf(top, "#include nests deeper than the limit of %d", MaxIncludeDepth)
	case u.inclusions > MaxInclusions:
		u.failure = kernel.Errorf(top, "more than the limit of %d files are included", MaxInclusions)
	}
	if u.failure != nil || len(u.once) > 0 && u.once[file.Identity()] || len(u.stack) == 0 && u.hasIncluded(file) {
		return cc.SkipSource
	}
	entry := inclusion{file: file}
	if len(u.stack) > 0 {
		entry.includer = u.stack[len(u.stack)-1]
	}
	u.entered = append(u.entered, entry)
	u.stack, u.byPath[file.Path], u.hasGhosts = append(u.stack, file), file, u.hasGhosts || len(file.ghosts) > 0
	return nil
}

// hasIncluded reports whether a file has been read already, as an .acsl file may be before its turn comes.
func (u *Unit) hasIncluded(file *File) bool {
	for _, other := range u.byPath {
		if other.isSameAs(file) {
			return true
		}
	}
	return false
}

func (f *File) includesAsLibrary(header *File) bool {
	return f.Library && f.Path != "<command line>" ||
		slices.ContainsFunc(f.angled, func(name string) bool {
			return header.Path == name || strings.HasSuffix(header.Path, "/"+filepath.Clean(name))
		})
}
