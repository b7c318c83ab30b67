package cases

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ACSLByExample returns a case, with no rows, for each C file in a checkout of "ACSL by Example".
// The last argument of each is the file. The unsigned checks are on, as in that project's own runs.
func ACSLByExample(checkout string) ([]Case, error) {
	root := filepath.Join(checkout, "StandardAlgorithms")
	var files []string
	includes := []string{"-I.", "-ILogic"}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".c" {
			files, includes = append(files, path), append(includes, "-I"+filepath.Dir(path))
		}
		return err
	})
	if err != nil || files == nil {
		return nil, errors.Join(errors.New(checkout+` is no checkout of "ACSL by Example"`), err)
	}
	slices.Sort(includes)
	includes = slices.Compact(includes)
	all := make([]Case, len(files))
	for i, file := range files {
		args := slices.Clone(includes)
		if !strings.Contains(file, "random_number") { // it wraps on purpose
			args = append(args, "--check=unsigned-overflow,unsigned-downcast")
		}
		all[i] = Case{Name: "abe/" + file, Folder: root, Args: append(args, file)}
	}
	return all, nil
}
