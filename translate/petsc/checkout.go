package petsc

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Checkout is the part of PETSc's source that is to be checked.
type Checkout struct {
	Files, IncludeDirs, Routines []string
}

// sourceFolders hold the routines that have contracts.
var sourceFolders = []string{
	"src/vec/vec/interface", "src/vec/vec/utils", "src/vec/vec/impls/seq", "src/vec/vec/impls/mpi",
	"src/mat/interface", "src/mat/utils", "src/mat/impls/dense/seq", "src/mat/impls/dense/mpi",
}

// Covered returns the routines of a checkout that are checked unless others are named.
// Those that the files slow_*.txt list are left out, unless all are asked for.
func Covered(all bool) []string {
	comment := regexp.MustCompile(`(?m)^#.*$`)
	listed := func(pattern string) []string {
		return strings.Fields(comment.ReplaceAllString(strings.Join(texts(pattern), "\n"), ""))
	}
	slow := listed("specs/covered/slow_*.txt")
	return slices.DeleteFunc(listed("specs/covered/*.txt"), func(name string) bool { return !all && slices.Contains(slow, name) })
}

// Survey finds the files of a checkout that define some routines.
func Survey(dir string, routines []string) (Checkout, error) {
	checkout := Checkout{IncludeDirs: []string{filepath.Join(dir, "include")}, Routines: routines}
	if _, err := os.Stat(filepath.Join(dir, "include", "petscvec.h")); err != nil {
		return checkout, fmt.Errorf("%s is not a checkout of PETSc: %w", dir, err)
	}
	missing := slices.Clone(routines)
	definition := regexp.MustCompile(`(?m)^(?:[A-Za-z_]+ )*PetscErrorCode (\w+)\(.*[^;\n]$`)
	for _, folder := range slices.Concat(sourceFolders, sparseFolders) {
		entries, _ := os.ReadDir(filepath.Join(dir, folder)) // a folder that is absent defines nothing
		for _, entry := range entries {
			path := filepath.Join(dir, folder, entry.Name())
			if filepath.Ext(path) != ".c" {
				continue
			}
			text, err := os.ReadFile(path)
			if err != nil {
				return checkout, err
			}
			wanted := len(missing)
			for _, match := range definition.FindAllSubmatch(text, -1) {
				missing = slices.DeleteFunc(missing, func(name string) bool { return name == string(match[1]) })
			}
			if len(missing) < wanted {
				checkout.add(dir, path)
			}
		}
	}
	if len(missing) > 0 {
		return checkout, fmt.Errorf("%s does not define %s under src/vec/vec or src/mat", dir, list(missing))
	}
	return checkout, nil
}

// The two halves of the vector interface call each other's private routines, which have no contracts.
var vectorInterface = []string{"src/vec/vec/interface/rvector.c", "src/vec/vec/interface/vector.c"}

func (c *Checkout) add(dir, path string) {
	together := []string{path}
	for _, half := range vectorInterface {
		if _, err := os.Stat(filepath.Join(dir, half)); err == nil && filepath.Dir(path) == filepath.Dir(filepath.Join(dir, half)) {
			together = append(together, filepath.Join(dir, half))
		}
	}
	for _, file := range together {
		if !slices.Contains(c.Files, file) {
			c.Files = append(c.Files, file)
		}
	}
}
