package verify

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"vcgen/translate/source"
)

// expand replaces each directory by its files. The result is sorted, so the order of arguments changes nothing.
func expand(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		case info.IsDir():
			found, err := filesBelow(path)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		case slices.Contains(Extensions(), extensionOf(path)):
			files = append(files, filepath.Clean(path))
		default:
			return nil, fmt.Errorf("%s: not a .%s file", path, strings.Join(Extensions(), ", ."))
		}
	}
	slices.Sort(files)
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		absolute, err := filepath.Abs(file)
		repeated := err == nil && seen[absolute]
		seen[absolute] = true
		return repeated
	}), nil
}

// filesBelow leaves out hidden names, and what is read where it is included: headers, and files of logic.
func filesBelow(dir string) ([]string, error) {
	var files []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := path != "." && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && (entry.Type() &^ fs.ModeSymlink).IsRegular() && slices.Contains(Extensions(), extensionOf(path)):
			files = append(files, filepath.Join(dir, path))
		}
		return nil
	})
	logic := includedLogic(files)
	files = slices.DeleteFunc(files, func(file string) bool { return extensionOf(file) == "h" || logic[file] })
	if err == nil && len(files) == 0 {
		return nil, fmt.Errorf("%s: the directory holds no .c, .acsl, .cs or .krn file", dir)
	}
	return files, err
}

// includedLogic returns the .acsl files that another of files includes, and that hold no contract.
// Named in a run, each would be declared again in every translation unit. A file with a contract
// always stays, since an #include may be switched off and a contract must never be lost.
func includedLogic(files []string) map[string]bool {
	if !slices.ContainsFunc(files, func(file string) bool { return extensionOf(file) == "acsl" }) {
		return nil
	}
	include := regexp.MustCompile(`include\s*["<]([^">\n]+\.acsl)[">]`)
	clause := regexp.MustCompile(`\b(requires|ensures|assigns|terminates|decreases|exits)\b`)
	included, logic := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		text, err := source.Read(file) // the front end reports a failure
		for _, match := range include.FindAllStringSubmatch(text, -1) {
			included[filepath.Base(match[1])] = true
		}
		logic[file] = err == nil && extensionOf(file) == "acsl" && !clause.MatchString(text)
	}
	for file := range logic {
		logic[file] = logic[file] && included[filepath.Base(file)]
	}
	return logic
}
