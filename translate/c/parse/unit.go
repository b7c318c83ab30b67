package parse

import (
	_ "embed"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel"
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

	reader    *Reader
	first     *File
	byPath    map[string]*File
	hasGhosts bool
	macros    macroHistory
	passes    map[int][]int // for each annotation, the runs of definitions before each time that it was passed
	markers   map[int][]int // for each annotation, the sequence numbers of its markers
	stack     []*File
	once      map[string]bool
	entered   int
}

// Parse reads files, in order, as one translation unit.
func (r *Reader) Parse(files []*File, flags Flags) (unit *Unit, err error) {
	start, err := r.Add("<predefined>", predefined)
	if err != nil {
		return nil, err
	}
	options, err := r.Add("<command line>", strings.Join(flags.Directives, "\n"))
	if err != nil {
		return nil, err
	}
	var sources []cc.Source
	for _, file := range append([]*File{start, options}, files...) {
		sources = append(sources, cc.Source{Name: file.Path, Value: file.rewritten})
	}
	unit = &Unit{reader: r, first: files[0], byPath: map[string]*File{}, passes: map[int][]int{}, once: map[string]bool{}}
	config, err := unit.config(flags)
	if err != nil {
		return nil, err
	}
	top := kernel.Pos{File: files[0].Path, Line: 1, Col: 1}
	defer func() {
		if fault := recover(); fault != nil {
			unit, err = nil, kernel.Errorf(top, "the C parser cannot read this file: %.200v", fault)
		}
	}()
	unit.AST, err = cc.Translate(config, sources)
	if r.failure != nil {
		return nil, r.failure
	}
	if err != nil {
		return nil, r.diagnose(err, top)
	}
	return unit, nil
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
		FS: rewrittenFS{u.reader}, FSOnly: true, SourceCache: u.reader.cache,
		IncludePaths: slices.Concat([]string{""}, dirs, []string{"/"}), SysIncludePaths: dirs,
		DefaultSizeT: cc.ULong, DefaultPtrdiffT: cc.Long, DefaultWcharT: cc.Int,
		PragmaHandler: u.pragma, ExpansionLimit: MaxExpansion,
		HasBuiltin: func(name string) bool { return name == "__builtin_expect" || name == "__builtin_unreachable" },
	}, nil
}

func (u *Unit) pragma(tokens []cc.Token) error {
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
	r, top := u.reader, kernel.Pos{File: file.Path, Line: 1, Col: 1}
	u.entered++
	switch {
	case r.failure != nil:
	case len(u.stack) > MaxIncludeDepth:
		r.failure = kernel.Errorf(top, "#include nests deeper than the limit of %d", MaxIncludeDepth)
	case u.entered > MaxInclusions:
		r.failure = kernel.Errorf(top, "more than the limit of %d files are included", MaxInclusions)
	}
	if r.failure != nil || len(u.once) > 0 && u.once[file.Identity()] || len(u.stack) == 0 && u.hasIncluded(file) {
		return cc.SkipSource
	}
	if !file.reached {
		file.reached = true
		file.Library = strings.HasPrefix(file.Path, "<") || len(u.stack) > 0 && u.stack[len(u.stack)-1].includesAsLibrary(file) && !r.isNamed(file)
		if !file.Library {
			r.Warnings = append(r.Warnings, file.warnings...)
		}
	}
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
