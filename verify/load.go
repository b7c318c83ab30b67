package verify

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"vcgen/kernel"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/translate/c"
	"vcgen/translate/csharp"
	"vcgen/translate/petsc"
	"vcgen/translate/source"
)

// reclaimSlack is how many terms of earlier runs a long-lived host may keep.
const reclaimSlack = 200_000

// Extensions returns the endings of the files that can be verified, without the dot.
func Extensions() []string { return []string{"c", "h", "acsl", "cs", "krn"} }

func extensionOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// Load translates files, and the files below directories. All the C files form
// one program, all the C# files another, and each kernel file one of its own.
func Load(paths []string, opts Options) (programs []*kernel.Program, err error) {
	term.Reclaim(reclaimSlack)
	files, err := expand(paths)
	if err != nil {
		return nil, err
	}
	var cFiles, csharpFiles []string
	var translations []func() (*kernel.Program, error)
	for _, file := range files {
		switch extensionOf(file) {
		case "cs":
			csharpFiles = append(csharpFiles, file)
		case "krn":
			translations = append(translations, func() (*kernel.Program, error) { return loadKernel(file) })
		default:
			cFiles = append(cFiles, file)
		}
	}
	if cFiles != nil {
		translations = append(translations, func() (*kernel.Program, error) { return c.Translate(cFiles, opts.forC()) })
	}
	if csharpFiles != nil {
		translations = append(translations, func() (*kernel.Program, error) {
			return csharp.Translate(csharpFiles, csharp.Options{Defines: opts.Defines, Functions: opts.Functions})
		})
	}
	for _, translate := range translations {
		err := guard("translate", func() error {
			program, err := translate()
			programs = append(programs, program)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return programs, nil
}

func (o Options) forC() c.Options {
	return c.Options{
		IncludeDirs: o.IncludeDirs, Defines: o.Defines, CompileCommands: o.CompileCommands,
		RealFloats: o.RealFloats, ComplexScalars: o.ComplexScalars,
		UnsignedOverflow: o.UnsignedOverflow, UnsignedDowncast: o.UnsignedDowncast, PointerRange: o.PointerRange,
		AllContracts: o.allContracts, Borrow: o.borrow, Jobs: o.Jobs,
		Functions: o.Functions, Profiles: []*c.Profile{petsc.Profile()},
	}
}

func loadKernel(file string) (*kernel.Program, error) {
	text, err := source.Read(file)
	if err != nil {
		return nil, err
	}
	return krn.Parse(file, text)
}

// Sources returns a reader of source lines for reports. It reads each file once, as the front ends do.
func Sources() report.Sources {
	var lock sync.Mutex
	known := map[string][]string{}
	return func(file string) []string {
		lock.Lock()
		defer lock.Unlock()
		lines, ok := known[file]
		if ok {
			return lines
		}
		// A #line directive or a kernel file can name any path, even a device.
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			if text, err := source.Read(file); err == nil {
				lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
			}
		}
		known[file] = lines
		return lines
	}
}
