package types

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"vcgen/kernel"
	"vcgen/translate/csharp/syntax"
)

//go:embed library/*.cs
var libraryFiles embed.FS

// libraryText is the source of one library type.
type libraryText struct {
	at   kernel.Pos
	text string
}

// LibraryPrefix starts the file name of every place in the model of the library.
const LibraryPrefix = "<System>/"

// libraryIndex maps a type's full name to its text, which runs from the #region line that names it
// to the next. A namespace is a key too, with a dot at its end.
var libraryIndex = sync.OnceValue(func() map[string]libraryText {
	index := map[string]libraryText{}
	for _, entry := range Must(fs.ReadDir(libraryFiles, "library")) {
		at := kernel.Pos{File: LibraryPrefix + entry.Name(), Line: 1, Col: 1}
		regions := strings.Split(string(Must(libraryFiles.ReadFile("library/"+entry.Name()))), "#region ")
		at.Line += strings.Count(regions[0], "\n")
		for _, region := range regions[1:] {
			names, text, _ := strings.Cut(region, "\n")
			at.Line++
			for name := range strings.FieldsSeq(names) {
				index[name] = libraryText{at, text}
				for i := range name {
					if name[i] == '.' {
						index[name[:i+1]] = libraryText{}
					}
				}
			}
			at.Line += strings.Count(text, "\n")
		}
	}
	return index
})

// LibraryNames returns the full names of the modelled types, with "`n" after a generic one.
func LibraryNames() []string {
	var names []string
	for name, source := range libraryIndex() {
		if source.text != "" {
			names = append(names, name)
		}
	}
	return names
}

// Library returns a modelled type by its full name. With no arguments a generic one has its own parameters.
func (u *Universe) Library(name string, args ...*Type) *Type {
	namespace := u.root
	path := strings.Split(name, ".")
	for _, part := range path[:len(path)-1] {
		namespace = namespace.child(part)
	}
	d := namespace.def(path[len(path)-1])
	if len(args) == 0 {
		return d.Self
	}
	return d.Instance(args...)
}

func (u *Universe) parseLibrary(name string) (*syntax.Member, *Scope) {
	source := u.library[name]
	scope := &Scope{universe: u, namespace: u.root, inLibrary: true}
	return Must(syntax.Parse(source.text, source.at, nil)).Members[0], scope
}

func (n *Namespace) loadLibrary(key string) *Def {
	name := n.prefix() + key
	if n.universe.library[name].text == "" {
		return nil
	}
	member, scope := n.universe.parseLibrary(name)
	simple, _, _ := strings.Cut(key, "`")
	d := n.newDef(key, simple, declaredKind(member.Decl))
	d.Library = name
	d.addPart(member, scope)
	return d
}

// loadPredefined reads the text of a predefined type, which exists without it.
func (d *Def) loadPredefined() {
	if len(d.parts) == 0 {
		d.addPart(d.universe.parseLibrary(d.Library))
	}
}
