package parse

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/source"
)

// Headers is a set of embedded headers. Its files are named "<Name>/path".
type Headers struct {
	Name string
	FS   fs.FS
}

func (h Headers) dir() string { return "<" + h.Name + ">" }

// Reader parses the translation units of a run, and scans each header once for all of them.
type Reader struct {
	// Warnings are those about the files read so far that are not library headers.
	Warnings []kernel.Diagnostic

	embedded []Headers
	// lock guards what follows, and the files, while units are parsed side by side.
	lock     sync.Mutex
	files    []*File
	named    []*File // on the command line
	byPath   map[string]*File
	absent   map[string]bool // the paths that were searched for a header in vain
	comments []annotationText
	runs     [][]definition
	cache    *cc.SourceCache
}

type annotationText struct {
	text   string
	file   *File
	offset int
	// ahead is the annotation, if a spare core has read it and no marker has taken it yet.
	ahead *acsl.Annotation
}

// NewReader returns a reader that searches embedded, in order, after the -I folders.
// It keeps scanned headers only if there will be several units.
func NewReader(embedded []Headers, severalUnits bool) *Reader {
	r := &Reader{embedded: embedded, byPath: map[string]*File{}, absent: map[string]bool{}}
	if severalUnits {
		r.cache = &cc.SourceCache{}
	}
	return r
}

// Load reads a file that is named on the command line.
func (r *Reader) Load(path string) (*File, error) {
	file, err := r.read(path)
	if err == nil {
		r.named = append(r.named, file)
	}
	return file, err
}

func (r *Reader) read(path string) (*File, error) {
	if file := r.byPath[path]; file != nil {
		return file, nil
	}
	text, err := source.Read(path)
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		return nil, kernel.Errorf(kernel.Pos{File: path, Line: 1, Col: 1}, "cannot read the file: %v", pathError.Err)
	} else if err != nil {
		return nil, err
	}
	return r.Add(path, text)
}

// Add makes a file of text.
func (r *Reader) Add(path, text string) (*File, error) {
	if file := r.byPath[path]; file != nil && file.Text == text {
		return file, nil
	}
	file := &File{Path: path, Text: text, index: len(r.files)}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return nil, kernel.Errorf(file.PosAt(at), "the file holds a NUL byte, so it is not C text")
	}
	r.files = append(r.files, file)
	if err := r.rewrite(file); err != nil {
		return nil, err
	}
	r.byPath[path] = file
	return file, nil
}

// Identity returns a name that is the same for every path to the file.
func (f *File) Identity() string {
	if f.identity == "" {
		f.identity = f.Path
		if resolved, err := filepath.EvalSymlinks(f.Path); err == nil {
			if absolute, err := filepath.Abs(resolved); err == nil {
				f.identity = absolute
			}
		}
	}
	return f.identity
}

func (r *Reader) isNamed(file *File) bool {
	return slices.ContainsFunc(r.named, file.isSameAs)
}

func (f *File) isSameAs(other *File) bool {
	return filepath.Base(f.Path) == filepath.Base(other.Path) && f.Identity() == other.Identity()
}

// header finds an included file, or returns nil.
func (r *Reader) header(path string) (*File, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if file := r.byPath[path]; file != nil || r.absent[path] {
		return file, nil
	}
	for _, set := range r.embedded {
		if name, found := strings.CutPrefix(path, set.dir()+"/"); found {
			text, err := fs.ReadFile(set.FS, name)
			if err != nil {
				return nil, nil //nolint:nilerr // the search goes on in the next folder
			}
			return r.Add(path, string(text))
		}
	}
	if info, err := source.Stat(path); err != nil || !info.Mode().IsRegular() {
		r.absent[path] = true
		return nil, nil //nolint:nilerr // as above
	}
	for _, set := range r.embedded {
		overlay := "overlay/" + filepath.Base(path)
		if _, err := fs.Stat(set.FS, overlay); err == nil {
			text, err := source.Read(path)
			if err != nil {
				return nil, err
			}
			return r.Add(path, text+"\n#include <"+overlay+">\n")
		}
	}
	return r.read(path)
}

// rewrittenFS is the file system that cc reads for a unit.
type rewrittenFS struct{ unit *Unit }

func (s rewrittenFS) Open(path string) (fs.File, error) {
	u := s.unit
	var file *File
	var err error
	if i := slices.IndexFunc(u.files, func(own *File) bool { return own.Path == path }); i >= 0 {
		file = u.files[i] // each unit may have its own cut of an .acsl file
	} else {
		file, err = u.reader.header(path)
	}
	if u.failure == nil {
		u.failure = err
	}
	if file == nil {
		return nil, fs.ErrNotExist
	}
	return openFile{Reader: strings.NewReader(file.rewritten)}, nil
}

// openFile is its own fs.FileInfo, of which cc asks only IsDir.
type openFile struct {
	io.Reader
	fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f, nil }
func (openFile) IsDir() bool                  { return false }
func (openFile) Close() error                 { return nil }

// Reached reports whether some unit has included a file, by any path.
func (r *Reader) Reached(file *File) bool {
	return slices.ContainsFunc(r.files, func(other *File) bool { return other.reached && other.isSameAs(file) })
}
