// Package safefile writes files so that a full disk or a kill leaves none half written.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, or leaves it as it was. It keeps
// the file's permissions and follows a link. A device or pipe is written in place.
func Write(path string, data []byte) error {
	old, err := os.Stat(path)
	if err != nil {
		return named(path, replace(path, data, nil))
	}
	if !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return named(path, replace(target, data, old))
}

func replace(path string, data []byte, old fs.FileInfo) error {
	draft := filepath.Join(filepath.Dir(path), ".vcgen-"+rand.Text())
	err := os.WriteFile(draft, data, 0o666)
	if err == nil && old != nil {
		err = os.Chmod(draft, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
	}
	return err
}

// named makes an error speak of the file that the user asked for, and not of the draft.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)}
}
