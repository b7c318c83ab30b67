package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Trim removes the oldest files of a cache's folder until the rest fit in limit bytes.
// A file counts as at least least bytes. Other processes may write and trim meanwhile.
func Trim(dir string, limit, least int64) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		if total += max(file.Size(), least); total > limit {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
